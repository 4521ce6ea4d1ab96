#!/bin/sh
# What the launchers for a Mac and for Linux share: find a Python, set up, and run `fab app`.

fail() {
    printf '\n%s\n' "$1" >&2
    # A terminal that was opened for fab would close before this could be read.
    if [ -t 0 ]; then
        printf 'Press Enter to close.' >&2
        read -r _
    fi
    exit 1
}

find_python() {
    # First the versions for which every library is made.
    for name in python3.13 python3.12 python3.11 python3 python3.14 python; do
        python=$(command -v "$name") || continue
        # Apple's is too old, and running it may offer to install the developer tools.
        [ "$python" = /usr/bin/python3 ] && [ -d /System/Library ] && continue
        "$python" install/set_up.py --check 2>/dev/null && return
    done
    return 1
}

cd "${0%/*}/.." || exit 1
find_python || fail "fab needs Python 3.11 or newer, and found none.
Get Python 3.13 from https://www.python.org/downloads/ or, on Linux, from your system's software.
Then start fab again."
"$python" install/set_up.py app || fail "fab could not be set up. The reason is above."
# With no terminal to keep open, fab takes this script's place, and so gets its signals.
[ -t 0 ] || exec .venv/bin/python -m fab app "$@"
.venv/bin/python -m fab app "$@" || fail "fab stopped with an error. The reason is above."
