"""The stealth game's bot. It takes the way that is least in view, and waits for gaps."""

from __future__ import annotations

from collections import defaultdict
from dataclasses import replace
from heapq import heappop, heappush
from math import cos, radians
from typing import Any

import aggro
from aggro.demos.patrol.heist import SPEED, Heist
from aggro.demos.patrol.museum import TILE, center
from aggro.demos.shared.player_mover import toward
from aggro.demos.shared.scene import DT, Controls
from aggro.perception.senses import Sense

Cell = tuple[int, int]
_RETHINK_STEPS = 10
_PATIENCE_STEPS = 240
_IN_VIEW, _IN_REACH = 8.0, 30.0  # What a cell costs, as a detour in tiles.
_WAYS = [(x, y, (x * x + y * y) ** 0.5) for x in (-1, 0, 1) for y in (-1, 0, 1) if x or y]


def _cell(at: aggro.Vec) -> Cell:
    return int(at.x // TILE), int(at.y // TILE)


class PatrolBot:
    def __init__(self, heist: Heist) -> None:
        self._heist, self._level = heist, heist.world.level
        self._path: list[Cell] = []  # The next cell is last.
        self._danger: dict[Cell, float] = {}
        self._steps = self._waited = 0
        self._map_the_floor()

    def _map_the_floor(self) -> None:
        self._was_locked = self._heist.is_locked
        _, _, width, height = (int(edge // TILE) for edge in self._level.edges or ())
        cells = [(col, row) for col in range(width) for row in range(height)]
        self._floor = {cell for cell in cells if not self._level.solid_at(center(*cell))}
        self._visible: dict[Cell, list[Cell]] = {}

    def controls(self) -> Controls:
        heist, here = self._heist, self._heist.thief.position
        if self._was_locked != heist.is_locked:
            self._map_the_floor()
        if self._steps % _RETHINK_STEPS == 0:
            self._danger = self._weigh_dangers()
            self._path = self._search(_cell(here), self._goals())
        self._steps += 1
        if len(self._path) > 1 and here.distance_to(center(*self._path[-1])) < 6:
            self._path.pop()
        hunters = [enemy for enemy in heist.world.enemies if enemy.sees_target]
        if not hunters and self._should_wait(_cell(here)):
            self._waited += 1
            return toward(here, center(*_cell(here)), SPEED * DT)
        controls = toward(here, center(*self._path[-1]), SPEED * DT)
        if any(enemy.distance < 70 for enemy in hunters):
            return replace(controls, pressed=frozenset({"shift"}))
        return replace(controls, held=frozenset({"c"})) if self._should_creep() else controls

    def _should_creep(self) -> bool:
        """Whether someone who hasn't noticed the thief would hear a footfall."""
        here = self._heist.thief.position
        near = [each for each in self._heist.world.enemies if each.position.distance_to(here) < 70]
        return bool(near) and all(each.kind.hearing and not each.awareness for each in near)

    def _goals(self) -> set[Cell]:
        return {_cell(each.position) for each in self._heist.loot} or {_cell(self._heist.exit)}

    def _should_wait(self, here: Cell) -> bool:
        if not any(cell in self._danger for cell in self._path[-3:]):
            self._waited = max(self._waited - 2, 0)
            return False
        return here not in self._danger and self._waited < _PATIENCE_STEPS

    def _weigh_dangers(self) -> dict[Cell, float]:
        danger: dict[Cell, float] = defaultdict(float)
        for enemy in self._heist.world.enemies:
            sight = enemy.kind.sight
            senses = [sight] if isinstance(sight, Sense) else sight
            at, facing = enemy.position, enemy.facing
            lead = 30.0 if enemy.pose == "move" else 0.0
            for cell in self._in_sight_of(_cell(at)):
                dx, dy = (cell[0] + 0.5) * TILE - at.x, (cell[1] + 0.5) * TILE - at.y
                ahead, aside = dx * facing.x + dy * facing.y, abs(dx * facing.y - dy * facing.x)
                if any(_covers(sense, ahead, aside, lead) for sense in senses):
                    danger[cell] += _IN_VIEW
            for x, y, _ in [*_WAYS, (0, 0, 0)]:
                col, row = _cell(at + facing * (lead / 2))
                if (cell := (col + x, row + y)) in self._floor:
                    nearness = 1 - center(*cell).distance_to(at) / (2 * TILE)
                    danger[cell] += max(nearness, 0.1) * _IN_REACH * (1 + enemy.sees_target)
        return dict(danger)

    def _in_sight_of(self, eye: Cell) -> list[Cell]:
        if eye not in self._visible:
            self._visible[eye] = [
                cell
                for cell in sorted(self._floor)
                if abs(cell[0] - eye[0]) + abs(cell[1] - eye[1]) < 10
                and self._level.line_of_sight(center(*eye), center(*cell))
            ]
        return self._visible[eye]

    def _search(self, start: Cell, goals: set[Cell]) -> list[Cell]:
        """The cheapest way to any of the goals, last cell first."""
        came: dict[Cell, Cell] = {}
        queue, floor = [(0.0, start, start)], self._floor
        cell = start
        while queue:
            cost, cell, before = heappop(queue)
            if cell in came:
                continue
            came[cell] = before
            if cell in goals:
                break
            col, row = cell
            for x, y, length in _WAYS:
                onward = (col + x, row + y)
                if onward not in came and {onward, (col + x, row), (col, row + y)} <= floor:
                    heappush(queue, (cost + length + self._danger.get(onward, 0.0), onward, cell))
        path = [cell]
        while came[path[-1]] != start:
            path.append(came[path[-1]])
        return path


def _covers(sense: Any, ahead: float, aside: float, lead: float) -> bool:
    """Whether a sense takes in a place, or may in a moment."""
    distance = (ahead * ahead + aside * aside) ** 0.5
    if distance > sense.range + 12 + (lead if ahead > 0 else 0):
        return False
    if isinstance(sense, aggro.Cone):
        return bool(ahead >= distance * cos(radians(sense.degrees / 2 + 15)))
    return not isinstance(sense, aggro.Strip) or (ahead > 0 and aside < sense.width / 2 + 10)
