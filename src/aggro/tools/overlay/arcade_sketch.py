"""The overlay in Arcade, through whichever camera is in use."""

from __future__ import annotations

from functools import lru_cache
from math import dist
from typing import Any

from aggro.tools.canvas import Color
from aggro.tools.extras import require
from aggro.tools.overlay.sketch import Sketch


class ArcadeSketch(Sketch):
    def __init__(self, window: Any) -> None:
        self._arcade, self._window = require("arcade", "aggro.draw"), window
        self._camera = window.current_camera
        left, bottom, width, height = window.ctx.viewport
        xs, ys = (left, left + width), (bottom, bottom + height)
        corners = [self._camera.unproject((x, y))[:2] for y in ys for x in xs]
        xs, ys = zip(*corners, strict=True)
        view = (min(xs), min(ys), max(xs), max(ys))
        super().__init__(view, max(width, 1) / (dist(corners[0], corners[1]) or 1.0))

    def show(self) -> None:
        arcade, context = self._arcade, self._window.ctx
        if self.triangles:
            with context.enabled(context.BLEND):
                arcade.shape_list.Shape(*zip(*self.triangles, strict=True)).draw()
        for (color, width), ends in self.segments.items():
            arcade.draw_lines(ends, color, width / self.scale)
        places = [self._camera.project(at) for at, *_ in self.labels]
        # Labels are written on the screen, so that they stay upright and of one size.
        with self._window.default_camera.activate():
            for (x, y), (_, words, color, rise) in zip(places, self.labels, strict=True):
                for shade, shift in ((10, 12, 20, 255), 1), (color, 0):
                    label = _label(context, words, shade)
                    label.position = round(x) + shift, round(y) + rise - shift
                    label.draw()


@lru_cache(maxsize=256)
def _label(context: Any, words: str, color: Color) -> Any:
    """Laying out text is slow. A label belongs to the context that it was made in."""
    arcade = require("arcade", "aggro.draw")
    return arcade.Text(words, 0, 0, color, 10, anchor_x="center", anchor_y="center")
