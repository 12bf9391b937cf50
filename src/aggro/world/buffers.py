"""The living enemies as rows of numbers, for drawing many at once."""

from __future__ import annotations

from array import array
from bisect import bisect_left
from operator import attrgetter
from typing import Any

from aggro.brain.agent import Agent

_ID = attrgetter("id")


def living(enemies: list[Agent]) -> list[Agent]:
    return [enemy for enemy in enemies if not (enemy.dead or enemy.removed)]


def actors(enemies: list[Agent]) -> tuple[Any, ...]:
    return tuple([enemy.actor for enemy in living(enemies)])


def with_id(fighters: list[Any], number: int) -> Any:
    """Find a fighter by id. Ids ascend, unless a behavior has spawned in the middle of a step."""
    index = bisect_left(fighters, number, key=_ID)
    for fighter in fighters[index : index + 1]:
        if fighter.id == number:
            return fighter
    for fighter in fighters:
        if fighter.id == number:
            return fighter
    return None


def positions(enemies: list[Agent]) -> memoryview:
    return _pairs(living(enemies), False)


def facings(enemies: list[Agent]) -> memoryview:
    return _pairs(living(enemies), True)


def _pairs(enemies: list[Agent], facing: bool) -> memoryview:
    # A view can be sliced to no rows, but it can't be cast to none.
    rows = len(enemies) + 1
    store = array("d", [0.0]) * (2 * rows)
    numbers = store
    for row in range(len(enemies)):
        enemy = enemies[row]
        body = enemy.body
        numbers[2 * row] = body.facing_x if facing else body.x
        numbers[2 * row + 1] = body.facing_y if facing else body.y
    whole: Any = memoryview(store).toreadonly().cast("B").cast("d", (rows, 2))
    return whole[: rows - 1]  # type: ignore[no-any-return]


def number_states(enemies: list[Agent], numbers: dict[str, int]) -> None:
    """Give the next numbers to those of their states that have none."""
    machine = None
    for enemy in enemies:
        if enemy.mind.machine is not machine:
            machine = enemy.mind.machine
            for stage in machine.stages:
                if stage.name not in numbers:
                    numbers[stage.name] = len(numbers)


def states(enemies: list[Agent], numbers: dict[str, int]) -> memoryview:
    number_states(enemies, numbers)
    found = array("i", [numbers[enemy.state] for enemy in living(enemies)])
    return memoryview(found).toreadonly()
