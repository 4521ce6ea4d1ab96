"""A design's settings as a file to keep, which the app opens and the command line runs."""

import math
import posixpath
from collections.abc import Sequence
from typing import Any

import yaml

from fab.app.naming import named_inside
from fab.reading.archives import pack
from fab.sources import Upload


def saved(product: str, config: dict[str, Any], beside: Sequence[Upload]) -> Upload:
    """A YAML config or, if it names files, a zip of them all.

    Each file keeps its name, which reports show. Of `beside`, only what is needed goes in.
    """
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

    keys = yaml.safe_dump(named(config), allow_unicode=True, sort_keys=False, width=math.inf)
    heading = f"# Open this in `fab app`, or make it with:\n#   fab {product} {name}\n\n"
    text = (heading + keys).encode(errors="replace")
    if not files:
        return Upload(name, text)
    return Upload(f"{product}-settings.zip", pack({**files, name: text}))


def _next_to(config: str, typed: str, name: str) -> str:
    """Where a config in the zip looks for a file. A place outside the zip will not do."""
    folder = posixpath.dirname(config)
    path = posixpath.normpath(posixpath.join(folder, typed.replace("\\", "/")))
    outside = path.startswith(("/", "../", "~/")) or ":" in path
    return posixpath.join(folder, name) if outside else path
