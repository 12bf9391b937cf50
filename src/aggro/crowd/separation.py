"""Keeping the bodies of a crowd from merging.

Nobody pushes. Each walker's step is bent round the places where its neighbors stood, so no
pressure builds up however deep the crowd is. Four rules keep that from locking solid or shaking:
the one in front has the right of way, one that is held up squeezes by, one that is held up behind
others who have reached the same target waits, and one that has just turned back stands rather
than be turned back again.
"""

from __future__ import annotations

from aggro.base.numeric import sqrt
from aggro.base.trig import cos, sin
from aggro.crowd.crowd_body import CrowdBody
from aggro.crowd.neighbors import Neighbors
from aggro.crowd.prefetch import prefetch_bodies

_PASSES = 3
_STEADY_STEPS = 24
_GOLDEN_ANGLE = 137.50776405003785
_VEER = 0.7  # How far it steps aside from one that it meets, for each unit that it is turned back.
# These are shares of the distance at which two bodies touch.
_LOOKOUT = 1.2  # How far away a neighbor matters.
_RIGHT_OF_WAY = 0.96  # How near the one in front may come to one that must make way.
_SLOP = 0.005  # An overlap too small to mend.
# These are distances walked without progress, in widths of a body.
_PATIENCE = 4.0  # Before it squeezes past those who stand in its way, or waits.
_LEADER_PATIENCE = 12.0  # Before it squeezes past those who should have made way.
_QUEUE_PATIENCE = 60.0  # Before it squeezes past those who are going its way.
_SQUEEZE = 12.0  # From then until it takes up no room at all.


class Obstacle:
    """A circle that the body being moved must keep its center out of."""

    __slots__ = ("radius", "veer", "x", "y")

    def __init__(self) -> None:
        self.x = self.y = self.radius = self.veer = 0.0


class Separation:
    """It moves bodies only by ``jostle``, which stops at walls. State is in ``CrowdBody``."""

    __slots__ = ("_contacts", "_depth", "_neighbors", "_queued", "_size", "_widest")

    def __init__(self) -> None:
        self._neighbors = Neighbors()
        self._contacts = [Obstacle() for _ in self._neighbors.found]
        self._widest = 0.0
        # For the member being moved: how many contacts it has, how deep in them it began, and
        # whether it is behind one that has come to rest at its target.
        self._size, self._depth, self._queued = 0, 0.0, False

    def apply(self, members: list[CrowdBody], widest: float) -> None:
        """Amend the step that each has just taken. ``widest`` is the largest radius among them."""
        self._widest = widest
        self._neighbors.sort(members, 2.0 * _LOOKOUT * widest)
        for index in range(len(members)):
            prefetch_bodies(members, index)
            me = members[index]
            if me.yields:
                self._place(members, me, index)

    def _place(self, members: list[CrowdBody], me: CrowdBody, index: int) -> None:
        body, neighbors = me.body, self._neighbors
        count = neighbors.find(index, me.x, me.y, _LOOKOUT * (me.radius + self._widest))
        self._size, self._depth, self._queued = 0, 0.0, False
        for number in range(count):
            other = members[neighbors.found[number]]
            if abs(other.z - me.z) >= me.radius + other.radius:
                continue
            if other.x == me.x and other.y == me.y:
                _fan_out(me, neighbors.place_in_cell(index, me.x, me.y))
                return
            self._meet(me, other)
        stride = sqrt(body.step_x * body.step_x + body.step_y * body.step_y)
        hindered = self._size > 0 and self._keep_clear(me)
        _steady(me, hindered)
        if not me.walks:
            me.held, me.waits, me.scraped = 0.0, False, False
        elif hindered or me.held > 0.0:
            self._bear_with(me, stride)

    def _meet(self, me: CrowdBody, other: CrowdBody) -> None:
        """Decide how near it may come to a neighbor."""
        dx, dy, room = other.x - me.x, other.y - me.y, me.radius + other.radius
        distance = sqrt(dx * dx + dy * dy)
        if not me.walks:
            if not other.walks:  # One that stands keeps its place against one that walks.
                self._add_contact(other, distance, room, other.yields, 0.0)
            return
        allied = me.target is not None and me.target is other.target
        ahead = me.way_x * dx + me.way_y * dy
        leads, veer = False, 0.0
        if not other.walks:
            room *= 1.0 if allied else _squeezed(me.held - _PATIENCE)
            veer = _VEER if ahead > 0.9 * distance else 0.0
        elif allied or me.way_x * other.way_x + me.way_y * other.way_y > -0.3:
            leads = ahead + other.way_x * dx + other.way_y * dy <= 0.0
            room *= _squeezed(me.held - (_LEADER_PATIENCE if leads else _QUEUE_PATIENCE))
        else:
            # Of two streams that meet, the same one always leads, or neither would clear.
            leads, veer = me.way_x - other.way_x > 0.4 * (other.way_y - me.way_y), _VEER
            room *= _squeezed(me.held - _LEADER_PATIENCE) if leads else 1.0
        if allied and other.rests and ahead > 0.0 and not leads:
            self._queued = True
        self._add_contact(other, distance, room * _RIGHT_OF_WAY if leads else room, leads, veer)

    def _add_contact(
        self, other: CrowdBody, distance: float, room: float, shared: bool, veer: float
    ) -> None:
        if shared and distance < room:
            room = 0.5 * (room + distance)  # The other makes up the rest.
        self._depth = max(self._depth, room - distance)
        contact = self._contacts[self._size]
        contact.x, contact.y, contact.radius, contact.veer = other.x, other.y, room, veer
        self._size += 1

    def _keep_clear(self, me: CrowdBody) -> bool:
        """Move it out of its contacts, or else back where it was. Returns whether it was in any."""
        body, slop = me.body, 2.0 * _SLOP * me.radius
        depth = 0.0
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
        if me.walks and depth > max(self._depth, 4.0 * slop) and self._depth < 0.2 * me.radius:
            _stay(me)  # It is wedged, and going on would only take it deeper.
        return True

    def _bear_with(self, me: CrowdBody, stride: float) -> None:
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
        if me.waits:
            me.waits = self._queued and gained < 0.7 * stride
        else:
            sliding = abs(body.step_x) + abs(body.step_y) > 0.3 * stride and gained > 0.0
            me.waits = self._queued and me.held >= (3.0 * _PATIENCE if sliding else _PATIENCE)
        if me.waits:
            me.held = _PATIENCE
            body.way_x = body.way_y = 0.0
            if self._depth < (1.0 - _RIGHT_OF_WAY) * width:
                _stay(me)


def _squeezed(overdue: float) -> float:
    """The share of its usual room that a body takes, this long after its patience ran out."""
    return 1.0 if overdue <= 0.0 else max(1.0 - overdue / _SQUEEZE, 0.0)


def _steady(me: CrowdBody, hindered: bool) -> None:
    """Stop a body from shaking between two neighbors, by refusing a second quick reversal."""
    body = me.body
    if me.steady_for > 0:
        me.steady_for -= 1
    if body.step_x * me.last_x + body.step_y * me.last_y < 0.0:
        if hindered and me.steady_for > 0:
            body.jostle(-body.step_x, -body.step_y)
            return
        me.steady_for = _STEADY_STEPS
    if body.step_x != 0.0 or body.step_y != 0.0:
        me.last_x, me.last_y = body.step_x, body.step_y


def _stay(me: CrowdBody) -> None:
    body = me.body
    body.x, body.y, body.step_x, body.step_y = me.x, me.y, 0.0, 0.0


def _fan_out(me: CrowdBody, number: int) -> None:
    """Spread bodies that share one spot along a sunflower spiral, which spaces them evenly."""
    distance, angle = 1.3 * me.radius * sqrt(number), number * _GOLDEN_ANGLE
    me.body.jostle(distance * cos(angle), distance * sin(angle))
