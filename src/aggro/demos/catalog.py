"""The demos, by name. Each is imported only when it is asked for."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from importlib import import_module

from aggro.demos.scene import Scene


@dataclass(frozen=True)
class Demo:
    """``scene`` is "module:Class". It takes ``seed=``, and each of ``options`` that is given."""

    scene: str
    about: str
    options: tuple[str, ...] = ()

    def load(self) -> Callable[..., Scene]:
        module, name = self.scene.split(":")
        scene: Callable[..., Scene] = getattr(import_module(module), name)
        return scene


DEMOS = {
    "patrol": Demo("aggro.demos.patrol:PatrolScene", "rob a museum under the eyes of its guards"),
    "platformer": Demo(
        "aggro.demos.platformer:PlatformerScene", "fight goblins that jump after you"
    ),
    "boss": Demo("aggro.demos.boss:BossScene", "shoot through waves to a boss", ("wave",)),
    "barrage": Demo("aggro.demos.barrage:BarrageScene", "dodge patterns of bullets"),
    "horde": Demo("aggro.demos.horde:HordeScene", "outlast thousands of chasers", ("count",)),
}
