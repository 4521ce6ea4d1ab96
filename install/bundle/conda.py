"""Fetches packages from conda-forge, and lays out a bundle's Python from them.

Files are copied as they were published. Installing them would write the builder's path into the
programs, which would also break their signatures on a Mac.
"""

import json
import os
import shutil
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

from install.bundle.archive import list_files
from install.bundle.licences import write_licence
from install.bundle.systems import PYTHON_VERSION, WINDOWS, System
from install.set_up import ROOT

_CACHE = ROOT / "build" / "conda"
# Parts of Python that nothing in fab loads.
_UNUSED = shutil.ignore_patterns(
    *("__pycache__", "*.orig", "*.txt", "*.ico", "*.rst", "config-3*", "site-packages"),
    *("test", "_test*", "_ctypes_test*", "xx*", "_xx*", "__phello__"),
    *("ensurepip", "idlelib", "lib2to3", "pydoc_data", "venv"),
    *("tkinter", "_tkinter*", "turtle*", "curses", "_curses*", "readline.*"),
    *("sqlite3", "_sqlite3*", "dbm", "_dbm*", "_crypt.*", "nis.*", "_uuid.*", "_msi.*", "msilib"),
)


def fetch_packages(platform: str, specs: Sequence[str]) -> list[Path]:
    """Return the unpacked folder of each `name=version=build`."""
    cache = _CACHE / platform

    def find(spec: str) -> Path | None:
        found = cache.glob(f"**/{spec.replace('=', '-')}/info/index.json")
        return next((index.parent.parent for index in found), None)

    if not all(map(find, specs)):
        if not shutil.which("micromamba"):
            sys.exit("A bundle's Python is fetched with micromamba. Install that first.")
        command = ["micromamba", "create", "--yes", "--quiet", "--download-only", "--no-deps"]
        command += ["--override-channels", "--channel", "conda-forge", "--platform", platform]
        command += ["--root-prefix", str(cache), "--name", "unused", *specs]
        settings = {"CONDA_PKGS_DIRS": str(cache / "pkgs"), "CONDA_OVERRIDE_OSX": "13.0"}
        subprocess.run(command, env=os.environ | settings, check=True)
    return [folder for spec in specs if (folder := find(spec))]


def add_python(system: System, bundle: Path, standard_library: Path) -> None:
    """Put Python in the bundle, and the sources of its standard library in a folder apart."""
    packages = fetch_packages(system.conda_platform, system.packages)
    python, home = packages[0], bundle / "python"
    if system is WINDOWS:
        shutil.copytree(python / "Lib", standard_library, ignore=_UNUSED)
        shutil.copytree(python / "DLLs", home / "DLLs", ignore=_UNUSED)
        binaries = home
    else:
        library = f"lib/python{PYTHON_VERSION}"
        shutil.copytree(python / library, standard_library, ignore=_UNUSED)
        (home / library).mkdir(parents=True)
        shutil.move(standard_library / "lib-dynload", home / library)
        (home / "bin").mkdir()
        shutil.copy(python / f"bin/python{PYTHON_VERSION}", bundle / system.python)
        binaries = home / "lib"
    for pattern in system.binaries:
        files = [file for package in packages for file in package.glob(pattern)]
        if not files:
            sys.exit(f"No package for {system.name} has {pattern}")
        for file in files:
            shutil.copy(file, binaries)  # a link becomes the file that it points to
    for package in packages:
        about = json.loads((package / "info/about.json").read_bytes())
        texts = list_files(package / "info/licenses")
        write_licence(bundle, package.name.rpartition("-")[0], [about["home"]], texts)
