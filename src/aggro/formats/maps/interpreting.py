"""Turning a ``RawMap`` into a ``GameMap``: who is in it, what it is made of, and the report."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import replace

from aggro.base.errors import FileError, warn
from aggro.formats import limits
from aggro.formats.maps.actors import Cast, objects_from_tiles
from aggro.formats.maps.building import Attempt, LevelBuilder
from aggro.formats.maps.choices import Choices
from aggro.formats.maps.clues import kind_of
from aggro.formats.maps.coordinates import Coordinates
from aggro.formats.maps.game_map import GameMap, SpawnPoint
from aggro.formats.maps.leftovers import Leftovers, empty_layers
from aggro.formats.maps.markers import MarkerMaker
from aggro.formats.maps.platforms import add_platforms, moving_platforms
from aggro.formats.maps.raw_map import MapObject, MapPart, RawMap, Shape
from aggro.formats.maps.report import Finding, Guess, summarize
from aggro.formats.maps.routes import Routes
from aggro.formats.maps.trial import Trouble
from aggro.level.level import YAxis

_OPTIONAL_PAIRINGS = limits.PAIRINGS // 100


def interpret(raw: RawMap, choices: Choices, y: YAxis, view: str | None, scale: float) -> GameMap:
    parts = raw.parts({number for choice in choices.values() for number in choice.ids})
    for choice in choices.values():
        choice.check(raw, parts)
    parts = objects_from_tiles(raw, parts, choices)
    routes = Routes(raw, choices, scale)
    cast = Cast(raw, choices, routes)
    walked = routes.used_by(cast.enemies)
    coordinates = Coordinates(
        y != "down", scale, raw.tile, raw.height, raw.projection, raw.screen_corner,
        raw.screen_height,
    )  # fmt: skip
    platforms = moving_platforms(raw, cast.roles)
    apart = {*walked, *platforms}
    ground = [part for part in parts if part not in apart]
    built = LevelBuilder(raw, ground, cast, choices, view, y, coordinates).build()
    if built.fault and cast.try_other_players(built.trial.is_buried):
        built = LevelBuilder(raw, ground, cast, choices, view, y, coordinates).build()
    terrain = built.terrain
    _report_missing(raw, parts, needed=not terrain.solid and "solid" not in choices)
    walks, route_findings = routes.assign(cast.enemies, terrain.view)

    roles = dict.fromkeys(routes.waypoints, "waypoint") | cast.roles
    walks |= _routes_of_others(routes, [t for t in raw.objects if t not in roles], terrain.view)
    maker = MarkerMaker(raw, coordinates)
    made = {o: maker.marker(o, roles.get(o, ""), walks.get(o) or o.line) for o in raw.objects}
    built.level.markers = list(made.values())
    spawns = tuple(
        SpawnPoint(made[e], maker.points(walks.get(e)), e in walks and walks[e].closed)
        for e in cast.enemies
    )
    findings = [*terrain.findings, *cast.findings, *route_findings]
    findings += _route_parts(raw, findings, walked | routes.on_routes(cast.enemies, walks))
    findings += add_platforms(built.level, raw, platforms, cast.enemies, coordinates, scale)
    used = {finding.part for finding in findings}
    leftovers = Leftovers(raw, terrain.solid, choices, has_player=cast.player is not None)
    findings += leftovers.findings((part for part in parts if part not in used), cast.enemies)
    guesses = (*_with_fault(built, findings, cast, choices), *empty_layers(raw, parts))
    player = made[cast.player] if cast.player else None
    return GameMap(built.level, terrain.view, player, spawns, guesses, coordinates)


def _route_parts(
    raw: RawMap, findings: Iterable[Finding], in_routes: set[MapObject]
) -> list[Finding]:
    unreported = in_routes - {finding.part for finding in findings}
    why = "it is called a route, or a property refers to it"
    return [Finding("routes", obj, why) for obj in raw.objects if obj in unreported]


def _with_fault(
    built: Attempt, findings: Sequence[Finding], cast: Cast, choices: Choices
) -> list[Guess]:
    """The guesses. If the map doesn't bear them out, those that may be to blame aren't sure."""
    guesses, fault = built.terrain.guesses, built.fault
    if fault is None or not built.terrain.solid:
        return [*guesses, *summarize(findings)]
    # A missing floor is the fault of what was left open, and any other trouble of what wasn't.
    suspects = {"not solid", "ignored"} if fault.trouble is Trouble.FLOATING else {"solid", "fence"}
    if "solid" in choices:
        suspects.clear()
    for role, actors in ("player", [cast.player]), ("spawns", cast.enemies):
        if role not in choices and not set(actors).isdisjoint(fault.actors):
            suspects.add(role)
    if fault.trouble is not Trouble.SEALED:
        advice = f", but {fault}. If the view is wrong, pass view='top'"
        guesses = [
            replace(g, why=g.why + advice, sure=False) if g.sure and g.what == "side" else g
            for g in guesses
        ]
    doubted = (
        each._replace(why=f"{each.why}, but {fault}", sure=False) if each.role in suspects else each
        for each in findings
    )
    return [*guesses, *summarize(doubted)]


def _routes_of_others(
    routes: Routes, objects: list[MapObject], view: str | None
) -> dict[MapObject, Shape]:
    """Find routes for other named objects too, since ``populate`` may make enemies of them."""
    named = [obj for obj in objects if (obj.name or kind_of(obj)) and not obj.line]
    points = sum(len(obj.line.points) for obj in routes.unused_lines() if obj.line)
    return routes.assign(named, view)[0] if len(named) * points <= _OPTIONAL_PAIRINGS else {}


def _report_missing(raw: RawMap, parts: list[MapPart], *, needed: bool) -> None:
    """Warn of each missing tileset, or raise an error if the walls can't be found without it."""
    used = {part.tile.missing for part in parts if part.tile}
    for name in raw.missing:
        if needed and name in used:
            raise FileError(
                f"{raw.path}: the tileset {name} is missing, and nothing else says what is "
                "solid. Put it back, or name the walls with solid=."
            )
        lost = " Any collision shapes and properties in it are left out." if name in used else ""
        warn(f"{raw.path}: the tileset {name} is missing.{lost}")
