"""``Crowding``: the stages of a world's step that keep its bodies apart."""

from __future__ import annotations

from typing import Any

from aggro.brain.agent import Agent
from aggro.crowd.cell_index import doubles, ints
from aggro.crowd.crowd_body import lookout_of
from aggro.crowd.prefetch import prefetch_bodies
from aggro.crowd.separation import Separation
from aggro.enemy.prefetch import prefetch_crowd

# When a member's step must be amended. One that glides has been calm since it was last looked at.
_NEVER, _IF_NEAR, _ALWAYS = 0, 1, 2


class Crowding:
    """It works on flat arrays, and goes to an enemy itself only if it may be in another's way.

    Nothing lasts from one step to the next but caches.
    """

    __slots__ = (
        "_capacity", "_ends", "_involved", "_most", "_needs", "_rows", "_separation", "_to_xs",
        "_to_ys",
    )  # fmt: skip

    def __init__(self) -> None:
        self._separation = Separation()
        self._most = 0
        self._reserve(16)

    def _reserve(self, size: int) -> None:
        self._capacity = size
        self._rows, self._needs = ints(size), ints(size)  # A row is a place in the world's list.
        self._to_xs, self._to_ys = doubles(size), doubles(size)
        self._ends = ints(size + 1)  # Each member's neighbors begin where the last one's end.
        self._involved = ints(size + 1)

    def begin(self, count: int) -> None:
        """Start the step of this many enemies. Any that they spawn take no room until the next."""
        if count > self._capacity:
            self._reserve(count + count // 2)
        self._most = count
        self._separation.neighbors.begin(count)

    def enlist(self, enemy: Agent, row: int, is_held_back: bool) -> None:
        """Note the step that an enemy has just taken, while it is still in the cache."""
        body = enemy.body
        if row < self._most and body.is_jostled() and not (enemy.dead or enemy.removed):
            x, y, step_x, step_y = body.x, body.y, body.step_x, body.step_y
            radius = lookout_of(body)
            index = self._separation.neighbors.add(x - step_x, y - step_y, radius, step_x, step_y)
            self._rows[index], self._to_xs[index], self._to_ys[index] = row, x, y
            glides = body.is_coasting and not body.glides_in
            self._needs[index] = _NEVER if is_held_back else _IF_NEAR if glides else _ALWAYS

    def keep_apart(self, enemies: list[Agent], dt: float) -> None:
        self._separation.neighbors.settle()
        count = self._find_neighbors()
        members = self._observe(enemies, count, dt)
        self._amend_steps(members, count)

    def _find_neighbors(self) -> int:
        """List in ``_involved`` those to be moved, and their neighbors. Returns how many."""
        neighbors, count, end = self._separation.neighbors, 0, 0
        marks, first = ints(neighbors.count + 1), neighbors.links.first
        for index in range(neighbors.count):
            need = self._needs[index]
            if need == _ALWAYS:
                marks[index] = 1
            if (not neighbors.is_linked or first[index] < first[index + 1]) and need != _NEVER:
                begin, end = end, neighbors.find(index, self._to_xs[index], self._to_ys[index])
                marks[index] |= end > begin
            self._ends[index + 1] = end
        for at in range(end):
            marks[neighbors.found[at]] = 1
        for index in range(neighbors.count):
            self._involved[count] = index
            count += marks[index]
        return count

    def _observe(self, enemies: list[Agent], count: int, dt: float) -> list[Any]:
        """Each sees the others as they were before any step was amended. Returns them by index."""
        members: list[Any] = [None] * self._separation.neighbors.count
        for at in range(count):
            if at + 8 < count:
                soon, later = self._involved[at + 4], self._involved[at + 8]
                prefetch_crowd(enemies, self._rows[soon], self._rows[later])
            index = self._involved[at]
            enemy = enemies[self._rows[index]]
            body, member = enemy.body, enemy.in_crowd()
            member.stand_at(body.x - body.step_x, body.y - body.step_y)
            yields = self._needs[index] != _NEVER and not (enemy.dead or enemy.removed)
            member.observe(
                enemy.perception, yields and enemy.can_be_moved(), enemy.takes_turns(), dt
            )
            members[index] = member
        return members

    def _amend_steps(self, members: list[Any], count: int) -> None:
        separation = self._separation
        for at in range(count):
            if at + 6 < count:
                prefetch_bodies(members, self._involved[at + 3], self._involved[at + 6])
            index = self._involved[at]
            member, begin, end = members[index], self._ends[index], self._ends[index + 1]
            if member.yields and (end > begin or self._needs[index] == _ALWAYS):
                separation.place(members, member, index, begin, end)
                if member.body.is_coasting and not member.is_calm():
                    member.body.stop_gliding()
