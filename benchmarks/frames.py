"""The worst frame of a minute's play, from the first. It measures the build that is installed.

Usage: python benchmarks/frames.py [SCENE ...] [--seconds N] [--runs N]

100 enemies spawn in the first frame. The player runs about and makes two noises a second, and a
door opens or shuts each second. The play is the same in each run, so a frame's time is its least
over the runs, which leaves out the machine's noise but not the collection of garbage.
"""

import argparse
import gc
import random
import statistics
import time
from typing import Any

import guards_workload as work
from frames_scenes import SCENES, Cast, Point, Scene
from guards_by_hand import ByHand

import aggro
from aggro.brain.agent import agent_of

DT = 1 / 60
LOUDNESS = 15  # In tiles.


class InWorld:
    def __init__(self, scene: Scene, cast: Cast) -> None:
        self.level, self.cast = scene.make_level(), cast
        self.doors = [self.level.add_door(rect) for rect in cast.doors]
        self.world = self.hears = aggro.World(self.level, seed=1)
        self.target = self.world.add_target(cast.route[0])

    def spawn(self) -> list[aggro.Enemy]:
        return [self.world.spawn(kind, at=at) for kind, at in self.cast.enemies]

    def step(self, player: Point) -> None:
        self.target.position = player
        self.world.step(DT)

    def move_sprites(self) -> None:
        """The game's own work, which isn't timed."""


class Thinking:
    """The game owns each position. Its physics for walkers runs on a level of its own."""

    def __init__(self, scene: Scene, cast: Cast) -> None:
        self.level, self.cast, self.own = scene.make_level(), cast, scene.make_level()
        self.doors = [self.level.add_door(rect) for rect in cast.doors]
        self.own_doors = [self.own.add_door(rect) for rect in cast.doors]
        self.hears, self.places = self.level, [at for _, at in cast.enemies]
        self.bodies = [
            aggro.PlatformerBody(self.own, kind.legs, at=at, size=kind.size)
            for kind, at in cast.enemies
            if isinstance(kind, aggro.Walker)
        ]

    def spawn(self) -> list[aggro.Enemy]:
        self.enemies = [kind.spawn(self.level, at=at) for kind, at in self.cast.enemies]
        self.places = [tuple(enemy.position) for enemy in self.enemies]
        return self.enemies

    def step(self, player: Point) -> None:
        pairs = zip(self.enemies, self.places, strict=True)
        self.acts = [enemy.think(DT, at, player) for enemy, at in pairs]

    def move_sprites(self) -> None:
        for own, door in zip(self.own_doors, self.doors, strict=True):
            own.open = door.open
        if not self.bodies:
            self.places = [
                tuple(act.step + at) for act, at in zip(self.acts, self.places, strict=True)
            ]
            return
        for body, act, (kind, _) in zip(self.bodies, self.acts, self.cast.enemies, strict=True):
            move = max(-1.0, min(act.step.x / (DT * kind.legs.run), 1.0))
            buttons = {"jump": act.jump, "hold": act.hold, "drop": act.drop}
            body.update(DT, move=move, climb=act.climb, **buttons)
            if body.fell_out:
                body.position = self.cast.route[0]
        self.places = [tuple(body.position) for body in self.bodies]


def player_track(scene: Scene, cast: Cast, frames: int) -> list[Point]:
    runner, track = cast.runner.spawn(scene.make_level(), cast.route[0], route=cast.route), []
    for _ in range(frames):
        runner.update(DT)
        track.append(tuple(runner.position))
    return track


def play(scene: Scene, game: Any, track: list[Point]) -> tuple[list[float], int]:
    """Each frame's milliseconds, and the most frames that any enemy waited for a route."""
    times, waited = [], 0
    gc.collect()
    for frame, player in enumerate(track):
        start = time.process_time()
        if frame == 0:
            enemies = game.spawn()
        if frame % 60 == 59:
            door = game.doors[frame // 60 % len(game.doors)]
            door.open = not door.open
        if frame % 30 == 15:
            aggro.make_noise(game.hears, player, LOUDNESS * game.level.tile)
        scene.animate(game.level, frame)
        game.step(player)
        times.append(1000 * (time.process_time() - start))
        scene.animate(getattr(game, "own", game.level), frame)
        game.move_sprites()
        waited = max(waited, *(agent_of(enemy).navigator.times_put_off() for enemy in enemies))
    return times, waited


def tick_milliseconds() -> float:
    """One tick of the 1,000 hand-written guards."""
    workload = work.make(1000, arena=False)
    game, times = ByHand(workload), []
    for tick in range(150):
        points, start = workload.targets(tick), time.process_time()
        game.step(points)
        times.append(1000 * (time.process_time() - start))
    return statistics.median(times)


def main() -> None:
    parser = argparse.ArgumentParser()
    parser.add_argument("scenes", nargs="*", metavar="SCENE", help=", ".join(SCENES))
    parser.add_argument("--seconds", type=float, default=60)
    parser.add_argument("--runs", type=int, default=2)
    given = parser.parse_args()
    tick = tick_milliseconds()
    build, target = ("compiled", 1) if aggro.compiled else ("plain", 3)
    print(f"{build} build. A tick is {tick:.2f} ms, and the target is the median plus {target}.")
    print(f"{'':22}  median   first  ticks  worst later  ticks    at    wait")
    for name in given.scenes or SCENES:
        scene = SCENES[name]
        cast = scene.cast(scene.make_level(), random.Random(1))
        track = player_track(scene, cast, round(given.seconds / DT))
        for way, make in (("World", InWorld), ("think", Thinking)):
            runs = [play(scene, make(scene, cast), track) for _ in range(given.runs)]
            times = [min(each) for each in zip(*(times for times, _ in runs), strict=True)]
            median, first, later = statistics.median(times), times[0], max(times[1:])
            print(
                f"{name:14}{way:8}{median:8.2f}{first:8.2f}{(first - median) / tick:+7.1f}"
                f"{later:13.2f}{(later - median) / tick:+7.1f}{times.index(later):6}"
                f"{runs[0][1] * DT:6.2f} s",
                flush=True,
            )


if __name__ == "__main__":
    main()
