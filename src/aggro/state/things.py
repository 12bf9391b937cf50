"""Reading a *thing* as its facts and its exact part, and writing them back.

A thing has an identity that others refer to, as an enemy or a level does. Saves, deep copies and
pickles all go through here.
"""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from aggro.state.checksum import checksum
from aggro.state.declaration import Declaration, Facts, Theirs, declared, slots_of, state_slots
from aggro.state.facts import parts_of, read_facts, write_facts


def facts_of(thing: Any) -> Facts:
    """Its declared facts, and any attributes that the game has added to it."""
    facts, cls = read_facts(thing), declared(thing).cls
    own = {*slots_of(cls), *getattr(cls, "__dataclass_fields__", ())}
    names = {*getattr(thing, "__dict__", ()), *slots_of(type(thing))} - own
    if added := Facts({n: Theirs(getattr(thing, n)) for n in sorted(names) if hasattr(thing, n)}):
        facts["attributes"] = added
    return facts


def load_facts(thing: Any, facts: dict[str, Any]) -> None:
    write_facts(thing, facts)
    for name, value in facts.get("attributes", {}).items():
        setattr(thing, name, value)


def make(declaration: Declaration, cls: type, given: dict[str, Any]) -> Any:
    """A new thing of a declared class, or of a game's subclass, ready for its facts."""
    maker: Any = declaration.make
    return maker(cls, **given)


def exact_of(thing: Any) -> Facts:
    """The state of a thing and of its parts that no named fact covers."""
    parts = _with_exact(thing)
    rows = [{n: fact.read(part) for n, fact in declared(part).exact.items()} for part in parts]
    return Facts(key=_key(thing, parts), rows=[list(row.values()) for row in rows])


def load_exact(thing: Any, exact: dict[str, Any]) -> None:
    """Write its exact part, unless the thing has come out differently, as after a patch."""
    parts = _with_exact(thing)
    if exact["key"] != _key(thing, parts):
        return
    for part, row in zip(parts, exact["rows"], strict=True):
        for fact, value in zip(declared(part).exact.values(), row, strict=True):
            fact.take_from({"": value}, "", part)
    for part in parts_of(thing):
        if (mend := declared(part).mend) is not None:
            mend(part)


def finish(thing: Any, facts: dict[str, Any]) -> None:
    if (hook := declared(thing).finish) is not None:
        hook(thing, facts)


def _with_exact(thing: Any) -> list[Any]:
    return [part for part in parts_of(thing) if declared(part).exact]


def _key(thing: Any, parts: list[Any]) -> str:
    own = declared(thing).exact_key
    names = [declared(part).cls.__name__ for part in parts]
    return " ".join(names if own is None else [*names, own(thing)])


def layout_stamp(things: Iterable[Any], version: str) -> str:
    """A hash of the slots of every class in these things, in a version of aggro.

    The version counts, since a release may give a slot a new meaning under its old name.
    """
    classes = {declared(part).cls for thing in things for part in parts_of(thing)}
    return checksum([version, sorted((cls.__name__, state_slots(cls)) for cls in classes)])
