"""``aggro play``: scenes on a map of the user's own."""

from __future__ import annotations

from aggro.demos.maps.side import SideScene
from aggro.demos.maps.top import TopScene
from aggro.demos.scene import Scene
from aggro.formats.maps import GameMap


def map_scene(found: GameMap, seed: int = 0, enemies: str | None = None) -> Scene:
    """The scene that suits the map's view."""
    return SideScene(found, seed) if found.view == "side" else TopScene(found, seed)
