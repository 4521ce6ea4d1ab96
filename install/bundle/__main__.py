"""Writes dist/fab-SYSTEM.zip. It runs on x86 Linux, and needs micromamba and binutils."""

import argparse
import platform
import shutil
import tempfile
from pathlib import Path

from install.bundle.archive import list_files, write_archive
from install.bundle.bytecode import pack_modules
from install.bundle.conda import add_python
from install.bundle.libraries import add_libraries, strip_symbols
from install.bundle.systems import LINUX, SYSTEMS, WINDOWS, System
from install.set_up import ROOT

_FILES = Path(__file__).parent / "files"
_MB = 1e6


def build_bundle(system: System, scratch: Path) -> None:
    bundle, standard_library = scratch / "fab", scratch / "standard-library"
    python, target = bundle / system.python, ROOT / "dist" / f"fab-{system.name}.zip"
    add_python(system, bundle, standard_library)
    add_libraries(system, bundle)
    if system is LINUX:
        strip_symbols([python, *bundle.rglob("*.so*")])
    pack_modules(bundle / system.site_packages, standard_library, bundle / system.module_archive)
    _add_launcher_and_readme(system, bundle)

    draft = scratch / target.name
    write_archive(bundle, [python, bundle / system.launcher], draft)
    target.parent.mkdir(exist_ok=True)
    shutil.move(draft, target)
    sizes = [file.stat().st_size for file in list_files(bundle)]
    print(
        f"{target.relative_to(ROOT)}: {target.stat().st_size / _MB:.0f} MB, "
        f"which unpacks to {sum(sizes) / _MB:.0f} MB in {len(sizes)} files",
        flush=True,
    )


def _add_launcher_and_readme(system: System, bundle: Path) -> None:
    source, newline = ("start-fab.bat", "\r\n") if system is WINDOWS else ("start-fab", "\n")
    launcher = (_FILES / source).read_text("utf-8")
    (bundle / system.launcher).write_text(launcher, "utf-8", newline=newline)
    readme = (_FILES / "README.txt").read_text("utf-8").format_map(vars(system))
    (bundle / "README.txt").write_text(readme, "utf-8", newline=newline)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("systems", nargs="+", choices=SYSTEMS)
    names = parser.parse_args().systems
    if (platform.system(), platform.machine()) != ("Linux", "x86_64"):
        parser.error("the bundles are built on x86 Linux")
    for name in names:
        with tempfile.TemporaryDirectory() as scratch:
            build_bundle(SYSTEMS[name], Path(scratch))


main()
