"""The museum and its staff. This is all of the demo's enemy code."""

from __future__ import annotations

from collections.abc import Generator
from typing import Any

import aggro

TILE = 32
# P is the way in and out, G a gem, K the vault's key and D its door. The d's are a route.
# Water (~) blocks feet but not eyes, and ferns (%) block eyes but not feet.
ROWS = """
    ##############################
    #G......%#%%.........#.......#
    #........#..d.....d..#..#..G.#
    #...##...............#..#....#
    #...##.......#...#...D.......#
    #........#....~~~....D.......#
    #%.......#....~~~...%#%......#
    ####..####....~~~...%#########
    #%.......#%..#.G.#...#%.....G#
    #%.......#%..............%...#
    #...........d.....d..........#
    #..#.................#..~~...#
    #..#.....######..#####..~~.%.#
    #........#%......%..%#.......#
    #......%.....................#
    #......%...................K.#
    #.P......#.%...%%..G.#%%.....#
    ##############################
"""
DOOR = (21 * TILE, 4 * TILE, TILE, 2 * TILE)


def center(col: float, row: float) -> aggro.Vec:
    """The middle of the tile in a column and a row."""
    return aggro.Vec((col + 0.5) * TILE, (row + 0.5) * TILE)


BLOW = aggro.Melee(reach=10, cooldown=1.2, windup=0.2, knockback=30)

# He slides straight along his route while his torch eases round. A glimpse or a noise makes him
# come and look, and when he loses the thief he tries the hiding places nearby.
WATCHMAN = aggro.Guard(
    speed=52, chase_speed=122, radius=11, turn_ease=10, attack=BLOW, tag="watchman",
    sight=aggro.Cone(range=175, degrees=70), reaction=aggro.Meter(0.4, drain=6), hearing=True,
    give_up_after=3.5, search=aggro.Search(speed=80, seconds=2, places=2, radius=150),
)  # fmt: skip

# It faces each goal at once, smells all round, and is fast but tied to its garden.
HOUND = aggro.Guard(
    speed=62, chase_speed=150, radius=10, moving="snap", attack=BLOW, tag="hound",
    sight=aggro.Circle(range=70), leash=150, reaction=0.25, hearing=1.3, give_up_after=2,
)  # fmt: skip

TURRET = aggro.Guard(
    speed=0, radius=12, turn_rate=120, look=42, tag="turret", reaction=0.3, give_up_after=1.5,
    sight=aggro.Cone(range=215, degrees=28),
    attack=aggro.Ranged(reach=215, cooldown=0.9, bullet_speed=260, lead=True),
)  # fmt: skip

# It flies only along its facing, and its own state machine hears the game's alarm.
_NOTICES = {"chase": "sees_target or informed", "investigate": "alerted"}
DRONE = aggro.EnemyType(
    speed=64, chase_speed=112, radius=11, moving="steer", turn_ease=4, tag="drone",
    sight=[aggro.Cone(range=135, degrees=50), aggro.Circle(range=36)], targets="player",
    reaction=aggro.Meter(0.3), hearing=True, give_up_after=2.5,
    brain=aggro.Brain(
        aggro.State("patrol", aggro.Patrol(), to={**_NOTICES, "sweep": "alarm"}),
        aggro.State("sweep", aggro.Patrol(speed=105), to=_NOTICES),
        aggro.State("investigate", aggro.Investigate(), to={**_NOTICES, "patrol": "done"}),
        aggro.State(
            "chase", aggro.Chase(), to={"attack": "distance < 32", "patrol": "not remembers_target"}
        ),
        aggro.State("attack", BLOW, to={"chase": "not attacking and distance > 38"}),
        params={"alarm": False},
    ),
)  # fmt: skip


def charge(me: aggro.Enemy) -> Generator[Any, Any, None]:
    """Paw the ground, run blindly, and be dazed by any wall."""
    yield aggro.Wait(0.45)
    yield aggro.Until("gap < 6 or done", aggro.Dash(speed=330, seconds=1.0))
    if me.gap < 10:
        yield aggro.Melee(reach=14, windup=0.0, knockback=60, speed=0, cooldown=0.5)
    yield aggro.Wait(1.6 if me.blocked else 0.7)


def keep_the_corridor(me: aggro.Enemy) -> Generator[Any, Any, None]:
    while True:
        yield aggro.Until("sees_target", aggro.Patrol())
        yield from charge(me)


BRUTE = aggro.EnemyType(
    speed=44, radius=13, turn_rate=200, tag="brute", sight=aggro.Strip(range=170, width=44),
    reaction=0.15, give_up_after=1.5, brain=aggro.Brain(aggro.State("script", keep_the_corridor)),
)  # fmt: skip


def open_museum(seed: int) -> aggro.World:
    """The level and its staff. The seed decides where each is on their round."""
    level = aggro.Level.from_rows(ROWS, tile=TILE, solid="#D")
    hall = [marker for marker in level.markers if marker.name == "d"]
    level.markers.remove(hall[2])  # Markers come row by row, but the route must go round.
    level.markers.append(hall[2])
    world = aggro.World(level, seed=seed)
    gallery = [center(2.7, 2), center(6.5, 2), center(6.5, 5.3), center(2.7, 5.3)]
    lobby = [center(4, 9), center(7, 10.5), center(16, 11)]
    corridor = [center(11, 14.5), center(19.5, 14.5)]
    lawn = {
        "gate": center(23, 10),
        "fern": center(27.5, 10),
        "key": center(27, 14),
        "path": center(23, 14),
    }
    links = {"gate": ["fern", "path"], "fern": "key", "key": ["path", "fern"], "path": "gate"}
    rounds = [
        (WATCHMAN, gallery, aggro.Route(gallery, wait=[0, 1.4, 0, 1.4], look=75)),
        (WATCHMAN, lobby, aggro.Route(lobby, order="back_and_forth", wait=[2, 0, 2], look=50)),
        (HOUND, list(lawn.values()), aggro.Route(lawn, links=links, wait=1)),
        (DRONE, [marker.position for marker in hall], aggro.Route("d", arrive=14)),
        (BRUTE, corridor, aggro.Route(corridor, order="back_and_forth", wait=1)),
    ]
    for number, (kind, points, route) in enumerate(rounds):
        world.spawn(kind, points[seed // (number + 1) % len(points)], route=route)
    east = [center(19.5, 3), center(19, 9.3), center(24, 9), center(23, 13)]
    world.spawn(WATCHMAN, east[1], route=aggro.Route(east, order="back_and_forth"))
    world.spawn(TURRET, center(28, 6), facing=138)
    # The watchmen and the drone carry radios.
    radio = aggro.Squad(range=330, delay=0.8, attackers=1)
    radio.add(*(enemy for enemy in world.enemies if enemy.kind in (WATCHMAN, DRONE)))
    return world
