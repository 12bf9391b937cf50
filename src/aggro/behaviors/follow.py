"""``Follow``: keeping with a leader, alone or in a formation."""

from __future__ import annotations

from dataclasses import KW_ONLY, dataclass
from typing import Any

from aggro.base import checks
from aggro.base.errors import AggroError, show
from aggro.base.numeric import INFINITY
from aggro.base.place import Place, rect_of
from aggro.base.polygon import Point
from aggro.base.status import FAILED, RUNNING
from aggro.behaviors import places
from aggro.behaviors.settings import maybe_amount, speed_of
from aggro.brain.agent import Agent, agent_of
from aggro.brain.behavior import BuiltIn, Trait
from aggro.brain.conditions import Scope
from aggro.brain.node import Memory, Node, declare_memory, finish
from aggro.combat.actor import Actor
from aggro.combat.fighter import fighter_of
from aggro.definitions.declaration import definition
from aggro.state.facts import point

_REVIEW_SECONDS = 0.5  # How often it looks for a leader, and counts those who are ahead of it.
_SPACING_WIDTHS = 1.5


def _written_leader(follow: Follow) -> str | int:
    """A file can't hold an actor, so it has its id."""
    if isinstance(follow.leader, Actor):
        return follow.leader.id
    if not isinstance(follow.leader, str | int):
        raise AggroError(f"Follow's leader is the sprite {show(follow.leader)}. Give it a tag.")
    return follow.leader


@definition(hints={"leader": str | int}, given={"leader": _written_leader})
@dataclass(frozen=True)
class Follow(BuiltIn):
    """Keep behind a leader. Those who share one form a wedge, or a file where that has no room.

    It fails while there is no such leader alive.

    >>> ESCORT = Guard(speed=120, radius=8, wander=Follow("captain"), attack=Melee(10))
    """

    leader: Any
    """An enemy or a target, or its ``id``; a sprite; or a tag, for the nearest that has it."""
    _: KW_ONLY
    distance: float | None = None
    """The gap behind the leader, in the level's units: its own width if not given."""
    speed: float | None = None
    """The most that it goes, in units a second: the kind's ``chase_speed`` if not given."""

    _TRAITS = Trait.HURRIES

    def __post_init__(self) -> None:
        checks.fields(self, leader=_as_leader, distance=maybe_amount, speed=maybe_amount)

    def _lower(self, scope: Scope) -> Node:
        node = FollowNode()
        node.resumes = True
        return node


def _as_leader(name: str, value: Any) -> Any:
    if isinstance(value, str):
        return checks.text(name, value)
    if type(value) is not int and not isinstance(value, Actor) and rect_of(value) is None:
        raise AggroError(
            f"{name} must be an enemy, a target, a sprite or a tag, not {show(value)}. To go to a "
            "point, use GoTo."
        )
    return value


class FollowMemory(Memory):
    __slots__ = ("heading", "rank", "review_at", "size", "tail")

    def __init__(self) -> None:
        # A point that the leader drags behind it as a trailer, so the formation swings smoothly.
        self.tail: Point | None = None
        self.heading: Point = (1.0, 0.0)
        self.rank, self.size = 0, 1  # How many of the leader's followers are before it, and in all.
        self.review_at = 0.0


class FollowNode(Node):
    definition: Follow

    def new_memory(self) -> FollowMemory:
        return FollowMemory()

    def enter(self, me: Agent, memory: Any) -> None:
        memory.tail = None
        me.take_post()

    def update(self, me: Agent, memory: Any, dt: float) -> int:
        is_due = me.clock >= memory.review_at
        if is_due:
            memory.review_at = me.clock + _REVIEW_SECONDS
        if (leader := self._leader(me, is_due)) is None:
            return finish(me, FAILED, dt)
        if is_due:
            group = [it.id for it in me.crowd.enemies() if _is_same(agent_of(it).leader, me.leader)]
            memory.rank, memory.size = sum(each < me.id for each in group), len({*group, me.id})
        body, speed = me.body, me.pace(speed_of(self.definition), True)
        (x, y), within = self._spot(me, memory, leader)
        z = leader.z if leader.spatial and body.spatial else body.z
        if me.navigator.go_to(x, y, z, speed, dt, max(within, body.elbow_room)) != RUNNING:
            body.face(memory.heading[0], memory.heading[1], body.spare)
        return RUNNING

    def _leader(self, me: Agent, is_due: bool) -> Place | None:
        """Where its leader is. This also keeps ``me.leader`` up to date."""
        wanted = self.definition.leader
        if wanted is me.actor or wanted == me.id:
            raise AggroError(f"{me.actor!r} can't follow itself. Give Follow another, or a tag.")
        if isinstance(wanted, Actor) and fighter_of(wanted).axes is not me.axes:
            wanted = wanted.id  # This is a copy of the game, which has its own copy of the leader.
        if type(wanted) is int:
            if me.leader is None and is_due:
                actors = [*(it.thing for it in me.crowd.targets if it.lasting), *me.crowd.enemies()]
                me.leader = next((each for each in actors if each.id == wanted), None)
        elif not isinstance(wanted, str):
            me.leader = wanted
        elif not (isinstance(me.leader, Actor) and me.leader.alive and me.leader.tag == wanted):
            return _nearest_with_tag(me, wanted, is_due)
        is_gone = me.leader is None or (isinstance(me.leader, Actor) and not me.leader.alive)
        return None if is_gone else me.locate(me.leader, "leader")

    def _spot(self, me: Agent, memory: FollowMemory, leader: Place) -> tuple[Point, float]:
        """Its place in the formation, and how near to that is near enough."""
        body, gap, lead = me.body, self.definition.distance, (leader.x, leader.y)
        width = 2.0 * max(body.half_w, body.half_h) or body.space.tile
        behind = (width if gap is None else gap) + body.half_w + leader.half_w
        tail_x, tail_y = _drag_tail(me, memory, lead, behind)
        spacing, (x, y) = _SPACING_WIDTHS * width, memory.heading
        row = memory.rank // 2
        side = 0.0 if memory.size == 1 else (row + 1) * 0.5 * (-1.0 if memory.rank % 2 else 1.0)
        spot = (tail_x - spacing * (row * x + side * y), tail_y - spacing * (row * y - side * x))
        has_room = me.navigator.can_pick_places() and places.fits(body, spot)
        if has_room and places.is_open(body, lead, spot, body.mask):
            return spot, 0.0
        return lead, behind + memory.rank * spacing

    def exit(self, me: Agent, memory: Any) -> None:
        me.leader = None
        me.leave_post()

    def in_words(self, me: Agent, memory: Any) -> str:
        if me.leader is None:
            return self.obstacle(me, memory)
        who = f"{me.leader.tag} {me.leader.id}" if isinstance(me.leader, Actor) else "its leader"
        place = f", as {memory.rank + 1} of {memory.size}" if memory.size > 1 else ""
        return f"behind {who}{place}"

    def obstacle(self, me: Agent, memory: Any) -> str:
        leader = self.definition.leader
        return f"nobody has the tag {leader!r}" if isinstance(leader, str) else "its leader is gone"


def _is_same(leader: Any, other: Any) -> bool:
    return leader is other or (isinstance(leader, str) and leader == other)


def _nearest_with_tag(me: Agent, tag: str, among_enemies: bool) -> Place | None:
    """It takes nobody who is following another, so that two never follow each other."""
    found: list[tuple[Any, Place]] = [
        (each.thing if each.lasting else tag, each)
        for each in me.crowd.targets
        if getattr(each.thing, "tag", "player") == tag and each.thing is not me.actor
    ]
    if among_enemies and not found:
        others = [agent_of(each) for each in me.crowd.enemies() if each is not me.actor]
        found = [(it.actor, it.body) for it in others if it.tag == tag and it.leader is None]
    me.leader, place, least = None, None, INFINITY
    for leader, each in found:
        if me.body.gap(each) < least:
            me.leader, place, least = leader, each, me.body.gap(each)
    return place


def _drag_tail(me: Agent, memory: FollowMemory, lead: Point, length: float) -> Point:
    tail = memory.tail or (me.body.x, me.body.y)
    apart = places.apart(tail, lead)
    if apart > length or memory.tail is None:
        if apart > 0.0:
            memory.heading = ((lead[0] - tail[0]) / apart, (lead[1] - tail[1]) / apart)
        tail = (lead[0] - length * memory.heading[0], lead[1] - length * memory.heading[1])
    memory.tail = tail
    return tail


declare_memory(
    FollowMemory,
    "follow",
    {
        "tail": point("tail"),
        "heading": point("heading"),
        "rank": "rank",
        "size": "size",
        "review_at": "review_at",
    },
)
