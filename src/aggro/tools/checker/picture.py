"""A picture of a map as aggro read it, with the problems marked."""

from __future__ import annotations

import os
import sys
import textwrap
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from aggro.base import polygon
from aggro.base.errors import AggroError
from aggro.base.place import place_of
from aggro.base.polygon import Box
from aggro.base.vector import Vec
from aggro.formats.files import as_path, writing
from aggro.formats.maps import GameMap, SpawnPoint
from aggro.level.level import Level, space_of
from aggro.level.markers import Marker
from aggro.space.layers import Layer
from aggro.tools.canvas import Color
from aggro.tools.checker.report import Problem, extent
from aggro.tools.extras import require
from aggro.tools.floor_plan import plan_of
from aggro.tools.overlay.pygame_canvas import PygameCanvas, lettering

_PAGE, _OPEN, _INK = (14, 16, 26), (30, 35, 54), (226, 230, 240)
_PLAYER, _ENEMY, _PROBLEM = (92, 220, 130), (255, 206, 84), (255, 64, 96)
# Where a cell holds several layers, the first of these shows.
_LAYERS = {
    Layer.HAZARD: (235, 120, 50), Layer.WALL: (124, 134, 162), Layer.FENCE: (62, 130, 210),
    Layer.ITEM: (170, 130, 84), Layer.ONE_WAY: (86, 205, 205), Layer.LADDER: (180, 130, 230),
    Layer.SMOKE: (60, 104, 72),
}  # fmt: skip
# These are all in pixels.
_WIDEST, _TALLEST, _NARROWEST, _LARGEST_TILE = 1500, 1000, 760, 40
_MARGIN, _LINE, _LETTER = 28, 22, 7
_MOST_LISTED, _MOST_NAMED = 20, 60


def save_picture(found: GameMap, problems: Sequence[Problem], path: Any) -> None:
    path = as_path(path)
    if path.suffix.lower() != ".png":
        raise AggroError(f"The picture is called {os.fspath(path)!r}. End its name with .png.")
    pygame = require("pygame", "A picture")
    with writing("The picture", path, pygame.error):
        pygame.image.save(_draw(pygame, found, problems), os.fspath(path))


def _draw(pygame: Any, found: GameMap, problems: Sequence[Problem]) -> Any:
    level, plan = found.level, plan_of(found.level)
    if plan is not None:
        found, problems = _from_above(found, problems)
    x0, y0, x1, y1 = _frame(found, problems) if plan is None else plan.bounds
    scale = min(_WIDEST / (x1 - x0), _TALLEST / (y1 - y0), _LARGEST_TILE / level.tile)
    width = max(round((x1 - x0) * scale) + 2 * _MARGIN, _NARROWEST)
    height = round((y1 - y0) * scale) + 2 * _MARGIN
    notes = _notes(problems, (width - 2 * _MARGIN) // _LETTER)
    page = pygame.Surface((width, height + (len(notes) + 2) * _LINE))
    page.fill(_PAGE)
    corner = (x0 + x1 - width / scale) / 2, y0 - _MARGIN / scale
    canvas = PygameCanvas(page.subsurface((0, 0, width, height)), corner, scale, level.y != "down")
    _draw_cells(pygame, canvas, level)
    _draw_pieces(canvas, level)
    if plan is not None:
        for slab in plan.slabs:  # Each floor lets those beneath it show through.
            canvas.polygon(polygon.corners(slab[:4]), (*plan.color_of(slab), 140))
    for spawn in found.spawns:
        _draw_spawn(canvas, spawn, named=len(found.spawns) <= _MOST_NAMED)
    if found.player:
        canvas.dot(found.player.position, 6, _PLAYER)
        canvas.text(found.player.position, "player", _PLAYER, 15)
    _draw_problems(canvas, problems)
    _draw_legend(page, height, found)
    for row, note in enumerate(notes, 1):
        page.blit(lettering(_printable(note), 20, _INK), (_MARGIN, height + row * _LINE + 6))
    return page


def _from_above(found: GameMap, problems: Sequence[Problem]) -> tuple[GameMap, list[Problem]]:
    """The same, with no heights."""
    axes = space_of(found.level).axes

    def flat(point: Vec) -> Vec:
        place = place_of(point, axes, "point")
        return Vec(place.x, place.y)

    def moved(marker: Marker) -> Marker:
        return replace(marker, position=flat(marker.position))

    spawns = [
        SpawnPoint(moved(it.marker), tuple(map(flat, it.route)), it.closed) for it in found.spawns
    ]
    return (
        replace(found, spawns=tuple(spawns), player=found.player and moved(found.player)),
        [
            replace(it, position=None if it.position is None else flat(it.position))
            for it in problems
        ],
    )


def _frame(found: GameMap, problems: Sequence[Problem]) -> Box:
    """The level and all that is marked on it, unless that is so far off as to shrink the rest."""
    tile, (cols, rows) = found.level.tile, extent(found.level)
    points = [(cols.start * tile, rows.start * tile), (cols.stop * tile, rows.stop * tile)]
    marks = [each.marker.position for each in found.spawns]
    marks += [point for each in found.spawns for point in each.route]
    marks += [problem.position for problem in problems if problem.position]
    reach = max(len(cols), len(rows)) * tile
    (left, top), (right, bottom) = points
    points += [
        (x, y)
        for x, y, *_ in marks
        if not reach or (left - reach <= x <= right + reach and top - reach <= y <= bottom + reach)
    ]
    x0, y0, x1, y1 = polygon.bounds(points)
    return x0, y0, max(x1, x0 + tile), max(y1, y0 + tile)


def _color(bits: int) -> Color:
    return next((color for layer, color in _LAYERS.items() if bits & layer), _OPEN)


def _draw_cells(pygame: Any, canvas: PygameCanvas, level: Level) -> None:
    """Scale up an image with a pixel for each cell, which stays quick on the largest map."""
    cells, (cols, rows), scale = space_of(level).cells, extent(level), canvas.scale
    if not cells.cols:
        return
    low_bytes = memoryview(cells.full).tobytes()[sys.byteorder == "big" :: 2]
    image = pygame.image.frombuffer(low_bytes, (cells.cols, cells.rows), "P")
    image.set_palette([_color(bits) for bits in range(256)])
    image = image.subsurface(
        (cols.start - cells.col0, rows.start - cells.row0, len(cols), len(rows))
    )
    size = [max(round(len(side) * level.tile * scale), 1) for side in (cols, rows)]
    left, low, _, high = canvas.view
    y_up = level.y != "down"
    top = high - rows.stop * level.tile if y_up else rows.start * level.tile - low
    canvas.surface.blit(
        pygame.transform.flip(pygame.transform.scale(image, size), False, y_up),
        (round((cols.start * level.tile - left) * scale), round(top * scale)),
    )


def _draw_pieces(canvas: PygameCanvas, level: Level) -> None:
    pieces = [piece for some in space_of(level).cells.pieces.values() for piece in some]
    for piece in sorted(pieces, key=lambda piece: piece.layers & Layer.HAZARD):
        if len(piece.points) > 2:
            canvas.polygon(piece.points, _color(piece.layers))
        else:
            canvas.line(piece.points, _color(piece.layers), 3)


def _draw_spawn(canvas: PygameCanvas, spawn: SpawnPoint, *, named: bool) -> None:
    marker, route = spawn.marker, spawn.route
    if route:
        canvas.line([*route, route[0]] if spawn.closed else route, _ENEMY, 1)
    for point in route:
        canvas.dot(point, 3, _ENEMY)
    canvas.dot(marker.position, 6, _ENEMY)
    if named and (name := _printable(marker.name or marker.type)[:24]):
        canvas.text(marker.position, name, _ENEMY, 15)


def _draw_problems(canvas: PygameCanvas, problems: Sequence[Problem]) -> None:
    numbers: dict[Any, list[str]] = {}
    for number, problem in enumerate(problems, 1):
        if problem.position:
            numbers.setdefault(problem.position, []).append(str(number))
    for at, listed in numbers.items():
        canvas.dot(at, 12, _INK)
        canvas.dot(at, 10, _PROBLEM)
        canvas.text(at, ",".join(listed[:3]), _INK)


def _draw_legend(page: Any, top: int, found: GameMap) -> None:
    present = space_of(found.level).cells.layers
    keys = [(str(n.name).lower().replace("_", "-"), c) for n, c in _LAYERS.items() if n & present]
    keys += [("enemy", _ENEMY)] if found.spawns else []
    left = _MARGIN
    for name, color in keys:
        page.fill(color, (left, top + 1, 12, 12))
        left = page.blit(lettering(name, 20, _INK), (left + 16, top)).right + 16
    view = {"top": "Seen from above", "side": "Seen from the side", None: "The view is unknown"}
    words = lettering(view[found.view], 20, _INK)
    page.blit(words, words.get_rect(topright=(page.get_width() - _MARGIN, top)))


def _notes(problems: Sequence[Problem], letters: int) -> list[str]:
    notes = [
        line
        for number, problem in enumerate(problems[:_MOST_LISTED], 1)
        for line in textwrap.wrap(f"{number}. {problem}", letters, subsequent_indent="    ")[:4]
    ]
    if len(problems) > _MOST_LISTED:
        notes.append(f"And {len(problems) - _MOST_LISTED} more.")
    return notes or ["No problems."]


def _printable(text: str) -> str:
    return "".join(each if each.isprintable() and each <= "\uffff" else "?" for each in text)
