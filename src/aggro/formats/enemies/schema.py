"""The JSON Schema of enemy files, made from the definitions that the reader itself goes by.

It requires no setting, since a table may inherit one, or leave it to those that extend it.
"""

from __future__ import annotations

import ast
import inspect
import json
import re
from functools import cache
from itertools import pairwise
from pathlib import Path
from typing import Any

from aggro.brain.behavior import Behavior
from aggro.combat.patterns.pattern import Pattern
from aggro.definitions.declaration import role_of
from aggro.definitions.forms import Form, built_ins, forms_for
from aggro.definitions.hints import Accepts, accepts
from aggro.enemy.enemy_type import EnemyType
from aggro.perception.senses import Sense

Schema = dict[str, Any]
_TYPES = {float: "number", int: "integer", bool: "boolean", str: "string"}
_FAMILIES = {"behavior": Behavior, "pattern": Pattern, "sense": Sense, "kind": EnemyType}
_NAME = {"type": "string"}
_NO_STATES = {"not": {"required": ["states"]}}
_OWN = {
    "description": "One of the game's own, by its name in behaviors=, with any settings.",
    "properties": {"use": _NAME},
    "required": ["use"],
}


def schema_text() -> str:
    """The text of ``enemies.schema.json``, with a line for each definition."""
    schema = make_schema()
    lines = [f"  {json.dumps(k)}: {json.dumps(v)}" for k, v in schema.pop("definitions").items()]
    head = json.dumps(schema, indent=1)[:-2]
    return head + ',\n "definitions": {\n' + ",\n".join(lines) + "\n }\n}\n"


def make_schema() -> Schema:
    forms = built_ins()
    definitions = {name: _definition(form) for name, form in forms.items()}
    untyped = {"anyOf": [_ref("EnemyType"), _ref("Brain")]}
    definitions |= {name: _table(forms_for(base)) for name, base in _FAMILIES.items()}
    definitions |= {
        "own": _OWN,
        # With no type, it may be changing the settings of one of the game's own.
        "behavior": _table(forms_for(Behavior), {"anyOf": [_ref("Brain"), _NO_STATES]}),
        "top": {
            "type": "object",
            "if": {"required": ["extends"]},
            "then": _table(tuple(forms.values())),
            "else": _table(tuple(forms.values()), untyped),
        },
    }
    return {
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": "An aggro enemy file",
        "type": "object",
        "additionalProperties": _ref("top"),
        "definitions": definitions,
    }


def _ref(name: str) -> Schema:
    return {"$ref": f"#/definitions/{name}"}


def _definition(form: Form) -> Schema:
    properties: Schema = {"type": {"const": form.name}, "extends": _NAME}
    for name, default in form.defaults.items():
        told = {"description": note} if (note := _note(form, name)) else {}
        if type(default) in _TYPES:
            told["default"] = default
        properties[name] = {**told, **_value(form.hints[name])}
    return {
        "description": _plain(re.split(">{3}", form.maker.__doc__ or "")[0]),
        "type": "object",
        "properties": properties,
        "additionalProperties": False,
    }


def _value(hint: Any) -> Schema:
    wanted = accepts(hint)
    if wanted.anything:
        return {}
    ways: list[Schema] = [{"enum": wanted.words}] if wanted.words else []
    types = [_TYPES[kind] for kind in wanted.scalars]
    if (wanted.classes or wanted.function) and "string" not in types:
        types.append("string")
    ways += [{"type": types if len(types) > 1 else types[0]}] if types else []
    ways += [{"const": False}] if wanted.none and bool not in wanted.scalars else []
    ways += _lists(wanted)
    if wanted.values is not None:
        ways.append({"type": "object", "additionalProperties": _value(wanted.values)})
    if wanted.classes:
        ways.append(_part(hint))
    elif wanted.function:
        ways.append({"type": "object", "allOf": [_ref("own")]})
    return ways[0] if len(ways) == 1 and "$ref" not in ways[0] else {"anyOf": ways}


def _lists(wanted: Accepts) -> list[Schema]:
    if not wanted.takes_list:
        return []
    numbered: Schema = {"type": "object", "propertyNames": {"pattern": "^[0-9]+$"}}
    if wanted.each is None:
        count, items = len(wanted.places), [_value(place) for place in wanted.places]
        return [{"type": "array", "items": items, "minItems": count, "maxItems": count}, numbered]
    item = _value(wanted.each)
    if role_of(wanted.each) == "named":
        named = {"type": "object", "additionalProperties": {"anyOf": [item, {"const": False}]}}
        return [{"type": "array", "items": item}, named]
    return [{"type": "array", "items": item}, {**numbered, "additionalProperties": item}]


def _part(hint: Any) -> Schema:
    forms, ways = forms_for(hint), []
    for name, base in _FAMILIES.items():
        if set(forms_for(base)) <= set(forms):
            forms = tuple(form for form in forms if form not in forms_for(base))
            ways.append(_ref(name))
    ways += [_table(forms)] if forms else []
    return ways[0] if len(ways) == 1 else {"anyOf": ways}


def _table(forms: tuple[Form, ...], untyped: Schema | None = None) -> Schema:
    """A table of any of these forms. With no ``type``, it may be changing one that it inherits."""
    if len(forms) == 1:
        return {"type": "object", "if": {"required": ["use"]}, "else": _ref(forms[0].name)}
    cases: list[Schema] = [
        {
            "if": {"properties": {"type": {"const": form.name}}, "required": ["type"]},
            "then": _ref(form.name),
        }
        for form in forms
    ]
    loose = untyped or {"anyOf": [_ref(form.name) for form in forms]}
    cases.append({"if": {"anyOf": [{"required": ["type"]}, {"required": ["use"]}]}, "else": loose})
    return {
        "type": "object",
        "properties": {"type": {"enum": [form.name for form in forms]}, "use": _NAME},
        "allOf": cases,
    }


def _note(form: Form, name: str) -> str:
    return next((notes[name] for b in form.product.__mro__ if name in (notes := _notes(b))), "")


@cache
def _notes(kind: type) -> dict[str, str]:
    """The docstring under each of a class's fields."""
    if kind is object:
        return {}
    # A compiled module has its source beside it.
    file = Path(inspect.getfile(kind))
    module = ast.parse(file.with_name(f"{file.name.split('.')[0]}.py").read_bytes())
    body = next(
        e.body for e in module.body if isinstance(e, ast.ClassDef) and e.name == kind.__name__
    )
    return {
        ast.unparse(field.target): _plain(str(below.value.value))
        for field, below in pairwise(body)
        if isinstance(field, ast.AnnAssign)
        if isinstance(below, ast.Expr) and isinstance(below.value, ast.Constant)
    }


def _plain(text: str) -> str:
    return re.sub(r"\s+", " ", text.replace("``", "`")).strip()
