"""Seeded courses that need moving platforms, springs and double jumps, and a game to play them."""

from __future__ import annotations

import math
import random
from dataclasses import dataclass, field

import aggro

TILE, HEIGHT = 32, 26
Rect = tuple[float, float, float, float]
Point = tuple[float, float]


@dataclass
class Lift:
    """It goes at a steady speed, eases in and out, or waits at each end."""

    size: Point
    a: Point
    b: Point
    speed: float
    motion: str = "steady"
    phase: float = 0.0

    def center(self, time: float) -> Point:
        crossing = math.dist(self.a, self.b) / self.speed
        pause = 1.0 if self.motion == "pausing" else 0.0
        lap = (time / (crossing + pause) + 2 * self.phase) % 2
        share = min(lap % 1 * (crossing + pause) / crossing, 1.0)
        share = (1 - math.cos(math.pi * share)) / 2 if self.motion == "eased" else share
        share = share if lap < 1 else 1 - share
        (ax, ay), (bx, by) = self.a, self.b
        return ax + (bx - ax) * share, ay + (by - ay) * share

    def rect(self, time: float) -> Rect:
        (x, y), (width, height) = self.center(time), self.size
        return x - width / 2, y - height / 2, width, height


@dataclass
class Course:
    """``floors`` has a place to stand on each stretch of ground. y points down."""

    walls: list[Rect] = field(default_factory=list)
    ledges: list[Rect] = field(default_factory=list)
    lifts: list[Lift] = field(default_factory=list)
    springs: list[tuple[Rect, float]] = field(default_factory=list)
    floors: list[Point] = field(default_factory=list)

    def level(self) -> aggro.Level:
        level = aggro.Level.from_rects(self.walls, tile=TILE, one_way=self.ledges)
        for lift in self.lifts:
            level.add_platform(lift.rect(0.0), between=(lift.a, lift.b))
        for rect, speed in self.springs:
            level.add_spring(rect, speed)
        return level

    def move_lifts(self, level: aggro.Level, time: float) -> None:
        for platform, lift in zip(level.platforms, self.lifts, strict=True):
            platform.position = lift.center(time)


def random_course(seed: int, obstacles: int = 5, gravity: float = 1800.0) -> Course:
    """Stretches of ground, with something between each two that one plain jump can't cross."""
    rng, course = random.Random(seed), Course()
    x, y = 0.0, 16.0 * TILE
    for number in range(obstacles + 1):
        width = rng.randint(8, 10) * TILE
        course.walls.append((x, y, width, HEIGHT * TILE - y))
        course.floors.append((x + width / 2, y))
        if rng.random() < 0.3:
            course.ledges.append((x + 2 * TILE, y - 2 * TILE, 2 * TILE, 8))
        if number < obstacles:
            x, y = _obstacle(rng, course, x + width, y, gravity)
    return course


def _obstacle(rng: random.Random, course: Course, x: float, y: float, gravity: float) -> Point:
    """Add what lies past the edge at (x, y), and return where the next ground begins."""
    width, deep = rng.choice([48, 64, 96, 128]), 16
    rise = rng.randint(5, 8) * TILE * (1 if y > 14 * TILE else -1)

    def lift(left: float, right: float, first: float, last: float) -> None:
        ends = (left + width / 2, first + deep / 2), (right - width / 2, last + deep / 2)
        motion = rng.choice(["steady", "steady", "eased", "pausing"])
        course.lifts.append(Lift((width, deep), *ends, rng.uniform(40, 130), motion, rng.random()))

    sort = rng.choice(["ferry", "lift", "slant", "chain", "ferry and lift", "spring", "double"])
    gap, span = rng.choice([0, 0, 16, 40]), rng.randint(9, 13) * TILE
    top = y + rng.choice([0, 0, -32, 32])
    if sort in ("ferry", "slant"):
        rise = rise if sort == "slant" else 0
        lift(x + gap, x + span - gap, top, top - rise)
        return x + span, y - rise
    if sort == "lift":
        lift(x + gap, x + gap + width, y, y - rise)
        return x + width + 2 * gap, y - rise
    if sort == "chain":
        lift(x + gap, x + span - 8, top, top)
        lift(x + span + 8, x + 2 * span - gap, y, y)
        return x + 2 * span, y
    if sort == "ferry and lift":
        lift(x + gap, x + span, y, y)
        lift(x + span + 16, x + span + 16 + width, y + 16 * (rise > 0), y - rise)
        return x + span + 32 + width, y - rise
    if sort == "spring":
        left = x - rng.randint(2, 3) * TILE if rise > 0 else x + rng.randint(1, 2) * TILE
        speed = math.sqrt(2 * gravity * (abs(rise) + rng.uniform(1, 3) * TILE))
        course.springs.append(((left, max(y, y - rise) - 12, TILE, 12), speed))
        return x, y - rise
    return rng.choice([(x + 5 * TILE, y), (x, y - 4 * TILE * (1 if rise > 0 else -1))])


class Game:
    """A game's own physics, written by hand: x and then y, with riders carried afterward.

    Its moving platforms are ``solid`` blocks, or else they hold a body only from above.
    """

    def __init__(
        self, course: Course, legs: aggro.Legs, at: Point, size: Point, solid: bool
    ) -> None:
        self.course, self.legs, self.solid = course, legs, solid
        self.width, self.height = size
        self.left, self.top = at[0] - size[0] / 2, at[1] - size[1] / 2
        self.vy, self.jumps, self.grounded = 0.0, 0, True
        self.riding: Lift | None = None

    @property
    def right(self) -> float:
        return self.left + self.width

    @property
    def bottom(self) -> float:
        return self.top + self.height

    def _touches(self, rect: Rect) -> bool:
        x, y, width, height = rect
        is_across = x + 1e-6 < self.right and self.left < x + width - 1e-6
        return is_across and y + 1e-6 < self.bottom and self.top < y + height - 1e-6

    def apply(self, act: aggro.Intent, time: float, dt: float) -> None:
        """Play the frame that begins at ``time``."""
        course, legs = self.course, self.legs
        lifts = [(lift, lift.rect(time), lift.rect(time + dt)) for lift in course.lifts]
        blocks = course.walls + [before for _, before, _ in lifts if self.solid]
        self._move_x(act.step.x, blocks)
        if act.jump and self.jumps < legs.jumps:
            self.vy, self.jumps = -legs.jump, self.jumps + 1
        feet, head = self.bottom, self.top
        self.top += (self.vy + legs.gravity * dt / 2) * dt
        self.vy += legs.gravity * dt
        self.grounded, self.riding, self.jumps = False, None, max(self.jumps, 1)
        floors = course.walls + ([] if act.drop else course.ledges)
        for lift, before, after in [(None, rect, rect) for rect in floors] + lifts:
            is_across = before[0] < self.right - 1e-6 and self.left + 1e-6 < before[0] + before[2]
            if is_across and feet <= before[1] + 1e-6 and self.bottom >= min(before[1], after[1]):
                if self.grounded and after[1] >= self.bottom:
                    continue
                self.top, self.vy = after[1] - self.height, 0.0
                self.grounded, self.riding, self.jumps = True, lift, 0
            elif before in blocks and head >= before[1] + before[3] - 1e-6 and self._touches(after):
                self.top, self.vy = after[1] + after[3], max(self.vy, 0.0)
        self._be_moved(lifts)

    def _move_x(self, dx: float, blocks: list[Rect]) -> None:
        outside = [rect for rect in blocks if not self._touches(rect)]
        self.left += dx
        for rect in outside:
            if self._touches(rect):
                self.left = rect[0] - self.width if dx > 0 else rect[0] + rect[2]

    def _be_moved(self, lifts: list[tuple[Lift, Rect, Rect]]) -> None:
        for lift, before, after in lifts:
            if lift is self.riding or (self.solid and self._touches(after)):
                self._move_x(after[0] - before[0], self.course.walls)
        for rect, speed in self.course.springs:
            if self.vy >= 0 and self._touches(rect):
                self.vy, self.grounded, self.jumps = -speed, False, 1
