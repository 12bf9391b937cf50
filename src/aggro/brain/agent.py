"""The side of an enemy that behaviors and conditions use. They call it ``me``."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Literal

from aggro.base import checks
from aggro.base.errors import AggroError, BrainError, show, suggest
from aggro.base.numeric import INFINITY, sqrt
from aggro.base.place import Place
from aggro.base.random import Random
from aggro.base.status import DONE, FAILED, Status
from aggro.base.trig import atan2
from aggro.base.vector import Vec
from aggro.bodies.body import Body
from aggro.brain.flags import ALERTED, ALWAYS, ATTACKING, FAINT, LEASHED, SUSPICIOUS, TRIGGERED
from aggro.combat.actor import Actor
from aggro.crowd.crowd import Crowd
from aggro.level.route_progress import RouteProgress
from aggro.perception.awareness import Awareness
from aggro.space.layers import Layer

if TYPE_CHECKING:
    from aggro.crowd.squad import Squad
    from aggro.level.level import Level
    from aggro.world.world import World

STOPS_SHOTS = int(Layer.WALL | Layer.ITEM)


class Agent(Actor):
    __slots__ = (
        "_anchor",
        "_away",
        "_busy",
        "_chase_speed",
        "_clue",
        "_crowd",
        "_dt",
        "_eyes",
        "_flags",
        "_home",
        "_kind",
        "_params",
        "_route",
        "_spare",
        "_speed",
        "_switched",
        "_triggers",
        "_wits",
    )  # fmt: skip

    def __init__(self, kind: Any, crowd: Crowd, body: Body, eyes: Awareness, seed: int) -> None:
        super().__init__(body, crowd.axes, crowd.spawned, seed, kind._stats, kind.team, kind.tag)
        self._kind, self._crowd, self._eyes = kind, crowd, eyes
        self._speed, self._chase_speed = kind._speeds
        self._flags = ALWAYS
        self._route: RouteProgress | None = None
        # Where it spawned and which way it faced, and where it last left off its duty.
        self._home: tuple[float, ...] = ()
        self._anchor: tuple[float, ...] = ()
        self._away = True
        self._clue: Place | None = None  # Where it was last hurt from, or sensed something.
        self._wits: Any = None  # Its meter, ears and squad, if it has any of them.
        self._params: dict[str, Any] | None = None
        self._triggers: list[str] | None = None  # Those that are set.
        self._dt = 0.0  # The time that the running behavior has to spend...
        self._spare = 0.0  # ...and what it left, if it finished.
        self._busy = False  # Whether its brain is running.
        self._switched = False  # Whether a transition has been taken in this think.

    @property
    def kind(self) -> Any:
        """The ``EnemyType`` that it was spawned from, with the settings of its subclass."""
        return self._kind

    @property
    def level(self) -> Level:
        """The ``Level`` that it is on."""
        level: Level = self._crowd.level
        return level

    @property
    def world(self) -> World | None:
        """The ``World`` that runs it, or None if the game does."""
        world: World | None = self._crowd.world
        return world

    @property
    def random(self) -> Random:
        """Its own random generator. Choices made with it repeat with the seed."""
        return self._random

    @property
    def home(self) -> Vec:
        """Where it spawned."""
        return self._axes.vec(self._home[0], self._home[1], self._home[2], self._body.spatial)

    @property
    def sees_target(self) -> bool:
        """Whether it sees a target now."""
        return self._eyes.sees

    @property
    def remembers_target(self) -> bool:
        """Whether it sees a target, or did within ``give_up_after`` seconds."""
        return self._eyes.remembers

    @property
    def target(self) -> Any:
        """The target that it sees or still remembers, as the game passed it, or None."""
        return self._eyes.thing

    @property
    def last_seen(self) -> Vec | None:
        """Where it last saw a target, or None if it never has."""
        eyes = self._eyes
        if eyes.unseen == INFINITY:
            return None
        return self._axes.vec(eyes.x, eyes.y, eyes.z, self._body.spatial)

    @property
    def distance(self) -> float:
        """From its center to the target's, in the level's units. Infinite if it sees none."""
        return self._eyes.distance

    @property
    def gap(self) -> float:
        """From its body to the target's, in the level's units. Infinite if it sees none."""
        return self._eyes.clearance

    @property
    def blocked(self) -> bool:
        """Whether its last move was stopped, by a wall or by the game."""
        return self._body.blocked

    @property
    def awareness(self) -> float:
        """How near it is to noticing a target, from 0 to 1. It is 1 while it has one in mind."""
        eyes = self._eyes
        if eyes.remembers:
            return 1.0
        if eyes.sight.reaction > 0.0:
            return min(max(eyes._noticing, 0.0) / eyes.sight.reaction, 1.0)
        return 0.0 if self._wits is None else float(self._wits.level)

    @property
    def alertness(self) -> Literal["unaware", "suspicious", "alert"]:
        """It is "alert" with a target in mind, and otherwise "suspicious" or "unaware"."""
        if self._eyes.remembers:
            return "alert"
        return "suspicious" if self._flags & SUSPICIOUS else "unaware"

    @property
    def squad(self) -> Squad | None:
        """The ``Squad`` that it is in, or None."""
        return None if self._wits is None else self._wits.squad

    def _targets_shown(self) -> list[Any]:
        """The game's own objects that it has in mind, or that were last shown to an enemy."""
        return [self._eyes.thing, *[target.thing for target in self._crowd.targets]]

    def _use_wits(self) -> Any:
        if self._wits is None:
            from aggro.brain.wits import Wits  # Most games never load it.

            self._wits = Wits(self)
        return self._wits

    def get(self, name: str) -> Any:
        """The value of one of its brain's parameters."""
        return self._declaring(name)[name]

    def set(self, **values: float | bool) -> None:
        """Change its brain's parameters: ``enemy.set(alarm=True)``."""
        checked = {}
        for name, value in values.items():
            was_flag = isinstance(self._declaring(name)[name], bool)
            checked[name] = checks.flag(name, value) if was_flag else checks.number(name, value)
        if self._params is not None:
            self._params.update(checked)

    def _declaring(self, name: str) -> dict[str, Any]:
        params = self._params or {}
        # A trigger is declared with the value None.
        known = [each for each, value in params.items() if isinstance(value, int | float)]
        if name not in known:
            raise BrainError(f"This brain has no parameter {show(name)}. {suggest(name, known)}")
        return params

    def signal(self, name: str) -> None:
        """Fire one of its brain's triggers, or tell its attack of an animated "hit" or "done"."""
        known = [each for each, value in (self._params or {}).items() if value is None]
        if name in known:
            self._triggers = sorted({name, *(self._triggers or ())})
            self._flags |= TRIGGERED
        self._signal_swing(name, known)

    def move(self, direction: Any, speed: float | None = None) -> None:
        """In a behavior: walk in a direction for this update. Two moves in one update add up.

        ``speed`` is in units a second.
        """
        self._check_is_deciding("move")
        way = Actor._locate(self, direction, "direction")
        self._body.move(way.x, way.y, self._given_speed(speed), self._dt)

    def move_to(
        self, place: Any, speed: float | None = None, *, within: float = 0.0
    ) -> Status | None:
        """In a behavior: go toward a place, round walls. Returns DONE or FAILED when it is over.

        ``speed`` is in units a second, and ``within`` in the level's units.
        """
        self._check_is_deciding("move_to")
        goal, body = self._goal(place), self._body
        within = checks.not_negative("within", within)
        status = body.go_to(goal.x, goal.y, goal.z, self._given_speed(speed), self._dt, within)
        return Status.DONE if status == DONE else Status.FAILED if status == FAILED else None

    def face(self, place: Any) -> None:
        """In a behavior: turn toward a place for this update."""
        self._check_is_deciding("face")
        goal = self._goal(place)
        self._body.face(goal.x - self._body.x, goal.y - self._body.y, self._dt)

    def emit(self, event: Any) -> None:
        """In a behavior: hand the game an event of your own."""
        self._emit(event)

    def _check_is_deciding(self, method: str) -> None:
        if not self._busy:
            raise AggroError(
                f"{method}() is for an enemy's own behaviors and scripts. From the game, set its "
                "position or facing, or signal its brain."
            )

    def _goal(self, place: Any) -> Place:
        goal = Place()
        goal.copy_from(Actor._locate(self, place, "place"))
        if not (goal.spatial and self._body.spatial):
            goal.z = self._body.z
        return goal

    def _given_speed(self, speed: float | None) -> float:
        return self._pace(-1.0 if speed is None else checks.not_negative("speed", speed), False)

    def _pace(self, speed: float, hurried: bool) -> float:
        """A behavior's own speed or, if that is negative, the kind's."""
        if speed < 0.0:
            speed = self._chase_speed if hurried else self._speed
            if speed < 0.0:
                raise AggroError("This enemy has no speed. Give its kind, or the behavior, speed=.")
        return speed

    def _bearing(self) -> float:
        body, eyes = self._body, self._eyes
        if not eyes.sees:
            return INFINITY
        dx, dy, x, y = eyes.x - body.x, eyes.y - body.y, body.facing_x, body.facing_y
        return abs(atan2(x * dy - y * dx, x * dx + y * dy))

    def _has_clear_shot(self) -> bool:
        body, eyes = self._body, self._eyes
        if not eyes.sees:
            return False
        dx, dy = eyes.x - body.x, eyes.y - body.y
        span = sqrt(dx * dx + dy * dy)
        if span == 0.0:
            return True
        return body.paths.probe.ray(body.x, body.y, dx / span, dy / span, span, STOPS_SHOTS) == span

    def _take_up_duty(self) -> None:
        self._away = False
        self._flags &= ~LEASHED

    def _leave_duty(self) -> None:
        self._away = True
        height = self._home[2]  # If it is the same, sharing it saves memory.
        self._anchor = (
            self._body.x,
            self._body.y,
            height if height == self._body.z else self._body.z,
        )

    def _strayed(self) -> float:
        """How far it is from where it left off its duty."""
        if not self._away:
            return 0.0
        x, y = self._anchor[0], self._anchor[1]
        dx, dy = x - self._body.x, y - self._body.y
        return sqrt(dx * dx + dy * dy)

    def _alert(self, origin: Place | None, cause: str) -> None:
        # A blow from nowhere tells it less than a clue that it has yet to act on.
        if origin is not None or (cause == "blow" and not self._flags & ALERTED):
            self._clue = Place()
            self._clue.copy_from(self._body if origin is None else origin)
            self._flags = (self._flags | ALERTED) & ~FAINT
            if self._wits is not None:
                self._wits.startle(self)

    def _shut_down(self) -> None:
        Actor._shut_down(self)
        if self._wits is not None:
            self._wits.join(self, None)

    def _interrupt(self) -> None:
        Actor._interrupt(self)
        self._flags &= ~ATTACKING
