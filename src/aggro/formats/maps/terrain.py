"""Deciding what each part of a map is made of: as the user said, or else by its clues."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from aggro.base import polygon
from aggro.formats.maps import clues
from aggro.formats.maps import words as w
from aggro.formats.maps.choices import Choices, Guess, summarize
from aggro.formats.maps.clues import Clue, Reading
from aggro.formats.maps.footprint import Footprint
from aggro.formats.maps.raw_map import MapLayer, MapObject, MapPart, RawMap, TileGroup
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
}


class TerrainRoles:
    """The layers that each part is painted on, the map's view, and the guesses behind them.

    Each part is read alone first. Every later stage revises those readings by the rest of the map.
    """

    def __init__(
        self, raw: RawMap, parts: Sequence[MapPart], actors: Sequence[MapObject], choices: Choices,
        view: str | None,
    ) -> None:  # fmt: skip
        self._raw, self._choices = raw, choices
        self._findings: list[tuple[str, MapPart, str, bool]] = []
        self._chosen: set[MapPart] = set()
        self.layers: dict[MapPart, int] = {}
        self.guesses: list[Guess] = []
        # Actors are not terrain, and an object with no shape has nothing to block with.
        skipped = {*actors, *(p for p in parts if isinstance(p, MapObject) and not p.shapes)}
        self._readings = {part: self._read(part) for part in parts if part not in skipped}
        self._weigh_layers({actor.layer for actor in actors})
        self._drop_stray_marks()
        self._drop_enclosures()
        self._doubt_unnamed_values()
        self.view = view
        if view is None:
            self.view, guess = guess_view(raw, self._readings, actors)
            self.guesses.append(guess)
        self._drop_art()
        self._settle_by_view()
        self._settle_platforms()
        for part, reading in self._readings.items():
            self._apply(part, reading)
        if not self.blocks_anything and "solid" not in choices:
            self._guess_any_walls()
        self.guesses += summarize(self._findings)

    @property
    def blocks_anything(self) -> bool:
        return any(bits & int(Layer.SOLID | Layer.ONE_WAY) for bits in self.layers.values())

    def _read(self, part: MapPart) -> Reading:
        """Give a part the roles that the user chose for it, or else read its clues."""
        roles = [role for role in ROLES if role in self._choices]
        by_layer = [role for role in roles if self._choices[role].names_layer(part)]
        # A layer that is called solid may still hold ladders and platforms that say what they are.
        chosen = [role for role in roles if self._choices[role].names(part)]
        chosen = chosen or [role for role in by_layer if role != "solid"]
        reading = clues.read(part, chosen_layer="solid" in by_layer)
        for role in chosen:
            self._paint(part, role)
        if not chosen or (chosen == ["hazard"] and not reading.from_layer):
            return reading
        self._chosen.add(part)
        return Reading(_CLUE_OF_ROLE.get(chosen[0], Clue.NONE))

    def _paint(self, part: MapPart, role: str) -> None:
        self.layers[part] = self.layers.get(part, 0) | int(ROLES[role])

    def _with(self, *wanted: Clue) -> list[MapPart]:
        return [part for part, reading in self._readings.items() if reading.clue in wanted]

    def _revise(self, parts: Iterable[MapPart], clue: Clue, why: str, *, sure: bool = True) -> None:
        self._readings.update(dict.fromkeys(parts, Reading(clue, why, sure=sure)))

    def _weigh_layers(self, with_actors: set[MapLayer]) -> None:
        """Don't trust a layer's name for its unmarked parts, if its other parts are marked."""
        for layer, parts in _by_layer(self._readings).items():
            silent = [part for part in parts if self._readings[part].from_layer]
            if layer in with_actors and not layer.holds_values:
                why = "the layer mixes walls with characters, and these aren't called walls"
                self._revise((p for p in silent if p.name or p.type), Clue.OPEN, why)
            elif not silent or any(self._readings[part].clue is Clue.DRAWN for part in silent):
                continue
            elif any((flag := clues.blocks(part.properties)) and flag[0] for part in parts):
                why = "others in the layer have a property that says they block"
                self._open_unmarked(silent, why)
            elif (shaped := [*filter(_is_shaped, parts)]) and 2 * _count(shaped) > _count(parts):
                why = "most of the layer has collision shapes, and these have none"
                self._open_unmarked([part for part in silent if not _is_shaped(part)], why)

    def _open_unmarked(self, parts: Sequence[MapPart], why: str) -> None:
        # Unmarked ground that fills the map is a floor, which the view needs to know.
        ground = [part for part in parts if self._readings[part].clue is Clue.GROUND]
        if not ground or Footprint.of(self._raw, ground).share < 0.5:
            self._revise(parts, Clue.OPEN, why)

    def _drop_stray_marks(self) -> None:
        """A solid tile that is used here and there as scenery is not a wall."""
        marked = self._with(Clue.MARKED)
        scenery = [p for p in marked if p.layer.parallax or clues.layer_words(p.layer) & w.ART]
        if scenery and 10 * _count(scenery) < _count(self._with(*_SOLID_CLUES, Clue.PLATFORM)):
            why = "the layer is scenery, though a few of its tiles are marked solid"
            self._revise(scenery, Clue.OPEN, why, sure=False)

    def _drop_enclosures(self) -> None:
        """A shape that covers most of the map is the level's outline, and not a solid block."""
        edges = self._raw.edges
        most = 0.8 * polygon.area(polygon.corners(edges))
        for part in self._with(Clue.DRAWN):
            shapes = part.shapes if isinstance(part, MapObject) and part not in self._chosen else ()
            large = (s.points for s in shapes if s.closed and polygon.area(s.points) > most)
            if any(polygon.area(polygon.within(each, edges) or each[:1]) > most for each in large):
                self._revise([part], Clue.OPEN, "it encloses most of the map", sure=False)

    def _doubt_unnamed_values(self) -> None:
        """An unnamed IntGrid value other than 1 is as likely to be a ladder as a wall."""
        bare = [p for p in self._with(Clue.DRAWN) if p.layer.holds_values and not p.name]
        for parts in _by_layer(p for p in bare if self._readings[p].from_layer).values():
            if others := [part for part in parts if 1 not in part.numbers]:
                listed = ", ".join(str(part.numbers[0]) for part in others[:8])
                why = f"their layer blocks, but no name says what these values are: {listed}"
                self._revise(others, Clue.DRAWN, why, sure=False)

    def _drop_art(self) -> None:
        """Tiles that are only named for terrain are its art, if collision is drawn over them."""
        named = self._with(Clue.WALL, Clue.PLATFORM, *([] if self.view == "top" else [Clue.GROUND]))
        named = [part for part in named if part.tile and not part.layer.holds_values]
        if named and (drawn := self._with(Clue.DRAWN)):
            collision = Footprint.of(self._raw, drawn)
            for parts in _by_layer(named).values():
                cells = Footprint.of(self._raw, parts)
                if 2 * len(cells & collision) > len(cells):
                    self._revise(parts, Clue.OPEN, "it is art, with collision drawn over it")

    def _settle_by_view(self) -> None:
        ground = self._with(Clue.GROUND)
        if self.view == "side":
            self._revise(ground, Clue.WALL, "ground is solid from the side")
            silent = (part for part in self._with(Clue.DRAWN) if self._readings[part].from_layer)
            water = [part for part in silent if "water" in clues.own_words(part)]
            self._revise(water, Clue.OPEN, "water doesn't block from the side", sure=False)
            return
        if self.view == "top":
            self._revise(ground, Clue.OPEN, "ground is a floor from above")
        else:
            self._revise(ground, Clue.OPEN, "ground is solid only from the side", sure=False)
        self._revise(self._with(Clue.DOOR), Clue.WALL, "it is a door with a lock")

    def _settle_platforms(self) -> None:
        """Thin platforms beside other solid ground are one-way. Otherwise they are the ground."""
        others = self._with(*_SOLID_CLUES)
        for parts in _by_layer(self._with(Clue.PLATFORM)).values():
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
        if role.endswith("solid") and "solid" in self._choices:
            if role == "solid" and self._choices["solid"].covers(part):
                self._paint(part, role)
        elif role and role not in self._choices:
            role = "fence" if role == "solid" and self._is_low(part) else role
            self._guess(part, role, reading.why, reading.sure)
        if "hazard" not in self._choices and (why := clues.hazard(part)):
            self._guess(part, "hazard", why, True)

    def _is_low(self, part: MapPart) -> bool:
        """Whether it can be seen across, as water can."""
        said = clues.own_words(part) | clues.layer_words(part.layer)
        return bool(said & w.SEE_OVER) and self.view != "side" and "fence" not in self._choices

    def _guess(self, part: MapPart, role: str, why: str, sure: bool) -> None:
        if role in ROLES:
            self._paint(part, role)
        self._findings.append((role, part, why, sure))

    def _guess_any_walls(self) -> None:
        """When nothing else blocks, take value 1 of a lone IntGrid, or list the candidates."""
        values = [p for p in self._with(Clue.NONE) if p.layer.holds_values and not p.name]
        if len(_by_layer(values)) == 1 and (first := [p for p in values if 1 in p.numbers]):
            self._guess(first[0], "solid", "it is value 1 of the only unnamed IntGrid", False)
            return
        names = (
            p.name if p.layer.holds_values and p.name else p.layer.path for p in self._readings
        )
        listed = ", ".join(map(repr, dict.fromkeys(names))) or "none"
        why = f"no name, property or shape marks a wall. The candidates for solid= are: {listed}"
        self.guesses.append(Guess("solid", "nothing", why, sure=False))


def _by_layer(parts: Iterable[MapPart]) -> dict[MapLayer, list[MapPart]]:
    groups: dict[MapLayer, list[MapPart]] = {}
    for part in parts:
        groups.setdefault(part.layer, []).append(part)
    return groups


def _is_shaped(part: MapPart) -> bool:
    return bool(part.tile and part.tile.shapes)


def _count(parts: Sequence[MapPart]) -> int:
    return sum(part.count if isinstance(part, TileGroup) else 1 for part in parts)
