"""A horde as a careful pygame programmer would write it: the peer to beat.

It has one breadth-first field, made again only when the player changes cell, and a spatial hash
in which each pair is met once. It has no brain, senses or facing.
"""

import os
from collections import deque

from guards_workload import CHASE, DT, Point

os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
from pygame import Vector2

RADIUS = 0.3
ROOM = 2 * RADIUS


class ByHand:
    def __init__(self, walls: list[list[bool]], starts: list[Point]) -> None:
        # A border of walls spares every test of the bounds. Places here are one cell further on.
        self.side = side = len(walls) + 2
        inside = [cell for row in walls for cell in (True, *row, True)]
        self.walls = [True] * side + inside + [True] * side
        self.bodies = [Vector2(x + 1, y + 1) for x, y in starts]
        self.centers = [Vector2(cell % side + 0.5, cell // side + 0.5) for cell in range(side**2)]
        self.goal_cell = -1
        self.field: list[Vector2 | None] = []

    def flood(self, goal: int) -> None:
        """Give each cell the center of the next one on the way to the goal."""
        walls, side, centers = self.walls, self.side, self.centers
        field: list[Vector2 | None] = [None] * len(walls)
        field[goal] = centers[goal]
        queue = deque([goal])
        while queue:
            cell = queue.popleft()
            center = centers[cell]
            for near in (cell - 1, cell + 1, cell - side, cell + side):
                if field[near] is None and not walls[near]:
                    field[near] = center
                    queue.append(near)
        self.goal_cell, self.field = goal, field

    def step(self, point: Point) -> None:
        walls, side, stride = self.walls, self.side, CHASE * DT
        player = Vector2(point[0] + 1, point[1] + 1)
        goal = int(player.y) * side + int(player.x)
        if goal != self.goal_cell:
            self.flood(goal)
        field = self.field
        field[goal] = player
        for body, push in zip(self.bodies, self.pushes(), strict=True):
            x, y = body
            row = int(y) * side
            ahead = field[row + int(x)]
            to_x, to_y = push + (body if ahead is None else body.move_towards(ahead, stride))
            if not walls[row + int(to_x)]:
                body.x = x = to_x
            if not walls[int(to_y) * side + int(x)]:
                body.y = to_y

    def pushes(self) -> list[Vector2]:
        """How far its neighbors push each body."""
        buckets: dict[int, list[tuple[Vector2, Vector2]]] = {}
        pushes, get = [], buckets.get
        for body in self.bodies:
            push = Vector2()
            pushes.append(push)
            key = int(body.y / ROOM) * 4096 + int(body.x / ROOM)
            if key in buckets:
                buckets[key].append((body, push))
            else:
                buckets[key] = [(body, push)]
        for key, bucket in buckets.items():
            others = []
            for near in (key + 1, key + 4095, key + 4096, key + 4097):
                if found := get(near):
                    others += found
            for entry in bucket:
                body, push = entry
                for other, other_push in others:
                    distance = body.distance_to(other)
                    if 0 < distance < ROOM:
                        apart = (body - other) * (0.25 * (ROOM - distance) / distance)
                        push += apart
                        other_push -= apart
                others.append(entry)
        return pushes

    def places(self) -> list[Point]:
        return [(x - 1, y - 1) for x, y in self.bodies]
