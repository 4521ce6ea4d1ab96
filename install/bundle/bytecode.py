"""Replaces a bundle's sources with bytecode, so that it is smaller and need never write any."""

import shutil
import subprocess
import zipfile
from pathlib import Path

from install.bundle.archive import add_file, list_files
from install.bundle.conda import fetch_packages
from install.bundle.systems import LINUX, PYTHON_VERSION

# fab's compiled loops are cached by their source. python-bidi's licence lets users change it.
_KEEP_SOURCES = ("fab", "bidi")


def pack_modules(site_packages: Path, standard_library: Path, archive: Path) -> None:
    """Compile everything, and move the modules into the archive, where sitecustomize finds them.

    Thousands of small files are slow to unpack, and each takes a whole cluster of a memory stick.
    """
    kept = [site_packages / name for name in _KEEP_SOURCES]
    others = sorted(set(site_packages.iterdir()) - set(kept))
    _compile(site_packages, kept, "--invalidation-mode=checked-hash")
    _replace_sources(site_packages, others)
    shutil.copy(Path(__file__).parent / "files/sitecustomize.py", standard_library)
    _replace_sources(standard_library, [standard_library])
    for module in sorted(site_packages.rglob("*.pyc")):
        # A package stays a folder, for its data and binaries.
        if module.stem != "__init__" and module.with_stem("__init__").exists():
            packed = standard_library / "libraries" / module.relative_to(site_packages)
            packed.parent.mkdir(parents=True, exist_ok=True)
            module.rename(packed)
    with zipfile.ZipFile(archive, "w") as modules:
        for file in list_files(standard_library):
            name = file.relative_to(standard_library).as_posix()
            # Python needs its encodings before it can load zlib.
            add_file(modules, name, file.read_bytes(), compress=not name.startswith("encodings/"))


def _replace_sources(top: Path, paths: list[Path]) -> None:
    _compile(top, paths, "-b", "--invalidation-mode=unchecked-hash")
    for path in paths:
        for source in list_files(path) if path.is_dir() else [path]:
            if source.suffix == ".py":
                source.unlink()


def _compile(top: Path, paths: list[Path], *options: str) -> None:
    """Bytecode is the same on every system, so the Linux bundle's Python writes it for all."""
    python = fetch_packages(LINUX.conda_platform, LINUX.packages)[0] / f"bin/python{PYTHON_VERSION}"
    # One process, since the bytes depend on what it has compiled before.
    command = [str(python), "-I", "-B", "-W", "ignore", "-m", "compileall", "-q", *options]
    subprocess.run([*command, "-s", top, *paths], check=True)
