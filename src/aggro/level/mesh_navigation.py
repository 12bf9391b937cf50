"""``MeshNavigation``: where the bodies and navigators of a mesh level are made."""

from __future__ import annotations

from typing import Any

from aggro.bodies.body import Body
from aggro.bodies.mesh.body import MeshBody
from aggro.bodies.turning import Turning
from aggro.level.navigation import Navigation
from aggro.navigation.mesh.errands import Errands
from aggro.navigation.mesh.navigator import MeshNavigator
from aggro.navigation.navigator import Navigator
from aggro.space.grid.space import GridSpace
from aggro.space.layers import DOOR
from aggro.space.mesh.space import MeshSpace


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
