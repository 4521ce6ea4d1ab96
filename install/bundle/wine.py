"""Runs the Windows bundle on Linux. It needs Debian's wine and binutils-mingw-w64-x86-64."""

import shutil
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path

from install.bundle.conda import fetch_packages
from install.bundle.systems import WINDOWS

_LINKER = "x86_64-w64-mingw32-ld"
_C_RUNTIME = "ucrt=10.0.26100.0=h57928b3_0"
_RANDOM_BYTES = "LIBRARY bcryptprimitives\nEXPORTS\nProcessPrng = advapi32.SystemFunction036\n"


def make_environment(home: Path) -> dict[str, str]:
    return {
        "HOME": str(home),
        "PATH": "/usr/bin:/bin",  # Wine's own, which Windows programs do not see
        "LANG": "C.UTF-8",
        "WINEDEBUG": "-all",
        "WINEDLLOVERRIDES": "ucrtbase=n,b;mscoree=;mshtml=;winemenubuilder.exe=",
        "PYTHONHOME": "no-such-python",
    }


def make_command(program: Path, arguments: Sequence[str]) -> list[str]:
    path = "Z:" + str(program).replace("/", "\\")
    shell = ["cmd", "/c", "call"] if program.suffix == ".bat" else []
    return ["wine", *shell, path, *arguments]


def mend_python(folder: Path) -> None:
    """Supply what Windows 10 has and Wine 8 lacks, in an unpacked copy of the bundle's Python."""
    if not shutil.which("wine") or not shutil.which(_LINKER):
        sys.exit("Install wine, wine64 and binutils-mingw-w64-x86-64 first.")
    # Wine's C runtime has no complex numbers, and its WMI cannot answer Python.
    (runtime,) = fetch_packages(WINDOWS.conda_platform, [_C_RUNTIME])
    shutil.copy(runtime / "ucrtbase.dll", folder)
    (folder / "DLLs/_wmi.pyd").unlink()
    # Libraries written in Rust ask this for their random numbers.
    with tempfile.TemporaryDirectory() as scratch:
        exports = Path(scratch, "exports.def")
        exports.write_text(_RANDOM_BYTES, "utf-8")
        library = folder / "bcryptprimitives.dll"
        subprocess.run([_LINKER, "--shared", "--entry=0", "-o", library, exports], check=True)
