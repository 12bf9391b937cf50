"""``Rounds``: the frames of a game that runs each enemy itself, with ``think`` or ``update``.

Such a game never says that a frame has begun. So a round ends when any enemy comes to think a
second time, and those who thought in it are the crowd that the next round keeps apart.
"""

from __future__ import annotations

from aggro.crowd.crowd_body import CrowdBody
from aggro.crowd.lookout import LOOKOUT, LOOKOUT_ON_FLOORS
from aggro.crowd.separation import Separation


class Rounds:
    """Its lists are only a cache. All the state is in each ``CrowdBody``."""

    __slots__ = ("_is_stale", "_placed", "_separation", "members")

    def __init__(self) -> None:
        self.members: list[CrowdBody] = []
        self._placed: list[CrowdBody] = []  # Those that take up room, in order of id.
        self._separation = Separation()
        self._is_stale = False

    def enter(self, member: CrowdBody, dt: float) -> bool:
        """An enemy is about to think. Returns whether that begins a round."""
        begins = member.has_thought
        if begins:
            self._begin(dt)
        if not member.is_listed:
            member.is_listed = True
            self.members.append(member)
        member.has_thought, member.frame = True, dt
        return begins

    def take_back(self, member: CrowdBody) -> None:
        """A load or a restore has changed a member's state."""
        if not member.is_listed:
            member.is_listed = True
            self.members.append(member)
        self._is_stale = True

    def _begin(self, dt: float) -> None:
        present = []
        for member in self.members:
            fighter, body = member.fighter, member.body
            member.absent = 0.0 if member.has_thought else member.absent + dt
            # One that thinks less often than the rest is expected back after its usual time.
            is_expected = member.has_thought or member.absent < member.frame - 0.5 * dt
            member.is_listed = is_expected and not (fighter.dead or fighter.removed)
            member.is_placed = member.is_listed and body.is_jostled()
            member.has_thought = False
            if member.is_listed:
                present.append(member)
            if member.is_placed:
                untaken = 0.0 if body.owned else 1.0  # The game has yet to report its last step.
                member.stand_at(body.x + untaken * body.step_x, body.y + untaken * body.step_y)
        self.members, self._is_stale = present, True

    def _index(self) -> None:
        placed, last, is_sorted = [], -1, True
        for member in self.members:
            if member.is_placed:
                placed.append(member)
                is_sorted, last = is_sorted and member.fighter.id > last, member.fighter.id
        if not is_sorted:
            self.members.sort(key=_id_of)
            placed.sort(key=_id_of)
        neighbors = self._separation.neighbors
        neighbors.begin(len(placed))
        for index, member in enumerate(placed):
            body, x, y, member.index = member.body, member.x, member.y, index
            radius = member.radius * (LOOKOUT_ON_FLOORS if body.on_floors else LOOKOUT)
            neighbors.put(index, x, y, x + body.step_x, y + body.step_y, radius, 1.0)
        neighbors.settle()
        self._placed, self._is_stale = placed, False

    def keep_apart(self, member: CrowdBody) -> bool:
        """Amend the step of one that has just thought. Returns whether the others changed it."""
        if self._is_stale:
            self._index()
        if not (member.is_placed and member.yields and len(self._placed) > 1):
            member.calm()
            return False
        body = member.body
        x, y, step_x, step_y = body.x, body.y, body.step_x, body.step_y
        if not body.owned:
            body.x, body.y = x + step_x, y + step_y
        end = self._separation.neighbors.find(member.index, body.x, body.y)
        self._separation.place(self._placed, member, member.index, 0, end)
        if not body.owned:
            body.x, body.y = x, y
        return body.step_x != step_x or body.step_y != step_y


def _id_of(member: CrowdBody) -> int:
    return member.fighter.id
