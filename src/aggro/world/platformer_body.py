"""``PlatformerBody``: the physics that walkers use, driven by a player's input."""

from __future__ import annotations

from typing import Any

from aggro.base import checks
from aggro.base.axes import Axes
from aggro.base.errors import AggroError, show
from aggro.base.numeric import INFINITY
from aggro.base.place import place_of
from aggro.base.protocols import PlaceLike, PointLike
from aggro.base.vector import Vec
from aggro.bodies.side.footing import BLOCKED_BY, as_size, dig_out, set_down
from aggro.bodies.side.legs import Legs
from aggro.bodies.side.mover import Mover
from aggro.bodies.side.riding import ride
from aggro.bodies.side.surface import Surface
from aggro.level.level import Level, navigation_of, space_of
from aggro.space.layers import Layers, as_layers, mask_of
from aggro.state.declaration import COPYING, Fact, declare, slot
from aggro.state.facts import Inline, given

_LONGEST_STEP = 0.25
_CHANGES_A_STEP = 16
_FLAT = Axes("up")  # For reading two numbers just as they are.


class PlatformerBody:
    """A box that runs, jumps and climbs in a level. ``at`` is its center, or a rect.

    It has edges, so it can be passed as a ``target``. ``legs`` are how it moves.

    >>> level = Level.from_rows(["....", "....", "####"], tile=32)
    >>> hero = PlatformerBody(level, Legs(150, 600, 1800), at=(48, 48), size=(24, 32))
    >>> hero.update(0.2, move=1)
    >>> hero.position
    Vec(78.0, 48.0)
    """

    __slots__ = ("_level", "_mask", "_mover", "_side", "_staggered", "_velocity", "legs")
    __reduce__, __setstate__, __deepcopy__ = COPYING

    def __init__(
        self, level: Level, legs: Legs, *, at: PlaceLike, size: PointLike | None = None,
        blocked_by: Layers = BLOCKED_BY,
    ) -> None:  # fmt: skip
        level = checks.instance_of(Level)("level", level)
        self.legs: Legs = checks.instance_of(Legs)("legs", legs)
        place = place_of(at, space_of(level).axes, "at")
        if size is None and not (place.half_w and place.half_h):
            raise AggroError(f"at is {show(at)}, which has no size. Add size=(width, height).")
        width, height = as_size(
            "size", (2 * place.half_w, 2 * place.half_h) if size is None else size
        )
        self._fit(level, legs, width, height, mask_of(as_layers("blocked_by", blocked_by)))
        self._side, self._staggered = 1.0, False
        self.position = (place.x, place.y)

    def _fit(self, level: Level, legs: Legs, width: float, height: float, mask: int) -> None:
        self._level: Level = level
        self.legs, self._mask = legs, mask
        graph = navigation_of(level).jump_graphs().graph(legs, width / 2, height / 2, mask)
        self._mover = Mover(graph.ground)
        self._mover.grip = 0.0  # It stops at once. Only a body that the game moves can coast.

    def update(
        self, dt: float, *, move: float = 0.0, jump: bool = False, hold: bool = False,
        drop: bool = False, climb: float = 0.0,
    ) -> None:  # fmt: skip
        """Move for ``dt`` seconds. ``move`` is from -1 (left) to 1, and ``climb`` from -1 (down).

        ``jump`` is the press of the button, ``hold`` is keeping it down, and ``drop`` goes down
        through a one-way platform.
        """
        dt = min(checks.not_negative("dt", dt), _LONGEST_STEP)
        move, climb = _axis("move", move), _axis("climb", climb)
        mover = self._mover
        if mover.catch_up():
            dig_out(mover)
        mover.harmed, mover.fall, mover.landing_speed = False, 0.0, 0.0
        ride(mover)
        x, h, left = mover.x, mover.h, dt
        if not self._staggered:
            self._side = self._side if move == 0.0 else 1.0 if move > 0.0 else -1.0
            self._take_off(move, climb, bool(jump), bool(drop))
        for _ in range(_CHANGES_A_STEP):
            if left <= 0.0:
                break
            left = self._go(move, climb, bool(hold), left)
        if dt > 0.0:
            self._velocity = Vec((mover.x - x) / dt, (mover.h - h) * mover.ground.up / dt + 0.0)

    def _take_off(self, move: float, climb: float, jump: bool, drop: bool) -> None:
        mover = self._mover
        if jump and (mover.surface is not None or mover.wedged):
            mover.launch(mover.stride.jump)
        elif jump and mover.air_jumps + 1 < mover.stride.jumps:
            made = mover.air_jumps
            mover.launch(mover.stride.jump)
            mover.air_jumps = made + 1
        elif self.climbing:
            if drop or (move and not climb):
                mover.launch(0.0)
        elif climb and mover.speed <= 0.0 and (ladder := self._ladder(climb)) is not None:
            mover.stand(ladder, ladder.clamp(mover.h, 0.0))
        elif drop and mover.surface is not None and not mover.surface.moves and mover.sink():
            mover.launch(0.0)

    def _ladder(self, climb: float) -> Surface | None:
        """A ladder within reach that goes on in the direction wanted."""
        mover, ground = self._mover, self._mover.ground
        reach = max(ground.half_w, ground.cells.tile * 0.5)
        ladder = ground.ladder_at(mover.x, mover.h, reach, ground.nudge)
        if ladder is None or abs(ladder.end(climb) - mover.h) <= ground.nudge:
            return None
        is_clear = ground.sweep(mover.x, mover.h, ladder.left - mover.x, 0.0) > 0.999
        return ladder if is_clear else None

    def _go(self, move: float, climb: float, hold: bool, dt: float) -> float:
        """Go on until something changes, and return the time that is left."""
        mover, stride = self._mover, self._mover.stride
        surface = mover.surface
        if surface is None:
            if not self._staggered:
                mover.steer(self._side * INFINITY, abs(move) * stride.air)
                mover.held = hold
            dt = mover.fly(dt)
            self._staggered = self._staggered and mover.surface is None and not mover.wedged
            return dt
        if surface.bounce:
            mover.bounce(surface)
            return dt
        push = climb if surface.upright else move
        speed = abs(push) * (stride.climb if surface.upright else stride.run)
        dt = mover.walk(surface, surface.end(push), speed, dt)
        if speed == 0.0 or mover.at() != surface.end(push):
            return 0.0
        if not surface.upright:
            return dt if mover.step_off(surface, self._side) else 0.0
        floor = mover.ground.floor_at(mover.x, mover.h, 0.0, mover.ground.step)
        if floor is not None:
            mover.stand(floor, mover.x)
        elif climb < 0.0:
            mover.launch(0.0)
        return 0.0

    def push(self, velocity: PointLike) -> None:
        """Throw it at ``velocity``, in units a second. It takes no input until it lands."""
        mover = self._mover
        place = place_of(velocity, _FLAT, "velocity")
        mover.launch(place.y * mover.ground.up)
        mover.steer(INFINITY if place.x > 0.0 else -INFINITY, abs(place.x))
        self._staggered = True

    @property
    def position(self) -> Vec:
        """Its center. Setting it puts the body there at rest, or in the nearest room."""
        return Vec(self._mover.x, self._mover.ground.y_of(self._mover.h))

    @position.setter
    def position(self, at: PlaceLike) -> None:
        place = place_of(at, _FLAT, "position")
        set_down(self._mover, place.x, place.y)
        self._velocity, self._staggered = Vec(0.0, 0.0), False

    @property
    def velocity(self) -> Vec:
        """How fast it moved over the last update, in units a second, apart from any ride."""
        return self._velocity

    @property
    def facing(self) -> Vec:
        """The unit vector that it looks along: left or right."""
        return Vec(self._side, 0.0)

    @property
    def size(self) -> Vec:
        """Its width and height, in the level's units."""
        return Vec(2.0 * self._mover.ground.half_w, 2.0 * self._mover.ground.half_h)

    @property
    def left(self) -> float:
        """Its least x."""
        return self._mover.x - self._mover.ground.half_w

    @property
    def right(self) -> float:
        """Its greatest x."""
        return self._mover.x + self._mover.ground.half_w

    @property
    def top(self) -> float:
        """The y of its head."""
        return self.bottom + 2.0 * self._mover.ground.half_h * self._mover.ground.up

    @property
    def bottom(self) -> float:
        """The y of its feet."""
        return self._mover.h * self._mover.ground.up + 0.0

    @property
    def grounded(self) -> bool:
        """Whether it is standing on something."""
        return self._mover.wedged or (self._mover.surface is not None and not self.climbing)

    @property
    def climbing(self) -> bool:
        """Whether it is on a ladder."""
        return self._mover.surface is not None and self._mover.surface.upright

    @property
    def pose(self) -> str:
        """``idle``, ``move``, ``jump`` or ``fall``."""
        if self.grounded or self.climbing:
            return "move" if self._velocity else "idle"
        return "jump" if self._mover.speed > 0.0 else "fall"

    @property
    def in_hazard(self) -> bool:
        """Whether it touched a hazard during the last update."""
        return self._mover.harmed

    @property
    def fall_height(self) -> float:
        """How many units it had fallen, if it landed during the last update. Otherwise 0."""
        return self._mover.fall

    @property
    def landing_speed(self) -> float:
        """Units a second that it was falling, if it landed during the last update. Otherwise 0."""
        return self._mover.landing_speed

    @property
    def fell_out(self) -> bool:
        """Whether it has fallen out of the bottom of the level, where it stays."""
        return self._mover.fell_out()

    def __repr__(self) -> str:
        return f"<PlatformerBody at {tuple(self.position)}, {self.pose}>"


def _axis(name: str, value: Any) -> float:
    """An input from -1 to 1. A key's True or False will do."""
    amount = float(value) if isinstance(value, bool) else checks.number(name, value)
    return min(max(amount, -1.0), 1.0)


def _make_body(cls: Any, level: Level, legs: Legs, size: list[float], blocked_by: int) -> Any:
    body = cls.__new__(cls)
    body._fit(level, legs, size[0], size[1], mask_of(blocked_by))
    return body


declare(
    PlatformerBody,
    {
        "level": given("_level"),
        "legs": given("legs"),
        "size": Fact(lambda body: list(body.size)),
        "blocked_by": given("_mask"),
        "footing": Inline("_mover"),
        "facing": "_side",
        "staggered": "_staggered",
        "velocity": slot("_velocity", list, lambda parts: Vec(*parts)),
    },
    name="PlatformerBody",
    make=_make_body,
    given=("level", "legs", "size", "blocked_by"),
    not_state=("_level", "_mask", "legs"),
)
