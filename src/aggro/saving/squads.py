"""Keeping a squad's roll true when only some of its members are restored or loaded."""

from __future__ import annotations

from collections.abc import Collection, Iterable

from aggro.brain.enemy import Enemy
from aggro.crowd.squad import Member, Squad

Others = dict[Squad, dict[int, Member]]


def others_in(squads: Iterable[Squad], enemies: Collection[Enemy]) -> Others:
    """The rest of the members of these squads, and of those that the enemies are in."""
    joined = [enemy.squad for enemy in enemies if enemy.squad is not None]
    others = {squad: dict(squad._members) for squad in dict.fromkeys([*squads, *joined])}
    for enemy in enemies:
        if enemy.squad is not None:
            del others[enemy.squad][enemy._id]
    return others


def settle(others: Others, enemies: Iterable[Enemy]) -> None:
    """Leave in each squad only the others, and those of the enemies that belong there."""
    rolls = {squad: set(members) for squad, members in others.items()}
    for enemy in enemies:
        if enemy.squad is not None:
            rolls[enemy.squad].add(enemy._id)
            enemy.squad._enemies[enemy._id] = enemy
    for squad, roll in rolls.items():
        members = {number: each for number, each in squad._members.items() if number in roll}
        squad._members = members | {
            n: each for n, each in others[squad].items() if n not in members
        }
        squad._enemies = {n: each for n, each in squad._enemies.items() if n in roll}
        squad._holders = [number for number in squad._holders if number in roll]
        squad._queue = [number for number in squad._queue if number in roll]
