"""Behavior-tree composites: behaviors that are made of several others."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal

from aggro.base import checks
from aggro.base.errors import BrainError, show
from aggro.base.flags import STEERED
from aggro.base.numeric import INFINITY
from aggro.base.status import DONE, FAILED, RUNNING
from aggro.brain.agent import Agent
from aggro.brain.behavior import BuiltIn, Runnable, Trait, as_runnable, has_trait, never_ends
from aggro.brain.composite import Composite, CompositeMemory
from aggro.brain.conditions import Condition, Scope, as_condition, lower_score
from aggro.brain.node import Node, finish
from aggro.brain.script import lower
from aggro.definitions.declaration import definition


@dataclass(frozen=True, init=False)
class Combination(BuiltIn):
    """The base of the behaviors that are made of several others."""

    behaviors: tuple[Runnable, ...]
    """What it runs, in the order given."""

    def __init__(self, *behaviors: Runnable) -> None:
        name = type(self).__name__
        if not behaviors:
            raise BrainError(f"{name} needs at least one behavior.")
        checked = tuple(as_runnable(f"Each part of {name}", each) for each in behaviors)
        vars(self).update(behaviors=checked)

    def _nodes(self, scope: Scope) -> list[Node]:
        return [lower(behavior, scope) for behavior in self.behaviors]

    def _parts(self) -> tuple[Runnable, ...]:
        return self.behaviors


class Sequence(Combination):
    """Run each in turn. It fails as soon as one does."""

    def _lower(self, scope: Scope) -> Node:
        return SequenceNode(self._nodes(scope))


class SequenceNode(Composite):
    __slots__ = ()

    def is_available(self, me: Agent, memory: Any) -> bool:
        return self.can_run(me, memory, 0)

    def step(self, me: Agent, memory: CompositeMemory, dt: float) -> int:
        while memory.index < len(self.nodes):
            status = self.run(me, memory, memory.index, dt)
            if status != DONE:
                return status
            memory.index += 1
            dt = me.mind.spare
        return DONE

    def in_words(self, me: Agent, memory: Any) -> str:
        count = len(self.nodes)
        return f"{min(memory.index + 1, count)} of {count}"

    def obstacle(self, me: Agent, memory: Any) -> str:
        return self.nodes[0].obstacle(me, memory.children[0])


class Selector(Combination):
    """Try each in turn until one is done.

    One that was passed over, such as a ``When`` or a ``Cooldown``, takes over once it can run.
    """

    def _lower(self, scope: Scope) -> Node:
        return SelectorNode(self._nodes(scope))


class SelectorNode(Composite):
    __slots__ = ()

    def step(self, me: Agent, memory: CompositeMemory, dt: float) -> int:
        for index in memory.passed:
            if self.can_run(me, memory, index):
                self.drop(me, memory, memory.index)
                memory.index, memory.passed = index, memory.passed[: memory.passed.index(index)]
                break
        while memory.index < len(self.nodes):
            if self.can_run(me, memory, memory.index):
                status = self.run(me, memory, memory.index, dt)
                if status != FAILED:
                    return status
                dt = me.mind.spare
            if not self.can_run(me, memory, memory.index):
                memory.passed.append(memory.index)
            memory.index += 1
        return finish(me, FAILED, dt)

    def in_words(self, me: Agent, memory: Any) -> str:
        skipped = self.parts(memory)[: memory.index]
        reasons = [f"{node.name(child)}: {node.obstacle(me, child)}" for node, child in skipped]
        return f"passed over {'; '.join(reasons)}" if reasons else ""


@dataclass(frozen=True, init=False)
class Parallel(Combination):
    """Run all at once, until ``"all"`` are done or ``"any"`` is. It fails as soon as one does.

    List a movement before an attack: the attack then leaves the moving to it.
    """

    until: str
    """Whether it is done when "all" of them are, or "any"."""

    def __init__(self, *behaviors: Runnable, until: Literal["all", "any"] = "all") -> None:
        super().__init__(*behaviors)
        vars(self).update(until=checks.choice("Parallel's until", until, ("all", "any")))

    def _lower(self, scope: Scope) -> Node:
        hurts = [has_trait(it, Trait.ATTACKS) and never_ends(it) for it in self.behaviors]
        touches = [index for index, does in enumerate(hurts) if does]
        node = ParallelNode(self._nodes(scope), self.until == "any", touches)
        # With only endless behaviors beside it, the first runs as it would by itself.
        node.resumes = node.nodes[0].resumes and all(map(never_ends, self.behaviors[1:]))
        return node


class ParallelNode(Composite):
    """Its memory's ``passed`` lists the children that are done."""

    __slots__ = ("touches", "until_any")

    def __init__(self, nodes: list[Node], until_any: bool, touches: list[int]) -> None:
        super().__init__(nodes)
        self.until_any = until_any
        self.touches = touches  # The children that hurt on contact, which no ending may skip.

    def step(self, me: Agent, memory: CompositeMemory, dt: float) -> int:
        before = me.flags & STEERED
        try:
            return self._step_each(me, memory, dt)
        finally:
            me.flags = me.flags & ~STEERED | before

    def _step_each(self, me: Agent, memory: CompositeMemory, dt: float) -> int:
        spare = dt
        for index in range(len(self.nodes)):
            if index not in memory.passed:
                status = self.run(me, memory, index, dt)
                if me.body.way_x != 0.0 or me.body.way_y != 0.0:
                    me.flags |= STEERED
                if status == FAILED or (status == DONE and self.until_any):
                    return self._end(me, memory, index, status, dt)
                if status == DONE:
                    memory.passed.append(index)
                    spare = min(spare, me.mind.spare)
        return finish(me, DONE, spare) if len(memory.passed) == len(self.nodes) else RUNNING

    def coast(self, me: Agent, memory: Any) -> float:
        typed, margin = memory, INFINITY
        if len(self.nodes) != len(self.touches) + 1 or typed.passed:
            return 0.0  # Only one of them may say where the body goes.
        for index in range(len(self.nodes)):
            node = self.nodes[index]
            margin = min(margin, node.coast(me, typed.children[index]))
        return margin

    def _end(self, me: Agent, memory: CompositeMemory, index: int, status: int, dt: float) -> int:
        spare = me.mind.spare if index == 0 else 0.0  # Any before it have spent the whole frame.
        for later in self.touches:
            if later > index:
                self.run(me, memory, later, dt)
        return finish(me, status, spare)


@definition(given={"options": lambda it: tuple(zip(it.weights, it.behaviors, strict=True))})
@dataclass(frozen=True, init=False)
class WeightedRandom(Combination):
    """Run one, picked at random from ``(weight, behavior)`` pairs."""

    weights: tuple[float, ...]
    """How likely each of ``behaviors`` is."""

    def __init__(self, *options: tuple[float, Runnable]) -> None:
        super().__init__(*_behaviors_in(options, "weight"))
        weights = tuple(checks.not_negative("Each weight", weight) for weight, _ in options)
        if not any(weights):
            raise BrainError("WeightedRandom needs a weight that is more than 0.")
        vars(self).update(weights=weights)

    def _lower(self, scope: Scope) -> Node:
        return WeightedRandomNode(self._nodes(scope), self.weights)


class WeightedRandomNode(Composite):
    __slots__ = ("weights",)

    def __init__(self, nodes: list[Node], weights: tuple[float, ...]) -> None:
        super().__init__(nodes)
        self.weights = weights

    def enter(self, me: Agent, memory: Any) -> None:
        Composite.enter(self, me, memory)
        memory.index = me.random.weighted(self.weights)

    def in_words(self, me: Agent, memory: Any) -> str:
        return f"{memory.index + 1} of {len(self.nodes)}"


@definition(given={"options": lambda it: tuple(zip(it.scores, it.behaviors, strict=True))})
@dataclass(frozen=True, init=False)
class HighestScore(Combination):
    """Run the best of ``(score, behavior)`` pairs. A score is an expression, function or number.

    It scores them on every think, and switches when another leads by more than ``margin``.
    """

    scores: tuple[Any, ...]
    """The score of each of ``behaviors``."""
    margin: float

    def __init__(self, *options: tuple[Condition | float, Runnable], margin: float = 0.0) -> None:
        super().__init__(*_behaviors_in(options, "score"))
        scores = tuple(_as_score("Each score", score) for score, _ in options)
        vars(self).update(scores=scores, margin=checks.not_negative("margin", margin))

    def _lower(self, scope: Scope) -> Node:
        scores = [lower_score(score, scope) for score in self.scores]
        return HighestScoreNode(self._nodes(scope), scores, self.margin)


class HighestScoreNode(Composite):
    __slots__ = ("margin", "scores")

    def __init__(
        self, nodes: list[Node], scores: list[Callable[[Any, Any], float]], margin: float
    ) -> None:
        super().__init__(nodes)
        self.scores, self.margin, self.resumes = scores, margin, True

    def step(self, me: Agent, memory: CompositeMemory, dt: float) -> int:
        scores = []
        for score in self.scores:
            scores.append(score(me, memory))
        best = scores.index(max(scores))
        if not memory.running[memory.index] or scores[best] > scores[memory.index] + self.margin:
            self.drop(me, memory, memory.index)
            memory.index = best
        return self.run(me, memory, memory.index, dt)

    def in_words(self, me: Agent, memory: Any) -> str:
        from aggro.brain.why.exits import score_of  # Most games never ask why.

        scored = zip(self.parts(memory), self.definition.scores, strict=True)
        return "scores " + ", ".join(
            [f"{node.name(child)} {score_of(me, memory, score)}" for (node, child), score in scored]
        )


def _behaviors_in(options: tuple[Any, ...], first: str) -> list[Runnable]:
    for option in options:
        if not (isinstance(option, tuple | list) and len(option) == 2):
            raise BrainError(f"Each option must be a ({first}, behavior) pair, not {show(option)}.")
    return [behavior for _, behavior in options]


def _as_score(name: str, score: Any) -> Any:
    return checks.number(name, score) if type(score) in (int, float) else as_condition(name, score)
