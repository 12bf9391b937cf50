"""What an enemy wants to do this frame."""

from __future__ import annotations

from typing import Any

from aggro.base.axes import Axes
from aggro.base.buttons import (
    CLIMB_DOWN,
    CLIMB_UP,
    CLING_DOWN,
    CLING_LEFT,
    CLING_RIGHT,
    CLING_UP,
    DROP_DOWN,
    HOLD_JUMP,
    PRESS_JUMP,
)
from aggro.base.events import Event, Hit, Shot
from aggro.base.numeric import sqrt
from aggro.base.trig import cos, sin
from aggro.base.tuples import new_pair
from aggro.base.vector import Vec

_CREEP = 0.3  # A step that is less than this share of a full one gives no direction.


class Intent:
    """The result of ``think`` or ``update``. It never changes, so a game may keep it.

    It stores bare numbers and makes each vector when asked, since most games read only a few.
    """

    __slots__ = (
        "_axes", "_blow", "_buttons", "_dt", "_events", "_facing_x", "_facing_y", "_pitch",
        "_pixels_x", "_pixels_y", "_pose", "_spatial", "_state", "_step_x", "_step_y", "_step_z",
        "_target", "_velocity", "_way_x", "_way_y", "_way_z",
    )  # fmt: skip

    def __init__(self) -> None:
        # An enemy fills in an intent directly. This is one that stands still.
        self._axes = Axes("down")
        self._spatial = False
        self._state, self._pose = "", "idle"
        self._target: Any = None
        self._velocity: Vec | None = None  # This is only set where it can't be told from the step.
        self._events: tuple[Event, ...] = ()
        self._blow = self._buttons = self._pixels_x = self._pixels_y = 0
        self._dt = self._step_x = self._step_y = self._step_z = 0.0
        self._way_x = self._way_y = self._way_z = 0.0
        self._facing_x, self._facing_y, self._pitch = 1.0, 0.0, 0.0

    @property
    def state(self) -> str:
        """The name of the brain's state."""
        return self._state

    @property
    def pose(self) -> str:
        """For the animation: idle, move, jump, fall, attack, hurt or dead."""
        return self._pose

    @property
    def blow(self) -> int:
        """The number of the blow being swung, from 1, or 0 if there is none."""
        return self._blow

    @property
    def target(self) -> Any:
        """The target that it has in mind, as the game passed it, or None."""
        return self._target

    @property
    def step(self) -> Vec:
        """How far to move in this call, in the level's units."""
        return self._axes.vec(self._step_x, self._step_y, self._step_z, self._spatial)

    @property
    def step_px(self) -> Vec:
        """``step`` on the ground in whole pixels. What is left over is carried to later calls."""
        return new_pair(Vec, self._pixels_x, self._pixels_y)

    @property
    def velocity(self) -> Vec:
        """``step`` in units a second. In a ``World``, it is that of the latest fixed step."""
        if self._velocity is not None:
            return self._velocity
        dt = self._dt if self._dt > 0.0 else 1.0
        x, y, z = self._step_x / dt, self._step_y / dt, self._step_z / dt
        return self._axes.vec(x, y, z, self._spatial)

    @property
    def direction(self) -> Vec:
        """The unit vector that it is steering along, or zero if it wants to stand."""
        x, y, z = self._way_x, self._way_y, self._way_z
        length = sqrt(x * x + y * y + z * z)
        if length > 0.0:
            x, y, z = x / length, y / length, z / length
        return self._axes.vec(x, y, z, self._spatial)

    @property
    def facing(self) -> Vec:
        """The unit vector that it looks along."""
        return facing_vec(self._axes, self._facing_x, self._facing_y, self._pitch, self._spatial)

    @property
    def angle(self) -> float:
        """``facing`` in degrees from +x, anticlockwise on the screen."""
        return self._axes.angle(self._facing_x, self._facing_y)

    @property
    def heading(self) -> float:
        """Degrees: Ursina's ``rotation_y`` with ``y="height"``, and otherwise Panda3D's ``H``."""
        return self._axes.heading(self._facing_x, self._facing_y)

    @property
    def pitch(self) -> float:
        """Degrees above the horizon. Ursina's ``rotation_x`` is ``-pitch``."""
        return self._pitch

    @property
    def jump(self) -> bool:
        """True for the one call on which a walker jumps."""
        return bool(self._buttons & PRESS_JUMP)

    @property
    def hold(self) -> bool:
        """Whether a walker is holding its jump, to go higher."""
        return bool(self._buttons & HOLD_JUMP)

    @property
    def drop(self) -> bool:
        """Whether a walker wants to fall through the one-way platform that it is on."""
        return bool(self._buttons & DROP_DOWN)

    @property
    def climb(self) -> int:
        """1 while a walker goes up a ladder, -1 while it goes down one, and otherwise 0."""
        return 1 if self._buttons & CLIMB_UP else -1 if self._buttons & CLIMB_DOWN else 0

    @property
    def cling(self) -> Vec:
        """The unit vector toward the surface that a crawler holds, to the nearest 45 degrees.

        It is zero otherwise. While it isn't, ``step`` is the whole move, so apply no gravity.
        """
        held = self._buttons
        x = float(bool(held & CLING_RIGHT) - bool(held & CLING_LEFT))
        y = (bool(held & CLING_UP) - bool(held & CLING_DOWN)) * self._axes.up + 0.0
        length = sqrt(x * x + y * y) or 1.0
        return new_pair(Vec, x / length, y / length)

    @property
    def events(self) -> tuple[Event, ...]:
        """Everything that happened to this enemy since its last call, in order."""
        return self._events

    @property
    def hit(self) -> Hit | None:
        """The blow that it landed, if any."""
        for event in self._events:
            if type(event) is Hit:
                return event
        return None

    @property
    def shots(self) -> tuple[Shot, ...]:
        """The bullets that it fired."""
        return tuple([event for event in self._events if type(event) is Shot])

    def __reduce__(self) -> tuple[Any, ...]:
        """So that a game which keeps its last intent can be copied and pickled."""
        return Intent, (), (
            self._axes.name, self._spatial, self._state, self._pose, self._target, self._events,
            self._blow, self._buttons, self._pixels_x, self._pixels_y, self._dt, self._step_x,
            self._step_y, self._step_z, self._way_x, self._way_y, self._way_z, self._facing_x,
            self._facing_y, self._pitch, self._velocity,
        )  # fmt: skip

    def __setstate__(self, values: tuple[Any, ...]) -> None:
        (
            y, self._spatial, self._state, self._pose, self._target, self._events,
            self._blow, self._buttons, self._pixels_x, self._pixels_y, self._dt, self._step_x,
            self._step_y, self._step_z, self._way_x, self._way_y, self._way_z, self._facing_x,
            self._facing_y, self._pitch, self._velocity,
        ) = values  # fmt: skip
        self._axes = Axes(y)

    def _cover_whole_call(
        self, step: tuple[float, ...], pixels: tuple[int, int], earlier: int, has_stepped: bool
    ) -> None:
        """Turn the intent of a world's latest step into that of the call, which took any number.

        ``earlier`` has the buttons of the steps before it. A jump is pressed in exactly one call.
        """
        self._velocity = self.velocity
        self._step_x, self._step_y, self._step_z = step
        self._pixels_x, self._pixels_y = pixels
        held = self._buttons
        self._buttons = held | earlier & PRESS_JUMP if has_stepped else held & ~PRESS_JUMP

    def _steer_along_step(self, speed: float) -> None:
        """Point ``direction`` along a step that a crowd has bent, for a game that moves by that."""
        x, y, least = self._step_x, self._step_y, _CREEP * speed * self._dt
        self._way_x, self._way_y = (x, y) if x * x + y * y > least * least else (0.0, 0.0)

    def __repr__(self) -> str:
        return f"<Intent state={self._state!r} pose={self._pose!r} step={self.step}>"


def facing_vec(axes: Axes, x: float, y: float, pitch: float, spatial: bool) -> Vec:
    if pitch == 0.0 or not spatial:
        return axes.vec(x, y, 0.0, spatial)
    flat = cos(pitch)
    return axes.vec(x * flat, y * flat, sin(pitch), True)
