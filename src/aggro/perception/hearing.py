"""Noises, which travel round walls and never through them."""

from __future__ import annotations

from typing import Any

from aggro.base.events import Event
from aggro.base.numeric import INFINITY, sqrt
from aggro.base.place import Place
from aggro.base.vector import Vec
from aggro.combat.fighter import Fighter
from aggro.level.level import Level, navigation_of, space_of
from aggro.perception.perception import Perception
from aggro.space.layers import EDGE, Layer, mask_of
from aggro.state.declaration import declare
from aggro.state.facts import NestedList, blank, link

NOISES_KEPT = 1024
# Once a listener has heard a noise, it searches for the way round from at most this many others.
_MOST_SEARCHES = 4
_FIRST_TURNS = 3  # These are tried even if the way from one of them is still being looked for.
_MUFFLED_BY = Layer.WALL
_WALLS = mask_of(_MUFFLED_BY)


class Heard(Event):
    """``who`` heard a noise at ``position``. ``source`` is whatever the game said made it."""

    who: Any
    position: Vec
    source: Any


class Noise(Place):
    """``loudness`` is how far it carries."""

    __slots__ = ("loudness", "source")

    def __init__(self, at: Place, loudness: float, source: Any) -> None:
        super().__init__()
        self.x, self.y, self.z, self.spatial = at.x, at.y, at.z, at.spatial
        self.loudness, self.source = loudness, source


class Noises:
    """The latest noises, numbered from 0. Each listener keeps the number that it has got to.

    Enemies that only ``think`` share no clock, so a noise can't be dropped when its frame is over.
    """

    __slots__ = ("count", "latest")

    def __init__(self) -> None:
        self.count = 0
        self.latest: list[Noise] = []

    def add(self, level: Level, noise: Noise) -> None:
        noise.x, noise.y = _in_the_open(level, noise)  # Such as a bullet that struck a wall.
        self.count += 1
        self.latest.append(noise)
        del self.latest[:-NOISES_KEPT]

    def since(self, number: int) -> list[Noise]:
        return self.latest[max(len(self.latest) - (self.count - number), 0) :]


def listen(me: Fighter, perception: Perception, noises: Noises | None, level: Level) -> None:
    """Take the loudest of the noises since its last tick as a clue, unless it sees a target."""
    if noises is None or noises.count == perception.next_noise:
        return
    fresh = noises.since(perception.next_noise)
    undecided, noise = (0, None) if perception.sees else _loudest(level, fresh, me, perception)
    perception.next_noise = noises.count - undecided  # It takes those up again in its next tick.
    if noise is not None:
        perception.suspect(noise, me.body)
        me.emit(Heard(me.actor, noise.vec(me.axes), noise.source))


def _loudest(
    level: Level, noises: list[Noise], me: Fighter, perception: Perception
) -> tuple[int, Noise | None]:
    """The noise with the most range left on reaching a listener, if any does.

    First comes how many of the latest noises it can't yet tell about, for want of budget.
    """
    ear, keenness = me.body, perception.sight.hearing
    audible = _within_range(noises, me, keenness)
    if not audible:
        return 0, None
    best, most, searches = None, -INFINITY, 0
    navigation, here, undecided = navigation_of(level), Place(), set(audible)
    here.copy_from(ear)
    here.x, here.y = _in_the_open(level, ear)
    is_stalled = False
    for turn, order in enumerate(_turns(audible)):
        noise, left = noises[order], audible[order]
        # No way is shorter than the straight one, so one that falls below the best can't win.
        if left > most and not navigation.is_open_to_sound(noise, here, _WALLS):
            if searches == _MOST_SEARCHES:
                continue
            if is_stalled and turn >= _FIRST_TURNS:
                break
            searches += best is not None
            longest = noise.loudness * keenness - max(most, 0.0)
            way = navigation.way_of_sound(noise, here, _WALLS | EDGE, longest)
            if way < 0.0:
                is_stalled = True
                continue
            left = _carry_left(noise, ear, keenness, way)
        undecided.remove(order)
        if left >= 0.0 and left > most:
            best, most = noise, left
    return (len(noises) - min(undecided) if undecided and best is None else 0), best


def _within_range(noises: list[Noise], me: Fighter, keenness: float) -> dict[int, float]:
    """The range that each noise would have left if no wall were in its way, by its index."""
    audible, ear = {}, me.body
    for order, noise in enumerate(noises):
        dx, dy = noise.x - ear.x, noise.y - ear.y
        left = _carry_left(noise, ear, keenness, sqrt(dx * dx + dy * dy))
        if left >= 0.0 and noise.source is not me.actor:
            audible[order] = left
    return audible


def _turns(audible: dict[int, float]) -> list[int]:
    """The order to try them in, which is loudest first but for two.

    The oldest is second, so that a backlog shrinks. The newest is third, so that it isn't held up.
    """
    if len(audible) == 1:
        return list(audible)
    by_loudness = sorted(audible, key=lambda order: (audible[order], order), reverse=True)
    return list(dict.fromkeys([by_loudness[0], min(audible), max(audible), *by_loudness]))


def _carry_left(noise: Noise, ear: Place, keenness: float, run: float) -> float:
    rise = noise.z - ear.z if noise.spatial and ear.spatial else 0.0
    return noise.loudness * keenness - (sqrt(run * run + rise * rise) if rise else run)


def _in_the_open(level: Level, at: Place) -> tuple[float, float]:
    room = space_of(level).nearest_room(at.x, at.y, 0.0, 0.0, int(_MUFFLED_BY) | EDGE)
    return room or (at.x, at.y)


declare(
    Noise, {"loudness": "loudness", "source": link("source")}, not_summed=("source",), frozen=True
)
declare(Noises, {"count": "count", "latest": NestedList("latest", blank(Noise))})
