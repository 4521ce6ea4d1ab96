"""Installs fab and its locked libraries in a bundle, and removes what is never loaded."""

import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from install.bundle.licences import write_library_licences
from install.bundle.systems import PYTHON_VERSION, System
from install.set_up import LEFT_OUT, LOCK, ROOT

_UV = (sys.executable, "-m", "uv", "--quiet")
_UNUSED = (
    # Tests, scripts, and what serves only to build other programs.
    *("**/tests", "**/__pycache__", "test", "bin", "share", "include", ".lock", "LICENSE"),
    *(f"**/*.{suffix}" for suffix in ("a", "c", "cpp", "h", "hpp", "lib", "pxd", "pxi", "pyx")),
    *("**/*.pyi", "**/py.typed"),
    # Parts that neither fab nor the parts that it uses import.
    *(f"scipy/{name}" for name in ("cluster", "datasets", "fftpack", "io", "odr", "signal")),
    *("ezdxf/addons", "ezdxf/resources", "reportlab/fonts/*.sfd"),
    *("lxml/html", "lxml/isoschematron", "lxml/objectify.*", "scipy/stats/_unuran"),
    *("numpy/_core/_simd.*", "numba/np/ufunc/omppool.*", "numba/np/ufunc/tbbpool.*"),
    *("PIL/_avif.*", "PIL/.dylibs/libavif*", "pillow.libs/libavif*"),
    # Faster copies of modules that are also there in Python, for work on fonts that fab never does.
    *("fontTools/**/*.so", "fontTools/**/*.pyd"),
)


def add_libraries(system: System, bundle: Path) -> None:
    target = bundle / system.site_packages
    command = [*_UV, "pip", "install", "--target", str(target)]
    command += ["--python", sys.executable, "--python-version", PYTHON_VERSION]
    command += ["--python-platform", system.uv_platform, "--only-binary", ":all:"]
    # Files are changed later, so they must not be links into uv's cache.
    command += ["--link-mode", "copy", "--constraints", LOCK, "--excludes", LEFT_OUT]
    with tempfile.TemporaryDirectory() as scratch:
        subprocess.run([*_UV, "build", "--wheel", "--out-dir", scratch], cwd=ROOT, check=True)
        subprocess.run([*command, *Path(scratch).glob("*.whl")], cwd=ROOT, check=True)
    write_library_licences(bundle, target)
    for pattern in _UNUSED:
        for path in list(target.glob(pattern)):
            remove(path)
    _remove_other_locales(target)
    # The rest of a library's records name the builder's folders, or have very long paths.
    for path in list(target.glob("*.dist-info/*")):
        if path.name not in ("METADATA", "entry_points.txt"):
            remove(path)


def _remove_other_locales(target: Path) -> None:
    """Babel has the data of a thousand locales, which take 30 MB."""
    codes = ["root", "en", *(path.stem for path in (target / "fab/locale").glob("*.po"))]
    languages = {code.partition("_")[0] for code in codes}
    for path in list((target / "babel/locale-data").glob("*.dat")):
        if path.stem.partition("_")[0] not in languages:
            remove(path)


def strip_symbols(programs: list[Path]) -> None:
    """Remove the symbols that only a debugger reads. On a Mac this would break the signatures."""
    for program in programs:
        # strip can damage a file whose links were rewritten to lead into a wheel's `.libs`.
        if program.parent.suffix != ".libs" and b".libs" not in program.read_bytes():
            subprocess.run(["strip", "--strip-unneeded", program], check=True)


def remove(path: Path) -> None:
    if path.is_dir():
        shutil.rmtree(path)
    else:
        path.unlink(missing_ok=True)
