"""Finding a map's moving platforms, which have ``boundary_*`` properties as Arcade's do."""

from __future__ import annotations

from collections.abc import Container, Sequence

from aggro.base import polygon
from aggro.base.errors import AggroError
from aggro.base.polygon import Box, Point
from aggro.formats.maps import words as w
from aggro.formats.maps.clues import layer_words, own_words
from aggro.formats.maps.coordinates import Coordinates
from aggro.formats.maps.raw_map import MapObject, RawMap
from aggro.formats.maps.report import Finding
from aggro.formats.maps.routes import boundaries, boundary_scale
from aggro.level.level import Level, add_inert_platform

_CALLED = w.PLATFORM | w.MOVING | {"lift", "elevator"}


def moving_platforms(raw: RawMap, actors: Container[MapObject]) -> list[MapObject]:
    found = []
    for obj in raw.objects:
        if obj not in actors and obj.size[0] > 0 and not obj.line and _axis_of(obj) is not None:
            said = own_words(obj) | layer_words(obj.layer)
            if said & _CALLED and not said & (w.HAZARD | w.ENEMY | w.PICKUP):
                found.append(obj)
    return found


def _axis_of(obj: MapObject) -> int | None:
    """0 if it goes sideways and 1 if it goes up and down. With both, its speeds say which."""
    across, upright = boundaries(obj, "left", "right"), boundaries(obj, "bottom", "top")
    if across and (not upright or obj.properties.get("change_x")):
        return 0
    return 1 if upright else None


def add_platforms(
    level: Level, raw: RawMap, platforms: Sequence[MapObject], enemies: Sequence[MapObject],
    coordinates: Coordinates, scale: float,
) -> list[Finding]:  # fmt: skip
    unit, findings = boundary_scale([*enemies, *platforms], 1 / scale), []
    for obj in platforms:
        box = _box_of(obj)
        corners = [coordinates.point(corner) for corner in (box[:2], box[2:])]
        x0, y0, x1, y1 = polygon.bounds(corners)
        ends = [coordinates.point(end) for end in _ends_of(obj, box, unit, raw.height)]
        try:
            add_inert_platform(level, (x0, y0, x1 - x0, y1 - y0), ends)
        except AggroError:
            why = "its boundary properties leave it no room to move, or it lies outside them"
            findings.append(Finding("ignored", obj, why, False, "Mend them, or pass scale="))
        else:
            findings.append(Finding("platforms", obj, "of its boundary properties"))
    return findings


def _box_of(obj: MapObject) -> Box:
    (x, y), (width, height) = obj.center, obj.size
    points = [point for shape in obj.shapes for point in shape.points]
    whole = [(x - width / 2, y - height / 2), (x + width / 2, y + height / 2)]
    return polygon.bounds(points or whole)


def _ends_of(obj: MapObject, box: Box, unit: float, height: float) -> list[Point]:
    """The boundaries stop its edges, so its center turns short of them."""
    x, y = (box[0] + box[2]) / 2, (box[1] + box[3]) / 2
    if _axis_of(obj) == 0:
        left, right = sorted(end * unit for end in boundaries(obj, "left", "right") or ())
        half = min(x - box[0], (right - left) / 2)
        return [(left + half, y), (right - half, y)]
    bottom, top = boundaries(obj, "bottom", "top") or (0.0, 0.0)
    # Arcade measures upward from the map's bottom.
    low, high = sorted(height - end * unit if bottom < top else end * unit for end in (bottom, top))
    half = min(y - box[1], (high - low) / 2)
    return [(x, high - half), (x, low + half)]
