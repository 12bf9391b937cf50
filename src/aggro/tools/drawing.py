"""``aggro.draw``: the overlay, on a pygame surface."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from aggro import checks
from aggro.brain.enemy import Enemy
from aggro.errors import AggroError, show
from aggro.tools import overlay
from aggro.tools.canvas import PygameCanvas
from aggro.tools.extras import require
from aggro.world.world import World


def draw(
    surface: Any, enemies: Enemy | Iterable[Enemy] | World, *, offset: Any = (0, 0),
    scale: float = 1.0, parts: str | Iterable[str] | None = None,
) -> None:  # fmt: skip
    """Show what an enemy, several enemies or a whole world sense and intend. It changes nothing.

    ``offset`` is the place in the level that is at the surface's top left, or at its bottom left
    unless the level has ``y="down"``. ``scale`` is pixels for each of the level's units. ``parts``
    picks from "routes", "senses", "paths", "rays", "bodies" and "states". None is all of them.
    """
    pygame = require("pygame", "aggro.draw")
    if not isinstance(surface, pygame.Surface):
        raise AggroError(f"draw needs a pygame Surface first, not {show(surface)}.")
    corner, scale = _as_offset(offset), checks.positive("scale", scale)
    names = overlay.PARTS if parts is None else checks.names("parts", parts)
    wanted = [checks.choice("Each of parts", name, overlay.PARTS) for name in names]
    if cast := _as_enemies(enemies):
        y_up = cast[0].level.y != "down"
        overlay.paint(PygameCanvas(surface, corner, scale, y_up), cast, wanted)


def _as_offset(offset: Any) -> list[float]:
    numbers = checks.items("offset", offset)
    if len(numbers) != 2:
        raise AggroError(f"offset is two numbers, such as camera.topleft, not {show(offset)}.")
    return [checks.number("Each number in offset", number) for number in numbers]


def _as_enemies(enemies: Any) -> list[Enemy]:
    if isinstance(enemies, World):
        return list(enemies.enemies)
    cast = list(enemies) if isinstance(enemies, Iterable) else [enemies]
    for each in cast:
        if not isinstance(each, Enemy):
            raise AggroError(
                f"draw takes what spawn returns, a list of those or a World, not {show(each)}."
            )
    return cast
