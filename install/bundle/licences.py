"""Gathers a bundle's licences, in one text file for each library."""

import re
import sys
from collections.abc import Sequence
from importlib.metadata import distributions
from pathlib import Path

_LICENCE_NAME = re.compile(r"licen[cs]e|copying|notice", re.IGNORECASE)
_NOT_PLAIN_TEXT = (".py", ".pyi", ".rtf", ".docx")


def write_licence(bundle: Path, name: str, addresses: Sequence[str], files: Sequence[Path]) -> None:
    texts = [file.read_bytes() for file in files if file.suffix.lower() not in _NOT_PLAIN_TEXT]
    if not texts:
        sys.exit(f"{name} comes with no licence text, so it cannot go in a bundle.")
    heading = "\n".join([name, *addresses]).encode()
    rule = b"\n\n" + b"=" * 79 + b"\n\n"
    (bundle / "licences").mkdir(exist_ok=True)
    (bundle / "licences" / f"{name}.txt").write_bytes(rule.join([heading, *dict.fromkeys(texts)]))


def write_library_licences(bundle: Path, site_packages: Path) -> None:
    for library in distributions(path=[str(site_packages)]):
        about = library.metadata
        addresses = about.get_all("Home-page", []) + about.get_all("Project-URL", [])
        paths = sorted(path.as_posix() for path in library.files or ())
        files = [site_packages / path for path in paths if _LICENCE_NAME.search(path)]
        write_licence(bundle, f"{library.name}-{library.version}", addresses, files)
