"""The JSON Schema of settings files, drawn from the same records that read them."""

import dataclasses
import typing
from collections.abc import Mapping
from typing import Any, Literal

from pam.settings.reader import declared, is_required, without_none

_TYPES: dict[type, Any] = {
    bool: "boolean",
    int: "integer",
    float: "number",
    str: ["string", "number", "boolean", "null"],
}


def json_schema(*kinds: type) -> dict[str, Any]:
    definitions: dict[str, Any] = {}

    def describe(kind: Any, checks: Mapping[str, Any]) -> dict[str, Any]:
        kind = without_none(kind)
        origin, arguments = typing.get_origin(kind), typing.get_args(kind)
        if dataclasses.is_dataclass(kind):
            return record(kind)
        if origin is tuple:
            item = describe(arguments[0], checks)
            return {"anyOf": [{"type": "array", "items": item}, item]}
        if origin is dict:
            return {"type": "object", "additionalProperties": describe(arguments[1], {})}
        if origin is Literal:
            return {"enum": list(arguments)}
        return {"type": _TYPES[kind]} | {key: checks[key] for key in ("minimum", "maximum", "pattern") if key in checks}

    def record(kind: Any) -> dict[str, Any]:
        if kind.__name__ not in definitions:
            fields, hints = declared(kind), typing.get_type_hints(kind)
            definition = definitions[kind.__name__] = {"type": "object", "additionalProperties": False}
            definition["required"] = [name for name, field in fields.items() if is_required(field)]
            definition["properties"] = {
                name: {"description": field.metadata["description"], **describe(hints[name], field.metadata)}
                | ({"default": field.default} if isinstance(field.default, str | int | float) else {})
                for name, field in fields.items()
            }
        return {"$ref": f"#/$defs/{kind.__name__}"}

    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "PAM settings or test plan",
        "anyOf": [record(kind) for kind in kinds],
        "$defs": definitions,
    }
