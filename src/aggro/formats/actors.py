"""Finding a map's player and its enemies."""

from __future__ import annotations

from collections.abc import Collection, Sequence

from aggro.formats import words as w
from aggro.formats.choices import Choices, Guess, summarize
from aggro.formats.plan import Plan, Thing
from aggro.formats.signs import kind_of, layer_words, own_words
from aggro.formats.words import Words, words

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
        named = choices["enemies"].names if "enemies" in choices else lambda _: False
        players = _players([thing for thing in things if not named(thing)])
        player = next(iter(players), None)
        if player:
            more = f", and it is the first of {len(players)}" if len(players) > 1 else ""
            guesses += summarize([("player", player, players[player] + more, not more)])
    things = [thing for thing in things if thing is not player]
    if "enemies" in choices:
        return player, list(filter(choices["enemies"].covers, things)), guesses
    things = [thing for thing in things if not _names(thing) & w.PLAYER]
    enemies = _called(things, w.ENEMY)
    sure = bool(enemies)
    enemies = enemies or _called(things, w.CHARACTER)
    guesses += summarize(("enemies", thing, why, sure) for thing, why in enemies.items())
    return player, list(enemies), guesses


def _names(thing: Thing) -> Words:
    return words(thing.name) | words(kind_of(thing))


def _players(things: Sequence[Thing]) -> _Found:
    things = [thing for thing in things if not _names(thing) & w.ENEMY]
    if found := _called(things, w.PLAYER):
        return found
    for thing in things:
        said = _names(thing) or words(thing.layer.name)
        if said & w.START and said <= w.START | w.FILLER and not layer_words(thing.layer) & w.ENEMY:
            found[thing] = f"of the word {min(said & w.START)!r}"
    return found


def _called(things: Sequence[Thing], wanted: Words) -> _Found:
    found = {}
    for thing in things:
        names, layer = _names(thing), layer_words(thing.layer)
        if _is_something_else(names, wanted):
            continue
        if said := own_words(thing) & wanted:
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
