"""Characters seen from above. Each is drawn large, facing right, then turned and shrunk."""

from __future__ import annotations

from collections.abc import Callable
from functools import lru_cache
from math import sin, tau

import pygame
from pygame import draw

from aggro.combat.actor import Actor
from aggro.demos.shared import art
from aggro.tools.canvas import Color, Spot

Painter = Callable[[pygame.Surface, Color, float], None]
"""Paints on a sheet 160 square. The number runs from -1 to 1 as the figure walks."""
_SKIN, _INK = (244, 204, 168), (16, 18, 30)


def _oval(sheet: pygame.Surface, color: Color, x: float, y: float, w: float, h: float) -> None:
    rect = pygame.Rect(80 + x - w / 2, 80 + y - h / 2, w, h)
    draw.ellipse(sheet, _INK, rect.inflate(8, 8))
    draw.ellipse(sheet, color, rect)


def _walking(sheet: pygame.Surface, color: Color, swing: float) -> None:
    for side in -1, 1:
        _oval(sheet, art.mix(color, _INK, 0.6), 22 * swing * side + 4, 17 * side, 36, 20)
        _oval(sheet, _SKIN, 12 - 14 * swing * side, 42 * side, 18, 18)
    _oval(sheet, color, -3, 0, 52, 92)


def watchman(sheet: pygame.Surface, color: Color, swing: float) -> None:
    draw.rect(sheet, art.GOLD, (96, 104, 38, 14), border_radius=4)
    _walking(sheet, color, swing)
    _oval(sheet, _INK, 20, 0, 32, 36)
    _oval(sheet, art.mix(color, art.WHITE, 0.35), 0, 0, 48, 48)
    draw.circle(sheet, art.GOLD, (93, 80), 6)


def thief(sheet: pygame.Surface, color: Color, swing: float) -> None:
    _walking(sheet, color, swing)
    _oval(sheet, (196, 170, 120), -32, 0, 40, 46)
    _oval(sheet, _SKIN, 10, 0, 42, 42)
    _oval(sheet, art.WHITE, 0, 0, 42, 46)


def hound(sheet: pygame.Surface, color: Color, swing: float) -> None:
    dark = art.mix(color, _INK, 0.45)
    draw.line(sheet, color, (44, 80), (12, 80 + 16 * swing), 9)
    for x, side in (-26, -1), (-26, 1), (14, -1), (14, 1):
        _oval(sheet, dark, x + 10 * swing * side * (1 if x > 0 else -1), 24 * side, 20, 13)
    _oval(sheet, color, -8, 0, 80, 44)
    _oval(sheet, dark, 54, 0, 28, 20)
    _oval(sheet, color, 32, 0, 40, 40)
    for side in -1, 1:
        _oval(sheet, dark, 24, 21 * side, 22, 14)


def drone(sheet: pygame.Surface, color: Color, swing: float) -> None:
    for x, y in (-32, -32), (-32, 32), (32, -32), (32, 32):
        _oval(sheet, art.mix(color, _INK, 0.5), x, y, 40, 40)
        blade = pygame.Vector2(17, 0).rotate(90 * swing + x)
        hub = pygame.Vector2(80 + x, 80 + y)
        draw.line(sheet, art.WHITE, hub - blade, hub + blade, 5)
    _oval(sheet, color, 0, 0, 68, 52)
    _oval(sheet, art.RED, 20, 0, 18, 18)


def brute(sheet: pygame.Surface, color: Color, swing: float) -> None:
    _walking(sheet, color, swing)
    for side in -1, 1:
        horn = [(84, 80 + 16 * side), (100, 80 + 44 * side), (140, 80 + 26 * side)]
        draw.polygon(sheet, art.WHITE, [*horn, (106, 80 + 28 * side)])
    _oval(sheet, art.GRAY, 6, 0, 50, 50)


def turret(sheet: pygame.Surface, color: Color, swing: float) -> None:
    _oval(sheet, (70, 78, 110), 0, 0, 96, 96)
    draw.rect(sheet, _INK, (80, 64, 74, 32), border_radius=6)
    draw.rect(sheet, art.GRAY, (80, 69, 70, 22), border_radius=4)
    _oval(sheet, color, 0, 0, 56, 56)


@lru_cache(maxsize=2048)
def _sprite(painter: Painter, color: Color, frame: int, angle: int, radius: int) -> pygame.Surface:
    sheet = pygame.Surface((160, 160), pygame.SRCALPHA)
    painter(sheet, color, sin(frame / 8 * tau))
    turned = pygame.transform.rotate(sheet, angle)
    return pygame.transform.smoothscale_by(turned, radius / 38)


def figure(
    screen: pygame.Surface, actor: Actor, at: Spot, radius: float, painter: Painter, color: Color,
    time: float,
) -> None:  # fmt: skip
    """Draw someone as they now stand, walk or strike."""
    pose = actor.pose
    frame = int(time * 14 + actor.id) % 8 if pose == "move" else 0
    color = art.WHITE if pose == "hurt" else art.RED if pose == "attack" else color
    image = _sprite(painter, color, frame, round(actor.angle / 6) * 6, round(radius))
    screen.blit(image, image.get_rect(center=(round(at[0]), round(at[1]))))
