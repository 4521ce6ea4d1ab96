"""A design's settings as a file to keep, which the app opens and the command line runs."""

import math
from typing import Any

import yaml

from fab.reading.archives import pack
from fab.sources import Upload


def saved(product: str, config: dict[str, Any], beside: list[Upload]) -> Upload:
    """A YAML config or, if it names files, a zip of them all. Each file keeps its name."""
    name = f"{product}.yaml"
    members = {name: b""}

    def place(upload: Upload) -> str:
        paths = (f"files-{n}/" * (n > 1) + upload.name for n in range(1, len(members) + 2))
        path = next(p for p in paths if p != name and members.get(p) in (None, upload.content))
        members[path] = upload.content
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
    for upload in beside:
        place(upload)
    heading = f"# Open this in `fab app`, or make it with:\n#   fab {product} {name}\n\n"
    members[name] = (heading + keys).encode(errors="replace")
    if len(members) == 1:
        return Upload(name, members[name])
    return Upload(f"{product}-settings.zip", pack(members))
