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
    """The schema of a file that holds any one of these records."""
    definitions: dict[str, Any] = {}
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "PAM settings or test plan",
        "anyOf": [_reference(kind, definitions) for kind in kinds],
        "$defs": definitions,
    }


def _describe(kind: Any, checks: Mapping[str, Any], definitions: dict[str, Any]) -> dict[str, Any]:
    kind = without_none(kind)
    origin, arguments = typing.get_origin(kind), typing.get_args(kind)
    if dataclasses.is_dataclass(kind):
        return _reference(kind, definitions)
    if kind is object:
        return {}
    if origin is tuple:
        item = _describe(arguments[0], checks, definitions)
        return {"anyOf": [{"type": "array", "items": item}, item]}
    if origin is dict:
        return {"type": "object", "additionalProperties": _describe(arguments[1], {}, definitions)}
    if origin is Literal:
        return {"enum": list(arguments)}
    return {"type": _TYPES[kind]} | {key: checks[key] for key in ("minimum", "maximum", "pattern") if key in checks}


def _reference(record: Any, definitions: dict[str, Any]) -> dict[str, Any]:
    """Point to a record's definition, which is added the first time."""
    if record.__name__ not in definitions:
        fields, hints = declared(record), typing.get_type_hints(record)
        properties: dict[str, Any] = {}
        # It is entered before its properties are described, since a record may hold its own kind.
        definitions[record.__name__] = {
            "type": "object",
            "additionalProperties": False,
            "required": [name for name, field in fields.items() if is_required(field)],
            "properties": properties,
        }
        for name, field in fields.items():
            described = _describe(hints[name], field.metadata, definitions)
            properties[name] = {"description": field.metadata["description"], **described}
            if isinstance(field.default, str | int | float):
                properties[name]["default"] = field.default
    return {"$ref": f"#/$defs/{record.__name__}"}
