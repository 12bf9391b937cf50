"""``Agent``: the parts of one enemy. Built-in behaviors and conditions get it as ``me``."""

from __future__ import annotations

from typing import Any

from aggro.base.errors import AggroError
from aggro.base.flags import ALWAYS, ATTACKING, LEASHED
from aggro.base.numeric import INFINITY, sqrt
from aggro.base.place import Place, place_of
from aggro.base.trig import atan2
from aggro.brain.mind import Mind
from aggro.combat.fighter import Fighter, Handle, fighter_of
from aggro.crowd.crowd import Crowd
from aggro.crowd.crowd_body import CrowdBody
from aggro.level.route_progress import RouteProgress
from aggro.navigation.navigator import Navigator
from aggro.perception.perception import Perception


class Agent(Fighter):
    """Its parts are a ``body``, ``navigator``, ``perception``, ``vitals`` and ``mind``.

    It also has its kind's settings as bare numbers, which ``Blueprint.apply`` gives it.
    """

    __slots__ = (
        "anchor", "away", "becomings", "carry_x", "carry_y", "chase_speed", "crowd", "crowd_body",
        "door", "flags", "frame", "has_moved", "has_own_size", "home", "kind", "leader", "leash",
        "max_dt", "membership", "mind", "navigator", "offset_x", "offset_y", "opens_at",
        "perception", "route", "shown", "speed", "speed_scale",
    )  # fmt: skip

    def __init__(
        self, crowd: Crowd, navigator: Navigator, perception: Perception, mind: Mind, seed: int
    ) -> None:
        super().__init__(navigator.body, crowd.spawned, seed)
        self.crowd, self.navigator, self.perception, self.mind = crowd, navigator, perception, mind
        self.membership: Any = None  # Its ``Membership``, once it has joined a squad.
        self.route: RouteProgress | None = None
        self.flags = ALWAYS
        self.kind: Any = None
        self.speed = self.chase_speed = self.leash = self.max_dt = 0.0
        self.speed_scale = 1.0
        self.crowd_body = None if crowd.world is not None else CrowdBody(self, crowd.rounds)
        self.leader: Any = None  # Whom it is following, or the tag of a sprite that it is.
        self.door: Any = None  # The door that it has stopped to open...
        self.opens_at = 0.0  # ...and when that will be open.
        self.becomings = 0  # How often the game has had it become another kind.
        self.has_own_size = False  # Whether its kind has a size, which is used instead of a rect's.
        self.home: tuple[float, ...] = ()  # Where it spawned, and then which way it faced.
        self.anchor: tuple[float, ...] = ()  # Where it last left its route or its post.
        self.away = True  # Whether it is off its route or its post.
        self.frame = 0.0  # The length of its last tick.
        # The rest is for a game that calls ``think``.
        self.has_moved = False
        self.carry_x = self.carry_y = 0.0  # The fraction of a pixel that is yet to be moved.
        self.offset_x = self.offset_y = 0.0  # How far the game has scrolled its rects.
        self.shown: Any = None  # The last ``target`` argument, for ``why`` to account for.

    @property
    def state(self) -> str:
        return "dead" if self.dead else str(self.mind.machine.stages[self.mind.memory.index].name)

    @property
    def squad(self) -> Any:
        return None if self.membership is None else self.membership.squad

    def held_by_game(self) -> tuple[Any, list[Any]]:
        """Its data and its targets. The game owns these, so copies of its state share them."""
        return self.data, [self.perception.thing, *[each.thing for each in self.crowd.targets]]

    def catch_up(self) -> None:
        """Bring its timers and what it sees up to date, as coasting moves only its body and clock.

        It comes to the same bits however often this is called.
        """
        body, seen = self.body, self.perception
        if body.unreckoned:
            memory, dt = self.mind.memory, self.frame
            elapsed, coasted = memory.elapsed, body.coasted
            looked = seen.watched if seen.sees else seen.unseen
            for _ in range(body.unreckoned):
                elapsed += dt
                coasted += dt
                looked += dt
            self.look_back()
            body.unreckoned, body.coasted, memory.elapsed = 0, coasted, elapsed
            if seen.sees:
                seen.watched = looked
            else:
                seen.unseen = looked

    def look_back(self) -> None:
        """After coasting, see its target from where its last step began, as a tick would have."""
        body, seen = self.body, self.perception
        target = seen.own_among(self.crowd.tracked) if body.unreckoned and seen.sees else None
        if target is not None:
            x, y, body.x, body.y = body.x, body.y, body.x - body.step_x, body.y - body.step_y
            seen.track(body, target)
            body.x, body.y = x, y

    def put(self, at: Any) -> None:
        self.catch_up()
        place, body = place_of(at, self.axes, "position"), self.body
        if body.space.has_floors and not place.spatial:
            place.z, place.spatial = body.z, True  # It stays on the floor that it is on.
        body.x, body.y, body.z, body.spatial = place.x, place.y, place.z, place.spatial
        body.step_x = body.step_y = body.step_z = 0.0
        body.clear_bank()
        self.navigator.settle()

    def locate(self, thing: Any, name: str) -> Place:
        """The game's own objects are moved by the offset of the last ``think``."""
        place = Fighter.locate(self, thing, name)
        if not isinstance(thing, Handle):
            place.x += self.offset_x
            place.y += self.offset_y
        return place

    def goal(self, thing: Any) -> Place:
        """A place in the level to go to. It is at the body's own height unless both are in 3D."""
        goal = Place()
        goal.copy_from(Fighter.locate(self, thing, "place"))
        if not (goal.spatial and self.body.spatial):
            goal.z = self.body.z
        return goal

    def in_crowd(self) -> CrowdBody:
        """Its ``crowd_body``. A world's enemy has none until it needs one."""
        if self.crowd_body is None:
            self.crowd_body = CrowdBody(self, None)
        return self.crowd_body

    def takes_turns(self) -> bool:
        """Whether it is in a fight in which its squad says who may strike."""
        return self.membership is not None and bool(self.membership.engaged)

    def can_be_moved(self) -> bool:
        """Whether it shifts for others in a crowd."""
        return self.chase_speed != 0.0 and self.speed_scale != 0.0

    def pace(self, speed: float, hurried: bool) -> float:
        """Its ``usual_pace``, as the game has scaled it for now."""
        return self.usual_pace(speed, hurried) * self.speed_scale

    def usual_pace(self, speed: float, hurried: bool) -> float:
        """A behavior's own speed or, if that is negative, the kind's."""
        if speed < 0.0:
            speed = self.chase_speed if hurried else self.speed
            if speed < 0.0:
                raise AggroError("This enemy has no speed. Give its kind, or the behavior, speed=.")
        return speed

    def bearing(self) -> float:
        """How many degrees its target is off its facing, or infinity if it sees none."""
        body, seen = self.body, self.perception
        if not seen.sees:
            return INFINITY
        dx, dy, x, y = seen.x - body.x, seen.y - body.y, body.facing_x, body.facing_y
        return abs(atan2(x * dy - y * dx, x * dx + y * dy))

    def has_clear_shot(self) -> bool:
        body, seen = self.body, self.perception
        mask = self.crowd.stops_shots
        return seen.sees and body.space.is_open_to(body, seen, mask)

    def take_post(self) -> None:
        """Be back on its route or at its post, where its leash doesn't count."""
        self.away = False
        self.flags &= ~LEASHED

    def leave_post(self) -> None:
        body, height = self.body, self.home[2]  # Sharing an equal height saves memory.
        self.away, self.anchor = True, (body.x, body.y, height if height == body.z else body.z)

    def strayed(self) -> float:
        """How far it is from where it left its route or its post."""
        if not self.away:
            return 0.0
        x, y = self.anchor[0], self.anchor[1]
        dx, dy = x - self.body.x, y - self.body.y
        return sqrt(dx * dx + dy * dy)

    def release(self, keeps_shield: bool) -> None:
        """Undo the attack, path, shield and claims of a behavior that can no longer be exited."""
        self.interrupt()
        self.navigator.stop()
        if not self.away:
            self.leave_post()
        if self.vitals is not None and not keeps_shield:
            self.vitals.shielded = False
        if self.squad is not None:
            self.membership.member().spots = []

    def alert(self, origin: Place | None, cause: str) -> None:
        self.perception.alert(origin, self.body, cause == "blow")

    def interrupt(self) -> None:
        Fighter.interrupt(self)
        self.body.wake()
        self.flags &= ~ATTACKING

    def shut_down(self) -> None:
        self.catch_up()
        Fighter.shut_down(self)
        if self.membership is not None:
            self.membership.join(None, self.perception)
        mind = self.mind
        if not mind.busy:  # Otherwise a behavior is running, and its exit must wait for it.
            mind.busy = True
            try:
                mind.machine.exit(self, mind.memory)
            finally:
                mind.busy = False


def agent_of(enemy: Handle) -> Agent:
    """The parts behind an ``Enemy``, up to date."""
    agent: Agent = fighter_of(enemy)  # type: ignore[assignment]
    agent.catch_up()
    return agent
