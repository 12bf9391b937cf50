"""Choosing where to come down, for a walker that is in the air with no link to follow."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

from aggro.base.numeric import INFINITY
from aggro.bodies.side.constants import LONGEST_FLIGHT
from aggro.bodies.side.mover import Mover
from aggro.bodies.side.stride import JumpArc
from aggro.bodies.side.surface import Link, Surface

if TYPE_CHECKING:
    from aggro.navigation.platform.follower import Follower

_NOWHERE = Surface([], 0.0, 0.0, 0.0)
_MOST_PLACES = 12
_MOST_FLIGHTS = 16
_HOPELESS = 1e6  # The seconds that stand for a landing with no way on to the goal.


class Landing(NamedTuple):
    seconds: float  # From there to its goal.
    steering: Link


def best_landing(follower: Follower, body: Mover) -> Landing | None:
    """The safe landing that is quickest for its goal, or with no goal the nearest."""
    if not follower.has_goal:
        down = Link(_NOWHERE, _NOWHERE)
        down.aim, down.then, down.pace = body.x, body.x, body.stride.air
        if (below := _fly(follower, body, down)) is not None and not below.bounce:
            return Landing(0.0, down.toward(below, body.x))
    stride, spare = body.stride, body.stride.jumps - 1 - body.air_jumps
    arcs = [JumpArc(stride, body.speed, stride.held_jump > 0.0 and body.held)]
    if spare > 0 and stride.jump > 0.0:
        arcs.append(JumpArc(stride, body.speed, stride.held_jump > 0.0, spare, 0.0))
    best, flights = None, 0
    for seconds, dest, onward in _places(follower, body, arcs[-1]):
        for steering in _steerings(body, arcs, dest, onward):
            if (best is not None and best.seconds <= seconds) or flights == _MOST_FLIGHTS:
                return best
            flights += 1
            landed = _fly(follower, body, steering)
            if landed is dest:
                return Landing(seconds, steering)
            if landed is not None:
                other = _worth(follower, landed, follower.graph.planner.mover.at())[0]
                best = Landing(other, steering) if best is None or other < best.seconds else best
    return best


def _places(
    follower: Follower, body: Mover, arc: JumpArc
) -> list[tuple[float, Surface, Link | None]]:
    """The surfaces in range, best first, each with its seconds and the link on from it."""
    ground, near = body.ground, []
    per_tick = body.stride.air * body.stride.tick
    wide = per_tick * arc.ticks_down_to(ground.pit - body.h) + ground.half_w
    for dest in ground.index.within(body.x - wide, ground.pit, body.x + wide, body.h + arc.apex):
        if dest.safe and dest.platform < 0 and (follower.has_goal or not dest.upright):
            gap = max(dest.left - body.x, body.x - dest.right, 0.0)
            ticks = arc.ticks_down_to(min(dest.bottom - body.h, arc.apex - ground.nudge))
            if gap <= ticks * per_tick + body.stride.stopping_distance:
                near.append((gap + 0.25 * abs(dest.top - body.h), gap, dest))
    near.sort(key=lambda each: each[0])
    places = []
    for _, gap, dest in near[:_MOST_PLACES]:
        seconds, onward = _worth(follower, dest, dest.nearest(body.x, body.h))
        if body.h - dest.top > follower.max_drop:
            seconds += _HOPELESS
        places.append((seconds + gap / (body.stride.run or 1.0), dest, onward))
    return sorted(places, key=lambda each: each[0])


def _worth(follower: Follower, dest: Surface, at: float) -> tuple[float, Link | None]:
    if not follower.has_goal:
        return (_HOPELESS if dest.bounce else 0.0), None
    seconds, onward = _seconds_from(follower, dest, at)
    if seconds == INFINITY:
        return _HOPELESS * (2.0 if dest.bounce else 1.0), None
    return seconds + (1.0 if dest.bounce else 0.0), onward


def _seconds_from(follower: Follower, surface: Surface, at: float) -> tuple[float, Link | None]:
    seconds, link = follower.seconds_from(surface, at) if follower.has_goal else (0.0, None)
    # It has no idea of ground that has yet to be searched, but that is better than none.
    return 0.5 * _HOPELESS if seconds < 0.0 else seconds, link


def _steerings(
    body: Mover, arcs: list[JumpArc], dest: Surface, onward: Link | None
) -> Iterator[Link]:
    """Straight for a surface, then late, or else out round its nearer end and back onto it."""
    ground, stride = body.ground, body.stride
    per_tick = max(stride.air * stride.tick, ground.nudge)
    land = dest.x_at(dest.clamp(body.x, 2.0 * ground.half_w))
    if dest.bounce and onward is not None:
        land = onward.start
    rise = (dest.bottom if dest.upright else dest.height(land)) - body.h
    for arc in arcs:
        ticks = arc.ticks_down_to(rise)
        if rise >= arc.apex > 0.0 or abs(dest.x_at(dest.clamp(body.x, 0.0)) - body.x) > (
            ticks * per_tick + stride.stopping_distance
        ):
            continue
        ways = [(land, 0, land)]
        side = -1.0 if body.x - dest.low < dest.high - body.x else 1.0
        if rise > 0.0 and not dest.upright and dest.low < body.x < dest.high:
            out = dest.end(side) + side * 2.0 * ground.margin
            back = dest.clamp(out, 2.0 * ground.half_w)
            ways.append((out, max(arc.ticks_up_to(rise), int(abs(out - body.x) / per_tick)), back))
        elif (late := ticks - int(abs(land - body.x) / per_tick) - 2) > 2 and land != body.x:
            ways.append((body.x, late, land))
        for aim, switch, then in ways:
            link = Link(dest, dest)
            link.aim, link.switch, link.then, link.pace = aim, switch, then, stride.air
            link.held, link.extra, link.grab = arc.held, arc.extra, dest.upright
            yield link


def _fly(follower: Follower, body: Mover, steering: Link) -> Surface | None:
    """The safe surface on which a flight would end, if any."""
    trial = follower.graph.planner.mover
    trial.catch_up()
    trial.copy_flight(body)
    trial.steer_by(steering)
    landed = follower.graph.planner.flights.fly_out(body.ground.pit, trial.ticks + LONGEST_FLIGHT)
    return trial.surface if landed and trial.surface is not None and trial.surface.safe else None


def steer_for_landing(follower: Follower) -> None:
    """Steer by the spring's planned link if that will work, or else for the best there is."""
    body, plan = follower.mover, follower.link
    follower.link = None
    if plan is not None and plan.source.bounce and _fly(follower, body, plan) is plan.dest:
        body.steer_by(plan)
        return
    landing = best_landing(follower, body)
    if plan is not None and plan.source.bounce and _should_bounce_again(follower, plan, landing):
        body.steer(plan.start, body.stride.air)
    elif landing is not None:
        body.steer_by(landing.steering)
    elif (deck := _deck_below(body)) is not None:
        follower.link = link = Link(deck, deck)
        link.fresh, follower.timing().offset = True, 0.0
        body.steer(deck.center, body.stride.air)
    else:  # Nothing is safe, so it makes for the nearest floor in hope.
        body.steer(nearest_floor_x(body), body.stride.air)


def _should_bounce_again(follower: Follower, plan: Link, landing: Landing | None) -> bool:
    """Whether to come down on the spring at its planned take-off, as nothing else gets it on."""
    if abs(follower.mover.x - plan.start) <= follower.mover.ground.margin:
        return False
    return landing is None or landing.seconds >= _seconds_from(follower, plan.source, plan.start)[0]


def _deck_below(body: Mover) -> Surface | None:
    decks = body.ground.decks
    every = [decks.deck(n) for n in range(len(decks.fixtures.tracks)) if decks.has(n)]
    arc = JumpArc(body.stride, body.speed, False)
    per_tick = body.stride.air * body.stride.tick
    in_range = [
        deck
        for deck in every
        if deck.top < body.h + arc.apex
        and abs(deck.clamp(body.x, 0.0) - body.x) < per_tick * arc.ticks_down_to(deck.top - body.h)
    ]
    return min(in_range, key=lambda deck: abs(deck.center - body.x), default=None)


def nearest_floor_x(body: Mover) -> float:
    ground, wide = body.ground, 16.0 * body.ground.cells.tile
    near = ground.index.within(body.x - wide, ground.pit, body.x + wide, body.h + wide / 8.0)
    xs = [
        each.clamp(body.x, 2.0 * ground.half_w)
        for each in near
        if each.safe and not each.upright and each.platform < 0
    ]
    return min(xs, key=lambda x: abs(x - body.x), default=body.x)
