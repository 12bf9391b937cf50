"""Drawing a level from the game's rects, sprites, cells and polygons."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from itertools import pairwise
from typing import Any

from aggro.base import checks, polygon
from aggro.base.axes import Axes
from aggro.base.errors import AggroError, show
from aggro.base.place import place_of, rect_of
from aggro.base.polygon import Box, Point
from aggro.space.grid import editing
from aggro.space.grid.cells import Cells
from aggro.space.layers import Layer


def box_of(rect: Any, axes: Axes) -> Box:
    """The least and greatest x and y of a rect, a sprite or ``(x, y, width, height)``."""
    if (edges := rect_of(rect)) is not None:
        place_of(edges, axes, "rect")  # This refuses edges that are no sound numbers.
        x0, x1 = sorted((edges.left, edges.right))
        y0, y1 = sorted((edges.top, edges.bottom))
        return float(x0), float(y0), float(x1), float(y1)
    if isinstance(rect, str) or not hasattr(rect, "__len__") or len(rect) != 4:
        raise AggroError(
            "A rect must have left, right, top and bottom, be a sprite with a .rect, or be "
            f"(x, y, width, height), not {show(rect)}."
        )
    x, y, width, height = (checks.number(f"Each number in {show(rect)}", n) for n in rect)
    checks.not_negative("A rect's size", min(width, height))
    return x, y, x + width, y + height


def draw_rects(cells: Cells, groups: Mapping[Layer, Any], axes: Axes) -> None:
    boxes = [
        (box_of(rect, axes), int(layer), rect)
        for layer, group in groups.items()
        for rect in checks.items("rects", group)
    ]
    editing.make_room(cells, [box for box, _, _ in boxes])
    for box, layer, rect in boxes:
        draw_rect(cells, rect, box, layer)


def draw_rect(cells: Cells, rect: Any, box: Box, layers: int) -> None:
    """Paint a rect, or the polygon that an Arcade sprite collides with."""
    read_points = getattr(getattr(rect, "hit_box", None), "get_adjusted_points", None)
    outline = [(float(x), float(y)) for x, y in read_points()] if read_points else []
    is_box = len(outline) < 3 or set(outline) == set(polygon.corners(box))
    if is_box or layers == Layer.LADDER:
        editing.paint_box(cells, box, layers)
    else:
        for part in polygon.convex_parts(outline):
            editing.paint_convex(cells, part, layers)


def draw_outline(cells: Cells, outline: list[Point], box: Box, layers: int, closed: bool) -> None:
    """Paint a polygon, or a line of walls. ``box`` is its bounds."""
    parts: Iterable[Sequence[Point]]
    if closed and len(outline) == 3:
        parts = [outline]
    else:
        editing.make_room(cells, [box])
        parts = polygon.convex_parts(outline) if closed else pairwise(outline)
    for part in parts:
        editing.paint_convex(cells, part, layers)


def draw_cells(cells: Cells, groups: Mapping[Layer, Any]) -> None:
    filled = {
        layer: [_as_cell(cell) for cell in checks.items("cells", group)]
        for layer, group in groups.items()
    }
    if every := [place for places in filled.values() for place in places]:
        cols, rows = zip(*every, strict=True)
        cells.grow(min(cols), min(rows), max(cols), max(rows))
    for layer, places in filled.items():
        editing.fill_cells(cells, places, int(layer))


def _as_cell(cell: Any) -> tuple[int, int]:
    parts = checks.items("Each cell", cell)
    numbers = [checks.number(f"Each number in the cell {show(cell)}", part) for part in parts]
    if len(numbers) != 2 or not all(number.is_integer() for number in numbers):
        raise AggroError(f"A cell is two whole numbers, (column, row), not {show(cell)}.")
    return int(numbers[0]), int(numbers[1])
