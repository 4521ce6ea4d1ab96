"""A design's settings as a file to keep, which the app opens and the command line runs."""

import math
import posixpath
from collections.abc import Sequence
from typing import Any

import yaml

from fab.app.referenced_files import named_inside
from fab.core.errors import InputError
from fab.core.sources import Upload
from fab.inputs.archives import pack
from fab.inputs.config.loading import load
from fab.inputs.config.values import config_of
from fab.inputs.config.yaml_document import read_document, step_of
from fab.inputs.files import only_uploads
from fab.products import PRODUCTS

_HEADING = "# A design from fab, format 2. Open this in `fab app`, or make it with:"


def saved(product: str, config: dict[str, Any], beside: Sequence[Upload]) -> Upload:
    """A YAML config or, if it names files, a zip of them all.

    Each file keeps its name, which reports show. Of `beside`, only what is needed goes in.
    """
    with only_uploads(beside):
        config = _stored(product, config)
    name = f"{product}.yaml"
    files: dict[str, bytes] = {}

    def place(upload: Upload) -> str:
        paths = (f"files-{n}/" * (n > 1) + upload.name for n in range(1, len(files) + 3))
        path = next(p for p in paths if p != name and files.get(p) in (None, upload.content))
        files[path] = upload.content
        inside = named_inside(upload) if beside else {}
        for file in beside:
            if file.name in inside:
                files.setdefault(_next_to(path, inside[file.name], file.name), file.content)
        return path

    def named(value: Any) -> Any:
        match value:
            case Upload():
                return place(value)
            case dict():
                return {key: named(item) for key, item in value.items()}
            case list():
                return [named(item) for item in value]
        return value

    text = _text(product, name, named(config))
    if not files:
        return Upload(name, text)
    return Upload(f"{product}-settings.zip", pack({**files, name: text}))


def _text(product: str, name: str, config: dict[str, Any]) -> bytes:
    keys = yaml.safe_dump(config, allow_unicode=True, sort_keys=False, width=math.inf)
    return f"{_HEADING}\n#   fab {product} {name}\n\n{keys}".encode(errors="replace")


def _stored(product: str, config: dict[str, Any]) -> dict[str, Any]:
    """The config as it was typed, but for the keys that its spec stores in another form."""
    stored = _stored_keys(product, config)
    replaced = set(map(step_of, stored))
    kept = {
        # A file under a product's name is a design, such as the wheel whose spins are checked.
        key: _stored_file(key, value) if key in PRODUCTS and isinstance(value, Upload) else value
        for key, value in config.items()
        if step_of(key) not in replaced
    }
    return kept | {key: value for key, value in stored.items() if value is not None}


def _stored_file(product: str, design: Upload) -> Upload:
    document = read_document(design)
    if document.problems:
        raise InputError.of(document.problems)
    return Upload(design.name, _text(product, design.name, _stored(product, document.data)))


def _stored_keys(product: str, config: dict[str, Any]) -> dict[str, Any]:
    """A design with a mistake is saved as it is, but for its private keys, which are read alone."""
    try:
        return PRODUCTS[product].read(config_of(config) or {})[0].stored_keys()
    except InputError as error:
        mistake = error
    if not (private := PRODUCTS[product].spec.private_keys()):
        return {}
    own = set(map(step_of, private.model_fields))
    try:
        part, _ = load(
            private, {key: value for key, value in config.items() if step_of(key) in own}
        )
        stored = part.stored_keys()
    except InputError as error:
        raise InputError(f"mend this before you save: {error}") from None
    # What stands in for them must not take the place of something else that was typed.
    if (set(map(step_of, config)) - own) & set(map(step_of, stored)):
        raise InputError(f"mend this before you save: {mistake}")
    return stored


def _next_to(config: str, typed: str, name: str) -> str:
    """Where a config in the zip looks for a file. A place outside the zip will not do."""
    folder = posixpath.dirname(config)
    path = posixpath.normpath(posixpath.join(folder, typed.replace("\\", "/")))
    outside = path.startswith(("/", "../", "~/")) or ":" in path
    return posixpath.join(folder, name) if outside else path
