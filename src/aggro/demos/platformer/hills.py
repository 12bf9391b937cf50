"""The platformer demo's level and its goblins. One unit of length is one tile."""

from __future__ import annotations

from dataclasses import replace

import aggro
from aggro.demos.platformer.brawl import Brawl
from aggro.tools.stand_ins import goblin

# P is the player. G roams, S paces its platform, and C is a crate.
ROWS = r"""
    ............................................................
    ............................................................
    ...................................................S........
    ..............................................H########.....
    ..............................................H.............
    ....................S.........................H.............
    .................#######......................H.............
    ..............................................H.............
    ...........G..................................H.....G.......
    ..........=====..........====.........====....H..######.....
    ..............................................H.............
    ................................====..........H.............
    .......###..........G.....................==..H.........====
    ................./######\.....................H.............
    ..P........G..C./########\.......G..........C.H.....G......#
    ############################^^#######..#####################
    #####################################..#####################
    #####################################..#####################
"""
LOW_LEDGE = (50, 13, 4, 0.5)  # A goblin may jump onto it or walk beneath it.
LEGS = aggro.Legs(run=10, jump=20, gravity=9.81, air_control=0.5, quick_fall=75, held_jump=12)
GOBLIN = goblin(LEGS, 1.0, size=(0.8, 1.2))
SENTRY = replace(GOBLIN, wander=aggro.Pace(wait=0.8), tag="sentry")


class PlatformerScene(Brawl):
    title = "aggro: goblin hills"
    headless_seconds = 12.0

    def __init__(self, seed: int = 0) -> None:
        level = aggro.Level.from_rows(ROWS, tile=1, item="C")
        level.add(LOW_LEDGE)
        world, kinds = aggro.World(level, seed=seed), {"G": GOBLIN, "S": SENTRY}
        for marker in level.markers:
            if marker.name in kinds:
                world.spawn(kinds[marker.name], marker.position)
        start = next(marker.position for marker in level.markers if marker.name == "P")
        super().__init__(world, GOBLIN, start, unit=1.0)
