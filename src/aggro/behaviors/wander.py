"""``Wander``: strolling near home."""

from __future__ import annotations

from dataclasses import KW_ONLY, dataclass
from typing import Any

from aggro.base import checks
from aggro.base.errors import AggroError, show
from aggro.base.numeric import sqrt
from aggro.base.status import INSTANT, RUNNING
from aggro.base.trig import cos, sin
from aggro.behaviors.settings import maybe_amount, speed_of
from aggro.behaviors.wait import PauseMemory, PauseNode
from aggro.brain.agent import Agent
from aggro.brain.behavior import BuiltIn, Trait
from aggro.brain.conditions import Scope
from aggro.brain.node import Node
from aggro.brain.words import position


@dataclass(frozen=True)
class Wander(BuiltIn):
    """Stroll between random places near home, pausing at each."""

    speed: float | None = None
    """Units a second: the kind's ``speed`` if not given."""
    _: KW_ONLY
    radius: float | None = None
    """How far from home it goes, in the level's units: four seconds' walk if not given."""
    wait: tuple[float, float] = (0.5, 2.0)
    """The shortest and longest pause, in seconds."""

    _TRAITS = Trait.ENDLESS

    def __post_init__(self) -> None:
        checks.fields(self, speed=maybe_amount, radius=maybe_amount, wait=_as_span)

    def _lower(self, scope: Scope) -> Node:
        radius = -1.0 if self.radius is None else self.radius
        return WanderNode(speed_of(self), radius, *self.wait)


def _as_span(name: str, value: Any) -> tuple[float, float]:
    ends = value if isinstance(value, list | tuple) else (value, value)
    span = [checks.not_negative(name, end) for end in ends]
    if len(span) != 2 or span[0] > span[1]:
        raise AggroError(f"{name} must be a number or (least, most), not {show(value)}.")
    return span[0], span[1]


class WanderNode(PauseNode):
    """While it walks, its memory's ``x`` and ``y`` are its goal."""

    __slots__ = ("longest", "radius", "shortest", "speed")

    def __init__(self, speed: float, radius: float, shortest: float, longest: float) -> None:
        super().__init__()
        self.speed, self.radius, self.shortest, self.longest = speed, radius, shortest, longest

    def enter(self, me: Agent, memory: Any) -> None:
        pause = memory
        # A crowd that spawns together should not set off together.
        pause.begin(me, INSTANT + me.random.uniform(0.0, self.shortest))
        me.take_post()

    def update(self, me: Agent, memory: Any, dt: float) -> int:
        pause, body = memory, me.body
        speed = me.pace(self.speed, False)
        if pause.seconds > 0.0:
            dt = pause.spend(dt)
            if dt < 0.0:
                return RUNNING
            radius = 4.0 * me.usual_pace(self.speed, False) if self.radius < 0.0 else self.radius
            self._pick_goal(me, pause, radius, speed)
        pause.elapsed += dt
        status = me.navigator.go_to(pause.x, pause.y, body.z, speed, dt, body.elbow_room)
        # It has no need to get there, so it gives way to whatever holds it up.
        if status != RUNNING or pause.elapsed > 0.0:
            pause.begin(me, INSTANT + me.random.uniform(self.shortest, self.longest))
            pause.elapsed = 0.0 if status == RUNNING else body.spare
        return RUNNING

    def _pick_goal(self, me: Agent, pause: PauseMemory, radius: float, speed: float) -> None:
        """A place near home that is in a straight line from here, and so needs no search."""
        body, random = me.body, me.random
        farthest = -1.0
        for _ in range(4):
            angle, reach = random.uniform(0.0, 360.0), radius * sqrt(random.random())
            dx = me.home[0] + cos(angle) * reach - body.x
            dy = me.home[1] + sin(angle) * reach - body.y
            share = body.free_share(dx, dy)
            share = 1.0 if share == 1.0 else 0.75 * share
            length = share * sqrt(dx * dx + dy * dy)
            if length > farthest:
                farthest, pause.x, pause.y = length, body.x + dx * share, body.y + dy * share
            if length > 0.3 * radius:
                break
        # It counts up to 0, from the time allowed for the walk.
        pause.elapsed = -1.0 - 2.0 * farthest / speed if speed > 0.0 else 0.0
        me.navigator.stop()

    def exit(self, me: Agent, memory: Any) -> None:
        me.leave_post()

    def in_words(self, me: Agent, memory: Any) -> str:
        if memory.seconds > 0.0:
            return f"pausing for {memory.time_left()} more"
        return f"to {position(me, memory.x, memory.y)}"
