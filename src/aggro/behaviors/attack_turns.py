"""Taking turns to strike, and standing round the target in between."""

from __future__ import annotations

from aggro.base.numeric import floor
from aggro.base.polygon import Point
from aggro.base.trig import atan2, cos, sin
from aggro.behaviors import places
from aggro.brain.agent import Agent

_TURN_SECONDS = 3.0  # One that hasn't struck by then goes to the back of the queue.
_REST_SECONDS = 0.5  # After its turn it backs off, to let in any that it stood in front of.
_ARC_DEGREES = 35.0  # It goes round by chords this long, and so never through the target.
_LANE_WIDTHS = 0.7  # It can brush past a neighbor whose center is this far off its line.
_SHOOTING_WIDTHS = 4.0  # A reach of more body widths than this is no reason to step back.


def waits_turn(me: Agent, reach: float, speed: float, dt: float) -> bool:
    """Whether a squad member that sees its target must wait. If so, it moves to its place."""
    membership, body, seen = me.membership, me.body, me.perception
    squad = None if membership.squad is None else membership.roster()
    if squad is None or squad.attackers is None:
        return False
    width = 2.0 * max(body.half_w, body.half_h) or 0.5 * body.space.tile
    standoff = squad.standoff
    shoots = standoff is None and reach > _SHOOTING_WIDTHS * width
    if standoff is None:
        standoff = reach if shoots else reach + 1.5 * width
    near = reach + body.space.skin if shoots else max(standoff, reach) + 1.5 * width
    if seen.clearance > near:
        return False
    membership.engaged = True
    goal = None
    if not shoots and speed > 0.0 and me.navigator.can_pick_places() and not body.turning.steers:
        # One whose turn it is has a place too, so that nobody waits right behind it.
        goal = _way_round(me, seen.distance - seen.clearance + standoff, width)
    needs_lane = (
        not shoots and not body.on_floors and (me.navigator.can_pick_places() or body.is_jostled())
    )
    if _has_turn(me, reach, _LANE_WIDTHS * width if needs_lane else 0.0):
        return False
    facing = body.facing_x, body.facing_y
    if goal is not None:
        me.navigator.go_to(goal[0], goal[1], body.height_toward(seen), speed, dt, 0.25 * width)
    # It sidesteps: turning to walk would make it lose sight of the target.
    body.facing_x, body.facing_y = facing
    body.face(seen.x - body.x, seen.y - body.y, dt)
    return True


def _has_turn(me: Agent, reach: float, lane: float) -> bool:
    """``lane`` is how far others must be from its way in to the target, if it has to go in."""
    membership, now = me.membership, me.clock
    squad = membership.roster()
    if me.id in squad.holders:
        if not membership.swung and now < membership.turn_ends:
            return True
        squad.give_way(me.id)
        if lane and squad.queue:
            membership.rests_until = now + _REST_SECONDS
    membership.swung, membership.turn_ends = False, now + _TURN_SECONDS
    unready = bool(lane) and (now < membership.rests_until or _is_hemmed_in(me, reach, lane))
    squad.members[me.id].unready = unready
    return bool(squad.claim_turn(me.id))


def _is_hemmed_in(me: Agent, reach: float, lane: float) -> bool:
    """Whether another that is in the fight stands between it and where it would strike from."""
    body, seen, squad = me.body, me.perception, me.membership.roster()
    run = seen.clearance - reach
    if run <= 0.0:
        return False
    dx, dy = (seen.x - body.x) / seen.distance, (seen.y - body.y) / seen.distance
    for number in (*squad.holders, *squad.queue):
        x, y = squad.members[number].x - body.x, squad.members[number].y - body.y
        ahead, aside = x * dx + y * dy, x * dy - y * dx
        beyond = max(ahead - run, 0.0)
        if (
            number != me.id
            and ahead > 0.5 * lane
            and places.apart((0.0, 0.0), (beyond, aside)) < lane
        ):
            return True
    return False


def _way_round(me: Agent, radius: float, width: float) -> Point | None:
    """The next point on the way to its own place on a ring round the target."""
    body, seen, members = me.body, me.perception, me.membership.roster().members
    member = members[me.id]
    count = max(min(len(members), floor(5.0 * radius / width)), 1)
    bearing = atan2(body.y - seen.y, body.x - seen.x)

    def swing_to(place: int) -> float:
        return (360.0 * place / count - bearing + 180.0) % 360.0 - 180.0

    if not 0 <= member.place < count or not _on_ring(me, bearing + swing_to(member.place), radius):
        taken = {other.place for other in members.values() if other is not member}
        free = sorted((abs(swing_to(place)), place) for place in range(count) if place not in taken)
        usable = (place for _, place in free if _on_ring(me, 360.0 * place / count, radius))
        member.place = next(usable, -1)
    if member.place < 0:
        return _on_ring(me, bearing, radius + width)  # The ring is full, so it stands behind.
    swing = max(-_ARC_DEGREES, min(swing_to(member.place), _ARC_DEGREES))
    return _on_ring(me, bearing + swing, radius) or _on_ring(me, bearing, radius)


def _on_ring(me: Agent, angle: float, radius: float) -> Point | None:
    """A point on the ring, if it has room there and a straight run at the target."""
    body, target = me.body, (me.perception.x, me.perception.y)
    spot = (target[0] + radius * cos(angle), target[1] + radius * sin(angle))
    is_usable = places.fits(body, spot) and places.is_open(body, spot, target, body.mask)
    return spot if is_usable else None
