"""A user's program, which each kind of install runs and each type checker reads.

It plays a guard, a walker and a boss, and prints what happened as JSON. It needs only aggro.
"""

import json
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import aggro
from aggro import classics

DT = 1 / 60
GUARD = aggro.Guard(speed=60, chase_speed=110, radius=8, attack=aggro.Melee(reach=8))
WALKER = aggro.Walker(
    aggro.Legs(run=150, jump=600, gravity=1800),
    size=(24, 24),
    sight=aggro.Circle(600, blocked_by="none"),
    attack=aggro.Melee(reach=8),
)
BOSS = aggro.Boss(
    health=100,
    speed=120,
    size=(96, 64),
    phases=[
        aggro.Phase(
            "rage",
            move=aggro.Orbit((400, 200), 120),
            attacks=aggro.Fan(aggro.Aimed(300, bullet=aggro.Bullet(radius=5)), 5, 60),
        )
    ],
)


def charge(me: aggro.Enemy) -> Iterator[aggro.Behavior]:
    yield aggro.Wait(0.2)
    yield aggro.Dash(speed=420, seconds=0.3)
    if me.blocked:
        yield aggro.Wait(1.5)


BOAR = aggro.EnemyType(
    sight=aggro.Cone(range=260, degrees=90),
    brain=aggro.Brain(
        aggro.State("graze", aggro.Wander(30), to={"charge": "sees_target and distance < 200"}),
        aggro.State("charge", charge, to={"graze": "done"}),
    ),
)


def play(world: aggro.World, seconds: int) -> dict[str, Any]:
    damage = 0.0
    for _ in range(60 * seconds):
        for event in world.step(DT):
            match event:
                case aggro.Hit(victim=victim, damage=lost) if victim in world.targets:
                    damage += lost
                case _:
                    pass
    return {"damage": damage, "checksum": world.checksum()}


def guard() -> aggro.World:
    world = aggro.World(aggro.Level.from_rows([".........", "....#....", "........."], tile=32))
    world.spawn(GUARD, at=(16, 16), route=aggro.Route([(16, 16), (200, 80)], wait=0.3))
    world.add_target(at=(270, 70), radius=8, health=1000)
    return world


def walker() -> aggro.World:
    world = aggro.World(aggro.Level.from_rows(["." * 9] * 3 + [".......##", "###..####"], tile=32))
    world.spawn(WALKER, at=(16, 116))
    world.add_target(at=(270, 84), radius=12, health=1000)
    return world


def boss() -> aggro.World:
    world = aggro.World(aggro.Level.empty(), seed=7)
    world.spawn(BOSS, at=(400, 80))
    world.add_target(at=(400, 550), radius=8, health=1000)
    return world


def with_the_games_own_physics() -> dict[str, float]:
    enemy = BOAR.spawn(aggro.Level.empty(y="down"), at=(0, 0), facing=0)
    x, y = 0.0, 0.0
    states: Counter[str] = Counter()
    for _ in range(120):
        act = enemy.think(DT, (x, y), target=(150, 0))
        dx, dy = act.step_px
        x, y = x + dx, y + dy
        states[act.state] += 1
    return {"x": x, "y": y, **states}


def with_files(folder: Path) -> dict[str, Any]:
    """The parts that load on first use, and those that read the package's data."""
    world = aggro.World(aggro.Level.empty(y="height"))
    kind = aggro.load_enemies(classics.SENTRY)["sentry"]
    sentry = world.spawn(kind, at=(0, 0, 0), route=[(0, 0, 0), (9, 0, 4)])
    world.add_target(at=(3, 0, 3))
    with aggro.Recorder(world, folder / "fight.aggro") as recorder:
        recorder.capture(world.step(0.25))
    aggro.save_state(world, folder / "fight.sav")
    loaded = aggro.load_state(folder / "fight.sav")
    assert isinstance(loaded, aggro.World)
    return {"why": str(sentry.why()), "loaded": play(loaded, 1), "unbroken": play(world, 1)}


def report() -> dict[str, Any]:
    results: dict[str, Any] = {scene.__name__: play(scene(), 8) for scene in (guard, walker, boss)}
    with tempfile.TemporaryDirectory() as folder:
        results |= {"boar": with_the_games_own_physics(), "files": with_files(Path(folder))}
    return {
        "results": results,
        "compiled": aggro.compiled,
        "aggro": aggro.__file__,
        "platform": sys.platform,
        "python": f"{sys.version_info.major}.{sys.version_info.minor}",
    }


if __name__ == "__main__":
    print(json.dumps(report()))
