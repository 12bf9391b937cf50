"""The words that map makers use, and finding them in a name however it is spelled."""

from __future__ import annotations

import re
import unicodedata
from functools import lru_cache

Words = frozenset[str]


def _set(text: str) -> Words:
    return frozenset(text.split())


# Terrain. COLLISION can mean nothing else, while a WALL may be only a picture of one.
COLLISION = _set("""collision collide collider collidable colliding solid blocking blocked blocker
    impassable unwalkable unreachable""")
WALL = _set("wall obstacle barrier block bound boundary border fence")
GROUND = _set("ground floor terrain land grass dirt")
PLATFORM = _set("platform ledge")
ONE_WAY = _set("oneway jumpthrough jumpthru dropthrough semisolid")
LADDER = _set("ladder climbable climb")
HAZARD = _set("""hazard spike lava acid saw death deadly lethal kill danger dangerous trap hurt
    harmful harm damage donttouch""")
SEE_OVER = _set("water river lake sea ocean pit hole chasm fence glass")
PASSABLE = _set("walkable passable sensor")
ART = _set("""background bg backdrop back foreground fg decor deco decoration decorative detail
    shadow shading light overlay above parallax sky cloud art""")
MOVING = _set("moving dynamic kinematic falling")
LOOSE = _set("crate box barrel breakable")
DOOR = _set("door gate")
LOCK = _set("lock locked key")
SIDE_VIEW = _set("sky cloud parallax jump gravity platformer")

# Characters, routes and other objects.
PLAYER = _set("player hero protagonist")
START = _set("spawn start starting")
ANY_ENEMY = _set("enemy mob monster foe hostile baddie")
ENEMY = ANY_ENEMY | _set("""boss minion creature guard sentry turret soldier bandit zombie skeleton
    slime blob goblin orc ghost spider bat""")
CHARACTER = _set("npc character")
ROUTE = _set("route path patrol waypoint")
DESTINATION = _set("target destination next to end")
ELSEWHERE = _set("target destination dest to map warp")
TALK = _set("dialog dialogue conversation")
PICKUP = _set("coin gem pickup item collectible collectable powerup health ammo key chest loot")
EVENT = _set("""trigger exit goal checkpoint teleport portal warp transition camera zone area region
    sensor room""")

# These suggest no role, but knowing them lets a name such as WALLTILES be split into words.
FILLER = _set("""main entity point position pos location layer tile object is can has secret
    invisible hidden spawner id marker the""")
_OTHERS = _set("body type static left right top bottom view")
_NOT = _set("non no not un")
_PHRASES = {
    ("one", "way"): "oneway", ("jump", "through"): "jumpthrough", ("jump", "thru"): "jumpthru",
    ("drop", "through"): "dropthrough", ("pass", "through"): "jumpthrough",
    ("semi", "solid"): "semisolid", ("dont", "touch"): "donttouch", ("not", "touch"): "donttouch",
    ("way", "point"): "waypoint", ("back", "ground"): "background", ("power", "up"): "powerup",
    ("fore", "ground"): "foreground",
    **{(no, word): "passable" for no in _NOT for word in (*COLLISION, "block")},
    **{(no, word): "impassable" for no in _NOT for word in ("walkable", "passable", "walk")},
    **{(no, word): "safe" for no in _NOT for word in HAZARD | ENEMY | LADDER},
}  # fmt: skip
_KNOWN = _OTHERS.union(
    COLLISION, WALL, GROUND, PLATFORM, ONE_WAY, LADDER, HAZARD, SEE_OVER, PASSABLE, ART, MOVING,
    LOOSE, DOOR, LOCK, SIDE_VIEW, PLAYER, START, ENEMY, CHARACTER, ROUTE, DESTINATION, PICKUP,
    EVENT, FILLER, _NOT, ["with"],
)  # fmt: skip
_CAMEL = re.compile(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])")
_LONGEST = 200  # The rest of a longer name is not looked at.


@lru_cache(maxsize=4096)
def words(name: str) -> Words:
    """The words of a name, in lower case and singular, with phrases joined into one.

    >>> sorted(words("OneWayPlatforms_2")), sorted(words("KILLZONE"))
    (['oneway', 'platform'], ['kill', 'zone'])
    """
    return frozenset(in_order(name))


def in_order(name: str) -> list[str]:
    bare = re.sub("['\u2019\u0300-\u036f]", "", unicodedata.normalize("NFKD", name[:_LONGEST]))
    found: list[str] = []
    for run in re.findall(r"[A-Za-z]+|[^\W\dA-Za-z_]+", bare):
        for word in _split(run.lower()) or _split_camel_case(run):
            if found and (found[-1], word) in _PHRASES:
                word = _PHRASES[found.pop(), word]
            found.append(word)
    return found


def _split_camel_case(run: str) -> list[str]:
    humps = [hump.lower() for hump in _CAMEL.split(run)]
    return [word for hump in humps for word in _split(hump) or [hump]]


def _split(text: str, most: int = 3) -> list[str]:
    """Split run-together letters into at most ``most`` known words. Returns [] if it can't."""
    singular = text[:-3] + "y" if text.endswith("ies") else text.removesuffix("s")
    for form in (text, singular, text.removesuffix("es")):
        if form in _KNOWN:
            return [form]
    stem = re.sub("(ing|er)s?$", "", text)  # As in "killing" or "damaging".
    if harm := [form for form in (stem, stem + "e") if form in HAZARD]:
        return harm
    for cut in range(min(len(text) - 2, 14), 1, -1) if most > 1 else ():
        if (head := _split(text[:cut], 1)) and (tail := _split(text[cut:], most - 1)):
            return head + tail
    return []
