"""The things in a frame that are only shapes: bullets, moving platforms and springs."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import chain, repeat
from math import floor
from operator import sub

from aggro.combat.bullets.bullets import Bullets
from aggro.level.level import Level, space_of


class Movers:
    """Those of one block. Each frame's numbers are stored as changes, which pack well."""

    def __init__(self) -> None:
        self.rows: dict[str, list[tuple[int, list[int]]]] = {"bullets": []}
        self._last: dict[str, list[int]] = {}

    def add(self, frame: int, unit: float, level: Level, bullets: Bullets | None) -> None:
        fixtures = space_of(level).fixtures
        self._add("bullets", frame, _bullets(bullets, unit) if bullets else [])
        platforms = (
            (x, y, track.half_w, track.half_h, *track.a, *track.b)
            for track, (x, y, _) in zip(fixtures.tracks, fixtures.positions, strict=True)
            if not track.inert
        )
        springs = (spring[:4] for spring in fixtures.springs)
        self._add("platforms", frame, _whole(chain.from_iterable(platforms), unit))
        self._add("springs", frame, _whole(chain.from_iterable(springs), unit))

    def _add(self, name: str, frame: int, row: list[int]) -> None:
        if row:
            steps = map(sub, row, chain(self._last.get(name, ()), repeat(0)))
            self.rows.setdefault(name, []).append((frame, list(steps)))
        self._last[name] = row


def _bullets(bullets: Bullets, unit: float) -> list[int]:
    """Each one's x, y, radius and image."""
    row = [0] * (4 * len(bullets))
    places: Sequence[float] = bullets.positions.cast("B").cast("d")
    whole = _whole(places, unit)
    radii = _whole([each.radius for each in bullets._flight.magazine.rounds], unit)
    row[0::4], row[1::4], row[2::4], row[3::4] = whole[0::2], whole[1::2], radii, bullets.images
    return row


def _whole(lengths: Iterable[float], unit: float) -> list[int]:
    return [floor(length / unit + 0.5) for length in lengths]
