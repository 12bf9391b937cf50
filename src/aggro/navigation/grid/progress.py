"""How far a search or a flow field has got, as plain data for snapshots and saves.

Either can be as large as the level, so only its progress is kept. Doing the same amount of work on
the same cells brings a new one to the same point.
"""

from __future__ import annotations

from typing import Any

from aggro.navigation.grid.flow import FlowField
from aggro.navigation.grid.navgrid import NavGrid
from aggro.navigation.grid.pathfinder import Pathfinder
from aggro.navigation.grid.search import GridSearch
from aggro.state.declaration import state_slots

Progress = dict[str, Any]


def progress_of(owner: GridSearch | FlowField) -> Progress:
    return {name: getattr(owner, name) for name in state_slots(type(owner))}


def _set_progress(owner: GridSearch | FlowField, progress: Progress) -> None:
    for name in state_slots(type(owner)):
        setattr(owner, name, progress[name])


def search_progress(search: GridSearch, is_up_to_date: bool) -> Progress:
    return progress_of(search) | {"size": search.grid.key, "is_up_to_date": is_up_to_date}


def search_from(paths: Pathfinder, progress: Progress) -> GridSearch:
    ends = [progress[name] for name in ("x", "y", "goal_x", "goal_y", "makes_do", "longest")]
    search = GridSearch(_grid(paths, progress["size"]), *ends)
    if progress["is_up_to_date"]:  # Otherwise it will be dropped before it is used.
        search.advance(progress["work"] - search.work)
    _set_progress(search, progress)
    return search


def fields_from(
    paths: Pathfinder, progress: list[Progress], spare: list[FlowField], is_up_to_date: bool
) -> list[FlowField]:
    """Rebuild saved fields. Any of the current ones in ``spare`` may be reused to save work."""
    grids = {field.size: field.grid for field in spare}  # Fields of one size share a grid.
    fields = []
    for wanted in progress:
        size = wanted["size"]
        if size not in grids:
            grids[size] = _grid(paths, size)
        field = next((each for each in spare if each.can_spread_to(wanted)), None)
        if field is None:
            field = FlowField(grids[size], wanted["x"], wanted["y"])
        else:
            spare.remove(field)
        if is_up_to_date:
            field.spread_to(wanted)
        _set_progress(field, wanted)
        fields.append(field)
    return fields


def _grid(paths: Pathfinder, size: tuple[float, float, int, bool]) -> NavGrid:
    paths.fit(size[0], size[1], size[2])
    return paths.grid(size[3])
