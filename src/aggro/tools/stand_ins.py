"""The enemies that are put on a map when the user gives none. They are scaled to fit it."""

from __future__ import annotations

from aggro.behaviors.attacks import Melee
from aggro.bodies.side.legs import Legs
from aggro.combat.stats import Stats
from aggro.formats.maps import GameMap
from aggro.kinds.guard import Guard
from aggro.kinds.walker import Walker
from aggro.perception.senses import Circle, Cone

RADIUS = 0.3  # In tiles.


def guard_for(tile: float) -> Guard:
    return Guard(
        speed=1.3 * tile, chase_speed=3 * tile, radius=RADIUS * tile, turn_rate=360, wander=True,
        sight=[Cone(range=5 * tile, degrees=90), Circle(range=tile)], reaction=0.2,
        attack=Melee(reach=0.35 * tile, damage=5), give_up_after=4,
    )  # fmt: skip


def goblin(legs: Legs, unit: float, *, size: tuple[float, float]) -> Walker:
    return Walker(
        legs, size=size, speed=2.2 * unit, chase_speed=0.55 * legs.run, reaction=0.2,
        sight=Cone(range=9 * unit, degrees=150), give_up_after=8,
        attack=Melee(
            reach=0.6 * unit, degrees=120, combo=2, cooldown=1.4, windup=0.28, recovery=0.12
        ),
        stats=Stats(100, attack=10, defense=10, spread=1, from_behind=2),
        hazard_damage=15, fall_damage=5 / unit,
    )  # fmt: skip


def unit_of(found: GameMap) -> float:
    """The length that walkers are scaled by: a tile, or half the player's height if more."""
    return max(found.level.tile, found.player.size.y / 2 if found.player else 0.0)


def walker_for(unit: float) -> Walker:
    legs = Legs.from_height(7 * unit, 2.4 * unit, 0.3, held_height=3.4 * unit)
    return goblin(legs, unit, size=(0.7 * unit, 0.95 * unit))  # It fits a gap of one tile.
