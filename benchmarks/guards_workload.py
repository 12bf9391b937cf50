"""The guards workload: one map, its patrols and its targets, for aggro and its peers alike."""

import math
import random
from dataclasses import dataclass

SIDE = 256
DT = 1 / 60
WALK, CHASE, TURN = 2.0, 4.0, 180.0
RANGE, DEGREES = 10.0, 90.0
REACH, COOLDOWN, GIVE_UP = 1.5, 0.5, 2.0
TARGET_SPEED = 3.0

Point = tuple[float, float]


@dataclass(frozen=True)
class Workload:
    walls: list[list[bool]]
    routes: list[list[Point]]
    circles: list[tuple[float, float, float]]

    def targets(self, tick: int) -> list[Point]:
        points = []
        for x, y, radius in self.circles:
            angle = tick * DT * TARGET_SPEED / radius
            points.append((x + radius * math.cos(angle), y + radius * math.sin(angle)))
        return points

    def rows(self) -> list[str]:
        return ["".join("#" if wall else "." for wall in row) for row in self.walls]


def make(count: int, *, arena: bool, seed: int = 1) -> Workload:
    """Guards all over the map or, in the arena, everyone within 32x32."""
    rng = random.Random(seed)
    walls = _walls(rng)
    low, high = (112, 144) if arena else (0, SIDE)
    routes = [_free_rectangle(rng, walls, low, high) for _ in range(count)]
    circles = [
        (rng.uniform(low + 8, high - 8), rng.uniform(low + 8, high - 8), rng.uniform(4, 8))
        for _ in range(4)
    ]
    return Workload(walls, routes, circles)


def _walls(rng: random.Random) -> list[list[bool]]:
    walls = [[False] * SIDE for _ in range(SIDE)]
    filled = 0
    while filled < SIDE * SIDE // 10:
        side = rng.randint(1, 4)
        left, top = rng.randint(0, SIDE - side), rng.randint(0, SIDE - side)
        for row in walls[top : top + side]:
            filled += side - sum(row[left : left + side])
            row[left : left + side] = [True] * side
    return walls


def _free_rectangle(
    rng: random.Random, walls: list[list[bool]], low: int, high: int
) -> list[Point]:
    while True:
        width, height = rng.randint(4, 12), rng.randint(4, 12)
        x0, y0 = rng.randrange(low, high - width), rng.randrange(low, high - height)
        x1, y1 = x0 + width, y0 + height
        across = any(walls[y][x] for y in (y0, y1) for x in range(x0, x1 + 1))
        if not across and not any(walls[y][x] for x in (x0, x1) for y in range(y0, y1 + 1)):
            return [(x + 0.5, y + 0.5) for x, y in ((x0, y0), (x1, y0), (x1, y1), (x0, y1))]
