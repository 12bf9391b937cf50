"""Finding a map's player and its enemies."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Sequence

from aggro.base.errors import FileError
from aggro.formats import limits
from aggro.formats.maps import words as w
from aggro.formats.maps.choices import Choices, Guess, summarize
from aggro.formats.maps.clues import kind_of, layer_words, own_words
from aggro.formats.maps.raw_map import MapObject, MapPart, RawMap, TileGroup
from aggro.formats.maps.words import Words, words

# With one of these, a name such as "boss door" or "enemy path" is about something else.
_OTHER_THINGS = (
    w.COLLISION | w.WALL | w.PLATFORM | w.DOOR | w.PICKUP | w.EVENT | w.ART | w.LADDER
) - {"area", "zone", "region"}
_Found = dict[MapObject, str]  # Each object that was found, and why.


def find_actors(
    raw: RawMap, choices: Choices, waypoints: Collection[MapObject]
) -> tuple[MapObject | None, list[MapObject], list[Guess]]:
    """The player and the enemies. ``waypoints`` are objects that others use as their routes."""
    objects = [obj for obj in raw.objects if obj not in waypoints]
    guesses = []
    if "player" in choices:
        player = next(filter(choices["player"].covers, raw.objects), None)
    else:
        named = choices["spawns"].names if "spawns" in choices else lambda _: False
        players = _players([obj for obj in objects if not named(obj)])
        player = next(iter(players), None)
        if player:
            more = f", and it is the first of {len(players)}" if len(players) > 1 else ""
            guesses += summarize([("player", player, players[player] + more, not more)])
    objects = [obj for obj in objects if obj is not player]
    if "spawns" in choices:
        return player, list(filter(choices["spawns"].covers, objects)), guesses
    objects = [obj for obj in objects if not _names(obj) & w.PLAYER]
    enemies = _called(objects, w.ENEMY)
    sure = bool(enemies)
    enemies = enemies or _called(objects, w.CHARACTER)
    guesses += summarize(("spawns", obj, why, sure) for obj, why in enemies.items())
    return player, list(enemies), guesses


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
    for role, wanted in (("spawns", w.ENEMY), ("player", w.PLAYER)):
        if role in choices:
            if choices[role].covers(part):
                return True
        # Nothing else may be in the name: "Above Player" is scenery.
        elif any(
            said & wanted and said <= wanted | w.START | w.FILLER
            for said in (words(part.name), words(part.layer.name))
        ):
            return True
    return False


def _names(obj: MapObject) -> Words:
    return words(obj.name) | words(kind_of(obj))


def _players(objects: Sequence[MapObject]) -> _Found:
    objects = [obj for obj in objects if not _names(obj) & w.ENEMY]
    if found := _called(objects, w.PLAYER):
        return found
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
        is_note = any(obj.size) and not (obj.shapes or obj.tile or own)  # A text object.
        if is_note or not (own | layer) & wanted:
            continue
        # The last word is the noun: a "gate guard" is a guard, and a "boss gate" is a gate.
        nouns = (w.in_order(name)[-1:] for name in (obj.name, kind_of(obj)))
        if _is_something_else(_names(obj), wanted) and not any(map(wanted.intersection, nouns)):
            continue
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
