#!/bin/sh
# Double-click this, or right-click and choose "Run as a Program", to set fab up and open it in
# your browser.
launch=$(cd "$(dirname "$0")" && pwd)/install/launch.sh

if [ ! -f "$launch" ]; then
    message="Unpack the whole zip first. Then start fab from the unpacked folder."
    echo "$message" >&2
    [ -t 2 ] || zenity --error --text "$message" || kdialog --error "$message"
    exit 1
fi

# A file manager gives a script no window, so open one for the progress bar and any message.
if [ $# = 0 ] && [ ! -t 2 ] && [ -n "$DISPLAY$WAYLAND_DISPLAY" ]; then
    for terminal in "gnome-terminal --" "ptyxis --" "konsole -e" "xfce4-terminal -x" \
        "x-terminal-emulator -e" "xterm -e"; do
        # shellcheck disable=SC2086  # the program and its option
        command -v "${terminal% *}" >/dev/null && exec $terminal /bin/sh "$launch"
    done
fi
exec /bin/sh "$launch" "$@"
