"""Why each target is or isn't seen, and what the enemy has in mind."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any, NamedTuple

from aggro.base.errors import AggroError, show
from aggro.base.flags import ALERTED, INFORMED, PROVOKED, SUSPICIOUS, TAUNTED, TURNED
from aggro.base.numeric import INFINITY, sqrt
from aggro.base.place import is_one_place
from aggro.base.trig import atan2
from aggro.brain.agent import Agent
from aggro.brain.why.answer import Look, Reason
from aggro.brain.words import duration, number, position
from aggro.combat.actor import Actor
from aggro.combat.fighter import fighter_of
from aggro.crowd.crowd import stand_in
from aggro.perception.meter import Meter
from aggro.perception.perception import Candidate
from aggro.perception.senses import Sense, as_sensed
from aggro.perception.sight import View, degrees_to, measure
from aggro.perception.verdicts import BLOCKED, OUT_OF_RANGE, OUTSIDE_CONE, OUTSIDE_STRIP

# From the farthest that a target can be from being seen to the nearest.
_STAGES = ("out_of_range", "outside_shape", "blocked", "undetected", "in_view")
_RIVALS_SHOWN = 8


class _Verdict(NamedTuple):
    code: str
    text: str
    cell: tuple[int, int] | None = None


def looks_of(me: Agent) -> tuple[Look, ...]:
    if not me.perception.sight.senses:
        return (Look("blind", "it has no sight"),)
    if (targets := _read_again(me)) is None:
        return (Look("unknown", f"its targets, {show(me.shown)}, can't be read again"),)
    looks = [_look(me, target) for target in targets]
    seen = me.perception
    # The target that it sees is missing if it has died, or if this enemy is a copy or was loaded.
    if seen.sees and all(target.thing is not seen.thing for target in targets):
        text = f"the target at {position(me, seen.x, seen.y, seen.z)} was seen at its last look"
        looks.append(Look("seen", text, tuple(seen.vec(me.axes)), seen.distance))
    looks.sort(key=lambda look: (look.code != "seen", look.distance))
    return tuple(looks) or (Look("no_target", "it has been given no living target"),)


def targets_of(me: Agent) -> list[Candidate]:
    """The living targets that it was last given, where they are now."""
    return _read_again(me) or []


def _read_again(me: Agent) -> list[Candidate] | None:
    world = me.crowd.world
    given = me.shown if world is None else [*world.targets, *_rivals(me)]
    if given is None or isinstance(given, Iterator):
        return [] if given is None else None
    try:
        things = [given] if isinstance(given, Actor) or is_one_place(given) else given
        return [target for thing in things if (target := _read(me, thing)) is not None]
    except AggroError:  # ``think`` refused them too, or they have been spoiled since.
        return None


def _rivals(me: Agent) -> list[Actor]:
    """The other enemies of its world that it would go after: its target, and the nearest."""
    if not (me.crowd.has_factions or me.perception.flags & TAUNTED):
        return []
    seen, others = me.perception, [_read(me, each) for each in me.crowd.enemies()]
    goes_by_team = seen.sight.tags is None and not seen.flags & TURNED
    rivals = [
        each
        for each in others
        if each is not None and seen.wants(me, each)
        if not goes_by_team or each.thing is seen.thing or each.team != each.thing.kind.team
    ]
    rivals.sort(key=lambda each: (each.thing is not seen.thing, me.body.gap(each)))
    return [each.thing for each in rivals[:_RIVALS_SHOWN]]


def _read(me: Agent, thing: Any) -> Candidate | None:
    target = Candidate()
    if isinstance(thing, Actor):
        return target if stand_in(target, fighter_of(thing)) else None
    target.read(thing, me.axes, "target")
    target.x += me.offset_x
    target.y += me.offset_y
    target.thing = thing
    measure(me.body.space, target, thing)
    me.body.square_up(target)
    if me.perception.sight.reads_tags:
        target.tag = str(getattr(thing, "tag", "player"))
    return target


def _look(me: Agent, target: Candidate) -> Look:
    body = me.body
    dx, dy, dz = target.x - body.x, target.y - body.y, target.z - body.z
    distance = sqrt(dx * dx + dy * dy + dz * dz)
    code, text, cell = _verdict(me, target, distance)
    label = f"{target.tag} {target.thing.id}" if target.lasting else "the target"
    text = f"{label} at {position(me, target.x, target.y, target.z)} is {text}"
    return Look(code, text, tuple(target.vec(me.axes)), distance, cell)


def _verdict(me: Agent, target: Candidate, distance: float) -> _Verdict:
    seen, tags = me.perception, me.perception.sight.tags
    if not seen.wants(me, target):
        if tags is None or seen.flags & TURNED or target.tag in tags:
            return _Verdict("ignored", f"ignored: it is on the same team, {me.team!r}")
        wanted = ", ".join(map(repr, tags)) or "nothing"
        return _Verdict("ignored", f"ignored: its tag is {target.tag!r}, and it looks for {wanted}")
    watched = seen.sees and seen.thing is target.thing
    views = seen.sight.keeping if watched else seen.sight.finding
    pairs = zip(seen.sight.senses, views, strict=True)
    verdicts = [_through(me, sense, view, target, distance) for sense, view in pairs]
    best = max(verdicts, key=lambda verdict: _STAGES.index(verdict.code))
    if watched:
        stale = "" if best.code == "in_view" else " at its last look, but now"
        return _Verdict("seen", f"seen{stale or ':'} {best.text}", best.cell)
    return _unnoticed(me, target, best.text) if best.code == "in_view" else best


def _through(me: Agent, sense: Sense, view: View, target: Candidate, distance: float) -> _Verdict:
    verdict = _by_shape(me, view, target, distance)
    if verdict.code == "out_of_range":
        return verdict
    words = sense.in_words(me.actor, as_sensed(me, target))
    words = f" ({words})" if words else ""
    if view.detect is None:
        return verdict._replace(text=verdict.text + words)
    name, plainness = type(sense).__name__, view.plainness(me, target)
    if plainness:
        return _Verdict("in_view", f"detected by {name}, at {number(plainness)}{words}")
    # If a game's sense is built on a shape, and the shape fails too, that is the plainer reason.
    undetected = _Verdict("undetected", f"not detected by {name}{words}")
    return undetected if verdict.code == "in_view" else verdict


def _by_shape(me: Agent, view: View, target: Candidate, distance: float) -> _Verdict:
    """What ``View.test`` finds, in words."""
    body, found = me.body, view.shape.test(me, target)
    dx, dy = target.x - body.x, target.y - body.y
    ahead = dx * body.facing_x + dy * body.facing_y
    aside = abs(dx * body.facing_y - dy * body.facing_x)
    shape = ", in the cone" if view.degrees < INFINITY else ""
    shape = ", in the strip" if view.half_width < INFINITY else shape
    if found == OUT_OF_RANGE:
        text = f"out of range: {number(distance)} away, and it sees {number(view.range)}"
        return _Verdict("out_of_range", text)
    if found == OUTSIDE_CONE:
        angle = degrees_to(body, target) if body.spatial else atan2(aside, ahead)
        off, half = number(round(angle, 1)), number(round(view.degrees / 2.0, 1))
        text = f"outside the cone: {off} degrees off its facing, and it sees {half} each way"
        return _Verdict("outside_shape", f"in range, {text}")
    if found == OUTSIDE_STRIP:
        off = f"{number(aside)} to the side, and it sees {number(view.half_width)} each way"
        where = "behind it" if ahead < 0.0 else off
        return _Verdict("outside_shape", f"in range, outside the strip: {where}")
    if found == BLOCKED:
        space, eye = body.space, body.eye()
        dz = space.head_of(body, target) - eye if space.has_floors else 0.0
        span = sqrt(dx * dx + dy * dy + dz * dz)
        run = space.ray_3d(body.x, body.y, eye, dx / span, dy / span, dz / span, span, view.mask)
        obstacle, cell = space.obstacle_at(body.x + dx * run / span, body.y + dy * run / span)
        return _Verdict("blocked", f"in range{shape}, blocked by {obstacle}", cell)
    return _Verdict("in_view", f"in range{shape}, with nothing in the way")


def _unnoticed(me: Agent, target: Candidate, view: str) -> _Verdict:
    """Why one that is in plain view isn't seen."""
    seen, reaction = me.perception, me.kind.reaction
    if seen.flags & (PROVOKED | TAUNTED) and seen.thing is not target.thing:
        cause = "the game has set" if seen.flags & TAUNTED else "it has just turned to"
        return _Verdict("passed_over", f"{view}, but {cause} another target")
    if seen.sees:
        return _Verdict("passed_over", f"{view}, but it is watching another")
    if isinstance(reaction, Meter) and not seen.remembers:
        visibility = getattr(target.thing, "visibility", 1.0)
        faint = "" if visibility == 1.0 else f", and the target's visibility is {visibility:g}"
        return _Verdict("noticing", f"{view}, but its meter is at {seen.awareness():.0%}{faint}")
    if seen.noticing >= 0.0 and not seen.remembers:
        left = duration(seen.sight.reaction - seen.noticing)
        return _Verdict("noticing", f"{view}, but it takes {left} more to react")
    return _Verdict("not_looked", f"{view}, but it hasn't looked since that became so")


def memory_of(me: Agent) -> Reason:
    seen, clue, membership = me.perception, me.perception.clue, me.membership
    if seen.sees:
        return Reason("in_view", "it sees its target")
    if seen.remembers:
        where = position(me, seen.x, seen.y, seen.z)
        when = f"{duration(seen.unseen)} ago, and will forget in "
        when += duration(seen.sight.memory - seen.unseen)
        if seen.flags & (PROVOKED | TAUNTED) and seen.watched == 0.0:
            return Reason("turning", f"it was turned on a target at {where} {when}")
        if seen.flags & INFORMED or _was_told(me):
            return Reason("informed", f"its squad told it of a target at {where} {when}")
        return Reason("remembers", f"it saw a target at {where} {when}")
    if membership is not None and membership.reports:
        left = duration(membership.reports[0][0] + membership.roster().delay - me.clock)
        return Reason("word_coming", f"word from its squad will reach it in {left}")
    of = "" if clue is None else f" of something at {position(me, clue.x, clue.y, clue.z)}"
    if seen.flags & SUSPICIOUS:
        return Reason(
            "suspicious", f"it is suspicious{of}, with its meter at {seen.awareness():.0%}"
        )
    if seen.flags & ALERTED:
        return Reason("alerted", f"it has just had warning{of}")
    return Reason("none", "it has no target in mind")


def _was_told(me: Agent) -> bool:
    """Whether what it remembers is newer than its own last sighting."""
    membership = me.membership
    if membership is None or membership.squad is None:
        return False
    return bool(membership.saw_at < me.clock - me.perception.unseen - 2.0 * me.frame)
