"""Filling a world with the enemies that its level's markers call for."""

from __future__ import annotations

from collections.abc import Mapping
from types import SimpleNamespace
from typing import TYPE_CHECKING, Any, NamedTuple

from aggro.base import checks
from aggro.base.errors import AggroError, show, suggest, warn
from aggro.base.vector import Vec
from aggro.crowd.squad import Squad
from aggro.definitions.forms import form_of
from aggro.definitions.origins import origin_of, variant
from aggro.definitions.reading import override
from aggro.enemy.enemy import Enemy
from aggro.enemy.enemy_type import EnemyType
from aggro.kinds.walker import Walker
from aggro.level.markers import Marker, map_role
from aggro.level.route import Route
from aggro.world.marker_settings import describe, given, kind_name, overrides

if TYPE_CHECKING:
    from aggro.world.world import World

_ANGLES = {"right": 0, "up": 90, "left": 180, "down": 270}
_ANGLES |= {"east": 0, "north": 90, "west": 180, "south": 270}


class Placement(NamedTuple):
    """All that one marker asks for."""

    marker: Marker
    kind: EnemyType
    at: Any
    route: Route | None
    facing: Any
    squad: str | None


def populate(world: World, kinds: Any) -> list[Enemy]:
    return spawn_at(world, match_kinds(world.level.markers, kinds))


def match_kinds(
    markers: list[Marker], kinds: Any, fallback: str | None = None
) -> list[tuple[Marker, EnemyType]]:
    """Each marker that calls for an enemy, with its kind, or with ``fallback`` if it names none."""
    if isinstance(kinds, EnemyType):
        pairs = [(marker, kinds) for marker in markers if map_role(marker) in ("spawn", "vacant")]
        if not pairs:
            warn('No marker is known to be an enemy\'s. Name them: populate({"guard": ...}).')
        return pairs
    if not isinstance(kinds, Mapping):
        raise AggroError(f"kinds must be an EnemyType, or a dict of them, not {show(kinds)}.")
    for key, kind in kinds.items():
        checks.instance_of(EnemyType)(f"The kind {checks.text('Each name in kinds', key)!r}", kind)
    pairs, unknown = [], dict[str, Marker]()
    for marker in markers:
        name = kind_name(marker, kinds)
        if name is None and map_role(marker) == "spawn":
            unknown.setdefault(marker.type or marker.name or marker.layer, marker)
            name = fallback
        if name is not None:
            pairs.append((marker, kinds[name]))
    for label, marker in unknown.items():
        fate = "left out" if fallback is None else f"played by {fallback!r}"
        warn(f"{describe(marker)} names no kind, so any like it is {fate}. {suggest(label, kinds)}")
    if not (pairs or unknown or fallback):
        warn(f"No marker names a kind. Give an object the type of one. {suggest('', kinds)}")
    return pairs


def placements(pairs: list[tuple[Marker, EnemyType]]) -> list[Placement]:
    """What each marker asks for. Markers with the same overrides share one kind."""
    made: dict[tuple[int, str], EnemyType] = {}
    found = []
    for marker, kind in pairs:
        key = (id(kind), repr(marker.properties))
        try:
            if key not in made:
                changes = overrides(marker, kind)
                alike = (id(kind), repr(list(changes.items())))
                made[key] = made[alike] = made.get(alike) or variant(kind, changes)
            found.append(_placement(marker, made[key]))
        except AggroError as error:
            raise AggroError(f"{describe(marker)}: {error}") from None
    return found


def spawn_at(world: World, pairs: list[tuple[Marker, EnemyType]]) -> list[Enemy]:
    """Spawn all of them or, if one is wrong, none."""
    planned, enemies = placements(pairs), []
    for each in planned:
        try:
            enemies.append(world.spawn(each.kind, each.at, route=each.route, facing=each.facing))
        except AggroError as error:
            for enemy in enemies:
                enemy.remove()
            raise AggroError(f"{describe(each.marker)}: {error}") from None
        enemies[-1].data = each.marker
    squads: dict[str, Squad] = {}
    for each, enemy in zip(planned, enemies, strict=True):
        if each.squad is not None:
            if each.squad not in squads:
                squads[each.squad] = _squad(world, each.kind, each.squad)
            squads[each.squad].add(enemy)
    return enemies


def _placement(marker: Marker, kind: EnemyType) -> Placement:
    props = given(marker)
    facing = props.get("facing")
    if isinstance(facing, str):
        facing = _ANGLES[checks.choice("facing", facing.lower(), _ANGLES)]
    elif isinstance(facing, Vec):  # It refers to a place.
        facing = facing - marker.position
    squad = None if "squad" not in props else str(props["squad"])
    return Placement(marker, kind, _start(marker, kind), _route(marker, props), facing, squad)


def _start(marker: Marker, kind: EnemyType) -> Any:
    """Its place or, for a walker that has no size of its own, its rectangle."""
    if marker.points:
        return marker.points[0]
    if not (isinstance(kind, Walker) and kind.size is None and all(marker.size)):
        return marker.position
    (x, y), (width, height) = marker.position[:2], marker.size[:2]
    if marker._route == ((x - width / 2, y), (x + width / 2, y)):
        width = height  # The rectangle is its patrol range, and not its body.
    return SimpleNamespace(
        left=x - width / 2, right=x + width / 2, top=y - height / 2, bottom=y + height / 2
    )


def _route(marker: Marker, props: Mapping[str, Any]) -> Route | None:
    points = marker._route or marker.points
    if not points:
        return None
    route = Route(points, order="loop" if marker._closed else "back_and_forth")
    inner = props["route"] if isinstance(props.get("route"), dict) else {}
    changes = {
        name: value
        for name in ("order", "wait", "look", "arrive")
        for value in (props.get(f"route.{name}", props.get(f"route_{name}", inner.get(name))),)
        if value is not None
    }
    changed: Route = override(route, changes)
    return changed


def _squad(world: World, kind: EnemyType, name: str) -> Squad:
    """The squad of this name in the kind's file, or else one with the usual settings."""
    origin = origin_of(kind)
    squad = origin.names.get(name) if origin else None
    if origin is None or not isinstance(squad, Squad):
        return Squad()
    if len(squad) and squad.members[0].world is not world:
        # An earlier world still has it. The file follows the newest, so that edits reach that.
        form = form_of(Squad)
        squad = origin.names[name] = form.make(form.settings(squad))
    return squad
