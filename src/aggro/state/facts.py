"""The sorts of fact that a class can declare, and reading and writing all of an object's."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from operator import attrgetter
from typing import Any

from aggro.base.place import Place
from aggro.base.random import Random
from aggro.state.declaration import Fact, Facts, Theirs, declare, declared, slot


def read_facts(owner: Any) -> Facts:
    facts = Facts()
    for name, fact in declared(owner).facts.items():
        fact.add_to(facts, name, owner)
    return facts


def write_facts(owner: Any, facts: dict[str, Any]) -> Any:
    """Write facts to their owner, run its ``loaded`` hook, and return it."""
    declaration = declared(owner)
    for name, fact in declaration.facts.items():
        fact.take_from(facts, name, owner)
    if declaration.loaded is not None:
        declaration.loaded(owner, facts)
    return owner


def parts_of(owner: Any) -> list[Any]:
    """An object, and then each one that is within its facts."""
    found = [owner]
    for each in found:
        for fact in declared(each).facts.values():
            found.extend(fact.parts(each))
    return found


def given(path: str) -> Fact:
    """An attribute, such as ``"mover.ground"``, that its class's ``make`` is given."""
    return Fact(attrgetter(path), covers=[path])


def slots(*names: str) -> Fact:
    """Several slots as one list, such as the two halves of a vector."""
    read = attrgetter(*names)

    def write(owner: Any, values: list[Any]) -> None:
        for name, value in zip(names, values, strict=True):
            setattr(owner, name, value)

    return Fact(lambda owner: list(read(owner)), write, names)


def point(name: str) -> Fact:
    return slot(name, list, tuple)


def points(name: str) -> Fact:
    return slot(name, lambda each: list(map(list, each)), lambda each: list(map(tuple, each)))


def items(name: str) -> Fact:
    """A list. It is copied, so that the facts that it came from stay as they were."""
    return slot(name, list, list)


def link(name: str) -> Fact:
    return slot(name, lambda value: Theirs(value, is_link=True))


def word(name: str, words: tuple[str, ...]) -> Fact:
    """A small number, saved as the word in that place."""
    return slot(name, words.__getitem__, words.index)


def flag(name: str, bit: int) -> Fact:
    """One bit of a slot."""

    def write(owner: Any, is_set: bool) -> None:
        bits = getattr(owner, name)
        setattr(owner, name, bits | bit if is_set else bits & ~bit)

    return Fact(lambda owner: bool(getattr(owner, name) & bit), write)


def events(name: str) -> Fact:
    """A slot of events that the game has yet to get. Sprites load as None, and are dropped."""

    def save(pending: list[Any]) -> list[Theirs]:
        return [Theirs(each, type(each).__module__.startswith("aggro.")) for each in pending]

    return slot(name, save, lambda pending: [each for each in pending if each is not None])


def blank(cls: Any) -> Callable[..., Any]:
    """A ``make`` for a part whose facts set every slot, but for a height that old saves lack."""

    def make(*_: Any) -> Any:
        part = cls.__new__(cls)
        if isinstance(part, Place):
            part.below = part.above = 0.0
        return part

    return make


class Nested(Fact):
    """An object that its owner alone holds, as facts of its own.

    ``make`` is given the owner, and makes a part that a new owner doesn't have yet. The part's
    facts that are named in ``beside`` stand among its owner's.
    """

    def __init__(
        self, name: str, make: Callable[[Any], Any] | None = None, beside: tuple[str, ...] = ()
    ) -> None:
        super().__init__(self._read, self._write, [name])
        self._name, self._make, self._beside = name, make, beside

    def add_to(self, facts: dict[str, Any], name: str, owner: Any) -> None:
        own = facts[name] = self._read(owner)
        facts.update({each: own.pop(each) for each in self._beside} if own else {})

    def take_from(self, facts: dict[str, Any], name: str, owner: Any) -> None:
        beside = {each: facts[each] for each in self._beside if each in facts}
        super().take_from({name: facts[name] | beside} if beside else facts, name, owner)

    def _read(self, owner: Any) -> Facts | None:
        part = getattr(owner, self._name)
        return None if part is None else read_facts(part)

    def _write(self, owner: Any, facts: dict[str, Any] | None) -> None:
        if facts is None:
            setattr(owner, self._name, None)
            return
        if self._make is not None and getattr(owner, self._name) is None:
            setattr(owner, self._name, self._make(owner))
        write_facts(getattr(owner, self._name), facts)

    def parts(self, owner: Any) -> Iterable[Any]:
        part = getattr(owner, self._name)
        return () if part is None else (part,)


class Inline(Nested):
    """A part whose facts stand among its owner's, so that a save doesn't show the split.

    It is listed under the name of one of its facts, whose presence says that there is a part.
    """

    def add_to(self, facts: dict[str, Any], name: str, owner: Any) -> None:
        facts.update(self._read(owner) or {})

    def take_from(self, facts: dict[str, Any], name: str, owner: Any) -> None:
        if name in facts:
            self._write(owner, facts)


class NestedList(Fact):
    """A list of parts. ``make`` is given the owner and a part's index."""

    def __init__(self, name: str, make: Callable[[Any, int], Any]) -> None:
        def write(owner: Any, rows: list[Facts]) -> None:
            made = [write_facts(make(owner, index), row) for index, row in enumerate(rows)]
            setattr(owner, name, made)

        super().__init__(lambda owner: list(map(read_facts, self.parts(owner))), write, [name])
        self._name = name

    def parts(self, owner: Any) -> Iterable[Any]:
        return list(getattr(owner, self._name))


def revision(current: str) -> Fact:
    """Converts a ``revision`` slot to whether it equals the level's, which is at this path.

    A level's revision never goes back, or a cache could take one set of walls for another.
    """
    latest = attrgetter(current)

    def write(owner: Any, is_up_to_date: bool) -> None:
        owner.revision = latest(owner) if is_up_to_date else -1

    return Fact(lambda owner: owner.revision == latest(owner), write)


declare(Random, {"random": "state"})
declare(
    Place,
    {
        "position": slots("x", "y", "z"),
        "is_3d": "spatial",
        "half_size": slots("half_w", "half_h"),
        "rounding": "rounding",
        "stature": slots("below", "above"),
    },
)
