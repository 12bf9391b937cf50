"""Scenes and bots for playtests. They have a module of their own, for workers to load."""

import os
import time
from dataclasses import replace
from pathlib import Path

import aggro
from aggro.testing import Move, Scene

GUARD = aggro.Guard(
    2, chase_speed=4, radius=0.3, wander=True, sight=aggro.Cone(4, 90), health=3,
    attack=aggro.Melee(0.3, damage=10),
)  # fmt: skip
YARD = """
    P..#.....
    ...#..G..
    .....#..X
"""
TAG = "<b>[red]$x_$</b> & é"


def yard(seed):
    return Scene.from_rows(
        YARD, {"G": GUARD}, tile=1, seed=seed, attack=aggro.Melee(0.6), health=20
    )


def turret(seed):
    """It hits for 10 each second from 0.3 s on, and so kills at 2.3 s. Odd seeds win at once."""
    kind = aggro.Guard(0, sight=aggro.Circle(5), attack=aggro.Melee(5, damage=10), tag=TAG)
    scene = Scene.from_rows("G..P..#.", {"G": kind}, tile=1, health=30)
    return Scene(scene.world, goal=scene.player.position if seed % 2 else None)


def walled_in(seed):
    """Seed 1 has a patrol that can't get out."""
    rows = "G#g.P" if seed == 1 else "G.g#P"
    return Scene.from_rows(rows, {"G": replace(GUARD, tag=TAG)}, tile=1, seed=seed).world


def waves(seed):
    world = aggro.World(aggro.Level.empty(), seed=seed)
    world.add_target((3, 0), health=100)
    bat = aggro.Guard(0, sight=aggro.Circle(2), tag="bat")
    world.start_waves(aggro.Waves([aggro.Spawn("bat", at=(0, 0), after=0.5)], kinds={"bat": bat}))
    return world


def trips(me):
    yield aggro.Wait(1)
    raise ValueError("no such sword")


def unlucky(seed):
    """Seed 1 raises as it begins, 2 in the middle, and 3 takes its process down."""
    if seed == 1:
        raise KeyError("no such level")
    if seed == 3:
        os._exit(9)
    scene = yard(seed)
    if seed == 2:
        scene.world.spawn(aggro.EnemyType(brain=trips), (8.5, 0.5))
    return scene


def endless(seed):
    """From seed 3 on, it leaves its process's id in a file, and then hangs."""
    if seed >= 3:
        Path(f"{seed}.tmp").write_text(str(os.getpid()))
        Path(f"{seed}.tmp").rename(f"{seed}.pid")
        time.sleep(120)
    return yard(seed)


def stands(scene):
    yield Move()


def dies_beside_a_sleeper(seed):
    """Seed 1 takes its process down while seed 0 sleeps. Seed 0 sleeps on its first try only."""
    asleep = Path("asleep")
    if seed == 0 and not asleep.exists():
        asleep.touch()
        time.sleep(30)
        Path("woke").touch()
    if seed == 1:
        while not asleep.exists():
            time.sleep(0.01)
        os._exit(9)
    return yard(seed)


def troubled(seed):
    """Seeds take turns to be lost, to be won, to time out with two guards stuck, and to crash.

    Those that time out have run for 2 s before the playtest gets them.
    """
    if seed % 4 < 2:
        return turret(seed)
    guards = {"G": replace(GUARD, tag=TAG), "K": replace(GUARD, tag=TAG)}
    scene = Scene.from_rows("G#g.P.k#K" if seed % 4 == 2 else "P", guards, tile=1, seed=seed)
    for _ in range(8):
        scene.world.step(0.25)
    if seed % 4 == 3:
        scene.world.spawn(aggro.EnemyType(brain=trips), (0.5, 0.5))
    return scene
