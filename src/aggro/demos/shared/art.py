"""The demos' shared look: colors, text, bars and glows. All places here are in pixels."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import lru_cache
from math import floor

import pygame

from aggro.tools.canvas import Color, Spot
from aggro.tools.overlay.pygame_canvas import lettering

NIGHT = (13, 15, 26)
PANEL = (24, 28, 44)
GRAY = (138, 148, 174)
WHITE = (236, 240, 250)
RED = (255, 84, 96)
ORANGE = (255, 152, 64)
GOLD = (255, 214, 92)
GREEN = (96, 226, 148)
CYAN = (92, 220, 240)
BLUE = (104, 150, 255)
VIOLET = (190, 136, 255)

STRIP_HEIGHT = 32
"""The height of the strip of keys, which covers the bottom of every scene."""

circle = getattr(pygame.draw, "aacircle", pygame.draw.circle)
"""Draw a circle. Only pygame-ce can smooth its edge."""


def mix(a: Color, b: Color, share: float) -> Color:
    """The color ``share`` of the way from ``a`` to ``b``."""
    share = max(0.0, min(share, 1.0))
    return tuple(round(x + (y - x) * share) for x, y in zip(a, b, strict=False))


def text(
    screen: pygame.Surface, words: str, at: Spot, *, size: int = 22, color: Color = WHITE,
    anchor: str = "center",
) -> pygame.Rect:  # fmt: skip
    """Write a line. ``anchor`` is the point of its rect that goes ``at``, such as "midleft"."""
    image = lettering(words, size, color)
    rect: pygame.Rect = image.get_rect(**{anchor: (round(at[0]), round(at[1]))})
    screen.blit(image, rect)
    return rect


def bar(
    screen: pygame.Surface, center: Spot, share: float, *, size: Spot = (32, 5),
    color: Color | None = None,
) -> None:  # fmt: skip
    """A health bar, which goes from green to red as it empties unless it has a ``color``."""
    share = max(0.0, min(share, 1.0))
    rect = pygame.Rect(center[0] - size[0] / 2, center[1] - size[1] / 2, size[0], size[1])
    pygame.draw.rect(screen, NIGHT, rect.inflate(4, 4), border_radius=3)
    pygame.draw.rect(screen, (52, 58, 82), rect, border_radius=2)
    if share > 0.0:
        rect.width = max(round(rect.width * share), 1)
        color = color or (GREEN if share > 0.55 else GOLD if share > 0.28 else RED)
        pygame.draw.rect(screen, color, rect, border_radius=2)


def glow(screen: pygame.Surface, center: Spot, radius: int, color: Color) -> None:
    """Add a soft round light."""
    corner = (round(center[0]) - radius, round(center[1]) - radius)
    screen.blit(_halo(radius, color), corner, special_flags=pygame.BLEND_RGB_ADD)


@lru_cache(maxsize=128)
def _halo(radius: int, color: Color) -> pygame.Surface:
    image = pygame.Surface((2 * radius, 2 * radius))
    for ring in range(radius, 0, -1):
        shade = mix((0, 0, 0), color, 0.5 * (1 - ring / radius) ** 2)
        pygame.draw.circle(image, shade, (radius, radius), ring)
    return image


def grid_floor(screen: pygame.Surface, origin: Spot, spacing: int, fill: Color, ink: Color) -> None:
    """Fill the screen with a grid of lines. One of its crossings is at ``origin``."""
    screen.fill(fill)
    (width, height), (x, y) = screen.get_size(), (floor(part) % spacing for part in origin)
    for line in range(0, max(width, height), spacing):
        screen.fill(ink, (x + line, 0, 1, height))
        screen.fill(ink, (0, y + line, width, 1))


def panel(screen: pygame.Surface, rect: pygame.Rect, *, alpha: int = 215) -> None:
    """A dark plate to write on."""
    plate = pygame.Surface(rect.size, pygame.SRCALPHA)
    pygame.draw.rect(plate, (*NIGHT, alpha), plate.get_rect(), border_radius=8)
    screen.blit(plate, rect)


def key_strip(screen: pygame.Surface, keys: Mapping[str, str]) -> None:
    """Each key and what it does, along the bottom."""
    width, height = screen.get_size()
    screen.fill(NIGHT, (0, height - STRIP_HEIGHT, width, STRIP_HEIGHT))
    labels = [(lettering(key, 18, WHITE), lettering(does, 18, GRAY)) for key, does in keys.items()]
    used = sum(key.get_width() + does.get_width() + 16 for key, does in labels)
    gap = min((width - used) // (len(labels) + 1), 22)
    x, y = (width - used - gap * (len(labels) - 1)) // 2, height - STRIP_HEIGHT // 2
    for key, does in labels:
        cap = pygame.Rect(x, y - 10, key.get_width() + 10, 20)
        pygame.draw.rect(screen, (46, 53, 78), cap, border_radius=4)
        screen.blit(key, key.get_rect(center=(cap.centerx, y + 1)))
        x = screen.blit(does, does.get_rect(midleft=(cap.right + 6, y + 1))).right + gap


def switches(screen: pygame.Surface, lit: Mapping[str, bool]) -> None:
    """A row of labels above the strip of keys, each bright or dim."""
    labels = [lettering(words, 17, GREEN if on else (92, 100, 126)) for words, on in lit.items()]
    row = pygame.Rect(0, 0, sum(label.get_width() + 14 for label in labels) + 10, 22)
    row.midbottom = (screen.get_width() // 2, screen.get_height() - STRIP_HEIGHT)
    panel(screen, row)
    x = row.left + 12
    for label in labels:
        x = screen.blit(label, label.get_rect(midleft=(x, row.centery + 1))).right + 14


def banner(screen: pygame.Surface, title: str, lines: Sequence[str], color: Color = WHITE) -> None:
    """A large message in the middle of the screen."""
    lines = [line for line in lines if line]
    widest = max([lettering(line, 24, WHITE).get_width() for line in lines], default=0)
    rect = pygame.Rect(0, 0, max(widest + 60, 380), 92 + 28 * len(lines))
    rect.center = screen.get_rect().center
    panel(screen, rect, alpha=230)
    text(screen, title, (rect.centerx, rect.top + 44), size=60, color=color)
    for number, line in enumerate(lines):
        text(screen, line, (rect.centerx, rect.top + 88 + 28 * number), size=24)
