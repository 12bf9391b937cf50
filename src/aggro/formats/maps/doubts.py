"""Reasons to doubt that an object is what a word in its name suggests."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from functools import cached_property

from aggro.formats.maps import words as w
from aggro.formats.maps.clues import blocks, is_bare_stamp, kind_of, layer_words, own_words
from aggro.formats.maps.raw_map import TILE_ID, MapObject, MapPart, by_layer
from aggro.formats.maps.words import Words, words

_EMPTY_WORDS = w.FILLER | w.START
_MAP_FILES = (".tmx", ".tmj", ".json", ".ldtk", ".ldtkl")
_LEAST_PATCH = 12
_LEAST_STRIP = 3


def nouns(obj: MapObject) -> Words:
    """The last word of its name and its class. A "gate guard" is a guard, unlike a "boss gate"."""
    found: list[str] = []
    for label in obj.name, kind_of(obj):
        found += [each for each in w.in_order(label) if each[1:] and each not in _EMPTY_WORDS][-1:]
    return frozenset(found)


def _has_other_noun(obj: MapObject, wanted: Words) -> bool:
    in_label = (words(obj.name) | words(kind_of(obj))) & wanted
    return bool(in_label) and not (nouns(obj) | layer_words(obj.layer)) & wanted


def leads_elsewhere(obj: MapObject) -> str:
    """The property that makes it a way to another place, or "" if it has none."""
    for key, value in obj.properties.items():
        names_map = isinstance(value, str) and value.lower().endswith(_MAP_FILES)
        if names_map or (value and words(key) & w.ELSEWHERE and not words(key) & w.ROUTE):
            return f"its property {key!r} leads somewhere else"
    return ""


def player_doubts(obj: MapObject) -> Iterator[str]:
    if elsewhere := leads_elsewhere(obj):
        yield elsewhere
    if _has_other_noun(obj, w.PLAYER):
        yield "its name goes on to another word"
    if said := layer_words(obj.layer) & w.EVENT:
        yield f"its layer says {min(said)!r}"


def enemy_doubts(
    found: Collection[MapObject], objects: Sequence[MapObject]
) -> dict[MapObject, list[str]]:
    """Compare each supposed enemy with the rest of the map's ``objects``."""
    others = [obj for obj in objects if obj not in found]
    other_nouns = frozenset().union(*map(nouns, others)) - w.ENEMY
    odd = {obj for obj in found if _has_other_noun(obj, w.ENEMY)}
    homes = {obj.layer for obj in found if obj not in odd}
    doubts: dict[MapObject, list[str]] = {}
    for obj in found:
        doubts[obj] = reasons = ["its name goes on to another word"] if obj in odd else []
        if (own_words(obj) | layer_words(obj.layer)) & w.ANY_ENEMY:
            continue
        if shared := nouns(obj) & other_nouns:
            reasons.append(f"others that are called {min(shared)!r} aren't enemies")
        if any(value and words(key) & w.TALK for key, value in obj.properties.items()):
            reasons.append("it has something to say")
        if obj in odd and (flag := blocks(obj.properties)) and flag[0]:
            reasons.append(f"it has the property {flag[1]}")
        if obj in odd and (said := layer_words(obj.layer) & w.EVENT):
            reasons.append(f"its layer says {min(said)!r}")
        if obj in odd and homes and obj.layer not in homes:
            reasons.append("the enemies are in another layer")
    return doubts


def stamp_doubts(found: Collection[MapObject], *, has_player: bool) -> dict[MapObject, str]:
    """A painted layer of enemies often holds the start and the exit too, as other tiles."""
    kinds: dict[int, list[MapObject]] = {}
    for obj in filter(is_bare_stamp, found):
        kinds.setdefault(obj.numbers[0] & TILE_ID, []).append(obj)
    doubts: dict[MapObject, str] = {}
    for group in kinds.values() if len(kinds) > 1 else ():
        if len(group) == 1 and not has_player:
            doubts[group[0]] = "its tile is used once, and the map has no player"
        elif len(group) >= _LEAST_STRIP and 2 * sum(map(any, _joins(group))) > len(group):
            doubts |= dict.fromkeys(group, "its tiles lie edge to edge, as an exit's would")
    # Once one tile may be something else, the layer's name vouches for none of them.
    mixed = {obj.layer for obj in doubts}
    rest = (obj for group in kinds.values() for obj in group if obj.layer in mixed)
    return dict.fromkeys(rest, "the layer seems to hold other things too") | doubts


def _joins(group: Sequence[MapObject]) -> Iterator[tuple[bool, bool]]:
    """For each object, whether it touches another at its side, and above or below."""
    cells = [(round(o.center[0] / o.size[0], 1), round(o.center[1] / o.size[1], 1)) for o in group]
    taken = set(cells)
    for x, y in cells:
        yield (
            any((round(x + step, 1), y) in taken for step in (-1, 1)),
            any((x, round(y + step, 1)) in taken for step in (-1, 1)),
        )


def ground_cover(found: Collection[MapObject]) -> set[MapObject]:
    """Nameless objects that lie edge to edge both ways, like tall grass where monsters lurk."""
    cover: set[MapObject] = set()
    # Enemies that are painted as tiles have no ids, and may well stand in ranks.
    placed = (obj for obj in found if obj.id and all(obj.size) and not own_words(obj))
    for group in by_layer(placed).values():
        if len(group) >= _LEAST_PATCH and 2 * sum(map(all, _joins(group))) > len(group):
            cover.update(group)
    return cover


class HarmlessFamilies:
    """Beside "visit town" and "visit lake", "visit lava" is more likely a trigger than a hazard."""

    def __init__(self, objects: Sequence[MapObject]) -> None:
        self._objects = objects

    def of(self, part: MapPart) -> str:
        """The word that starts its name and several harmless ones, or "" if there is none."""
        first = _first_of_several(part.name) if isinstance(part, MapObject) else ""
        return first if first and self._sizes[first] > 1 else ""

    @cached_property
    def _sizes(self) -> Counter[str]:
        names = {obj.name for obj in self._objects}
        return Counter(_first_of_several(name) for name in names if not words(name) & w.HAZARD)


def _first_of_several(name: str) -> str:
    said = w.in_order(name)
    return said[0] if len(said) > 1 else ""
