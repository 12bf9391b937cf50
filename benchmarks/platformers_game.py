"""A pygame platformer's usual physics, written by hand, for a walker to steer with ``think``."""

from __future__ import annotations

import os

from platformers_levels import TILE

import aggro

os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
import pygame

RUN, JUMP, GRAVITY, MAX_FALL, HELD, CLIMB = 4, 11, 0.75, 10, 0.25, 2


def legs(stopping_distance: float = 0.0) -> aggro.Legs:
    return aggro.Legs.per_frame(
        60, RUN, JUMP, GRAVITY, whole_pixels=True, max_fall=MAX_FALL, held_jump=HELD, climb=CLIMB,
        stopping_distance=stopping_distance,
    )  # fmt: skip


def _sign(x: float) -> int:
    return (x > 0) - (x < 0)


class RectGame:
    """It moves an integer rect, x first. With ``push``, it gains and loses that speed a frame."""

    def __init__(self, rows: list[str], rect: pygame.Rect, push: float | None = None) -> None:
        def tiles(symbols: str) -> list[pygame.Rect]:
            return [
                pygame.Rect(col * TILE, row * TILE, TILE, TILE)
                for row, line in enumerate(rows)
                for col, symbol in enumerate(line)
                if symbol in symbols
            ]

        self.walls, self.ladders, self.spikes = tiles("#C"), tiles("H"), tiles("^")
        tops = [ladder for ladder in self.ladders if ladder.move(0, -TILE) not in self.ladders]
        self.platforms = tiles("=") + tops
        self.width, self.rect, self.push = len(rows[0]) * TILE, rect, push
        self.vx = self.vy = self.owed = 0.0
        self.grounded = self.climbing = self.spiked = False

    def apply(self, act: aggro.Intent) -> None:
        rect = self.rect
        self._move_x(act)
        on_ladder = rect.inflate(0, 2).collidelist(self.ladders) >= 0
        self.climbing = on_ladder and (act.climb != 0 or (self.climbing and not act.step.x))
        if act.jump and (self.grounded or on_ladder):
            self.vy, self.climbing = -JUMP, False
        if act.drop:
            self.climbing = False
        if self.climbing:
            self.vy = act.step_px.y
        else:
            self.vy = min(self.vy + GRAVITY - (HELD if act.hold and self.vy < 0 else 0), MAX_FALL)
        self._move_y(passes=act.drop or self.climbing)
        self.spiked |= rect.collidelist(self.spikes) >= 0

    def _move_x(self, act: aggro.Intent) -> None:
        rect, dx = self.rect, act.step_px.x
        if self.push is not None:
            self.vx += max(-self.push, min(_sign(act.direction.x) * RUN - self.vx, self.push))
            dx = round(self.owed + self.vx)
            self.owed += self.vx - dx
        rect.x = max(0, min(rect.x + dx, self.width - rect.width))
        for index in rect.collidelistall(self.walls):
            wall, self.vx = self.walls[index], 0.0
            rect.x = wall.left - rect.width if dx > 0 else wall.right

    def _move_y(self, passes: bool) -> None:
        rect, feet = self.rect, self.rect.bottom
        rect.y += self.vy
        floors = [each for each in self.platforms if each.top >= feet]
        solid = self.walls if passes else self.walls + floors
        if (index := rect.collidelist(solid)) >= 0:
            rect.y = solid[index].top - rect.height if self.vy > 0 else solid[index].bottom
            self.vy = 0.0
        below = self.walls + [each for each in self.platforms if each.top >= rect.bottom]
        self.grounded = self.vy >= 0 and rect.move(0, 1).collidelist(below) >= 0
        if self.grounded and not passes:
            self.vy = 0.0
