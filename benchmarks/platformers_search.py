"""Which platforms a player can reach, found by pressing buttons. It knows nothing of the planner.

From places all along each platform it plays scripts on a ``PlatformerBody``: a jump, a held jump,
a drop or a plain run, with one change of direction at some moment, and reaching for a ladder.
"""

from __future__ import annotations

from collections.abc import Iterator
from itertools import product

from aggro import Legs, Level, PlatformerBody
from aggro.bodies.side.surface import Surface

Point = tuple[float, float]
_FRAME = 1 / 15
_LONGEST = 60  # Frames.
_STEERING = [(move, 0, move) for move in (-1, -0.5, 0, 0.5, 1)] + [
    (first, frame, second)
    for first, second in product((-1, 0, 1), repeat=2)
    for frame in (2, 4, 6, 8, 11)
    if first != second
]


class InputSearch:
    """``platforms`` holds the number of each place where the body can safely stand."""

    def __init__(self, level: Level, legs: Legs, size: Point) -> None:
        self._level, self._legs = level, legs
        x0, y0, x1, y1 = level.edges or (0, 0, 0, 0)
        self._body = PlatformerBody(level, legs, at=((x0 + x1) / 2, (y0 + y1) / 2), size=size)
        # The body's own list of where it can stand serves only to name places.
        self._ground = self._body._mover.ground
        self._surfaces = self._ground.surfaces
        self.platforms = [s.number for s in self._surfaces if self._is_platform(s)]
        self._found: dict[int, set[int]] = {}

    def _is_platform(self, surface: Surface) -> bool:
        x, y = self.place(surface.number)
        x0, y0, x1, y1 = self._level.edges or (x, y, x, y)
        return surface.safe and not surface.upright and x0 <= x <= x1 and y0 <= y <= y1

    def place(self, number: int, share: float = 0.5) -> Point:
        """The middle of a body that stands some way along a platform."""
        surface = self._surfaces[number]
        at = surface.low + (surface.high - surface.low) * share
        return surface.x_at(at), self._ground.y_of(surface.height(at))

    def reached_from(self, start: int) -> set[int]:
        reached, waiting = {start}, [start]
        while waiting:
            new = self._leads_to(waiting.pop()) - reached
            reached |= new
            waiting += new
        return reached.intersection(self.platforms) - {start}

    def _leads_to(self, number: int) -> set[int]:
        if number not in self._found:
            ends = {self._play(number, *script) for script in self._scripts(number)}
            self._found[number] = {end for end in ends if end is not None}
        return self._found[number]

    def _scripts(self, number: int) -> Iterator[tuple[Point, str, tuple[float, int, float], int]]:
        surface = self._surfaces[number]
        parts = max(2, round((surface.high - surface.low) * 2 / self._level.tile))
        buttons = ["jump"] + ["hold"] * (self._legs.held_jump > 0)
        buttons += ["drop"] * bool(surface.one_way or surface.upright)
        has_ladders = any(each.upright for each in self._surfaces)
        for part in range(parts + 1):
            place = self.place(number, part / parts)
            run = ["run"] * (part in (0, parts))
            for button, steering in product(buttons + run, _STEERING):
                yield place, button, steering, 0
                if has_ladders and not steering[1]:
                    yield place, button, steering, 1
            for climb in (-1, 1) * has_ladders:
                yield place, "run", (0, 0, 0), climb

    def _play(
        self, number: int, place: Point, button: str, steering: tuple[float, int, float], climb: int
    ) -> int | None:
        body, mover, start = self._body, self._body._mover, self._surfaces[number]
        body.position = place
        if start.upright:
            mover.stand(start, mover.h)
        first, change, second = steering
        for frame in range(_LONGEST):
            body.update(
                _FRAME,
                move=first if frame < change else second,
                jump=frame == 0 and button in ("jump", "hold"),
                hold=button == "hold",
                drop=frame == 0 and button == "drop",
                climb=climb,
            )
            if body.in_hazard or body.fell_out:
                return None
            if mover.surface is not None:
                return mover.surface.number if mover.surface.safe else None
        return None
