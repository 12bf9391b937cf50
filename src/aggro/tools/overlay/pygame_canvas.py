"""The canvas for a pygame surface, and its lettering."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from itertools import chain, pairwise
from typing import Any

from aggro.base.polygon import Box, Point
from aggro.tools.canvas import Color, Spot, printable
from aggro.tools.extras import require

_FARTHEST = 1_000_000  # Pixels. SDL's integers overflow not far past this.


class PygameCanvas:
    """``offset`` is the place at the surface's top left, or at its bottom left if y is up."""

    def __init__(
        self, surface: Any, offset: Spot = (0.0, 0.0), scale: float = 1.0, y_up: bool = False
    ) -> None:
        self._pygame = require("pygame", "aggro.draw")
        self.surface, self.scale = surface, scale
        self._x, self._y, self._y_up = offset[0], offset[1], y_up
        self._width, self._height = surface.get_size()

    @property
    def view(self) -> Box:
        x, y = self._x, self._y
        return x, y, x + self._width / self.scale, y + self._height / self.scale

    def place_at(self, pixel: Spot) -> Point:
        """The place in the level that a pixel shows."""
        down = self._height - pixel[1] if self._y_up else pixel[1]
        return self._x + pixel[0] / self.scale, self._y + down / self.scale

    def _whole_pixels(self, points: Sequence[Spot]) -> list[tuple[int, int]]:
        left, base, scale = self._x, self._y, self.scale
        top, down = (self._height, -scale) if self._y_up else (0, scale)
        pixels = [(round((x - left) * scale), round(top + (y - base) * down)) for x, y in points]
        if max(map(abs, chain.from_iterable(pixels)), default=0) <= _FARTHEST:
            return pixels
        return [(_near(x), _near(y)) for x, y in pixels]

    def line(self, points: Sequence[Spot], color: Color, width: int = 1) -> None:
        area, draw_line = self.surface.get_rect().inflate(8, 8), self._pygame.draw.line
        for start, end in pairwise(self._whole_pixels(points)):
            # pygame walks every pixel of a line, even those far off the surface.
            if part := area.clipline(start, end):
                draw_line(self.surface, color[:3], *part, width)

    def polygon(self, points: Sequence[Spot], color: Color) -> None:
        if len(points) < 3:
            return
        pygame, pixels = self._pygame, self._whole_pixels(points)
        xs, ys = zip(*pixels, strict=True)
        box = pygame.Rect(min(xs), min(ys), max(xs) - min(xs) + 2, max(ys) - min(ys) + 2)
        box = box.clip(self.surface.get_rect())
        if box.width and box.height:
            # pygame.draw doesn't blend, so a translucent shape needs a sheet of its own.
            sheet = pygame.Surface(box.size, pygame.SRCALPHA)
            pygame.draw.polygon(sheet, color, [(x - box.x, y - box.y) for x, y in pixels])
            self.surface.blit(sheet, box)

    def dot(self, center: Spot, pixels: float, color: Color) -> None:
        self._pygame.draw.circle(self.surface, color[:3], *self._whole_pixels([center]), pixels)

    def text(self, at: Spot, words: str, color: Color, rise: int = 0) -> None:
        ((x, y),) = self._whole_pixels([at])
        image = lettering(words, 17, color[:3])
        self.surface.blit(image, image.get_rect(center=(x, y - rise)))


def _near(pixels: int) -> int:
    return max(-_FARTHEST, min(pixels, _FARTHEST))


@lru_cache(maxsize=512)
def lettering(words: str, size: int, color: Color) -> Any:
    """A surface of text with a dark edge, which reads on any background."""
    pygame = require("pygame", "aggro.draw")
    pygame.font.init()
    # Surfaces are kept, not fonts: a font does not outlive the game's pygame.quit().
    font, words = pygame.font.Font(None, size), printable(words)
    face, edge = font.render(words, True, color), font.render(words, True, (10, 12, 20))
    image = pygame.Surface((face.get_width() + 2, face.get_height() + 2), pygame.SRCALPHA)
    image.blits([(edge, at) for at in ((0, 1), (2, 1), (1, 0), (1, 2), (2, 2))])
    image.blit(face, (1, 1))
    return image
