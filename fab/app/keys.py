"""A product's config keys as a plain tree, from which the page builds its form."""

import json
from collections.abc import Iterator
from functools import cache
from typing import Any

from fab.inputs.config.schema import json_schema
from fab.products import PRODUCTS

# A key's JSON Schema, with a `kind`: that of a single value, or else `group` (which has `keys`),
# or `list`, `mapping` or `dice` (which have an `item`).
Key = dict[str, Any]


@cache
def key_tree(product: str) -> Key:
    """Return the group of a product's top-level keys. It is shared, so do not change it."""
    schema = json.loads(json_schema(PRODUCTS[product].spec, f"fab {product}"))
    definitions = schema.pop("$defs", {})
    return _resolve(schema, definitions)


def _resolve(node: dict[str, Any], definitions: dict[str, Any]) -> Key:
    key = dict(node)
    if forms := key.pop("anyOf", None):
        return _resolve(forms[0] | key, definitions)
    if reference := key.pop("$ref", None):
        return _resolve(definitions[reference.rpartition("/")[2]] | key, definitions)
    if "x-kind" in key:
        return key | {"kind": key["x-kind"]}
    if properties := key.pop("properties", None):
        keys = {name: _resolve(inner, definitions) for name, inner in properties.items()}
        return key | {"kind": "group", "keys": keys}
    if "items" in key:
        item = _resolve(key.pop("items"), definitions)
        return key | (
            {"kind": "numbers"} if item["kind"] == "whole" else {"kind": "list", "item": item}
        )
    if values := key.pop("additionalProperties", None):
        item = _resolve({} if values is True else values, definitions)
        return key | {"kind": "dice" if item["kind"] == "die" else "mapping", "item": item}
    return key | {"kind": "text"}


def walk_keys(key: Key, prefix: str = "") -> Iterator[tuple[str, Key]]:
    """Yield each key under this one with its dotted name, which has no list positions."""
    for name, inner in key.get("item", key).get("keys", {}).items():
        yield prefix + name, inner
        yield from walk_keys(inner, f"{prefix}{name}.")


def find_key(tree: Key, dotted: str) -> Key | None:
    """Return the key at a place in a config, such as `sectors.2.label`, or None."""
    key = tree
    for step in dotted.split("."):
        if key["kind"] == "list" and step.isdecimal():
            key = key["item"]
        elif step in key.get("keys", ()):
            key = key["keys"][step]
        else:
            return None
    return key
