"""Building a level from the first reading of its terrain that the map itself bears out."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice

from aggro.formats.maps.actors import Cast
from aggro.formats.maps.choices import Choices, is_guessed
from aggro.formats.maps.clues import Clue, Reading
from aggro.formats.maps.coordinates import Coordinates
from aggro.formats.maps.footprint import Footprint
from aggro.formats.maps.leftovers import reason_to_ignore
from aggro.formats.maps.painting import Painter
from aggro.formats.maps.raw_map import MapObject, MapPart, RawMap, TileGroup, by_layer, count_of
from aggro.formats.maps.report import Guess
from aggro.formats.maps.terrain import TerrainRoles
from aggro.formats.maps.trial import Fault, Trial, Trouble
from aggro.level.level import Level, YAxis, space_of

_MOST_TRIES = 6
_FULL = 0.95  # The share of a map that a backdrop covers.


@dataclass
class Attempt:
    terrain: TerrainRoles
    level: Level
    trial: Trial
    fault: Fault | None


@dataclass
class LevelBuilder:
    raw: RawMap
    parts: Sequence[MapPart]
    cast: Cast
    choices: Choices
    view: str | None
    y: YAxis
    coordinates: Coordinates

    def build(self) -> Attempt:
        """Returns the likeliest reading that has no fault, or else the likeliest with its fault."""
        first = self._attempt(self.view, {})
        if first.fault and first.fault.blames_terrain and is_guessed(self.choices, "solid"):
            for other in islice(self._alternatives(first.terrain, first.fault), _MOST_TRIES):
                fits = other.terrain.view == "side" or first.fault.trouble is not Trouble.FLOATING
                if fits and other.fault is None:
                    return other
        return first

    def _attempt(self, view: str | None, revisions: Mapping[MapPart, Reading]) -> Attempt:
        raw, cast = self.raw, self.cast
        terrain = TerrainRoles(raw, self.parts, cast.everyone, self.choices, view, revisions)
        level = Level(tile=raw.tile * self.coordinates.scale, y=self.y)
        Painter(raw, space_of(level).cells, self.coordinates).paint(terrain.layers)
        trial = Trial(raw, level, self.coordinates, terrain.doors)
        # A map whose ground wasn't recognized can't show that it is seen from the side.
        from_side = terrain.view == "side" or not (terrain.view or terrain.solid)
        return Attempt(
            terrain, level, trial, trial.fault(cast.player, cast.enemies, from_side=from_side)
        )

    def _alternatives(self, terrain: TerrainRoles, fault: Fault) -> Iterator[Attempt]:
        why = f"{fault} otherwise"
        if fault.trouble is Trouble.FLOATING:
            if terrain.view is None and terrain.unsettled_ground:
                ground = Reading(Clue.WALL, why, sure=False)
                revisions = dict.fromkeys(terrain.unsettled_ground, ground)
                yield self._in_view("side", revisions, "its characters have ground below them")
            unknown = [p for p in terrain.with_clue(Clue.NONE) if not reason_to_ignore(p)]
            for group in _kinds(unknown):
                if not any(self._holds(group, fault.actors)):
                    ground = Reading(Clue.DRAWN, why, sure=False)
                    yield self._attempt(self.view, dict.fromkeys(group, ground))
            return
        values = terrain.doubtful_values()
        if fault.trouble is Trouble.BURIED:
            values = [v for v in values[: 4 * _MOST_TRIES] if any(self._holds([v], fault.actors))]
        else:  # A door or a bridge is a small part of all that is solid.
            values = [v for v in values if 4 * count_of([v]) < count_of(terrain.solid)]
        floor = Reading(Clue.FLOOR, why, sure=False)
        for group in [[value] for value in values] + ([values] if len(values) > 1 else []):
            if (attempt := self._attempt(self.view, dict.fromkeys(group, floor))).terrain.solid:
                yield attempt
        if fault.trouble is Trouble.BURIED:
            backdrop = Reading(Clue.OPEN, f"it fills the map, and {why}", sure=False)
            for layer in self._backdrops(terrain.solid):
                yield self._attempt(self.view, dict.fromkeys(layer, backdrop))
            if self.view is None and terrain.view == "side":
                yield self._in_view("top", {}, f"from the side {fault}")

    def _backdrops(self, solid: Sequence[MapPart]) -> Iterator[list[TileGroup]]:
        """The layers that fill the map and were only guessed to be solid, if others are too."""
        named = self.choices.get("solid")
        tiles = (p for p in solid if isinstance(p, TileGroup) and not (named and named.covers(p)))
        for group in by_layer(tiles).values():
            if len(group) < len(solid) and Footprint.of(self.raw, group).share >= _FULL:
                yield group

    def _in_view(self, view: str, revisions: Mapping[MapPart, Reading], why: str) -> Attempt:
        attempt, other = self._attempt(view, revisions), "top" if view == "side" else "side"
        advice = f"{why}. If that is wrong, pass view={other!r}"
        attempt.terrain.guesses.insert(0, Guess("view", view, advice, sure=False))
        return attempt

    def _holds(self, parts: Sequence[MapPart], actors: Sequence[MapObject]) -> list[bool]:
        lift = self.raw.tile / 4  # A marker for the feet is on the edge of the ground.
        return Footprint.of(self.raw, parts).holds((a.start[0], a.start[1] - lift) for a in actors)


def _kinds(parts: Sequence[MapPart]) -> Iterator[list[MapPart]]:
    """What might be ground: each value of a grid, and each layer's tiles or nameless shapes."""
    nameless = (p for p in parts if not (isinstance(p, MapObject) and (p.name or p.type)))
    for layer, group in by_layer(nameless).items():
        yield from ([[part] for part in group[:_MOST_TRIES]] if layer.holds_values else [group])
