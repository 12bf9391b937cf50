"""``MeshNavigation``: where the bodies and navigators of a mesh level are made."""

from __future__ import annotations

from typing import Any

from aggro.base.checks import LARGEST
from aggro.base.numeric import sqrt
from aggro.base.place import Place
from aggro.bodies.body import Body
from aggro.bodies.mesh.body import MeshBody
from aggro.bodies.turning import Turning
from aggro.level.navigation import Navigation
from aggro.navigation.mesh.errands import Errands
from aggro.navigation.mesh.navigator import MeshNavigator
from aggro.navigation.navigator import Navigator
from aggro.space.grid.space import GridSpace
from aggro.space.layers import DOOR, EDGE
from aggro.space.mesh.space import MeshSpace
from aggro.space.mesh.walkable import NO_LINKS, walkable_for


class MeshNavigation(Navigation):
    """The level's grid stays empty, and only its crowds' budgets are used."""

    def __init__(self, grid: GridSpace, mesh: MeshSpace) -> None:
        super().__init__(grid)
        self.ground = self.mesh = mesh
        self._errands = Errands(lambda: self.paths.budget)

    def body(self, turning: Turning, kind: Any) -> Body:
        body = MeshBody(turning, self.mesh)
        body.max_drop, body.on_feet = kind.max_drop or 0.0, kind.origin == "feet"
        body.passes = DOOR if kind.opens_doors else 0
        return body

    def navigator(self, body: Any) -> Navigator:
        return MeshNavigator(body, self._errands)

    def is_open_to_sound(self, noise: Place, ear: Place, mask: int) -> bool:
        """A footstep is heard from a little above the ground, or any bump would muffle it."""
        z = noise.z if noise.spatial else ear.z
        z = max(z, self.mesh.floors.ground_under(noise.x, noise.y, z) + 0.5 * self.mesh.tile)
        return self.mesh.is_clear(ear.x, ear.y, ear.eye(), noise.x, noise.y, z, mask)

    def way_of_sound(self, noise: Place, ear: Place, mask: int, longest: float) -> float:
        """It goes over the ground like a body of no size, and down from any ledge."""
        source, ground = (
            Place(),
            walkable_for(self.mesh, 0.0, 0.0, LARGEST, mask & ~EDGE | NO_LINKS),
        )
        source.x, source.y, source.z = noise.x, noise.y, noise.z if noise.spatial else ear.z
        length, rise = self._errands.way_of_sound(ground, source, ear, longest), source.z - ear.z
        # The listener allows for the difference in height itself.
        return length if length < 0.0 else sqrt(max(length * length - rise * rise, 0.0))
