"""The forms of bodies and their plans.

A search or a flow field can be as large as the level, so only how far it had got is kept. The
same work on the same cells brings it back to the same point.
"""

from __future__ import annotations

from typing import Any

from aggro.core.state import declared
from aggro.geometry.numeric import INFINITY
from aggro.level.dispatch import Dispatch
from aggro.level.flow import FlowField
from aggro.level.navgrid import NavGrid
from aggro.level.paths import Pathfinder
from aggro.level.search import Search
from aggro.motion.body import Body
from aggro.saving.form import Part, Values, apply_freshness, note_freshness


class BodyForm(Part):
    def read(self, owner: Body, portable: bool) -> Values:
        return note_freshness(super().read(owner, portable), owner.cells.revision)

    def write(self, owner: Body, values: Values) -> None:
        apply_freshness(values, owner.cells.revision)
        super().write(owner, values)


class TopDownBodyForm(BodyForm):
    def read(self, owner: Any, portable: bool) -> Values:
        values = super().read(owner, portable)
        if owner._search is not None:
            grid = owner._search.grid
            size = (grid.half_w, grid.half_h, grid.mask)
            values["_search"] = _progress(owner._search) | {"size": size}
        return values

    def write(self, owner: Body, values: Values) -> None:
        wanted = values["_search"]
        if wanted is not None:
            ends = [wanted[name] for name in ("x", "y", "goal_x", "goal_y", "makes_do")]
            values["_search"] = search = Search(_grid(owner.paths, wanted["size"]), *ends)
            if values["up_to_date"]:  # Otherwise it will be dropped before it is used.
                search.advance(wanted["work"] - search.work)
            _set_progress(search, wanted)
        super().write(owner, values)


class DispatchForm(Part):
    def read(self, owner: Dispatch, portable: bool) -> Values:
        values = note_freshness(super().read(owner, portable), owner.paths.probe.cells.revision)
        return values | {"fields": [_progress(field) for field in owner.fields]}

    def write(self, owner: Dispatch, values: Values) -> None:
        revision = owner.paths.probe.cells.revision
        up_to_date = apply_freshness(values, revision)
        spare = list(owner.fields) if up_to_date and owner.revision == revision else []
        grids = {field.size: field.grid for field in spare}  # Fields of one size share a grid.
        fields = []
        for wanted in values["fields"]:
            size = wanted["size"]
            if size not in grids:
                grids[size] = _grid(owner.paths, size)
            field = _take_begun(spare, wanted) or FlowField(grids[size], wanted["x"], wanted["y"])
            if up_to_date:
                _spread_again(field, wanted)
            _set_progress(field, wanted)
            fields.append(field)
        super().write(owner, values | {"fields": fields})


def _progress(owner: Any) -> Values:
    return {name: getattr(owner, name) for name in declared(owner.__class__)}


def _set_progress(owner: Any, progress: Values) -> None:
    for name in declared(owner.__class__):
        setattr(owner, name, progress[name])


def _grid(paths: Pathfinder, size: tuple[float, float, int]) -> NavGrid:
    paths.fit(*size)
    return paths.grid()


def _take_begun(fields: list[FlowField], wanted: Values) -> FlowField | None:
    """Take out of a list a field that has the same goal, and has gone no farther."""
    for field in fields:
        same = (field.x, field.y, field.size) == (wanted["x"], wanted["y"], wanted["size"])
        behind = field.work <= wanted["work"] and field._bucket <= wanted["_bucket"]
        if same and behind and (field._waiting or not wanted["_waiting"]):
            fields.remove(field)
            return field
    return None


def _spread_again(field: FlowField, wanted: Values) -> None:
    field.spread(-1, wanted["work"] - field.work)
    # Passing an empty bucket is no work. Asked for a node that it covers, it passes just one.
    while field._waiting and (field._bucket < wanted["_bucket"] or not wanted["_waiting"]):
        field.spread(field.grid.entrances(field.x, field.y)[0], INFINITY)
