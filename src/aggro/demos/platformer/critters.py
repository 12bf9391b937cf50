"""The platformer demo's slime, spider and bat: what each one is, and how it looks."""

from __future__ import annotations

from collections.abc import Callable
from math import sin

import pygame
from pygame import Vector2, draw

import aggro
from aggro import State
from aggro.demos.shared import art

_FRAIL = aggro.Stats(20)

SLIME = aggro.Walker(
    aggro.Legs.from_height(run=5, height=1.4, seconds=0.28), size=(0.8, 0.6), speed=2.5,
    chase_speed=4.5, wander=aggro.Hop(), attack=aggro.Contact(5, every=1.0), stats=_FRAIL,
    sight=aggro.Circle(6), give_up_after=4, tag="slime",
)  # fmt: skip
SPIDER = aggro.Walker(
    aggro.Legs.from_height(run=4, height=1.2, seconds=0.25), size=(0.6, 0.6), speed=1.8,
    chase_speed=3.5, wander=aggro.Crawl(drop=True), attack=aggro.Contact(5, every=1.0),
    stats=_FRAIL, sight=aggro.Circle(7), give_up_after=2, tag="spider",
)  # fmt: skip
_SWOOP = aggro.Parallel(aggro.Dash(11, seconds=0.4), aggro.Contact(6), until="any")
BAT = aggro.Guard(
    speed=3, chase_speed=5, radius=0.3, sight=aggro.Circle(8), stats=_FRAIL, tag="bat",
    separation=False,
    brain=aggro.Brain(
        State("roost", aggro.Idle(), to={"hunt": "sees_target and elapsed > 1"}),
        State("hunt", aggro.Chase(), to={
            "swoop": "clear_shot and gap <= 2.5 and elapsed > 0.2",
            "return": "done or not remembers_target",
        }),
        State("swoop", aggro.Sequence(aggro.Wait(0.35), _SWOOP), to={
            "hunt": "failed", "return": "done",
        }),
        State("return", aggro.Return(), to={"roost": "done"}),
    ),
)  # fmt: skip

Painter = Callable[[pygame.Surface, pygame.Rect, aggro.Enemy, float], None]


def _skin(enemy: aggro.Enemy, color: tuple[int, int, int]) -> tuple[int, ...]:
    return art.WHITE if enemy.pose == "hurt" else color


def _slime(screen: pygame.Surface, box: pygame.Rect, enemy: aggro.Enemy, time: float) -> None:
    stretch = 0.3 if enemy.pose in ("jump", "fall") else 0.06 * sin(time * 9)
    blob = box.inflate((0.1 - stretch) * box.width, stretch * box.height)
    blob.midbottom = box.midbottom
    round_top = {"border_top_left_radius": 16, "border_top_right_radius": 16}
    draw.rect(screen, _skin(enemy, (84, 214, 190)), blob, 0, 5, **round_top)
    for eye in (-1, 7):
        art.circle(screen, art.NIGHT, (blob.centerx + eye * enemy.facing.x, blob.centery - 2), 2)


def _spider(screen: pygame.Surface, box: pygame.Rect, enemy: aggro.Enemy, time: float) -> None:
    act, middle, reach = enemy.intent, Vector2(box.center), box.width / 2
    down = Vector2(*act.cling) if act.cling else Vector2(0, 1)
    ahead = Vector2(*(act.direction if act.cling and act.direction else enemy.facing))
    color = _skin(enemy, (226, 128, 70))
    for leg in (-1.3, -0.6, 0.6, 1.3):
        foot = leg + (0.25 * sin(time * 20 + leg * 5) if enemy.pose == "move" else 0.0)
        knee = middle + ahead * reach * leg * 0.8 - down * reach * 0.5
        draw.lines(screen, color, False, [middle, knee, middle + (ahead * foot + down) * reach], 2)
    art.circle(screen, color, middle - ahead * 3, reach * 0.65)
    art.circle(screen, color, middle + ahead * reach * 0.6, reach * 0.4)
    art.circle(screen, art.NIGHT, middle + ahead * reach * 0.75, 2)


def _bat(screen: pygame.Surface, box: pygame.Rect, enemy: aggro.Enemy, time: float) -> None:
    (x, y), reach, hangs = box.center, box.width / 2, enemy.state == "roost"
    color = _skin(enemy, (176, 140, 226))
    span, flap = (0.6, -1.2) if hangs else (1.9, sin(time * 22))
    for side in (-1, 1):
        tip = (x + side * span * reach, y + flap * reach)
        draw.polygon(screen, color, [(x, y - 4), tip, (x + side * reach * 0.7, y + 6), (x, y + 4)])
    art.circle(screen, color, (x, y), reach * 0.6)
    for side in (-3, 3):
        eyes = art.RED if enemy.state == "swoop" else art.NIGHT
        art.circle(screen, eyes, (x + side, y + (3 if hangs else -1)), 1.6)


PAINTERS: dict[str, Painter] = {"slime": _slime, "spider": _spider, "bat": _bat}
