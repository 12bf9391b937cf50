"""The guards workload as a careful pygame programmer would write it: the peer to beat.

It uses pygame's C vectors, slots, squared distances and early exits, and it searches no paths.
"""

import math
import os

import guards_workload as work

os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
from pygame import Vector2

RANGE_SQUARED = work.RANGE**2
CONE_COSINE = math.cos(math.radians(work.DEGREES / 2))
SIDE = work.SIDE


def is_clear(walls: list[list[bool]], start: Vector2, end: Vector2) -> bool:
    """Walk the cells between two points."""
    x, y = start
    dx, dy = end.x - x, end.y - y
    col, row = int(x), int(y)
    col_step, row_step = (1 if dx > 0 else -1), (1 if dy > 0 else -1)
    across_x, across_y = (abs(1 / dx) if dx else math.inf), (abs(1 / dy) if dy else math.inf)
    next_x = (col + (dx > 0) - x) / dx if dx else math.inf
    next_y = (row + (dy > 0) - y) / dy if dy else math.inf
    while next_x < 1 or next_y < 1:
        if next_x < next_y:
            col += col_step
            next_x += across_x
        else:
            row += row_step
            next_y += across_y
        if walls[row][col]:
            return False
    return True


class Guard:
    __slots__ = ("cooldown", "facing", "last_seen", "leg", "position", "route", "state", "unseen")

    def __init__(self, route: list[work.Point]) -> None:
        self.route = [Vector2(point) for point in route]
        self.position, self.facing, self.last_seen = Vector2(route[0]), Vector2(1, 0), Vector2()
        self.state, self.leg = "patrol", 1
        self.cooldown = self.unseen = 0.0

    def look(self, walls: list[list[bool]], targets: list[Vector2]) -> Vector2 | None:
        position, nearest, least = self.position, None, RANGE_SQUARED
        for target in targets:
            squared = position.distance_squared_to(target)
            if squared <= least:
                in_cone = self.facing.dot(target - position) >= CONE_COSINE * math.sqrt(squared)
                if in_cone and is_clear(walls, position, target):
                    nearest, least = target, squared
        return nearest

    def update(self, dt: float, walls: list[list[bool]], targets: list[Vector2]) -> bool:
        """Returns whether it struck."""
        self.cooldown -= dt
        target = self.look(walls, targets)
        if target is not None:
            self.last_seen.update(target)
            self.unseen = 0.0
            near = self.position.distance_to(target) <= work.REACH
            self.state = "attack" if near else "chase"
        elif self.state != "patrol":
            self.unseen += dt
            self.state = "patrol" if self.unseen >= work.GIVE_UP else "chase"
        if self.state == "patrol":
            if self.walk(self.route[self.leg], work.WALK, dt, walls):
                self.leg = (self.leg + 1) % len(self.route)
        elif self.state == "chase":
            self.walk(self.last_seen, work.CHASE, dt, walls)
        else:
            self.turn(self.last_seen - self.position, dt)
            if self.cooldown <= 0:
                self.cooldown = work.COOLDOWN
                return True
        return False

    def turn(self, way: Vector2, dt: float) -> None:
        angle = (self.facing.angle_to(way) + 180) % 360 - 180
        most = work.TURN * dt
        self.facing.rotate_ip(max(-most, min(most, angle)))

    def walk(self, goal: Vector2, speed: float, dt: float, walls: list[list[bool]]) -> bool:
        """Returns whether it has arrived."""
        position = self.position
        way = goal - position
        distance, step = way.length(), speed * dt
        if distance <= step:
            return True
        self.turn(way, dt)
        way *= step / distance
        x, y = position.x + way.x, position.y + way.y
        if 0 <= x < SIDE and not walls[int(position.y)][int(x)]:
            position.x = x
        if 0 <= y < SIDE and not walls[int(y)][int(position.x)]:
            position.y = y
        return False


class ByHand:
    def __init__(self, workload: work.Workload) -> None:
        self.walls = workload.walls
        self.guards = [Guard(route) for route in workload.routes]
        self.hits = 0

    def step(self, points: list[work.Point]) -> None:
        walls, targets = self.walls, [Vector2(point) for point in points]
        for guard in self.guards:
            if guard.update(work.DT, walls, targets):
                self.hits += 1

    def states(self) -> list[str]:
        return [guard.state for guard in self.guards]
