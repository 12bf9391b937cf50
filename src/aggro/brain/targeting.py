"""Changing targets: turning from one that is out of reach, and keeping to one that was forced.

Left to itself, an enemy keeps the target that it sees. That is what stops it from dithering.
"""

from __future__ import annotations

from aggro.base.flags import ALERTED, DOUBTS, PROVOKED, TAUNTED
from aggro.base.numeric import INFINITY, sqrt
from aggro.base.place import Place
from aggro.brain.agent import Agent
from aggro.combat.fighter import fighter_of
from aggro.crowd.crowd import stand_in
from aggro.perception.perception import Candidate
from aggro.perception.verdicts import IN_VIEW

_COMMITTED_SECONDS = 2.0  # It gives a target that it has a way to at least this long.
_TURNING_SECONDS = 1.5  # How long it looks for one that has provoked it, and for no other.
_MOST_TRIED = 4


def narrow(me: Agent, targets: list[Candidate]) -> list[Candidate]:
    """Settle any doubts, and return the targets that it may look at in this tick."""
    seen = me.perception
    if seen.flags & DOUBTS and me.navigator.has_time():
        seen.flags &= ~DOUBTS
        if seen.sees and not seen.flags & TAUNTED and (better := _better_target(me, targets)):
            seen.turn_to(better, me.body, PROVOKED)
    if seen.sees or seen.unseen > _TURNING_SECONDS:
        seen.flags &= ~PROVOKED
    if seen.flags & (PROVOKED | TAUNTED):
        if (only := _own_target(me, targets)) is not None:
            return [only]
        seen.flags &= ~(PROVOKED | TAUNTED)
    return targets


def _own_target(me: Agent, targets: list[Candidate]) -> Candidate | None:
    seen, own = me.perception, Candidate()
    if not seen.remembers:
        return None
    if seen.lasting:
        return own if stand_in(own, fighter_of(seen.thing)) else None
    return seen.own_among(targets)


def _better_target(me: Agent, targets: list[Candidate]) -> Candidate | None:
    body, seen = me.body, me.perception
    if me.swing is not None or seen.clearance <= max(seen.wanted_gap, 0.0) + body.space.skin:
        return None  # It is fighting the one that it has.
    own = seen.own_among(targets)
    others = [each for each in targets if each is not own and seen.wants(me, each)]
    attacker = _attacker(me, others)
    is_nearer = attacker is not None and _apart(body, attacker) < 0.5 * seen.distance
    if is_nearer and seen.watched >= _COMMITTED_SECONDS:
        return attacker
    if not me.navigator.hindrance():
        return None
    views = seen.sight.finding
    in_view = [each for each in others if any(v.test(me, each) == IN_VIEW for v in views)]
    in_view.sort(key=lambda each: _apart(body, each))
    choices = in_view if attacker is None else [attacker, *in_view]
    ways = ((it, me.navigator.way_length_to(it)) for it in choices[:_MOST_TRIED])
    return next((it for it, length in ways if length < INFINITY), None)


def _attacker(me: Agent, others: list[Candidate]) -> Candidate | None:
    """The one that stands where it has just been hurt from, if any does."""
    seen, clue = me.perception, me.perception.clue
    if clue is None or not others or not seen.flags & ALERTED:
        return None
    nearest = min(others, key=lambda each: _apart(clue, each))
    # A shooter may have moved on while its bullet flew.
    slack = 0.5 * _apart(clue, me.body) + nearest.half_w + me.body.space.skin
    return nearest if _apart(clue, nearest) < min(slack, _apart(clue, seen)) else None


def _apart(a: Place, b: Place) -> float:
    dx, dy = b.x - a.x, b.y - a.y
    return sqrt(dx * dx + dy * dy)
