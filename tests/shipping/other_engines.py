"""A user's program for Pygame Zero and for raylib. It prints how far each guard chased."""

import json
import math
from pathlib import Path

import pgzero.loaders
import pygame
import pyray
from pgzero.actor import Actor
from pgzero.screen import Screen

import aggro

GUARD = aggro.Guard(speed=60, radius=5, sight=aggro.Circle(200))


def chase(walls, me, player):
    enemy = GUARD.spawn(aggro.Level.from_rects(walls, tile=16), at=me)
    start = me.x
    for _ in range(60):
        act = enemy.think(1 / 60, me, target=player)
        me.x, me.y = me.x + act.step.x, me.y + act.step.y
    return enemy, math.floor(me.x - start)


pygame.init()
screen = Screen(pygame.display.set_mode((200, 200)))
Path("images").mkdir()
pygame.image.save(pygame.Surface((10, 10)), "images/box.png")
pgzero.loaders.set_root(".")
enemy, actor = chase([Actor("box", (99, 99))], Actor("box", (20, 20)), Actor("box", (180, 20)))
aggro.draw(screen, enemy)
walls = [pyray.Rectangle(90, 90, 9, 9)]
seen = {
    "actor": actor,
    "rectangle": chase(walls, pyray.Rectangle(15, 15, 10, 10), pyray.Rectangle(175, 15, 10, 10))[1],
    "vector": chase(walls, pyray.Vector2(20, 20), pyray.Vector2(180, 20))[1],
    "drawn": any(pygame.image.tobytes(screen.surface, "RGB")),
}
print(json.dumps(seen))
