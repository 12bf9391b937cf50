"""Sparks, rings and floating numbers. They are only for show, and never touch the simulation."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable
from math import cos, sin
from typing import NamedTuple

import pygame

from aggro.demos.shared import art
from aggro.tools.canvas import Color, Spot
from aggro.tools.overlay.pygame_canvas import lettering

_GOLDEN_ANGLE = 2.399963  # Radians. Steps of it scatter evenly, with no random generator.


class _Effect(NamedTuple):
    paint: Callable[[pygame.Surface, _Effect, Spot, float], None]
    born: float
    life: float
    at: Spot
    color: Color
    pixels: float
    sparks: int = 0
    words: str = ""


class Effects:
    """Places are in the world's units, and sizes in pixels.

    Each effect is a function of its age, so one that is never drawn costs next to nothing.
    """

    def __init__(self) -> None:
        self._time = 0.0
        self._live: deque[_Effect] = deque(maxlen=400)

    def step(self, dt: float) -> None:
        self._time += dt
        while self._live and self._time - self._live[0].born > self._live[0].life:
            self._live.popleft()

    def burst(
        self, at: Spot, color: Color, *, sparks: int = 12, pixels: float = 36, life: float = 0.5
    ) -> None:
        """Sparks that fly out as far as ``pixels``."""
        self._live.append(_Effect(_sparks, self._time, life, at, color, pixels, sparks))

    def ring(self, at: Spot, color: Color, *, pixels: float = 40, life: float = 0.5) -> None:
        """A ripple that grows to a radius of ``pixels``."""
        self._live.append(_Effect(_ring, self._time, life, at, color, pixels))

    def number(self, at: Spot, words: str, color: Color = art.WHITE, *, size: int = 24) -> None:
        """A number, or a few words, that floats up and fades."""
        self._live.append(_Effect(_words, self._time, 0.9, at, color, size, words=words))

    def draw(self, screen: pygame.Surface, to_pixel: Callable[[Spot], Spot]) -> None:
        """``to_pixel`` turns a place in the world into one on the screen."""
        for effect in self._live:
            age = (self._time - effect.born) / effect.life
            if age < 1.0:
                effect.paint(screen, effect, to_pixel(effect.at), age)


def _eased(age: float) -> float:
    return 1 - (1 - age) ** 3


def _sparks(screen: pygame.Surface, effect: _Effect, at: Spot, age: float) -> None:
    color = art.mix(art.WHITE, effect.color, age * 4)
    for spark in range(effect.sparks):
        angle = spark * _GOLDEN_ANGLE + effect.born * 97
        reach = effect.pixels * _eased(age) * (0.35 + 0.65 * (spark * 0.37 % 1))
        spot = (at[0] + cos(angle) * reach, at[1] + sin(angle) * reach)
        pygame.draw.circle(screen, color, spot, 1 + 2.5 * (1 - age))


def _ring(screen: pygame.Surface, effect: _Effect, at: Spot, age: float) -> None:
    color = art.mix(effect.color, art.PANEL, age * age)
    pygame.draw.circle(screen, color, (at[0], at[1]), effect.pixels * _eased(age), 2)


def _words(screen: pygame.Surface, effect: _Effect, at: Spot, age: float) -> None:
    image = lettering(effect.words, int(effect.pixels), effect.color).copy()
    image.set_alpha(round(255 * min(3 * (1 - age), 1)))
    drift = 14 * sin(effect.born * 97) * age  # Keeps a quick run of numbers apart.
    screen.blit(image, image.get_rect(center=(at[0] + drift, at[1] - 12 - 64 * age)))
