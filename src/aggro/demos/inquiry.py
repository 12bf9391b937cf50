"""Picking an enemy with the mouse, and showing its ``why()`` beside the game."""

from __future__ import annotations

from textwrap import wrap

import pygame

from aggro.base.place import Place
from aggro.brain.agent import agent_of
from aggro.combat.fighter import fighter_of
from aggro.demos import art
from aggro.demos.scene import Scene
from aggro.enemy.enemy import Enemy
from aggro.tools.canvas import Color, Spot
from aggro.tools.overlay import painter
from aggro.tools.overlay.outlines import ring
from aggro.tools.overlay.pygame_canvas import PygameCanvas, lettering

_NEAR_PIXELS = 14  # A click this far from a body still picks it: they are small, and they move.
_COLUMNS, _TEXT_SIZE, _LINE_PIXELS, _MOST_LINES = 72, 18, 16, 30
_WIDTH, _MARGIN, _TOP = 464, 8, 72


def _canvas(screen: pygame.Surface, scene: Scene) -> PygameCanvas:
    return PygameCanvas(screen, *scene.view(), scene.world.level.y != "down")


def enemy_at(screen: pygame.Surface, scene: Scene, pixel: Spot) -> Enemy | None:
    canvas, click = _canvas(screen, scene), Place()
    click.x, click.y = canvas.place_at(pixel)
    near = [
        e
        for e in scene.world.enemies
        if fighter_of(e).body.gap(click) * canvas.scale <= _NEAR_PIXELS
    ]
    return min(near, key=lambda enemy: enemy.position.distance_to((click.x, click.y)), default=None)


def show_why(screen: pygame.Surface, scene: Scene, enemy: Enemy) -> None:
    canvas, body = _canvas(screen, scene), agent_of(enemy).body
    if enemy.alive:
        radius = max(body.half_w, body.half_h) + 8 / canvas.scale
        canvas.line(ring((body.x, body.y), radius, 32), art.WHITE, 2)
        if not scene.overlay:
            cast = painter.Cast(agent_of(enemy).crowd, [enemy])
            painter.paint(canvas, cast, {"routes", "paths", "arcs", "rays"})
    lines = [lettering(line, _TEXT_SIZE, color) for line, color in _wrapped(enemy)]
    width = max(_WIDTH, *(line.get_width() + 20 for line in lines))
    rect = pygame.Rect(_MARGIN, _TOP, width, _LINE_PIXELS * len(lines) + 14)
    ((x, y),) = canvas._whole_pixels([(body.x, body.y)])
    if rect.inflate(60, 60).collidepoint(x, y):  # It makes way for the enemy.
        rect.right = screen.get_width() - _MARGIN
    if rect.inflate(60, 60).collidepoint(x, y):
        rect.bottom = screen.get_height() - art.STRIP_HEIGHT - 60
    art.panel(screen, rect, alpha=228)
    for number, line in enumerate(lines):
        screen.blit(line, (rect.left + 10, rect.top + 8 + _LINE_PIXELS * number))


def _wrapped(enemy: Enemy) -> list[tuple[str, Color]]:
    title, *rest = str(enemy.why()).split("\n")
    colors = [
        art.GOLD,
        *(art.GRAY if line.lstrip().startswith("to ") else art.WHITE for line in rest),
    ]
    lines: list[tuple[str, Color]] = [
        (part, color)
        for line, color in zip([title, *rest], colors, strict=True)
        for part in wrap(line, _COLUMNS, subsequent_indent=" " * 8)
    ]
    return lines if len(lines) <= _MOST_LINES else [*lines[:_MOST_LINES], ("...", art.GRAY)]
