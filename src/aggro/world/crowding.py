"""``Crowding``: the stages of a world's step that keep its bodies apart."""

from __future__ import annotations

from typing import Any

from aggro.base.numeric import INFINITY
from aggro.brain.agent import Agent
from aggro.crowd.cell_index import ints
from aggro.crowd.crowd_body import CrowdBody, lookout_of
from aggro.crowd.lookout import AMENDED, HELD_UP, OBSERVED, TOUCHING, WANTED
from aggro.crowd.neighbors import Neighbors
from aggro.crowd.prefetch import prefetch_bodies, prefetch_neighbor
from aggro.crowd.separation import Separation
from aggro.enemy.prefetch import prefetch_body, prefetch_crowd


class Crowding:
    """It works on flat arrays, and goes to an enemy itself only if it may be in another's way.

    A member's index is its row in the world's list. Nothing lasts between steps but caches.
    """

    __slots__ = ("_chosen", "_members", "_neighbors", "_separation")

    def __init__(self) -> None:
        self._separation = Separation()
        self._neighbors = self._separation.neighbors
        self._members: list[Any] = []  # Only those that are observed are up to date.
        self._chosen = ints(1)

    def begin(self, count: int) -> Neighbors:
        """Start the step of this many enemies. Any that they spawn must wait for the next."""
        if count != len(self._members):
            self._members, self._chosen = [None] * count, ints(count + 1)
        self._neighbors.begin(count)
        self._neighbors.marks = ints(count + 1)
        return self._neighbors

    def enlist(self, enemy: Agent, row: int, is_held_back: bool) -> None:
        """Note the step of one that hasn't coasted blind, while it is still in the cache."""
        body = enemy.body
        if not body.is_jostled() or enemy.dead or enemy.removed:
            self._neighbors.leave_out(row)
            return
        x, y, share, near = body.x, body.y, 0.0, self._neighbors
        near.lanes[row] = INFINITY
        if not is_held_back:
            member, marks = self._observe(enemy, row, True), OBSERVED
            if body.is_coasting and member.walks and member.is_calm():
                share = TOUCHING
            elif member.yields:
                share, marks = 1.0, OBSERVED | AMENDED
            near.marks[row] = marks
            if _walks_freely(member):
                near.lanes[row] = member.z
        near.put(row, x - body.step_x, y - body.step_y, x, y, lookout_of(body), share)

    def _observe(self, enemy: Agent, row: int, looks: bool) -> CrowdBody:
        body, member = enemy.body, enemy.in_crowd()
        member.stand_at(body.x - body.step_x, body.y - body.step_y)
        yields = looks and enemy.can_be_moved()
        member.observe(enemy.perception, yields, enemy.takes_turns(), enemy.frame)
        self._members[row] = member
        return member

    def keep_apart(self, enemies: list[Agent]) -> None:
        """Amend the steps of all that have been enlisted."""
        self._neighbors.settle()
        self._neighbors.find_all()
        self._let_flow(enemies)
        self._observe_the_rest(enemies)
        self._amend_steps()

    def _let_flow(self, enemies: list[Agent]) -> None:
        """Amend the steps of those that go with the stream, and mark the rest for all the rules."""
        near, chosen, count = self._neighbors, self._chosen, 0
        marks, ends = near.marks, near.ends
        for row in range(near.count):
            chosen[count] = row
            count += ends[row] < ends[row + 1]
        for at in range(count):
            if at + 8 < count:
                prefetch_body(enemies, chosen[at + 4], chosen[at + 8])
            row = chosen[at]
            is_calm = near.shares[row] == TOUCHING and near.lanes[row] < INFINITY
            if not (is_calm and self._flows(enemies[row], row)):
                marks[row] |= AMENDED | WANTED
                for place in range(ends[row], ends[row + 1]):
                    marks[near.found[place]] |= WANTED

    def _flows(self, enemy: Agent, row: int) -> bool:
        """One that has been woken in this step may have been moved, or killed."""
        return enemy.body.coast_steps > 0 and self._separation.flow(enemy.body, row)

    def _choose(self, bits: int, wanted: int) -> int:
        """List in ``_chosen`` the members that have just these of some bits. Returns how many."""
        marks, chosen, count = self._neighbors.marks, self._chosen, 0
        for row in range(self._neighbors.count):
            chosen[count] = row
            count += marks[row] & bits == wanted
        return count

    def _observe_the_rest(self, enemies: list[Agent]) -> None:
        """Each must see the others as they were before any step was amended."""
        count, chosen = self._choose(WANTED | OBSERVED, WANTED), self._chosen
        for at in range(count):
            if at + 8 < count:
                prefetch_crowd(enemies, chosen[at + 3], chosen[at + 5], chosen[at + 8])
            row = chosen[at]
            enemy = enemies[row]
            enemy.look_back()
            self._observe(enemy, row, self._neighbors.shares[row] > 0.0)

    def _amend_steps(self) -> None:
        separation, members, ends = self._separation, self._members, self._neighbors.ends
        count = self._choose(AMENDED, AMENDED)
        for at in range(count):
            if at + 6 < count:
                soon = self._chosen[at + 3]
                prefetch_bodies(members, soon, self._chosen[at + 6])
                for place in range(ends[soon], ends[soon + 1]):
                    prefetch_neighbor(members, self._neighbors.found[place])
            row = self._chosen[at]
            member = members[row]
            if member.yields and not (member.fighter.dead or member.fighter.removed):
                separation.place(members, member, row, ends[row], ends[row + 1])
                if member.body.is_coasting and not member.is_calm():
                    member.body.glides_in = HELD_UP


def _walks_freely(member: CrowdBody) -> bool:
    """Whether ``Separation.flow`` can tell from its step alone how to make way for it."""
    is_plain = not (member.is_box or member.body.on_floors or member.body.bumped)
    return is_plain and not member.rests and not (member.grapples and member.gap < member.radius)
