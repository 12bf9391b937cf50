"""A canvas that gathers what is drawn, for engines that want it in a few large batches."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise

from aggro.base.polygon import Box, Point
from aggro.tools.canvas import Color, Spot, printable
from aggro.tools.overlay.outlines import ring


class Sketch:
    """``triangles`` holds three corners for each, and ``segments`` two ends."""

    def __init__(self, view: Box, scale: float) -> None:
        self.view, self.scale = view, scale
        self.triangles: list[tuple[Point, Color]] = []
        self.segments: dict[tuple[Color, int], list[Point]] = defaultdict(list)
        self.labels: list[tuple[Point, str, Color, int]] = []

    def line(self, points: Sequence[Spot], color: Color, width: int = 1) -> None:
        ends = self.segments[with_alpha(color), width]
        for (x0, y0), (x1, y1) in pairwise(points):
            if (x0, y0) != (x1, y1):
                ends += (x0, y0), (x1, y1)

    def polygon(self, points: Sequence[Spot], color: Color) -> None:
        color = with_alpha(color)
        for pair in pairwise(points[1:]):
            self.triangles += [((x, y), color) for x, y in (points[0], *pair)]

    def dot(self, center: Spot, pixels: float, color: Color) -> None:
        self.polygon(ring((center[0], center[1]), pixels / self.scale, 12)[1:], color)

    def text(self, at: Spot, words: str, color: Color, rise: int = 0) -> None:
        self.labels.append(((at[0], at[1]), printable(words), with_alpha(color), rise))


def with_alpha(color: Color) -> Color:
    return (*color, 255)[:4]
