"""``Crawl``: following a surface round walls and ceilings, as a spider or a snail does."""

from __future__ import annotations

from dataclasses import KW_ONLY, dataclass

from aggro.base import checks
from aggro.base.errors import BrainError
from aggro.base.numeric import sqrt
from aggro.base.status import DONE, RUNNING
from aggro.behaviors.settings import maybe_amount, speed_of
from aggro.bodies.side.clinging import Grip
from aggro.brain.agent import Agent
from aggro.brain.behavior import BuiltIn, Trait
from aggro.brain.conditions import Scope
from aggro.brain.node import Node, declare_memory, finish
from aggro.navigation.platform.crawling import can_drop, crawl, is_off_course, let_go
from aggro.state.facts import slots


@dataclass(frozen=True)
class Crawl(BuiltIn):
    """Go along a floor, up walls and across ceilings, turning back at hazards.

    It is for a ``Walker``. It sets off the way that it faces. A stun or a blow knocks it off, and
    it goes on from where it lands. ``act.cling`` says which way the surface is.
    """

    speed: float | None = None
    """Units a second: the kind's ``speed`` if not given."""
    _: KW_ONLY
    drop: bool = False
    """Whether it creeps over a target that it sees from a ceiling, and lets go. It is done when
    it lands."""

    _TRAITS = Trait.SIDE_VIEW

    def __post_init__(self) -> None:
        checks.fields(self, speed=maybe_amount, drop=checks.flag)

    def _lower(self, scope: Scope) -> Node:
        return CrawlNode()

    def _never_ends(self) -> bool:
        return not self.drop


class CrawlMemory(Grip):
    __slots__ = ("drops",)

    def __init__(self) -> None:
        Grip.__init__(self)
        self.drops = False  # Whether it has let go, to fall on its target.


class CrawlNode(Node):
    definition: Crawl

    def __init__(self) -> None:
        super().__init__()
        self.resumes = True

    def new_memory(self) -> CrawlMemory:
        return CrawlMemory()

    def enter(self, me: Agent, memory: CrawlMemory) -> None:
        if me.navigator.on_floors() is None:
            raise BrainError("Crawl is for a Walker, which is seen from the side.")
        memory.holds = memory.drops = False
        me.navigator.stop()
        me.take_post()

    def update(self, me: Agent, memory: CrawlMemory, dt: float) -> int:
        navigator, body = me.navigator.on_floors(), me.body
        mover, speed = navigator.follower.mover, me.pace(speed_of(self.definition), False)
        if memory.holds and (body.shove_left > 0.0 or is_off_course(navigator, memory)):
            memory.holds = False
        if not memory.holds:
            # One that is placed near a wall or a ceiling takes hold of it, and doesn't fall.
            is_new = me.clock <= me.frame
            if body.shove_left > 0.0 or (mover.surface is None and not is_new):
                return RUNNING
            if memory.drops:
                return finish(me, DONE, dt)
            if not self._take_hold(me, memory, is_new):
                me.navigator.move(body.facing_x, 0.0, speed, dt)  # Such as on a moving platform.
                body.facing_x *= -1.0 if body.blocked else 1.0
                return RUNNING
        if self.definition.drop and self._stalks(me, memory, speed * dt):
            memory.holds, memory.drops = False, True
            let_go(navigator)
        else:
            crawl(navigator, memory, speed, dt)
        return RUNNING

    def _take_hold(self, me: Agent, memory: CrawlMemory, is_new: bool) -> bool:
        mover = me.navigator.on_floors().follower.mover
        if mover.surface is not None and (mover.surface.moves or mover.surface.bounce):
            return False
        reach = 0.5 * mover.ground.cells.tile if is_new else 2.0 * mover.ground.step
        if memory.take_hold(mover.ground, mover.x, mover.h, reach):
            memory.turn = me.body.facing_x * (-1.0 if memory.normal_h < 0.0 else 1.0)
        return memory.holds

    def _stalks(self, me: Agent, memory: CrawlMemory, step: float) -> bool:
        """On a ceiling, turn toward a target that is below. Returns whether it is time to drop."""
        body, seen = me.body, me.perception
        if not seen.sees or memory.normal_h > -0.5 or (body.y - seen.y) * me.axes.up <= 0.0:
            return False
        mover = me.navigator.on_floors().follower.mover
        fall = sqrt(2.0 * abs(seen.y - body.y) / mover.stride.gravity)
        ahead = seen.x + seen.velocity_x * fall - body.x  # It allows for the target's own pace.
        if abs(ahead) <= max(0.5 * (body.half_w + seen.half_w), step):
            return can_drop(me.navigator.on_floors())
        if abs(ahead) > 2.0 * body.half_w:
            memory.turn = -1.0 if ahead > 0.0 else 1.0
        return False

    def exit(self, me: Agent, memory: CrawlMemory) -> None:
        me.leave_post()

    def in_words(self, me: Agent, memory: CrawlMemory) -> str:
        if not memory.holds:
            return "dropping on its target" if memory.drops else "with nothing to hold on to"
        if abs(memory.normal_h) < 0.5:
            return "up a wall" if memory.turn * memory.normal_x < 0.0 else "down a wall"
        return "along a floor" if memory.normal_h > 0.0 else "across a ceiling"


declare_memory(
    CrawlMemory,
    "crawl",
    {
        "holds": "holds",
        "feet": slots("x", "h"),
        "normal": slots("normal_x", "normal_h"),
        "turn": "turn",
        "drops": "drops",
    },
)
