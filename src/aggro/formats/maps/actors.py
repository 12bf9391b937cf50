"""Finding a map's player and its enemies."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Sequence

from aggro.base.errors import FileError
from aggro.formats import limits
from aggro.formats.maps import doubts
from aggro.formats.maps import words as w
from aggro.formats.maps.choices import Choices, is_guessed
from aggro.formats.maps.clues import is_text, kind_of, layer_words, own_words
from aggro.formats.maps.raw_map import MapObject, MapPart, RawMap, TileGroup
from aggro.formats.maps.report import IF_ENEMY, IF_PLAYER, NAMED, Finding
from aggro.formats.maps.routes import Routes
from aggro.formats.maps.words import Words, words

# With one of these, a name such as "boss door" or "enemy path" is about something else.
_OTHER_THINGS = (
    w.COLLISION | w.WALL | w.PLATFORM | w.DOOR | w.PICKUP | w.EVENT | w.ART | w.LADDER
) - {"area", "zone", "region"}
_Found = dict[MapObject, str]  # Each object that was found, and why.


class Cast:
    """The player and the enemies. One doubt makes a guess unsure, and two overturn it."""

    def __init__(self, raw: RawMap, choices: Choices, routes: Routes) -> None:
        self.player: MapObject | None = None
        self.enemies: list[MapObject] = []
        self._found: dict[MapObject, Finding] = {}
        self._other_players: _Found = {}
        objects = [obj for obj in raw.objects if obj not in routes.waypoints]
        if "player" in choices and (
            named := next(filter(choices["player"].covers, raw.objects), None)
        ):
            self._set_player(named, NAMED, sure=True)
        elif is_guessed(choices, "player"):
            is_enemy = choices["spawns"].names if "spawns" in choices else lambda _: False
            self._guess_player([obj for obj in objects if not is_enemy(obj)])
        objects = [obj for obj in objects if obj is not self.player]
        if is_guessed(choices, "spawns"):
            self._guess_enemies([obj for obj in objects if not _names(obj) & w.PLAYER])
        for obj in filter(choices["spawns"].covers, objects) if "spawns" in choices else ():
            self._found[obj] = Finding("spawns", obj, NAMED)
        self.enemies = [o for o in objects if o in self._found and self._found[o].role == "spawns"]
        self._is_vacant = not self.enemies and is_guessed(choices, "spawns")
        if self._is_vacant:
            self.enemies, why = routes.unused_lines(), "it is a route with no one on it"
            self._found |= {line: Finding("spawns", line, why, False) for line in self.enemies}

    @property
    def everyone(self) -> list[MapObject]:
        return [*self.enemies, self.player] if self.player else self.enemies

    @property
    def roles(self) -> dict[MapObject, str]:
        """The role that each one's marker gets."""
        roles = dict.fromkeys(self.enemies, "vacant" if self._is_vacant else "spawn")
        return roles | ({self.player: "player"} if self.player else {})

    @property
    def findings(self) -> list[Finding]:
        return list(self._found.values())

    def try_other_players(self, is_buried: Callable[[MapObject], bool]) -> bool:
        """Take the next likeliest start if this one is in a wall. Returns whether it did."""
        if not (self.player and is_buried(self.player)):
            return False
        for obj, why in self._other_players.items():
            if obj not in self._found and not is_buried(obj):
                self._found[self.player] = Finding("ignored", self.player, "it is in a wall")
                self._set_player(obj, f"{why}, and the likelier start is in a wall", sure=False)
                return True
        return False

    def _set_player(self, obj: MapObject, why: str, *, sure: bool) -> None:
        self.player, self._found[obj] = obj, Finding("player", obj, why, sure)

    def _guess_player(self, objects: Sequence[MapObject]) -> None:
        objects = [obj for obj in objects if not _names(obj) & w.ENEMY]
        called, ranked = _called(objects, w.PLAYER), []
        for obj, why in (_starts(objects) | called).items():
            against = list(doubts.player_doubts(obj))
            # "Start" and "spawn" are weak words: a warp has them too.
            if len(against) > 1 or (obj not in called and doubts.leads_elsewhere(obj)):
                self._found[obj] = Finding("ignored", obj, " and ".join(against), False, IF_PLAYER)
            else:
                ranked.append(((len(against), obj not in called), obj, _though(why, against)))
        ranked.sort(key=lambda each: each[0])
        if ranked:
            (best, player, why), *others = ranked
            count = sum(rank == best for rank, _, _ in ranked)
            more = f", and it is the first of {count}" if count > 1 else ""
            self._set_player(player, why + more, sure=not (more or best[0]))
            self._other_players = {obj: why for _, obj, why in others}

    def _guess_enemies(self, objects: Sequence[MapObject]) -> None:
        called, has_any = _called(objects, w.ENEMY), False
        cover = doubts.ground_cover(called)
        stamps = doubts.stamp_doubts(called, has_player=self.player is not None)
        for obj, against in doubts.enemy_doubts(called, objects).items():
            against += [stamps[obj]] if obj in stamps else []
            if obj in cover or len(against) > 1:
                why = " and ".join(against) or "they lie edge to edge, as patches of ground do"
                self._found[obj] = Finding("ignored", obj, why, False, IF_ENEMY)
            else:
                has_any = True
                self._found[obj] = Finding(
                    "spawns", obj, _though(called[obj], against), not against
                )
        for obj, why in () if has_any else _called(objects, w.CHARACTER).items():
            self._found[obj] = Finding("spawns", obj, why, False)


def _though(why: str, against: Sequence[str]) -> str:
    return f"{why}, though {against[0]}" if against else why


def objects_from_tiles(raw: RawMap, parts: Sequence[MapPart], choices: Choices) -> list[MapPart]:
    """Make an object of each enemy or player that was painted as a tile. Returns all the parts."""
    kept: list[MapPart] = []
    for part in parts:
        if not isinstance(part, TileGroup) or not _is_painted_actor(part, choices):
            kept.append(part)
            continue
        if len(raw.objects) + part.count > limits.OBJECTS:
            raise FileError(
                f"{raw.path}: the tiles in layer {part.layer.path!r} would make more characters "
                f"than the limit of {limits.OBJECTS:,}. If they aren't any, pass spawns=[]."
            )
        width, height = part.grid.cell
        objects = [
            MapObject(
                layer=part.layer, type=part.name, properties=part.properties, tile=part.tile,
                numbers=(number,), id=0, center=(x + width / 2, y + height / 2),
                size=(width, height),
            )
            for (x, y), number in part.grid.places(part.numbers)
        ]  # fmt: skip
        raw.objects += objects
        kept += objects
    return kept


def _is_painted_actor(part: TileGroup, choices: Choices) -> bool:
    if any(role in choices and choices[role].covers(part) for role in ("spawns", "player")):
        return True
    labels = [words(label) for label in (part.name, kind_of(part), part.layer.name)]
    for role, wanted in (("spawns", w.ENEMY), ("player", w.PLAYER)):
        # Nothing else may be in the name: "Above Player" is scenery.
        is_plain = any(said & wanted and said <= wanted | w.START | w.FILLER for said in labels)
        if is_plain and is_guessed(choices, role):
            return True
    return False


def _names(obj: MapObject) -> Words:
    return words(obj.name) | words(kind_of(obj))


def _starts(objects: Sequence[MapObject]) -> _Found:
    found: _Found = {}
    layer_sizes = Counter(obj.layer for obj in objects)
    for obj in objects:
        layer = words(obj.layer.name)
        layer_counts = layer_sizes[obj.layer] == 1 or not _names(obj)
        for said in (_names(obj), layer) if layer_counts else (_names(obj),):
            if said & w.START and said <= w.START | w.FILLER and not layer & w.ENEMY:
                found.setdefault(obj, f"of the word {min(said & w.START)!r}")
    return found


def _called(objects: Sequence[MapObject], wanted: Words) -> _Found:
    """Find the objects that are named, or whose layer is named, with one of these words."""
    found = {}
    for obj in objects:
        own, layer = own_words(obj), layer_words(obj.layer)
        if not (own | layer) & wanted or (is_text(obj) and not own):
            continue
        if _is_something_else(_names(obj), wanted) and not doubts.nouns(obj) & wanted:
            continue
        if layer & w.COLLISION and obj.shapes and not (_names(obj) or obj.tile):
            continue  # On a nameless wall, a property such as enemy=true says whom it stops.
        if said := own & wanted:
            if not (obj.tile and layer & w.ART):
                found[obj] = f"of the word {min(said)!r}"
        elif (said := layer & wanted) and not _is_something_else(layer, wanted):
            found[obj] = f"its layer says {min(said)!r}"
    return found


def _is_something_else(said: Words, wanted: Words) -> bool:
    if said & (w.ROUTE - {"patrol"}) or (said & w.ROUTE and not said & wanted):
        return True
    area = said & {"area", "zone", "region"} and not said & w.START
    return bool(said & _OTHER_THINGS or area or (wanted is w.PLAYER and said & w.HAZARD))
