"""The platformer demo's level and its enemies. One unit of length is one tile."""

from __future__ import annotations

from dataclasses import replace

import aggro
from aggro.demos.platformer.brawl import Brawl
from aggro.demos.platformer.critters import BAT, SLIME, SPIDER
from aggro.demos.shared.scene import Controls
from aggro.tools.stand_ins import goblin

# P is the player. G roams, S paces its platform, and C is a crate. s hops, x crawls and b flies.
ROWS = r"""
    ............................................................
    ............................................................
    ...................................................S........
    ..............................................H########.....
    ..............................................H.............
    ....................S.........................H.............
    .................#######......................H.............
    .....................b........................H.............
    ...........G..................................H.....G.......
    ..........=====..........====.........====....H..######.....
    ..............................................H.............
    ................................====..........H.............
    .......###..........G.....................==..H.........====
    ........x......../######\.....................H.............
    ..P........G..C./########\.......G.......s..C.H.....G......#
    ############################^^#######..#####################
    #####################################..#####################
    #####################################..#####################
"""
LOW_LEDGE = (50, 13, 4, 0.5)  # A goblin may jump onto it or walk beneath it.
SPRING, SPRING_SPEED = (26, 14.6, 0.9, 0.4), 31
LIFT, LIFT_TOP, LIFT_SECONDS = (43, 9, 2, 0.3), 3, 7
LEGS = aggro.Legs(run=10, jump=20, gravity=9.81, air_control=0.5, quick_fall=75, held_jump=12)
GOBLIN = goblin(LEGS, 1.0, size=(0.8, 1.2))
SENTRY = replace(GOBLIN, wander=aggro.Pace(wait=0.8), tag="sentry")


class PlatformerScene(Brawl):
    title = "aggro: goblin hills"
    headless_seconds = 12.0

    def __init__(self, seed: int = 0) -> None:
        level = aggro.Level.from_rows(ROWS, tile=1, item="C")
        level.add(LOW_LEDGE)
        level.add_spring(SPRING, SPRING_SPEED)
        self._lift = level.add_platform(LIFT, between=(_lift_at(0.0), _lift_at(LIFT_SECONDS / 2)))
        world = aggro.World(level, seed=seed)
        for kinds in ({"G": GOBLIN, "S": SENTRY}, {"s": SLIME, "x": SPIDER, "b": BAT}):
            for marker in level.markers:
                if marker.name in kinds:
                    world.spawn(kinds[marker.name], marker.position)
        start = next(marker.position for marker in level.markers if marker.name == "P")
        super().__init__(world, GOBLIN, start, unit=1.0)

    def update(self, controls: Controls) -> list[aggro.Event]:
        self._lift.position = _lift_at(self.world.time)
        return super().update(controls)


def _lift_at(time: float) -> tuple[float, float]:
    """The lift's center. It eases in and out, in arithmetic that every platform rounds alike."""
    left, bottom, width, depth = LIFT
    share = 1 - abs(2 * (time / LIFT_SECONDS % 1) - 1)
    return left + width / 2, bottom + depth / 2 + (LIFT_TOP - bottom) * share * share * (
        3 - 2 * share
    )
