"""Write docs/reference/config.md and docs/schema/ from the specs: `make reference`."""

import json
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from fab.core.numerals import format_number
from fab.export.laser.spec import LaserSpec
from fab.inputs.config.schema import json_schema
from fab.products import PRODUCTS

Row = tuple[str, str, str]

INTRODUCTION = """\
# Config keys

Run `fab COMMAND [CONFIG.yaml] [options]`; options override [the config](files.md#configs).
Keys that several commands share are listed once, at the end.
`material.kerf` means `material: {kerf: 0.2 mm}`, and most people need only the keys in **bold**.
For hints in an editor, start a config with a line that names its [schema](../schema):

```yaml
# yaml-language-server: $schema=../docs/schema/wheel.json
```

`make reference` writes this page.
"""

_IN_WORDS = {
    "switch": "yes, no",
    "text": "text",
    "colour": "a colour",
    "file": "a file",
    "die": "faces",
}


def describe_values(schema: dict[str, Any]) -> str:
    """Return what a key takes, in a few words."""
    kind = schema.get("x-kind")
    if kind == "choice":
        return ", ".join(dict.fromkeys(map(str, schema["enum"])))
    if "minimum" not in schema:
        return _IN_WORDS.get(kind, "")
    low, high = format_number(schema["minimum"]), format_number(schema["maximum"])
    span = f"{low} to {high} {schema.get('x-unit', '')}"
    pattern = {"size": "width x height, {}", "range": "{}, or a range"}.get(kind, "{}")
    return pattern.format(span.strip())


def list_rows(keys: dict[str, Any], models: dict[str, Any], prefix: str = "") -> Iterator[Row]:
    """Yield a row for each key of a schema, and for each key inside it."""
    for name, outer in keys.items():
        inner = outer.get("anyOf", [outer])[0]
        inner = inner.get("items") or inner
        nested = models.get(inner.get("$ref", "").rpartition("/")[2], {})
        key = f"**`{prefix}{name}`**" if outer["x-level"] == "basic" else f"`{prefix}{name}`"
        option = f" `{outer['x-option']}`" if "x-option" in outer else ""
        default = "" if outer.get("default") in (None, [], {}) else f" (`{outer['default']}`)"
        yield key + option, (describe_values(inner) + default).strip(), outer["description"]
        yield from list_rows(nested.get("properties", {}), models, f"{prefix}{name}.")


def read_rows(schema: str) -> list[Row]:
    parsed = json.loads(schema)
    return list(list_rows(parsed["properties"], parsed.get("$defs", {})))


def format_table(heading: str, rows: Iterable[Row]) -> str:
    head = [heading, "", "| Key, option | Takes (default) | Meaning |", "|---|---|---|"]
    return "\n".join([*head, *(f"| {' | '.join(row)} |" for row in rows), ""])


def format_names(names: Iterable[str]) -> str:
    return ", ".join(f"`{name}`" for name in names)


def reference() -> dict[str, str]:
    """Return each file's text, by its path in docs/."""
    schemas = {name: json_schema(product.spec, f"fab {name}") for name, product in PRODUCTS.items()}
    laser_rows = read_rows(json_schema(LaserSpec, ""))
    laser_commands = [name for name, each in PRODUCTS.items() if issubclass(each.spec, LaserSpec)]

    commands_by_row: dict[Row, list[str]] = defaultdict(list)
    for command, schema in schemas.items():
        for row in read_rows(schema):
            if not (command in laser_commands and row in laser_rows):
                commands_by_row[row].append(command)
    rows_by_commands: dict[tuple[str, ...], list[Row]] = defaultdict(list)
    for row, commands in commands_by_row.items():
        rows_by_commands[tuple(commands)].append(row)

    sections = []
    for command in schemas:
        sections.append(format_table(f"## fab {command}", rows_by_commands.pop((command,))))
        links = ["[the laser keys](#laser-keys)"] if command in laser_commands else []
        if any(command in commands for commands in rows_by_commands):
            links.append("[some shared keys](#shared-keys)")
        if links:
            sections.append(f"It also takes {' and '.join(links)}.\n")
    laser_heading = f"## Laser keys\n\nThese are for {format_names(laser_commands)}."
    sections += [format_table(laser_heading, laser_rows), "## Shared keys\n"]
    for commands, rows in rows_by_commands.items():
        sections.append(format_table(f"### {format_names(commands)}", rows))
    page = "\n".join([INTRODUCTION, *sections])
    machines = next(values for key, values, _ in laser_rows if "`machine.like`" in key)
    page = page.replace(machines, "[the known lasers](machines.md#lasers)")
    files = {f"schema/{command}.json": schema for command, schema in schemas.items()}
    return files | {"reference/config.md": page}


if __name__ == "__main__":
    for name, text in reference().items():
        path = Path(__file__).parent / name
        path.parent.mkdir(exist_ok=True)
        path.write_text(text, encoding="utf-8", newline="\n")
