"""The navigator of an enemy that goes from the center of one cell to the center of the next."""

from __future__ import annotations

from typing import Any

from aggro.base.errors import AggroError, warn
from aggro.base.events import AttackStarted, Hit, Shot
from aggro.base.numeric import floor, sqrt
from aggro.base.place import Place
from aggro.base.polygon import Point
from aggro.base.status import DONE, FAILED, INSTANT, MOST_HANDOVERS, RUNNING
from aggro.bodies.cell_body import Cell, CellBody
from aggro.bodies.rails import step_on_rails
from aggro.navigation.cells.board import Board
from aggro.navigation.cells.boards import Boards
from aggro.navigation.cells.fields import Fields
from aggro.navigation.cells.searches import nearest_vacancy, way_away
from aggro.navigation.cells.traffic import Traveler
from aggro.navigation.navigator import Navigator
from aggro.space.layers import DOOR
from aggro.state.declaration import Facts, declare
from aggro.state.facts import Nested, slots

_BLOWS = (AttackStarted, Hit, Shot)
_PATIENCE = 2.0  # The moves that it waits for another to leave the very cell of its goal.
_LONGEST_SEARCH = 54  # In ticks. Edits restart a search, so after this it ignores the budget.
_SLIM = 0.49  # In tiles, the most half size that must be clear, so that it can brush past walls.


class CellNavigator(Navigator):
    """``x`` and ``y`` are where it is on its line between two centers, whatever the game reports.

    In real time, a move that has begun is always finished. By turns, behaviors only choose the
    move, and ``finish`` makes it whole, unless the turn has gone on a blow.
    """

    __slots__ = (
        "_boards",
        "_fields",
        "cell_body",
        "pace",
        "saved_up",
        "spent",
        "traveler",
        "x",
        "y",
    )

    def __init__(self, body: CellBody, boards: Boards) -> None:
        super().__init__(body)
        self.cell_body, self.traveler = body, Traveler()
        self._boards, self._fields = boards, Fields(boards)
        self.x = self.y = 0.0
        self.pace = 0.0  # The speed of the move that is under way.
        self.spent = 0.0  # How much of this tick it has spent in moving.
        self.saved_up = 0.0  # By turns, the share of a move that a slow one has earned.

    def join(self, owner: Any) -> None:
        traveler = self.traveler
        traveler.owner, traveler.holders = owner, owner.crowd.cell_holders
        if self.cell_body.center_of(traveler.cell) == (self.x, self.y):  # A load has no place yet.
            self.settle()

    def _clearance(self) -> float:
        """The half size that must be free of walls."""
        return min(self.body.half_w, _SLIM * self.body.space.tile)

    def board(self) -> Board:
        body = self.cell_body
        mask = body.keeps_off & ~DOOR if self.opens_doors else body.keeps_off
        return self._boards.board(mask, self._clearance(), body.diagonal)

    def fields(self) -> Fields:
        """A turn must have its answer at once, so it has no budget."""
        fields, crowd = self._fields, self.traveler.owner.crowd
        is_urgent = self.cell_body.by_turns or self.traveler.put_off >= _LONGEST_SEARCH
        fields.board, fields.paid = self.board(), crowd.cell_fields
        fields.budget = None if is_urgent else crowd.budget
        return fields

    def settle(self) -> None:
        """Take the nearest cell that is open and free."""
        body, traveler = self.cell_body, self.traveler
        cell = body.cell_at(body.x, body.y)
        body.by_turns, traveler.shunned = body.by_turns and not body.owned, ()
        self._note_edits()
        traveler.evict_if_missing(cell)
        if not (self.board().is_open(cell) and traveler.is_free(cell)):
            self._check_walls_are_on_cells(cell)
            vacancy = nearest_vacancy(self.board(), cell, traveler.is_free)
            if vacancy is None and not traveler.last_tick:  # Only a spawn can be refused.
                raise AggroError("There is no free cell near there. Remove an enemy, or a wall.")
            cell = vacancy or cell
        self._stand_in(cell)
        body.x, body.y = self.x, self.y

    def _check_walls_are_on_cells(self, cell: Cell) -> None:
        """A body that fits where it was put, but not in that cell, is in a maze off the grid."""
        body = self.cell_body
        half = self._clearance()
        if self._is_walled(cell) and not body.space.overlaps(body.x, body.y, half, half, body.mask):
            warn(
                "An enemy that goes by cells fits where it was put, but not in the cell there. "
                f"Cells are {body.space.tile:g} wide and are counted from (0, 0). If the maze is "
                "drawn elsewhere, make the level with its corner at (0, 0), and pass the shift "
                "to think as offset=."
            )

    def _note_edits(self) -> None:
        body = self.body
        body.revision = body.space.revision
        body.keeps_off = body.mask | body.space.dangers(body.avoids)

    def _stand_in(self, cell: Cell) -> None:
        self.traveler.put_in(cell)
        self.traveler.forget()
        self.x, self.y = self.cell_body.center_of(cell)

    def catch_up(self) -> None:
        """It turns back from a cell that has been walled up, and gets out of one that it is in."""
        traveler = self.traveler
        self._note_edits()
        traveler.owner.crowd.cell_fields.clear()
        if traveler.to is not None and self._is_walled(traveler.to):
            traveler.hold(traveler.to, traveler.cell)
        if self.body.owned and self._is_walled(traveler.to or traveler.cell):
            self.settle()
        if not traveler.is_detour:
            traveler.way = []

    def _is_walled(self, cell: Cell) -> bool:
        body = self.cell_body
        x, y = body.center_of(cell)
        half = self._clearance()
        return body.space.overlaps(x, y, half, half, body.mask)

    def observe(self, at: Place, sized: bool, dt: float) -> None:
        body = self.cell_body
        body.put(at, False, dt)
        body.by_turns, self.traveler.shunned = False, ()
        if max(abs(at.x - self.x), abs(at.y - self.y)) > 0.5 * body.space.tile:
            self._stand_in(body.cell_at(at.x, at.y))  # The game has moved it, or refused to.

    def go_to(self, x: float, y: float, z: float, speed: float, dt: float, within: float) -> int:
        body, traveler = self.cell_body, self.traveler
        goal = body.cell_at(x, y)
        if traveler.put_off and traveler.to is not None:
            traveler.search(self.fields(), traveler.put_off)
        for _ in range(MOST_HANDOVERS):
            dx, dy, body.spare = x - self.x, y - self.y, dt
            if dx * dx + dy * dy <= within * within:
                return DONE
            if traveler.to is None:
                if traveler.cell == goal:
                    return DONE
                if speed == 0.0 or dt <= INSTANT or body.shove_left > 0.0:
                    return RUNNING
                to = traveler.next_cell(self.fields(), goal)
                if to is None:
                    return self._wait(goal, speed, dt)
                self._set_off(to)
            dt = self._advance(speed, dt)
            if traveler.to is not None or body.blocked:
                break
        return RUNNING

    def _wait(self, goal: Cell, speed: float, dt: float) -> int:
        body, traveler = self.cell_body, self.traveler
        if traveler.put_off:
            return RUNNING
        if traveler.wants is None:
            return DONE if traveler.has_way else FAILED
        traveler.wait(1.0 if body.by_turns else speed * dt / body.space.tile)
        if traveler.wants == traveler.end and (
            goal in traveler.shunned or traveler.waited >= _PATIENCE
        ):
            return DONE if traveler.has_way else FAILED
        body.blocked = True
        return RUNNING

    def _set_off(self, to: Cell) -> None:
        """At a shut door it only leans on it, so that it is opened."""
        body, cell = self.cell_body, self.traveler.cell
        body.way_x, body.way_y = float(to[0] - cell[0]), float(to[1] - cell[1])
        tile = body.space.tile
        dx, dy, half = body.way_x * tile, body.way_y * tile, self._clearance()
        if self.opens_doors and body.space.sweep(self.x, self.y, half, half, dx, dy, DOOR) < 1.0:
            body.blocked = True
        else:
            self.traveler.set_off(to)

    def _advance(self, speed: float, dt: float) -> float:
        """Go on toward the next cell, and return the time that is left on getting there."""
        body, traveler = self.cell_body, self.traveler
        if traveler.to is None:
            return 0.0
        self.pace = speed or self.pace
        if body.by_turns:
            return 0.0
        x, y = body.center_of(traveler.to)
        dx, dy = x - self.x, y - self.y
        left = sqrt(dx * dx + dy * dy)
        if left > 0.0 and body.shove_left <= 0.0:
            body.way_x, body.way_y = dx, dy
            body.face(dx, dy, dt)
        if speed * dt < left - body.space.skin:
            x, y, time = self.x + dx * speed * dt / left, self.y + dy * speed * dt / left, dt
        else:
            time = min(left / speed, dt) if speed else 0.0
            traveler.hold(traveler.to, None)
        body.x, body.y = body.x + x - self.x, body.y + y - self.y
        self.x, self.y = x, y
        self.spent += time
        return dt - time

    def move(self, dx: float, dy: float, speed: float, dt: float) -> None:
        """Take the free move that is nearest to a direction. With none ahead, it is blocked."""
        body, traveler = self.cell_body, self.traveler
        body.set_facing(dx, dy)
        while dt > INSTANT and speed > 0.0 and (dx != 0.0 or dy != 0.0) and not body.blocked:
            if traveler.to is None:
                to = self._cell_toward(dx, dy, self.board(), 0.3)
                if to is None:
                    body.blocked = body.bumped = True
                    return
                self._set_off(to)
            dt = self._advance(speed, dt)

    def charge(self, dx: float, dy: float, speed: float, dt: float) -> None:
        self.move(dx, dy, speed, dt)

    def _cell_toward(self, dx: float, dy: float, board: Board, least: float) -> Cell | None:
        """``least`` is the cosine of the widest angle from the direction that will do."""
        (col, row), best = self.traveler.cell, None
        least *= sqrt(dx * dx + dy * dy)
        for cell in board.moves_from((col, row)):
            across, along = cell[0] - col, cell[1] - row
            ahead = (across * dx + along * dy) / sqrt(across * across + along * along)
            if ahead > least and self.traveler.is_free(cell):
                best, least = cell, ahead
        return best

    def finish(self, dt: float) -> None:
        body, traveler = self.cell_body, self.traveler
        was_unseated = traveler.is_unseated and traveler.last_tick > 0
        traveler.note_tick()
        if was_unseated and traveler.is_unseated and traveler.to is None:
            self._make_for_a_seat()
        if body.by_turns:
            self._finish_turn()
        else:
            self._finish_tick(dt)
        body.struck = body.by_turns and self.has_struck()
        traveler.was_moving = body.step_x != 0.0 or body.step_y != 0.0
        self.spent, body.bumped = 0.0, body.blocked

    def _make_for_a_seat(self) -> None:
        to, tile = self.traveler.way_to_a_seat(self.board()), self.body.space.tile
        if to is not None:
            self.traveler.forget()
            self._set_off(to)
            self.pace = tile if self.cell_body.by_turns else self.traveler.owner.speed or tile

    def _finish_tick(self, dt: float) -> None:
        body, traveler = self.cell_body, self.traveler
        if body.shove_left > 0.0:
            self._be_thrown(dt - self.spent)
        elif traveler.to is not None and dt - self.spent > INSTANT:
            self._advance(self.pace if traveler.owner.speed_scale else 0.0, dt - self.spent)
        if body.owned:
            body.x, body.y = self.x, self.y
            body.step_x, body.step_y = self.x - body.start_x, self.y - body.start_y
        else:
            most = max(self.pace, traveler.owner.speed) * dt
            step_on_rails(body, self.x, self.y, body.space.tile / 16.0, most)

    def _be_thrown(self, dt: float) -> None:
        """It finishes any move, and then goes by whole cells: at least one, if there is room."""
        body, traveler = self.cell_body, self.traveler
        speed = sqrt(body.shove_x * body.shove_x + body.shove_y * body.shove_y)
        while dt > INSTANT and body.shove_left > 0.0:
            if traveler.to is None:
                cells = floor(speed * body.shove_left / body.space.tile + 0.5)
                self._throw_one_cell()
                if traveler.to is not None and cells > 1:
                    body.shove_left = (cells - 1) * body.space.tile / speed
            dt = self._advance(max(speed, self.pace, 4.0 * body.space.tile), dt)

    def _throw_one_cell(self) -> None:
        body = self.cell_body
        half = self._clearance()
        board = self._boards.board(body.mask, half, body.diagonal)  # Hazards don't stop a throw.
        to, body.shove_left = self._cell_toward(body.shove_x, body.shove_y, board, 0.7), 0.0
        if to is not None:
            self.traveler.forget()
            self.traveler.set_off(to)

    def _finish_turn(self) -> None:
        body, traveler = self.cell_body, self.traveler
        if body.shove_left > 0.0:
            traveler.hold(traveler.cell, None)
            self._throw_one_cell()
        elif traveler.to is not None:
            self.saved_up += min(self.pace / body.space.tile, 1.0)
            if self.saved_up >= 1.0 - INSTANT and not self.has_struck():
                self.saved_up -= 1.0
                body.set_facing(body.way_x, body.way_y)
            else:
                self.saved_up = min(self.saved_up, 1.0)
                traveler.way += [traveler.to] if traveler.way else []
                traveler.hold(traveler.cell, None)
                body.way_x = body.way_y = 0.0
        (col, row), to = traveler.cell, traveler.to or traveler.cell
        traveler.hold(to, None)
        body.step_x, body.step_y = (to[0] - col) * body.space.tile, (to[1] - row) * body.space.tile
        body.x, body.y = self.x, self.y = body.center_of(to)

    def has_struck(self) -> bool:
        """Whether this turn has gone on a blow."""
        events = self.traveler.owner.events
        return events is not None and any(type(event) in _BLOWS for event in events)

    def may_strike(self) -> bool:
        return not (self.cell_body.by_turns and (self.traveler.is_unseated or self.has_struck()))

    def start_of_swing(self, moment: float) -> float:
        """By turns, it starts just inside its turn, so a wind-up of 1 lands in the next one."""
        turn_began = self.traveler.owner.clock - 1.0
        return max(moment, turn_began + 1e-6) if self.cell_body.by_turns else moment

    def stop(self) -> None:
        self.traveler.forget()

    def can_reach(self, x: float, y: float) -> bool:
        """Until the budget has paid for the answer, it hopes so."""
        fields = self.fields()
        field = fields.to(fields.board.clamp(self.cell_body.cell_at(x, y)))
        return field.of(fields.board.clamp(self.traveler.cell)) is not None or not field.is_whole()

    def way_to_flee(self, x: float, y: float, far_enough: float) -> Point | None:
        body, traveler, fields = self.cell_body, self.traveler, self.fields()
        field = fields.to(fields.board.clamp(body.cell_at(x, y)))
        way = way_away(fields.board, field, traveler.to or traveler.cell, traveler.is_free)
        return body.center_of(way[-1]) if way else None

    def times_put_off(self) -> int:
        return self.traveler.put_off

    def can_pick_places(self) -> bool:
        return True

    def hindrance(self) -> str:
        return "" if self.traveler.has_way else "no open cells lead there"

    def wall_ahead(self) -> str:
        return ""  # It never walks into anything, since it stops short.

    def stopped_by(self) -> str:
        traveler = self.traveler
        if not self.body.blocked:
            return ""
        if traveler.yields:
            return "a stop, to let another by"
        other = None if traveler.wants is None else traveler.holder_of(traveler.wants)
        if other is None:
            return "a cell that it can't enter"
        return f"the cell at {traveler.wants}, which enemy {other.owner.id} is in"

    def goal(self) -> Point:
        return self.cell_body.center_of(self.traveler.goal or self.traveler.cell)

    def plan(self) -> list[list[Point]]:
        traveler, body = self.traveler, self.cell_body
        start = traveler.to or traveler.cell
        cells = traveler.way or traveler.shortest_way(self.fields(), start)
        return [[(body.x, body.y), *map(body.center_of, (start, *cells[::-1]))]] if cells else []

    def take_settings(self, model: Any) -> None:
        super().take_settings(model)
        self.cell_body.diagonal = model.cell_body.diagonal

    def after_load(self, facts: Facts) -> None:
        if "cells" not in facts:  # Its kind moved freely when it was saved.
            self.settle()


declare(
    CellNavigator,
    {
        "cells": Nested("traveler"),
        "on_line": slots("x", "y"),
        "pace": "pace",
        "saved_up": "saved_up",
    },
    loaded=CellNavigator.after_load,
    not_state=("_boards", "_fields", "cell_body"),
    parts=("traveler",),
)
