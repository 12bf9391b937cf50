"""The runnable form of a condition."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from aggro.base.flags import ALWAYS, GAP, TRIGGERED
from aggro.base.numeric import INFINITY
from aggro.brain.agent import Agent
from aggro.brain.node import Progress

NUMBERS = (
    "distance", "gap", "elapsed", "unseen", "bearing", "strayed", "health", "blocked", "awareness",
    "clear_shot", "max_health", "invulnerable",
)  # fmt: skip
COMPARISONS = ("<", "<=", ">", ">=", "==", "!=")


class Term:
    """Part of a condition. It is true when its value is not 0.

    It can be true only while a flag in ``when_set`` is set, or one in ``when_clear`` is clear.
    ``GAP`` counts as set while the gap is at most ``near``, or more than ``far``.
    """

    __slots__ = ("far", "near", "when_clear", "when_set")

    def __init__(self) -> None:
        self.when_set, self.when_clear = ALWAYS, 0
        self.near, self.far = -INFINITY, INFINITY

    def value(self, me: Agent, progress: Progress) -> float:
        return 1.0


class Constant(Term):
    __slots__ = ("number",)

    def __init__(self, number: float) -> None:
        super().__init__()
        self.number = number

    def value(self, me: Agent, progress: Progress) -> float:
        return self.number


class Number(Term):
    """One of ``NUMBERS``, which are measured only when a condition asks."""

    __slots__ = ("which",)

    def __init__(self, name: str) -> None:
        super().__init__()
        self.which = NUMBERS.index(name)

    def value(self, me: Agent, progress: Progress) -> float:
        which = self.which
        if which == 0:
            return me.perception.distance
        if which == 1:
            return me.perception.clearance
        if which == 2:
            return progress.elapsed
        if which == 3:
            return me.perception.unseen
        if which == 4:
            return me.bearing()
        if which == 5:
            return me.strayed()
        if which == 6:
            return INFINITY if me.vitals is None else me.vitals.health
        if which == 7:
            return 1.0 if me.body.blocked else 0.0
        if which == 8:
            return me.perception.awareness()
        if which == 9:
            return 1.0 if me.has_clear_shot() else 0.0
        if which == 10:
            return INFINITY if me.vitals is None else me.vitals.stats.health
        return 1.0 if me.invulnerable else 0.0


class Parameter(Term):
    __slots__ = ("name",)

    def __init__(self, name: str) -> None:
        super().__init__()
        self.name = name

    def value(self, me: Agent, progress: Progress) -> float:
        return 0.0 if me.mind.params is None else float(me.mind.params[self.name])


class Trigger(Term):
    __slots__ = ("name",)

    def __init__(self, name: str) -> None:
        super().__init__()
        self.name, self.when_set = name, TRIGGERED

    def value(self, me: Agent, progress: Progress) -> float:
        return 1.0 if me.mind.triggers is not None and self.name in me.mind.triggers else 0.0


class Call(Term):
    __slots__ = ("function",)

    def __init__(self, function: Callable[[Any], Any]) -> None:
        super().__init__()
        self.function = function

    def value(self, me: Agent, progress: Progress) -> float:
        return 1.0 if self.function(me.actor) else 0.0


class AllOf(Term):
    """Some flags set, some clear, and any other terms true."""

    __slots__ = ("clear", "others", "raised")

    def __init__(self, raised: int, clear: int, others: list[Term]) -> None:
        super().__init__()
        self.raised, self.clear, self.others = raised, clear, others
        # Any one part can rule it out. In a fight, a limit on the gap does so most often.
        limits = [term for term in others if term.when_set == GAP and not term.when_clear]
        if limits or not (raised or clear):
            part = (limits or others)[0]
            self.when_set, self.when_clear = part.when_set, part.when_clear
            self.near, self.far = part.near, part.far
        else:
            self.when_set, self.when_clear = raised, 0 if raised else clear

    def value(self, me: Agent, progress: Progress) -> float:
        flags = me.flags | me.perception.flags | progress.flags
        if flags & self.raised != self.raised or flags & self.clear:
            return 0.0
        for term in self.others:
            if term.value(me, progress) == 0.0:
                return 0.0
        return 1.0


class AnyOf(Term):
    """One of some flags set, one of some clear, or any other term true."""

    __slots__ = ("clear", "others", "raised")

    def __init__(self, raised: int, clear: int, others: list[Term]) -> None:
        super().__init__()
        self.raised, self.clear, self.others = raised, clear, others
        self.when_set, self.when_clear = raised, clear
        for term in others:
            self.when_set |= term.when_set
            self.when_clear |= term.when_clear
            self.near, self.far = max(self.near, term.near), min(self.far, term.far)

    def value(self, me: Agent, progress: Progress) -> float:
        flags = me.flags | me.perception.flags | progress.flags
        if flags & self.raised or ~flags & self.clear:
            return 1.0
        for term in self.others:
            if term.value(me, progress) != 0.0:
                return 1.0
        return 0.0


class Comparison(Term):
    __slots__ = ("left", "limit", "right", "which")

    def __init__(self, left: Term, sign: str, right: Term) -> None:
        super().__init__()
        self.left, self.which = left, COMPARISONS.index(sign)
        self.right = None if isinstance(right, Constant) else right
        self.limit = right.number if isinstance(right, Constant) else 0.0
        if self.right is None and isinstance(left, Number) and NUMBERS[left.which] == "gap":
            if sign in ("<", "<="):
                self.when_set, self.near = GAP, self.limit
            elif sign == ">":
                self.when_set, self.far = GAP, self.limit

    def value(self, me: Agent, progress: Progress) -> float:
        left, which = self.left.value(me, progress), self.which
        right = self.limit if self.right is None else self.right.value(me, progress)
        if which < 2:
            holds = left < right if which == 0 else left <= right
        elif which < 4:
            holds = left > right if which == 2 else left >= right
        else:
            holds = left == right if which == 4 else left != right
        return 1.0 if holds else 0.0


class Arithmetic(Term):
    __slots__ = ("left", "right", "sign")

    def __init__(self, left: Term, sign: str, right: Term) -> None:
        super().__init__()
        self.left, self.sign, self.right = left, sign, right

    def value(self, me: Agent, progress: Progress) -> float:
        left, right = self.left.value(me, progress), self.right.value(me, progress)
        if self.sign == "+":
            result = left + right
        elif self.sign == "-":
            result = left - right
        elif self.sign == "*":
            result = left * right
        else:
            result = left / right if right != 0.0 else left * INFINITY
        return result if result == result else 0.0  # Such as 0 times an infinite distance.
