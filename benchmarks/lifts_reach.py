"""Whether walkers make the trips that the planner calls possible, among moving platforms.

Usage: python benchmarks/lifts_reach.py [COURSES [FIRST_SEED]]
"""

from __future__ import annotations

import random
import sys
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from lifts_levels import HEIGHT, TILE, Course, Game, Point, random_course

import aggro

PHYSICS = ("update", "world", "game", "game, solid")
BODIES = [
    (aggro.Legs(150, 600, 1800), (24, 30)),
    (aggro.Legs(150, 600, 1800, jumps=2), (24, 30)),
    (aggro.Legs(220, 640, 1800, 0.8, jumps=2), (16, 20)),
    (aggro.Legs(180, 620, 1800), (30, 44)),
]
LONGEST_TRIP = 240.0  # Seconds. Two platforms may take many laps to meet.


class Trip(NamedTuple):
    course: Course
    kind: aggro.Walker
    start: Point
    goal: Point
    clock: float  # The time at which it begins, which sets the phases of the platforms.


def trips(seed: int, count: int) -> Iterator[Trip]:
    """Up to ``count`` trips that the planner calls possible on one course."""
    course, rng = random_course(seed), random.Random(seed)
    legs, size = BODIES[seed % len(BODIES)]
    level, kind = course.level(), aggro.Walker(legs, size=size)
    for _ in range(count):
        start, goal = ((x, y - size[1] / 2) for x, y in rng.sample(course.floors, 2))
        if kind.find_path(level, start, goal):
            yield Trip(
                course, replace(kind, brain=aggro.GoTo(goal)), start, goal, rng.uniform(0, 99)
            )


def play(trip: Trip, physics: str, fps: float) -> Iterator[tuple[aggro.Enemy, Point]]:
    """The enemy and its place after each frame, until it is lost or the time is up."""
    course, kind, start, _, time = trip
    level, dt = course.level(), 1 / fps
    course.move_lifts(level, time)
    world = aggro.World(level) if physics == "world" else None
    enemy = world.spawn(kind, start) if world else kind.spawn(level, start)
    game = Game(course, kind.legs, start, kind.size or (0, 0), solid="solid" in physics)
    for _ in range(round(LONGEST_TRIP * fps)):
        if physics.startswith("game"):
            game.apply(enemy.think(dt, game, grounded=game.grounded), time, dt)
        time += dt
        course.move_lifts(level, time)
        if world:
            world.step(dt)
        elif physics == "update":
            enemy.update(dt)
        if enemy.position.y > HEIGHT * TILE or not enemy.alive:
            return
        yield enemy, (enemy.position.x, enemy.position.y)


def outcome(trip: Trip, physics: str, fps: float) -> tuple[str, float]:
    """How the trip ended, and after how many seconds. Only "arrived" counts as made."""
    frames = 0
    for frames, (enemy, (x, y)) in enumerate(play(trip, physics, fps), 1):
        if abs(x - trip.goal[0]) < 8 and abs(y - trip.goal[1]) < 1 and enemy.pose != "jump":
            return "arrived", frames / fps
        if frames % round(5 * fps) == 0 and aggro.Walker.inspect(enemy).hindrance:
            return "gave up", frames / fps
    return "late" if frames == round(LONGEST_TRIP * fps) else "fell", frames / fps


def main() -> None:
    courses = int(sys.argv[1]) if len(sys.argv) > 1 else 100
    first = int(sys.argv[2]) if len(sys.argv) > 2 else 1000
    every = [trip for seed in range(first, first + courses) for trip in trips(seed, 3)]
    for physics in PHYSICS:
        for fps in (30, 60, 144):
            results = [outcome(trip, physics, fps) for trip in every]
            tally = Counter(word for word, _ in results)
            median = sorted(seconds for _, seconds in results)[len(results) // 2]
            print(
                f"{physics:12}{fps:4} fps: {tally['arrived']}/{len(every)} arrived "
                f"({tally['arrived'] / len(every):.1%}), {tally['fell']} fell, "
                f"{tally['gave up']} gave up, {tally['late']} late; median {median:.0f} s",
                flush=True,
            )


if __name__ == "__main__":
    main()
