"""``aggro play``: scenes on a map of the user's own."""

from __future__ import annotations

from aggro.demos.maps.side import SideScene
from aggro.demos.maps.top import TopScene
from aggro.demos.shared.scene import Scene
from aggro.formats.enemies import EnemyFile
from aggro.formats.maps import GameMap
from aggro.level.level import ground_of


def map_scene(found: GameMap, seed: int = 0, enemies: EnemyFile | str | None = None) -> Scene:
    """The scene that suits the map's view. ``enemies`` is an enemy file, or the path of one."""
    enemies = EnemyFile(enemies) if isinstance(enemies, str) else enemies
    if ground_of(found.level).has_floors:
        from aggro.demos.maps.mesh import MeshScene

        return MeshScene(found, seed, enemies)
    return (SideScene if found.view == "side" else TopScene)(found, seed, enemies)
