"""Checks a result that a person gave, and tells them what would fit."""

import json
import re
from contextlib import suppress
from decimal import Decimal
from typing import Any

import msgspec

from saga.errors import DefinitionError
from saga.values.codecs import Codec
from saga.values.layouts import derives
from saga.values.values import Values

DECIMAL = re.compile(r'\{"\$decimal":"([^"]+)"\}')
MOST_PROBLEMS, DEEPEST, LONGEST_SHAPE = 5, 3, 600

_WORDS = {"string": "text", "boolean": "true or false"}


def accept(values: Values, text: str, codec: Codec, what: str) -> str:
    """Like `Values.accept`. A number reaches a `Decimal` as a float, so its zeros are put back."""
    try:
        stored = values.accept(text, codec, what)
    except DefinitionError as misfit:
        problems = _problems(misfit.__context__)
        said = f"{what}: {problems}." if problems else str(misfit)
        shape = _shape_of(codec.annotation)[:LONGEST_SHAPE]
        raise DefinitionError(f"{said} The expected shape is {shape}") from None
    typed: list[str] = []
    json.loads(text, parse_float=typed.append)
    as_typed = {str(Decimal(repr(float(number)))): number for number in typed}
    return DECIMAL.sub(lambda x: x[0].replace(x[1], as_typed.get(x[1], x[1])), stored)


def _problems(error: Any) -> str:
    if isinstance(error, msgspec.ValidationError):
        return str(error)
    if not derives(type(error), "pydantic_core", "ValidationError"):
        return ""
    problems = []
    for problem in error.errors()[:MOST_PROBLEMS]:
        field = ".".join(map(str, problem["loc"]))
        # A validator's own message may quote a secret.
        is_custom = problem["type"] in ("value_error", "assertion_error")
        message = "Its validator refuses it" if is_custom else problem["msg"]
        problems.append(f"the field `{field}` does not fit ({message})" if field else message)
    return "; ".join(problems)


def _shape_of(annotation: Any) -> str:
    from pydantic import TypeAdapter

    def by_pydantic(kind: Any) -> dict[str, Any]:
        return TypeAdapter(kind).json_schema()

    for schema_of in by_pydantic, msgspec.json.schema:
        with suppress(Exception):  # A class's own schema hook may raise anything.
            schema = schema_of(annotation)
            return _sketch(schema, schema.get("$defs", {}), DEEPEST)
    return str(getattr(annotation, "__name__", annotation))


def _sketch(schema: dict[str, Any], named: dict[str, Any], depth: int) -> str:
    if "$ref" in schema:
        schema = named[schema["$ref"].rpartition("/")[2]]
    if choices := schema.get("enum") or ([schema["const"]] if "const" in schema else ()):
        return " or ".join(map(json.dumps, choices))
    if members := schema.get("anyOf") or schema.get("oneOf"):
        return " or ".join(dict.fromkeys(_sketch(member, named, depth) for member in members))
    if depth and (fields := schema.get("properties")):
        required = schema.get("required", ())
        parts = (
            f'"{name}": {_sketch(field, named, depth - 1)}{" (optional)" * (name not in required)}'
            for name, field in fields.items()
        )
        return f"{{{', '.join(parts)}}}"
    if depth and (items := schema.get("prefixItems")):
        return f"[{', '.join(_sketch(item, named, depth - 1) for item in items)}]"
    if depth and schema.get("items"):
        return f"[{_sketch(schema['items'], named, depth - 1)}, ...]"
    kind: str = schema.get("type", "anything")
    return _WORDS.get(kind, kind) + (f" ({schema['format']})" if "format" in schema else "")
