"""The rules of the horde game. It draws nothing."""

from __future__ import annotations

import gc
from math import sqrt

import aggro
from aggro.base import checks
from aggro.base.random import Random
from aggro.base.trig import cos, sin
from aggro.demos.shared.player_mover import PlayerMover
from aggro.demos.shared.scene import DT, Controls, columns_in

TILE = 32
SECONDS = 45.0
HEALTH = 100.0
SPEED = 150.0
BLAST = aggro.Melee(reach=150, cooldown=3.5, windup=0, recovery=0, damage=9)
_MOST_ENEMIES = 100_000
_MANY = 1000
_TILES_EACH = 2.5
_OUT_OF_SIGHT = 620.0
_VOLLEY_STEPS = 7
_BOLT = aggro.Bullet(radius=4, life=0.9)


def _zombie(tag: str, speed: float, radius: float, health: float, damage: float) -> aggro.EnemyType:
    bite = aggro.Melee(reach=4, windup=0.15, damage=damage)
    return aggro.EnemyType(
        tag=tag, speed=speed, radius=radius, health=health,
        sight=aggro.Circle(1e6, blocked_by=()),  # They smell the player from anywhere.
        brain=aggro.Brain(
            aggro.State("chase", aggro.Chase(within=4), to={"attack": "gap <= 4"}),
            aggro.State("attack", bite, to={"chase": "not attacking and gap > 6"}),
        ),
    )  # fmt: skip


SHAMBLER = _zombie("shambler", speed=42, radius=7, health=1, damage=3)
HOUND = _zombie("hound", speed=85, radius=6, health=1, damage=2)
BRUTE = _zombie("brute", speed=34, radius=11, health=5, damage=8)
_MIX = [SHAMBLER] * 16 + [HOUND] * 3 + [BRUTE]


def _ruins(side: int, random: Random) -> aggro.Level:
    """Pillars and short walls, one to a plot of 8 tiles square, so that all ground connects."""
    cells = [["."] * side for _ in range(side)]
    for top in range(0, side - 7, 8):
        for left in range(0, side - 7, 8):
            width, height = ((2, 2), (5, 1), (1, 5), (3, 2))[random.below(4)]
            x, y = left + 1 + random.below(7 - width), top + 1 + random.below(7 - height)
            for row in cells[y : y + height]:
                row[x : x + width] = "#" * width
    return aggro.Level.from_rows(["".join(row) for row in cells], tile=TILE)


class Siege:
    """Each enemy that dies is replaced out of sight, so that there are always ``count``."""

    def __init__(self, seed: int, count: int) -> None:
        if checks.count("count", count) > _MOST_ENEMIES:
            raise aggro.AggroError(f"count is {count}, but the demo takes at most {_MOST_ENEMIES}.")
        self._random = Random(seed)
        tiles = max(48, 8 * round(sqrt(count * _TILES_EACH) / 8))
        self.side = tiles * TILE
        level = _ruins(tiles, self._random)
        self.world = aggro.World(level, seed=seed, far=_OUT_OF_SIGHT + 120, far_timestep=3 * DT)
        stats = aggro.Stats(HEALTH, invulnerable_for=0.15)
        middle = (self.side / 2, self.side / 2)
        self.player = self.world.add_target(middle, radius=9, stats=stats, attack=BLAST)
        self._mover = PlayerMover(level, self.player)
        self.kills = self._steps = 0
        self._blasted_at = -BLAST.cooldown
        for _ in range(count):
            self._spawn(240.0)
        if count >= _MANY:
            gc.collect()  # So much spawning has made a full collection due, in an early frame.

    @property
    def charge(self) -> float:
        """How ready the blast is, from 0 to 1."""
        return min((self.world.time - self._blasted_at) / BLAST.cooldown, 1.0)

    def act(self, controls: Controls) -> None:
        """The player's part of a step. The gun aims and fires by itself."""
        self._mover.step(aggro.Vec(controls.x, controls.y), SPEED)
        if "space" in controls.held | controls.pressed:
            self.player.attack()
        self._steps += 1
        if self._steps % _VOLLEY_STEPS == 0 and (near := self.offsets_within(400.0)):
            self._fire(min(near, key=lambda offset: offset.length).normalized())

    def handle(self, events: list[aggro.Event]) -> None:
        for event in events:
            if isinstance(event, aggro.Died) and event.who is not self.player:
                self.kills += 1
                self._spawn(_OUT_OF_SIGHT)
            elif isinstance(event, aggro.AttackStarted) and event.who is self.player:
                self._blasted_at = self.world.time

    def offsets_within(self, reach: float) -> list[aggro.Vec]:
        """List the offset from the player of each enemy within ``reach`` on both axes."""
        (px, py), rows = self.player.position, zip(*columns_in(self.world.positions), strict=True)
        return [aggro.Vec(x - px, y - py) for x, y in rows if abs(x - px) < reach > abs(y - py)]

    def _fire(self, aim: aggro.Vec) -> None:
        for angle in (-14.0, -5.0, 5.0, 14.0):
            way = aim * cos(angle) + aggro.Vec(-aim.y, aim.x) * sin(angle)
            shot = aggro.Shot(self.player.position, way * 480, self.player, 1.0, "player", _BOLT)
            self.world.bullets.add(shot)

    def _spawn(self, clearance: float) -> None:
        random = self._random
        while True:
            at = aggro.Vec(random.random(), random.random()) * self.side
            if at.distance_to(self.player.position) > clearance:
                self.world.spawn(_MIX[random.below(len(_MIX))], at)
                return
