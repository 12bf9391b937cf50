"""Keeping the bodies of a crowd from merging.

Nobody pushes. Each walker's step is bent round the places where its neighbors stood, so no
pressure builds up however deep the crowd is. Four rules keep that from locking solid or shaking:
the one in front has the right of way, one that is held up squeezes by, one that is held up behind
others who have reached the same target waits, and one that has just turned back stands rather
than be turned back again. ``courtesy`` has the moves that they make for each other.
"""

from __future__ import annotations

from typing import Any

from aggro.base.numeric import sqrt
from aggro.base.trig import cos, sin
from aggro.bodies.body import Body
from aggro.crowd.courtesy import go_round, make_way, steady, step_back
from aggro.crowd.crowd_body import CrowdBody
from aggro.crowd.floors import keep_in_file
from aggro.crowd.lookout import LOOKOUT, MOST_NEIGHBORS
from aggro.crowd.neighbors import Neighbors

_PASSES = 3
_GOLDEN_ANGLE = 137.50776405003785
_VEER = 0.7  # How far it steps aside from one that it meets, for each unit that it is turned back.
# These are shares of the distance at which two bodies touch.
_RIGHT_OF_WAY = 0.96  # How near the one in front may come to one that must make way.
_PINNED = 0.95  # One that is nearer than this has failed to.
_SLOP = 0.005  # An overlap too small to mend.
# These are distances walked without progress, in widths of a body.
_ASKS_AFTER = 1.0  # Before it asks one of its own side who stands in its way to move.
_PATIENCE = 4.0  # Before it squeezes past those who stand in its way, or waits.
_LEADER_PATIENCE = 12.0  # Before it squeezes past those who should have made way.
_ONCOMING_PATIENCE = 44.0  # Before it squeezes through a stream that keeps driving it back.
_QUEUE_PATIENCE = 60.0  # Before it squeezes past those who are going its way.
_ROUND_PATIENCE = 10.0  # Before it stops looking for a gap among those at its target.
_SQUEEZE = 12.0  # From then until it takes up no room at all.


class Obstacle:
    """A circle that the body being moved must keep its center out of."""

    __slots__ = ("radius", "veer", "x", "y")

    def __init__(self) -> None:
        self.x = self.y = self.radius = self.veer = 0.0


class Separation:
    """It moves bodies only by ``jostle``, which stops at walls. State is in ``CrowdBody``."""

    __slots__ = (
        "_asker", "_blocker", "_contacts", "_depth", "_is_busy", "_is_obstructed", "_queued",
        "_size", "_stride", "_x", "_y", "neighbors",
    )  # fmt: skip

    def __init__(self) -> None:
        self.neighbors = Neighbors()
        self._contacts = [Obstacle() for _ in range(MOST_NEIGHBORS)]
        # The rest is about the member that is being moved.
        self._x = self._y = 0.0  # Where its step began...
        self._stride = 0.0  # ...and how long that is, along both axes.
        self._size, self._depth = 0, 0.0  # How many contacts it has, and how deep in them it began.
        self._queued = False  # Whether it is behind one that has come to rest at its target...
        self._blocker: CrowdBody | None = None  # ...and any such that is right in its line.
        self._is_obstructed = False  # Whether one that it must get past stands in its way.
        self._asker: CrowdBody | None = None  # One that wants it to make way.
        self._is_busy = False  # Whether anyone is walking near it, while it stands.

    def place(self, members: list[Any], me: CrowdBody, index: int, begin: int, end: int) -> None:
        """Amend one member's step. Its neighbors are ``neighbors.found[begin:end]``."""
        body = me.body
        if body.on_floors:
            keep_in_file(me, members, self.neighbors, begin, end)
        elif not self._look_around(members, me, begin, end):
            _fan_out(me, self.neighbors.place_in_cell(index))
        elif me.walks:
            self._walk(me, sqrt(body.step_x * body.step_x + body.step_y * body.step_y))
        else:
            self._stand(me)

    def flow(self, body: Body, index: int) -> bool:
        """Amend the step of one that walks calmly among others who are going its way.

        That is most of a horde, and needs only the arrays. False means that it must be ``place``d.
        """
        near = self.neighbors
        x, y, lane, radius = near.xs[index], near.ys[index], near.lanes[index], near.radii[index]
        to_x, to_y, step_x, step_y = body.x, body.y, body.step_x, body.step_y
        stride = sqrt(step_x * step_x + step_y * step_y)
        self._size, self._depth = 0, 0.0
        for number in range(near.ends[index], near.ends[index + 1]):
            other = near.found[number]
            its_x, its_y = near.to_xs[other] - near.xs[other], near.to_ys[other] - near.ys[other]
            dx, dy = near.xs[other] - x, near.ys[other] - y
            distance = sqrt(dx * dx + dy * dy)
            if near.lanes[other] != lane or step_x * its_x + step_y * its_y <= 0.0 or not distance:
                return False
            its_stride = sqrt(its_x * its_x + its_y * its_y)
            ahead = (step_x * dx + step_y * dy) * its_stride + (its_x * dx + its_y * dy) * stride
            leads = ahead <= 0.0
            room = (radius + near.radii[other]) / LOOKOUT * (_RIGHT_OF_WAY if leads else 1.0)
            self._add_contact(near.xs[other], near.ys[other], distance, room, leads, 0.0)
        self._keep_clear(body, body.half_w, True)
        if 3.0 * (body.step_x * step_x + body.step_y * step_y) >= stride * stride:
            return True
        body.x, body.y, body.step_x, body.step_y = to_x, to_y, step_x, step_y  # It is held up.
        return False

    def _look_around(self, members: list[Any], me: CrowdBody, begin: int, end: int) -> bool:
        """Meet each neighbor. Returns False if one is on the very same spot."""
        body, neighbors = me.body, self.neighbors
        self._x, self._y = body.x - body.step_x, body.y - body.step_y
        self._stride = abs(body.step_x) + abs(body.step_y)
        self._size, self._depth, self._blocker, self._asker = 0, 0.0, None, None
        self._queued = self._is_obstructed = self._is_busy = False
        for number in range(begin, end):
            other = members[neighbors.found[number]]
            if other.z != me.z and _is_over(me, other):
                continue
            if other.x == me.x and other.y == me.y:
                return False
            self._meet(me, other)
        return True

    def _meet(self, me: CrowdBody, other: CrowdBody) -> None:
        """Decide how near it may come to a neighbor."""
        dx, dy = other.x - self._x, other.y - self._y
        distance = sqrt(dx * dx + dy * dy)
        if me.is_box or other.is_box:
            room = me.touching_distance(other, dx - me.body.step_x, dy - me.body.step_y)
            if distance > LOOKOUT * room + self._stride:
                return
        else:
            room = me.radius + other.radius
        if (me.grapples and _is_at(me, other)) or (other.grapples and _is_at(other, me)):
            return
        if not me.walks:
            self._meet_standing(me, other, distance, room)
        elif not other.walks:
            self._meet_stander(me, other, distance, room)
        else:
            self._meet_walker(me, other, dx, dy, distance, room)

    def _meet_standing(self, me: CrowdBody, other: CrowdBody, distance: float, room: float) -> None:
        """One that stands keeps its place against one that walks, unless that one asks."""
        if not other.walks:
            self._add_contact(other.x, other.y, distance, room, other.yields, 0.0)
            return
        self._is_busy = True
        asks = other.presses and _is_in_line(other, self._x - other.x, self._y - other.y, room)
        if asks and me.fighter.team == other.fighter.team and not other.queues_behind(me):
            self._asker = other

    def _meet_stander(self, me: CrowdBody, other: CrowdBody, distance: float, room: float) -> None:
        dx, dy = other.x - self._x, other.y - self._y
        ahead = me.way_x * dx + me.way_y * dy
        if me.queues_behind(other):
            self._queue(me, other, dx, dy, room)
        else:
            self._is_obstructed = self._is_obstructed or _is_in_line(me, dx, dy, room)
            room *= _squeezed(me.held - _PATIENCE)
        veer = _VEER if ahead > 0.9 * distance else 0.0
        self._add_contact(other.x, other.y, distance, room, False, veer)

    def _meet_walker(
        self, me: CrowdBody, other: CrowdBody, dx: float, dy: float, distance: float, room: float
    ) -> None:
        alike, veer = me.way_x * other.way_x + me.way_y * other.way_y, 0.0
        if alike > -0.3 or _go_together(me, other, alike):
            leads = (me.way_x + other.way_x) * dx + (me.way_y + other.way_y) * dy <= 0.0
            if other.rests and not leads and me.is_allied(other):
                self._queue(me, other, dx, dy, room)
            if me.held > _LEADER_PATIENCE:
                room *= _squeezed(me.held - (_LEADER_PATIENCE if leads else _QUEUE_PATIENCE))
        else:
            # Of two streams that meet, the same one always leads, or neither would clear.
            leads, veer = me.way_x - other.way_x > 0.4 * (other.way_y - me.way_y), _VEER
            room *= _squeezed(me.held - (_LEADER_PATIENCE if leads else _ONCOMING_PATIENCE))
        if leads and distance < _PINNED * room and room - distance > self._depth:
            self._depth = room - distance  # The other can't make way, so it must not stand still.
        room *= _RIGHT_OF_WAY if leads else 1.0
        self._add_contact(other.x, other.y, distance, room, leads, veer)

    def _queue(self, me: CrowdBody, other: CrowdBody, dx: float, dy: float, room: float) -> None:
        if me.way_x * dx + me.way_y * dy > 0.0:
            self._queued = True
            if _is_in_line(me, dx, dy, _RIGHT_OF_WAY * room):
                self._blocker = other

    def _stand(self, me: CrowdBody) -> None:
        me.calm()
        aside_x, aside_y = me.aside_x, me.aside_y
        if self._asker is not None:
            make_way(me, self._asker)
        elif (aside_x != 0.0 or aside_y != 0.0) and not self._is_busy:
            step_back(me)
        obliges = self._asker is not None or aside_x != me.aside_x or aside_y != me.aside_y
        hindered = self._size > 0 and self._keep_clear(me.body, me.radius, False)
        # Making way and stepping back by turns would shake it as much as two neighbors can.
        if not steady(me, hindered or obliges) and obliges:
            me.aside_x, me.aside_y = aside_x, aside_y
            me.body.way_x = me.body.way_y = 0.0
        if hindered and self._asker is None:
            me.aside_x = me.aside_y = 0.0  # Another has taken its post.

    def _walk(self, me: CrowdBody, stride: float) -> None:
        me.aside_x = me.aside_y = 0.0
        behind = (me.gap - me.wanted_gap) / me.radius
        if behind > 6.0:
            me.circled = 0.0
        is_next = behind < 3.0 and not me.waits
        circles = self._blocker is not None and is_next and me.circled < _ROUND_PATIENCE
        if circles and self._blocker is not None:
            go_round(me, self._blocker, stride)
            me.circled += stride / (2.0 * me.radius)
        hindered = (self._size > 0 and self._keep_clear(me.body, me.radius, True)) or circles
        steady(me, hindered)
        if hindered or me.held > 0.0:
            self._bear_with(me, stride, circles)
        me.presses = self._is_obstructed and (me.presses or me.held >= _ASKS_AFTER)
        if me.presses and me.frame > 0.0:
            me.pace = stride / me.frame

    def _add_contact(
        self, x: float, y: float, distance: float, room: float, shared: bool, veer: float
    ) -> None:
        if shared and distance < room:
            room = 0.5 * (room + distance)  # The other makes up the rest.
        if room - distance > self._depth:
            self._depth = room - distance
        contact = self._contacts[self._size]
        contact.x, contact.y, contact.radius, contact.veer = x, y, room, veer
        self._size += 1

    def _keep_clear(self, body: Body, radius: float, walks: bool) -> bool:
        """Move it out of its contacts, as far as it can be. Returns whether it was in any."""
        slop = 2.0 * _SLOP * radius
        from_x, from_y, depth = body.x, body.y, 0.0
        for turn in range(_PASSES + 1):
            x, y, depth = body.x, body.y, 0.0
            for number in range(self._size):
                contact = self._contacts[number]
                dx, dy, least = x - contact.x, y - contact.y, contact.radius - slop
                squared = dx * dx + dy * dy
                if 0.0 < squared < least * least:
                    distance = sqrt(squared)
                    depth = max(depth, contact.radius - distance)
                    share = contact.radius / distance - 1.0
                    # All veer the same way round, and so those who meet get past, in lanes.
                    veer = contact.veer if turn == 0 else 0.0
                    x, y = x + (dx - veer * dy) * share, y + (dy + veer * dx) * share
            if depth == 0.0:
                return turn > 0
            if turn < _PASSES:
                body.jostle(x - body.x, y - body.y)
        if not walks:
            body.jostle(from_x - body.x, from_y - body.y)
            self._share_out(body)
        elif depth > max(self._depth, 4.0 * slop):
            body.stay()  # It is wedged, and going on would only take it deeper.
            if self._depth > 2.0 * (1.0 - _RIGHT_OF_WAY) * radius:
                self._share_out(body)
        return True

    def _share_out(self, body: Body) -> None:
        """With no clear place near, lean on all its contacts alike, so that they give way too."""
        push_x = push_y = count = 0.0
        for number in range(self._size):
            contact = self._contacts[number]
            dx, dy = body.x - contact.x, body.y - contact.y
            distance = sqrt(dx * dx + dy * dy)
            if 0.0 < distance < contact.radius:
                share = contact.radius / distance - 1.0
                push_x, push_y, count = push_x + dx * share, push_y + dy * share, count + 1.0
        share = 2.0 / count if count > 2.0 else 1.0
        if abs(push_x) + abs(push_y) > _SLOP * body.half_w:
            body.jostle(push_x * share, push_y * share)

    def _bear_with(self, me: CrowdBody, stride: float, circles: bool) -> None:
        """Count how long a walker has been held up, and stop it if there is no use in going on."""
        body, width = me.body, 2.0 * me.radius
        if body.bumped:
            me.scraped, stride = True, max(stride, 0.05 * width)
        if me.scraped:
            body.elbow_room = 0.0  # Cutting a corner is what brought it to the wall.
        gained = body.step_x * me.way_x + body.step_y * me.way_y
        wasted = (stride - 3.0 * gained) / width  # Under a third of its pace is no headway.
        me.held = max(0.0, min(me.held + wasted, _QUEUE_PATIENCE + _SQUEEZE))
        me.scraped = me.scraped and me.held > 0.0
        moved = abs(body.step_x) + abs(body.step_y) > 0.3 * stride
        if me.held == 0.0:
            me.side = 0
        if me.waits:
            me.waits = self._queued and gained < 0.7 * stride
        elif circles:
            if not moved and abs(me.side) == 1 and me.held > _ASKS_AFTER:
                me.side *= -2
            me.held = min(me.held, _PATIENCE)  # It is looking for a gap, and not making one.
        else:
            sliding = moved and gained > 0.0
            me.waits = self._queued and me.held >= (3.0 * _PATIENCE if sliding else _PATIENCE)
        if me.waits:
            me.held = _PATIENCE
            body.way_x = body.way_y = 0.0
            if self._depth < (1.0 - _RIGHT_OF_WAY) * width:
                body.stay()


def _go_together(me: CrowdBody, other: CrowdBody, alike: float) -> bool:
    """Allies are one stream, unless they meet head on by taking different ways round something."""
    is_far = me.gap > me.wanted_gap + 3.0 * me.radius
    return me.is_allied(other) and (alike > -0.7 or other.rests or not is_far)


def _is_at(me: CrowdBody, other: CrowdBody) -> bool:
    """Whether the other is its target."""
    is_there = abs(me.aim_x - other.x) + abs(me.aim_y - other.y) < other.radius
    return is_there and me.fighter.team != other.fighter.team


def _is_in_line(walker: CrowdBody, dx: float, dy: float, room: float) -> bool:
    """Whether it would run into one that is at this offset from it."""
    ahead = walker.way_x * dx + walker.way_y * dy
    return ahead > 0.0 and abs(walker.way_x * dy - walker.way_y * dx) < room


def _squeezed(overdue: float) -> float:
    """The share of its usual room that a body takes, this long after its patience ran out."""
    return 1.0 if overdue <= 0.0 else max(1.0 - overdue / _SQUEEZE, 0.0)


def _is_over(me: CrowdBody, other: CrowdBody) -> bool:
    """Whether one is clear above the other. With no height, a body is as tall as it is wide."""
    lower = me.body if me.z < other.z else other.body
    height = lower.above + lower.below
    return abs(other.z - me.z) >= (height if height > 0.0 else me.radius + other.radius)


def _fan_out(me: CrowdBody, number: int) -> None:
    """Spread bodies that share one spot along a sunflower spiral, which spaces them evenly."""
    distance, angle = 1.3 * me.radius * sqrt(number), number * _GOLDEN_ANGLE
    body, x, y = me.body, me.body.x, me.body.y
    body.jostle(distance * cos(angle), distance * sin(angle))
    if body.x == x and body.y == y:  # It is in a corner, so the way out is the other way.
        body.jostle(-distance * cos(angle), -distance * sin(angle))
