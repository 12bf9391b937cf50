"""The demos, by name. Each is imported only when it is asked for."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from pkgutil import resolve_name

from aggro.demos.shared.scene import Scene


@dataclass(frozen=True)
class Demo:
    """``scene`` is "module:Class". It takes ``seed=``, and each of ``options`` that is given."""

    scene: str
    about: str
    options: tuple[str, ...] = ()

    def load(self) -> Callable[..., Scene]:
        scene: Callable[..., Scene] = resolve_name(self.scene)
        return scene


DEMOS = {
    "patrol": Demo(
        "aggro.demos.patrol.game:PatrolScene", "rob a museum under the eyes of its guards"
    ),
    "platformer": Demo(
        "aggro.demos.platformer.hills:PlatformerScene", "fight goblins that jump after you"
    ),
    "boss": Demo("aggro.demos.boss:BossScene", "shoot through waves to a boss", ("wave",)),
    "barrage": Demo("aggro.demos.barrage:BarrageScene", "dodge patterns of bullets"),
    "horde": Demo("aggro.demos.horde.game:HordeScene", "outlast thousands of chasers", ("count",)),
}
