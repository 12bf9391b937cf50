"""The body of an enemy that is seen from the side. Behaviors drive it as they do any other."""

from __future__ import annotations

from operator import attrgetter
from typing import Any

from aggro.base.buttons import CLIMB_DOWN, CLIMB_UP, DROP_DOWN, HOLD_JUMP, PRESS_JUMP
from aggro.base.numeric import INFINITY, sqrt
from aggro.base.place import Place
from aggro.base.status import DONE, FAILED, RUNNING
from aggro.bodies.body import Body
from aggro.bodies.side.constants import DROP, JUMP
from aggro.bodies.side.footing import dig_out, set_down
from aggro.bodies.side.mover import Mover
from aggro.bodies.side.surface import Link
from aggro.bodies.turning import Turning
from aggro.navigation.grid.pathfinder import Pathfinder
from aggro.navigation.platform.follower import Follower
from aggro.navigation.platform.pilot import Pilot
from aggro.state.declaration import Fact, Facts, declare
from aggro.state.facts import (
    Inline,
    Nested,
)

_HAZARD_SECONDS = 0.5  # How often a hazard hurts a body that stays in it.

_FOOTING = attrgetter("legs", "size", "blocked_by", "max_drop", "must_return")


class SideBody(Body):
    """With its own physics it moves as it is told to. With the game's, ``finish`` steers it."""

    __slots__ = (
        "_graphs", "_kind", "_pace", "_safe_for", "_separates", "_spent", "follower", "mover",
        "pilot",
    )  # fmt: skip

    def __init__(self, turning: Turning, paths: Pathfinder, kind: Any, graphs: Any) -> None:
        super().__init__(turning, paths)
        self._kind, self._graphs = kind, graphs
        self._separates: bool = kind.separation
        # These wait for `settle`, since the body may take its size from a rect.
        self.follower: Follower = None  # type: ignore[assignment]
        self.mover: Mover = None  # type: ignore[assignment]
        self.pilot: Pilot | None = None
        self._pace = 0.0  # The speed that it was asked for in this tick...
        self._spent = 0.0  # ...and how much of the tick its physics has had.
        self._safe_for = 0.0

    def settle(self) -> None:
        if self.follower is None:
            self.follower = self._graphs.follower(self._kind, self.half_w, self.half_h)
            self.mover = self.follower.mover
        self._catch_up()
        set_down(self.mover, self.x, self.y)
        self.follower.set_exact(True)
        self.follower.lose_course()
        self.pilot = None
        self._take_place()

    def reshape(self, model: Any, mask: int, size: tuple[float, float, float]) -> None:
        kind = model._kind
        is_changed = _FOOTING(self._kind) != _FOOTING(kind)
        if is_changed or size[:2] != (self.half_w, self.half_h):
            follower, was = self._graphs.follower(kind, size[0], size[1]), self.mover
            set_down(follower.mover, self.x, self.y)  # It raises if the new body fits nowhere.
            self.resize(size[0], size[1], size[2])
            self.follower, self.mover = follower, follower.mover
            self.settle()
            if was.surface is None and self.mover.surface is None:  # It flies on.
                self.mover.launch(was.speed)
                self.mover.steer(was.then, was.pace)
        self.mask, self._kind, self._separates = mask, kind, kind.separation

    def take_kind(self, kind: Any) -> None:
        self.turning, self._kind = kind._turning, kind

    def take_saved_size(self, half_w: float, half_h: float) -> None:
        size = (half_w, half_h) if half_w and half_h else (self.half_w, self.half_h)
        self.follower = self._graphs.follower(self._kind, *size)
        self.mover = self.follower.mover

    def ground_size(self) -> tuple[float, float]:
        """The half size that its jumps are planned for, which a game's rect doesn't change."""
        return self.mover.ground.half_w, self.mover.ground.half_h

    def _take_place(self) -> None:
        self.x, self.y = self.mover.x, self.mover.ground.y_of(self.mover.h)

    def _catch_up(self) -> None:
        self.revision = self.cells.revision
        if self.mover.catch_up():
            if self.owned:
                dig_out(self.mover)
                self._take_place()
            self.follower.level_changed()

    def put(self, at: Place, sized: bool, dt: float) -> None:
        Body.put(self, at, sized, dt)
        self._catch_up()
        mover = self.mover
        feet = at.y * mover.ground.up - (at.half_h if at.half_h > 0.0 else self.half_h)
        if self.pilot is None:
            self.pilot = Pilot(self.follower)
            self.follower.set_exact(False)
            mover.x, mover.h = at.x, feet
            mover.launch(0.0)
        self.pilot.observe(at.x, feet, self.grounded, dt)

    def begin(self) -> None:
        if self.revision != self.cells.revision:
            self._catch_up()
        Body.begin(self)
        self._pace = self._spent = 0.0
        self.buttons = 0
        self.blocked = self.bumped = False

    def finish(self, dt: float) -> None:
        mover = self.mover
        if self.pilot is not None:
            self._steer_game(self.pilot, dt)
        else:
            if self._shove_left > 0.0:
                self._be_thrown(min(dt, self._shove_left))
            if dt > self._spent and (mover.surface is None or not mover.surface.safe):
                facing = self.facing_x
                self._advance(0.0, dt - self._spent)
                self.facing_x = facing  # Drifting backward must not take its eyes off a target.
            self.step_x, self.step_y = self.x - self._start_x, self.y - self._start_y
            if mover.surface is None and mover.held and mover.speed > 0.0:
                self.buttons |= HOLD_JUMP
        self._safe_for = max(self._safe_for - dt, 0.0)
        self.harmed = mover.harmed or mover.fall > 0.0 or mover.fell_out()

    def _steer_game(self, pilot: Pilot, dt: float) -> None:
        if self._shove_left > 0.0:
            time = min(dt, self._shove_left)
            self._shove_left -= time
            self.step_x, self.step_y = self._shove_x * time, 0.0
            self.follower.lose_course()
            return
        pilot.steer(self._pace, dt)
        self.step_x, self.step_y = pilot.dx, pilot.dh * self.mover.ground.up + 0.0
        self._show_move(pilot.dx, pilot.climb)
        self.blocked = pilot.stalled > 0.0
        self.buttons |= (PRESS_JUMP if pilot.jump else 0) | (HOLD_JUMP if pilot.hold else 0)
        self.buttons |= DROP_DOWN if pilot.drop else 0

    def _advance(self, speed: float, dt: float) -> float:
        mover, follower = self.mover, self.follower
        x, h = mover.x, mover.h
        follower.took = -1
        left = follower.advance(speed, dt)
        self._spent += dt - left
        self._take_place()
        climbs = mover.surface is not None and mover.surface.upright
        self._show_move(0.0 if climbs else mover.x - x, mover.h - h if climbs else 0.0)
        if follower.took >= 0:
            self.buttons |= PRESS_JUMP if follower.took == JUMP else 0
            self.buttons |= DROP_DOWN if follower.took == DROP else 0
        return left

    def _show_move(self, dx: float, climb: float) -> None:
        if climb != 0.0:
            self.way_x = 0.0 if dx == 0.0 else 1.0 if dx > 0.0 else -1.0
            self.way_y = self.mover.ground.up if climb > 0.0 else -self.mover.ground.up
            self.buttons |= CLIMB_UP if climb > 0.0 else CLIMB_DOWN
        elif abs(dx) > self.cells.speck:
            self.way_x = self.facing_x = 1.0 if dx > 0.0 else -1.0

    def pose(self) -> str:
        mover = self.mover
        if mover.surface is None:
            return "jump" if mover.speed > 0.0 else "fall"
        return Body.pose(self)

    def take_harm(self) -> list[tuple[float, str]]:
        mover, kind = self.mover, self._kind
        harms = []
        if mover.harmed and self._safe_for <= 1e-9:
            self._safe_for = _HAZARD_SECONDS
            harms.append((kind.hazard_damage, "hazard"))
        if mover.fall > 0.0 and kind.fall_damage > 0.0:
            safe = kind.safe_fall
            if safe is None:
                safe = 2.0 * self.follower.graph.planner.highest.apex
            harms.append(((mover.fall - safe) * kind.fall_damage, "fall"))
        if self.owned and mover.fell_out():
            harms.append((INFINITY, "pit"))
        mover.harmed, mover.fall = False, 0.0
        return harms

    def shove(self, dx: float, dy: float) -> None:
        """All of a blow's force goes sideways."""
        side = -self.facing_x if dx == 0.0 else 1.0 if dx > 0.0 else -1.0
        Body.shove(self, side * sqrt(dx * dx + dy * dy), 0.0)

    def _be_thrown(self, dt: float) -> None:
        self._shove_left -= dt
        self._spent += dt
        self.mover.skid(self._shove_x, dt)
        self.follower.lose_course()
        self._take_place()

    def is_jostled(self) -> bool:
        return self._separates

    def jostle(self, dx: float, dy: float) -> None:
        """Give way along its floor, but never toward the brink."""
        mover, surface = self.mover, self.mover.surface
        if surface is not None and not surface.upright:
            x, y = self.x, self.y
            to = surface.secure(x + dx, mover.ground.half_w)
            mover.stand(surface, min(max(to, min(x, x + dx)), max(x, x + dx)))
            self._take_place()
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

    def move(self, dx: float, dy: float, speed: float, dt: float) -> None:
        """Walk left or right. A ledge or a hazard stops it, as a wall does."""
        if dx != 0.0 or dy != 0.0:
            self.set_facing(dx, dy)
            self.follower.walk_along(self.facing_x)
            self.bumped = self.blocked = self.proceed(speed, dt) != RUNNING

    def take(self, link: Link) -> None:
        """Have ``proceed`` make one link from its surface."""
        self.follower.follow(link)

    def go_to(self, x: float, y: float, z: float, speed: float, dt: float, within: float) -> int:
        follower, mover = self.follower, self.mover
        dx, dy = x - self.x, y - self.y
        if within > 0.0 and dx * dx + dy * dy <= within * within and mover.surface is not None:
            self.spare = dt
            return DONE
        follower.head_for(x, y * mover.ground.up, within)
        return self.proceed(speed, dt)

    def proceed(self, speed: float, dt: float) -> int:
        """Carry on with whatever the follower has been given."""
        follower = self.follower
        if self._shove_left > 0.0:
            return RUNNING
        self._pace = speed
        if self.pilot is None:
            self.spare = self._advance(speed, dt)
            if not follower.is_there(self.cells.speck):
                return RUNNING
        elif self.pilot.has_arrived(speed * dt):
            self.spare, self._pace = dt, 0.0
        else:
            return RUNNING
        return DONE if follower.has_way else FAILED

    def stop(self) -> None:
        self.follower.forget()

    def hindrance(self) -> str:
        follower = self.follower
        return follower.why_no_way() if follower.has_goal and not follower.has_way else ""


def _after_load(body: SideBody, facts: Facts) -> None:
    body._start_x, body._start_y, body._start_z = body.x, body.y, body.z
    if "footing" not in facts:  # Its kind was seen from above when it was saved.
        body.facing_x, body.facing_y = -1.0 if body.facing_x < 0.0 else 1.0, 0.0
        body.settle()
    elif body.pilot is not None:
        body.follower.exact = False
    elif body.mover.surface is None:
        dig_out(body.mover)  # The level may have been edited since its last tick.


def _mend(body: SideBody) -> None:
    body.mover = body.follower.mover


declare(
    SideBody,
    {
        "footing": Inline("follower"),
        "ground_size": Fact(lambda body: list(body.ground_size())),
        "game_physics": Nested("pilot", lambda body: Pilot(body.follower)),
        "grounded": "grounded",
        "buttons": "buttons",
        "hazard_pause": "_safe_for",
    },
    loaded=_after_load,
    mend=_mend,
    not_state=("_graphs", "_kind", "mover"),
)
