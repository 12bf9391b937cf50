"""Characters seen from the side."""

from __future__ import annotations

from math import sin
from typing import NamedTuple

import pygame
from pygame import Vector2, draw

from aggro.demos.shared import art
from aggro.tools.canvas import Color

# For each blow of a combo: the blade's angle, in degrees below straight ahead, before and after.
_CUTS = [(-100, 35), (50, -70), (-60, 20), (-160, 50)]
_AT_REST = -50


class Costume(NamedTuple):
    cloth: Color
    skin: Color
    ears: bool = False


def fighter(
    screen: pygame.Surface, box: pygame.Rect, side: float, pose: str, costume: Costume,
    time: float, blow: int, swing: float,
) -> None:  # fmt: skip
    """``swing`` goes from -1 as a blow begins to 0 as it lands, and then on."""
    if pose == "hurt":
        costume = costume._replace(cloth=art.WHITE, skin=art.WHITE)
    w, h = box.size

    def at(ahead: float, down: float) -> Vector2:
        return Vector2(box.centerx + side * ahead * w, box.top + down * h)

    stride = {"move": 0.3 * sin(time * 18), "jump": 0.3, "fall": -0.2}.get(pose, 0.12)
    for leg in stride, -stride:
        draw.line(screen, art.mix(costume.cloth, art.NIGHT, 0.4), at(0, 0.7), at(leg, 0.99), 5)
    trunk = pygame.Rect(0, 0, 0.72 * w, 0.42 * h)
    trunk.center = at(0, 0.6)
    draw.rect(screen, costume.cloth, trunk, border_radius=5)
    radius = min(0.4 * w, 0.24 * h)
    if costume.ears:
        draw.polygon(screen, costume.skin, [at(-0.1, 0.14), at(-0.75, 0.06), at(-0.15, 0.34)])
    else:
        draw.polygon(screen, art.RED, [at(0.1, 0.4), at(-0.8, 0.44 + stride / 4), at(-0.3, 0.52)])
    art.circle(screen, costume.skin, at(0.05, 0.24), radius)
    if not costume.ears:
        art.circle(screen, costume.cloth, at(0.05, 0.22), radius + 1, 0, True, True, False, False)
    art.circle(screen, art.NIGHT, at(0.24, 0.26), 2)
    _blade(screen, at(0.3, 0.58), side, w * (0.8 if costume.ears else 1.05), blow, swing)
    art.circle(screen, costume.skin, at(0.3, 0.58), 3)


def _blade(
    screen: pygame.Surface, hand: Vector2, side: float, length: float, blow: int, swing: float
) -> None:
    def tip(angle: float, share: float = 1.0) -> Vector2:
        x, y = Vector2(length * share, 0).rotate(angle)
        return hand + Vector2(side * x, y)

    if not blow:
        draw.line(screen, art.GRAY, hand, tip(_AT_REST, 0.85), 3)
        return
    start, end = _CUTS[(blow - 1) % len(_CUTS)]
    angle = start + (end - start) * max(0.0, min(1 + swing * 3, 1.0))
    if -0.3 < swing < 1.0:
        sweep = [start + (angle - start) * step / 8 for step in range(9)]
        inner = [tip(each, 1.3 - 0.06 * step) for step, each in enumerate(sweep)]
        color = art.GOLD if blow == len(_CUTS) else (190, 214, 255)
        draw.polygon(screen, color, [tip(each, 1.3) for each in sweep] + inner[::-1])
    draw.line(screen, art.WHITE, hand, tip(angle), 3)
