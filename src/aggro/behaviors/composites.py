"""Behavior-tree composites: behaviors made of other behaviors."""

from __future__ import annotations

from dataclasses import KW_ONLY, dataclass
from typing import Any, Literal

from aggro.base import checks
from aggro.base.errors import BrainError, show
from aggro.behaviors import composite_nodes as nodes
from aggro.brain.behavior import BuiltIn, Runnable, as_runnable
from aggro.brain.conditions import Condition, Scope, as_condition, lower_condition, lower_score
from aggro.brain.node import Node
from aggro.brain.script import lower


@dataclass(frozen=True, init=False)
class Group(BuiltIn):
    behaviors: tuple[Runnable, ...]
    """What it runs, in the order given."""

    def __init__(self, *behaviors: Runnable) -> None:
        name = type(self).__name__
        if not behaviors:
            raise BrainError(f"{name} needs at least one behavior.")
        vars(self).update(
            behaviors=tuple(as_runnable(f"Each part of {name}", b) for b in behaviors)
        )

    def _nodes(self, scope: Scope) -> list[Node]:
        return [lower(behavior, scope) for behavior in self.behaviors]


class Sequence(Group):
    """Run each in turn. It fails as soon as one does."""

    def _lower(self, scope: Scope) -> Node:
        return nodes.InTurn(self._nodes(scope))


class Selector(Group):
    """Try each in turn until one is done.

    One that was passed over, such as a ``When`` or a ``Cooldown``, takes over once it can run.
    """

    def _lower(self, scope: Scope) -> Node:
        return nodes.Selecting(self._nodes(scope))


@dataclass(frozen=True, init=False)
class Parallel(Group):
    """Run all at once, until ``"all"`` are done or ``"any"`` is. It fails as soon as one does.

    List a movement before an attack: the attack then leaves the moving to it.
    """

    until: str
    """Whether it is done when "all" of them are, or "any"."""

    def __init__(self, *behaviors: Runnable, until: Literal["all", "any"] = "all") -> None:
        super().__init__(*behaviors)
        vars(self).update(until=checks.choice("Parallel's until", until, ("all", "any")))

    def _lower(self, scope: Scope) -> Node:
        return nodes.Together(self._nodes(scope), self.until == "any")


@dataclass(frozen=True, init=False)
class WeightedRandom(Group):
    """Run one, picked at random from ``(weight, behavior)`` pairs."""

    weights: tuple[float, ...]
    """How likely each of ``behaviors`` is."""

    def __init__(self, *options: tuple[float, Runnable]) -> None:
        super().__init__(*_seconds_of(options, "weight"))
        weights = tuple(checks.not_negative("Each weight", weight) for weight, _ in options)
        if not any(weights):
            raise BrainError("WeightedRandom needs a weight that is more than 0.")
        vars(self).update(weights=weights)

    def _lower(self, scope: Scope) -> Node:
        return nodes.Drawing(self._nodes(scope), self.weights)


@dataclass(frozen=True, init=False)
class HighestScore(Group):
    """Run the best of ``(score, behavior)`` pairs. A score is an expression, function or number.

    It scores them on every think, and switches when another leads by more than ``margin``.
    """

    scores: tuple[Any, ...]
    """The score of each of ``behaviors``."""
    margin: float

    def __init__(self, *options: tuple[Condition | float, Runnable], margin: float = 0.0) -> None:
        super().__init__(*_seconds_of(options, "score"))
        scores = tuple(_as_score("Each score", score) for score, _ in options)
        vars(self).update(scores=scores, margin=checks.not_negative("margin", margin))

    def _lower(self, scope: Scope) -> Node:
        scores = [lower_score(score, scope) for score in self.scores]
        return nodes.Scoring(self._nodes(scope), scores, self.margin)


@dataclass(frozen=True)
class Repeat(BuiltIn):
    """Run it again whenever it finishes, well or badly: for good, or so many ``times``."""

    behavior: Runnable
    """What it runs."""
    _: KW_ONLY
    times: int | None = None

    def __post_init__(self) -> None:
        checks.fields(self, behavior=as_runnable, times=checks.optional(checks.count))

    def _lower(self, scope: Scope) -> Node:
        return nodes.Repeating([lower(self.behavior, scope)], self.times or 0)


@dataclass(frozen=True)
class Cooldown(BuiltIn):
    """Run it, unless it ended less than ``seconds`` ago: then fail."""

    behavior: Runnable
    """What it runs."""
    seconds: float

    def __post_init__(self) -> None:
        checks.fields(self, behavior=as_runnable, seconds=checks.not_negative)

    def _lower(self, scope: Scope) -> Node:
        return nodes.Cooling([lower(self.behavior, scope)], self.seconds)


@dataclass(frozen=True)
class When(BuiltIn):
    """Run it for as long as a condition holds, and fail when that doesn't."""

    condition: Condition
    """An expression, or a function of the enemy."""
    behavior: Runnable
    """What it runs."""

    def __post_init__(self) -> None:
        checks.fields(self, condition=as_condition, behavior=as_runnable)

    def _lower(self, scope: Scope) -> Node:
        return nodes.Guarded([lower(self.behavior, scope)], lower_condition(self.condition, scope))


@dataclass(frozen=True)
class Until(BuiltIn):
    """Run it, again if it finishes, and be done as soon as a condition holds."""

    condition: Condition
    """An expression, or a function of the enemy."""
    behavior: Runnable
    """What it runs."""

    def __post_init__(self) -> None:
        checks.fields(self, condition=as_condition, behavior=as_runnable)

    def _lower(self, scope: Scope) -> Node:
        return nodes.Awaiting([lower(self.behavior, scope)], lower_condition(self.condition, scope))


def _seconds_of(options: tuple[Any, ...], first: str) -> list[Runnable]:
    for option in options:
        if not (isinstance(option, tuple | list) and len(option) == 2):
            raise BrainError(f"Each option must be a ({first}, behavior) pair, not {show(option)}.")
    return [behavior for _, behavior in options]


def _as_score(name: str, score: Any) -> Any:
    return checks.number(name, score) if type(score) in (int, float) else as_condition(name, score)
