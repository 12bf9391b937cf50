"""The overlay in Ursina or Panda3D, as a node that stays in the scene until the next is drawn."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from aggro.base.polygon import Box, Point
from aggro.combat.fighter import fighter_of
from aggro.level.level import space_of
from aggro.tools.canvas import Color
from aggro.tools.extras import require
from aggro.tools.overlay.painter import Subjects
from aggro.tools.overlay.sketch import Sketch

_NAME, GROUND = "aggro-overlay", "aggro-ground"
_PIXELS_A_TILE = 32  # A scene has no pixels, so whatever is sized in them goes by the tile.
_TILES_AROUND = 32
_LETTER_PIXELS = 16


class UrsinaSketch(Sketch):
    """It lies on the parent's ground plane, and shows through whatever is in front of it."""

    def __init__(self, parent: Any, subjects: Subjects) -> None:
        self._panda, self._parent = require("panda3d.core", "aggro.draw"), parent
        level = subjects.crowd.level
        self._y_is_height = level.y == "height"
        super().__init__(_around(subjects), _PIXELS_A_TILE / level.tile)

    def show(self) -> None:
        clear(self._parent, (_NAME,))
        root = self._plain_node(_NAME)
        self._attach(root, self._fills(), 100)
        self._attach(root, self._lines(), 101)
        for label in self.labels:
            self._write(root, *label)

    def _plain_node(self, name: str) -> Any:
        root = self._parent.attach_new_node(name)
        root.set_transparency(self._panda.TransparencyAttrib.M_alpha)
        root.set_two_sided(True)
        root.set_depth_test(False)
        root.set_depth_write(False)
        root.set_light_off(1)
        root.set_shader_off(1)
        root.set_fog_off(1)
        root.set_color_scale_off(1)
        return root

    def _attach(self, root: Any, node: Any, order: int) -> None:
        node.set_into_collide_mask(0)  # A game's rays may be cast at all that is drawn.
        shapes = root.attach_new_node(node)
        shapes.set_bin("fixed", order)
        shapes.set_texture_off(1)
        shapes.set_attrib(self._panda.ColorAttrib.make_vertex(), 1)

    def _in_space(self, at: Sequence[float]) -> tuple[float, float, float]:
        z = at[2] if len(at) == 3 else 0.0
        return (at[0], z, at[1]) if self._y_is_height else (at[0], at[1], z)

    def _fills(self) -> Any:
        panda, static = self._panda, self._panda.Geom.UH_static
        data = panda.GeomVertexData("fills", panda.GeomVertexFormat.get_v3c4(), static)
        data.set_num_rows(len(self.triangles))
        places, colors = (panda.GeomVertexWriter(data, name) for name in ("vertex", "color"))
        for at, color in self.triangles:
            places.set_data3(*self._in_space(at))
            colors.set_data4i(*color)
        triangles, shape, node = panda.GeomTriangles(static), panda.Geom(data), panda.GeomNode("")
        triangles.add_next_vertices(len(self.triangles))
        shape.add_primitive(triangles)
        node.add_geom(shape)
        return node

    def _lines(self) -> Any:
        node = self._panda.GeomNode("")
        for (color, width), ends in self.segments.items():
            pen = self._panda.LineSegs()
            pen.set_color(*_shares(color))
            pen.set_thickness(width)
            for start, end in zip(ends[::2], ends[1::2], strict=True):
                pen.move_to(*self._in_space(start))
                pen.draw_to(*self._in_space(end))
            pen.create(node)
        return node

    def _write(self, root: Any, at: Point, words: str, color: Color, rise: int) -> None:
        text = self._panda.TextNode("")
        text.set_text(words)
        text.set_align(text.A_center)
        text.set_text_color(*_shares(color))
        text.set_shadow(0.06, 0.06)
        anchor = root.attach_new_node("label")
        anchor.set_pos(*self._in_space(at))
        anchor.set_billboard_point_eye()
        anchor.set_bin("fixed", 102)
        label = anchor.attach_new_node(text)
        label.set_scale(_LETTER_PIXELS / self.scale)
        label.set_pos(self._panda.LVector3.up() * ((rise - _LETTER_PIXELS / 4) / self.scale))


def clear(parent: Any, names: tuple[str, ...] = (_NAME, GROUND)) -> None:
    for name in names:
        for old in parent.find_all_matches(name):
            old.remove_node()


def _shares(color: Color) -> list[float]:
    return [part / 255 for part in color]


def _around(subjects: Subjects) -> Box:
    """A camera may look anywhere, so the view is the ground near the enemies, or all of it."""
    cells = space_of(subjects.crowd.level).cells
    bodies = [fighter_of(each).body for each in subjects.enemies]
    xs, ys = [body.x for body in bodies], [body.y for body in bodies]
    xs = xs or [cells.col0 * cells.tile, (cells.col0 + cells.cols) * cells.tile]
    ys = ys or [cells.row0 * cells.tile, (cells.row0 + cells.rows) * cells.tile]
    margin = _TILES_AROUND * cells.tile
    return min(xs) - margin, min(ys) - margin, max(xs) + margin, max(ys) + margin
