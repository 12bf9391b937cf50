"""``Navigator``: how an enemy's body gets about. Behaviors give it goals, and never learn how."""

from __future__ import annotations

from math import inf, sqrt
from typing import Any

from aggro.base.place import Place
from aggro.base.polygon import Point
from aggro.bodies.body import Body
from aggro.space.layers import EDGE
from aggro.state.declaration import declare
from aggro.state.facts import Inline


class Navigator:
    """By itself this goes straight at its goal, as a flying boss does. Subclasses find ways.

    In each tick, behaviors call ``go_to`` or ``move`` or neither, and then ``finish`` runs. A
    subclass keeps its state in ``__slots__``, which snapshots copy. To have a slot outlast a new
    release in a save, ``declare`` it as a fact, as ``PlatformNavigator`` does.
    """

    __slots__ = ("body", "news", "opens_doors")

    def __init__(self, body: Body) -> None:
        self.body = body
        self.opens_doors = False  # Whether its plans may lead through a door that is shut.
        self.news: Any = None  # Something for this tick to report: a function from the enemy to it.

    def take_body(self) -> None:
        """Take note of a new body's place and size, before anything is asked of its space."""

    def join(self, owner: Any) -> None:
        """Meet its enemy's agent, once that has been made."""

    def settle(self) -> None:
        """Get out of any wall, after a spawn, a teleport or an edit to the level."""
        self.body.settle()

    def observe(self, at: Place, sized: bool, dt: float) -> None:
        """Take the place that the game reports for a body that the game moves."""
        self.body.put(at, sized, dt)

    def catch_up(self) -> None:
        """Take in the edits that have been made to the level since its last tick."""
        self.settle()

    def finish(self, dt: float) -> None:
        """Add any knock-back, and note the step. If the game moves the body, undo it for now."""
        body = self.body
        if body.shove_left > 0.0:
            time = min(dt, body.shove_left)
            body.shove_left -= time
            # It can't walk while it is being thrown, so it keeps only the rest of its step.
            dx, dy, rest = body.x - body.start_x, body.y - body.start_y, 1.0 - time / (dt or 1.0)
            body.x, body.y = body.start_x, body.start_y
            body.slide(dx * rest, dy * rest, 0.0)
            body.be_thrown(body.shove_x * time, body.shove_y * time)
        body.step_x, body.step_y = body.x - body.start_x, body.y - body.start_y
        body.step_z = body.z - body.start_z
        body.elbow_room = 0.0
        if not body.owned:
            body.x, body.y, body.z = body.start_x, body.start_y, body.start_z

    def go_to(self, x: float, y: float, z: float, speed: float, dt: float, within: float) -> int:
        """Go toward a point. It is DONE once ``within`` of it, and FAILED if there is no way.

        Any time that is left over is in ``body.spare``.
        """
        return self.body.walk_to(x, y, z, speed, dt, within)

    def move(self, dx: float, dy: float, speed: float, dt: float) -> None:
        """Walk in a direction, with no goal."""
        self.body.move(dx, dy, speed, dt)

    def charge(self, dx: float, dy: float, speed: float, dt: float) -> None:
        """Run along a unit vector. A wall blocks it, where one that walks would slide along."""
        self.body.charge(dx, dy, speed, dt)

    def push(self, velocity_x: float, velocity_y: float) -> None:
        """Be thrown at a velocity."""
        self.body.push(velocity_x, velocity_y)

    def may_strike(self) -> bool:
        """This and the next are asked only for a body ``on_cells``, which may go by turns."""
        return True

    def start_of_swing(self, moment: float) -> float:
        """When a swing that could begin at a moment does."""
        return moment

    def coast_to(self, x: float, y: float, speed: float, within: float) -> float:
        """Offer to let the body walk on alone to the goal that ``go_to`` has just been given.

        Returns how far that goal may move before the plan would change, or 0 to refuse. With no
        speed, the offer is to let it stand.
        """
        return 0.0

    def end_coast(self) -> None:
        """Take the body back, after it has gone on alone for ``body.coasted`` seconds."""

    def can_reach(self, x: float, y: float) -> bool:
        """Whether it has a way to a point. Asking changes no plan."""
        return True

    def has_time(self) -> bool:
        """Whether this step's budget has room for an errand, such as picking a place.

        If not, a behavior should ask again in its next tick.
        """
        return True

    def spend(self, work: int) -> None:
        """Count an errand's work against the budget. A short ray is about 3 units."""

    def way_length(self, x: float, y: float, longest: float) -> float:
        """About how far it is to a point, or infinity if it has no way. It is an errand.

        A way of over ``longest`` may count as none. One that would take too long to find may be
        given as shorter than it is.
        """
        dx, dy = x - self.body.x, y - self.body.y
        return sqrt(dx * dx + dy * dy) if self.can_reach(x, y) else inf

    def way_length_to(self, place: Place) -> float:
        """``way_length``, to something that may be on another floor."""
        return self.way_length(place.x, place.y, inf)

    def prepare(self) -> None:
        """Have the level survey all of its ground for this body. It changes no result."""

    def way_to_flee(self, x: float, y: float, far_enough: float) -> Point | None:
        """The first place to run to, to get far from a point, or None if it knows of none."""
        return None

    def stop(self) -> None:
        """Drop any plan, because the next goal has nothing to do with the last."""

    def can_pick_places(self) -> bool:
        """Whether any place with room may be worth going to, as it isn't for one that jumps."""
        return False

    def on_floors(self) -> Any:
        """The moves that ``Roam`` and ``Pace`` need, or None if its body stands on no floors."""
        return None

    def wants_to_move(self) -> bool:
        """Whether it was asked to go somewhere in its last tick, even if it couldn't."""
        return self.body.pose() != "idle"

    def times_put_off(self) -> int:
        """For how many ticks its search has waited for a share of the budget for paths."""
        return 0

    def hindrance(self) -> str:
        """Why it has no way to its goal, in words, or "" if it has one."""
        return ""

    def wall_ahead(self) -> str:
        """What it is walking into, in words, or "" if there is nothing just ahead."""
        body, space = self.body, self.body.space
        length = sqrt(body.way_x * body.way_x + body.way_y * body.way_y) or 1.0
        dx, dy = 0.5 * space.tile * body.way_x / length, 0.5 * space.tile * body.way_y / length
        share = body.free_share(dx, dy)
        if share == 1.0:
            return ""
        if space.met & EDGE:
            return "the edge of the level"
        x = body.x + dx * share - space.normal_x * body.half_w
        y = body.y + dy * share - space.normal_y * body.half_h
        return space.obstacle_at(x, y)[0]

    def stopped_by(self) -> str:
        """What it has stopped short at of its own accord, in words, or "" if it hasn't."""
        return ""

    def goal(self) -> Point:
        """The goal that ``hindrance`` speaks of."""
        return self.body.x, self.body.y

    def plan(self) -> list[list[Point]]:
        """The ways that it means to take, as lines for the overlay."""
        return []

    def refit(self, model: Navigator, is_fixed: bool) -> None:
        """Take the settings of a new navigator of its edited kind, and its size if it has one."""
        body, new = self.body, model.body
        shape = new if new.half_w > 0.0 else body
        mask = new.mask if body.mask & EDGE else new.mask & ~EDGE
        if body.mask == 0 and is_fixed:
            mask = 0  # It is still a turret on a wall.
        size, avoided = (shape.half_w, shape.half_h, shape.rounding), body.avoids
        self.reshape(model, mask, size)
        self.take_settings(model)
        if body.avoids != avoided:
            self.settle()

    def reshape(self, model: Navigator, mask: int, size: tuple[float, float, float]) -> None:
        body = self.body
        if (mask, size) != (body.mask, (body.half_w, body.half_h, body.rounding)):
            body.mask = mask
            body.resize(size[0], size[1], size[2])
            self.settle()
            self.stop()

    def take_settings(self, model: Navigator) -> None:
        """Take what comes from a kind, and is no part of its state."""
        body, new = self.body, model.body
        body.turning, body.separates, body.avoids = new.turning, new.separates, new.avoids
        self.opens_doors = model.opens_doors
        if new.above > 0.0:
            body.below, body.above = new.below, new.above

    def take_saved_size(self, half_w: float, half_h: float) -> None:
        """Get ready to be given saved facts, which are those of a body of this size."""


declare(
    Navigator,
    {"position": Inline("body")},
    not_state=("news", "opens_doors"),
    parts=("body",),
    extensible=True,
)
