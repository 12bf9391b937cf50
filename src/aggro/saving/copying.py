"""``pickle`` and ``copy.deepcopy``, through the same rows as a save.

Each object that a game can hold is packed by itself, with its private parts. Whatever else it
refers to is handed to ``pickle`` or ``copy``, so that the game's references and aggro's agree.
"""

from __future__ import annotations

from copy import deepcopy
from dataclasses import is_dataclass
from typing import Any

from aggro.brain.script import ScriptMemory
from aggro.core.state import declared
from aggro.crowd.squad import Squad
from aggro.level.level import Level
from aggro.saving.catalog import FORMS, form_of
from aggro.saving.form import Form, Values
from aggro.saving.packing import Packer, is_plain
from aggro.saving.snapshots import report_scripts
from aggro.saving.unpacking import Unpacker

# The rows, what they refer to outside, what the first row's object was made with, and any
# attributes that the game has added to it.
_Parcel = tuple[list[Values], list[Any], Values, Values]
_LEVELS_OWN = frozenset(vars(Level()))


def is_definition(value: Any) -> bool:
    bases = type(value).__mro__
    is_own = any(base.__module__.startswith("aggro.") for base in bases)
    return is_own and is_dataclass(value) and form_of(value) is None


def reduce(owner: Any) -> tuple[Any, tuple[Any, ...], _Parcel]:
    outside: list[Any] = []

    def hand_over(value: Any) -> Values | None:
        is_private = form_of(value) is not None and not hasattr(value, "__deepcopy__")
        if is_private or is_plain(value):
            return None
        outside.append(value)
        return {"outside": len(outside) - 1}

    form: Any = form_of(owner)
    packer, given = Packer(hand_over), form.given(owner)
    packer.number(owner)
    rows = packer.rows(first_is_made=True)
    report_scripts([each for each in packer.owners if isinstance(each, ScriptMemory)], False)
    return make, (form.name, type(owner), given), (rows, outside, given, _added_to(owner, form))


def _added_to(owner: Any, form: Form) -> Values:
    names = {*getattr(owner, "__dict__", ()), *declared(owner.__class__)} - form.fields
    if isinstance(owner, Level):
        names -= _LEVELS_OWN
    elif isinstance(owner, Squad):
        names.add("_enemies")  # A save may leave members out, but a copy is whole.
    return {name: getattr(owner, name) for name in sorted(names) if hasattr(owner, name)}


def make(name: str, kind: type, given: Values) -> Any:
    form = FORMS[name]
    return (form if kind is form.kind else form.for_subclass(kind)).make(given)


def set_state(owner: Any, parcel: _Parcel) -> None:
    rows, outside, given, added = parcel
    unpacker = Unpacker(rows, {"outside": outside.__getitem__})
    unpacker.adopt(0, owner, given)
    unpacker.fill()
    for name, value in added.items():
        setattr(owner, name, value)


def deep_copy(owner: Any, memo: dict[int, Any]) -> Any:
    form: Any = form_of(owner)
    given = {name: _copy(value, memo) for name, value in form.given(owner).items()}
    if id(owner) not in memo:  # Copying an enemy's world copies the enemy too.
        memo[id(owner)] = copied = make(form.name, type(owner), given)
        rows, outside, _, added = reduce(owner)[2]
        outside = [_copy(value, memo) for value in outside]
        set_state(copied, (rows, outside, given, deepcopy(added, memo)))
    return memo[id(owner)]


def _copy(value: Any, memo: dict[int, Any]) -> Any:
    if is_definition(value):
        return memo.setdefault(id(value), value)  # It is frozen, so it can be shared.
    return deepcopy(value, memo)
