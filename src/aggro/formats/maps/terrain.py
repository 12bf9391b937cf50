"""Deciding what each part of a map is made of: as the user said, or else by its clues."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence

from aggro.base import polygon
from aggro.formats.maps import clues
from aggro.formats.maps import words as w
from aggro.formats.maps.choices import Choices, is_guessed
from aggro.formats.maps.clues import Clue, Reading
from aggro.formats.maps.doubts import HarmlessFamilies
from aggro.formats.maps.footprint import Footprint
from aggro.formats.maps.raw_map import (
    MapLayer,
    MapObject,
    MapPart,
    RawMap,
    TileGroup,
    by_layer,
    count_of,
)
from aggro.formats.maps.report import NAMED, Finding, Guess, listed
from aggro.formats.maps.view import guess_view
from aggro.space.layers import Layer

ROLES = {
    "solid": Layer.WALL, "one_way": Layer.ONE_WAY, "ladder": Layer.LADDER, "hazard": Layer.HAZARD,
    "fence": Layer.FENCE, "smoke": Layer.SMOKE,
}  # fmt: skip
_SOLID_CLUES = (Clue.DRAWN, Clue.MARKED, Clue.WALL)
_CLUE_OF_ROLE = {"solid": Clue.DRAWN, "one_way": Clue.ONE_WAY, "ladder": Clue.LADDER}
_ROLE_OF_CLUE = {
    **dict.fromkeys(_SOLID_CLUES, "solid"),
    Clue.ONE_WAY: "one_way",
    Clue.LADDER: "ladder",
    Clue.OPEN: "not solid",
    Clue.FLOOR: "not solid",
}
_BLOCKS = int(Layer.SOLID | Layer.ONE_WAY)
_WALL_WORDS = w.WALL | w.COLLISION
_MOST_VALUES = 16  # Of one grid, that are each compared with the rest.


class TerrainRoles:
    """The layers that each part is painted on, the map's view, and the guesses behind them.

    Each part is read alone first. Every later stage revises those readings by the rest of the map.
    ``revisions`` replace the first readings of some parts, after an earlier attempt has failed.
    """

    def __init__(
        self, raw: RawMap, parts: Sequence[MapPart], actors: Sequence[MapObject], choices: Choices,
        view: str | None, revisions: Mapping[MapPart, Reading],
    ) -> None:  # fmt: skip
        self._raw, self._choices = raw, choices
        self._families = HarmlessFamilies(raw.objects)
        self.findings: list[Finding] = []
        self.doors: list[MapObject] = []
        self.unsettled_ground: list[MapPart] = []  # It is left open only for want of a view.
        self._chosen: set[MapPart] = set()
        self.layers: dict[MapPart, int] = {}
        self.guesses: list[Guess] = []
        # Actors are not terrain, and an object with no shape has nothing to block with.
        skipped = {*actors, *(p for p in parts if isinstance(p, MapObject) and not p.shapes)}
        self._readings = {part: self._read(part) for part in parts if part not in skipped}
        self._weigh_layers({actor.layer for actor in actors})
        self._doubt_unnamed_walls()
        self._close_unwalkable()
        self._drop_stray_marks()
        self._drop_enclosures()
        self._readings |= revisions
        self._doubt_values(has_actors=bool(actors))
        self.view = view
        if view is None:
            self.view, guess = guess_view(raw, self._readings, actors)
            self.guesses.append(guess)
        self._drop_art()
        self._settle_by_view()
        self._settle_platforms()
        for part, reading in self._readings.items():
            self._apply(part, reading)
        if is_guessed(choices, "solid"):
            self._guess_any_walls()

    @property
    def solid(self) -> list[MapPart]:
        """The parts that block, or can be stood on."""
        return [part for part, bits in self.layers.items() if bits & _BLOCKS]

    def doubtful_values(self) -> list[MapPart]:
        """The values of grids that were made solid, though their own names don't say so."""
        guessed = (p for p in self.solid if p.layer.holds_values and p not in self._chosen)
        return [p for p in guessed if not clues.own_words(p) & _WALL_WORDS]

    def _read(self, part: MapPart) -> Reading:
        """Give a part the roles that the user chose for it, or else read its clues."""
        roles = [role for role in ROLES if role in self._choices]
        by_layer = [role for role in roles if self._choices[role].names_layer(part)]
        # A layer that is called solid may still hold ladders and platforms that say what they are.
        chosen = [role for role in roles if self._choices[role].names(part)]
        chosen = chosen or [role for role in by_layer if role != "solid"]
        reading = clues.read(part, chosen_layer="solid" in by_layer)
        for role in chosen:
            self._assign(Finding(role, part, NAMED))
        if not chosen or (chosen == ["hazard"] and not reading.from_layer):
            return reading
        self._chosen.add(part)
        return Reading(_CLUE_OF_ROLE.get(chosen[0], Clue.NONE))

    def _assign(self, finding: Finding) -> None:
        if finding.role in ROLES:
            self.layers[finding.part] = self.layers.get(finding.part, 0) | int(ROLES[finding.role])
        self.findings.append(finding)

    def with_clue(self, *wanted: Clue) -> list[MapPart]:
        return [part for part, reading in self._readings.items() if reading.clue in wanted]

    def _revise(self, parts: Iterable[MapPart], clue: Clue, why: str, *, sure: bool = True) -> None:
        self._readings.update(dict.fromkeys(parts, Reading(clue, why, sure=sure)))

    def _doubt(self, parts: Iterable[MapPart], why: str) -> None:
        for part in parts:
            self._readings[part] = self._readings[part]._replace(why=why, sure=False)

    def _weigh_layers(self, with_actors: set[MapLayer]) -> None:
        """Don't trust a layer's name for its unmarked parts, if its other parts are marked."""
        for layer, parts in by_layer(self._readings).items():
            silent = [part for part in parts if self._readings[part].from_layer]
            if layer in with_actors and not layer.holds_values:
                # The layer mixes walls with characters, and these aren't called walls.
                self._revise((p for p in silent if p.name or p.type), Clue.NONE, "")
            elif not silent or any(self._readings[part].clue is Clue.DRAWN for part in silent):
                continue
            elif any((flag := clues.blocks(part.properties)) and flag[0] for part in parts):
                why = "others in the layer have a property that says they block"
                self._open_unmarked(silent, why)
            elif (shaped := [*filter(_is_shaped, parts)]) and 2 * count_of(shaped) > count_of(
                parts
            ):
                why = "most of the layer has collision shapes, and these have none"
                self._open_unmarked([part for part in silent if not _is_shaped(part)], why)

    def _open_unmarked(self, parts: Sequence[MapPart], why: str) -> None:
        # Unmarked ground that fills the map is a floor, which the view needs to know.
        ground = [part for part in parts if self._readings[part].clue is Clue.GROUND]
        if not ground or Footprint.of(self._raw, ground).share < 0.5:
            self._revise(parts, Clue.OPEN, why)

    def _doubt_unnamed_walls(self) -> None:
        """Where most walls are called walls, the rest of their layer may be exits or triggers."""
        drawn = (p for p in self.with_clue(Clue.DRAWN, Clue.MARKED) if not p.layer.holds_values)
        for parts in by_layer(drawn).values():
            if 2 * count_of(p for p in parts if clues.own_words(p) & _WALL_WORDS) > count_of(parts):
                why = "the layer blocks, though most of what blocks in it says so itself"
                self._doubt((p for p in parts if self._readings[p].from_layer), why)

    def _close_unwalkable(self) -> None:
        """A map that marks where one can walk, and marks no walls, means that the rest blocks."""
        if self.with_clue(Clue.DRAWN, Clue.MARKED):
            return
        for parts in by_layer(p for p in self._readings if isinstance(p, TileGroup)).values():
            floors = [p for p in parts if clues.is_marked_walkable(p) and p not in self._chosen]
            if 10 * count_of(floors) > count_of(parts):
                rest = (p for p in parts if self._readings[p].clue in (Clue.NONE, Clue.GROUND))
                why = "other tiles in the layer are marked walkable, and these aren't"
                self._revise((p for p in rest if p not in self._chosen), Clue.WALL, why, sure=False)
                self._revise(floors, Clue.FLOOR, "they are marked walkable")

    def _drop_stray_marks(self) -> None:
        """A solid tile that is used here and there as scenery is not a wall."""
        marked = self.with_clue(Clue.MARKED)
        scenery = [p for p in marked if p.layer.parallax or clues.layer_words(p.layer) & w.ART]
        if scenery and 10 * count_of(scenery) < count_of(
            self.with_clue(*_SOLID_CLUES, Clue.PLATFORM)
        ):
            why = "the layer is scenery, though a few of its tiles are marked solid"
            self._revise(scenery, Clue.OPEN, why, sure=False)

    def _drop_enclosures(self) -> None:
        """A shape that covers most of the map is the level's outline, and not a solid block."""
        edges = self._raw.edges
        most = 0.8 * polygon.area(polygon.corners(edges))
        for part in self.with_clue(Clue.DRAWN):
            shapes = part.shapes if isinstance(part, MapObject) and part not in self._chosen else ()
            large = (s.points for s in shapes if s.closed and polygon.area(s.points) > most)
            if any(polygon.area(polygon.within(each, edges) or each[:1]) > most for each in large):
                self._revise([part], Clue.OPEN, "it encloses most of the map", sure=False)

    def _doubt_values(self, *, has_actors: bool) -> None:
        """A grid that is called collision holds ladders, doors and floors as well as walls."""
        values = [part for part in self.with_clue(Clue.DRAWN) if part.layer.holds_values]
        for parts in by_layer(values).values():
            silent = [part for part in parts if self._readings[part].from_layer]
            # The first value is the walls, unless another is called that.
            doubted = [p for p in silent if 1 not in p.numbers or len(silent) < len(parts)]
            why = "the layer blocks, but nothing says that this value does"
            self._doubt(doubted if len(parts) > 1 else _unnamed(doubted), why)
            # Where characters stand is better evidence, and the user's word is better still.
            if len(parts) > 1 and not has_actors and is_guessed(self._choices, "solid"):
                self._open_enclosed(silent[:_MOST_VALUES], Footprint.of(self._raw, parts))

    def _open_enclosed(self, values: Sequence[MapPart], solid: Footprint) -> None:
        """If a grid has no other room inside its walls, the value that they enclose is a floor."""
        for value in values:
            cells = Footprint.of(self._raw, [value])
            if (
                4 * len(cells) > len(solid)
                and (rim := cells.rim())
                and 10 * len(rim - solid) < len(rim)
            ):
                self._revise([value], Clue.FLOOR, "the other values enclose it", sure=False)

    def _drop_art(self) -> None:
        """Tiles that are only named for terrain are its art, if collision is drawn over them."""
        named = self.with_clue(
            Clue.WALL, Clue.PLATFORM, *([] if self.view == "top" else [Clue.GROUND])
        )
        named = [part for part in named if part.tile and not part.layer.holds_values]
        if named and (drawn := self.with_clue(Clue.DRAWN)):
            collision = Footprint.of(self._raw, drawn)
            for parts in by_layer(named).values():
                cells = Footprint.of(self._raw, parts)
                if 2 * (covered := len(cells & collision)) > len(cells):
                    self._revise(parts, Clue.OPEN, "it is art, with collision drawn over it")
                elif 5 * covered > len(cells):
                    why = "it is called a wall, though collision is drawn over much of it"
                    self._doubt((p for p in parts if self._readings[p].clue is Clue.WALL), why)

    def _settle_by_view(self) -> None:
        ground = self.with_clue(Clue.GROUND)
        if self.view == "side":
            self._revise(ground, Clue.WALL, "ground is solid from the side")
            silent = (
                part for part in self.with_clue(Clue.DRAWN) if self._readings[part].from_layer
            )
            water = [part for part in silent if "water" in clues.own_words(part)]
            self._revise(water, Clue.OPEN, "water doesn't block from the side", sure=False)
            return
        if self.view == "top":
            self._revise(ground, Clue.OPEN, "ground is a floor from above")
        else:
            self.unsettled_ground = ground
            self._revise(ground, Clue.OPEN, "ground is solid only from the side", sure=False)
        self.doors = [part for part in self.with_clue(Clue.DOOR) if isinstance(part, MapObject)]
        self._revise(self.with_clue(Clue.DOOR), Clue.WALL, "it is a door with a lock")

    def _settle_platforms(self) -> None:
        """Thin platforms beside other solid ground are one-way. Otherwise they are the ground."""
        others = self.with_clue(*_SOLID_CLUES)
        for parts in by_layer(self.with_clue(Clue.PLATFORM)).values():
            if "one_way" in self._choices:
                self._revise(parts, Clue.WALL, "these platforms weren't named as one_way")
            elif not others:
                self._revise(parts, Clue.WALL, "these platforms are all the ground there is")
            elif self.view != "top" and self._thin(parts):
                why = "they are thin platforms, apart from the solid ground"
                self._revise(parts, Clue.ONE_WAY, why, sure=False)
            else:
                why = "these platforms are thick, or are seen from above"
                self._revise(parts, Clue.WALL, why, sure=False)

    def _thin(self, parts: Sequence[MapPart]) -> bool:
        if objects := [part for part in parts if isinstance(part, MapObject)]:
            areas = (obj for obj in objects if obj.shapes[0].closed)
            return all(obj.size[1] <= self._raw.tile for obj in areas)
        cells = Footprint.of(self._raw, parts)
        return len(cells.tops()) >= 0.9 * len(cells)

    def _apply(self, part: MapPart, reading: Reading) -> None:
        role = "" if part in self._chosen else _ROLE_OF_CLUE.get(reading.clue, "")
        if role == "solid" and "solid" in self._choices and self._choices["solid"].covers(part):
            self._assign(Finding(role, part, "you named its layer"))
        elif role and is_guessed(self._choices, role.removeprefix("not ")):
            # Whoever passes a role's keyword has seen the report, and accepts the rest of it.
            is_accepted, why = role.removeprefix("not ") in self._choices, reading.why
            if is_large := role == "solid" and self._is_oversized(part):
                why += ", though each tile is larger than its cell and blocks only that cell"
            sure = is_accepted or (reading.sure and not is_large)
            mend = "To block more, give them collision shapes. solid=[...] accepts it" * is_large
            role = "fence" if role == "solid" and self._is_low(part) else role
            self._assign(Finding(role, part, why, sure, mend))
        if is_guessed(self._choices, "hazard"):
            self._find_hazard(part, is_terrain=bool(role) or isinstance(part, TileGroup))

    def _find_hazard(self, part: MapPart, *, is_terrain: bool) -> None:
        if why := clues.hazard(part):
            family = self._families.of(part) if "hazard" not in self._choices else ""
            doubt = f", though others whose names start with {family!r} are harmless"
            self._assign(Finding("hazard", part, why + doubt * bool(family), not family))
        elif is_terrain and (harm := clues.harm(part)):
            self._assign(
                Finding("hazard", part, f"of the property {harm}", "hazard" in self._choices)
            )

    def _is_oversized(self, part: MapPart) -> bool:
        """Whether it is tiles whose pictures reach well into the next cell, and have no shapes."""
        if not (isinstance(part, TileGroup) and part.tile) or self._raw.projection.is_isometric:
            return False
        (width, height), (across, down) = part.tile.size, part.grid.cell
        is_large = width >= 1.5 * across or height >= 1.5 * down
        return is_large and not (part.tile.shapes or part.tile.fits_cell)

    def _is_low(self, part: MapPart) -> bool:
        """Whether it can be seen across, as water can."""
        said = clues.own_words(part) | clues.layer_words(part.layer)
        return (
            bool(said & w.SEE_OVER) and self.view != "side" and is_guessed(self._choices, "fence")
        )

    def _guess_any_walls(self) -> None:
        """When nothing else blocks, take a lone IntGrid's first value, or list the candidates."""
        choice = self._choices.get("solid")
        if any(not (choice and choice.covers(part)) for part in self.solid):
            return
        values = _unnamed(p for p in self.with_clue(Clue.NONE) if p.layer.holds_values)
        if len(by_layer(values)) == 1 and (1 in values[0].numbers or self.with_clue(Clue.FLOOR)):
            why = "it is the first value of the only unnamed IntGrid"
            self._assign(Finding("solid", values[0], why, bool(choice)))
        if self.solid:
            return
        names = (
            p.name if p.layer.holds_values and p.name else p.layer.path for p in self._readings
        )
        known = listed(map(repr, names)) or "none"
        why = f"no name, property or shape marks a wall. The candidates for solid= are: {known}"
        self.guesses.append(Guess("solid", "nothing", why, sure=False))


def _unnamed(parts: Iterable[MapPart]) -> list[MapPart]:
    return [part for part in parts if not part.name]


def _is_shaped(part: MapPart) -> bool:
    return bool(part.tile and part.tile.shapes)
