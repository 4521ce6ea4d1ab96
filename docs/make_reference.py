"""Write docs/config.md and docs/schema/ from the specs that check configs: `make reference`."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from fab.core.numerals import shown
from fab.export.laser.spec import LaserSpec
from fab.inputs.config.schema import json_schema
from fab.products import PRODUCTS

INTRODUCTION = """\
# Config reference

`fab COMMAND [CONFIG.yaml] [options]`. Options override the config, and a key that is left out
takes its default. `fab init` copies commented examples. How to write lengths, labels and paths is
in [Files](files.md#configs).

A key with a dot lies inside another: `material.kerf` is `material: {kerf: 0.2 mm}`. Keys in
**bold** are the ones that most people need.

For completion and hints in an editor that reads JSON Schema, point it at the command's file in
[schema/](schema). The schemas know the spelling below; fab itself also ignores case and dashes.

```yaml
# yaml-language-server: $schema=../docs/schema/wheel.json
```

`make reference` writes this page and the schemas from the code that checks configs.
"""


_IN_WORDS = {
    "switch": "yes, no",
    "text": "text",
    "colour": "a colour name or '#rrggbb'",
    "file": "a file",
    "die": "faces",
}


def takes(schema: dict[str, Any]) -> str:
    kind = schema.get("x-kind")
    if kind == "choice":
        return ", ".join(dict.fromkeys(map(str, schema["enum"])))
    if "minimum" not in schema:
        return _IN_WORDS.get(kind, "")
    span = f"{shown(schema['minimum'])} to {shown(schema['maximum'])} {schema.get('x-unit', '')}"
    pattern = {"size": "width x height, {}", "range": "{}, or a range"}.get(kind, "{}")
    return pattern.format(span.strip())


def rows(keys: dict[str, Any], models: dict[str, Any], prefix: str = "") -> Iterator[str]:
    for name, outer in keys.items():
        inner = outer.get("anyOf", [outer])[0]
        inner = inner.get("items") or inner
        nested = models.get(inner.get("$ref", "").rpartition("/")[2], {})
        key = f"`{prefix}{name}`"
        cells = (
            f"**{key}**" if outer["x-level"] == "basic" else key,
            f"`{outer['x-option']}`" if "x-option" in outer else "",
            takes(inner),
            "" if outer.get("default") in (None, [], {}) else f"`{outer['default']}`",
            outer["description"],
        )
        yield f"| {' | '.join(cells)} |"
        yield from rows(nested.get("properties", {}), models, f"{prefix}{name}.")


def table(heading: str, lines: list[str]) -> str:
    head = ["| key | option | takes | default | meaning |", "|---|---|---|---|---|"]
    return "\n".join([f"## {heading}", "", *head, *lines, ""])


def reference() -> dict[str, str]:
    """Each file's text, by its path in docs/."""

    def rows_of(schema: str) -> list[str]:
        parsed = json.loads(schema)
        return list(rows(parsed["properties"], parsed.get("$defs", {})))

    schemas = {name: json_schema(product.spec, f"fab {name}") for name, product in PRODUCTS.items()}
    shared = rows_of(json_schema(LaserSpec, ""))
    cut = [name for name, product in PRODUCTS.items() if issubclass(product.spec, LaserSpec)]
    sections = [table(f"Laser keys: {', '.join(f'`{name}`' for name in cut)}", shared)]
    for command, schema in schemas.items():
        laser = shared if command in cut else []
        sections.append(table(f"`fab {command}`", [r for r in rows_of(schema) if r not in laser]))
    files = {f"schema/{command}.json": schema for command, schema in schemas.items()}
    return files | {"config.md": "\n".join([INTRODUCTION, *sections])}


if __name__ == "__main__":
    for name, text in reference().items():
        path = Path(__file__).parent / name
        path.parent.mkdir(exist_ok=True)
        path.write_text(text, encoding="utf-8", newline="\n")
