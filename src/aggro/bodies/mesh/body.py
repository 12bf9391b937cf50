"""``MeshBody``: an upright cylinder that keeps to the ground of a mesh."""

from __future__ import annotations

from typing import Any

from aggro.base.errors import AggroError
from aggro.base.numeric import sqrt
from aggro.base.place import Place
from aggro.bodies.body import Body
from aggro.bodies.mesh.storey import Storey
from aggro.bodies.turning import Turning
from aggro.space.layers import DOOR, EDGE, Layer
from aggro.space.mesh.constants import DROP, TELEPORT
from aggro.space.mesh.solids import find_way_out
from aggro.space.mesh.space import MeshSpace
from aggro.space.mesh.walkable import Walkable, walkable_for
from aggro.state.declaration import Facts, declare
from aggro.state.facts import point

_WALL = int(Layer.WALL)
_GRAVITY = 10.0  # In tiles, which are about a meter long.
_SPAWN_TILES = 6.0  # How far it looks for room, when it is put where there is none.


class MeshBody(Body):
    """Its floor is found afresh from its position on each move, so the game may put it anywhere.

    While it has a ``crossing`` it is off the ground, on a link or a drop, and nothing else moves
    it. That is where it left from, where it will land, how, its speed and the link's name.
    """

    __slots__ = ("crossed", "crossing", "max_drop", "on_feet", "passes", "storey")

    def __init__(self, turning: Turning, mesh: MeshSpace) -> None:
        self.storey = Storey(mesh)
        super().__init__(turning, self.storey)
        self.storey.body = self
        self.max_drop, self.on_feet = 0.0, False
        self.passes = 0  # The layers that its ground ignores: doors, if it opens them.
        self.crossing: Any = None
        self.crossed = 0.0  # The seconds that it has spent on its crossing.

    def fit(self) -> None:
        """Take the ground that suits its size. If its kind has no height, it guesses one."""
        mesh, radius = self.storey.mesh, max(self.half_w, self.half_h)
        self.revision, self.keeps_off = mesh.revision, self.mask | mesh.dangers(self.avoids)
        if self.above + self.below == 0.0:
            height = mesh.usual_height(self, not self.on_feet)
            self.below = 0.0 if self.on_feet else 0.5 * height
            self.above = height - self.below
        mask = self.keeps_off & ~(EDGE | self.passes) | _WALL
        self.storey.ground = walkable_for(
            mesh, radius, self.above + self.below, self.max_drop, mask
        )

    def settle(self) -> None:
        check_is_spatial(self)
        self.fit()
        ground, tile = self.storey.ground, self.space.tile
        if self.owned and self.mask and self.crossing is None:
            z, near = self.storey.level_of_feet(), 2.0 * self.half_w + tile
            if ground.nearest(self.x, self.y, z, near) or ground.nearest(
                self.x, self.y, z, near + _SPAWN_TILES * tile
            ):
                self._stand(ground)

    def leave_any_solid(self) -> None:
        """Step out of a closed shape, such as a pillar, that it has been put inside."""
        ground, feet = self.storey.ground, self.storey.level_of_feet()
        reach = _SPAWN_TILES * self.space.tile
        if (
            self.owned
            and self.mask
            and find_way_out(ground, self.x, self.y, feet, self.half_w, reach)
        ):
            self._stand(ground)

    def _stand(self, ground: Walkable) -> None:
        """Be at the place that the ground has just found."""
        self.x, self.y = ground.x, ground.y
        self.z = ground.height_at(ground.patch, self.x, self.y) + self.below

    def put(self, at: Place, sized: bool, dt: float) -> None:
        check_is_spatial(at)
        # A game with its own gravity ignores the step's height, and that is not being stuck.
        self.step_z, self.start_z = 0.0, at.z
        Body.put(self, at, False, dt)

    def pose(self) -> str:
        if self.crossing is not None:
            return "fall" if self.crossing[6] == DROP else "move"
        return Body.pose(self)

    def height_toward(self, place: Place) -> float:
        return place.z if place.spatial else self.z

    def is_jostled(self) -> bool:
        return self.separates and self.half_w > 0.0 and self.crossing is None

    def jostle(self, dx: float, dy: float) -> None:
        z = self.z
        Body.jostle(self, dx, dy)
        if self.owned:
            self.step_z += self.z - z
        elif dx != 0.0 or dy != 0.0:
            self.step_z, self.z = self.z - z, z

    def stay(self) -> None:
        Body.stay(self)
        if self.owned:
            self.z -= self.step_z
        self.step_z = 0.0

    def be_thrown(self, dx: float, dy: float) -> None:
        self.slide(dx, dy, 0.0)

    def land(self) -> None:
        """Be on the ground, after the game has put it a little above or below."""
        ground = self.storey.ground
        if self.mask and ground.nearest(self.x, self.y, self.storey.level_of_feet(), 0.0):
            self._stand(ground)

    def slide(self, dx: float, dy: float, goal_distance: float) -> None:
        """Walk along the ground, and along any wall or ledge."""
        self.bumped, self.blocked = False, self.is_stalled()
        if not self.mask:
            self.x, self.y = self.x + dx, self.y + dy
        elif self.crossing is None:
            self._slide_on_ground(dx, dy)

    def _slide_on_ground(self, dx: float, dy: float) -> None:
        ground, x, y = self.storey.ground, self.x, self.y
        length = sqrt(dx * dx + dy * dy)
        if self.passes & self.mask and self.storey.mesh.blocks:
            share = self.storey.sweep(x, y, self.half_w, self.half_h, dx, dy, DOOR)
            dx, dy, self.bumped = dx * share, dy * share, share < 1.0
        is_free = not self.bumped  # There is no way round a door that it is to open.
        if self._is_on_the_ground(ground, length):
            self._walk(ground, dx, dy)
            for cells in range(1, 5, 3):
                if self.bumped and self._gain(x, y) < 0.5 * length and is_free:
                    self._sidestep(dx / length, dy / length, cells, length - self._gain(x, y))
            self.blocked = self.blocked or (self.bumped and self._gain(x, y) < 0.4 * length)

    def _gain(self, x: float, y: float) -> float:
        return sqrt((self.x - x) * (self.x - x) + (self.y - y) * (self.y - y))

    def _is_on_the_ground(self, ground: Walkable, length: float) -> bool:
        """If it is too near a wall, as the game's physics may leave it, it steps clear instead."""
        z = self.storey.level_of_feet()
        if not ground.nearest(self.x, self.y, z, 2.0 * self.half_w + self.space.tile):
            self.bumped = self.blocked = True
            return False
        apart = self._gain(ground.x, ground.y)
        if apart <= 0.1 * ground.floors.cell:
            return True
        share = min(length / apart, 1.0)
        self.x, self.y = self.x + (ground.x - self.x) * share, self.y + (ground.y - self.y) * share
        height = ground.floors.ground_under(self.x, self.y, z)
        if abs(height + self.below - self.z) <= ground.floors.climb:
            self.z = height + self.below
        self.bumped = True
        return False

    def _walk(self, ground: Walkable, dx: float, dy: float) -> None:
        """Go on from the place that the ground has just found."""
        for _ in range(3):
            share = ground.trace(ground.patch, ground.x, ground.y, ground.x + dx, ground.y + dy)
            if share == 1.0:
                break
            self.bumped = True
            dx = 0.0 if ground.normal_x else dx * (1.0 - share)
            dy = 0.0 if ground.normal_y else dy * (1.0 - share)
        self._stand(ground)

    def _sidestep(self, dx: float, dy: float, cells: float, length: float) -> None:
        """Make for the room that is nearest to a point ahead, along a unit vector.

        That gets it round a corner that it has clipped, and out of the notches of a slanting wall,
        which is a staircase of cells.
        """
        ground, z = self.storey.ground, self.storey.level_of_feet()
        far = cells * ground.floors.cell
        if not ground.nearest(self.x + dx * far, self.y + dy * far, z, far):
            return
        x, y = ground.x, ground.y
        is_onward = (x - self.x) * dx + (y - self.y) * dy > 0.1 * far
        if is_onward and ground.nearest(self.x, self.y, z, ground.floors.cell):
            for _ in range(2):
                share = min(length / max(self._gain(x, y), self.space.skin), 1.0)
                length = self._advance(ground, (x - self.x) * share, (y - self.y) * share, length)
                dx, dy = (
                    max(-length, min(x - self.x, length)),
                    max(-length, min(y - self.y, length)),
                )
                length = self._advance(
                    ground, dx * abs(ground.normal_y), dy * abs(ground.normal_x), length
                )
            self._stand(ground)

    def _advance(self, ground: Walkable, dx: float, dy: float, length: float) -> float:
        """Go as far as it can, and return what is left of a length."""
        ground.trace(ground.patch, ground.x, ground.y, ground.x + dx, ground.y + dy)
        length -= self._gain(ground.x, ground.y)
        self.x, self.y = ground.x, ground.y
        return max(length, 0.0)

    def start_crossing(self, corner: tuple[Any, ...], speed: float, late: float) -> None:
        """Set off by a link or a drop, this many seconds into the tick."""
        x, y, z, how, name = corner
        self.crossing = (self.x, self.y, self.z, x, y, z + self.below, how, speed, name)
        self.crossed = -late

    def cross(self, dt: float) -> bool:
        """Go on with its crossing, and return whether it has landed.

        On the way up it climbs first, and on the way down it steps out first.
        """
        x, y, z, to_x, to_y, to_z, how, speed = self.crossing[:8]
        self.crossed += dt
        self.shove_left = 0.0
        dx, dy, dz = to_x - x, to_y - y, to_z - z
        run, gone = sqrt(dx * dx + dy * dy), speed * max(self.crossed, 0.0)
        across, up = (gone - dz, gone) if dz > 0.0 else (gone, gone - run)
        if how == DROP and up > 0.0:
            up = 0.5 * _GRAVITY * self.space.tile * (up / speed) * (up / speed)
        if how == TELEPORT or (across >= run and up >= abs(dz)):
            self.x, self.y, self.z = to_x, to_y, to_z
            return True
        share = min(max(across, 0.0) / run, 1.0) if run > 0.0 else 0.0
        up = min(max(up, 0.0), abs(dz))
        self.x, self.y, self.z = x + dx * share, y + dy * share, z + (up if dz > 0.0 else -up)
        self.way_x, self.way_y = dx, dy
        self.face(dx, dy, dt)
        return False

    def after_load(self, facts: Facts) -> None:
        Body.after_load(self, facts)
        self.refresh()

    def refresh(self) -> None:
        """Take its ground again after a restore, which may have changed its size."""
        revision, keeps_off = self.revision, self.keeps_off
        self.fit()
        self.revision, self.keeps_off = revision, keeps_off


def check_is_spatial(place: Place) -> None:
    if not place.spatial:
        raise AggroError(
            "On a mesh, a position needs three numbers, as there may be floors above floors. "
            "Pass a 3D point, an Entity or a NodePath."
        )


declare(
    MeshBody,
    {"crossing": point("crossing"), "crossed": "crossed"},
    loaded=MeshBody.after_load,
    mend=MeshBody.refresh,
    not_state=("max_drop", "on_feet", "passes", "storey"),
)
