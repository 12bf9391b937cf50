"""Deciding what each part of a map is made of: as the user said, or else by its signs."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from aggro.base import polygon
from aggro.formats.maps import signs
from aggro.formats.maps import words as w
from aggro.formats.maps.choices import Choices, Guess, summarize
from aggro.formats.maps.footprint import Footprint
from aggro.formats.maps.plan import MapLayer, Part, Plan, Thing, Tiles
from aggro.formats.maps.signs import Reading, Sign
from aggro.formats.maps.view import guess_view
from aggro.space.layers import Layer

ROLES = {
    "solid": Layer.WALL, "one_way": Layer.ONE_WAY, "ladder": Layer.LADDER, "hazard": Layer.HAZARD,
    "fence": Layer.FENCE, "smoke": Layer.SMOKE,
}  # fmt: skip
_SOLID_SIGNS = (Sign.DRAWN, Sign.MARKED, Sign.WALL)
_SIGN_OF_ROLE = {"solid": Sign.DRAWN, "one_way": Sign.ONE_WAY, "ladder": Sign.LADDER}
_ROLE_OF_SIGN = {
    **dict.fromkeys(_SOLID_SIGNS, "solid"),
    Sign.ONE_WAY: "one_way",
    Sign.LADDER: "ladder",
    Sign.OPEN: "not solid",
}


class Terrain:
    """The layers that each part is painted on, the map's view, and the guesses behind them.

    Each part is read alone first. Every later stage revises those readings by the rest of the map.
    """

    def __init__(
        self, plan: Plan, parts: Sequence[Part], actors: Sequence[Thing], choices: Choices,
        view: str | None,
    ) -> None:  # fmt: skip
        self._plan, self._choices = plan, choices
        self._findings: list[tuple[str, Part, str, bool]] = []
        self._chosen: set[Part] = set()
        self.layers: dict[Part, int] = {}
        self.guesses: list[Guess] = []
        cast = set(actors)
        parts = [p for p in parts if p not in cast and (not isinstance(p, Thing) or p.shapes)]
        self._readings = {part: self._read(part) for part in parts}
        self._weigh_layers({actor.layer for actor in actors})
        self._drop_stray_marks()
        self._drop_enclosures()
        self._doubt_bare_values()
        self.view = view
        if view is None:
            self.view, guess = guess_view(plan, self._readings, actors)
            self.guesses.append(guess)
        self._drop_pictures()
        self._settle_by_view()
        self._settle_platforms()
        for part, reading in self._readings.items():
            self._apply(part, reading)
        if not self.blocks_anything and "solid" not in choices:
            self._last_resort()
        self.guesses += summarize(self._findings)

    @property
    def blocks_anything(self) -> bool:
        return any(bits & int(Layer.SOLID | Layer.ONE_WAY) for bits in self.layers.values())

    def _read(self, part: Part) -> Reading:
        """Give a part the roles that the user chose for it, or else read its signs."""
        roles = [role for role in ROLES if role in self._choices]
        by_layer = [role for role in roles if self._choices[role].names_layer(part)]
        # A layer that is called solid may still hold ladders and platforms that say what they are.
        chosen = [role for role in roles if self._choices[role].names(part)]
        chosen = chosen or [role for role in by_layer if role != "solid"]
        reading = signs.read(part, chosen_layer="solid" in by_layer)
        for role in chosen:
            self._paint(part, role)
        if not chosen or (chosen == ["hazard"] and not reading.from_layer):
            return reading
        self._chosen.add(part)
        return Reading(_SIGN_OF_ROLE.get(chosen[0], Sign.NONE))

    def _paint(self, part: Part, role: str) -> None:
        self.layers[part] = self.layers.get(part, 0) | int(ROLES[role])

    def _with(self, *wanted: Sign) -> list[Part]:
        return [part for part, reading in self._readings.items() if reading.sign in wanted]

    def _revise(self, parts: Iterable[Part], sign: Sign, why: str, *, sure: bool = True) -> None:
        self._readings.update(dict.fromkeys(parts, Reading(sign, why, sure=sure)))

    def _weigh_layers(self, with_actors: set[MapLayer]) -> None:
        """A layer's name doesn't speak for all that is in it, if the rest speak for themselves."""
        for layer, parts in _by_layer(self._readings).items():
            silent = [part for part in parts if self._readings[part].from_layer]
            if layer in with_actors and not layer.holds_values:
                why = "the layer mixes walls with characters, and these aren't called walls"
                self._revise((p for p in silent if p.name or p.type), Sign.OPEN, why)
            elif not silent or any(self._readings[part].sign is Sign.DRAWN for part in silent):
                continue
            elif any((flag := signs.blocks(part.properties)) and flag[0] for part in parts):
                self._pass_over(silent, "others in the layer have a property that says they block")
            elif (shaped := [*filter(_is_shaped, parts)]) and 2 * _count(shaped) > _count(parts):
                bare = [part for part in silent if not _is_shaped(part)]
                self._pass_over(bare, "most of the layer has collision shapes, and these have none")

    def _pass_over(self, parts: Sequence[Part], why: str) -> None:
        # Unmarked ground that fills the map is a floor, which the view needs to know.
        ground = [part for part in parts if self._readings[part].sign is Sign.GROUND]
        if not ground or Footprint.of(self._plan, ground).share < 0.5:
            self._revise(parts, Sign.OPEN, why)

    def _drop_stray_marks(self) -> None:
        """A solid tile that is used here and there as scenery is not a wall."""
        marked = self._with(Sign.MARKED)
        scenery = [p for p in marked if p.layer.parallax or signs.layer_words(p.layer) & w.ART]
        if scenery and 10 * _count(scenery) < _count(self._with(*_SOLID_SIGNS, Sign.PLATFORM)):
            why = "the layer is scenery, though a few of its tiles are marked solid"
            self._revise(scenery, Sign.OPEN, why, sure=False)

    def _drop_enclosures(self) -> None:
        edges = self._plan.edges
        most = 0.8 * polygon.area(polygon.corners(edges))
        for part in self._with(Sign.DRAWN):
            shapes = part.shapes if isinstance(part, Thing) and part not in self._chosen else ()
            large = (s.points for s in shapes if s.closed and polygon.area(s.points) > most)
            if any(polygon.area(polygon.within(each, edges) or each[:1]) > most for each in large):
                self._revise([part], Sign.OPEN, "it encloses most of the map", sure=False)

    def _doubt_bare_values(self) -> None:
        """After the first, a value with no name is as likely to be a ladder as a wall."""
        bare = [p for p in self._with(Sign.DRAWN) if p.layer.holds_values and not p.name]
        for parts in _by_layer(p for p in bare if self._readings[p].from_layer).values():
            if others := [part for part in parts if 1 not in part.numbers]:
                listed = ", ".join(str(part.numbers[0]) for part in others[:8])
                why = f"their layer blocks, but no name says what these values are: {listed}"
                self._revise(others, Sign.DRAWN, why, sure=False)

    def _drop_pictures(self) -> None:
        """Tiles that are only named for terrain are its art, if collision is drawn over them."""
        named = self._with(Sign.WALL, Sign.PLATFORM, *([] if self.view == "top" else [Sign.GROUND]))
        named = [part for part in named if part.tile and not part.layer.holds_values]
        if named and (drawn := self._with(Sign.DRAWN)):
            collision = Footprint.of(self._plan, drawn)
            for parts in _by_layer(named).values():
                cells = Footprint.of(self._plan, parts)
                if 2 * len(cells & collision) > len(cells):
                    self._revise(parts, Sign.OPEN, "it is art, with collision drawn over it")

    def _settle_by_view(self) -> None:
        ground = self._with(Sign.GROUND)
        if self.view == "side":
            self._revise(ground, Sign.WALL, "ground is solid from the side")
            silent = (part for part in self._with(Sign.DRAWN) if self._readings[part].from_layer)
            water = [part for part in silent if "water" in signs.own_words(part)]
            self._revise(water, Sign.OPEN, "water doesn't block from the side", sure=False)
            return
        if self.view == "top":
            self._revise(ground, Sign.OPEN, "ground is a floor from above")
        else:
            self._revise(ground, Sign.OPEN, "ground is solid only from the side", sure=False)
        self._revise(self._with(Sign.DOOR), Sign.WALL, "it is a door with a lock")

    def _settle_platforms(self) -> None:
        """Thin platforms beside other solid ground are one-way. Otherwise they are the ground."""
        others = self._with(*_SOLID_SIGNS)
        for parts in _by_layer(self._with(Sign.PLATFORM)).values():
            if "one_way" in self._choices:
                self._revise(parts, Sign.WALL, "these platforms weren't named as one_way")
            elif not others:
                self._revise(parts, Sign.WALL, "these platforms are all the ground there is")
            elif self.view != "top" and self._thin(parts):
                why = "they are thin platforms, apart from the solid ground"
                self._revise(parts, Sign.ONE_WAY, why, sure=False)
            else:
                why = "these platforms are thick, or are seen from above"
                self._revise(parts, Sign.WALL, why, sure=False)

    def _thin(self, parts: Sequence[Part]) -> bool:
        if things := [part for part in parts if isinstance(part, Thing)]:
            areas = (thing for thing in things if thing.shapes[0].closed)
            return all(thing.size[1] <= self._plan.tile for thing in areas)
        cells = Footprint.of(self._plan, parts)
        return len(cells.tops()) >= 0.9 * len(cells)

    def _apply(self, part: Part, reading: Reading) -> None:
        role = "" if part in self._chosen else _ROLE_OF_SIGN.get(reading.sign, "")
        if role.endswith("solid") and "solid" in self._choices:
            if role == "solid" and self._choices["solid"].covers(part):
                self._paint(part, role)
        elif role and role not in self._choices:
            role = "fence" if role == "solid" and self._is_low(part) else role
            self._guess(part, role, reading.why, reading.sure)
        if "hazard" not in self._choices and (why := signs.hazard(part)):
            self._guess(part, "hazard", why, True)

    def _is_low(self, part: Part) -> bool:
        """Whether it can be seen across, as water can."""
        said = signs.own_words(part) | signs.layer_words(part.layer)
        return bool(said & w.SEE_OVER) and self.view != "side" and "fence" not in self._choices

    def _guess(self, part: Part, role: str, why: str, sure: bool) -> None:
        if role in ROLES:
            self._paint(part, role)
        self._findings.append((role, part, why, sure))

    def _last_resort(self) -> None:
        values = [p for p in self._with(Sign.NONE) if p.layer.holds_values and not p.name]
        if len(_by_layer(values)) == 1 and (first := [p for p in values if 1 in p.numbers]):
            self._guess(first[0], "solid", "it is value 1 of the only unnamed IntGrid", False)
            return
        names = (
            p.name if p.layer.holds_values and p.name else p.layer.path for p in self._readings
        )
        listed = ", ".join(map(repr, dict.fromkeys(names))) or "none"
        why = f"no name, property or shape marks a wall. The candidates for solid= are: {listed}"
        self.guesses.append(Guess("solid", "nothing", why, sure=False))


def _by_layer(parts: Iterable[Part]) -> dict[MapLayer, list[Part]]:
    groups: dict[MapLayer, list[Part]] = {}
    for part in parts:
        groups.setdefault(part.layer, []).append(part)
    return groups


def _is_shaped(part: Part) -> bool:
    return bool(part.tile and part.tile.shapes)


def _count(parts: Sequence[Part]) -> int:
    return sum(part.count if isinstance(part, Tiles) else 1 for part in parts)
