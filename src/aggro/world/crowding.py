"""``Crowding``: the stages of a world's step that keep its bodies apart."""

from __future__ import annotations

from typing import Any

from aggro.brain.agent import Agent
from aggro.crowd.cell_index import ints
from aggro.crowd.crowd_body import CrowdBody, lookout_of
from aggro.crowd.lookout import TOUCHING
from aggro.crowd.prefetch import prefetch_bodies, prefetch_neighbor
from aggro.crowd.separation import Separation
from aggro.enemy.prefetch import prefetch_crowd

# What is known of a member in this step, as bits. One that glides begins with none.
_OBSERVED = 1  # Its `CrowdBody` is up to date.
_AMENDED = 2  # Its step is to be amended.
_WANTED = 4  # It has neighbors to give way to, or is one of those.


class Crowding:
    """It works on flat arrays, and goes to an enemy itself only if it may be in another's way.

    A member's index is its row in the world's list. Nothing lasts between steps but caches.
    """

    __slots__ = ("_chosen", "_dt", "_members", "_needs", "_separation", "neighbors")

    def __init__(self) -> None:
        self._separation = Separation()
        self.neighbors = self._separation.neighbors
        self._members: list[Any] = []  # Only those that are observed are up to date.
        self._needs, self._chosen = ints(1), ints(1)
        self._dt = 0.0

    def begin(self, count: int, dt: float) -> None:
        """Start the step of this many enemies. Any that they spawn must wait for the next."""
        if count != len(self._members):
            self._members, self._chosen = [None] * count, ints(count + 1)
        self._needs, self._dt = ints(count + 1), dt
        self.neighbors.begin(count)

    def enlist(self, enemy: Agent, row: int, is_held_back: bool) -> None:
        """Note the step of one that hasn't glided, while it is still in the cache."""
        body = enemy.body
        if not body.is_jostled() or enemy.dead or enemy.removed:
            self.neighbors.leave_out(row)
            return
        x, y, share = body.x, body.y, 0.0
        if not is_held_back:
            member, needs = self._observe(enemy, row, True), _OBSERVED
            if body.is_coasting and member.walks and member.is_calm():
                share = TOUCHING
            elif member.yields:
                share, needs = 1.0, _OBSERVED | _AMENDED
            self._needs[row] = needs
        self.neighbors.put(row, x - body.step_x, y - body.step_y, x, y, lookout_of(body), share)

    def _observe(self, enemy: Agent, row: int, looks: bool) -> CrowdBody:
        body, member = enemy.body, enemy.in_crowd()
        member.stand_at(body.x - body.step_x, body.y - body.step_y)
        yields = looks and enemy.can_be_moved()
        member.observe(enemy.perception, yields, enemy.takes_turns(), self._dt)
        self._members[row] = member
        return member

    def keep_apart(self, enemies: list[Agent]) -> None:
        """Amend the steps of all that have been enlisted."""
        self.neighbors.settle()
        self.neighbors.find_all()
        self._mark_neighbors()
        self._observe_the_rest(enemies)
        self._amend_steps()

    def _mark_neighbors(self) -> None:
        needs, ends, found = self._needs, self.neighbors.ends, self.neighbors.found
        for row in range(self.neighbors.count):
            needs[row] |= (_AMENDED | _WANTED) * (ends[row] < ends[row + 1])
        for at in range(self.neighbors.size):
            row = found[at]
            needs[row] |= _WANTED

    def _choose(self, bits: int, wanted: int) -> int:
        """List in ``_chosen`` the members that have just these of some bits. Returns how many."""
        needs, chosen, count = self._needs, self._chosen, 0
        for row in range(self.neighbors.count):
            chosen[count] = row
            count += needs[row] & bits == wanted
        return count

    def _observe_the_rest(self, enemies: list[Agent]) -> None:
        """Each must see the others as they were before any step was amended."""
        count = self._choose(_WANTED | _OBSERVED, _WANTED)
        for at in range(count):
            if at + 8 < count:
                prefetch_crowd(enemies, self._chosen[at + 4], self._chosen[at + 8])
            row = self._chosen[at]
            enemy = enemies[row]
            enemy.catch_up()
            self._observe(enemy, row, self.neighbors.shares[row] > 0.0)

    def _amend_steps(self) -> None:
        separation, members, ends = self._separation, self._members, self.neighbors.ends
        count = self._choose(_AMENDED, _AMENDED)
        for at in range(count):
            if at + 6 < count:
                soon = self._chosen[at + 3]
                prefetch_bodies(members, soon, self._chosen[at + 6])
                for place in range(ends[soon], ends[soon + 1]):
                    prefetch_neighbor(members, self.neighbors.found[place])
            row = self._chosen[at]
            member = members[row]
            if member.yields and not (member.fighter.dead or member.fighter.removed):
                separation.place(members, member, row, ends[row], ends[row + 1])
                if member.body.is_coasting and not member.is_calm():
                    member.body.stop_gliding()
