"""Ships, bullets and stars for the shooters. Each picture is painted once, large, and shrunk."""

from __future__ import annotations

from enum import IntEnum
from functools import cache
from typing import NamedTuple

import pygame

from aggro.demos.shared import art
from aggro.tools.canvas import Color, Spot

PIXELS = 45
"""Pixels in one unit of the world. Its y is up, and its origin is near the screen's middle."""
_OVERSAMPLING = 3


def to_pixel(at: Spot) -> tuple[float, float]:
    return 480 + at[0] * PIXELS, 372 - at[1] * PIXELS


class Sprite(IntEnum):
    """The numbers that the shooters put in ``Bullet.image``."""

    BOLT = 0
    LASER = 1
    RED = 2
    GOLD = 3
    VIOLET = 4
    GREEN = 5
    BLUE = 6
    SHELL = 7


# Each bullet's color, and the half width and half height of its solid part in pixels.
_BULLETS = {
    Sprite.BOLT: (art.CYAN, 2.5, 11),
    Sprite.LASER: (art.RED, 6, 30),
    Sprite.RED: (art.RED, 6, 6),
    Sprite.GOLD: (art.GOLD, 5.5, 5.5),
    Sprite.VIOLET: (art.VIOLET, 6, 6),
    Sprite.GREEN: (art.GREEN, 7.5, 7.5),
    Sprite.BLUE: (art.BLUE, 5.5, 5.5),
    Sprite.SHELL: (art.ORANGE, 14, 14),
}


class _Hull(NamedTuple):
    """The right half of each outline, from -1 to 1 with y down. The left is its mirror."""

    color: Color
    size: tuple[int, int]
    wings: tuple[Spot, ...]
    body: tuple[Spot, ...]
    eye: float


_HULLS = {
    "player": _Hull(
        art.CYAN, (44, 46),
        ((0, -0.4), (0.7, 0.3), (0.8, -0.2), (1, 0.8), (0.3, 0.6), (0, 0.7)),
        ((0, -1), (0.3, 0), (0.3, 0.9), (0, 0.7)), 0.0,
    ),
    "drone": _Hull(
        art.GREEN, (44, 36),
        ((0, -0.4), (0.7, -1), (1, -0.1), (0.7, 1), (0.6, 0.1), (0, 0.3)),
        ((0, -0.8), (0.42, -0.3), (0.3, 0.5), (0, 0.8)), 0.0,
    ),
    "swooper": _Hull(
        art.GOLD, (50, 38),
        ((0, -0.3), (1, -1), (0.75, 0.1), (0, 0.7)),
        ((0, -0.7), (0.28, -0.2), (0, 1)), 0.0,
    ),
    "rammer": _Hull(
        art.ORANGE, (38, 42),
        ((0, -0.5), (0.5, -1), (0.5, -0.4), (1, -0.3), (0.5, 0.2), (0.7, 0.8), (0, 0.4)),
        ((0, -0.8), (0.45, -0.1), (0, 1)), -0.1,
    ),
    "gunship": _Hull(
        art.BLUE, (68, 54),
        ((0, -0.5), (0.6, -0.9), (1, -0.5), (1, 0.9), (0.75, 0.9), (0.7, 0.1), (0, 0.3)),
        ((0, -1), (0.4, -0.6), (0.4, 0.4), (0.12, 0.6), (0.12, 1), (0, 1)), -0.1,
    ),
    "boss": _Hull(
        art.RED, (146, 116),
        ((0, -0.5), (0.35, -0.6), (0.55, -1), (0.7, -0.6), (1, -0.4), (0.95, 0.4), (0.75, 1),
         (0.68, 0.25), (0.5, 0.2), (0.42, 0.75), (0.3, 0.3), (0, 0.4)),
        ((0, -0.9), (0.22, -0.75), (0.38, -0.15), (0.24, 0.5), (0, 0.95)), -0.05,
    ),
    "queen": _Hull(
        art.VIOLET, (140, 116),
        ((0, -0.5), (0.3, -1), (0.38, -0.45), (0.85, -0.8), (0.7, -0.2), (1, 0.1), (0.62, 0.25),
         (0.68, 0.85), (0.3, 0.45), (0, 0.6)),
        ((0, -0.85), (0.3, -0.42), (0.38, 0), (0.26, 0.45), (0, 1)), 0.0,
    ),
}  # fmt: skip


def color_of(hull: str) -> Color:
    return _HULLS[hull].color


@cache
def ship(name: str, flash: bool = False) -> pygame.Surface:
    hull = _HULLS[name]
    color = art.WHITE if flash else hull.color
    width, height = (side * _OVERSAMPLING for side in hull.size)
    image = pygame.Surface((width, height), pygame.SRCALPHA)
    image.fill((*color, 0))

    def plate(half: tuple[Spot, ...], scale: float, shade: float, edge: Color) -> None:
        outline = [*half, *((-x, y) for x, y in reversed(half))]
        points = [((1 + x * scale) * width / 2, (1 + y * scale) * height / 2) for x, y in outline]
        pygame.draw.polygon(image, art.mix(art.NIGHT, color, shade), points)
        pygame.draw.lines(image, edge, True, points, 4)

    plate(hull.wings, 0.96, 0.3, color)
    plate(hull.wings, 0.66, 0.45, art.mix(art.NIGHT, color, 0.6))
    plate(hull.body, 0.96, 0.75, art.mix(color, art.WHITE, 0.5))
    eye = (width / 2, (1 + hull.eye) * height / 2)
    for share, tint in ((0.105, art.NIGHT), (0.08, color), (0.05, art.WHITE)):
        pygame.draw.circle(image, tint, eye, width * share)
    return pygame.transform.smoothscale(image, hull.size)


@cache
def bullet(sprite: int) -> pygame.Surface:
    color, half_w, half_h = _BULLETS[Sprite(sprite)]
    size = (round(2 * half_w) + 14, round(2 * half_h) + 14)
    image = pygame.Surface((size[0] * _OVERSAMPLING, size[1] * _OVERSAMPLING), pygame.SRCALPHA)
    image.fill((*color, 0))
    halo = [(7 - ring, (*color, 2 * ring * ring)) for ring in range(7)]
    for grow, tint in (*halo, (0, color), (-0.45 * half_w, art.WHITE)):
        rect = pygame.Rect(
            0, 0, 2 * _OVERSAMPLING * (half_w + grow), 2 * _OVERSAMPLING * (half_h + grow)
        )
        rect.center = image.get_rect().center
        pygame.draw.rect(image, tint, rect, border_radius=rect.width // 2)
    return pygame.transform.smoothscale(image, size)


def centered(image: pygame.Surface, at: Spot) -> tuple[pygame.Surface, tuple[float, float]]:
    """A picture and the corner to blit it at, for a place in the world."""
    x, y = to_pixel(at)
    return image, (x - image.get_width() / 2, y - image.get_height() / 2)


@cache
def _nebula(size: tuple[int, int], tint: Color) -> pygame.Surface:
    image = pygame.Surface(size)
    image.fill(art.NIGHT)
    art.glow(image, (170, 140), 480, art.mix((0, 0, 0), tint, 0.3))
    art.glow(image, (830, 500), 440, (20, 44, 90))
    return image


def sky(screen: pygame.Surface, time: float, tint: Color) -> None:
    """Stars that stream past, the near ones faster."""
    width, height = screen.get_size()
    screen.blit(_nebula((width, height), tint), (0, 0))
    for star in range(130):
        depth = (star * 0.618034 % 1) ** 3
        x = star * star * 0.754878 % 1 * width
        y = (star * 0.56984 * height + time * (14 + 130 * depth)) % height
        shade = art.mix(art.PANEL, art.GRAY, 0.35 + 0.6 * depth)
        screen.fill(shade, (x, y, 1 + (depth > 0.4), 2 + 7 * depth))
