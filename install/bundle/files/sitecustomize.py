"""Lets a bundle's Python import the libraries' modules from the zip of its standard library.

Each module's `__file__` is where it would lie unpacked, so that it finds its data and binaries.
"""

import os
import site
import sys
from importlib.machinery import ModuleSpec, SourcelessFileLoader
from importlib.util import spec_from_file_location
from zipimport import zipimporter

# pathlib would slow every start.
_ARCHIVE = zipimporter(os.path.dirname(__file__))  # noqa: PTH120
_SITE_PACKAGES = site.getsitepackages()[-1]


class _Loader(SourcelessFileLoader):
    bytecode: bytes

    def get_data(self, path: str) -> bytes:
        return self.bytecode if path == self.path else super().get_data(path)


class _Finder:
    def find_spec(self, name: str, path: object, target: object = None) -> ModuleSpec | None:
        file = os.sep + name.replace(".", os.sep) + ".pyc"
        loader = _Loader(name, _SITE_PACKAGES + file)
        try:
            loader.bytecode = _ARCHIVE.get_data("libraries" + file)
        except OSError:
            return None
        return spec_from_file_location(name, loader.path, loader=loader)


# Last, so that a module's compiled form in site-packages is preferred, as it is anywhere else.
sys.meta_path.append(_Finder())
