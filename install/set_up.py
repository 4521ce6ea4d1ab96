"""Installs fab's libraries in a virtual environment, for the Makefile and the launchers.

It needs only the standard library. Python 3.6 must be able to parse it, to say that it is too old.
"""

import argparse
import hashlib
import os
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

if sys.version_info < (3, 11):  # noqa: UP036
    sys.exit(
        "fab needs Python 3.11 or newer, and this is {}.{}. ".format(*sys.version_info)
        + "Get one from https://www.python.org/downloads/, or name one: make PYTHON=python3.13"
    )

UV_VERSION = "0.13.15"
ROOT = Path(__file__).resolve().parent.parent
LOCK = "requirements.lock"
# What the launchers and the bundles do without. Only STEP files need it.
LEFT_OUT = "install/left-out.txt"

_BAR_WIDTH = 24
_SECONDS_BETWEEN_DRAWS = 0.25
_NO_VENV = "Python could not make an environment. On Debian or Ubuntu, install python3-venv."
_NO_DOWNLOAD = (
    "fab's libraries could not be installed. Setting up needs the internet, and room on the disk.\n"
    "Check both and try again. A school's network may block the download."
)


class ProgressBar:
    """One line that is redrawn at a terminal. Elsewhere each step prints a line."""

    def __init__(self, steps: int) -> None:
        self.steps, self.step, self.title = steps, 0, ""
        self.start = time.monotonic()

    def begin_step(self, title: str) -> None:
        self.step, self.title = self.step + 1, title
        if not sys.stderr.isatty():
            print(f"{self.step}/{self.steps} {title}", file=sys.stderr, flush=True)

    def draw(self, share_of_step: float) -> None:
        if sys.stderr.isatty():
            done = (self.step - 1 + share_of_step) / self.steps
            bar = ("#" * round(done * _BAR_WIDTH)).ljust(_BAR_WIDTH, "-")
            line = f"[{bar}] {done:4.0%} {time.monotonic() - self.start:4.0f} s  {self.title:<30}"
            print("\r" + line, end="", file=sys.stderr, flush=True)


def run_step(bar: ProgressBar, command: list[str]) -> tuple[bool, str]:
    """Run a command while the bar moves. Return whether it succeeded, and what it printed."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        log = Path(scratch, "log")
        with log.open("wb") as output:
            process = subprocess.Popen(command, cwd=ROOT, stdout=output, stderr=output)
        while process.poll() is None:
            # uv prints a line as each large download starts, and another as it ends.
            printed = log.read_bytes()
            bar.draw(printed.count(b"Downloaded ") / (printed.count(b"Downloading ") + 1))
            time.sleep(_SECONDS_BETWEEN_DRAWS)
        return process.returncode == 0, log.read_text("utf-8", errors="replace")


def run_steps(steps: list[tuple[str, list[str], str | None]]) -> None:
    """Run each (title, command, advice). A step that fails ends it, unless it has no advice."""
    bar = ProgressBar(len(steps))
    for title, command, advice in steps:
        bar.begin_step(title)
        succeeded, printed = run_step(bar, command)
        if not succeeded and advice:
            sys.exit(f"\n{printed}\n{advice}")
    bar.title = "Done"
    bar.draw(1)
    print(file=sys.stderr)


def find_python(venv: Path) -> str:
    return str(venv / ("Scripts/python.exe" if os.name == "nt" else "bin/python"))


def is_working(venv: Path) -> bool:
    """An environment stops working when the Python that made it is removed."""
    try:
        return subprocess.run([find_python(venv), "-c", ""], capture_output=True).returncode == 0
    except OSError:
        return False


def hash_requirements() -> str:
    listed = b"".join((ROOT / name).read_bytes() for name in ("pyproject.toml", LOCK, LEFT_OUT))
    return hashlib.sha256(listed).hexdigest()


def is_current(stamp: Path) -> bool:
    return stamp.exists() and stamp.read_text("utf-8") == hash_requirements()


def set_up(venv: Path, part: str) -> None:
    """Install `uv` alone, what the `app` needs, all of `fab`, or fab with one of its extras.

    It then writes the file `.installed-PART`, which make takes for its target.
    """
    python, uv_stamp = find_python(venv), venv / f".uv-{UV_VERSION}"
    steps: list[tuple[str, list[str], str | None]] = []
    if (venv / "pyvenv.cfg").exists() and not is_working(venv):
        shutil.rmtree(venv)
    if not uv_stamp.exists():
        get_uv = [python, "-m", "pip", "install", "--disable-pip-version-check"]
        steps += [
            ("Preparing", [sys.executable, "-m", "venv", str(venv)], _NO_VENV),
            ("Fetching the installer", [*get_uv, f"uv=={UV_VERSION}"], _NO_DOWNLOAD),
        ]
    # A school's network may sign pages anew, with a certificate that only the system knows.
    install = [python, "-m", "uv", "pip", "install", "--system-certs", "--python", python]
    install += ["--constraints", LOCK]
    if part == "app":
        # With no cache, deleting fab's folder frees all the room that it took.
        wanted = ["--requirements", "pyproject.toml", "--excludes", LEFT_OUT, "--no-cache"]
        steps += [("Fetching the libraries", install + wanted, _NO_DOWNLOAD)]
    elif part != "uv":
        wanted = ["--editable", "." if part == "fab" else f".[{part}]"]
        # uv writes no bytecode, and not every Python may write its own later. Nothing imports the
        # libraries' tests, and a stray file of theirs that does not compile is no reason to stop.
        compile_all = [python, "-m", "compileall", "-qq", "-j0", "-x", r"site-packages.*\Wtests\W"]
        steps += [
            ("Fetching the libraries", install + wanted, _NO_DOWNLOAD),
            ("Compiling them", [*compile_all, "fab", str(venv)], None),
        ]
    if steps:
        run_steps(steps)
    uv_stamp.touch()
    (venv / f".installed-{part}").write_text(hash_requirements(), "utf-8")


def set_up_for_app(venv: Path) -> None:
    """Install what the app needs, unless that or more is there."""
    stamps = (venv / ".installed-app", venv / ".installed-fab")
    if any(map(is_current, stamps)) and is_working(venv):
        return
    print("Setting fab up. This happens once, and may take a few minutes.", file=sys.stderr)
    try:
        venv.mkdir(exist_ok=True)
    except OSError:
        sys.exit(f"fab cannot write in {ROOT}\nCopy that folder to your own, and start it there.")
    set_up(venv, "app")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", nargs="?", default="fab", help="uv, app, fab, or an extra of fab")
    parser.add_argument("--venv", type=Path, default=ROOT / ".venv")
    parser.add_argument("--check", action="store_true", help="only check that this Python will do")
    options = parser.parse_args()
    if options.check:
        return
    if options.part == "app":
        set_up_for_app(options.venv.absolute())
    else:
        set_up(options.venv.absolute(), options.part)


if __name__ == "__main__":
    try:
        main()
    except KeyboardInterrupt:
        sys.exit("\nStopped.")
