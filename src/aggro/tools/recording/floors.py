"""A mesh level, as a recording describes it to the inspector."""

from __future__ import annotations

from typing import Any

from aggro.level.level import Level
from aggro.space.layers import DOOR, layers_of
from aggro.tools.floor_plan import mesh_of, plan_of


def floors_of(level: Level) -> dict[str, Any]:
    """Each slab is its first column and row, its size in cells and its height, from the lowest."""
    mesh: Any = mesh_of(level)
    plan: Any = plan_of(level)
    x, y, cell = mesh.floors.x0, mesh.floors.y0, mesh.floors.cell
    slabs: list[float] = []
    for x0, y0, x1, y1, z in plan.slabs:
        slabs += [round(length / cell) for length in (x0 - x, y0 - y, x1 - x0, y1 - y0)]
        slabs.append(round(z, 3))
    size = [int((plan.bounds[2] - x) / cell) + 2, int((plan.bounds[3] - y) / cell) + 2]
    facts = {"origin": [x, y], "cell": cell, "size": size, "step": mesh.tile / 2}
    return {**facts, "cuts": plan.cuts, "slabs": slabs}


def blocks_of(level: Level) -> list[list[Any]]:
    """Each box's least and greatest corner, its layers, and whether it is a shut door."""
    mesh: Any = mesh_of(level)
    return [[*it[:6], int(layers_of(it.layers)), bool(it.layers & DOOR)] for it in mesh.blocks]
