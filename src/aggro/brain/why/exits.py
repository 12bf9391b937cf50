"""A brain's state, how it got there, and the present value of each way out."""

from __future__ import annotations

import ast
from functools import lru_cache
from math import inf
from typing import Any

from aggro.base.status import INSTANT
from aggro.brain import conditions
from aggro.brain.agent import Agent
from aggro.brain.brain import exits_of
from aggro.brain.expressions import Term
from aggro.brain.node import Progress
from aggro.brain.why.answer import Exit, Part, Stay
from aggro.brain.why.running import Running
from aggro.brain.words import duration, number


def stay_in(me: Agent, brain: Running) -> Stay:
    memory, definition = brain.memory, brain.node.definition
    states = definition.states
    state = states[memory.index]
    ways = exits_of(definition, state)
    timers = sum(isinstance(when, float) for _, when in ways)
    # Only the earliest timer can ever run out.
    exits = tuple(exit_to(me, memory, *way) for way in ways[: len(ways) - timers + 1])
    previous = through = None
    if memory.came_by >= 0:
        way, index = divmod(memory.came_by, len(states))
        ways = exits_of(definition, states[index])
        # The number means nothing if the brain has been swapped for another since.
        if way < len(ways) and ways[way][0] == state.name:
            previous, through = states[index].name, conditions.in_words(ways[way][1])
    return Stay(state.name, memory.elapsed, previous, through, exits)


def exit_to(me: Agent, progress: Progress, to: str, when: Any) -> Exit:
    words = conditions.in_words(when)
    if isinstance(when, float):
        left = when - progress.elapsed
        part = Part(words, left <= INSTANT, (("elapsed", progress.elapsed),))
        return Exit(to, words, part.holds, (part,), f"{words} [{duration(left)} left]")
    if callable(when):
        return Exit(to, words, None, (), f"{words} [not called to find out]")
    if isinstance(when, bool):
        return Exit(to, words, when, (), words)
    parts: list[Part] = []
    reading = _reading(when, _scope(me))
    text = reading.annotated(me, progress, parts)
    return Exit(to, words, reading.term.value(me, progress) != 0.0, tuple(parts), text)


def score_of(me: Agent, progress: Progress, score: Any) -> str:
    if callable(score):
        return conditions.in_words(score)
    if isinstance(score, str):
        score = _reading(score, _scope(me)).term.value(me, progress)
    return number(score)


_Scope = tuple[tuple[str, Any], ...]


def _scope(me: Agent) -> _Scope:
    """Its parameters' names, each with None if it is a trigger."""
    params = me.mind.params or {}
    return tuple((name, None if value is None else 0.0) for name, value in params.items())


@lru_cache(maxsize=1024)
def _reading(text: str, scope: _Scope) -> _Reading:
    return _Reading(conditions.parse(text), conditions.Lowering(text, dict(scope)))


class _Reading:
    """An expression, cut at each ``and`` and ``or`` into parts that can be valued alone."""

    def __init__(self, node: ast.expr, lowering: conditions.Lowering) -> None:
        self.term, self.words = lowering.term(node), conditions.in_words(ast.unparse(node))
        self.negated, self.joint = False, ""
        self.inside: list[_Reading] = []
        self.names: dict[str, Term] = {}
        match node:
            case ast.UnaryOp(op=ast.Not(), operand=ast.BoolOp() as operand):
                self.negated, self.inside = True, [_Reading(operand, lowering)]
            case ast.BoolOp(op=op, values=values):
                self.joint = " and " if isinstance(op, ast.And) else " or "
                self.inside = [_Reading(value, lowering) for value in values]
            case _:
                names = [each for each in ast.walk(node) if isinstance(each, ast.Name)]
                names.sort(key=lambda name: name.col_offset)
                self.names = {
                    name.id: lowering.term(name)
                    for name in names
                    if name.id not in ("true", "false")
                }

    def annotated(self, me: Agent, progress: Progress, parts: list[Part]) -> str:
        """Its words with each part's value. The parts are added to ``parts``."""
        if not self.inside:
            return self._part(me, progress, parts)
        texts = [
            ("({})" if each.joint else "{}").format(each.annotated(me, progress, parts))
            for each in self.inside
        ]
        return f"not {texts[0]}" if self.negated else self.joint.join(texts)

    def _part(self, me: Agent, progress: Progress, parts: list[Part]) -> str:
        values = tuple(
            (name, _typed(me, name, term.value(me, progress))) for name, term in self.names.items()
        )
        part = Part(self.words, self.term.value(me, progress) != 0.0, values)
        parts.append(part)
        # A lone flag's value is plain from its yes or no.
        lone = len(values) == 1 and isinstance(values[0][1], bool)
        notes = [] if lone else [f"{name} is {number(value)}" for name, value in values]
        return f"{self.words} [{', '.join(['yes' if part.holds else 'no', *notes])}]"


def _typed(me: Agent, name: str, value: float) -> float | bool:
    """Terms are all numbers, but some names stand for a yes or a no."""
    if name in conditions.FLAGS or name in ("blocked", "clear_shot"):
        return value != 0.0
    given = (me.mind.params or {}).get(name, inf)
    return value != 0.0 if given is None or isinstance(given, bool) else value
