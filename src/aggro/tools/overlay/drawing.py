"""``aggro.draw``: the overlay, in pygame, Arcade or Ursina, or on a canvas of the game's own."""

from __future__ import annotations

import sys
from collections.abc import Iterable
from typing import Any, cast

from aggro.base import checks
from aggro.base.errors import AggroError, show
from aggro.base.protocols import PointLike
from aggro.brain.agent import agent_of
from aggro.crowd.crowd import crowd_of
from aggro.enemy.enemy import Enemy
from aggro.level.level import Level, ground_of
from aggro.tools.canvas import Canvas
from aggro.tools.overlay import painter, ursina_sketch
from aggro.tools.overlay.arcade_sketch import ArcadeSketch
from aggro.tools.overlay.pygame_canvas import PygameCanvas
from aggro.world.world import World


def draw(
    on: Any, enemies: Enemy | Iterable[Enemy] | World | Level, *, offset: PointLike = (0, 0),
    scale: float = 1.0, parts: str | Iterable[str] | None = None,
) -> None:  # fmt: skip
    """Show what an enemy, several enemies or a whole world sense and intend. It changes nothing.

    ``on`` is a pygame ``Surface``, Pygame Zero's ``screen``, an Arcade ``Window`` or ``View``,
    Ursina's ``scene`` or an ``Entity``, a Panda3D ``NodePath`` or a ``Canvas``. A ``Level`` in
    place of the enemies shows its walls and noises.

    ``parts`` picks from "walls", "routes", "senses", "noises", "hit_zones", "paths", "arcs",
    "rays", "bodies", "meters" and "states". None is all of them.

    pygame has no camera, so ``offset`` is the place in the level that is at the surface's top
    left, or at its bottom left unless the level has ``y="down"``, and ``scale`` is pixels for each
    of the level's units. The other engines' own cameras do that job.
    """
    corner, scale = _as_offset(offset), checks.positive("scale", scale)
    names = painter.PARTS if parts is None else checks.names("parts", parts)
    wanted = [checks.choice("Each of parts", name, painter.PARTS) for name in names]
    if isinstance(on, getattr(sys.modules.get("pgzero.screen"), "Screen", ())):
        on = cast(Any, on).surface
    engine, subjects = _engine_of(on), _as_subjects(enemies)
    if engine != "pygame" and (any(corner) or scale != 1.0):
        raise AggroError(
            f"offset= and scale= are for a pygame Surface, and this is {show(on)}. Leave them out, "
            "and move the engine's camera."
        )
    if subjects is None:
        if engine == "ursina":
            ursina_sketch.clear(on)
    elif engine == "pygame":
        y_up = subjects.crowd.level.y != "down"
        painter.paint(PygameCanvas(on, corner, scale, y_up), subjects, wanted)
    elif engine == "canvas":
        painter.paint(on, subjects, wanted)
    elif engine == "ursina" and (mesh := ground_of(subjects.crowd.level)).has_floors:
        from aggro.tools.overlay.mesh_sketch import MeshSketch

        MeshSketch(on, subjects, mesh).paint(subjects, wanted)
    else:
        sketch = (
            ursina_sketch.UrsinaSketch(on, subjects)
            if engine == "ursina"
            else ArcadeSketch(getattr(on, "window", on))
        )
        painter.paint(sketch, subjects, wanted)
        sketch.show()


_ENGINES = (
    ("pygame", "pygame", "Surface"),
    ("arcade", "arcade", "Window"),
    ("arcade", "arcade", "View"),
    ("ursina", "panda3d.core", "NodePath"),
)


def _engine_of(on: Any) -> str:
    """Name the engine that ``on`` belongs to. None is imported, as the game has loaded it."""
    for engine, module, name in _ENGINES:
        if isinstance(on, getattr(sys.modules.get(module), name, ())):
            return engine
    if isinstance(on, Canvas):
        return "canvas"
    raise AggroError(
        "draw needs a pygame Surface first, or an Arcade Window or View, Ursina's scene or an "
        f"Entity, or a Canvas of your own, not {show(on)}."
    )


def _as_offset(offset: Any) -> list[float]:
    numbers = checks.items("offset", offset)
    if len(numbers) != 2:
        raise AggroError(f"offset is two numbers, such as camera.topleft, not {show(offset)}.")
    return [checks.number("Each number in offset", number) for number in numbers]


def _as_subjects(enemies: Any) -> painter.Subjects | None:
    if isinstance(enemies, World):
        return painter.Subjects(enemies._crowd, enemies.enemies)
    if isinstance(enemies, Level):
        return painter.Subjects(crowd_of(enemies), ())
    listed = list(enemies) if isinstance(enemies, Iterable) else [enemies]
    for each in listed:
        if not isinstance(each, Enemy):
            raise AggroError(
                "draw takes what spawn returns, a list of those, a World or a Level, not "
                f"{show(each)}."
            )
    return painter.Subjects(agent_of(listed[0]).crowd, listed) if listed else None
