"""The overlay of a mesh level in Ursina or Panda3D, with everything at its real height."""

from __future__ import annotations

from collections.abc import Callable, Collection, Sequence
from itertools import pairwise, product
from math import ceil, cos, dist, floor, inf, pi, radians, sin, tau
from typing import Any

from aggro.brain.agent import Agent
from aggro.combat.bullets.bullets import flight_of
from aggro.combat.fighter import fighter_of
from aggro.perception.sight import View
from aggro.space.layers import DOOR, Layer
from aggro.space.mesh.walkable import Walkable, walkable_for
from aggro.tools.canvas import Color, Spot, printable
from aggro.tools.floor_plan import squares_of
from aggro.tools.overlay import painter
from aggro.tools.overlay.outlines import extent, outline
from aggro.tools.overlay.painter import Subjects
from aggro.tools.overlay.sketch import with_alpha
from aggro.tools.overlay.ursina_sketch import GROUND, UrsinaSketch
from aggro.tools.overlay.walls import DOOR_COLOR

_Point = tuple[float, float, float]
_GROUND_COLOR, _BOX_COLOR = (70, 190, 255, 60), (220, 226, 240)
_LIFT = 0.04  # How far above the ground things are drawn, in tiles.
_RAYS, _RIM = 20, 12
_REGION_TILES = 32  # The ground is drawn again when the enemies reach a new square of this side.


class MeshSketch(UrsinaSketch):
    """A point of two numbers is laid on the ground, on the floor that is at the height ``z``."""

    def __init__(self, parent: Any, subjects: Subjects, mesh: Any) -> None:
        super().__init__(parent, subjects)
        self.mesh, self.z, self.top = mesh, 0.0, 0.0
        if not subjects.enemies:
            x0, y0, _, x1, y1, _ = mesh.floors.tree.bounds[:6]
            self.view = x0, y0, x1, y1

    def paint(self, subjects: Subjects, parts: Collection[str]) -> None:
        painter.paint(self, subjects, parts, _PARTS)
        self.show()
        self._show_ground(_ground_of(self.mesh, subjects) if "walls" in parts else None)

    def laid(self, at: Sequence[float], z: float) -> _Point:
        if len(at) == 3:
            return at[0], at[1], at[2]
        return at[0], at[1], self.mesh.floors.ground_under(at[0], at[1], z) + _LIFT * self.mesh.tile

    def line(self, points: Sequence[Spot], color: Color, width: int = 1) -> None:
        ends: list[Any] = self.segments[with_alpha(color), width]
        for start, end in pairwise(points):
            ends += self.laid(start, self.z), self.laid(end, self.z)

    def trail(self, points: Sequence[_Point], color: Color, width: int = 1) -> None:
        """A line that follows the ground between its points, where that is near it."""
        line: list[_Point] = []
        tile = self.mesh.tile
        for start, end in pairwise(points):
            count = min(ceil(2 * dist(start, end) / tile), 64) or 1
            for step in range(count + 1):
                x, y, z = (a + (b - a) * step / count for a, b in zip(start, end, strict=True))
                before = line[-1][2] if step else z
                laid = self.laid((x, y), before)
                is_near = abs(laid[2] - before) <= tile and step < count
                line.append(laid if is_near else (x, y, z + _LIFT * tile))
        self.line(line, color, width)

    def polygon(self, points: Sequence[Spot], color: Color) -> None:
        first, *rest = (self.laid(at, self.z) for at in points)
        corners: list[Any] = self.triangles
        corners += [(at, with_alpha(color)) for pair in pairwise(rest) for at in (first, *pair)]

    def dot(self, center: Spot, pixels: float, color: Color) -> None:
        (x, y, z), size = self.laid(center, self.z), pixels / self.scale
        rim = [(x + size * cos(tau * n / 4), y + size * sin(tau * n / 4), z) for n in range(5)]
        for tip in -size, size:
            self.polygon([(x, y, z + tip), *rim], color)

    def text(self, at: Spot, words: str, color: Color, rise: int = 0) -> None:
        place: Any = (at[0], at[1], self.top)
        self.labels.append((place, printable(words), with_alpha(color), rise))

    def _show_ground(self, ground: Walkable | None) -> None:
        """It is too much to draw on every frame, so its node is kept for as long as it holds."""
        side = _REGION_TILES * self.mesh.tile
        x0, y0, x1, y1 = (floor(edge / side) for edge in self.view)
        key = ground and repr((id(ground), self.mesh.revision, x0, y0, x1, y1))
        old = self._parent.find(GROUND)
        if old and old.get_tag("shows") == key:
            return
        if old:
            old.remove_node()
        if ground is not None:
            self.triangles = []
            self._add_ground(ground, (x0 * side, y0 * side, (x1 + 1) * side, (y1 + 1) * side))
            node = self._plain_node(GROUND)
            node.set_tag("shows", key)
            node.set_depth_test(True)
            self._attach(node, self._fills(), 99)

    def _add_ground(self, ground: Walkable, area: tuple[float, float, float, float]) -> None:
        floors, lift = ground.floors, _LIFT * self.mesh.tile
        ground.catch_up()
        for index in ground.tiles_in(*area, 0.0):
            for patch in ground.tile(index).patches:
                for left, low, right, high in squares_of(patch, lift):
                    corners = []
                    for col, row in (left, low), (right, low), (right, high), (left, high):
                        x, y = floors.x0 + col * floors.cell, floors.y0 + row * floors.cell
                        corners.append(
                            (x, y, floors.heights[ground.span_in(patch, col, row)] + lift)
                        )
                    self.polygon(corners, _GROUND_COLOR)


def _ground_of(mesh: Any, subjects: Subjects) -> Walkable:
    """Where the first of the enemies can walk, or else where anything could."""
    for enemy in subjects.enemies:
        body: Any = fighter_of(enemy).body
        ground: Walkable = body.storey.ground
        return ground
    return walkable_for(mesh, 0.0, 0.0, 0.0, int(Layer.SOLID) | DOOR)


def _additions(sketch: MeshSketch, subjects: Subjects) -> None:
    *_, low, _, _, high = sketch.mesh.floors.tree.bounds[:6]
    for x0, y0, z0, x1, y1, z1, layers in sketch.mesh.blocks:
        heights = (z0, z1) if z1 - z0 < 1e9 else (low, high + 2 * sketch.mesh.tile)
        corners = list(product((x0, x1), (y0, y1), heights))
        for at, bit in product(range(8), (1, 2, 4)):
            if not at & bit:
                edge = [corners[at], corners[at | bit]]
                sketch.line(edge, DOOR_COLOR if layers & DOOR else _BOX_COLOR)
    for link in sketch.mesh.links:
        sketch.line([link[:3], link[3:6]], painter.NOISE, 2)


def _routes(sketch: MeshSketch, me: Agent) -> None:
    if me.route is not None:
        numbers = me.route.numbers
        points = [
            sketch.laid(numbers[at : at + 2], numbers[at + 2]) for at in range(0, len(numbers), 3)
        ]
        for start, end in painter.route_legs(me.route):
            sketch.trail([points[start], points[end]], painter.ROUTE)
        for index, point in enumerate(points):
            sketch.dot(point, 4 if index == me.route.index else 2.5, painter.ROUTE)


def _senses(sketch: MeshSketch, me: Agent) -> None:
    """A slice through each sense at the eyes, and the rim of a cone, cut short by walls."""
    color, eye = painter.alert_color(me.actor), (me.body.x, me.body.y, me.body.eye())
    for view in me.perception.sight.finding:
        half = pi / 2 if view.half_width < inf else radians(min(view.degrees, 360.0)) / 2
        count = _RAYS * ceil(half / (pi / 2))
        fan = [_cast(me, view, half * (2 * n / count - 1), 0.0) for n in range(count + 1)]
        sketch.polygon([eye, *fan], (*color, 48))
        sketch.line(fan if half == pi else [eye, *fan, eye], color)
        if view.degrees < 180.0:
            rim = [_cast(me, view, half, tau * n / _RIM) for n in range(_RIM + 1)]
            for line in rim, [rim[_RIM // 4], eye, rim[3 * _RIM // 4]]:
                sketch.line(line, (*color, 110))


def _cast(me: Agent, view: View, off: float, roll: float) -> _Point:
    """Where a ray from the eyes ends. It is ``off`` their direction, and rolled about that."""
    body = me.body
    pitch = radians(body.pitch) if view.degrees < 360.0 else 0.0
    ahead, side, up = cos(off), sin(off) * cos(roll), sin(off) * sin(roll)
    level, dz = ahead * cos(pitch) - up * sin(pitch), ahead * sin(pitch) + up * cos(pitch)
    dx, dy = (
        level * body.facing_x - side * body.facing_y,
        level * body.facing_y + side * body.facing_x,
    )
    limit = min(extent(view, off), _REGION_TILES * body.space.tile)
    run = body.space.ray_3d(body.x, body.y, body.eye(), dx, dy, dz, limit, view.mask)
    return body.x + dx * run, body.y + dy * run, body.eye() + dz * run


def _paths(sketch: MeshSketch, me: Agent) -> None:
    seen = me.perception
    for line in getattr(me.navigator, "plan_in_3d", list)():
        sketch.trail(line, painter.PATH, 3)
    if seen.remembers and not seen.sees:
        sketch.dot((seen.x, seen.y, seen.z), 4, painter.WARY)


def _rays(sketch: MeshSketch, me: Agent) -> None:
    body, seen = me.body, me.perception
    if seen.sees:
        head = (seen.x, seen.y, body.space.head_of(body, seen))
        sketch.line([(body.x, body.y, body.eye()), head], painter.ALARMED, 2)


def _bodies(sketch: MeshSketch, me: Agent) -> None:
    for z in me.body.z - me.body.below, me.body.z + me.body.above:
        sketch.line([(x, y, z) for x, y in outline(me.body)], painter.BODY)


def _targets(sketch: MeshSketch, subjects: Subjects) -> None:
    for it in painter.targets_shown(subjects):
        if it.spatial:
            sketch.dot((it.x, it.y, it.z), 3, painter.TARGET)
            sketch.line(
                [(it.x, it.y, it.z - it.below), (it.x, it.y, it.z + it.above)], painter.TARGET
            )


def _noises(sketch: MeshSketch, subjects: Subjects) -> None:
    for noise in painter.noises_shown(subjects):
        sketch.dot((noise.x, noise.y, noise.z), 4, painter.NOISE)


def _bullets(sketch: MeshSketch, subjects: Subjects) -> None:
    if (world := subjects.crowd.world) is not None:
        shots = flight_of(world.bullets).magazine
        for row in range(shots.count):
            at = shots.positions[2 * row], shots.positions[2 * row + 1], shots.heights[row]
            sketch.dot(at, max(shots.rounds[row].radius * sketch.scale, 2.0), painter.BLOW)


def _on_its_floor(name: str) -> Callable[[MeshSketch, Agent], None]:
    """The flat painter of a part, laid on each enemy's own floor."""
    flat: Any = painter.PARTS[name][1]

    def paint(sketch: MeshSketch, me: Agent) -> None:
        sketch.z, sketch.top = me.body.z - me.body.below, me.body.z + me.body.above
        flat(sketch, me)

    return paint


_PARTS: dict[str, Any] = {
    "walls": (_additions, None),
    "routes": (None, _routes),
    "senses": (None, _senses),
    "noises": (_noises, None),
    "hit_zones": (_bullets, _on_its_floor("hit_zones")),
    "paths": (None, _paths),
    "rays": (None, _rays),
    "bodies": (_targets, _bodies),
    "meters": (None, _on_its_floor("meters")),
    "states": (None, _on_its_floor("states")),
}
