"""JSON Schemas for editors and forms, made from the specs that check configs."""

import json
from typing import Any

from pydantic.json_schema import GenerateJsonSchema, JsonSchemaValue

from fab.inputs.config.spec import Spec


class _AsTyped(GenerateJsonSchema):
    """Describes a config as users type it: keys with dashes, shorthands and included files."""

    def field_title_should_be_set(self, schema: Any) -> bool:
        return False

    def model_schema(self, schema: Any) -> JsonSchemaValue:
        described, model = super().model_schema(schema), schema["cls"]
        # A class's name and docstring are for programmers; the key that holds it has the words.
        for note in ("title", "description"):
            described.pop(note, None)
        keys = described["properties"]
        for name in model.includes:
            either = [{"$ref": keys[name].pop("$ref")}, {"type": "string", "x-kind": "file"}]
            keys[name] = {"anyOf": either, **keys[name]}
        described["properties"] = {name.replace("_", "-"): keys[name] for name in keys}
        if "required" in described:
            described["required"] = [name.replace("_", "-") for name in described["required"]]
        if model.shorthand:
            described["type"] = ["object", "string", "number", "boolean", "null"]
            described["x-shorthand"] = model.shorthand
        return described


def json_schema(model: type[Spec], title: str) -> str:
    schema = model.model_json_schema(schema_generator=_AsTyped)
    schema = {"$schema": _AsTyped.schema_dialect, **schema, "title": title}
    return json.dumps(schema, indent=1, ensure_ascii=False) + "\n"
