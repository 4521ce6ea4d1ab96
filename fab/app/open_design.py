"""Opens a saved config, a report.json or a zip of either, as a product and its settings."""

import json
import posixpath
import re
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from fab.app import messages
from fab.app.app_notes import read_notes
from fab.app.keys import Key, key_tree
from fab.app.referenced_files import files_named_in
from fab.core.errors import InputError
from fab.core.language import ENGLISH, typed_words
from fab.core.numerals import fold_text
from fab.core.sources import Upload
from fab.inputs.archives import is_zip, unpack
from fab.inputs.config.colour_names import CSS_NAMES
from fab.inputs.config.language_key import find_language
from fab.inputs.config.yaml_document import Document, key_step, read_document, settings_format
from fab.inputs.files import bare_name
from fab.products import PRODUCTS
from fab.products.app_job import LARGEST_UPLOAD

_COMMAND = re.compile(rf"^#.*?\bfab ({'|'.join(PRODUCTS)})\b", re.MULTILINE)
# The form's ticks and colour wells know only the English words.
_IN_ENGLISH = {
    "switch": dict.fromkeys(typed_words("yes"), "yes") | dict.fromkeys(typed_words("no"), "no"),
    "colour": CSS_NAMES,
}
_CONFIGS = (".yaml", ".yml")
_MOST_FILES = 500


def open_design(uploads: Sequence[Upload], current: str | None) -> dict[str, Any]:
    """Return the design in some uploads, as `open` in static/api.js describes it.

    Args:
        uploads: The settings, and any files that they name.
        current: The product that gets settings which suit it and others equally.
    """
    files = _unpack_all(uploads)
    path = _find_settings(files)
    if path.lower().endswith(".json"):
        product, keys, stored_format = _read_report(files[path])
    else:
        document = _read_config(files[path])
        keys, stored_format = document.data, document.stored_format
        product = _guess_product(files[path], keys, current)
    keys = PRODUCTS[product].spec.migrate(keys, stored_format)
    resolver = _FileResolver(product, files, posixpath.dirname(path))
    config = resolver.resolve(keys, key_tree(product), ())
    named = {name for upload in set(resolver.found) for name in files_named_in(upload)}
    return {
        "product": product,
        "config": config,
        "language": find_language(str(config.get("language") or ENGLISH)),
        "notes": read_notes(files[path].content),
        "files": resolver.found,
        "missing": resolver.missing,
        "beside": [upload for upload in files.values() if upload.name in named],
    }


def _unpack_all(uploads: Sequence[Upload]) -> dict[str, Upload]:
    files = {}
    for upload in uploads:
        members = {upload.name: upload.content}
        if upload.name.lower().endswith(".zip") and is_zip(upload.content):
            members = unpack(upload.content, upload, 4 * LARGEST_UPLOAD)
        for path, content in members.items():
            # A Mac adds a hidden twin of each file to a zip.
            if bare_name(path) and not bare_name(path).startswith("._"):
                files[posixpath.normpath(path)] = Upload(bare_name(path), content)
        if len(files) > _MOST_FILES:
            raise InputError(messages.TOO_MANY_FILES(most=_MOST_FILES), file=upload)
    return files


def _find_settings(files: dict[str, Upload]) -> str:
    configs = [path for path in files if path.lower().endswith(_CONFIGS)]
    reports = [path for path in files if path.lower().endswith(".json")]
    if len(configs) > 1:  # such as a design and its material
        named = {name for path in configs for name in files_named_in(files[path])}
        # A design that another names may have any name, and files of its own.
        named |= {
            name for file in files.values() if file.name in named for name in files_named_in(file)
        }
        configs = [path for path in configs if files[path].name not in named]
    found = configs or reports
    if not found:
        raise InputError(messages.NO_DESIGN())
    if len(found) > 1:
        raise InputError(messages.SEVERAL_DESIGNS(names=[bare_name(path) for path in found[:5]]))
    return found[0]


def _read_config(config: Upload) -> Document:
    document = read_document(config)
    if document.problems:
        raise InputError.of(document.problems)
    return document


def _read_report(upload: Upload) -> tuple[str, dict[str, Any], int | None]:
    try:
        report = json.loads(upload.content)
    except (ValueError, RecursionError):
        report = None
    match report:
        case {"product": str(product), "settings": dict(settings)} if product in PRODUCTS:
            # Python reads NaN and half a character, which no answer to the page can hold.
            with suppress(ValueError, RecursionError):
                json.dumps(settings, allow_nan=False, ensure_ascii=False).encode()
                return product, settings, settings_format(report)
        case {"format": _, "files": _}:
            raise InputError(messages.OLD_REPORT(), file=upload)
    raise InputError(messages.NOT_A_REPORT(), file=upload)


def _guess_product(config: Upload, keys: dict[str, Any], current: str | None) -> str:
    """Return the product that the config's comment names, or else that knows most of its keys."""
    typed = set(map(key_step, keys))
    known = {name: len(typed & set(map(key_step, key_tree(name)["keys"]))) for name in PRODUCTS}
    commands = _COMMAND.findall(config.content.decode(errors="replace"))
    if commands and (known[commands[0]] or not keys):
        return str(commands[0])
    best = [name for name in PRODUCTS if known[name] == max(known.values()) > 0]
    if not best:
        raise InputError(messages.FOREIGN_CONFIG(), file=config)
    return current if current in best else best[0]


class _FileResolver:
    """Walks a config, to spell its keys as the form does and put uploads in place of file names."""

    def __init__(self, product: str, files: dict[str, Upload], folder: str) -> None:
        self.product, self.files, self.folder = product, files, folder
        self.found: list[Upload] = []
        self.missing: list[dict[str, str]] = []

    def resolve(self, value: Any, key: Key, trail: tuple[str, ...]) -> Any:
        item = key.get("item", {})
        if isinstance(value, dict):
            known = key.get("keys", {})
            spelling = {key_step(name): name for name in known}
            spelt = {str(spelling.get(key_step(name), name)): each for name, each in value.items()}
            return {k: self.resolve(v, known.get(k, item), (*trail, k)) for k, v in spelt.items()}
        if isinstance(value, list):
            return [self.resolve(each, item, (*trail, str(n))) for n, each in enumerate(value)]
        if not isinstance(value, str):
            return value
        if key.get("kind") in _IN_ENGLISH:
            return _IN_ENGLISH[key["kind"]].get(fold_text(value).replace(" ", ""), value)
        if len(trail) == 1 and trail[0] in PRODUCTS[self.product].spec.includes:
            return self._include(value, key, trail)
        if key.get("kind") == "list" and item["kind"] == "file":
            return self.resolve([value], key, trail)
        return self._find_file(value, trail) if key.get("kind") == "file" else value

    def _include(self, text: str, key: Key, trail: tuple[str, ...]) -> Any:
        """Open an included file, such as a material's, so that its keys can be edited."""
        if not text.lower().endswith(_CONFIGS):
            return text
        if not isinstance(upload := self._find_file(text, trail), Upload):
            return upload
        keys = _read_config(self.found.pop()).data
        if list(map(key_step, keys)) == [key_step(trail[0])]:
            [keys] = keys.values()
        return self.resolve(keys, key, trail) if isinstance(keys, dict) else upload

    def _find_file(self, text: str, trail: tuple[str, ...]) -> Upload | dict[str, str | None]:
        name = bare_name(text)
        path = posixpath.normpath(posixpath.join(self.folder, text.replace("\\", "/")))
        namesakes = {upload for upload in self.files.values() if upload.name == name}
        if upload := self.files.get(path) or (namesakes.pop() if len(namesakes) == 1 else None):
            self.found.append(upload)
            return upload
        self.missing.append({"key": ".".join(trail), "name": name})
        return {"upload": None, "name": name}
