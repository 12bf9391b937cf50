"""The rules of the stealth game: take every gem, and get back out."""

from __future__ import annotations

from typing import NamedTuple

import aggro
from aggro.demos.patrol import museum
from aggro.demos.shared.player_mover import PlayerMover
from aggro.demos.shared.scene import DT, Controls

SPEED, DASH_SPEED, CREEP_SPEED = 128.0, 380.0, 66.0
DASH_SECONDS, DASH_COOLDOWN = 0.18, 1.6
HEARTS, COINS = 3, 4
THROW, COIN_SECONDS = 150.0, 0.4
COIN_NOISE, DASH_NOISE, STEP_NOISE = 210.0, 120.0, 48.0  # How far each carries.
STEP_SECONDS, CREEP_VISIBILITY = 0.3, 0.35
_REACH = 20.0


class Taken(aggro.Event):
    """The thief picked up a "gem" or the "key"."""

    what: str
    position: aggro.Vec


class CoinLanded(aggro.Event):
    position: aggro.Vec


class Footfall(aggro.Event):
    position: aggro.Vec
    loudness: float


class Coin(NamedTuple):
    start: aggro.Vec
    end: aggro.Vec
    thrown: float


class Heist:
    def __init__(self, seed: int) -> None:
        self.world = world = museum.open_museum(seed)
        markers = world.level.markers
        self.exit = next(marker.position for marker in markers if marker.name == "P")
        names = {"G": "gem", "K": "key"}
        self.loot = [Taken(names[m.name], m.position) for m in markers if m.name in names]
        self.gems = sum(each.what == "gem" for each in self.loot)
        stats = aggro.Stats(HEARTS, invulnerable_for=1.5)
        self.thief = world.add_target(self.exit, radius=9, stats=stats)
        self.coins = COINS
        self.flying: list[Coin] = []
        self.dashed = -DASH_COOLDOWN  # When the last dash began.
        self._stepped = 0.0  # When the last footfall was.
        self._mover = PlayerMover(world.level, self.thief)

    @property
    def gems_taken(self) -> int:
        return self.gems - sum(each.what == "gem" for each in self.loot)

    @property
    def is_locked(self) -> bool:
        return any(each.what == "key" for each in self.loot)

    @property
    def has_escaped(self) -> bool:
        return not self.loot and self.thief.position.distance_to(self.exit) < _REACH

    @property
    def is_dashing(self) -> bool:
        return self.world.time - self.dashed < DASH_SECONDS

    def step(self, controls: Controls) -> list[aggro.Event]:
        sounds = self._move(controls)
        if "space" in controls.pressed and self.coins:
            self._throw()
        return [*sounds, *self._pick_up(), *self._land_coins(), *self.world.step(DT)]

    def _move(self, controls: Controls) -> list[aggro.Event]:
        way, now = aggro.Vec(controls.x, controls.y), self.world.time
        creeps, loudness = "c" in controls.held, 0.0
        self.thief.visibility = CREEP_VISIBILITY if creeps and not self.is_dashing else 1.0
        if "shift" in controls.pressed and now - self.dashed >= DASH_COOLDOWN:
            self.dashed, loudness = now, DASH_NOISE
        elif (way.x or way.y) and not creeps and now - self._stepped >= STEP_SECONDS:
            self._stepped, loudness = now, STEP_NOISE
        if self.is_dashing:
            self._mover.step(way.normalized() or self.thief.facing, DASH_SPEED)
        else:
            self._mover.step(way, CREEP_SPEED if creeps else SPEED)
        if not loudness:
            return []
        aggro.make_noise(self.world, self.thief, loudness)
        return [Footfall(self.thief.position, loudness)]

    def _throw(self) -> None:
        start, way = self.thief.position, self.thief.facing
        wall = self.world.level.raycast(start, way, THROW, layers="wall")
        run = THROW if wall is None else max(wall.distance - 14, 0.0)
        self.flying.append(Coin(start, start + way * run, self.world.time))
        self.coins -= 1

    def _land_coins(self) -> list[aggro.Event]:
        landed = [coin for coin in self.flying if self.world.time - coin.thrown >= COIN_SECONDS]
        for coin in landed:
            self.flying.remove(coin)
            aggro.make_noise(self.world, coin.end, COIN_NOISE)
        return [CoinLanded(coin.end) for coin in landed]

    def _pick_up(self) -> list[aggro.Event]:
        here = self.thief.position
        taken = [each for each in self.loot if here.distance_to(each.position) < _REACH]
        for each in taken:
            self.loot.remove(each)
            if each.what == "key":
                self.world.level.remove(museum.DOOR)
        if taken and not self.loot:
            for enemy in self.world.enemies:
                if enemy.kind is museum.DRONE:
                    enemy.set(alarm=True)
        return list(taken)
