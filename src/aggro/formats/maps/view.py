"""Telling a map seen from above from one seen from the side, by counting votes for each."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence

from aggro.formats.maps import words as w
from aggro.formats.maps.clues import Clue, Reading, layer_words, own_words
from aggro.formats.maps.footprint import Footprint
from aggro.formats.maps.raw_map import MapObject, MapPart, RawMap
from aggro.formats.maps.report import Guess
from aggro.formats.maps.words import words

_Vote = tuple[str, int, str]  # A view, the vote's weight, and the reason for it.
_ENOUGH = 2  # The score that a view needs, and the lead that makes it sure.
_BLOCKING = (Clue.DRAWN, Clue.MARKED, Clue.WALL, Clue.PLATFORM, Clue.ONE_WAY)
_FLOORS = (Clue.GROUND, Clue.FLOOR)
_STATED = {
    "top": "top", "topdown": "top", "overhead": "top",
    "side": "side", "sideview": "side", "platformer": "side",
}  # fmt: skip


def guess_view(
    raw: RawMap, readings: Mapping[MapPart, Reading], actors: Sequence[MapObject]
) -> tuple[str | None, Guess]:
    votes = list(_stated(raw)) or [*_named(raw, readings), *_drawn(raw, readings, actors)]
    score = {view: sum(n for v, n, _ in votes if v == view) for view in ("top", "side")}
    view, other = sorted(score, key=score.__getitem__, reverse=True)
    if score[view] < _ENOUGH or score[view] == score[other]:
        why = "too little shows whether it is seen from above. Pass view='top' or view='side'"
        return None, Guess("view", "unknown", why, sure=False)
    why = "; ".join(clue for each, _, clue in votes if each == view)
    sure = score[view] - score[other] >= _ENOUGH
    advice = "" if sure else f". If that is wrong, pass view={other!r}"
    return view, Guess("view", view, why + advice, sure)


def _stated(raw: RawMap) -> Iterator[_Vote]:
    if raw.projection.is_isometric:
        yield "top", _ENOUGH, "it is isometric"
        return
    for key, value in raw.properties.items():
        if words(key) & {"view", "perspective", "genre"} and isinstance(value, str):
            if view := _STATED.get("".join(filter(str.isalpha, value.lower()))):
                yield view, _ENOUGH, "the file says so"
        elif "gravity" in words(key) and value:
            yield "side", _ENOUGH, "the map has gravity"


def _named(raw: RawMap, readings: Mapping[MapPart, Reading]) -> Iterator[_Vote]:
    clues = {reading.clue for reading in readings.values()}
    if clues & {Clue.PLATFORM, Clue.ONE_WAY}:
        yield "side", 3, "it has platforms"
    if Clue.LADDER in clues:
        yield "side", 2, "it has ladders"
    if any(layer.parallax or layer_words(layer) & w.SIDE_VIEW for layer in raw.layers):
        yield "side", 1, "it has a sky or a distant background"


def _drawn(
    raw: RawMap, readings: Mapping[MapPart, Reading], actors: Sequence[MapObject]
) -> Iterator[_Vote]:
    blocking = [part for part, reading in readings.items() if reading.clue in _BLOCKING]
    floors = [part for part, reading in readings.items() if reading.clue in _FLOORS]
    walls, floor = Footprint.of(raw, blocking), Footprint.of(raw, floors)
    if floor.share >= 0.25 and (floor | walls).share >= 0.9:
        yield "top", 4, "its floor covers the map"
        return
    # A point that marks a character's feet may be snapped to the top of the ground.
    middles = [(a.center[0], a.center[1] - (0 if a.size[1] else raw.tile / 2)) for a in actors]
    if 2 * sum(floor.holds(middles)) > len(actors):
        yield "top", 4, "its characters are on the floor tiles, not above them"
        return
    grounds = [p for p in blocking if (own_words(p) | layer_words(p.layer)) & w.GROUND]
    ground = Footprint.of(raw, grounds)
    if len(ground) > len(floor) and 2 * len(ground) > len(walls) and ground.share < 0.7:
        yield "side", 2, "its ground is marked as solid"
    if floor and len(floor - walls) > len(walls) and _walled_in(floor - walls, walls):
        yield "top", 3, "its floor has walls around it"
        return
    yield from _shaped(raw, walls | floor)
    yield from _footing(raw, walls | floor, actors)


def _walled_in(floor: Footprint, walls: Footprint) -> bool:
    """Whether the floor mostly ends at a wall, where ground from the side ends at the sky."""
    open_above = floor & (floor | walls).tops()
    return 2 * len(open_above) < len(floor.tops())


def _shaped(raw: RawMap, solid: Footprint) -> Iterator[_Vote]:
    if len(solid.tops()) >= max(2 * len(solid.sides()), 8):
        yield "side", 1, "its surfaces are mostly level"
    third = raw.rows // 3
    if solid.in_rows(raw.rows - third, third) > max(3 * solid.in_rows(0, third), raw.cols / 2):
        yield "side", 1, "it is heavy at the bottom"


def _footing(raw: RawMap, solid: Footprint, actors: Sequence[MapObject]) -> Iterator[_Vote]:
    def beside(way: int) -> int:
        """How many actors have something solid just below them (1) or just above them (-1)."""
        near, far = (
            solid.holds((a.center[0], a.center[1] + way * (a.size[1] / 2 + gap)) for a in actors)
            for gap in (raw.tile / 2, raw.tile * 3 / 2)
        )
        return sum(map(max, near, far))

    below, above, several = beside(1), beside(-1), len(actors) >= 3
    if 2 * below > len(actors) and below > 2 * above:
        yield "side", 2 if several else 1, "its characters stand on something"
    elif several and solid and 3 * below <= len(actors):
        yield "top", 2, "its characters have nothing to stand on"
