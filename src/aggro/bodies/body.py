"""``Body``: an enemy's place, size and facing, and how it moves when it is seen from above."""

from __future__ import annotations

from aggro.base.numeric import INFINITY, sqrt
from aggro.base.place import Place
from aggro.base.status import DONE, RUNNING
from aggro.base.trig import atan2, cos, sin
from aggro.bodies.turning import Turning
from aggro.space.layers import EDGE, Layer, mask_of
from aggro.space.space import Space
from aggro.state.declaration import Facts, declare, slot
from aggro.state.facts import revision, slots

_SHOVE_SECONDS = 0.15
_STALL_SECONDS = 0.25
_LEVEL_DEGREES = 1e-3  # An eased tilt would otherwise never quite end.
_STEPS_BETWEEN_GLIDES = 8
_WIDEST_ROOM = 2.5  # In tiles, from its middle to a corner along both axes.
_TICKS_BETWEEN_WIDENINGS = 6
_GRAZE = 0.09  # The sine of the shallowest angle at which a wall stops a charge: 5 degrees.


class Body(Place):
    """A box that turns, walks in straight lines and slides along walls. Its navigator drives it.

    Each tick runs ``begin``, then the behaviors' calls, then the navigator's ``finish``, which
    leaves the move in ``step_x`` and the rest. If the game's physics moves the body, ``put`` first
    reports where it is, and ``finish`` undoes the move, so that the game can make it.

    It knows the ground only as a ``Space``, so new ground needs no new body. For a new way to move,
    such as ``SideBody``'s, subclass it and ``declare`` any new state. The subclass's navigator must
    keep ``x``, ``y``, ``z``, the step, the facing and ``way_x`` and the rest up to date.
    """

    __slots__ = (
        "_room_mask", "_room_x0", "_room_x1", "_room_y0", "_room_y1", "_widens_in", "avoids",
        "blocked", "bumped", "buttons", "coast_homes", "coast_margin", "coast_speed", "coast_steps",
        "coast_stride", "coast_within", "coast_x", "coast_y", "coasted", "earlier_buttons",
        "earlier_x", "earlier_y", "earlier_z", "elbow_room", "facing_x", "facing_y", "glides_in",
        "grounded", "harmed", "held", "is_coasting", "is_turning", "keeps_off", "mask", "moved_x",
        "moved_y", "on_cells", "on_floors", "owned", "pitch", "revision", "separates", "shove_left",
        "shove_x", "shove_y", "space", "spare", "stalled", "start_x", "start_y", "start_z",
        "step_x", "step_y", "step_z", "turning", "unreckoned", "way_x", "way_y", "way_z",
    )  # fmt: skip

    def __init__(self, turning: Turning, space: Space) -> None:
        super().__init__()
        self.turning, self.space = turning, space
        self.mask = mask_of(Layer.ALL) | EDGE  # The layers that stop it.
        self.avoids = 0  # The layers that it would rather not walk on, but can be thrown onto.
        self.keeps_off = self.mask  # The layers that it doesn't walk into, for either reason.
        self.on_floors = False  # Whether it is seen from the side, and so walks only along floors.
        self.on_cells = False  # Whether it goes only from one cell's center to another's.
        self.separates = True  # Whether a crowd keeps it apart from others, if it has a size.
        self.revision = self.space.revision
        self.owned = True  # False while the game moves it, and aggro only says how.
        self.facing_x, self.facing_y, self.pitch = 1.0, 0.0, 0.0
        self.step_x = self.step_y = self.step_z = 0.0
        # The steps and buttons before that one, in a call of ``World.step`` that takes several.
        self.earlier_x = self.earlier_y = self.earlier_z = 0.0
        self.earlier_buttons = 0
        self.way_x = self.way_y = self.way_z = 0.0  # The direction it steers in, not normalized.
        self.spare = 0.0  # The time left over when it arrives at a goal.
        self.bumped = False  # Whether its last move touched a wall.
        self.blocked = False  # Whether a wall, or the game, all but stopped that move.
        self.moved_x = self.moved_y = 0.0  # The game's last move, if not the one asked for.
        self.elbow_room = 0.0  # How near a goal is near enough, while a crowd jostles it.
        self.stalled = 0.0  # For how long the game has refused to move it.
        self.held = False  # Whether the game holds it at a height of its own, such as on hills.
        self.grounded: bool | None = None  # Whether it is on the ground, if the game says.
        self.buttons = 0  # The bits of jump, climb and drop, for a body seen from the side.
        self.harmed = False  # Whether `take_harm` may have something.
        self.start_x = self.start_y = self.start_z = 0.0
        self.shove_x = self.shove_y = self.shove_left = 0.0
        # The rest is for walking on with no brain: see ``enemy/coasting.py``.
        self.is_coasting = False
        self.coast_steps = 0  # How many more steps it may coast for...
        self.glides_in = 0  # ...and how many of those it must walk, before it tries to glide.
        self.coast_margin = 0.0  # How far it and the targets may yet move before it must look.
        self.unreckoned = 0  # The steps that it has coasted since ``Agent.catch_up``.
        self.is_turning = False  # Whether it has yet to face the way that it glides.
        self.coast_x = self.coast_y = self.coast_within = 0.0  # Where to, and how near.
        self.coast_homes = False  # Whether that is its target, and so moves.
        self.coast_speed = self.coast_stride = self.coasted = 0.0  # The last is in seconds.
        self._widens_in = 0
        self._forget_room()

    def settle(self) -> None:
        """Get out of any wall, after a spawn, a teleport or a change to the level."""
        self.wake()
        self.revision = self.space.revision
        self.keeps_off = self.mask | self.space.dangers(self.avoids)
        self._forget_room()
        if self.owned and self.space.overlaps(self.x, self.y, self.half_w, self.half_h, self.mask):
            room = self.space.nearest_room(self.x, self.y, self.half_w, self.half_h, self.mask)
            if room is not None:
                self.x, self.y = room

    def put(self, at: Place, sized: bool, dt: float) -> None:
        """Take the place that the game reports, and compare its move with the step asked for."""
        moved_x, moved_y = at.x - self.x, at.y - self.y
        if self.step_z != 0.0:
            is_ignored = (at.z - self.z) * self.step_z < 0.5 * self.step_z * self.step_z
            self.held = is_ignored and (moved_x != 0.0 or moved_y != 0.0 or self.is_stalled())
        self.x, self.y, self.z, self.spatial = at.x, at.y, at.z, at.spatial
        self.owned = False
        if sized and (at.half_w != self.half_w or at.half_h != self.half_h):
            self.resize(at.half_w, at.half_h, 0.0)
            self._forget_room()
        slip = abs(moved_x - self.step_x) + abs(moved_y - self.step_y)
        if slip <= self.space.skin and self.step_z == 0.0:
            self.stalled = self.moved_x = self.moved_y = 0.0
        else:
            self._note_slip(moved_x, moved_y, slip, dt)

    def _note_slip(self, moved_x: float, moved_y: float, slip: float, dt: float) -> None:
        """The game has moved it by something other than the step that it asked for."""
        step_x, step_y = self.step_x, self.step_y
        asked = step_x * step_x + step_y * step_y + self.step_z * self.step_z
        refused = moved_x * step_x + moved_y * step_y < 0.1 * asked and self.z == self.start_z
        self.stalled = self.stalled + dt if refused else 0.0
        # A long jump is a teleport, not a step that overshot. The 2 allows for whole pixels.
        if slip > self.space.speck and asked > 0.0 and slip < 2.0 + 3.0 * sqrt(asked):
            self.moved_x, self.moved_y = moved_x, moved_y
        else:
            self.moved_x = self.moved_y = 0.0

    def is_stalled(self) -> bool:
        return self.stalled > _STALL_SECONDS

    def height_toward(self, place: Place) -> float:
        """The height to make for, to get to something. On a flat level it keeps to its own."""
        return self.z

    def tilt(self, pitch: float, wanted: float, dt: float) -> None:
        """Turn up or down from one pitch toward another, as fast as its turning allows."""
        pitch += self.turning.eased(wanted - pitch, dt)
        self.pitch = wanted if abs(wanted - pitch) < _LEVEL_DEGREES else pitch

    def begin(self) -> None:
        self.start_x, self.start_y, self.start_z = self.x, self.y, self.z
        self.way_x = self.way_y = self.way_z = 0.0

    def coast_to(self, x: float, y: float, speed: float, within: float) -> bool:
        """Take the point that it would coast to. Returns whether it walks simply enough to."""
        self.coast_x, self.coast_y, self.coast_speed, self.coast_within = x, y, speed, within
        self.coast_homes = False
        is_level = self.pitch == 0.0 and self.way_z == 0.0 and self.step_z == 0.0
        return is_level and self.shove_left <= 0.0 and not (self.turning.steers and speed > 0.0)

    def wake(self) -> None:
        """End any coasting. Whatever changes an enemy between its ticks must call this."""
        self.coast_steps = 0

    def stop_gliding(self) -> None:
        self.glides_in = _STEPS_BETWEEN_GLIDES

    def pose(self) -> str:
        moving = self.way_x != 0.0 or self.way_y != 0.0 or self.way_z != 0.0
        return "move" if moving else "idle"

    def take_harm(self) -> list[tuple[float, str]]:
        """The damage that the level has done to it, with each cause. Infinite damage is death."""
        return []

    def shove(self, dx: float, dy: float) -> None:
        """Be knocked this far over the next moment."""
        self.shove_x, self.shove_y = dx / _SHOVE_SECONDS, dy / _SHOVE_SECONDS
        self.shove_left = _SHOVE_SECONDS
        self.wake()

    def push(self, velocity_x: float, velocity_y: float) -> None:
        """Be thrown at a velocity, for as long as a knock-back lasts."""
        if velocity_x != 0.0 or velocity_y != 0.0:
            self.shove_x, self.shove_y, self.shove_left = velocity_x, velocity_y, _SHOVE_SECONDS
            self.wake()

    def square_up(self, target: Place) -> None:
        """Move a target to where this body takes it to be. By turns, that is a cell's center."""

    def carries(self, other: Place) -> bool:
        """Whether something is standing on its head, where it needn't be seen to be felt."""
        return False

    def is_wading(self) -> bool:
        """Whether it has been put on ground that it avoids, which it must cross to get off."""
        mask = self.keeps_off & ~self.mask
        return mask != 0 and self.space.overlaps(self.x, self.y, self.half_w, self.half_h, mask)

    def free_share(self, dx: float, dy: float) -> float:
        """The share of a straight walk that it could make. It is exactly 1 if nothing stops it."""
        mask = self._walking_mask()
        return self.space.sweep(self.x, self.y, self.half_w, self.half_h, dx, dy, mask)

    def bank_step(self) -> None:
        """Add its step to the earlier ones, as it is about to take another in the same call."""
        self.earlier_x += self.step_x
        self.earlier_y += self.step_y
        self.earlier_z += self.step_z
        self.earlier_buttons |= self.buttons

    def clear_bank(self) -> None:
        self.earlier_x = self.earlier_y = self.earlier_z = 0.0
        self.earlier_buttons = 0

    def takes_turns(self) -> bool:
        """Whether its latest tick was a turn, so that its times are counts of turns."""
        return False

    def is_jostled(self) -> bool:
        """Whether a crowd may push it about."""
        return self.separates and self.half_w > 0.0

    def jostle(self, dx: float, dy: float) -> None:
        """Be pushed by a neighbor, after the tick."""
        if dx != 0.0 or dy != 0.0:
            x, y, bumped, blocked = self.x, self.y, self.bumped, self.blocked
            self.slide(dx, dy, 0.0)
            self.step_x += self.x - x
            self.step_y += self.y - y
            self.bumped, self.blocked = bumped, blocked
            self.elbow_room, self.glides_in = 2.5 * self.half_w, _STEPS_BETWEEN_GLIDES

    def stay(self) -> None:
        """Take back the step that it has just made."""
        self.x, self.y = self.x - self.step_x, self.y - self.step_y
        self.step_x = self.step_y = 0.0
        self.stop_gliding()

    def set_facing(self, dx: float, dy: float) -> None:
        """Face a direction at once. No direction leaves the facing as it is."""
        length = sqrt(dx * dx + dy * dy)
        if length > 0.0:
            self.facing_x, self.facing_y = dx / length, dy / length
            self.wake()

    def face(self, dx: float, dy: float, dt: float) -> None:
        """Turn toward a direction, as fast as its turning allows."""
        length = sqrt(dx * dx + dy * dy)
        if length > 0.0:
            self._turn(dx / length, dy / length, dt)

    def is_facing(self, dx: float, dy: float) -> bool:
        """Whether it has turned near enough to a direction to strike, or can't turn at all."""
        ahead = dx * self.facing_x + dy * self.facing_y
        return ahead >= abs(dx * self.facing_y - dy * self.facing_x) or self.turning.rate == 0.0

    def _turn(self, to_x: float, to_y: float, dt: float) -> None:
        turning, x, y = self.turning, self.facing_x, self.facing_y
        ahead, side = x * to_x + y * to_y, x * to_y - y * to_x
        if turning.ease > 0.0:
            turn = turning.eased(atan2(side, ahead), dt)
            turn_cos, turn_sin = cos(turn), sin(turn)
        elif ahead > 0.0 and abs(side) <= 0.015 * turning.rate * dt < 0.5:
            # The turn is surely within its rate, which is 0.01745 radians for each degree.
            turn_cos, turn_sin = -1.0, 0.0
        else:
            turning.prepare(dt)
            turn_cos = turning.turn_cos
            turn_sin = -turning.turn_sin if side < 0.0 else turning.turn_sin
        if ahead >= turn_cos or turn_cos == -1.0:
            self.facing_x, self.facing_y = to_x, to_y
        else:
            x, y = x * turn_cos - y * turn_sin, x * turn_sin + y * turn_cos
            mend = 1.5 - 0.5 * (x * x + y * y)  # Keeps the length at 1 without a square root.
            self.facing_x, self.facing_y = x * mend, y * mend

    def move(self, dx: float, dy: float, speed: float, dt: float) -> None:
        """Walk in a direction, without avoiding obstacles."""
        length = sqrt(dx * dx + dy * dy)
        if length > 0.0:
            dx, dy = dx / length, dy / length
            self._turn(dx, dy, dt)
            if self.turning.steers:
                dx, dy = self.facing_x, self.facing_y
            if speed > 0.0:
                self.way_x, self.way_y = dx, dy
                self.slide(dx * speed * dt, dy * speed * dt, 0.0)

    def charge(self, dx: float, dy: float, speed: float, dt: float) -> None:
        """Run in a direction, and stop dead at any wall that it does more than graze."""
        space, share = self.space, self.free_share(dx * speed * dt, dy * speed * dt)
        crashes = share < 1.0 and dx * space.normal_x + dy * space.normal_y < -_GRAZE
        self.move(dx, dy, speed, dt * share if crashes else dt)
        if crashes:
            self.bumped = self.blocked = True

    def be_thrown(self, dx: float, dy: float) -> None:
        """Slide against its will, and so onto ground that it avoids too."""
        self._sweep(dx, dy, 0.0, self.mask)

    def _walking_mask(self) -> int:
        return self.mask if self.keeps_off == self.mask or self.is_wading() else self.keeps_off

    def walk_to(self, x: float, y: float, z: float, speed: float, dt: float, within: float) -> int:
        """Go straight at a point, never past it. Returns DONE once ``within`` it, or RUNNING."""
        dx, dy, dz = x - self.x, y - self.y, z - self.z
        flat = distance = sqrt(dx * dx + dy * dy)
        # A game that holds the body at its own height would never let it arrive.
        if self.held and not self.owned:
            dz = max(-flat, min(dz, flat))  # It goes on asking, in case the game lets go.
        elif dz != 0.0:
            distance = sqrt(flat * flat + dz * dz)
        left = distance - within
        if left <= self.space.skin or (not self.owned and self._overshot(dx, dy, distance)):
            self.spare = dt
            return DONE
        if dz != 0.0 or self.pitch != 0.0:
            self.tilt(self.pitch, 0.0 if self.held and not self.owned else atan2(dz, flat), dt)
        if self.turning.steers and flat > 0.0:
            return self._steer(dx, dy, dz, speed, dt, within)
        arrives = speed * dt >= left
        time = left / speed if arrives else dt
        if flat > 0.0 and (dx * self.facing_x + dy * self.facing_y) < flat * 0.999999999999:
            self._turn(dx / flat, dy / flat, time)
        if speed == 0.0:
            return RUNNING
        self.way_x, self.way_y, self.way_z = dx, dy, dz
        share = speed * time / distance
        self.z += dz * share
        self.slide(dx * share, dy * share, flat)
        if arrives and not self.bumped:
            self.spare = dt - time
            return DONE
        return RUNNING

    def _overshot(self, dx: float, dy: float, distance: float) -> bool:
        """Whether the game's rounding or momentum has just carried it past a point."""
        x, y = self.moved_x, self.moved_y
        return dx * x + dy * y < 0.0 and distance * distance <= 2.0 * (x * x + y * y)

    def _steer(
        self, dx: float, dy: float, dz: float, speed: float, dt: float, within: float
    ) -> int:
        """Turn toward a point and move only along the facing."""
        flat = sqrt(dx * dx + dy * dy)
        near = max(within, speed * 0.02)  # An arc can't be asked to hit a point exactly.
        if flat <= near:
            self.spare = dt
            return DONE
        self._turn(dx / flat, dy / flat, dt)
        ahead = dx * self.facing_x + dy * self.facing_y
        miss = abs(dx * self.facing_y - dy * self.facing_x)
        on_course = ahead > 0.0 and miss <= near
        if not on_course and self.turning.spin(90.0) < INFINITY:
            # Slow until the point is outside the turning circle, or it would orbit for ever.
            radius = flat * flat / (2.0 * miss) if ahead > 0.0 else flat / 2.0
            speed = min(speed, 0.8 * radius * self.turning.spin(atan2(miss, ahead)))
        if speed == 0.0:
            return RUNNING
        distance = flat if self.held and not self.owned else sqrt(flat * flat + dz * dz)
        run = speed * flat / distance
        left = ahead - sqrt(max(within * within - miss * miss, 0.0)) * flat / distance
        arrives = on_course and run * dt >= left
        time = max(left, 0.0) / run if arrives else dt
        self.way_x, self.way_y, self.way_z = self.facing_x, self.facing_y, dz / flat
        self.z += dz / flat * run * time
        self.slide(self.facing_x * run * time, self.facing_y * run * time, 0.0)
        self.spare = dt - time
        return DONE if arrives and not self.bumped else RUNNING

    def slide(self, dx: float, dy: float, goal_distance: float) -> None:
        """Move, sliding along any wall. With a goal that far ahead, it slides at full speed."""
        x, y = self.x + dx, self.y + dy
        self.bumped = False
        self.blocked = self.stalled > _STALL_SECONDS
        # Most moves stay within cells already known to be empty, and need no sweep.
        if (
            self._room_x0 <= x <= self._room_x1
            and self._room_y0 <= y <= self._room_y1
            and self._room_x0 <= self.x <= self._room_x1
            and self._room_y0 <= self.y <= self._room_y1
        ):
            self.x, self.y = x, y
        else:
            self._sweep(dx, dy, goal_distance, self._walking_mask())
            self._find_room()

    def _sweep(self, dx: float, dy: float, goal_distance: float, mask: int) -> None:
        space, half_w, half_h = self.space, self.half_w, self.half_h
        from_x, from_y, length = self.x, self.y, sqrt(dx * dx + dy * dy)
        for _ in range(3):
            share = space.sweep(self.x, self.y, half_w, half_h, dx, dy, mask)
            # If the game lets it stand in a wall, the game's own collision knows better.
            if share == 1.0 or (
                not self.owned and self.space.overlaps(from_x, from_y, half_w, half_h, self.mask)
            ):
                self.x += dx
                self.y += dy
                break
            self.x += dx * share
            self.y += dy * share
            along = (dy * space.normal_x - dx * space.normal_y) * (1.0 - share)
            if not self.bumped and goal_distance > length:
                # It has clipped a corner. It slides at full speed, but not sideways past the goal.
                most = length * (1.0 - share)
                along = max(-most, min(along * goal_distance / length, most))
            self.bumped = True
            dx, dy = -space.normal_y * along, space.normal_x * along
        dx, dy = self.x - from_x, self.y - from_y
        if self.bumped and sqrt(dx * dx + dy * dy) < 0.5 * length:
            self.blocked = True

    def _find_room(self) -> None:
        space = self.space
        if space.find_room(self.x, self.y, self.half_w, self.half_h, self.keeps_off):
            self._room_x0, self._room_x1 = space.room_x0, space.room_x1
            self._room_y0, self._room_y1 = space.room_y0, space.room_y1
            self._room_mask = self.keeps_off

    def shares_room(self, x: float, y: float, mask: int) -> bool:
        """Whether it is already known that nothing on these layers lies between it and a point."""
        return (
            self._room_x0 <= x <= self._room_x1
            and self._room_y0 <= y <= self._room_y1
            and self._room_x0 <= self.x <= self._room_x1
            and self._room_y0 <= self.y <= self._room_y1
            and not mask & ~self._room_mask
            and self.revision == self.space.revision
        )

    def widen_room(self, x: float, y: float, mask: int) -> None:
        """Take a near point into its room, if the cells that hold them both are empty."""
        if self._widens_in:
            self._widens_in -= 1
            return
        space, wide, tall = self.space, 0.5 * abs(x - self.x), 0.5 * abs(y - self.y)
        if wide + tall < _WIDEST_ROOM * space.tile and space.find_room(
            0.5 * (x + self.x), 0.5 * (y + self.y), wide + self.half_w + space.speck,
            tall + self.half_h + space.speck, mask | self.keeps_off,
        ):  # fmt: skip
            self._room_x0, self._room_x1 = space.room_x0 - wide, space.room_x1 + wide
            self._room_y0, self._room_y1 = space.room_y0 - tall, space.room_y1 + tall
            self._room_mask = mask | self.keeps_off
        else:
            self._widens_in = _TICKS_BETWEEN_WIDENINGS

    def after_load(self, facts: Facts) -> None:
        self.start_x, self.start_y, self.start_z = self.x, self.y, self.z
        self.keeps_off = self.mask | self.space.dangers(self.avoids)
        self.revision = -1  # The level may have been edited since its last tick.

    def _forget_room(self) -> None:
        """Its room is a box within which its center can go, and meet none of some layers."""
        self._room_mask = 0
        self._room_x0 = self._room_y0 = INFINITY
        self._room_x1 = self._room_y1 = -INFINITY


_ROOM = ("_room_mask", "_room_x0", "_room_x1", "_room_y0", "_room_y1", "_widens_in")
declare(
    Body,
    {
        "facing": slots("facing_x", "facing_y"),
        "pitch": "pitch",
        "step": slots("step_x", "step_y", "step_z"),
        "steering": slots("way_x", "way_y", "way_z"),
        "moved": slots("moved_x", "moved_y"),
        "knockback": slots("shove_x", "shove_y", "shove_left"),
        "blocked_by": slot("mask", int, mask_of),
        "moves_itself": "owned",
        "blocked": "blocked",
        "stalled": "stalled",
        "height_is_held": "held",
    },
    loaded=Body.after_load,
    extensible=True,
    converted={"revision": revision("space.revision")},
    not_state=("avoids", "on_cells", "on_floors", "separates", "space", "turning"),
    not_summed=(*_ROOM, "earlier_buttons", "earlier_x", "earlier_y", "earlier_z", "revision"),
)
