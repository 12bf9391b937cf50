"""``Crowding``: the stages of a world's step that keep its bodies apart."""

from __future__ import annotations

from typing import Any

from aggro.brain.agent import Agent
from aggro.crowd.cell_index import doubles, ints
from aggro.crowd.crowd_body import CrowdBody, lookout_of
from aggro.crowd.lookout import LOOKOUT
from aggro.crowd.prefetch import prefetch_bodies, prefetch_neighbor
from aggro.crowd.separation import Separation
from aggro.enemy.prefetch import prefetch_crowd

# What a member needs in this step, as bits.
_OBSERVED = 1  # Its `CrowdBody` is up to date.
_LOOKS = 2  # It gives way to its neighbors...
_IF_TOUCHED = 4  # ...but only to those it touches, as it is walking calmly and far from its target.
_AMENDED = 8  # Its step is to be amended. One that glides, with no one near, has no need.
_WANTED = 16  # It has neighbors to give way to, or is one of those.
_TOUCHING = 0.997 / LOOKOUT  # Any less of an overlap would be left alone.


class Crowding:
    """It works on flat arrays, and goes to an enemy itself only if it may be in another's way.

    Nothing lasts from one step to the next but caches.
    """

    __slots__ = (
        "_capacity", "_chosen", "_dt", "_ends", "_members", "_needs", "_rows", "_separation",
        "_to_xs", "_to_ys",
    )  # fmt: skip

    def __init__(self) -> None:
        self._separation = Separation()
        self._members: list[Any] = []  # By index. Only those that are observed are up to date.
        self._dt = 0.0
        self._reserve(16)

    def _reserve(self, size: int) -> None:
        self._capacity = size
        self._rows, self._needs = ints(size), ints(size)  # A row is a place in the world's list.
        self._to_xs, self._to_ys = doubles(size), doubles(size)
        self._ends = ints(size + 1)  # Each member's neighbors begin where the last one's end.
        self._chosen = ints(size + 1)

    def begin(self, count: int, dt: float) -> None:
        """Start the step of this many enemies. Any that they spawn take no room until the next."""
        if count > self._capacity:
            self._reserve(count + count // 2)
        if count != len(self._members):
            self._members = [None] * count
        self._dt = dt
        self._separation.neighbors.begin(count)

    def enlist(self, enemy: Agent, row: int, is_held_back: bool) -> None:
        """Note the step that an enemy has just taken, while it is still in the cache."""
        body = enemy.body
        glides = body.is_coasting and not body.glides_in
        # Most of a horde glides, and so is spared the calls that only other bodies need.
        is_jostled = body.separates and body.half_w > 0.0 if glides else body.is_jostled()
        if is_jostled and row < len(self._members) and not (enemy.dead or enemy.removed):
            x, y, step_x, step_y = body.x, body.y, body.step_x, body.step_y
            radius = LOOKOUT * body.half_w if glides and body.rounding else lookout_of(body)
            index = self._separation.neighbors.add(x - step_x, y - step_y, radius, step_x, step_y)
            self._rows[index], self._to_xs[index], self._to_ys[index] = row, x, y
            if is_held_back:
                self._needs[index] = 0
            elif glides:
                self._needs[index] = _LOOKS | _IF_TOUCHED if step_x or step_y else _LOOKS
            else:
                member = self._observe(enemy, index, True)
                needs = _OBSERVED | _LOOKS | _AMENDED if member.yields else _OBSERVED
                is_cruising = body.is_coasting and member.walks and member.is_calm()
                self._needs[index] = needs | _IF_TOUCHED if is_cruising else needs

    def _observe(self, enemy: Agent, index: int, looks: bool) -> CrowdBody:
        body, member = enemy.body, enemy.in_crowd()
        member.stand_at(body.x - body.step_x, body.y - body.step_y)
        yields = looks and enemy.can_be_moved()
        member.observe(enemy.perception, yields, enemy.takes_turns(), self._dt)
        self._members[index] = member
        return member

    def keep_apart(self, enemies: list[Agent]) -> None:
        """Amend the steps of all that have been enlisted."""
        self._separation.neighbors.settle()
        self._find_neighbors()
        self._observe_the_rest(enemies)
        self._amend_steps()

    def _find_neighbors(self) -> None:
        neighbors, end = self._separation.neighbors, 0
        first = neighbors.links.first
        for index in range(neighbors.count):
            needs = self._needs[index]
            if (not neighbors.is_linked or first[index] < first[index + 1]) and needs & _LOOKS:
                begin, share = end, _TOUCHING if needs & _IF_TOUCHED else 1.0
                end = neighbors.find(index, self._to_xs[index], self._to_ys[index], share)
                if end > begin:
                    self._needs[index] = needs | _AMENDED | _WANTED
            self._ends[index + 1] = end
        for at in range(end):
            self._needs[neighbors.found[at]] |= _WANTED

    def _choose(self, bits: int, wanted: int) -> int:
        """List in ``_chosen`` the members that have just these of some bits. Returns how many."""
        count = 0
        for index in range(self._separation.neighbors.count):
            self._chosen[count] = index
            count += self._needs[index] & bits == wanted
        return count

    def _observe_the_rest(self, enemies: list[Agent]) -> None:
        """Each must see the others as they were before any step was amended."""
        count = self._choose(_WANTED | _OBSERVED, _WANTED)
        for at in range(count):
            if at + 8 < count:
                soon, later = self._chosen[at + 4], self._chosen[at + 8]
                prefetch_crowd(enemies, self._rows[soon], self._rows[later])
            index = self._chosen[at]
            self._observe(enemies[self._rows[index]], index, self._needs[index] & _LOOKS != 0)

    def _amend_steps(self) -> None:
        separation, members = self._separation, self._members
        count, fetched = self._choose(_AMENDED, _AMENDED), 0
        for at in range(count):
            if at + 6 < count:
                soon = self._chosen[at + 3]
                prefetch_bodies(members, soon, self._chosen[at + 6])
                while fetched < self._ends[soon + 1]:
                    prefetch_neighbor(members, separation.neighbors.found[fetched])
                    fetched += 1
            index = self._chosen[at]
            member, begin, end = members[index], self._ends[index], self._ends[index + 1]
            if member.yields and not (member.fighter.dead or member.fighter.removed):
                separation.place(members, member, index, begin, end)
                if member.body.is_coasting and not member.is_calm():
                    member.body.stop_gliding()
