"""The bodies that bullets can hit in one step, and a grid for finding them quickly."""

from __future__ import annotations

from array import array
from typing import Any

from aggro.base.numeric import INFINITY, floor, sqrt
from aggro.base.place import Place

_SIDE = 128  # The grid's greatest width and height, in cells.
_HAIR = 1e-6


class Hitbox:
    """A body as a sharp-cornered core, and a rounding that is added all round it."""

    __slots__ = ("core_h", "core_w", "high", "low", "owner", "rounding", "team", "x", "y")

    def __init__(self) -> None:
        self.x = self.y = self.core_w = self.core_h = self.rounding = self.low = self.high = 0.0
        self.team = 0
        self.owner: Any = None

    def entry(self, x: float, y: float, dx: float, dy: float, radius: float) -> float:
        """The share of a move at which a circle first touches this, or infinity."""
        x, y, reach = x - self.x, y - self.y, radius + self.rounding
        wide, tall = self.core_w + reach, self.core_h + reach
        if abs(x + 0.5 * dx) > wide + 0.5 * abs(dx) or abs(y + 0.5 * dy) > tall + 0.5 * abs(dy):
            return INFINITY
        enter, leave = 0.0, 1.0
        if dx != 0.0:
            toward = -x if dx > 0.0 else x
            enter = max(enter, (toward - wide) / abs(dx))
            leave = min(leave, (toward + wide) / abs(dx))
        if dy != 0.0:
            toward = -y if dy > 0.0 else y
            enter = max(enter, (toward - tall) / abs(dy))
            leave = min(leave, (toward + tall) / abs(dy))
        if enter > leave:
            return INFINITY
        at_x, at_y = x + dx * enter, y + dy * enter
        if abs(at_x) <= self.core_w or abs(at_y) <= self.core_h:
            return enter
        # It came in by a corner of the enclosing box, where the true shape is a circle.
        x -= self.core_w if at_x > 0.0 else -self.core_w
        y -= self.core_h if at_y > 0.0 else -self.core_h
        return _circle_entry(x, y, dx, dy, reach)

    def entry_3d(
        self, x: float, y: float, z: float, dx: float, dy: float, dz: float, radius: float
    ) -> float:
        """``entry``, for only that part of the move which is between its feet and its head."""
        low, high, first, last = self.low - radius - z, self.high + radius - z, 0.0, 1.0
        if dz != 0.0:
            first, last = max(min(low / dz, high / dz), 0.0), min(max(low / dz, high / dz), 1.0)
        if first > last or (dz == 0.0 and not low <= 0.0 <= high):
            return INFINITY
        part = last - first
        share = self.entry(x + dx * first, y + dy * first, dx * part, dy * part, radius)
        return first + share * part if share < INFINITY else INFINITY


def _circle_entry(x: float, y: float, dx: float, dy: float, radius: float) -> float:
    outside, closing = x * x + y * y - radius * radius, -(x * dx + y * dy)
    if outside <= 0.0:
        return 0.0
    aside = x * dy - y * dx
    square = (dx * dx + dy * dy) * radius * radius - aside * aside
    if closing <= 0.0 or square < 0.0:
        return INFINITY
    share = outside / (closing + sqrt(square))
    return share if share <= 1.0 else INFINITY


class Hitboxes:
    """Filled afresh for each step: ``clear``, ``add`` each body, then ``index``.

    A body is listed in every cell within ``margin`` of it. A bullet that reaches no further than
    that in a step reads a single cell, and most cells are empty.
    """

    __slots__ = (
        "_boxes", "_cols", "_heads", "_links", "_margin", "_per_unit", "_rows", "_used", "_x0",
        "_y0", "count", "dz", "has_floors", "share", "struck", "z",
    )  # fmt: skip

    def __init__(self) -> None:
        self._boxes: list[Hitbox] = []  # Reused from step to step; the first ``count`` are live.
        self.count = 0
        self._heads = array("i", [-1]) * (_SIDE * _SIDE)  # Each cell's first link.
        self._links = array("i", [0]) * 192  # In threes: a box, the next link, and the cell.
        self._used = self._cols = self._rows = 0
        self._x0 = self._y0 = self._margin = self._per_unit = 0.0
        self.struck = -1  # After a sweep: the number of the box that it met first...
        self.share = 0.0  # ...and how far along.
        self.has_floors = False  # Whether a sweep can pass over or under a body...
        self.z = self.dz = 0.0  # ...and if so, the height that it starts at and its rise.

    def clear(self) -> None:
        for link in range(0, self._used, 3):
            self._heads[self._links[link + 2]] = -1
        for number in range(self.count):
            self.box(number).owner = None
        self.count = self._used = self._cols = self._rows = 0

    def box(self, number: int) -> Hitbox:
        return self._boxes[number]

    def add(self, place: Place, team: int, owner: Any) -> None:
        if self.count == len(self._boxes):
            self._boxes.append(Hitbox())
        box = self.box(self.count)
        box.x, box.y, box.rounding = place.x, place.y, place.rounding
        box.core_w, box.core_h = place.half_w - place.rounding, place.half_h - place.rounding
        if box.rounding == 0.0:
            box.rounding = _HAIR  # Or a shot aimed dead at a point would miss by a rounding error.
        box.team, box.owner = team, owner
        box.low, box.high = place.z - place.below, place.z + place.above
        self.count += 1

    def index(self, reach: float) -> None:
        """Build the grid, for bullets that mostly reach about so far in a step."""
        if not self.count:
            return
        x0 = y0 = INFINITY
        x1 = y1 = -INFINITY
        sizes = 0.0
        for number in range(self.count):
            box = self.box(number)
            wide, tall = box.core_w + box.rounding, box.core_h + box.rounding
            x0, x1 = min(x0, box.x - wide), max(x1, box.x + wide)
            y0, y1 = min(y0, box.y - tall), max(y1, box.y + tall)
            sizes += wide + tall
        self._margin = margin = reach + _HAIR
        self._x0, self._y0 = x0 - margin, y0 - margin
        width, height = x1 - x0 + 2.0 * margin, y1 - y0 + 2.0 * margin
        cell = max(0.5 * sizes / self.count + margin, max(width, height) / (_SIDE - 1))
        self._per_unit = 1.0 / cell
        self._cols = min(floor(width / cell) + 1, _SIDE)
        self._rows = min(floor(height / cell) + 1, _SIDE)
        for number in range(self.count):
            self._list(number)

    def _list(self, number: int) -> None:
        box = self.box(number)
        wide = box.core_w + box.rounding + self._margin
        tall = box.core_h + box.rounding + self._margin
        for row in range(self._row(box.y - tall), self._row(box.y + tall) + 1):
            for col in range(self._col(box.x - wide), self._col(box.x + wide) + 1):
                if self._used == len(self._links):
                    self._links = array("i", self._links) * 2
                link, cell = self._used, row * self._cols + col
                self._links[link] = number
                self._links[link + 1] = self._heads[cell]
                self._links[link + 2] = cell
                self._heads[cell] = link
                self._used += 3

    def _col(self, x: float) -> int:
        return floor(min(max((x - self._x0) * self._per_unit, 0.0), self._cols - 1.0))

    def _row(self, y: float) -> int:
        return floor(min(max((y - self._y0) * self._per_unit, 0.0), self._rows - 1.0))

    def sweep(self, x: float, y: float, dx: float, dy: float, radius: float, team: int) -> bool:
        """Whether a moving circle meets a body of another team. Sets ``struck`` and ``share``."""
        self.struck, self.share = -1, INFINITY
        wide, tall = 0.5 * abs(dx) + radius, 0.5 * abs(dy) + radius
        mid_x, mid_y = x + 0.5 * dx, y + 0.5 * dy
        if wide <= self._margin and tall <= self._margin:
            across, down = (mid_x - self._x0) * self._per_unit, (mid_y - self._y0) * self._per_unit
            if 0.0 <= across < self._cols and 0.0 <= down < self._rows:
                link = self._heads[floor(down) * self._cols + floor(across)]
                if link >= 0:
                    self._try_cell(link, x, y, dx, dy, radius, team)
        elif self.count:
            for row in range(self._row(mid_y - tall), self._row(mid_y + tall) + 1):
                for col in range(self._col(mid_x - wide), self._col(mid_x + wide) + 1):
                    self._try_cell(self._heads[row * self._cols + col], x, y, dx, dy, radius, team)
        return self.struck >= 0

    def _try_cell(
        self, link: int, x: float, y: float, dx: float, dy: float, radius: float, team: int
    ) -> None:
        while link >= 0:
            number = self._links[link]
            box = self.box(number)
            if box.team != team:
                if self.has_floors:
                    share = box.entry_3d(x, y, self.z, dx, dy, self.dz, radius)
                else:
                    share = box.entry(x, y, dx, dy, radius)
                # A tie goes to the body added first, so that the grid's layout can't matter.
                if share < self.share or (share == self.share and number < self.struck):
                    self.struck, self.share = number, share
            link = self._links[link + 1]

    def nearest(self, x: float, y: float, team: int) -> Hitbox | None:
        """The body of another team whose center is nearest."""
        found, least = -1, INFINITY
        for number in range(self.count):
            box = self.box(number)
            squared = (box.x - x) * (box.x - x) + (box.y - y) * (box.y - y)
            if box.team != team and squared < least:
                found, least = number, squared
        return self.box(found) if found >= 0 else None
