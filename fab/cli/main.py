"""The `fab` command. It imports little, so that Ctrl-C is caught from the first moment."""

import atexit
import gc
import io
import os
import signal
import sys
from contextlib import suppress

BAD_INPUT = 2
INTERRUPTED = 130
# Just over 256 kB, for which CPython maps a block of 512 kB.
_LARGE_FRAME_SLOTS = 2**15


def execute(arguments: list[str] | None = None) -> int:
    """Run one command line, and return its exit status."""
    import click

    from fab.cli.commands import cli, show_error
    from fab.core.errors import InputError

    arguments = sys.argv[1:] if arguments is None else arguments
    try:
        cli.main(arguments, prog_name="fab", standalone_mode=False)
    except InputError as error:
        show_error(error, arguments[0])
        return BAD_INPUT
    except click.ClickException as error:
        error.show()
        return BAD_INPUT
    except click.Abort:
        raise KeyboardInterrupt from None
    return 0


def main() -> None:
    stopped = False
    status: int | None = None
    # It is the first to be registered, so it runs after the libraries' own clean-up.
    atexit.register(lambda: _exit_at_once(status))

    def stop(*_: object) -> None:
        nonlocal stopped
        stopped = True
        # numpy prints a traceback of its own if it is stopped while it loads.
        sys.excepthook = lambda *_: None
        sys.unraisablehook = lambda _: None
        raise KeyboardInterrupt

    try:
        for way in (signal.SIGINT, signal.SIGTERM):
            signal.signal(way, stop)
        _prepare()
        status = execute()
    except BaseException:
        # A library that is stopped while it loads may raise any error of its own instead.
        if not stopped:
            raise
        print("Stopped.", file=sys.stderr)
        status = INTERRUPTED
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    sys.exit(status)


def _exit_at_once(status: int | None) -> None:
    """End a finished run without freeing each object, which takes up to a tenth of its time."""
    if status is None:
        return
    for stream in filter(None, (sys.stdout, sys.stderr)):
        with suppress(OSError):
            stream.flush()
    os._exit(status)


def _prepare() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")  # a Greek label on a Windows pipe
    set_speed_options()
    # CPython keeps frames in 16 kB blocks, and maps and frees one whenever a call crosses a block's
    # end, which can take a tenth of a run. Below a large frame, all the others share its block.
    execute.__code__ = execute.__code__.replace(co_stacksize=_LARGE_FRAME_SLOTS)


def set_speed_options() -> None:
    """Set up a process that runs only fab. Call it before numpy is imported."""
    # fab's matrices are small, so further threads only spin.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "__all__")
    # A run is short and keeps most of what it makes, so searching it for garbage is wasted time.
    gc.set_threshold(200_000)
