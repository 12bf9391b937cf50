"""Make the gallery's moving pictures, by running the code that is on its page.

Usage: python docs/gallery_pictures.py [NAME...]
"""

import re
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pygame
from gallery_stages import STAGES, Stage
from PIL import Image

import aggro
from aggro.testing import Move, Scene

DOCS = Path(__file__).parent
TILE, STEPS_A_SECOND, STEPS_A_PICTURE = 32, 60, 3
FLOOR, WALL, PLAYER, ENEMY, BULLET = "#161a26", "#414a6b", "#f4f7ff", "#ff7a45", "#ffd65c"
PLANK, LADDER = "#c98d4b", "#8f8350"


def names_on_the_page() -> dict[str, Any]:
    names: dict[str, Any] = {}
    page = (DOCS / "gallery.md").read_text("utf-8")
    exec("\n".join(re.findall(r"```python\n(.*?)```", page, re.DOTALL)), names)
    return names


def play(stage: Stage) -> Iterator[aggro.World]:
    """Yield the world after each step."""
    page, states = names_on_the_page(), set()
    kinds = {"E": page[stage.kind]}
    scene = Scene.from_rows(stage.rows, kinds, tile=TILE, health=None, legs=stage.legs)
    if stage.prepare is not None:
        stage.prepare(scene.world, page)
    for seconds, column, row in stage.walk:
        for _ in range(round(seconds * STEPS_A_SECOND)):
            scene.step(Move(((column + 0.5) * TILE, (row + 0.5) * TILE)))
            states.update(enemy.state for enemy in scene.world.enemies)
            yield scene.world
    if missing := set(stage.shows.split()) - states:
        raise RuntimeError(f"{stage.kind} was never in {sorted(missing)}. Change its stage.")


def backdrop(stage: Stage) -> pygame.Surface:
    rows = stage.rows.split()
    surface = pygame.Surface((len(rows[0]) * TILE, len(rows) * TILE))
    surface.fill(FLOOR)
    for row, symbols in enumerate(rows):
        for column, symbol in enumerate(symbols):
            x, y = column * TILE, row * TILE
            if symbol == "#":
                surface.fill(WALL, (x, y, TILE, TILE))
            elif symbol == "=":
                surface.fill(PLANK, (x, y, TILE, 5))
            elif symbol == "H":
                for rung in range(0, TILE, 8):
                    pygame.draw.rect(surface, LADDER, (x + 6, y + rung, TILE - 12, 10), 2)
    return surface


def draw_body(surface: pygame.Surface, body: Any, color: str, is_round: bool) -> None:
    box = pygame.FRect((0, 0), body.size)
    box.center = body.position
    (pygame.draw.ellipse if is_round else pygame.draw.rect)(surface, color, box)
    eye = body.position + body.facing * (min(box.size) / 4)
    pygame.draw.circle(surface, FLOOR, eye, min(box.size) / 7)


def picture(stage: Stage, world: aggro.World) -> Image.Image:
    surface = backdrop(stage)
    draw_body(surface, world.targets[0], PLAYER, is_round=True)
    for enemy in world.enemies:
        draw_body(surface, enemy, ENEMY, is_round=bool(enemy.kind.radius))
    if stage.parts:
        aggro.draw(surface, world, parts=stage.parts)
    for position in world.bullets.positions.tolist():
        pygame.draw.circle(surface, BULLET, position, 3)
    return Image.frombytes("RGB", surface.get_size(), pygame.image.tobytes(surface, "RGB"))


def film(stage: Stage, path: Path) -> None:
    worlds = enumerate(play(stage))
    first, *rest = (picture(stage, world) for step, world in worlds if step % STEPS_A_PICTURE == 0)
    milliseconds = 1000 * STEPS_A_PICTURE // STEPS_A_SECOND
    packing = {"lossless": True, "minimize_size": True, "quality": 100}
    first.save(path, save_all=True, append_images=rest, duration=milliseconds, **packing)


def main(names: list[str]) -> None:
    if unknown := [name for name in names if name not in STAGES]:
        sys.exit(f"There is no stage called {unknown[0]!r}. There are: {', '.join(STAGES)}.")
    for name in names or STAGES:
        film(STAGES[name], path := DOCS / "images" / "gallery" / f"{name}.webp")
        print(f"{path.name}: {path.stat().st_size / 1000:.0f} kB")


if __name__ == "__main__":
    main(sys.argv[1:])
