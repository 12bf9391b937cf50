"""Clues to the role of one part of a map, from its own names and properties and its layer's."""

from __future__ import annotations

from collections.abc import Mapping
from enum import Enum, auto
from typing import Any, NamedTuple

from aggro.formats.maps import words as w
from aggro.formats.maps.raw_map import MapLayer, MapObject, MapPart
from aggro.formats.maps.words import Words, words

_TERRAIN = w.COLLISION | w.WALL | w.GROUND | w.PLATFORM | w.ONE_WAY | w.LADDER | w.HAZARD
_MEANINGFUL = _TERRAIN | w.PASSABLE | w.ART | w.ENEMY | w.PLAYER | w.PICKUP | w.ROUTE | w.CHARACTER
_NO_TERRAIN = w.PICKUP | w.EVENT | w.START | w.ROUTE
_KIND_KEYS = ({"type"}, {"kind"}, {"class"})
_STATIC = frozenset(["static"])
# Many games only ask whether a tile has a property, and leave its value empty.
_TRUTHS = {"yes": True, "no": False, "": True}
_DENIALS = ("", "no", "none", "off")


class Clue(Enum):
    NONE = auto()
    OPEN = auto()  # It might have been solid, but something says that it isn't.
    DRAWN = auto()  # It is there only to block.
    MARKED = auto()  # Its tile has a property or a shape that says it blocks.
    WALL = auto()  # Its layer is named for walls, and may be only their picture.
    GROUND = auto()  # Solid from the side, and a floor from above.
    FLOOR = auto()  # A value in a collision grid that the map shows to be walked on.
    PLATFORM = auto()  # Solid or one-way.
    DOOR = auto()
    ONE_WAY = auto()
    LADDER = auto()


class Reading(NamedTuple):
    """The clue that was found for a part, with the reason that its guess will give."""

    clue: Clue
    why: str = ""
    from_layer: bool = False  # True if the clue came from its layer, and not from the part.
    sure: bool = True


def kind_of(part: MapPart) -> str:
    """Its type, which some engines keep in a custom property."""
    if part.type or not part.properties:
        return part.type
    kinds = (v for k, v in part.properties.items() if isinstance(v, str) and words(k) in _KIND_KEYS)
    return next(kinds, "")


def is_text(part: MapPart) -> bool:
    return isinstance(part, MapObject) and any(part.size) and not (part.shapes or part.tile)


def is_bare_stamp(part: MapPart) -> bool:
    """Whether it is a character that was painted as a tile, with only its number to tell it by."""
    is_painted = isinstance(part, MapObject) and not part.id and bool(part.numbers)
    return is_painted and not (part.layer.holds_values or kind_of(part))


def own_words(part: MapPart) -> Words:
    """The words in a part's name, type, tags and boolean properties."""
    if part.words is None:
        labels = part.name, kind_of(part), *(part.tags if isinstance(part, MapObject) else ())
        part.words = _flag_words(part.properties).union(*map(words, labels))
    return part.words


def layer_words(layer: MapLayer) -> Words:
    """The words of a layer. If none of them suggests a role, its group's words are added."""
    if layer.words is None:
        layer.words = words(layer.name) | words(layer.type) | _flag_words(layer.properties)
        if layer.group and not layer.words & _MEANINGFUL:
            layer.words |= layer_words(layer.group)
    return layer.words


def _flag_words(properties: Mapping[str, Any]) -> Words:
    """The words of properties that are on, such as ``isLadder``, or that hold a class."""
    found: Words = frozenset()
    for key, value in properties.items():
        if isinstance(value, dict) or value in (1, "yes", "Yes", "YES"):
            said = words(key) - w.FILLER
            if len(said) == 1 or said & (w.ONE_WAY | w.PLAYER):
                found |= said - w.COLLISION - w.PASSABLE
    return found


def blocks(properties: Mapping[str, Any]) -> tuple[bool, str] | None:
    """Find a property that says whether something blocks. Returns its answer and its text."""
    for key, value in properties.items():
        said = words(key) - w.FILLER
        if isinstance(value, str) and "body" in said and words(value) & (_STATIC | w.MOVING):
            return words(value) == _STATIC, f"{key}={value}"
        on = _TRUTHS.get(value.lower()) if isinstance(value, str) else value
        if isinstance(on, int | float) and len(said) == 1:
            if said & w.COLLISION or (on and said & (_STATIC | {"wall", "obstacle", "block"})):
                return bool(on), f"{key}={str(value).lower()}"
            if said & w.PASSABLE and (on or "sensor" not in said):
                return not on, f"{key}={str(value).lower()}"
    return None


def is_marked_walkable(part: MapPart) -> bool:
    flag = blocks({key: v for key, v in part.properties.items() if "walkable" in words(key)})
    return flag is not None and not flag[0]


def hazard(part: MapPart) -> str:
    """Return the reason to think that a part is a hazard, or "" if there is none."""
    own, layer = own_words(part), layer_words(part.layer)
    if own & w.PICKUP:
        return ""
    if said := own & w.HAZARD:
        scenery = layer & w.ART and not isinstance(part, MapObject)
        return "" if scenery else f"of the word {min(said)!r}"
    said = layer & w.HAZARD
    return f"its layer says {min(said)!r}" if said and not layer & w.ART else ""


def harm(part: MapPart) -> str:
    """Find a property such as ``damage=10`` or ``spike=up``, and return its text, or else ""."""
    for key, value in part.properties.items():
        said = words(key) - w.FILLER
        is_amount = type(value) in (int, float) and value > 0
        # With another word, as in "death_sound", the text is about something else.
        is_sort = isinstance(value, str) and len(said) == 1 and value.lower() not in _DENIALS
        if said & w.HAZARD and (is_amount or is_sort):
            return f"{key}={value}"
    return ""


def read(part: MapPart, *, chosen_layer: bool = False) -> Reading:
    """Find a part's strongest clue. ``chosen_layer`` means that the user called its layer solid."""
    own = own_words(part)
    layer = frozenset(["solid"]) if chosen_layer else layer_words(part.layer)
    flag = blocks(part.properties)
    layer_flag = None if chosen_layer else _layer_flag(part.layer)
    if layer_flag:
        layer |= {"solid" if layer_flag[0] else "passable"}
    if said := (own | layer) & w.MOVING:
        return Reading(Clue.NONE, f"of the word {min(said)!r}")
    art = bool(layer & w.ART or part.layer.parallax) and not layer & w.COLLISION
    for source, found in (("of the word", own), ("its layer says", layer - own)):
        if (said := found & w.LADDER) and not (art and found is not own):
            return Reading(Clue.LADDER, f"{source} {min(said)!r}", sure=not art)
        if said := found & w.ONE_WAY:
            return Reading(Clue.ONE_WAY, f"{source} {min(said)!r}", sure=not (art and found is own))
    if flag and not flag[0]:
        return Reading(Clue.OPEN, f"of the property {flag[1]}")
    if (own | layer) & w.PASSABLE:
        return Reading(Clue.OPEN, "it is called passable")
    if flag:
        return _marked(part, own, layer, f"of the property {flag[1]}")
    reading = _by_own_name(part, own, layer, art) or _by_layer(part, layer, art)
    if part.tile and part.tile.shapes and reading.clue in (Clue.NONE, Clue.WALL, Clue.GROUND):
        harmless = not hazard(part) and not (own | layer) & _NO_TERRAIN
        return _marked(part, own, layer, "of their collision shapes") if harmless else reading
    return reading


def _layer_flag(layer: MapLayer) -> tuple[bool, str] | None:
    return next((flag for each in layer.lineage() if (flag := blocks(each.properties))), None)


def _marked(part: MapPart, own: Words, layer: Words, why: str) -> Reading:
    """Read a part that has a property or a collision shape which says that it blocks."""
    if (own | layer) & w.PLATFORM:
        return Reading(Clue.PLATFORM, why)
    if part.tile is None or layer & w.COLLISION:
        return Reading(Clue.DRAWN, why)
    # A tileset's mark applies to every use of a tile, but a pickup or an actor is not terrain.
    is_object = isinstance(part, MapObject)
    loose = w.PICKUP | w.ENEMY | w.PLAYER | (w.LOOSE if is_object else frozenset())
    if layer & loose and part.tile.shapes and not blocks(part.properties):
        return Reading(Clue.NONE)
    if is_object and (own | layer) & loose and blocks(part.tile.properties):
        return Reading(Clue.NONE)
    return Reading(Clue.MARKED, why)


def _by_own_name(part: MapPart, own: Words, layer: Words, art: bool) -> Reading | None:
    if own & w.COLLISION:
        return Reading(Clue.DRAWN, f"of the word {min(own & w.COLLISION)!r}")
    if art or own & (w.HAZARD | w.ART | _NO_TERRAIN):
        return Reading(Clue.NONE)
    if said := own & w.PLATFORM:
        return Reading(Clue.PLATFORM, f"of the word {min(said)!r}")
    # A rectangle called "bounds" is as likely to enclose the level as to block.
    if said := own & w.WALL - {"bound", "boundary", "border"}:
        drawn = part.tile is None or part.layer.holds_values
        return Reading(Clue.DRAWN if drawn else Clue.MARKED, f"of the word {min(said)!r}")
    in_collision = layer & w.COLLISION and not (part.layer.holds_values and "floor" in own)
    if (said := own & w.GROUND) and not in_collision:
        return Reading(Clue.GROUND, f"of the word {min(said)!r}")
    if own & w.DOOR and any(
        words(k) & w.LOCK and v is not False for k, v in part.properties.items()
    ):
        return Reading(Clue.DOOR)
    return None


def _by_layer(part: MapPart, layer: Words, art: bool) -> Reading:
    if said := layer & w.COLLISION:
        only = own_words(part) & (w.ENEMY | w.PLAYER)
        doubt = f", though it may stop only the {min(only)}" if only else ""
        return Reading(Clue.DRAWN, f"its layer says {min(said)!r}{doubt}", True, not only)
    if art or layer & (w.HAZARD | _NO_TERRAIN | w.ENEMY):
        return Reading(Clue.NONE)
    if said := layer & w.PLATFORM:
        return Reading(Clue.PLATFORM, f"its layer says {min(said)!r}", True)
    if said := layer & w.WALL:
        drawn = part.tile is None or part.layer.holds_values
        return Reading(Clue.DRAWN if drawn else Clue.WALL, f"its layer says {min(said)!r}", True)
    if said := layer & w.GROUND:
        return Reading(Clue.GROUND, f"its layer says {min(said)!r}", True)
    return Reading(Clue.NONE)
