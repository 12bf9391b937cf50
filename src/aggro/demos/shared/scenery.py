"""A picture of a level's terrain, and a camera to look at it through."""

from __future__ import annotations

from math import floor

import pygame

from aggro import Layer, Level, World, draw
from aggro.base.polygon import Box
from aggro.demos.shared import art
from aggro.level.level import space_of
from aggro.tools.canvas import Color, Spot

_CHUNK, _MARGIN = 256, 8
_CHUNKS_KEPT = 96
# Each layer's fill and rim, from the back to the front.
_COLORS: dict[Layer, tuple[Color, Color]] = {
    Layer.SMOKE: ((30, 84, 66), (58, 140, 96)),
    Layer.FENCE: ((30, 72, 116), (84, 150, 200)),
    Layer.LADDER: ((150, 112, 70), (150, 112, 70)),
    Layer.HAZARD: ((190, 52, 76), (255, 120, 128)),
    Layer.ONE_WAY: ((140, 100, 66), (206, 160, 104)),
    Layer.ITEM: ((128, 88, 56), (206, 160, 104)),
    Layer.WALL: ((52, 60, 94), (104, 118, 168)),
}


class Camera:
    """``offset`` is the place at the screen's top left, and ``scale`` is pixels for each unit."""

    def __init__(self, size: Spot, scale: float = 1.0, offset: Spot = (0.0, 0.0)) -> None:
        self.scale, self.offset = scale, (offset[0], offset[1])
        self._span = (size[0] / scale, size[1] / scale)
        self._focus: Spot | None = None

    def pixel(self, at: Spot) -> tuple[float, float]:
        return (at[0] - self.offset[0]) * self.scale, (at[1] - self.offset[1]) * self.scale

    def follow(self, at: Spot, edges: Box | None) -> None:
        """Ease toward a place, showing as little as it can of what is past the edges."""
        was = self._focus or at
        self._focus = [old + (new - old) * 0.12 for old, new in zip(was, at, strict=True)]
        corner = []
        for axis, span in enumerate(self._span):
            start = self._focus[axis] - span / 2
            if edges is not None:
                least, most = edges[axis], edges[axis + 2] - span
                start = (least + most) / 2 if most < least else max(least, min(start, most))
            corner.append(round(start * self.scale) / self.scale)  # Whole pixels don't shimmer.
        self.offset = (corner[0], corner[1])

    def overlay(self, screen: pygame.Surface, world: World, *parts: str) -> None:
        """Draw some parts of the overlay through this camera."""
        draw(screen, world, offset=self.offset, scale=self.scale, parts=parts)


class Scenery:
    """It paints a level in chunks as they come into view, and caches them. y must point down."""

    def __init__(self, level: Level, *, side: bool = False, layers: Layer = Layer.ALL) -> None:
        self._level, self._side, self._layers = level, side, layers
        self._chunks: dict[tuple[int, int], pygame.Surface] = {}
        self._revision = space_of(level).revision

    def draw(self, screen: pygame.Surface, camera: Camera) -> None:
        revision = space_of(self._level).revision
        if self._revision != revision or len(self._chunks) > _CHUNKS_KEPT:
            self._revision, self._chunks = revision, {}
        left, top = (round(part * camera.scale) for part in camera.offset)
        for row in range(floor(top / _CHUNK), (top + screen.get_height()) // _CHUNK + 1):
            for col in range(floor(left / _CHUNK), (left + screen.get_width()) // _CHUNK + 1):
                if (col, row) not in self._chunks:
                    self._chunks[col, row] = self._paint(col, row, camera.scale)
                screen.blit(self._chunks[col, row], (col * _CHUNK - left, row * _CHUNK - top))

    def _paint(self, col: int, row: int, scale: float) -> pygame.Surface:
        # The margin lets rims and shadows carry on across the seams.
        side = _CHUNK + 2 * _MARGIN
        area = pygame.Rect(col * _CHUNK - _MARGIN, row * _CHUNK - _MARGIN, side, side)
        image = pygame.Surface(area.size, pygame.SRCALPHA)
        space = space_of(self._level)
        shown = [layer for layer in _COLORS if space.has_any(int(layer & self._layers))]
        for layer in shown:
            shape = self._shape(layer, area, scale, spiked=self._side)
            if layer is Layer.WALL and not self._side:
                _stamp(image, shape, (4, 6, 14, 110), (4, 6))
            self._fill(image, shape, layer)
            if layer is Layer.WALL and self._side:
                _grow_grass(image, shape)
            if layer & Layer.SOLID and Layer.HAZARD in shown:
                # A hazard that is solid too, such as lava, would be hidden by what it is in.
                harmful = self._shape(Layer.HAZARD, area, scale, spiked=False)
                self._fill(image, harmful.overlap_mask(shape, (0, 0)), Layer.HAZARD)
        return image.subsurface((_MARGIN, _MARGIN, _CHUNK, _CHUNK))

    def _fill(self, image: pygame.Surface, shape: pygame.Mask, layer: Layer) -> None:
        fill, rim = _COLORS[layer]
        _stamp(image, shape, rim)
        inner = shape
        for shift in (0, 3 if self._side else 2), (0, -1), (2, 0), (-2, 0):
            inner = inner.overlap_mask(shape, shift)
        _stamp(image, inner, fill)

    def _shape(self, layer: Layer, area: pygame.Rect, scale: float, *, spiked: bool) -> pygame.Mask:
        sheet, space = pygame.Surface(area.size, pygame.SRCALPHA), space_of(self._level)
        box = (area.left / scale, area.top / scale, area.right / scale, area.bottom / scale)
        for piece in space.cells.pieces_in(box, int(layer)):
            points = [
                (round(x * scale) - area.x, round(y * scale) - area.y) for x, y in piece.points
            ]
            xs, ys = zip(*points, strict=True)
            rect = pygame.Rect(min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys))
            if len(points) == 2:
                pygame.draw.line(sheet, art.WHITE, points[0], points[1], 3)
            elif layer is Layer.LADDER:
                _ladder(sheet, rect)
            elif spiked and layer is Layer.HAZARD and not piece.layers & Layer.SOLID:
                _spikes(sheet, rect)
            elif self._side and layer is Layer.ONE_WAY and not piece.slants:
                if not space.holds((piece.x0 + piece.x1) / 2, piece.y0 - 1 / scale, layer):
                    sheet.fill(art.WHITE, rect.clip((*rect.topleft, rect.width + 1, 8)))
            else:
                pygame.draw.polygon(sheet, art.WHITE, points)
        return pygame.mask.from_surface(sheet)


def _stamp(image: pygame.Surface, shape: pygame.Mask, color: Color, at: Spot = (0, 0)) -> None:
    image.blit(shape.to_surface(setcolor=color, unsetcolor=(0, 0, 0, 0)), (at[0], at[1]))


def _grow_grass(image: pygame.Surface, ground: pygame.Mask) -> None:
    for depth, color in (7, (48, 118, 96)), (3, (104, 196, 128)):
        top = ground.copy()
        top.erase(ground, (0, depth))
        _stamp(image, top, color)


def _ladder(sheet: pygame.Surface, rect: pygame.Rect) -> None:
    rails = rect.inflate(-rect.width // 3, 0)
    for x in rails.left, rails.right:
        pygame.draw.line(sheet, art.WHITE, (x, rect.top), (x, rect.bottom), 3)
    for y in range(rect.top + 4, rect.bottom, 11):
        pygame.draw.line(sheet, art.WHITE, (rails.left, y), (rails.right, y), 2)


def _spikes(sheet: pygame.Surface, rect: pygame.Rect) -> None:
    count = max(round(rect.width / 12), 1)
    half = rect.width / count / 2
    for spike in range(count):
        x = rect.left + (2 * spike + 1) * half
        tips = [(x - half, rect.bottom), (x, rect.top), (x + half, rect.bottom)]
        pygame.draw.polygon(sheet, art.WHITE, tips)
