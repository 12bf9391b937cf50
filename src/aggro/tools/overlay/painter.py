"""What enemies sense and intend, painted with a canvas's primitives and so for any engine."""

from __future__ import annotations

from collections.abc import Callable, Collection, Sequence
from itertools import combinations, pairwise
from math import atan2, dist, hypot
from typing import Any, NamedTuple

from aggro.base.place import Place
from aggro.base.polygon import Point, corners
from aggro.behaviors.attacks import Melee, Ranged
from aggro.behaviors.contact import Contact
from aggro.brain.agent import Agent, agent_of
from aggro.brain.behavior import all_in
from aggro.brain.why.running import Running
from aggro.brain.why.sight import targets_of
from aggro.combat.bullets.bullets import flight_of
from aggro.combat.fighter import Handle, fighter_of
from aggro.crowd.crowd import Crowd
from aggro.enemy.enemy import Enemy
from aggro.kinds.walker import Walker
from aggro.level.level import ground_of, space_of
from aggro.level.route_progress import RouteProgress
from aggro.perception.meter import Meter
from aggro.space.fixtures import Fixtures
from aggro.tools.canvas import Canvas, Color
from aggro.tools.overlay.outlines import border, outline, reached_area, ring, seen_area
from aggro.tools.overlay.walls import DOOR_COLOR, paint_floor, paint_walls

CALM, WARY, ALARMED = (255, 226, 110), (255, 152, 64), (255, 64, 80)
ROUTE, PATH, BODY = (112, 126, 168), (96, 226, 148), (220, 226, 240)
NOISE, BLOW, TARGET = (92, 220, 240), (255, 96, 220), (104, 170, 255)
RAYS = {"jump": (255, 255, 255), "cliff": (70, 130, 255), "sight": (255, 226, 60)}
FIXTURE = (240, 190, 90)
_NOISES_SHOWN = 5


class Subjects(NamedTuple):
    """The enemies to draw, and their crowd, which has their level, noises and any world."""

    crowd: Crowd
    enemies: Sequence[Enemy]


def paint(canvas: Canvas, subjects: Subjects, parts: Collection[str], painters: Any = None) -> None:
    """Paint one part at a time, so that no enemy's cone covers another's label."""
    for name, (for_all, for_each) in (painters or PARTS).items():
        if name in parts:
            if for_all is not None:
                for_all(canvas, subjects)
            for enemy in subjects.enemies:
                if for_each is not None and enemy.alive:
                    for_each(canvas, agent_of(enemy))


def alert_color(enemy: Enemy) -> Color:
    """Red while it sees a target, orange while it remembers one, and otherwise pale yellow."""
    return ALARMED if enemy.sees_target else WARY if enemy.target is not None else CALM


def _dimmed(color: Color, share: float) -> Color:
    return tuple(round(part * share) for part in color)


def _in_view(canvas: Canvas, body: Place, margin: float) -> bool:
    x0, y0, x1, y1 = canvas.view
    margin += body.half_w + body.half_h
    return x0 - margin <= body.x <= x1 + margin and y0 - margin <= body.y <= y1 + margin


def _dashed(canvas: Canvas, points: list[Point], color: Color) -> None:
    for dash in range(0, len(points) - 1, 2):
        canvas.line(points[dash : dash + 2], color)


def _senses(canvas: Canvas, me: Agent) -> None:
    body, color = me.body, alert_color(me.actor)
    x0, y0, x1, y1 = canvas.view
    farthest = 1.01 * hypot(max(body.x - x0, x1 - body.x), max(body.y - y0, y1 - body.y))
    for view in me.perception.sight.finding:
        if _in_view(canvas, body, view.squared**0.5):
            area = seen_area(me, view, farthest)
            canvas.polygon(area, (*color, 14 if _is_everywhere(area, body, farthest) else 58))
            canvas.line(border(area), _dimmed(color, 5 / 9))


def _is_everywhere(area: list[Point], body: Place, farthest: float) -> bool:
    """An all-seeing sense is painted faintly, or a few of them would hide the game."""
    runs = [hypot(x - body.x, y - body.y) for x, y in area[1:]]
    return min(runs) > 0.999 * farthest and dist(area[1], area[-1]) < 0.001 * farthest


def route_legs(progress: RouteProgress) -> list[tuple[int, int]]:
    """The pairs of points that it may walk between."""
    route, indexes = progress.route, range(progress.count())
    if route.links is not None:
        return [(start, end) for start, ends in enumerate(route.links) for end in ends]
    if route.order == "loop":
        return list(pairwise([*indexes, 0]))
    if route.order == "random" and len(indexes) <= 12:
        return list(combinations(indexes, 2))
    return list(pairwise(indexes)) if route.order in ("back_and_forth", "once") else []


def _routes(canvas: Canvas, me: Agent) -> None:
    progress = me.route
    if progress is not None:
        points = list(zip(progress.numbers[::3], progress.numbers[1::3], strict=True))
        for start, end in route_legs(progress):
            canvas.line([points[start], points[end]], ROUTE)
        for index, point in enumerate(points):
            canvas.dot(point, 4 if index == progress.index else 2.5, ROUTE)


def _paths(canvas: Canvas, me: Agent) -> None:
    seen = me.perception
    for line in me.navigator.plan():
        canvas.line(line, PATH, 2)
    if isinstance(me.leader, Handle):
        leader = fighter_of(me.leader).body
        canvas.line([(me.body.x, me.body.y), (leader.x, leader.y)], ROUTE)
    if seen.remembers and not seen.sees:
        canvas.dot((seen.x, seen.y), 4, WARY)
    if me.actor.kind.leash is not None and seen.remembers:
        _dashed(canvas, ring((me.anchor[0], me.anchor[1]), me.actor.kind.leash, 96), WARY)


def _arcs(canvas: Canvas, me: Agent) -> None:
    if isinstance(me.actor.kind, Walker) and _in_view(canvas, me.body, _width(canvas)):
        for arc in Walker.inspect(me.actor).arcs:
            canvas.line(arc, PATH, 2)
            canvas.dot(arc[-1], 3, PATH)


def _width(canvas: Canvas) -> float:
    return canvas.view[2] - canvas.view[0]


def _rays(canvas: Canvas, me: Agent) -> None:
    body, seen = me.body, me.perception
    if not isinstance(me.actor.kind, Walker):
        if seen.sees:
            canvas.line([(body.x, body.y), (seen.x, seen.y)], ALARMED)
    elif _in_view(canvas, body, _width(canvas)):
        # Sight goes first: it is the longest, and lies along the level jump ray.
        for ray in reversed(Walker.inspect(me.actor).rays):
            color = ALARMED if ray.kind == "sight" and ray.found else RAYS[ray.kind]
            canvas.line([ray.start, ray.end], color)
            if ray.found:
                canvas.dot(ray.end, 3, color)


def _walls(canvas: Canvas, subjects: Subjects) -> None:
    paint_walls(canvas, space_of(subjects.crowd.level).cells)
    _fixtures(canvas, space_of(subjects.crowd.level).fixtures)
    if ground_of(subjects.crowd.level).has_floors:
        first = fighter_of(subjects.enemies[0]).body if subjects.enemies else None
        paint_floor(canvas, subjects.crowd.level, first)
    for door in subjects.crowd.level.doors:
        if door.open:  # One that is shut is among the walls.
            x, y, width, height = door.rect
            frame = corners((x, y, x + width, y + height))
            canvas.line([*frame, frame[0]], _dimmed(DOOR_COLOR, 0.5))


def _fixtures(canvas: Canvas, fixtures: Fixtures) -> None:
    """Paint each moving platform with its track, dimly if it is inert, and each spring."""
    for track, (x, y, _) in zip(fixtures.tracks, fixtures.positions, strict=True):
        frame = corners((x - track.half_w, y - track.half_h, x + track.half_w, y + track.half_h))
        canvas.line([track.a, track.b], ROUTE)
        canvas.line([*frame, frame[0]], _dimmed(FIXTURE, 0.4) if track.inert else FIXTURE, 2)
    for spring in fixtures.springs:
        canvas.polygon(corners(spring[:4]), (*FIXTURE, 160))


def noises_shown(subjects: Subjects) -> list[Any]:
    return [] if subjects.crowd.noises is None else subjects.crowd.noises.latest[-_NOISES_SHOWN:]


def _noises(canvas: Canvas, subjects: Subjects) -> None:
    """Paint the latest few noises. They can't fade with time, as enemies may share no clock."""
    noises = noises_shown(subjects)
    for age, noise in enumerate(noises, 1 - len(noises)):
        if _in_view(canvas, noise, noise.loudness):
            color = _dimmed(NOISE, 1.0 - 0.16 * abs(age))
            _dashed(canvas, ring((noise.x, noise.y), noise.loudness, 64), color)
            canvas.dot((noise.x, noise.y), 3, color)


def _hit_zones(canvas: Canvas, me: Agent) -> None:
    body = me.body
    heading = atan2(body.facing_y, body.facing_x)
    for attack, swinging in _attacks_of(me):
        if isinstance(attack, Contact):
            if _in_view(canvas, body, 0.0):
                canvas.polygon(outline(body), (*BLOW, 70))
        elif body.takes_turns():
            continue  # Its reach is a count of moves, which no round area shows.
        elif _in_view(canvas, body, attack.reach):
            limits = (attack.degrees, attack.width) if isinstance(attack, Melee) else (None, None)
            area = reached_area(body, heading, attack.reach, *limits)
            color = BLOW if swinging else _dimmed(BLOW, 0.7)
            if isinstance(attack, Ranged):
                _dashed(canvas, border(area), color)
            else:
                canvas.polygon(area, (*BLOW, 130 if swinging else 36))
                canvas.line(border(area), color)


def _attacks_of(me: Agent) -> list[tuple[Any, bool]]:
    """Each attack in its brain or yielded by its script, and whether it is being swung."""
    running = list(Running(me.mind.machine, me.mind.memory).walk())
    swung = [each.node.definition for each in running if each.memory is me.swing]
    found = [*all_in(me.actor.kind.brain), *(each.node.definition for each in running)]
    attacks = {id(each): each for each in found if isinstance(each, Melee | Ranged | Contact)}
    return [(attack, attack in swung) for attack in attacks.values()]


def _bullets(canvas: Canvas, subjects: Subjects) -> None:
    if (world := subjects.crowd.world) is not None:
        magazine, (x0, y0, x1, y1) = flight_of(world.bullets).magazine, canvas.view
        for row in range(magazine.count):
            x, y = magazine.positions[2 * row], magazine.positions[2 * row + 1]
            radius = magazine.rounds[row].radius
            if x0 - radius <= x <= x1 + radius and y0 - radius <= y <= y1 + radius:
                canvas.dot((x, y), max(radius * canvas.scale, 1.5), BLOW)


def _bodies(canvas: Canvas, me: Agent) -> None:
    body = me.body
    if _in_view(canvas, body, 0.0):
        front = (body.x + body.facing_x * body.half_w, body.y + body.facing_y * body.half_h)
        canvas.line(outline(body), BODY)
        canvas.line([(body.x, body.y), front], BODY)
        canvas.dot((body.x, body.y), 2, BODY)


def targets_shown(subjects: Subjects) -> list[Place]:
    if (world := subjects.crowd.world) is not None:
        return [fighter_of(target).body for target in world.targets]
    viewers = {id(me.shown): me for me in map(agent_of, subjects.enemies) if me.alive}
    return [target for me in viewers.values() for target in targets_of(me)]


def _targets(canvas: Canvas, subjects: Subjects) -> None:
    """Paint the targets as aggro reads them, so that a wrong rect or offset can be seen."""
    for target in targets_shown(subjects):
        if target.half_w or target.half_h:
            canvas.line(outline(target), TARGET)
        else:
            canvas.dot((target.x, target.y), 3, TARGET)


def _meters(canvas: Canvas, me: Agent) -> None:
    """Paint an awareness bar under the enemy, with a notch where it grows suspicious."""
    body, reaction, pixel = me.body, me.actor.kind.reaction, 1.0 / canvas.scale
    if not reaction or not _in_view(canvas, body, 20 * pixel):
        return
    left, width = body.x - 16 * pixel, 32 * pixel
    y = body.y - me.axes.up * (body.half_h + 9 * pixel)
    canvas.line([(left, y), (left + width, y)], _dimmed(ROUTE, 0.7), 5)
    if me.actor.awareness > 0.0:
        color = {"alert": ALARMED, "suspicious": WARY}.get(me.actor.alertness, CALM)
        canvas.line([(left, y), (left + width * me.actor.awareness, y)], color, 5)
    if isinstance(reaction, Meter):
        x = left + width * reaction.suspicious
        canvas.line([(x, y - 4 * pixel), (x, y + 4 * pixel)], BODY)


def _states(canvas: Canvas, me: Agent) -> None:
    body = me.body
    if _in_view(canvas, body, 0.0):
        top = (body.x, body.y + me.axes.up * body.half_h)
        notes = [
            "opening" if me.door is not None else me.state,
            f"x{me.speed_scale:g}" * (me.speed_scale != 1.0),
            f"for {me.team}" * (me.team != me.kind.team),
        ]
        canvas.text(top, " ".join(filter(None, notes)), alert_color(me.actor), 14)


_ForAll = Callable[[Canvas, Subjects], None]
_ForEach = Callable[[Canvas, Agent], None]

# From the back to the front: what each part paints once, and what it paints for each enemy.
PARTS: dict[str, tuple[_ForAll | None, _ForEach | None]] = {
    "walls": (_walls, None),
    "routes": (None, _routes),
    "senses": (None, _senses),
    "noises": (_noises, None),
    "hit_zones": (_bullets, _hit_zones),
    "paths": (None, _paths),
    "arcs": (None, _arcs),
    "rays": (None, _rays),
    "bodies": (_targets, _bodies),
    "meters": (None, _meters),
    "states": (None, _states),
}
