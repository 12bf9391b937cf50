"""A brain as a recording describes it, and what must be read to know why it is in a state."""

from __future__ import annotations

import ast
from collections.abc import Callable, Iterator, Mapping
from functools import lru_cache
from typing import Any, NamedTuple

from aggro.brain.behavior import BuiltIn, Trait, all_in, has_trait, held_by
from aggro.brain.brain import Brain, exits_of
from aggro.brain.conditions import FLAGS, in_words, lower_condition, parse
from aggro.tools.recording.storage import Entry

Reader = Callable[[Any, Any], float]
"""It takes an agent and the memory of its brain, and gives an expression's value."""

_YES_OR_NO = {*FLAGS, "blocked", "clear_shot"}
_STEADY = {*FLAGS, "health", "max_health"}
_STEADY_WHILE_UNSEEN = {*_STEADY, "distance", "gap", "bearing", "clear_shot"}


class Part(NamedTuple):
    """One name or comparison in a condition."""

    words: str
    source: str
    """The same, with its numbers unrounded."""
    names: list[str]

    @property
    def is_flag(self) -> bool:
        """Whether it names only one yes or no, whose value is then plain from its own."""
        return len(self.names) == 1 and self.names[0] in _YES_OR_NO


class Readers(NamedTuple):
    """All that a state's ways out depend on, by the words that the page looks each up with."""

    steady: dict[str, Reader]
    """Those that can change only when the enemy's flags or health do."""
    varying: dict[str, Reader]
    """Those that must be read in every frame."""


class BrainFacts:
    """What is worked out once for a brain, and shared by all the enemies that run it."""

    def __init__(self, brain: Brain, entry: Entry) -> None:
        self.entry = entry
        self.nests = [_may_nest(state.behavior) for state in brain.states]
        self._conditions = [
            tuple(when for _, when in exits_of(brain, state) if isinstance(when, str))
            for state in brain.states
        ]

    def readers(self, state: int, params: Mapping[str, Any] | None, sees: bool) -> Readers:
        """A trigger's value in ``params`` is None."""
        scope = [(name, None if each is None else 0.0) for name, each in (params or {}).items()]
        return _readers(self._conditions[state], tuple(scope), sees)


def describe_brain(brain: Brain) -> dict[str, Any]:
    starts: list[Any] = [(None, brain.any_state), *((each.name, each.to) for each in brain.states)]
    return {
        "states": [state.name for state in brain.states],
        "transitions": [(start, to, in_words(when)) for start, ways in starts for to, when in ways],
        "exits": [[_exit(*way) for way in exits_of(brain, state)] for state in brain.states],
        "behaviors": [_name(state.behavior) for state in brain.states],
        "staying_states": [state.name for state in brain.states if _stays(state.behavior)],
        "attack_states": [state.name for state in brain.states if _attacks(state.behavior)],
    }


def _exit(to: str, when: Any) -> dict[str, Any]:
    facts: dict[str, Any] = {"to": to, "condition": in_words(when)}
    if isinstance(when, float):
        facts["seconds"] = when
    elif isinstance(when, str):
        pieces = _pieces(parse(when))
        facts["pieces"] = [
            each if isinstance(each, str) else (each.words, [] if each.is_flag else each.names)
            for each in pieces
        ]
    return facts


def _name(behavior: Any) -> str | None:
    return None if behavior is None else getattr(behavior, "__name__", type(behavior).__name__)


def _stays(behavior: Any) -> bool:
    """Whether it never goes anywhere, so that any plan that the navigator holds is an old one."""
    leaves = [each for each in all_in(behavior) if not held_by(each)]
    return behavior is None or all(has_trait(each, Trait.STAYS) for each in leaves)


def _attacks(behavior: Any) -> bool:
    return any(has_trait(each, Trait.ATTACKS) for each in all_in(behavior))


def _may_nest(behavior: Any) -> bool:
    """Whether a brain may run inside it. A script or a game's own behavior can start any."""
    held = [] if behavior is None else all_in(behavior)
    return any(isinstance(each, Brain) or not isinstance(each, BuiltIn) for each in held)


@lru_cache(maxsize=1024)
def _readers(conditions: tuple[str, ...], scope: tuple[Any, ...], sees: bool) -> Readers:
    readers, steady = Readers({}, {}), _STEADY if sees else _STEADY_WHILE_UNSEEN
    pieces = [piece for condition in conditions for piece in _pieces(parse(condition))]
    for part in (piece for piece in pieces if isinstance(piece, Part)):
        names = [] if part.is_flag else [Part(name, name, [name]) for name in part.names]
        for each in (part, *names):
            group = readers.steady if steady.issuperset(each.names) else readers.varying
            group[each.words] = lower_condition(each.source, dict(scope)).value
    return readers


def _pieces(node: ast.expr, nested: bool = False) -> Iterator[Part | str]:
    """An expression cut at each ``and`` and ``or``: its parts, and the words between them."""
    match node:
        case ast.UnaryOp(op=ast.Not(), operand=ast.BoolOp() as operand):
            yield "not "
            yield from _pieces(operand, nested=True)
        case ast.BoolOp(op=op, values=values):
            yield from ["("] * nested
            for index, value in enumerate(values):
                yield from [" and " if isinstance(op, ast.And) else " or "] * (index > 0)
                yield from _pieces(value, nested=True)
            yield from [")"] * nested
        case _:
            yield _part(node)


def _part(node: ast.expr) -> Part:
    found = [each for each in ast.walk(node) if isinstance(each, ast.Name)]
    names = dict.fromkeys(each.id for each in sorted(found, key=lambda each: each.col_offset))
    source = ast.unparse(node)
    return Part(in_words(source), source, [name for name in names if name not in ("true", "false")])
