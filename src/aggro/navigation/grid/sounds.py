"""How far a noise travels round walls. All who listen share a flow field that spreads from it."""

from __future__ import annotations

from aggro.base.numeric import INFINITY
from aggro.base.polygon import Point
from aggro.navigation.grid.budget import ERRANDS, FIELD_WORK, PathBudget
from aggro.navigation.grid.flow import FlowField
from aggro.navigation.grid.pathfinder import UNPRICED, length_of

NOT_YET = -1.0
_SOUNDS_KEPT = 6


def way_of_sound(budget: PathBudget, noise: Point, ear: Point, mask: int, longest: float) -> float:
    """The length of a way to an ear, or ``NOT_YET`` if that must be asked again in the next step.

    It is infinity if the shortest is well over ``longest``.
    """
    if budget.errands <= 0:
        return NOT_YET
    paths = budget.paths
    paths.fit(0.0, 0.0, mask | UNPRICED)
    budget.drop_stale_fields()
    swept, has_pieces = paths.work, bool(paths.probe.cells.pieces)
    length = _wide_way(budget, noise, ear, longest) if has_pieces else INFINITY
    if length > longest:
        length = _shortest_way(budget, noise, ear, longest)
    budget.charge_errand(5 + paths.work - swept)
    return length


def _wide_way(budget: PathBudget, noise: Point, ear: Point, longest: float) -> float:
    """A way through whole empty cells. Among off-grid walls, it is far cheaper to find."""
    first = budget.paths.foothold(noise[0], noise[1], True)
    last = budget.paths.foothold(ear[0], ear[1], True)
    if first is None or last is None:
        return INFINITY
    field = _field_from(budget, first, False)
    node = field.grid.square_at(last[0], last[1])
    tile = field.grid.cells.tile
    if not _settles(budget, field, node, 1.2 * longest + 3.0 * tile):
        return NOT_YET
    if not field.covers(node):
        return INFINITY
    length = length_of([noise, first, (field.x, field.y)]) + length_of([last, ear])
    length += field.distance(node)
    return length if length <= longest else _straightened(budget, field, node, ear, [first, noise])


def _shortest_way(budget: PathBudget, noise: Point, ear: Point, longest: float) -> float:
    field = _field_from(budget, noise, True)
    grid, before = field.grid, field.grid.work
    nodes = grid.entrances(ear[0], ear[1])
    budget.charge_errand(grid.work - before)
    if not nodes:
        return INFINITY
    node, tile = field.best_of(nodes), grid.cells.tile
    # A way from square to square is up to 8% longer than it is once it has been straightened.
    if not _settles(budget, field, node, 1.1 * longest + 3.0 * tile):
        return NOT_YET
    node = field.best_of(nodes)
    length = field.distance(node)
    if length == INFINITY or length + 4.0 * tile <= longest:
        return length  # Only a near thing needs more care.
    return _straightened(budget, field, node, ear, [noise])


def _straightened(
    budget: PathBudget, field: FlowField, node: int, ear: Point, last: list[Point]
) -> float:
    """The length of a field's way from an ear and on to the last points, once it is pulled taut."""
    points, grid, before = [ear], field.grid, field.grid.work
    field.descend(node, grid.size, points)
    budget.charge_errand(2 * len(points) + (grid.work - before) // 3)
    points += [(field.x, field.y), *last]
    return length_of(budget.paths.straighten(budget.paths.straighten(points)))


def _settles(budget: PathBudget, field: FlowField, node: int, radius: float) -> bool:
    """Spread a field as the budget allows. Returns whether it has got to a node or a radius."""
    if not field.covers(node) and field.radius() <= radius:
        before, is_exact = field.work, field.size[3]
        if is_exact and budget.has_spare():
            field.spread(node, budget.left, radius)
            budget.charge(field.work - before)
        else:
            # An exact field is long work, and mustn't hold up those who are quick to answer.
            field.spread(node, budget.errands - (ERRANDS // 2 if is_exact else 0), radius)
            budget.charge_errand(field.work - before)
    return field.covers(node) or field.radius() > radius


def _field_from(budget: PathBudget, place: Point, is_exact: bool) -> FlowField:
    """A field from a noise. One from just beside it will do, as for a run of footsteps."""
    paths, (x, y) = budget.paths, place
    grid = paths.grid(is_exact)
    for field in budget.sounds:
        is_near = length_of([place, (field.x, field.y)]) <= grid.cells.tile
        if is_near and field.size == grid.key and paths.is_clear(x, y, field.x, field.y):
            budget.sounds.remove(field)
            break
    else:
        field = FlowField(grid, x, y)
        budget.charge_errand(FIELD_WORK)
    budget.sounds = [*budget.sounds[1 - _SOUNDS_KEPT :], field]
    return field
