"""The body of an enemy that is seen from the side. It faces left or right, and can be harmed."""

from __future__ import annotations

from typing import Any

from aggro.base.buttons import CLIMB_DOWN, CLIMB_UP, CLINGING
from aggro.base.numeric import INFINITY, sqrt
from aggro.base.place import Place
from aggro.bodies.body import Body
from aggro.bodies.side.mover import Mover
from aggro.bodies.side.riding import ride
from aggro.bodies.turning import Turning
from aggro.space.space import Space
from aggro.state.declaration import declare

_HAZARD_SECONDS = 0.5  # How often a hazard hurts a body that stays in it.


class SideBody(Body):
    """It copies its place from ``mover``, which runs the physics. ``kind`` is its ``Walker``."""

    __slots__ = ("_safe_for", "jump_height", "kind", "mover", "pace", "spent")

    def __init__(self, turning: Turning, space: Space, kind: Any) -> None:
        super().__init__(turning, space)
        self.kind, self.on_floors = kind, True
        # Its navigator sets these once its size is known, which may come from the game's rect.
        self.mover: Mover = None  # type: ignore[assignment]
        self.jump_height = 0.0
        self.pace = 0.0  # The speed that it was asked for in this tick.
        self.spent = 0.0  # How much of this tick its physics has had.
        self._safe_for = 0.0

    def follow_mover(self) -> None:
        self.x, self.y = self.mover.x, self.mover.ground.y_of(self.mover.h)

    def show_move(self, dx: float, climb: float) -> None:
        """Set the direction, the facing and the buttons that go with a move."""
        if climb != 0.0:
            self.way_x = 0.0 if dx == 0.0 else 1.0 if dx > 0.0 else -1.0
            self.way_y = self.mover.ground.up if climb > 0.0 else -self.mover.ground.up
            self.buttons |= CLIMB_UP if climb > 0.0 else CLIMB_DOWN
        elif abs(dx) > self.space.speck:
            self.way_x = self.facing_x = 1.0 if dx > 0.0 else -1.0

    def begin(self) -> None:
        Body.begin(self)
        self.pace = self.spent = 0.0
        self.buttons, self.blocked, self.bumped = 0, False, False
        if self.owned and self.mover.decks.fixtures.tracks:
            ride(self.mover)
            self.follow_mover()

    def pose(self) -> str:
        mover = self.mover
        if mover.surface is None and not self.buttons & CLINGING:
            return "jump" if mover.speed > 0.0 else "fall"
        return Body.pose(self)

    def note_harm(self, dt: float) -> None:
        mover = self.mover
        self._safe_for = max(self._safe_for - dt, 0.0)
        self.harmed = mover.harmed or mover.fall > 0.0 or mover.fell_out()

    def take_harm(self) -> list[tuple[float, str]]:
        mover, kind = self.mover, self.kind
        harms = []
        if mover.harmed and self._safe_for <= 1e-9:
            self._safe_for = _HAZARD_SECONDS
            harms.append((kind.hazard_damage, "hazard"))
        if mover.fall > 0.0 and kind.fall_damage > 0.0:
            safe = 2.0 * self.jump_height if kind.safe_fall is None else kind.safe_fall
            harms.append(((mover.fall - safe) * kind.fall_damage, "fall"))
        if self.owned and mover.fell_out():
            harms.append((INFINITY, "pit"))
        mover.harmed, mover.fall = False, 0.0
        return harms

    def shove(self, dx: float, dy: float) -> None:
        """All of a blow's force goes sideways."""
        side = -self.facing_x if dx == 0.0 else 1.0 if dx > 0.0 else -1.0
        Body.shove(self, side * sqrt(dx * dx + dy * dy), 0.0)

    def carries(self, other: Place) -> bool:
        above = (other.y - self.y) * self.space.axes.up
        is_over = abs(other.x - self.x) <= self.half_w + other.half_w and above >= self.half_h
        return is_over and above - other.half_h <= 1.25 * self.half_h

    def is_jostled(self) -> bool:
        surface = self.mover.surface
        return self.separates and surface is not None and not (surface.upright or surface.moves)

    def stay(self) -> None:
        self.jostle(-self.step_x, 0.0)

    def jostle(self, dx: float, dy: float) -> None:
        """Give way along its floor, but never so far that it overhangs a ledge."""
        mover, surface = self.mover, self.mover.surface
        if surface is not None and not surface.upright:
            x, y = self.x, self.y
            to = surface.secure(x + dx, mover.ground.half_w)
            # It may always go back to where its step began, even if it overhung there.
            start = surface.clamp(x - self.step_x, 0.0)
            to = max(to, x, start) if dx > 0.0 else min(to, x, start)
            self.x = min(max(to, min(x, x + dx)), max(x, x + dx))
            if self.owned:
                mover.stand(surface, self.x)
                self.follow_mover()
            self.step_x += self.x - x
            self.step_y += self.y - y

    def set_facing(self, dx: float, dy: float) -> None:
        if abs(dx) > 1e-9 * abs(dy):
            self.facing_x = 1.0 if dx > 0.0 else -1.0

    def face(self, dx: float, dy: float, dt: float) -> None:
        # It doesn't flick from side to side at something that is overhead, or on top of it.
        if not self.is_facing(dx, dy):
            self.facing_x = -self.facing_x

    def is_facing(self, dx: float, dy: float) -> bool:
        return dx * self.facing_x >= -0.1 * abs(dy) - 0.25 * self.half_w


declare(
    SideBody,
    {"grounded": "grounded", "buttons": "buttons", "hazard_pause": "_safe_for"},
    not_state=("jump_height", "kind", "mover"),
)
