"""What ``enemy.why()`` returns: frozen facts, and the plain lines that say them."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, is_dataclass
from math import isfinite
from typing import Any

from aggro.brain.words import duration

_TARGETS_PRINTED = 3


@dataclass(frozen=True)
class Part:
    """One name or comparison in a condition, with the present value of each name in it."""

    condition: str
    """The name or comparison, as text."""
    holds: bool
    """Whether it is true now."""
    values: tuple[tuple[str, float | bool], ...]
    """Each name in it, with its value."""


@dataclass(frozen=True)
class Exit:
    """A way out of a state. ``holds`` is None for a function, which is never called to find out."""

    to: str
    """The state that it leads to."""
    condition: str
    """Its condition, as text."""
    holds: bool | None
    parts: tuple[Part, ...]
    """The names and comparisons in the condition."""
    text: str
    """The condition, with each part's value written after it."""

    def __str__(self) -> str:
        return f"to {self.to}: {self.text}"


@dataclass(frozen=True)
class Stay:
    """A brain's time in its present state. ``previous`` is None in the state that it began in."""

    state: str
    """The state's name."""
    seconds: float
    """How long it has been there."""
    previous: str | None
    through: str | None
    """The condition of the transition that it came by."""
    exits: tuple[Exit, ...]
    """In the order that they are tried."""

    def _lines(self, label: str) -> Iterator[str]:
        came = "from the start" if self.previous is None else f"from {self.previous}"
        through = "" if self.through is None else f" ({self.through})"
        yield f"{label}: {self.state} for {duration(self.seconds)}, {came}{through}"
        yield from (f"  {way}" for way in self.exits)


@dataclass(frozen=True)
class Doing:
    """A running behavior or script, how it is getting on, and those that run inside it."""

    name: str
    """The behavior's or script's name."""
    text: str
    """How it is getting on, for a person to read."""
    parts: tuple[Doing, ...]
    """Those that run inside it."""

    def _lines(self) -> list[str]:
        head = f"{self.name} ({self.text})" if self.text else self.name
        below = [line for part in self.parts for line in part._lines()]
        if len(self.parts) == 1:
            return [f"{head} > {below[0]}", *below[1:]]
        return [head, *(f"  {line}" for line in below)]

    def __str__(self) -> str:
        return "\n".join(self._lines())


@dataclass(frozen=True)
class Reason:
    """``code`` is for a program to test, and ``text`` for a person to read."""

    code: str
    text: str

    def __str__(self) -> str:
        return self.text


@dataclass(frozen=True)
class Look(Reason):
    """Why one target is or isn't seen. ``cell`` is the column and row of what hides it."""

    position: tuple[float, ...] | None = None
    """Where the target is."""
    distance: float | None = None
    """From center to center, in the level's units."""
    cell: tuple[int, int] | None = None


@dataclass(frozen=True)
class Why(Stay):
    """An account of one enemy at one moment. Print it, read its fields, or take ``as_dict()``."""

    who: str
    """The enemy's kind and id."""
    inner: tuple[Stay, ...]
    """The nested brains that are running, outermost first."""
    doing: Doing | None
    """What its state is running, if anything."""
    sight: tuple[Look, ...]
    """One for each target: the one that it sees, and then the nearest first."""
    memory: Reason
    """What it remembers of a target."""
    movement: Reason
    """Why it is or isn't moving."""
    attack: Reason
    """Why it is or isn't attacking."""

    def as_dict(self) -> dict[str, Any]:
        """The fields as plain JSON data. JSON has no infinity, so that is the text "inf"."""
        return dict(_plain(self))

    def __str__(self) -> str:
        if self.movement.code in ("dead", "removed"):
            last = self.previous if self.movement.code == "dead" else self.state
            return f"{self.who}: {self.movement}, and was last in {last}"
        lines = list(self._lines(self.who))
        for stay in self.inner:
            lines += [f"  {line}" for line in stay._lines("inside")]
        if self.doing is not None:
            lines += [f"  {line}" for line in f"doing: {self.doing}".split("\n")]
        lines += [f"  sight: {look}" for look in self.sight[:_TARGETS_PRINTED]]
        if len(self.sight) > _TARGETS_PRINTED:
            lines.append(f"  sight: and {len(self.sight) - _TARGETS_PRINTED} more, farther off")
        if self.memory.code not in ("none", "in_view"):
            lines.append(f"  memory: {self.memory}")
        return "\n".join([*lines, f"  movement: {self.movement}", f"  attack: {self.attack}"])


def _plain(value: Any) -> Any:
    if isinstance(value, float) and not isfinite(value):
        return str(value)
    if isinstance(value, tuple):
        return [_plain(each) for each in value]
    if isinstance(value, str) or not is_dataclass(value):
        return value
    data = {name: _plain(each) for name, each in vars(value).items()}
    return {**data, "values": dict(data["values"])} if isinstance(value, Part) else data
