"""Deciding what each part of a map is made of: as the user said, or else by its signs."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence

from aggro.formats import signs
from aggro.formats import words as w
from aggro.formats.choices import Choices, Guess, summarize
from aggro.formats.footprint import Footprint
from aggro.formats.plan import MapLayer, Part, Plan, Thing, Tiles
from aggro.formats.signs import Reading, Sign
from aggro.formats.view import guess_view
from aggro.level.layers import Layer

ROLES = {
    "solid": Layer.WALL, "one_way": Layer.ONE_WAY, "ladder": Layer.LADDER, "hazard": Layer.HAZARD,
    "fence": Layer.FENCE, "smoke": Layer.SMOKE,
}  # fmt: skip
_SOLID_SIGNS = (Sign.DRAWN, Sign.MARKED, Sign.WALL)
_SIGN_OF_ROLE = {"solid": Sign.DRAWN, "one_way": Sign.ONE_WAY, "ladder": Sign.LADDER}


class Terrain:
    """The layers that each part is painted on, the map's view, and the guesses behind them."""

    def __init__(
        self, plan: Plan, parts: Sequence[Part], actors: Sequence[Thing], choices: Choices,
        view: str | None,
    ) -> None:  # fmt: skip
        self._plan, self._choices = plan, choices
        self._findings: list[tuple[str, Part, str, bool]] = []
        self._actor_layers = {actor.layer for actor in actors}
        self.layers: dict[Part, int] = {}
        self.guesses: list[Guess] = []
        cast = set(actors)
        parts = [p for p in parts if p not in cast and (not isinstance(p, Thing) or p.shapes)]
        self._readings = {part: self._read(part) for part in parts}
        self._weigh_layers()
        self._drop_stray_marks()
        self._drop_pictures_of_walls()
        self.view = view
        if view is None:
            self.view, guess = guess_view(plan, self._readings, actors)
            self.guesses.append(guess)
        self._settle()
        self.guesses += summarize(self._findings)

    @property
    def blocks_anything(self) -> bool:
        return any(bits & int(Layer.SOLID | Layer.ONE_WAY) for bits in self.layers.values())

    def _read(self, part: Part) -> Reading:
        """Give a part the roles that the user chose for it, or else read its signs."""
        roles = [role for role in ROLES if role in self._choices]
        chosen = [role for role in roles if self._choices[role].names(part)]
        by_layer = [role for role in roles if self._choices[role].names_layer(part)]
        chosen = chosen or [role for role in by_layer if role != "solid"]
        for role in chosen:
            self._paint(part, role)
        if chosen:
            return Reading(
                next((_SIGN_OF_ROLE[r] for r in chosen if r in _SIGN_OF_ROLE), Sign.NONE)
            )
        return signs.read(part, chosen_layer=bool(by_layer))

    def _paint(self, part: Part, role: str) -> None:
        self.layers[part] = self.layers.get(part, 0) | int(ROLES[role])

    def _with(self, *wanted: Sign) -> list[Part]:
        return [part for part, reading in self._readings.items() if reading.sign in wanted]

    def _open(self, parts: Sequence[Part], why: str) -> None:
        for part in parts:
            if not self._user_says_solid(part):
                self._readings[part] = Reading(Sign.OPEN, why)

    def _user_says_solid(self, part: Part) -> bool:
        return "solid" in self._choices and self._choices["solid"].covers(part)

    def _weigh_layers(self) -> None:
        """A layer's name doesn't speak for all that is in it, if the rest speak for themselves."""
        for layer, parts in _by_layer(list(self._readings)).items():
            silent = [part for part in parts if self._readings[part].from_layer]
            if not silent:
                continue
            if layer in self._actor_layers:
                for part in silent:
                    if part.name or part.type:
                        why = "the layer mixes walls with characters, and these aren't called walls"
                        self._readings[part] = Reading(Sign.OPEN, why)
            elif any(self._readings[part].sign is Sign.DRAWN for part in silent):
                continue
            elif any((flag := signs.blocks(part.properties)) and flag[0] for part in parts):
                self._pass_over(silent, "others in the layer have a property that says they block")
            elif (shaped := [part for part in parts if part.tile and part.tile.shapes]) and (
                2 * _count(shaped) > _count(parts)
            ):
                bare = [part for part in silent if not (part.tile and part.tile.shapes)]
                self._pass_over(bare, "most of the layer has collision shapes, and these have none")

    def _pass_over(self, parts: Sequence[Part], why: str) -> None:
        # Unmarked ground that fills the map is a floor, which the view needs to know.
        ground = [part for part in parts if self._readings[part].sign is Sign.GROUND]
        if not ground or Footprint.of(self._plan, ground).share < 0.5:
            self._open(parts, why)

    def _drop_stray_marks(self) -> None:
        """A solid tile that is used here and there as scenery is not a wall."""
        marked = self._with(Sign.MARKED)
        scenery = [p for p in marked if p.layer.parallax or signs.layer_words(p.layer) & w.ART]
        if scenery and 10 * _count(scenery) < _count(self._with(*_SOLID_SIGNS, Sign.PLATFORM)):
            self._open(scenery, "the layer is scenery, though a few of its tiles are marked solid")

    def _drop_pictures_of_walls(self) -> None:
        named, drawn = self._with(Sign.WALL), self._with(Sign.DRAWN)
        if named and drawn:
            collision = Footprint.of(self._plan, drawn)
            for parts in _by_layer(named).values():
                cells = Footprint.of(self._plan, parts)
                if 2 * len(cells & collision) > len(cells):
                    self._open(parts, "it is the art for collision that is drawn separately")

    def _settle(self) -> None:
        ground = self._ground()
        platforms = self._platforms(ground)
        for part, reading in self._readings.items():
            if part in self.layers:
                continue
            role, why, sure = ground.get(part) or platforms.get(part) or self._plain(part, reading)
            if role == "solid" and self._user_says_solid(part):
                self._paint(part, role)
            elif role and role not in self._choices:
                self._decide(part, role, why, sure)
            elif role == "one_way" and reading.sign is Sign.PLATFORM:
                self._decide(part, "solid", "it is a platform, and not one of one_way", True)
            if "hazard" not in self._choices and (why := signs.hazard(part)):
                self._decide(part, "hazard", why, True)
        if not self.blocks_anything and "solid" not in self._choices:
            self._last_resort()

    def _decide(self, part: Part, role: str, why: str, sure: bool) -> None:
        if role in ("solid", "not solid") and "solid" in self._choices:
            if role == "solid" and self._user_says_solid(part):
                self._paint(part, role)
            return
        said = signs.own_words(part) | signs.layer_words(part.layer)
        if role == "solid" and said & w.SEE_OVER and self.view != "side":
            role = "solid" if "fence" in self._choices else "fence"
        if role in ROLES:
            self._paint(part, role)
        self._findings.append((role, part, why, sure))

    def _plain(self, part: Part, reading: Reading) -> tuple[str, str, bool]:
        sign = reading.sign
        if self.view == "side" and reading.from_layer and "water" in signs.own_words(part):
            return "not solid", "water doesn't block from the side", False
        if sign in _SOLID_SIGNS or (sign is Sign.DOOR and self.view != "side"):
            return "solid", reading.why, True
        roles = {Sign.ONE_WAY: "one_way", Sign.LADDER: "ladder", Sign.OPEN: "not solid"}
        return roles.get(sign, ""), reading.why, True

    def _ground(self) -> Mapping[Part, tuple[str, str, bool]]:
        verdicts = {}
        drawn = self._with(Sign.DRAWN) if self.view == "side" else []
        collision = Footprint.of(self._plan, drawn) if drawn else None
        for parts in _by_layer(self._with(Sign.GROUND)).values():
            if self.view is None:
                verdict = "not solid", "ground is solid only if the view is from the side", False
            elif self.view == "top":
                verdict = "not solid", "ground is a floor from above", True
            elif collision and parts[0].tile and _mostly_in(self._plan, parts, collision):
                verdict = "not solid", "it is the art for collision that is drawn separately", True
            else:
                verdict = "solid", "ground is solid from the side", True
            verdicts.update(dict.fromkeys(parts, verdict))
        return verdicts

    def _platforms(
        self, ground: Mapping[Part, tuple[str, str, bool]]
    ) -> Mapping[Part, tuple[str, str, bool]]:
        """Thin platforms beside other solid ground are one-way. Otherwise they are the ground."""
        verdicts = {}
        others = self._with(*_SOLID_SIGNS) or any(v[0] == "solid" for v in ground.values())
        drawn = self._with(Sign.DRAWN)
        for parts in _by_layer(self._with(Sign.PLATFORM)).values():
            tiles = isinstance(parts[0], Tiles) and not parts[0].layer.holds_values
            if tiles and drawn and _mostly_in(self._plan, parts, Footprint.of(self._plan, drawn)):
                verdict = "not solid", "it is the art for collision that is drawn separately", True
            elif not others:
                verdict = "solid", "these platforms are all the ground there is", True
            elif self.view != "top" and self._thin(parts):
                verdict = "one_way", "they are thin platforms, apart from the solid ground", False
            else:
                verdict = "solid", "these platforms are thick, or are seen from above", False
            verdicts.update(dict.fromkeys(parts, verdict))
        return verdicts

    def _thin(self, parts: Sequence[Part]) -> bool:
        if things := [part for part in parts if isinstance(part, Thing)]:
            lines = [thing for thing in things if thing.line and not thing.line.closed]
            return all(thing.size[1] <= self._plan.tile for thing in set(things) - set(lines))
        cells = Footprint.of(self._plan, parts)
        return len(cells.tops()) >= 0.9 * len(cells)

    def _last_resort(self) -> None:
        values = [p for p in self._with(Sign.NONE) if p.layer.holds_values and not p.name]
        if len(_by_layer(values)) == 1 and (first := [p for p in values if p.numbers == (1,)]):
            self._decide(first[0], "solid", "it is value 1 of the only unnamed IntGrid", False)
            return
        names = ", ".join(map(repr, dict.fromkeys(self._candidates()))) or "none"
        why = f"no name, property or shape marks a wall. The candidates for solid= are: {names}"
        self.guesses.append(Guess("solid", "nothing", why, sure=False))

    def _candidates(self) -> Iterator[str]:
        for part in self._readings:
            yield part.name if part.layer.holds_values and part.name else part.layer.path


def _by_layer(parts: Sequence[Part]) -> dict[MapLayer, list[Part]]:
    groups: dict[MapLayer, list[Part]] = {}
    for part in parts:
        groups.setdefault(part.layer, []).append(part)
    return groups


def _count(parts: Sequence[Part]) -> int:
    return sum(part.count if isinstance(part, Tiles) else 1 for part in parts)


def _mostly_in(plan: Plan, parts: Sequence[Part], other: Footprint) -> bool:
    cells = Footprint.of(plan, parts)
    return 2 * len(cells & other) > len(cells)
