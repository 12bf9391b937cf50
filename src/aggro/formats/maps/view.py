"""Telling a map seen from above from one seen from the side, by weighing signs of each."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence

from aggro.formats.maps import words as w
from aggro.formats.maps.choices import Guess
from aggro.formats.maps.footprint import Footprint
from aggro.formats.maps.plan import Part, Plan, Thing
from aggro.formats.maps.signs import Reading, Sign, layer_words, own_words
from aggro.formats.maps.words import words

_Vote = tuple[str, int, str]  # A view, the weight of a sign, and the sign.
_ENOUGH = 2
_BLOCKING = (Sign.DRAWN, Sign.MARKED, Sign.WALL, Sign.PLATFORM, Sign.ONE_WAY)
_STATED = {
    "top": "top", "topdown": "top", "overhead": "top",
    "side": "side", "sideview": "side", "platformer": "side",
}  # fmt: skip


def guess_view(
    plan: Plan, readings: Mapping[Part, Reading], actors: Sequence[Thing]
) -> tuple[str | None, Guess]:
    votes = list(_stated(plan)) or [*_named(plan, readings), *_drawn(plan, readings, actors)]
    score = {view: sum(n for v, n, _ in votes if v == view) for view in ("top", "side")}
    view, other = sorted(score, key=score.__getitem__, reverse=True)
    if score[view] < _ENOUGH or score[view] == score[other]:
        why = "too little shows whether it is seen from above. Pass view='top' or view='side'"
        return None, Guess("view", "unknown", why, sure=False)
    why = "; ".join(sign for each, _, sign in votes if each == view)
    return view, Guess("view", view, why, sure=score[view] - score[other] >= _ENOUGH)


def _stated(plan: Plan) -> Iterator[_Vote]:
    for key, value in plan.properties.items():
        if words(key) & {"view", "perspective", "genre"} and isinstance(value, str):
            if view := _STATED.get("".join(filter(str.isalpha, value.lower()))):
                yield view, _ENOUGH, "the file says so"
        elif "gravity" in words(key) and value:
            yield "side", _ENOUGH, "the map has gravity"


def _named(plan: Plan, readings: Mapping[Part, Reading]) -> Iterator[_Vote]:
    signs = {reading.sign for reading in readings.values()}
    if signs & {Sign.PLATFORM, Sign.ONE_WAY}:
        yield "side", 3, "it has platforms"
    if Sign.LADDER in signs:
        yield "side", 2, "it has ladders"
    if any(layer.parallax or layer_words(layer) & w.SIDE_VIEW for layer in plan.layers):
        yield "side", 1, "it has a sky or a distant background"


def _drawn(
    plan: Plan, readings: Mapping[Part, Reading], actors: Sequence[Thing]
) -> Iterator[_Vote]:
    blocking = [part for part, reading in readings.items() if reading.sign in _BLOCKING]
    floors = [part for part, reading in readings.items() if reading.sign is Sign.GROUND]
    walls, floor = Footprint.of(plan, blocking), Footprint.of(plan, floors)
    if floor.share >= 0.25 and (floor | walls).share >= 0.9:
        yield "top", 4, "its floor covers the map"
        return
    # A point that marks a character's feet may be snapped to the top of the ground.
    middles = [(a.center[0], a.center[1] - (0 if a.size[1] else plan.tile / 2)) for a in actors]
    if 2 * sum(floor.holds(middles)) > len(actors):
        yield "top", 4, "its characters are on the floor tiles, not above them"
        return
    grounds = [p for p in blocking if (own_words(p) | layer_words(p.layer)) & w.GROUND]
    ground = Footprint.of(plan, grounds)
    if len(ground) > len(floor) and 2 * len(ground) > len(walls) and ground.share < 0.7:
        yield "side", 2, "its ground is marked as solid"
    if floor and len(floor - walls) > len(walls) and _walled_in(floor - walls, walls):
        yield "top", 3, "its floor has walls around it"
        return
    yield from _shaped(plan, walls | floor)
    yield from _footing(plan, walls | floor, actors)


def _walled_in(floor: Footprint, walls: Footprint) -> bool:
    """Whether the floor mostly ends at a wall, where ground from the side ends at the sky."""
    open_above = floor & (floor | walls).tops()
    return 2 * len(open_above) < len(floor.tops())


def _shaped(plan: Plan, solid: Footprint) -> Iterator[_Vote]:
    if len(solid.tops()) >= max(2 * len(solid.sides()), 8):
        yield "side", 1, "its surfaces are mostly level"
    third = plan.rows // 3
    if solid.in_rows(plan.rows - third, third) > max(3 * solid.in_rows(0, third), plan.cols / 2):
        yield "side", 1, "it is heavy at the bottom"


def _footing(plan: Plan, solid: Footprint, actors: Sequence[Thing]) -> Iterator[_Vote]:
    def beside(way: int) -> int:
        """How many actors have something solid just below them (1) or just above them (-1)."""
        near, far = (
            solid.holds((a.center[0], a.center[1] + way * (a.size[1] / 2 + gap)) for a in actors)
            for gap in (plan.tile / 2, plan.tile * 3 / 2)
        )
        return sum(map(max, near, far))

    below, above, several = beside(1), beside(-1), len(actors) >= 3
    if 2 * below > len(actors) and below > 2 * above:
        yield "side", 2 if several else 1, "its characters stand on something"
    elif several and solid and 3 * below <= len(actors):
        yield "top", 2, "its characters have nothing to stand on"
