"""``aggro demo barrage``: a boss of three phases, which shows off the patterns."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import pygame

from aggro import (  # isort: skip
    Aimed, Attacks, Bands, Boss, Bullet, Burst, Contact, EnemyType, Event, Fan, Fire, FlyPath,
    FlyTo, InTurn, Orbit, Parallel, Phase, Ring, Spiral, StateChanged, Straight, Summon, Sweep,
    Together,
)  # fmt: skip
from aggro.demos.boss import RAM
from aggro.demos.shared import art
from aggro.demos.shooter import Shooter
from aggro.demos.space_art import Sprite


def _orb(sprite: Sprite, **flight: Any) -> Bullet:
    return Bullet(radius=0.11, image=sprite, **flight)


def _down(speed: float, sprite: Sprite, **flight: Any) -> Straight:
    return Straight(speed, angle=-90, bullet=_orb(sprite, **flight))


# Rings that curl opposite ways, and cross like petals.
_LEFT = Ring(_down(3.6, Sprite.VIOLET, turn_rate=14, life=7), 16)
_RIGHT = Ring(_down(3.6, Sprite.BLUE, turn_rate=-14, life=7), 16)
PETALS = Burst(Together([_LEFT, _RIGHT]), 6, every=0.3)
# Lines of bullets that start slowly, and stretch as they speed up.
_LANCE = Burst(Aimed(2, bullet=_orb(Sprite.GOLD, accelerate=4, final_speed=9)), 6, faster=0.3)
LANCES = Fan(_LANCE, 7, 84)
PINWHEEL = Spiral(Ring(_down(4, Sprite.VIOLET), 6), every=0.09, turn=7, times=32)

_SPARKS = Ring(Straight(3.2, bullet=_orb(Sprite.GOLD)), 16)
_SHELL = Bullet(radius=0.3, image=Sprite.SHELL, life=1.3, accelerate=-4, split=_SPARKS)
FIREWORKS = Burst(Fan(Aimed(6.5, bullet=_SHELL), 3, 120), 3, every=0.6)
_LASER = Bullet(radius=0.2, image=Sprite.LASER)
_LANES = [(left, left + 1.4) for left in range(-10, 10, 2)]
RAIN = Bands(Burst(Straight(13, angle=-90, bullet=_LASER), 6, every=0.1), x=_LANES, y=9)
_HOMING = Fan(Aimed(4.5, bullet=_orb(Sprite.GREEN, homing=70, homing_for=1.6)), 4, 200)
_LEADING = Fan(Aimed(7, lead=True, bullet=_orb(Sprite.RED)), 3, 30)
SEEKERS = InTurn([Burst(_HOMING, 3, every=0.2), 0.4, Burst(_LEADING, 5, every=0.1)])

STORM = Together(
    [
        Spiral(Ring(_down(3.6, Sprite.RED), 5), every=0.12, turn=9, times=36),
        Spiral(Ring(_down(2.8, Sprite.BLUE), 5), every=0.16, turn=-13, times=27),
    ]
)
NOVA = Spiral(Ring(_down(8, Sprite.GOLD, accelerate=-9, final_speed=2.6), 36), 0.45, 5, times=5)

WASP = EnemyType(
    tag="rammer", brain=Parallel(RAM, Contact(recoil=1)), speed=2.4, radius=0.4, health=1
)
WASPS = Summon(WASP, [(-2, 0), (2, 0)], max_alive=4)

QUEEN = Boss(
    tag="queen",
    health=210,
    radius=1.15,
    speed=1.6,
    contact=Contact(),
    entrance=FlyTo(y=4.8, speed=3),
    phases=[
        Phase(
            "bloom",
            move=Sweep(x=(-4, 4), y=4.8),
            attacks=Attacks([PETALS, Fire(LANCES, warning=0.6), PINWHEEL], rest=0.5),
        ),
        Phase(
            "siege",
            health=140,
            gated=True,
            pace=1.4,
            move=FlyPath([(-6, 5.4), (0, 4), (6, 5.4), (0, 6)]),
            attacks=Attacks([FIREWORKS, Fire(RAIN, warning=0.9), SEEKERS, WASPS], rest=0.7),
        ),
        Phase(
            "storm",
            health=70,
            gated=True,
            move=Orbit((0, 4.2), 1.3),
            attacks=Attacks(
                [STORM, NOVA, Together([PINWHEEL, replace(FIREWORKS, times=2, every=1.4)])],
                rest=0.6,
                order="never_twice",
            ),
        ),
    ],
)


class BarrageScene(Shooter):
    title = "aggro: barrage"
    headless_seconds = 180.0
    tint = art.BLUE

    def __init__(self, seed: int = 0) -> None:
        super().__init__(seed, ship_radius=0.1)  # Only the cockpit can be hit.
        self.queen = self.world.spawn(QUEEN, (0, 10))
        self.most_bullets = 0

    def handle(self, event: Event) -> None:
        super().handle(event)
        self.most_bullets = max(self.most_bullets, len(self.world.bullets))
        if isinstance(event, StateChanged) and event.who is self.queen and event.old != "enter":
            self.announce(event.new.upper(), art.VIOLET)
            self.effects.ring(self.queen.position, art.WHITE, pixels=900, life=1.2)
            self.world.bullets.clear("enemy")
            self.ship.heal(1)

    def draw(self, screen: pygame.Surface) -> None:
        super().draw(screen)
        phase = max(round(self.queen.get("phase")), 1)
        art.text(screen, f"phase {phase} of 3", (944, 48), color=art.GRAY, anchor="midright")

    def report(self) -> Mapping[str, Any]:
        phase = round(self.queen.get("phase"))
        return {"phase": phase, "most_bullets": self.most_bullets, **super().report()}
