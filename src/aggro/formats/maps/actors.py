"""Finding a map's player and its enemies."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Sequence

from aggro.base.errors import FileError
from aggro.formats import limits
from aggro.formats.maps import words as w
from aggro.formats.maps.choices import Choices, Guess, summarize
from aggro.formats.maps.plan import Part, Plan, Thing, Tiles
from aggro.formats.maps.signs import kind_of, layer_words, own_words
from aggro.formats.maps.words import Words, words

# With one of these, a name such as "boss door" or "enemy path" is about something else.
_OTHER_THINGS = (
    w.COLLISION | w.WALL | w.PLATFORM | w.DOOR | w.PICKUP | w.EVENT | w.ART | w.LADDER
) - {"area", "zone", "region"}
_Found = dict[Thing, str]  # Each with the reason.


def find_actors(
    plan: Plan, choices: Choices, waypoints: Collection[Thing]
) -> tuple[Thing | None, list[Thing], list[Guess]]:
    """The player and the enemies. ``waypoints`` are objects that others use as their routes."""
    things = [thing for thing in plan.things if thing not in waypoints]
    guesses = []
    if "player" in choices:
        player = next(filter(choices["player"].covers, plan.things), None)
    else:
        named = choices["spawns"].names if "spawns" in choices else lambda _: False
        players = _players([thing for thing in things if not named(thing)])
        player = next(iter(players), None)
        if player:
            more = f", and it is the first of {len(players)}" if len(players) > 1 else ""
            guesses += summarize([("player", player, players[player] + more, not more)])
    things = [thing for thing in things if thing is not player]
    if "spawns" in choices:
        return player, list(filter(choices["spawns"].covers, things)), guesses
    things = [thing for thing in things if not _names(thing) & w.PLAYER]
    enemies = _called(things, w.ENEMY)
    sure = bool(enemies)
    enemies = enemies or _called(things, w.CHARACTER)
    guesses += summarize(("spawns", thing, why, sure) for thing, why in enemies.items())
    return player, list(enemies), guesses


def lift_from_tiles(plan: Plan, parts: Sequence[Part], choices: Choices) -> list[Part]:
    """Make an object of each enemy or player that was painted as a tile. Returns all the parts."""
    kept: list[Part] = []
    for part in parts:
        if not isinstance(part, Tiles) or not _is_painted_actor(part, choices):
            kept.append(part)
            continue
        if len(plan.things) + part.count > limits.OBJECTS:
            raise FileError(
                f"{plan.path}: the tiles in layer {part.layer.path!r} would make more characters "
                f"than the limit of {limits.OBJECTS:,}. If they aren't any, pass spawns=[]."
            )
        width, height = part.grid.cell
        things = [
            Thing(
                layer=part.layer, type=part.name, properties=part.properties, tile=part.tile,
                numbers=(number,), id=0, center=(x + width / 2, y + height / 2),
                size=(width, height),
            )
            for (x, y), number in part.grid.places(part.numbers)
        ]  # fmt: skip
        plan.things += things
        kept += things
    return kept


def _is_painted_actor(part: Tiles, choices: Choices) -> bool:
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


def _names(thing: Thing) -> Words:
    return words(thing.name) | words(kind_of(thing))


def _players(things: Sequence[Thing]) -> _Found:
    things = [thing for thing in things if not _names(thing) & w.ENEMY]
    if found := _called(things, w.PLAYER):
        return found
    crowds = Counter(thing.layer for thing in things)
    for thing in things:
        layer = words(thing.layer.name)
        speaks_for_it = crowds[thing.layer] == 1 or not _names(thing)
        for said in (_names(thing), layer) if speaks_for_it else (_names(thing),):
            if said & w.START and said <= w.START | w.FILLER and not layer & w.ENEMY:
                found.setdefault(thing, f"of the word {min(said & w.START)!r}")
    return found


def _called(things: Sequence[Thing], wanted: Words) -> _Found:
    found = {}
    for thing in things:
        own, layer = own_words(thing), layer_words(thing.layer)
        is_note = any(thing.size) and not (thing.shapes or thing.tile or own)  # A text object.
        if is_note or not (own | layer) & wanted:
            continue
        # The last word is the noun: a "gate guard" is a guard, and a "boss gate" is a gate.
        nouns = (w.in_order(name)[-1:] for name in (thing.name, kind_of(thing)))
        if _is_something_else(_names(thing), wanted) and not any(map(wanted.intersection, nouns)):
            continue
        if said := own & wanted:
            if not (thing.tile and layer & w.ART):
                found[thing] = f"of the word {min(said)!r}"
        elif (said := layer & wanted) and not _is_something_else(layer, wanted):
            found[thing] = f"its layer says {min(said)!r}"
    return found


def _is_something_else(said: Words, wanted: Words) -> bool:
    if said & (w.ROUTE - {"patrol"}) or (said & w.ROUTE and not said & wanted):
        return True
    area = said & {"area", "zone", "region"} and not said & w.START
    return bool(said & _OTHER_THINGS or area or (wanted is w.PLAYER and said & w.HAZARD))
