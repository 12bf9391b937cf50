"""What one part of a map says about itself, in its names and its properties."""

from __future__ import annotations

from collections.abc import Mapping
from enum import Enum, auto
from typing import Any, NamedTuple

from aggro.formats.maps import words as w
from aggro.formats.maps.plan import MapLayer, Part, Thing
from aggro.formats.maps.words import Words, words

_TERRAIN = w.COLLISION | w.WALL | w.GROUND | w.PLATFORM | w.ONE_WAY | w.LADDER | w.HAZARD
_TELLING = _TERRAIN | w.PASSABLE | w.ART | w.ENEMY | w.PLAYER | w.PICKUP | w.ROUTE | w.CHARACTER
_NO_TERRAIN = w.PICKUP | w.EVENT | w.START | w.ROUTE
_KIND_KEYS = ({"type"}, {"kind"}, {"class"})
_STATIC = frozenset(["static"])


class Sign(Enum):
    NONE = auto()
    OPEN = auto()  # It might have been solid, but something says that it isn't.
    DRAWN = auto()  # It is there only to block.
    MARKED = auto()  # Its tile has a property or a shape that says it blocks.
    WALL = auto()  # Its layer is named for walls, and may be only their picture.
    GROUND = auto()  # Solid from the side, and a floor from above.
    PLATFORM = auto()  # Solid or one-way.
    DOOR = auto()
    ONE_WAY = auto()
    LADDER = auto()


class Reading(NamedTuple):
    sign: Sign
    why: str = ""
    from_layer: bool = False  # Whether the part itself said nothing.
    sure: bool = True


def kind_of(part: Part) -> str:
    """Its type, which some engines keep in a custom property."""
    if part.type or not part.properties:
        return part.type
    kinds = (v for k, v in part.properties.items() if isinstance(v, str) and words(k) in _KIND_KEYS)
    return next(kinds, "")


def own_words(part: Part) -> Words:
    if part.words is None:
        tags = map(words, part.tags if isinstance(part, Thing) else ())
        part.words = words(part.name).union(words(kind_of(part)), _switches(part.properties), *tags)
    return part.words


def layer_words(layer: MapLayer) -> Words:
    """The words of a layer, or if they say nothing, of the nearest group whose words do."""
    if layer.words is None:
        layer.words = words(layer.name) | words(layer.type) | _switches(layer.properties)
        if layer.group and not layer.words & _TELLING:
            layer.words |= layer_words(layer.group)
    return layer.words


def _switches(properties: Mapping[str, Any]) -> Words:
    """The words of properties that are on, such as ``isLadder``, or that hold a class."""
    found: Words = frozenset()
    for key, value in properties.items():
        if value is True or value == 1 or isinstance(value, dict):
            said = words(key) - w.FILLER
            if len(said) == 1 or said & (w.ONE_WAY | w.PLAYER):
                found |= said - w.COLLISION - w.PASSABLE
    return found


def blocks(properties: Mapping[str, Any]) -> tuple[bool, str] | None:
    """Whether a property says that something blocks or that it doesn't, and which one."""
    for key, value in properties.items():
        said = words(key) - w.FILLER
        if isinstance(value, str) and "body" in said and words(value) & (_STATIC | w.MOVING):
            return words(value) == _STATIC, f"{key}={value}"
        on = {"yes": True, "no": False}.get(value.lower()) if isinstance(value, str) else value
        if isinstance(on, int | float) and len(said) == 1:
            if said & w.COLLISION or (on and said & (_STATIC | {"wall", "obstacle", "block"})):
                return bool(on), f"{key}={str(value).lower()}"
            if said & w.PASSABLE and (on or "sensor" not in said):
                return not on, f"{key}={str(value).lower()}"
    return None


def hazard(part: Part) -> str:
    """Why it hurts, or nothing."""
    own, layer = own_words(part), layer_words(part.layer)
    if own & w.PICKUP:
        return ""
    if said := own & w.HAZARD:
        scenery = layer & w.ART and not isinstance(part, Thing)
        return "" if scenery else f"of the word {min(said)!r}"
    said = layer & w.HAZARD
    return f"its layer says {min(said)!r}" if said and not layer & w.ART else ""


def read(part: Part, *, chosen_layer: bool = False) -> Reading:
    """What a part seems to be. ``chosen_layer`` means that the user called its layer solid."""
    own = own_words(part)
    layer = frozenset(["solid"]) if chosen_layer else layer_words(part.layer)
    flag = blocks(part.properties)
    layer_flag = None if chosen_layer else _layer_flag(part.layer)
    if layer_flag and layer_flag[0]:
        layer |= {"solid"}
    elif layer_flag:
        layer |= {"passable"}
    if said := (own | layer) & w.MOVING:
        return Reading(Sign.NONE, f"of the word {min(said)!r}")
    art = bool(layer & w.ART or part.layer.parallax) and not layer & w.COLLISION
    for source, found in (("of the word", own), ("its layer says", layer - own)):
        if (said := found & w.LADDER) and not (art and found is not own):
            return Reading(Sign.LADDER, f"{source} {min(said)!r}")
        if said := found & w.ONE_WAY:
            return Reading(Sign.ONE_WAY, f"{source} {min(said)!r}")
    if flag and not flag[0]:
        return Reading(Sign.OPEN, f"of the property {flag[1]}")
    if (own | layer) & w.PASSABLE:
        return Reading(Sign.OPEN, "it is called passable")
    if flag:
        return _marked(part, own, layer, f"of the property {flag[1]}")
    reading = _by_own_name(part, own, layer, art) or _by_layer(part, layer, art)
    if part.tile and part.tile.shapes and reading.sign in (Sign.NONE, Sign.WALL, Sign.GROUND):
        harmless = not hazard(part) and not (own | layer) & _NO_TERRAIN
        return _marked(part, own, layer, "of their collision shapes") if harmless else reading
    return reading


def _layer_flag(layer: MapLayer) -> tuple[bool, str] | None:
    return next((flag for each in layer.lineage() if (flag := blocks(each.properties))), None)


def _marked(part: Part, own: Words, layer: Words, why: str) -> Reading:
    if (own | layer) & w.PLATFORM:
        return Reading(Sign.PLATFORM, why)
    if part.tile is None or layer & w.COLLISION:
        return Reading(Sign.DRAWN, why)
    # A tileset marks a tile once, for every use of it, and these uses are not terrain.
    loose = w.PICKUP | w.ENEMY | w.PLAYER | (w.LOOSE if isinstance(part, Thing) else frozenset())
    if layer & loose and part.tile.shapes and not blocks(part.properties):
        return Reading(Sign.NONE)
    if isinstance(part, Thing) and (own | layer) & loose and blocks(part.tile.properties):
        return Reading(Sign.NONE)
    return Reading(Sign.MARKED, why)


def _by_own_name(part: Part, own: Words, layer: Words, art: bool) -> Reading | None:
    if own & w.COLLISION:
        return Reading(Sign.DRAWN, f"of the word {min(own & w.COLLISION)!r}")
    if art or own & (w.HAZARD | w.ART | _NO_TERRAIN):
        return Reading(Sign.NONE)
    if said := own & w.PLATFORM:
        return Reading(Sign.PLATFORM, f"of the word {min(said)!r}")
    # A rectangle called "bounds" is as likely to enclose the level as to block.
    if said := own & w.WALL - {"bound", "boundary", "border"}:
        drawn = part.tile is None or part.layer.holds_values
        return Reading(Sign.DRAWN if drawn else Sign.MARKED, f"of the word {min(said)!r}")
    in_collision = layer & w.COLLISION and not (part.layer.holds_values and "floor" in own)
    if (said := own & w.GROUND) and not in_collision:
        return Reading(Sign.GROUND, f"of the word {min(said)!r}")
    if own & w.DOOR and any(
        words(k) & w.LOCK and v is not False for k, v in part.properties.items()
    ):
        return Reading(Sign.DOOR)
    return None


def _by_layer(part: Part, layer: Words, art: bool) -> Reading:
    if said := layer & w.COLLISION:
        return Reading(Sign.DRAWN, f"its layer says {min(said)!r}", True)
    if art or layer & (w.HAZARD | _NO_TERRAIN | w.ENEMY):
        return Reading(Sign.NONE)
    if said := layer & w.PLATFORM:
        return Reading(Sign.PLATFORM, f"its layer says {min(said)!r}", True)
    if said := layer & w.WALL:
        drawn = part.tile is None or part.layer.holds_values
        return Reading(Sign.DRAWN if drawn else Sign.WALL, f"its layer says {min(said)!r}", True)
    if said := layer & w.GROUND:
        return Reading(Sign.GROUND, f"its layer says {min(said)!r}", True)
    return Reading(Sign.NONE)
