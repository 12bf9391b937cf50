"""``Brain`` and ``State``: the definition of a state machine."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from math import inf
from typing import Any

from aggro.base import checks
from aggro.base.errors import AggroError, BrainError, show, suggest
from aggro.brain.behavior import Behavior, BuiltIn, Runnable, Trait, as_runnable
from aggro.brain.conditions import FACTS, Condition, Scope, as_condition, lower_condition, names_in
from aggro.brain.expressions import Constant
from aggro.brain.machine import Machine, Stage, Transition
from aggro.brain.node import Node
from aggro.brain.script import lower
from aggro.definitions.declaration import definition

# Each destination with its condition, in the order that they are tried. A number is a timer.
Exits = Mapping[str, Condition | float | None] | Iterable[tuple[str, Condition | float | None]]
_Way = Condition | float | None
_WrittenExits = Mapping[str, _Way] | Sequence[tuple[str, _Way]]


@definition(role="named", hints={"to": _WrittenExits})
@dataclass(frozen=True)
class State:
    """A name, what the enemy does there, and the ways out.

    ``to`` maps each destination to a condition, or to a number of seconds.
    """

    name: str
    """What ``enemy.state`` and other states' ``to`` call it."""
    behavior: Runnable | None = None
    """A behavior, a script or a nested brain. With none, it stands still."""
    _: KW_ONLY
    to: Exits = ()

    def __post_init__(self) -> None:
        checks.fields(self, name=checks.text, behavior=checks.optional(as_runnable), to=_as_exits)


@definition(
    role="brain",
    hints={
        "start": str | _WrittenExits,
        "any_state": _WrittenExits,
        "triggers": str | Sequence[str],
    },
    given={"params": lambda brain: dict(brain.params)},
    states="states",
    words=FACTS,
)
@dataclass(frozen=True, init=False)
class Brain(BuiltIn):
    """States, of which one runs at a time. It takes at most one transition a think.

    It starts in its first state, unless ``start`` names another or maps states to conditions.
    ``any_state`` holds transitions that apply everywhere, and come first. ``params`` are numbers
    and flags that the game sets with ``enemy.set``; ``triggers`` are fired by ``enemy.signal``.
    A brain is itself a behavior, which is done when a state with no way out is.
    """

    states: tuple[State, ...]
    """Its states, in the order given."""
    start: Any
    any_state: Any
    params: tuple[tuple[str, float | bool], ...]
    triggers: tuple[str, ...]

    def __init__(
        self, *states: State, start: str | Exits = (), any_state: Exits = (),
        params: Mapping[str, float | bool] | None = None, triggers: Iterable[str] = (),
    ) -> None:  # fmt: skip
        vars(self).update(states=states, any_state=any_state, params=params or {})
        start = {start: True} if isinstance(start, str) else start
        vars(self).update(triggers=triggers, start=start)
        checks.fields(self, states=_as_states, start=_as_exits, any_state=_as_exits)
        checks.fields(self, params=_as_params, triggers=checks.names)
        _refuse_loops(self._lower({}))

    _TRAITS = Trait.STAYS

    def diagram(self) -> str:
        """Its states and transitions as Mermaid text, which GitHub and many editors draw."""
        from aggro.brain.diagram import diagram_of  # Loaded only when it is asked for.

        return diagram_of(self)

    def _lower(self, scope: Scope) -> Machine:
        own = {**dict(self.params), **dict.fromkeys(self.triggers)}
        if taken := sorted(own.keys() & set(FACTS) | dict(self.params).keys() & set(self.triggers)):
            raise BrainError(f"The name {taken[0]!r} is already taken. Call it something else.")
        scope = {**scope, **own}
        stages = [self._stage(state, scope) for state in self.states]
        return Machine(stages, self._transitions(self.start, scope), own)

    def _parts(self) -> tuple[Any, ...]:
        return tuple(state.behavior for state in self.states if state.behavior is not None)

    def _stage(self, state: State, scope: Scope) -> Stage:
        exits = exits_of(self, state)
        try:
            timers = [(when, self._index(to)) for to, when in exits if isinstance(when, float)]
            after, then = min(timers, key=lambda timer: timer[0], default=(inf, 0))
            node = Node() if state.behavior is None else lower(state.behavior, scope)
            return Stage(state.name, node, self._transitions(exits, scope), after, then)
        except AggroError as error:
            raise BrainError(f"In state {state.name!r}: {error}") from None

    def _transitions(self, exits: Iterable[Any], scope: Scope) -> list[Transition]:
        return [
            Transition(self._index(to), lower_condition(when, scope), frozenset(names_in(when)))
            for to, when in exits
            if not isinstance(when, float)
        ]

    def _index(self, name: str) -> int:
        names = [state.name for state in self.states]
        if name not in names:
            raise BrainError(f"There is no state {name!r}. {suggest(name, names)}")
        return names.index(name)


def exits_of(brain: Brain, state: State) -> list[tuple[str, Any]]:
    """A state's ways out, in the order that they are tried: the conditions, then the timers."""
    exits = [*((to, when) for to, when in brain.any_state if to != state.name), *state.to]
    return sorted(exits, key=lambda way: way[1] if isinstance(way[1], float) else -1.0)


def as_brain(name: str, value: Any) -> Brain:
    """A brain, or any other behavior as the one state of one."""
    if isinstance(value, Brain):
        return value
    as_runnable(name, value)
    if isinstance(value, Behavior):
        return Brain(State(type(value).__name__.lower(), value))
    return Brain(State(getattr(value, "__name__", "script"), value))


def _as_states(name: str, states: tuple[Any, ...]) -> tuple[State, ...]:
    if not states:
        raise BrainError("A Brain needs at least one State.")
    names = [checks.instance_of(State)(f"Each of {name}", state).name for state in states]
    for each in names:
        if names.count(each) > 1:
            raise BrainError(f"Two states are called {each!r}. Rename one.")
    return states


def _as_exits(name: str, exits: Any) -> tuple[tuple[str, Any], ...]:
    pairs = tuple(exits.items()) if isinstance(exits, Mapping) else exits
    if not isinstance(pairs, list | tuple) or not all(
        isinstance(pair, list | tuple) and len(pair) == 2 for pair in pairs
    ):
        raise BrainError(f'{name} must be like {{"chase": "sees_target"}}, not {show(exits)}.')
    return tuple(
        (checks.text(f"Each state in {name}", to), _as_when(to, when)) for to, when in pairs
    )


def _as_when(destination: str, when: Any) -> Any:
    name = f"The way to {destination!r}"
    if isinstance(when, int | float) and not isinstance(when, bool):
        return checks.not_negative(name, when)
    return True if when is None else as_condition(name, when)


def _as_params(name: str, params: Any) -> tuple[tuple[str, float | bool], ...]:
    checks.instance_of(Mapping)(name, params)
    return tuple(
        (
            checks.text(f"Each of {name}", key),
            value if isinstance(value, bool) else checks.number(key, value),
        )
        for key, value in params.items()
    )


def _refuse_loops(machine: Machine) -> None:
    """Refuse states that lead to each other with no condition: it could never stay in any."""
    onward = {}
    for index, stage in enumerate(machine.stages):
        free = [
            way.destination
            for way in stage.transitions
            if isinstance(way.condition, Constant) and way.condition.number
        ]
        if free or stage.after == 0:
            onward[index] = free[0] if free else stage.then
    for start in onward:
        trail = [start]
        while trail[-1] in onward and len(trail) <= len(onward):
            trail.append(onward[trail[-1]])
            if trail[-1] == start:
                loop = " -> ".join(repr(machine.stages[index].name) for index in trail)
                raise BrainError(f"The states {loop} loop with no condition. Give one a condition.")
