"""Picking an enemy with the mouse, and showing its ``why()`` beside the game."""

from __future__ import annotations

from textwrap import wrap

import pygame

from aggro import Enemy, draw
from aggro.base.place import Place
from aggro.brain.agent import agent_of
from aggro.demos.shared import art
from aggro.demos.shared.scene import Scene
from aggro.tools.canvas import Color, Spot
from aggro.tools.overlay.outlines import ring
from aggro.tools.overlay.pygame_canvas import PygameCanvas, lettering

_NEAR_PIXELS = 14  # A click this far from a body still picks it: they are small, and they move.
_COLUMNS, _TEXT_SIZE, _LINE_PIXELS, _MOST_LINES = 72, 18, 16, 30
_WIDTH, _MARGIN, _TOP = 464, 8, 72
_PARTS = ("routes", "paths", "arcs", "rays")


def _canvas(screen: pygame.Surface, scene: Scene) -> PygameCanvas:
    return PygameCanvas(screen, *scene.view(), scene.world.level.y != "down")


def enemy_at(screen: pygame.Surface, scene: Scene, pixel: Spot) -> Enemy | None:
    canvas, click = _canvas(screen, scene), Place()
    click.x, click.y = canvas.place_at(pixel)
    reach = _NEAR_PIXELS / canvas.scale
    near = [enemy for enemy in scene.world.enemies if agent_of(enemy).body.gap(click) <= reach]
    return min(near, key=lambda enemy: enemy.position.distance_to((click.x, click.y)), default=None)


def show_why(screen: pygame.Surface, scene: Scene, enemy: Enemy) -> None:
    canvas, at, (offset, scale) = _canvas(screen, scene), enemy.position, scene.view()
    if enemy.alive:
        canvas.line(ring((at.x, at.y), max(enemy.size) / 2 + 8 / scale, 32), art.WHITE, 2)
        if not scene.overlay:
            draw(screen, enemy, offset=offset, scale=scale, parts=_PARTS)
    lines = [lettering(line, _TEXT_SIZE, color) for line, color in _wrapped(enemy)]
    width = max(_WIDTH, *(line.get_width() + 20 for line in lines))
    rect = pygame.Rect(_MARGIN, _TOP, width, _LINE_PIXELS * len(lines) + 14)
    x, y = map(round, (at - offset) * scale)
    y = y if scene.world.level.y == "down" else screen.get_height() - y
    if rect.inflate(60, 60).collidepoint(x, y):  # Move the panel if it would hide the enemy.
        rect.right = screen.get_width() - _MARGIN
    if rect.inflate(60, 60).collidepoint(x, y):
        rect.bottom = screen.get_height() - art.STRIP_HEIGHT - 60
    art.panel(screen, rect, alpha=228)
    for number, line in enumerate(lines):
        screen.blit(line, (rect.left + 10, rect.top + 8 + _LINE_PIXELS * number))


def _wrapped(enemy: Enemy) -> list[tuple[str, Color]]:
    lines: list[tuple[str, Color]] = []
    for line in str(enemy.why()).split("\n"):
        is_transition = line.lstrip().startswith("to ")
        color = art.GOLD if not lines else art.GRAY if is_transition else art.WHITE
        lines += [(part, color) for part in wrap(line, _COLUMNS, subsequent_indent=" " * 8)]
    return lines if len(lines) <= _MOST_LINES else [*lines[:_MOST_LINES], ("...", art.GRAY)]
