"""``pickle`` and ``copy.deepcopy``, through the same rows as a save.

Each object that a game can hold is packed by itself, with its private parts. Whatever else it
refers to is handed to ``pickle`` or ``copy``, so that the game's references and aggro's agree.
"""

from __future__ import annotations

from copy import deepcopy
from dataclasses import is_dataclass
from typing import Any

from aggro.brain.enemy import Enemy
from aggro.brain.script import ScriptMemory
from aggro.saving.catalog import FORMS, form_of
from aggro.saving.form import Values
from aggro.saving.packing import Packer, is_plain
from aggro.saving.snapshots import report_scripts
from aggro.saving.squads import answer_roll
from aggro.saving.unpacking import Unpacker

# The rows, what they refer to outside, and what the first row's object was made with.
_Parcel = tuple[list[Values], list[Any], Values]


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
    return make, (form.name, given), (rows, outside, given)


def make(name: str, given: Values) -> Any:
    return FORMS[name].make(given)


def set_state(owner: Any, parcel: _Parcel) -> None:
    rows, outside, given = parcel
    unpacker = Unpacker(rows, {"outside": outside.__getitem__})
    unpacker.adopt(0, owner, given)
    unpacker.fill()
    if isinstance(owner, Enemy):
        answer_roll(owner)


def deep_copy(owner: Any, memo: dict[int, Any]) -> Any:
    form: Any = form_of(owner)
    given = {name: _copy(value, memo) for name, value in form.given(owner).items()}
    if id(owner) not in memo:  # Copying an enemy's world copies the enemy too.
        memo[id(owner)] = copied = form.make(given)
        rows, outside, _ = reduce(owner)[2]
        set_state(copied, (rows, [_copy(value, memo) for value in outside], given))
    return memo[id(owner)]


def _copy(value: Any, memo: dict[int, Any]) -> Any:
    if is_definition(value):
        return memo.setdefault(id(value), value)  # It is frozen, so it can be shared.
    return deepcopy(value, memo)
