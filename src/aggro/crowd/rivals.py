"""``Rivals``: the other enemies that each enemy of a world may go after."""

from __future__ import annotations

from typing import Any

from aggro.base.flags import DOUBTS, TURNED
from aggro.base.numeric import floor
from aggro.combat.fighter import Fighter, fighter_of
from aggro.crowd.cell_index import CellIndex, doubles
from aggro.crowd.crowd import stand_in
from aggro.perception.perception import Candidate, Perception

# In one step, an enemy with no target looks at the nearest few, and at a few more in rotation. So
# the cost is bounded, and yet those who are behind a wall can't hide one who isn't.
_NEAREST, _IN_ROTATION = 6, 2
_EACH_CELL = 2.0


class Faction:
    """Some fighters, sorted by cell when the first enemy looks for those near it."""

    __slots__ = ("_grid", "fighters")

    def __init__(self, fighters: list[Fighter]) -> None:
        self.fighters = fighters
        self._grid: CellIndex | None = None

    def _sorted(self) -> CellIndex:
        if self._grid is None:
            count = len(self.fighters)
            xs, ys = doubles(count), doubles(count)
            for index in range(count):
                fighter = self.fighters[index]
                xs[index], ys[index] = fighter.body.x, fighter.body.y
            self._grid = CellIndex()
            self._grid.cover(xs, ys, count, _EACH_CELL)
        return self._grid

    def find_near(self, me: Fighter, squared: float, found: list[Fighter]) -> None:
        """Add about the nearest few that are within a squared distance."""
        grid = self._sorted()
        x, y, cols, rows, side = me.body.x, me.body.y, grid.stride, grid.rows, grid.side
        out_x = max(grid.left - x, x - grid.left - cols * side, 0.0)
        out_y = max(grid.low - y, y - grid.low - rows * side, 0.0)
        col = min(max(floor((x - grid.left) / side), 0), cols - 1)
        row = min(max(floor((y - grid.low) / side), 0), rows - 1)
        for ring in range(max(cols, rows)):
            inner = max(ring - 1, 0) * side
            if out_x * out_x + out_y * out_y + inner * inner > squared:
                return
            for line in range(max(row - ring, 0), min(row + ring + 1, rows)):
                if abs(line - row) == ring:
                    self._scan(grid, line, col - ring, col + ring, x, y, squared, found)
                else:
                    self._scan(grid, line, col - ring, col - ring, x, y, squared, found)
                    self._scan(grid, line, col + ring, col + ring, x, y, squared, found)
            if len(found) >= _NEAREST and ring > 0:
                return

    def _scan(
        self, grid: CellIndex, row: int, first: int, last: int, x: float, y: float, squared: float,
        found: list[Fighter],
    ) -> None:  # fmt: skip
        first, last, start = max(first, 0), min(last, grid.stride - 1), row * grid.stride
        if first <= last:
            for slot in range(grid.starts[start + first], grid.starts[start + last + 1]):
                dx, dy = grid.xs[slot] - x, grid.ys[slot] - y
                if dx * dx + dy * dy <= squared and len(found) < 4 * _NEAREST:
                    found.append(self.fighters[grid.indexes[slot]])


class Rivals:
    """Enemies fight those whose tags their kind names, and any that has changed sides.

    It is made afresh for each step, and holds no state.
    """

    __slots__ = (
        "_enemies", "_factions", "_last", "_last_faction", "_last_seen", "_pool", "_step",
        "_targets", "_turned",
    )  # fmt: skip

    def __init__(
        self, enemies: list[Any], turned: list[Fighter], targets: list[Candidate], step: int
    ) -> None:
        self._enemies, self._turned, self._targets, self._step = enemies, turned, targets, step
        self._factions: dict[Any, Faction] = {}
        self._pool: list[Candidate] = []
        # Enemies of one kind tend to come together, so the last one's faction is tried first.
        self._last: Fighter | None = None
        self._last_seen: Perception | None = None
        self._last_faction = Faction([])

    def has_any_for(self, me: Fighter, seen: Perception) -> bool:
        return len(self._faction_for(me, seen).fighters) > 0

    def targets_for(self, me: Fighter, seen: Perception) -> list[Candidate]:
        """The world's own targets, and the enemies that are worth a look from this one."""
        faction = self._faction_for(me, seen)
        count = len(faction.fighters)
        if count == 0:
            return self._targets
        found: list[Fighter] = []
        own = fighter_of(seen.thing) if seen.remembers and seen.lasting else None
        if own is None or not seen.sees or seen.flags & DOUBTS or own.dead or own.removed:
            if count <= _NEAREST + _IN_ROTATION:
                found += faction.fighters
            else:
                faction.find_near(me, seen.sight.squared, found)
                for turn in range(_IN_ROTATION):
                    found.append(faction.fighters[(self._step * _IN_ROTATION + turn) % count])
        if own is not None and not self._is_target(own):
            found.append(own)
        return self._with_targets(found)

    def _is_target(self, fighter: Fighter) -> bool:
        for target in self._targets:
            if target.body is fighter.body:
                return True
        return False

    def _with_targets(self, fighters: list[Fighter]) -> list[Candidate]:
        targets, used = list(self._targets), 0
        for index in range(len(fighters)):
            fighter = fighters[index]
            if used == len(self._pool):
                self._pool.append(Candidate())
            if not _is_repeat(fighters, index) and stand_in(self._pool[used], fighter):
                targets.append(self._pool[used])
                used += 1
        return targets

    def _faction_for(self, me: Fighter, seen: Perception) -> Faction:
        last, last_seen = self._last, self._last_seen
        if last is None or last_seen is None or not (
            seen.sight is last_seen.sight and me.team is last.team
            and not (seen.flags ^ last_seen.flags) & TURNED
        ):  # fmt: skip
            tags, is_turned = seen.sight.tags, seen.flags & TURNED != 0
            key = (tags, me.team, is_turned)
            if key not in self._factions:
                self._factions[key] = Faction(self._foes_of(tags, me.team, is_turned))
            self._last, self._last_seen, self._last_faction = me, seen, self._factions[key]
        return self._last_faction

    def _foes_of(self, tags: tuple[str, ...] | None, team: str, is_turned: bool) -> list[Fighter]:
        foes = []
        for enemy in self._turned if tags is None and not is_turned else self._enemies:
            if enemy.team != team if is_turned or tags is None else enemy.tag in tags:
                foes.append(enemy)
        return foes


def _is_repeat(fighters: list[Fighter], index: int) -> bool:
    """Only the last few can be: those taken in rotation, and the enemy's own target."""
    if index >= len(fighters) - _IN_ROTATION - 1:
        for earlier in range(index):
            if fighters[earlier] is fighters[index]:
                return True
    return False
