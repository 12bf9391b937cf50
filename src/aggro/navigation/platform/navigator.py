"""The navigator of an enemy that is seen from the side, which runs, jumps, drops and climbs."""

from __future__ import annotations

from operator import attrgetter
from typing import Any

from aggro.base.buttons import DROP_DOWN, HOLD_JUMP, PRESS_JUMP
from aggro.base.numeric import INFINITY, sqrt
from aggro.base.place import Place
from aggro.base.polygon import Point
from aggro.base.status import DONE, FAILED, RUNNING
from aggro.bodies.rails import step_on_rails
from aggro.bodies.side.body import SideBody
from aggro.bodies.side.constants import DROP, JUMP
from aggro.bodies.side.footing import dig_out, set_down
from aggro.bodies.side.stride import JumpArc
from aggro.bodies.side.surface import Link
from aggro.navigation.navigator import Navigator
from aggro.navigation.platform.feelers import (
    Feelers,
    off_the_deck,
    off_the_end,
    off_the_ladder,
    onto,
)
from aggro.navigation.platform.follower import Follower
from aggro.navigation.platform.pilot import Pilot
from aggro.state.declaration import Fact, Facts, declare
from aggro.state.facts import Inline, Nested

# The settings of a Walker that its follower and its jump graph are made from.
_FOOTING = attrgetter("legs", "size", "blocked_by", "max_drop", "must_return", "opens_doors")


class PlatformNavigator(Navigator):
    """With aggro's physics it moves the body itself. With the game's, its pilot presses buttons."""

    __slots__ = ("_graphs", "follower", "pilot", "rail", "side_body")

    def __init__(self, body: SideBody, graphs: Any) -> None:
        super().__init__(body)
        self.side_body, self._graphs = body, graphs
        self.follower: Follower = None  # type: ignore[assignment]  # It waits for the body's size.
        self.pilot: Pilot | None = None
        self.rail: Point | None = (
            None  # In a tick in which it crawls, where the game should put it.
        )

    def use(self, follower: Follower) -> None:
        self.follower, self.side_body.mover = follower, follower.mover
        follower.paths = self._graphs.paths
        self.side_body.jump_height = follower.graph.planner.highest.apex

    def settle(self) -> None:
        body = self.side_body
        if self.follower is None:
            self.take_saved_size(body.half_w, body.half_h)
        self.catch_up()
        set_down(body.mover, body.x, body.y)
        self.follower.set_exact(True)
        self.follower.lose_course()
        self.pilot = None
        body.follow_mover()

    def catch_up(self) -> None:
        body = self.side_body
        body.revision = body.space.revision
        if body.mover.catch_up():
            if body.owned:
                dig_out(body.mover)
                body.follow_mover()
            self.follower.level_changed()

    def observe(self, at: Place, sized: bool, dt: float) -> None:
        body = self.side_body
        body.put(at, sized, dt)
        self.catch_up()
        mover = body.mover
        feet = at.y * mover.ground.up - (at.half_h if at.half_h > 0.0 else body.half_h)
        if self.pilot is None:
            self.pilot = Pilot(self.follower)
            self.follower.set_exact(False)
            mover.x, mover.h = at.x, feet
            mover.launch(0.0)
        self.pilot.observe(at.x, feet, body.grounded, dt)

    def finish(self, dt: float) -> None:
        body, mover = self.side_body, self.side_body.mover
        if self.pilot is not None:
            self._steer_game(self.pilot, dt)
        else:
            if body.shove_left > 0.0:
                self._be_thrown(min(dt, body.shove_left))
            surface = mover.surface
            if dt > body.spent and (surface is None or not surface.safe or surface.bounce):
                facing = body.facing_x
                self._advance(0.0, dt - body.spent)
                body.facing_x = facing  # Drifting backward must not turn it from a target.
            body.step_x, body.step_y = body.x - body.start_x, body.y - body.start_y
            if mover.surface is None and mover.held and mover.speed > 0.0:
                body.buttons |= HOLD_JUMP
        if self.follower.boarding is not None or self.follower.hop_rest >= 0.0:
            self.follower.pass_time(dt)
        body.note_harm(dt)

    def _steer_game(self, pilot: Pilot, dt: float) -> None:
        body = self.side_body
        if body.shove_left > 0.0:
            time = min(dt, body.shove_left)
            body.shove_left -= time
            body.step_x, body.step_y = body.shove_x * time, 0.0
            self.follower.lose_course()
            return
        if self.rail is not None:
            (x, y), self.rail, tile = self.rail, None, body.space.tile
            step_on_rails(body, x, y, tile / 32.0, max(body.mover.stride.run * dt, tile / 16.0))
            pilot.rest()
            return
        pilot.steer(body.pace, dt)
        body.step_x, body.step_y = pilot.dx, pilot.dh * body.mover.ground.up + 0.0
        body.show_move(pilot.dx, pilot.climb)
        body.blocked = pilot.stalled > 0.0
        body.buttons |= (PRESS_JUMP if pilot.jump else 0) | (HOLD_JUMP if pilot.hold else 0)
        body.buttons |= DROP_DOWN if pilot.drop else 0

    def _advance(self, speed: float, dt: float) -> float:
        body, mover, follower = self.side_body, self.side_body.mover, self.follower
        x, h = mover.x, mover.h
        follower.took = -1
        left = follower.advance(speed, dt)
        body.spent += dt - left
        body.follow_mover()
        climbs = mover.surface is not None and mover.surface.upright
        body.show_move(0.0 if climbs else mover.x - x, mover.h - h if climbs else 0.0)
        if follower.took >= 0:
            body.buttons |= PRESS_JUMP if follower.took == JUMP else 0
            body.buttons |= DROP_DOWN if follower.took == DROP else 0
        return left

    def _be_thrown(self, dt: float) -> None:
        body = self.side_body
        body.shove_left -= dt
        body.spent += dt
        body.mover.skid(body.shove_x, dt)
        self.follower.lose_course()
        body.follow_mover()

    def move(self, dx: float, dy: float, speed: float, dt: float) -> None:
        """Walk left or right. A ledge or a hazard stops it, as a wall does."""
        if dx != 0.0 or dy != 0.0:
            body = self.side_body
            body.set_facing(dx, dy)
            self.follower.walk_along(body.facing_x)
            body.bumped = body.blocked = self.proceed(speed, dt) != RUNNING

    def charge(self, dx: float, dy: float, speed: float, dt: float) -> None:
        self.move(dx, dy, speed, dt)

    def push(self, velocity_x: float, velocity_y: float) -> None:
        """It keeps its sideways speed for as long as it rises, and then steers."""
        body, mover = self.side_body, self.side_body.mover
        speed = velocity_y * mover.ground.up
        body.push(velocity_x, 0.0)
        if velocity_x != 0.0:
            rising = JumpArc(mover.stride, speed, False).apex_tick * mover.stride.tick
            body.shove_left = max(body.shove_left, rising)
        if self.pilot is None and (speed > 0.0 or (speed < 0.0 and mover.surface is None)):
            mover.launch(speed)
            self.follower.lose_course()

    def can_reach(self, x: float, y: float) -> bool:
        return self.follower.has_way_to(x, y * self.side_body.mover.ground.up, False)

    def has_time(self) -> bool:
        return bool(self.follower.paths.budget.errands > 0)

    def spend(self, work: int) -> None:
        self.follower.paths.budget.charge_errand(work)

    def way_length(self, x: float, y: float, longest: float) -> float:
        body = self.side_body
        if not self.follower.has_way_to(x, y * body.mover.ground.up, True):
            return INFINITY
        return sqrt((x - body.x) * (x - body.x) + (y - body.y) * (y - body.y))

    def go_to(self, x: float, y: float, z: float, speed: float, dt: float, within: float) -> int:
        body, mover = self.side_body, self.side_body.mover
        dx, dy = x - body.x, y - body.y
        if within > 0.0 and dx * dx + dy * dy <= within * within and mover.surface is not None:
            body.spare = dt
            return DONE
        if self.pilot is not None:  # It aims that much nearer, so as never to stop out of reach.
            within = max(within - self.pilot.tolerance(speed * dt), 0.0)
        self.follower.head_for(x, y * mover.ground.up, within)
        self.follower.plan_in_budget()
        if not self.follower.has_way and self.follower.tries_again():
            self.follower.plan_in_budget()
        return self.proceed(speed, dt)

    def proceed(self, speed: float, dt: float) -> int:
        """Carry on with whatever the follower has been given."""
        body, follower = self.side_body, self.follower
        if body.shove_left > 0.0:
            return RUNNING
        body.pace = speed
        if self.pilot is None:
            body.spare = self._advance(speed, dt)
            if not follower.is_there(body.space.speck):
                return RUNNING
        elif self.pilot.has_arrived(speed * dt):
            body.spare, body.pace = dt, 0.0
        else:
            return RUNNING
        return DONE if follower.has_way else FAILED

    def stop(self) -> None:
        self.follower.forget()

    def on_floors(self) -> Any:
        return self

    def is_on_safe_footing(self) -> bool:
        surface = self.side_body.mover.surface
        return surface is not None and surface.safe

    def knows_exits(self) -> bool:
        """Whether the ways off its floor have been planned. If not, it should ask again."""
        surface, follower = self.side_body.mover.surface, self.follower
        return surface is None or follower.pay_for_exits(surface)

    def is_on_ladder(self) -> bool:
        surface = self.side_body.mover.surface
        return surface is not None and surface.upright

    def is_cramped(self) -> bool:
        """Whether its floor has no room to walk on."""
        surface, follower = self.side_body.mover.surface, self.follower
        if surface is None:
            return False
        return follower.brink(surface, 1.0) - follower.brink(surface, -1.0) < 0.5 * self.body.half_w

    def roomier_side(self) -> float:
        """The way to the farther end of its floor."""
        mover, surface = self.side_body.mover, self.side_body.mover.surface
        if surface is None:
            return self.body.facing_x
        return 1.0 if surface.right - mover.x > mover.x - surface.left else -1.0

    def feel(self, feelers: Feelers, ray: int) -> float:
        """How far ahead the lower (-1), level (0) or upper (1) ray meets something, or infinity."""
        return feelers.blocked_at(self.side_body.mover, self.body.facing_x, ray)

    def jump_onto(self, feelers: Feelers, ahead: float) -> bool:
        """This and the next two begin a move for ``proceed`` to make, and say if they found one."""
        mover, side = self.side_body.mover, self.body.facing_x
        x, near = mover.x + side * ahead, feelers.length(mover)
        if mover.surface is None or mover.surface.moves:
            return False
        return self._take(onto(self.follower, mover.surface, side, x, near))

    def hop(self) -> None:
        """Jump straight up, if it is on a floor."""
        body, mover = self.side_body, self.side_body.mover
        if mover.surface is not None and not mover.surface.upright:
            self.follower.forget()
            body.buttons |= PRESS_JUMP | HOLD_JUMP
            if self.pilot is None:
                mover.launch(mover.stride.jump)
                self.follower.lose_course()

    def leave_floor(self) -> bool:
        surface = self.side_body.mover.surface
        if surface is None or (surface.moves and surface.platform < 0):
            return False
        if surface.moves:
            return self._take(off_the_deck(self.follower, surface))
        return self._take(off_the_end(self.follower, surface, self.body.facing_x))

    def leave_ladder(self) -> bool:
        return self._take(off_the_ladder(self.follower))

    def _take(self, link: Link | None) -> bool:
        if link is not None:
            self.follower.follow(link)
        return link is not None

    def wall_ahead(self) -> str:
        return ""  # It never walks into anything, since it stops short.

    def stopped_by(self) -> str:
        if self.waits_for_platform():
            surface = self.side_body.mover.surface
            is_riding = surface is not None and surface.moves
            return f"a stop, to {'ride' if is_riding else 'wait for'} a moving platform"
        if self.follower.rest_left > 0.0 and self.side_body.pace > 0.0:
            return "a rest between hops"
        return "a wall, a ledge or a hazard" if self.body.blocked else ""

    def waits_for_platform(self) -> bool:
        return self.follower.boarding is not None and self.follower.boarding.waits

    def wants_to_move(self) -> bool:
        return super().wants_to_move() or (
            self.side_body.pace > 0.0
            and not (self.follower.is_there(0.01) or self.waits_for_platform())
        )

    def prepare(self) -> None:
        if self.body.half_w > 0.0:
            self.take_saved_size(0.0, 0.0)
            self.follower.graph.prepare()

    def times_put_off(self) -> int:
        return self.follower.waited

    def hindrance(self) -> str:
        follower = self.follower
        if self.body.revision != self.body.space.revision:
            return ""  # Its plan is for a level that has since been edited.
        return follower.why_no_way() if follower.has_goal and not follower.has_way else ""

    def goal(self) -> Point:
        return self.follower.goal_x, self.follower.goal_h * self.side_body.mover.ground.up

    def reshape(self, model: Any, mask: int, size: tuple[float, float, float]) -> None:
        body, kind = self.side_body, model.side_body.kind
        if _FOOTING(body.kind) != _FOOTING(kind) or size[:2] != (body.half_w, body.half_h):
            follower, was = self._graphs.follower(kind, size[0], size[1]), body.mover
            set_down(follower.mover, body.x, body.y)  # It raises if the new body fits nowhere.
            body.resize(size[0], size[1], size[2])
            self.use(follower)
            self.settle()
            if was.surface is None and body.mover.surface is None:  # It flies on.
                body.mover.launch(was.speed)
                body.mover.steer(was.then, was.pace)
        body.mask = body.keeps_off = mask

    def take_settings(self, model: Any) -> None:
        super().take_settings(model)
        self.side_body.kind = model.side_body.kind

    def take_saved_size(self, half_w: float, half_h: float) -> None:
        body = self.side_body
        size = (half_w, half_h) if half_w and half_h else (body.half_w, body.half_h)
        self.use(self._graphs.follower(body.kind, *size))

    def ground_size(self) -> list[float]:
        """The half size that its jumps are planned for, which a game's rect doesn't change."""
        ground = self.follower.mover.ground
        return [ground.half_w, ground.half_h]

    def after_load(self, facts: Facts) -> None:
        body = self.side_body
        body.revision = body.space.revision
        if "footing" not in facts:  # Its kind was seen from above when it was saved.
            body.facing_x, body.facing_y = -1.0 if body.facing_x < 0.0 else 1.0, 0.0
            self.settle()
        elif self.pilot is not None:
            self.follower.exact = False
        elif body.mover.surface is None:
            dig_out(body.mover)  # The level may have been edited since its last tick.


declare(
    PlatformNavigator,
    {
        "footing": Inline("follower"),
        "ground_size": Fact(PlatformNavigator.ground_size),
        "game_physics": Nested("pilot", lambda navigator: Pilot(navigator.follower)),
    },
    loaded=PlatformNavigator.after_load,
    mend=lambda navigator: navigator.use(navigator.follower),
    not_state=("_graphs", "rail", "side_body"),
)
