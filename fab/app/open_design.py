"""From a saved config, a report.json or a zip of either, back to a product and its settings."""

import json
import posixpath
import re
from collections.abc import Sequence
from functools import cache
from typing import Any

from fab.app.cache import LARGEST_UPLOAD
from fab.app.referenced_files import named_inside
from fab.core.errors import InputError
from fab.core.output import REPORT
from fab.core.sources import Upload
from fab.inputs.archives import is_zip, unpack
from fab.inputs.config.schema import json_schema
from fab.inputs.config.yaml_document import Document, is_format_1, read_document, step_of
from fab.inputs.files import bare_name
from fab.products import PRODUCTS

_COMMAND = re.compile(rf"^#.*?\bfab ({'|'.join(PRODUCTS)})\b", re.MULTILINE)
_CONFIGS = (".yaml", ".yml")
_MOST_FILES = 500


@cache
def schema(product: str) -> dict[str, Any]:
    return dict(json.loads(json_schema(PRODUCTS[product].spec, f"fab {product}")))


def opened(uploads: Sequence[Upload], current: str | None) -> dict[str, Any]:
    """`uploads` hold the settings, and any files that they name.

    Settings that suit several products go to the `current` one, if it is among them.
    """
    files = _unpacked(uploads)
    path = _settings_file(files)
    if path.lower().endswith(".json"):
        product, keys, format_1 = _from_report(files[path])
    else:
        document = _document(files[path])
        keys, format_1 = document.data, document.format_1
        product = _product_of(files[path], keys, current)
    keys = PRODUCTS[product].spec.from_format_1(keys) if format_1 else keys
    finder = _Finder(product, files, posixpath.dirname(path))
    config = finder.walk(keys, schema(product), ())
    named = {name for upload in set(finder.found) for name in named_inside(upload)}
    return {
        "product": product,
        "config": config,
        "files": finder.found,
        "missing": finder.missing,
        "beside": [upload for upload in files.values() if upload.name in named],
    }


def _unpacked(uploads: Sequence[Upload]) -> dict[str, Upload]:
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
            raise InputError(f"this holds over {_MOST_FILES} files: is it right?", file=upload)
    return files


def _settings_file(files: dict[str, Upload]) -> str:
    configs = [path for path in files if path.lower().endswith(_CONFIGS)]
    reports = [path for path in files if path.lower().endswith(".json")]
    if len(configs) > 1:  # such as a wheel and its material
        named = {name for path in configs for name in named_inside(files[path])}
        # The wheel of a check may have any name, and files of its own.
        named |= {
            name for file in files.values() if file.name in named for name in named_inside(file)
        }
        configs = [path for path in configs if files[path].name not in named]
    found = configs or reports
    if len(found) != 1:
        names = ", ".join(bare_name(path) for path in found[:5])
        several = f"there are several designs here ({names}): open one at a time"
        none = f"there are no settings here: open a .yaml config, a {REPORT}, or a zip from fab"
        raise InputError(several if found else none)
    return found[0]


def _document(config: Upload) -> Document:
    document = read_document(config)
    if document.problems:
        raise InputError.of(document.problems)
    return document


def _from_report(upload: Upload) -> tuple[str, dict[str, Any], bool]:
    try:
        report = json.loads(upload.content)
    except (ValueError, RecursionError):
        report = None
    match report:
        case {"product": str(product), "settings": dict(settings)} if product in PRODUCTS:
            return product, settings, is_format_1(report)
        case {"format": _, "files": _}:
            raise InputError(
                "an earlier fab wrote this report, and left the settings out of it. Open the "
                ".yaml config that it was made from, or else start from the gallery",
                file=upload,
            )
    raise InputError(f"this is not a {REPORT} that fab wrote", file=upload)


def _product_of(config: Upload, keys: dict[str, Any], current: str | None) -> str:
    """The one that knows most of its keys. Between equals, its comment decides."""
    typed = set(map(step_of, keys))
    known = {name: len(typed & set(map(step_of, schema(name)["properties"]))) for name in PRODUCTS}
    commands = _COMMAND.findall(config.content.decode(errors="replace"))
    if commands and (known[commands[0]] or not keys):
        return str(commands[0])
    best = [name for name in PRODUCTS if known[name] == max(known.values()) > 0]
    if not best:
        raise InputError("this is not the config of anything that fab makes", file=config)
    return current if current in best else best[0]


class _Finder:
    """Walks a config beside its schema, to spell its keys as the form does and find its files."""

    def __init__(self, product: str, files: dict[str, Upload], folder: str) -> None:
        self.product, self.files, self.folder = product, files, folder
        self.found: list[Upload] = []
        self.missing: list[dict[str, str]] = []

    def walk(self, value: Any, node: dict[str, Any], trail: tuple[str, ...]) -> Any:
        forms = self._forms(node)
        if isinstance(value, dict):
            known = {k: v for form in forms for k, v in form.get("properties", {}).items()}
            spelling = {step_of(key): key for key in known}
            others = _part(forms, "additionalProperties")
            spelt = {str(spelling.get(step_of(key), key)): item for key, item in value.items()}
            return {k: self.walk(v, known.get(k, others), (*trail, k)) for k, v in spelt.items()}
        items = _part(forms, "items")
        if isinstance(value, list):
            return [self.walk(item, items, (*trail, str(n))) for n, item in enumerate(value)]
        if not isinstance(value, str):
            return value
        if len(trail) == 1 and trail[0] in PRODUCTS[self.product].spec.includes:
            return self._included(value, node, trail)
        if _part(self._forms(items), "x-kind") == "file":
            return self.walk([value], node, trail)
        return self._file(value, trail) if _part(forms, "x-kind") == "file" else value

    def _forms(self, node: dict[str, Any]) -> list[dict[str, Any]]:
        """A schema, and all those that it refers to or offers."""
        inner = list(node.get("anyOf", ()))
        if "$ref" in node:
            inner.append(schema(self.product)["$defs"][bare_name(node["$ref"])])
        return [node, *(form for each in inner for form in self._forms(each))]

    def _included(self, text: str, node: dict[str, Any], trail: tuple[str, ...]) -> Any:
        """A material's or a machine's file is opened into its keys, so that they can be edited."""
        if not text.lower().endswith(_CONFIGS):
            return text
        if not isinstance(upload := self._file(text, trail), Upload):
            return upload
        keys = _document(self.found.pop()).data
        if list(map(step_of, keys)) == [step_of(trail[0])]:
            [keys] = keys.values()
        return self.walk(keys, node, trail) if isinstance(keys, dict) else upload

    def _file(self, text: str, trail: tuple[str, ...]) -> Upload | dict[str, str | None]:
        name = bare_name(text)
        path = posixpath.normpath(posixpath.join(self.folder, text.replace("\\", "/")))
        namesakes = {upload for upload in self.files.values() if upload.name == name}
        if upload := self.files.get(path) or (namesakes.pop() if len(namesakes) == 1 else None):
            self.found.append(upload)
            return upload
        self.missing.append({"key": ".".join(trail), "name": name})
        return {"upload": None, "name": name}


def _part(forms: list[dict[str, Any]], name: str) -> Any:
    return next((form[name] for form in forms if form.get(name)), {})
