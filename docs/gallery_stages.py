"""Where each enemy of gallery.md is filmed. A new one needs a section there and a stage here."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import aggro


@dataclass(frozen=True)
class Stage:
    kind: str
    """The name that the page's code gives the enemy."""
    rows: str
    """As for ``Scene.from_rows``: ``E`` is an enemy, ``e`` is its route and ``P`` is the player."""
    walk: Sequence[tuple[float, int, int]]
    """The player heads for each column and row in turn, for so many seconds."""
    shows: str
    """The states that the picture is meant to show. It isn't made if one of them is missing."""
    parts: Sequence[str] = ("senses", "paths", "hit_zones", "meters", "states")
    legs: aggro.Legs | None = None
    """The player's, in a side view."""
    prepare: Callable[[aggro.World, dict[str, Any]], object] | None = None
    """It is called before the first step, with the world and the names in the page's code."""


# Each is named as its picture is.
STAGES = {
    "guard": Stage(
        "GUARD",
        """
        ###############
        #.............#
        #.E.........e.#
        #.....###.....#
        #.....###.....#
        #...........P.#
        ###############
        """,
        walk=[(2.8, 12, 5), (0.9, 12, 3), (1.0, 9, 5), (3.0, 3, 4)],
        shows="patrol chase attack",
    ),
    "stealth": Stage(
        "WATCHMAN",
        """
        ###############
        #......P..#...#
        #.....##..#...#
        #.E...........#
        #.....##..##..#
        #.............#
        ###############
        """,
        walk=[(0.5, 7, 1), (3.0, 8, 3), (3.0, 13, 1)],
        shows="idle investigate chase",
    ),
    "squad": Stage(
        "SOLDIER",
        """
        ###############
        #.E...#.......#
        #.....#.......#
        #.E......E...P#
        #.....#.......#
        #.E...#.......#
        ###############
        """,
        walk=[(0.6, 13, 1), (6.4, 11, 3)],
        shows="idle chase attack",
        parts=("hit_zones", "states"),
        prepare=lambda world, page: page["squad"].add(*world.enemies),
    ),
    "shooter": Stage(
        "SHOOTER",
        """
        ###############
        #.............#
        #..E..........#
        #....#......P.#
        #....#........#
        #.............#
        ###############
        """,
        walk=[(3.0, 12, 2), (3.5, 11, 1)],
        shows="attack cover",
        parts=("paths", "states"),
    ),
    "turret": Stage(
        "TURRET",
        """
        ###############
        #.............#
        #......E......#
        #....#...#....#
        #.............#
        #P............#
        ###############
        """,
        walk=[(3.0, 13, 5), (3.0, 1, 5)],
        shows="idle attack",
        parts=("senses", "states"),
    ),
    "horde": Stage(
        "ZOMBIE",
        """
        ###############
        #EEEEE#.......#
        #EEEEE........#
        #EEEEE#...P...#
        #EEEEE........#
        #EEEEE#.......#
        ###############
        """,
        walk=[(2.0, 10, 3), (2.0, 13, 1), (2.0, 13, 5)],
        shows="chase",
        parts=(),
    ),
    "charger": Stage(
        "BOAR",
        """
        ###############
        #.............#
        #.............#
        #..E......P...#
        #.............#
        #.............#
        ###############
        """,
        walk=[(0.8, 10, 3), (2.7, 8, 1), (2.3, 6, 5)],
        shows="snort charge dazed",
        parts=("states",),
    ),
    "spider": Stage(
        "SPIDER",
        """
        ###############
        #.............#
        #.............#
        #.E.......P...#
        #.............#
        #.............#
        ###############
        """,
        walk=[(2.0, 10, 2), (4.5, 9, 4)],
        shows="attack",
        parts=("hit_zones", "states"),
    ),
    "flanker": Stage(
        "WOLF",
        """
        ###############
        #.............#
        #.............#
        #.E.......P...#
        #.............#
        #.............#
        ###############
        """,
        walk=[(4.0, 9, 3)],
        shows="",
        parts=("paths", "hit_zones"),
    ),
    "escort": Stage(
        "ESCORT",
        """
        ###############
        #E............#
        #.............#
        #E.P...##.....#
        #.............#
        #E............#
        ###############
        """,
        walk=[(2.3, 12, 2), (0.7, 12, 5), (3.0, 3, 4)],
        shows="",
        parts=(),
    ),
    "jailer": Stage(
        "JAILER",
        """
        ###############
        #.....#.......#
        #.....#.....P.#
        #.E.........e.#
        #.....#.......#
        #.....#.......#
        ###############
        """,
        walk=[(3.0, 11, 2), (3.0, 12, 5)],
        shows="patrol chase attack",
        parts=("walls", "senses", "hit_zones", "states"),
        prepare=lambda world, _: world.level.add_door((192, 96, 32, 32)),
    ),
    "walker": Stage(
        "IMP",
        """
        .............P.
        ..........H####
        ..........H....
        ..........H....
        .......====....
        E..............
        ###..##########
        """,
        walk=[(5.5, 13, 0)],
        shows="chase attack",
        parts=("arcs", "hit_zones"),
        legs=aggro.Legs(run=150, jump=600, gravity=1800),
    ),
    "hopper": Stage(
        "SLIME",
        """
        ...............
        ...............
        ...............
        ...............
        .............P.
        E..........####
        #####.#########
        """,
        walk=[(7.5, 13, 4)],
        shows="chase",
        parts=("arcs",),
        legs=aggro.Legs(run=150, jump=600, gravity=1800),
    ),
    "crawler": Stage(
        "CRAWLER",
        """
        ###############
        #.............#
        #.............#
        #.............#
        #......P....E.#
        ###############
        """,
        walk=[(6.6, 7, 4)],
        shows="wander chase",
        parts=("states",),
        legs=aggro.Legs(run=150, jump=600, gravity=1800),
    ),
    "ghost": Stage(
        "GHOST",
        """
        ###############
        #E....#......E#
        #.###.#.###.#.#
        #.............#
        #.#.#####.###.#
        #......P......#
        ###############
        """,
        walk=[(1.5, 13, 5), (3.5, 1, 5)],
        shows="chase",
        parts=("paths",),
    ),
    "boss": Stage(
        "BOSS",
        """
        ...............
        .......E.......
        ...............
        ...............
        ...............
        ...............
        ...P...........
        """,
        walk=[(1.2, 3, 6), (2.0, 11, 6), (4.0, 6, 6)],
        shows="sweep rage",
        parts=("states",),
    ),
}
