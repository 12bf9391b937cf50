"""What enemies sense and intend, painted with a canvas's primitives and so for any engine."""

from __future__ import annotations

from collections.abc import Callable, Collection, Sequence
from itertools import combinations, pairwise
from math import cos, hypot, sin, tau

from aggro.brain.enemy import Enemy
from aggro.geometry.polygon import Point
from aggro.kinds.walker import Walker
from aggro.motion.itinerary import Itinerary
from aggro.motion.travel import TopDownBody
from aggro.senses.shapes import Sense
from aggro.tools.canvas import Canvas, Color
from aggro.tools.outlines import seen_area

CALM, WARY, ALARMED = (255, 226, 110), (255, 152, 64), (255, 64, 80)
ROUTE, PATH, BODY = (112, 126, 168), (96, 226, 148), (220, 226, 240)
RAYS = {"jump": (255, 255, 255), "cliff": (70, 130, 255), "sight": (255, 226, 60)}


def paint(canvas: Canvas, enemies: Sequence[Enemy], parts: Collection[str]) -> None:
    """One part at a time, so that no enemy's cone covers another's label."""
    for name, painter in PARTS.items():
        if name in parts:
            for enemy in enemies:
                if enemy.alive:
                    painter(canvas, enemy)


def mood(enemy: Enemy) -> Color:
    """Red while it sees a target, orange while it remembers one, and otherwise pale yellow."""
    return ALARMED if enemy.sees_target else WARY if enemy.target is not None else CALM


def _in_view(canvas: Canvas, enemy: Enemy, margin: float) -> bool:
    (x0, y0, x1, y1), body = canvas.view, enemy._body
    return x0 - margin <= body.x <= x1 + margin and y0 - margin <= body.y <= y1 + margin


def _senses(canvas: Canvas, enemy: Enemy) -> None:
    sight, body, color = enemy.kind.sight, enemy._body, mood(enemy)
    x0, y0, x1, y1 = canvas.view
    farthest = 1.01 * hypot(max(body.x - x0, x1 - body.x), max(body.y - y0, y1 - body.y))
    for sense in (sight,) if isinstance(sight, Sense) else sight or ():
        if _in_view(canvas, enemy, sense.range + getattr(sense, "width", 0.0)):
            area = seen_area(body, sense, farthest)
            canvas.polygon(area, (*color, 58))
            canvas.line([*area, area[0]], tuple(part * 5 // 9 for part in color))


def _legs(itinerary: Itinerary) -> list[tuple[int, int]]:
    """The pairs of points that it may walk between."""
    route, indexes = itinerary.route, range(itinerary.count())
    if route.links is not None:
        return [(start, end) for start, ends in enumerate(route.links) for end in ends]
    if route.order == "loop":
        return list(pairwise([*indexes, 0]))
    if route.order == "random" and len(indexes) <= 12:
        return list(combinations(indexes, 2))
    return list(pairwise(indexes)) if route.order in ("back_and_forth", "once") else []


def _routes(canvas: Canvas, enemy: Enemy) -> None:
    itinerary = enemy._itinerary
    if itinerary is not None:
        points = list(zip(itinerary.numbers[::3], itinerary.numbers[1::3], strict=True))
        for start, end in _legs(itinerary):
            canvas.line([points[start], points[end]], ROUTE)
        for index, point in enumerate(points):
            canvas.dot(point, 4 if index == itinerary.index else 2.5, ROUTE)


def _paths(canvas: Canvas, enemy: Enemy) -> None:
    body, eyes = enemy._body, enemy._eyes
    here = (body.x, body.y)
    if isinstance(body, TopDownBody) and body.corners:
        goal = [(body._goal_x, body._goal_y)] if body.straight_on else []
        canvas.line([here, *reversed(body.corners), *goal], PATH, 2)
    if isinstance(enemy.kind, Walker) and _in_view(canvas, enemy, canvas.view[2] - canvas.view[0]):
        for arc in Walker.inspect(enemy).arcs:
            canvas.line(arc, PATH, 2)
            canvas.dot(arc[-1], 3, PATH)
    if eyes.remembers and not eyes.sees:
        canvas.dot((eyes.x, eyes.y), 4, WARY)
    if enemy.kind.leash is not None and eyes.remembers:
        ring = _ring((enemy._anchor[0], enemy._anchor[1]), enemy.kind.leash, 96)
        for dash in range(0, 96, 2):
            canvas.line(ring[dash : dash + 2], WARY)


def _rays(canvas: Canvas, enemy: Enemy) -> None:
    body, eyes = enemy._body, enemy._eyes
    if not isinstance(enemy.kind, Walker):
        if eyes.sees:
            canvas.line([(body.x, body.y), (eyes.x, eyes.y)], ALARMED)
    elif _in_view(canvas, enemy, canvas.view[2] - canvas.view[0]):
        # Sight goes first: it is the longest, and lies along the level jump ray.
        for ray in reversed(Walker.inspect(enemy).rays):
            color = ALARMED if ray.kind == "sight" and ray.found else RAYS[ray.kind]
            canvas.line([ray.start, ray.end], color)
            if ray.found:
                canvas.dot(ray.end, 3, color)


def _ring(center: Point, radius: float, sides: int) -> list[Point]:
    turns = [tau * side / sides for side in range(sides + 1)]
    return [(center[0] + radius * cos(turn), center[1] + radius * sin(turn)) for turn in turns]


def _bodies(canvas: Canvas, enemy: Enemy) -> None:
    body = enemy._body
    x, y, w, h = body.x, body.y, body.half_w, body.half_h
    if _in_view(canvas, enemy, w + h):
        box = [(x - w, y - h), (x + w, y - h), (x + w, y + h), (x - w, y + h), (x - w, y - h)]
        canvas.line(_ring((x, y), w, 20) if body.rounding else box, BODY)
        canvas.line([(x, y), (x + body.facing_x * w, y + body.facing_y * h)], BODY)
        canvas.dot((x, y), 2, BODY)


def _states(canvas: Canvas, enemy: Enemy) -> None:
    body = enemy._body
    if _in_view(canvas, enemy, body.half_w + body.half_h):
        canvas.text((body.x, body.y + enemy._axes.up * body.half_h), enemy.state, mood(enemy), 14)


PARTS: dict[str, Callable[[Canvas, Enemy], None]] = {
    "routes": _routes,
    "senses": _senses,
    "paths": _paths,
    "rays": _rays,
    "bodies": _bodies,
    "states": _states,
}
