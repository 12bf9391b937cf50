"""The problems that a kind has wherever it is put."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from aggro.behaviors.attacks import Attack
from aggro.brain.behavior import all_in, never_ends
from aggro.brain.brain import Brain, exits_of
from aggro.enemy.blueprint import blueprint_of
from aggro.enemy.enemy_type import EnemyType
from aggro.kinds.guard import has_usual_brain
from aggro.tools.checker.logic import Formula, can_win
from aggro.tools.checker.report import Problem


def check_kind(name: str, kind: EnemyType) -> Iterator[Problem]:
    parts = all_in(kind.brain)
    yield from _attacks(name, kind, [part for part in parts if isinstance(part, Attack)])
    # The usual brains have states for every setting, and it is no fault to leave some unused.
    usual = has_usual_brain(kind)
    known = {} if blueprint_of(kind).sight.senses else {"sees_target": 0.0}
    for part in parts:
        if isinstance(part, Brain) and not (usual and part is kind.brain):
            yield from _states(name, part, known)


def _attacks(name: str, kind: EnemyType, attacks: list[Attack]) -> Iterator[Problem]:
    sees = max((view.range for view in blueprint_of(kind).sight.finding), default=None)
    for attack in attacks:
        what = f"{name} has a {type(attack).__name__} attack"
        if sees is None:
            message = f"{what} but no sight, so it will never strike. Give it sight."
        elif attack.reach > sees:
            message = (
                f"{what} that reaches {attack.reach:g}, but it sees only {sees:g}, so it won't "
                "notice a target that it could hit. Shorten the reach, or lengthen its sight."
            )
        else:
            continue
        yield Problem("attack_beyond_sight", message)


@dataclass(frozen=True)
class _Transition:
    source: str | None  # None is the brain's start.
    destination: str
    fault: str  # Why it is never taken, or nothing if it may be.


def _states(name: str, brain: Brain, known: dict[str, float]) -> Iterator[Problem]:
    starts = [(to, when) for to, when in brain.start if not isinstance(when, float)]
    leads: dict[str | None, list[_Transition]] = {}
    leads[None] = _transitions(None, [*starts, (brain.states[0].name, True)], known, known)
    for state in brain.states:
        fixed = {**known, "done": 0.0, "failed": 0.0} if never_ends(state.behavior) else known
        leads[state.name] = _transitions(state.name, exits_of(brain, state), known, fixed)
    entered: list[str | None] = [None]
    for source in entered:
        entered += {w.destination for w in leads[source] if not w.fault}.difference(entered)
    for state in brain.states:
        if state.name not in entered:
            into = [w for ways in leads.values() for w in ways if w.destination == state.name]
            yield Problem(
                "state_never_entered",
                f"{name} never enters its state {state.name!r}: {_why_not(into, entered)}.",
            )


def _why_not(into: list[_Transition], entered: list[str | None]) -> str:
    into = [way for way in into if way.source != way.destination]
    if tried := next((way for way in into if way.source and way.source in entered), None):
        return f"in {tried.source!r}, {tried.fault}"
    if sources := [repr(way.source) for way in into if way.source]:
        return (
            f"it is reached only from {' and '.join(dict.fromkeys(sources))}, never entered either"
        )
    return "no transition leads to it. Add one, or remove the state"


def _transitions(
    source: str | None, exits: list[tuple[str, Any]], senses: dict[str, float],
    known: dict[str, float],
) -> list[_Transition]:  # fmt: skip
    """Judge each way out of a state. Conditions are tried in order, then the shortest timer."""
    tests = [(to, when) for to, when in exits if not isinstance(when, float)]
    timers = sorted((pair for pair in exits if isinstance(pair[1], float)), key=lambda p: p[1])
    ways, earlier = [], dict[Formula, str]()
    for to, when in [*tests, *((to, True) for to, _ in timers[:1])]:
        formula, fault = Formula(when, known), ""
        if not can_win(formula, []):
            fault = _why_false(when, senses)
        elif not can_win(formula, [*earlier]):
            rival = next((earlier[each] for each in earlier if not can_win(formula, [each])), None)
            first = "another transition" if rival is None else f"the transition to {rival!r}"
            fault = f"{first} is always taken first. Put this one earlier, or narrow the other"
        ways.append(_Transition(source, to, fault))
        earlier[formula] = to
    late = "another timer always runs out first"
    return [*ways, *(_Transition(source, to, late) for to, _ in timers[1:])]


def _why_false(when: Any, senses: dict[str, float]) -> str:
    if not can_win(Formula(when, {}), []):
        return f"its condition {when!r} can never be true"
    if not can_win(Formula(when, senses), []):
        return f"its condition {when!r} needs sight, and this kind has none"
    return f"its condition {when!r} waits for a behavior that never finishes"
