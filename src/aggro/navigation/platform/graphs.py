"""The jump graphs of one level."""

from __future__ import annotations

from typing import Any

from aggro.base.errors import AggroError
from aggro.base.numeric import INFINITY
from aggro.bodies.side.footing import make_ground
from aggro.bodies.side.legs import Legs
from aggro.bodies.side.mover import Mover
from aggro.navigation.grid.pathfinder import Pathfinder
from aggro.navigation.platform.follower import Follower
from aggro.navigation.platform.jumpgraph import JumpGraph
from aggro.space.grid.space import GridSpace
from aggro.space.layers import mask_of

_GRAPHS_KEPT = 32


class JumpGraphs:
    """A cache of graphs. Kinds with the same legs, size and layers share one."""

    def __init__(self, space: GridSpace, paths: Pathfinder) -> None:
        self._space, self.tile = space, space.tile
        self.paths = paths  # It knows the budget of the enemies that are thinking now.
        self._graphs: dict[tuple[Legs, float, float, int], JumpGraph] = {}

    def graph(self, legs: Legs, half_w: float, half_h: float, mask: int) -> JumpGraph:
        key = (legs, half_w, half_h, mask)
        graph = self._graphs.pop(key, None) or JumpGraph(make_ground(self._space, *key), repr(key))
        self._graphs[key] = graph  # Last in the dict is the most recently used.
        if len(self._graphs) > _GRAPHS_KEPT:
            del self._graphs[next(iter(self._graphs))]
        graph.ground.catch_up()
        return graph

    def follower(self, kind: Any, half_w: float, half_h: float) -> Follower:
        """A follower, with a mover of its own, for a ``Walker`` of some size."""
        if not (half_w and half_h):
            raise AggroError(
                "A Walker needs a size. Give it size=(width, height), or spawn it at a rect."
            )
        # It stops at a door and opens it before it gets there, so its ground needn't have them.
        mask = int(kind.blocked_by) if kind.opens_doors else mask_of(kind.blocked_by)
        graph = self.graph(kind.legs, half_w, half_h, mask)
        max_drop = INFINITY if kind.max_drop is None else kind.max_drop
        return Follower(graph, Mover(graph.ground), max_drop, kind.must_return)
