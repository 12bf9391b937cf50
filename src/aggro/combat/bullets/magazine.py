"""Where bullets are kept: a few flat arrays, with one row for each bullet."""

from __future__ import annotations

from array import array
from collections.abc import Mapping
from typing import Any

from aggro.base.errors import AggroError
from aggro.base.numeric import INFINITY, sqrt
from aggro.base.place import Place
from aggro.combat.patterns.pattern import Bullet
from aggro.state.declaration import Fact, declare

# Each column's type code, and how many of its numbers make a row.
COLUMNS = {
    **dict.fromkeys(("positions", "velocities", "headings"), ("d", 2)),
    **dict.fromkeys(("ages", "lates", "heights", "climbs"), ("d", 1)),
    "images": ("i", 1),
}


class Round:
    """The settings that never change in flight. The bullets of one gun share one ``Round``."""

    __slots__ = (
        "accelerate", "bullet", "damage", "final_speed", "homing", "homing_for", "image", "life",
        "name", "radius", "shooter", "steers", "team", "team_name", "turn_rate",
    )  # fmt: skip

    def __init__(
        self, bullet: Bullet, damage: float, shooter: Any, team_name: str, team: int, name: str
    ) -> None:
        self.bullet, self.damage, self.shooter = bullet, damage, shooter
        self.team_name, self.team, self.name = team_name, team, name
        self.radius, self.life, self.image = bullet.radius, bullet.life, bullet.image
        self.accelerate, self.turn_rate = bullet.accelerate, bullet.turn_rate
        self.homing = bullet.homing
        self.homing_for = INFINITY if bullet.homing_for is None else bullet.homing_for
        self.final_speed = INFINITY if bullet.accelerate > 0.0 else 0.0
        if bullet.final_speed is not None:
            self.final_speed = bullet.final_speed
        self.steers = bool(bullet.accelerate or bullet.turn_rate or bullet.homing)


class Magazine:
    """The arrays of bullets. The first ``count`` rows are live, and the last fills any gap."""

    __slots__ = (
        "ages", "climbs", "count", "headings", "heights", "images", "lates", "positions", "rounds",
        "velocities",
    )  # fmt: skip

    def __init__(self) -> None:
        self.count = 0
        self.rounds: list[Round] = []
        # Two numbers a row. The heading outlasts a velocity that has slowed to nothing.
        self.positions = array("d", [0.0]) * 128
        self.velocities = array("d", [0.0]) * 128
        self.headings = array("d", [0.0]) * 128
        # One number a row. `lates` holds each `Shot.late`, and `climbs` each vertical speed.
        self.ages = array("d", [0.0]) * 64
        self.lates = array("d", [0.0]) * 64
        self.heights = array("d", [0.0]) * 64
        self.climbs = array("d", [0.0]) * 64
        self.images = array("i", [0]) * 64

    def append(self, fired: Round, start: Place, velocity: Place, late: float) -> None:
        row = self.count
        if row == len(self.ages):
            self._grow()
        x, y = 2 * row, 2 * row + 1
        speed = sqrt(velocity.x * velocity.x + velocity.y * velocity.y)
        self.positions[x], self.positions[y] = start.x, start.y
        self.velocities[x], self.velocities[y] = velocity.x, velocity.y
        self.headings[x] = velocity.x / speed if speed > 0.0 else 1.0
        self.headings[y] = velocity.y / speed if speed > 0.0 else 0.0
        self.ages[row], self.lates[row] = 0.0, late
        self.heights[row], self.climbs[row] = start.z, velocity.z
        self.images[row] = fired.image
        self.rounds.append(fired)
        self.count += 1

    def remove(self, row: int) -> None:
        self.count = last = self.count - 1
        for axis in range(2):
            self.positions[2 * row + axis] = self.positions[2 * last + axis]
            self.velocities[2 * row + axis] = self.velocities[2 * last + axis]
            self.headings[2 * row + axis] = self.headings[2 * last + axis]
        self.ages[row], self.lates[row] = self.ages[last], self.lates[last]
        self.heights[row], self.climbs[row] = self.heights[last], self.climbs[last]
        self.images[row] = self.images[last]
        self.rounds[row] = self.rounds[last]
        self.rounds.pop()

    def _grow(self) -> None:
        # New arrays, because one that the game holds a view of can't be resized.
        self.positions = _doubled(self.positions)
        self.velocities = _doubled(self.velocities)
        self.headings = _doubled(self.headings)
        self.ages, self.lates = _doubled(self.ages), _doubled(self.lates)
        self.heights, self.climbs = _doubled(self.heights), _doubled(self.climbs)
        self.images = _doubled(self.images)

    def fill(self, rounds: list[Round], columns: Mapping[str, Any]) -> None:
        """Hold these rows, in place of its own. A column is a list of numbers, or their bytes."""
        self.count, self.rounds = len(rounds), list(rounds)
        for name, (code, width) in COLUMNS.items():
            column = array(code, columns[name])
            if len(column) != width * self.count:
                raise AggroError(f"the bullets' {name} don't match their count.")
            setattr(self, name, column + array(code, [0]) * (64 * width))

    def column(self, name: str) -> memoryview:
        """The live part of a column, as a flat run of numbers."""
        return memoryview(getattr(self, name))[: COLUMNS[name][1] * self.count]

    def view(self, column: Any, width: int) -> memoryview:
        """The live rows of one array, read-only and not copied."""
        whole: Any = memoryview(column).toreadonly()
        if width > 1:
            whole = whole.cast("B").cast("d", (len(whole) // width, width))
        return whole[: self.count]  # type: ignore[no-any-return]

    def state(self) -> list[Any]:
        """The live rows as lists, for a checksum or a save."""
        pairs = [self.positions, self.velocities, self.headings]
        singles = [self.ages, self.lates, self.heights, self.climbs]
        columns: list[Any] = [self.view(column, 2).tolist() for column in pairs]
        columns += [self.view(column, 1).tolist() for column in singles]
        return [*columns, self.rounds]


def _doubled(column: Any) -> Any:
    view = memoryview(column)
    return array(view.format, view.tobytes() * 2)


class _RowsCopy:
    """A snapshot's copy of the live rows."""

    def __init__(self, magazine: Magazine) -> None:
        self.rounds = list(magazine.rounds)
        self.columns = {name: magazine.column(name).tobytes() for name in COLUMNS}


declare(Round, not_summed=("bullet", "team"), frozen=True)
declare(
    Magazine,
    converted={
        "rows": Fact(_RowsCopy, lambda magazine, rows: magazine.fill(rows.rounds, rows.columns))
    },
    not_state=tuple(Magazine.__slots__),
)
