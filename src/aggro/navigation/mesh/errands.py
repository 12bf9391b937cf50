"""The work on a mesh that is counted against a crowd's budget, besides the planning of routes."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from aggro.base.numeric import INFINITY, sqrt
from aggro.base.place import Place
from aggro.base.polygon import Point
from aggro.bodies.mesh.body import MeshBody
from aggro.navigation.mesh.corners import corners_to
from aggro.navigation.mesh.paths import length_of, room_for
from aggro.navigation.mesh.portals import portals_of
from aggro.navigation.mesh.search import MeshSearch
from aggro.space.mesh.constants import SIDE, WALK
from aggro.space.mesh.patches import Tile
from aggro.space.mesh.walkable import Walkable

_MOST_WORK = 500  # One errand does no more than this.
_REFUGE_PATCHES = 40  # One who flees looks no farther than this, and looks again as it goes.


class Errands:
    """``budget`` gives the budget of the crowd whose turn it is."""

    def __init__(self, budget: Callable[[], Any]) -> None:
        self.budget = budget

    def price_for(self, ground: Walkable) -> Callable[[Tile], int]:
        """What a search pays for a tile: the work of cutting it, once for each crowd."""
        ledger, floors = self.budget().ledger, ground.floors
        side = SIDE * floors.cell

        def price(tile: Tile) -> int:
            row, col = divmod(tile.index, floors.tiles_x)
            x, y = floors.x0 + col * side, floors.y0 + row * side
            box = x, y, x + side, y + side
            if box in ledger.entries(ground.key):
                return 0
            ledger.enter(ground.key, box, box)
            return tile.work

        return price

    def prepare(self, body: MeshBody) -> None:
        body.fit()
        ground = body.storey.ground
        ground.catch_up()
        for index in range(ground.floors.tiles_x * ground.floors.tiles_y):
            for patch in ground.tile(index).patches:
                portals_of(ground, patch)

    def way_length(
        self, ground: Walkable, start: Place, x: float, y: float, z: float, longest: float
    ) -> float:
        """How far it is to a point. If that takes too long to find, it is the least it could be."""
        return self._measure(ground, start, x, y, z, longest)[0]

    def _measure(
        self, ground: Walkable, start: Place, x: float, y: float, z: float, longest: float
    ) -> tuple[float, bool]:
        if not room_for(ground, x, y, z):
            return INFINITY, True
        goal, x, y = ground.patch, ground.x, ground.y
        if not room_for(ground, start.x, start.y, start.z):
            return INFINITY, True
        search = MeshSearch(ground, ground.patch, ground.x, ground.y, goal, x, y, z)
        search.longest = 1.3 * longest / ground.floors.cell
        is_over = search.advance(_MOST_WORK, self.price_for(ground))
        self.budget().charge_errand(search.work + 20)
        if search.reached:
            return length_of(corners_to(ground, search.best, search.goal_x, search.goal_y)), True
        return (INFINITY if is_over else search.least_left() * ground.floors.cell), is_over

    def way_of_sound(self, ground: Walkable, a: Place, b: Place, longest: float) -> float:
        """How far a sound goes from the higher of two places to the lower, or -1 to ask again."""
        budget = self.budget()
        if budget.errands <= 0:
            return -1.0
        high, low = (a, b) if a.z >= b.z else (b, a)
        paid = len(budget.ledger.entries(ground.key))
        length, is_exact = self._measure(ground, high, low.x, low.y, low.z, longest)
        # If the errand went on cutting tiles, the next one will get farther.
        return length if is_exact or paid == len(budget.ledger.entries(ground.key)) else -1.0

    def way_to_refuge(self, body: MeshBody, x: float, y: float, far_enough: float) -> Point | None:
        """The first corner of the way to the farthest place that it can get to before a threat."""
        ground = body.storey.ground
        if not room_for(ground, body.x, body.y, body.storey.level_of_feet()):
            return None
        cell, threat = ground.floors.cell, (ground.col(x), ground.row(y))
        search = MeshSearch(ground, ground.patch, ground.x, ground.y, None, body.x, body.y, body.z)
        search.advance(_MOST_WORK, self.price_for(ground), _REFUGE_PATCHES)
        self.budget().charge_errand(search.work + 20)
        slack = body.space.tile / cell
        best, farthest = None, _apart((search.goal_x, search.goal_y), threat) + 0.5 * slack
        safe = {search.visits[0]}
        for visit in search.visits[1:]:
            patch = visit.patch
            middle = 0.5 * (patch.x0 + patch.x1), 0.5 * (patch.y0 + patch.y1)
            distance, walk = _apart(middle, threat), visit.cost + _apart((visit.x, visit.y), middle)
            if visit.parent in safe and visit.portal.how == WALK and walk < distance + slack:
                safe.add(visit)
                if distance > farthest and (best is None or farthest * cell < far_enough):
                    best, farthest = (visit, middle), distance
        if best is None:
            return None
        for corner in corners_to(ground, best[0], *best[1])[1:]:
            if _apart((corner.x, corner.y), (body.x, body.y)) > cell:
                return corner.x, corner.y
        return None


def _apart(a: Point, b: Point) -> float:
    dx, dy = b[0] - a[0], b[1] - a[1]
    return sqrt(dx * dx + dy * dy)
