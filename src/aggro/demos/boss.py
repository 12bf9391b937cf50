"""``aggro demo boss``: four waves, and then the classic shoot-em-up boss."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace
from math import copysign
from typing import Any

import pygame

from aggro import (  # isort: skip
    Aimed, Attacks, Bands, Boss, Brain, Bullet, Burst, Chase, Contact, Dash, Dive, EnemyType, Event,
    Fan, Fire, FlyPath, FlyTo, Orbit, Parallel, Phase, Repeat, Sequence, Spawn, State, Stats,
    Straight, Sweep, Until, Wait, WaveCleared, WaveStarted, Waves,
)  # fmt: skip
from aggro.brain.behavior import Runnable
from aggro.demos.shared import art
from aggro.demos.shooter import Shooter
from aggro.demos.space_art import Sprite

LASERS = Bands(
    Straight(11, angle=-90, bullet=Bullet(radius=0.25, image=Sprite.LASER)),
    x=[(-9, -5), (-4.5, -0.5), (0, 4.5), (5, 9)],
    y=7.5,
)
CLASSIC = Boss(
    tag="boss",
    speed=5,
    size=(2.8, 2.4),
    stats=Stats(10, invulnerable_for=1.36, blink=0.17),
    contact=Contact(1, recoil=1),
    entrance=FlyTo(y=5, speed=2.5),
    phases=[
        Phase(
            "sweep",
            move=Sweep(x=(-9, 9), first="right", resume="left"),
            dive=Dive(to=-3, back=5, degrees=5, haste=1.5, attack=LASERS, quicken=0.05),
        )
    ],
)


def _fighter(
    tag: str, state: str, *actions: Runnable, speed: float, health: float = 1, radius: float = 0.45
) -> EnemyType:
    """An ordinary enemy. It does all of ``actions`` at once, and a collision costs it 1 health."""
    brain = Brain(State(state, Parallel(*actions, Contact(recoil=1))))
    return EnemyType(tag=tag, brain=brain, speed=speed, health=health, radius=radius)


def _orb(sprite: Sprite) -> Bullet:
    return Bullet(radius=0.12, image=sprite)


_DROP = Attacks([Straight(5, angle=-90, bullet=_orb(Sprite.GREEN))], rest=1.5)
_SNIPE = Attacks([Aimed(6, bullet=_orb(Sprite.GOLD))], rest=1.3)
_SPRAY = Burst(Fan(Aimed(5.5, bullet=_orb(Sprite.BLUE)), 5, 56), 2, every=0.25)
_EIGHT = [(-8, 5), (-4, 2), (4, 5), (8, 2), (4, 0), (-4, 5), (-8, 2)]
_MIRRORED = [(-x, y) for x, y in _EIGHT]

# It flies back up after a miss, because the player can only shoot upward.
RAM = Repeat(
    Sequence(Until("distance < 5", Chase()), Wait(0.35), Dash(9, 0.7), FlyTo(y=6, haste=2))
)
_SWEEP = Sweep(x=(-8.5, 8.5), y=5)
KINDS = {
    "drone": _fighter("drone", "sweep", _SWEEP, _DROP, speed=3.5),
    "low drone": _fighter("drone", "sweep", replace(_SWEEP, y=3, first="left"), _DROP, speed=4),
    "swooper": _fighter("swooper", "swoop", Repeat(FlyPath(_EIGHT)), _SNIPE, speed=5),
    "counter": _fighter("swooper", "swoop", Repeat(FlyPath(_MIRRORED)), _SNIPE, speed=5),
    "rammer": _fighter("rammer", "ram", RAM, speed=3.2, radius=0.4),
    "gunship": _fighter(
        "gunship", "orbit", Orbit((0, 3.4), 2.4), Attacks([Fire(_SPRAY, warning=0.6)], rest=1.2),
        speed=2.5, health=6, radius=0.65,
    ),
    "boss": CLASSIC,
}  # fmt: skip

_DRONES = [
    Spawn("drone", 6, at=(-11.5, 6), every=0.45, after=0.6),
    Spawn("low drone", 6, at=(11.5, 4), every=0.45, after=1.2),
]
_SWOOPERS = Spawn("swooper", 6, at=(-11.5, 7), every=0.4, after=0.6)
_RAMMERS = Spawn("rammer", 6, area=(-9, 9, 18, 0), every=1.1, after=1.5)
WAVES = Waves(
    [
        _DRONES,
        [_SWOOPERS, replace(_SWOOPERS, kind="counter", at=(11.5, 7), after=2.5)],
        [*_DRONES, _RAMMERS],
        [
            Spawn("gunship", 3, at=[(-7, 9), (7, 9)], every=1.8),
            replace(_SWOOPERS, after=4),
            _RAMMERS,
        ],
    ],
    kinds=KINDS,
    rest=1.5,
    max_alive=14,
    boss=Spawn("boss", at=(0, 10), after=1),
    boss_wave=5,
)

_AMBUSH_X = 6.0


class BossScene(Shooter):
    title = "aggro: waves and a boss"
    headless_seconds = 180.0

    def __init__(self, seed: int = 0, wave: int = 1) -> None:
        super().__init__(seed, ship_radius=0.25)
        self.world.start_waves(WAVES, wave=wave)
        self.wave = wave

    def handle(self, event: Event) -> None:
        super().handle(event)
        if isinstance(event, WaveStarted):
            self.wave = event.number
            words = "WARNING" if event.boss else f"Wave {self.wave}"
            self.announce(words, art.RED if event.boss else art.WHITE)
        elif isinstance(event, WaveCleared) and self.ship.alive and not event.last:
            self.ship.heal(1)
            self.effects.number(self.ship.position, "wave cleared", art.GREEN)

    def bot_goal(self, marks: list[float]) -> float:
        """The boss dives as soon as the ship is below it, so the bot waits aside for it to come."""
        boss = self.boss
        if boss is None or boss.state == "dive":
            return super().bot_goal(marks)
        if boss.state == "sweep":
            return copysign(_AMBUSH_X, self.ship.position.x)
        return copysign(_AMBUSH_X, -boss.position.x)

    def draw(self, screen: pygame.Surface) -> None:
        super().draw(screen)
        art.text(screen, f"wave {self.wave} of 5", (944, 48), color=art.GRAY, anchor="midright")

    def report(self) -> Mapping[str, Any]:
        return {"wave": self.wave, **super().report()}
