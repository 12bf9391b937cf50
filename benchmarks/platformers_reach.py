"""Whether walkers get where the jump graph says they can, and whether the graph misses places.

Usage: python benchmarks/platformers_reach.py [FOLDER_OF_REAL_MAPS]
"""

from __future__ import annotations

import random
import sys
from collections import Counter
from pathlib import Path

import platformers_game as game
from platformers_levels import BODIES, TILE, bodies_for, random_level, random_rows, real_levels
from platformers_search import InputSearch

import aggro

Size = tuple[float, float]


def survey(level: aggro.Level, legs: aggro.Legs, size: Size, trips: int) -> Counter[str]:
    """Compare the graph with the search over all pairs of platforms, and walk some of the pairs."""
    kind, search = aggro.Walker(legs, size=size), InputSearch(level, legs, size)
    tally: Counter[str] = Counter()
    pairs = []
    for start in search.platforms:
        reached = search.reached_from(start)
        for goal in search.platforms:
            has_way = goal != start and kind.find_path(
                level, *map(search.place, (start, goal)), exact=True
            )
            pairs += [(start, goal)] * bool(has_way)
            tally.update(searched=goal in reached, found=goal in reached and bool(has_way))
    rng = random.Random(len(pairs))
    for pair in rng.sample(pairs, min(trips, len(pairs))):
        start, goal = (search.place(number, rng.uniform(0.05, 0.95)) for number in pair)
        tally.update(tried=1, arrived=_arrives(level, legs, size, start, goal, rng))
    return tally


def _arrives(
    level: aggro.Level, legs: aggro.Legs, size: Size, start: Size, goal: Size, rng: random.Random
) -> bool:
    """Whether it gets there unharmed, over uneven frames."""
    kind = aggro.Walker(legs, size=size, brain=aggro.GoTo(goal), health=1, hazard_damage=1)
    enemy, seconds = kind.spawn(level, start), 0.0
    while seconds < 120 and enemy.alive:
        dt = rng.uniform(1 / 144, 1 / 20)
        seconds += dt
        if enemy.update(dt).pose == "idle" and _is_at(enemy.position, goal, size):
            return True
    return False


def _is_at(place: Size, goal: Size, size: Size, slack: float = 0.0) -> bool:
    # It keeps its middle over the floor, and a goal may be hanging off the very end of a slope.
    across = abs(place[0] - goal[0])
    return across <= 0.51 * size[0] + slack and abs(place[1] - goal[1]) <= 1.25 * across + 0.6


def steer(seed: int, trips: int, push: float | None = None) -> Counter[str]:
    """The same for a game with its own physics, and with ``push``, one whose bodies coast."""
    rows = [row.replace("/", ".").replace("\\", ".") for row in random_rows(seed)]
    level, size = aggro.Level.from_rows(rows, tile=TILE, item="C"), (22, 30)
    stop = 0.0 if push is None else game.RUN**2 / (2 * push)
    legs, rng = game.legs(stop), random.Random(seed)
    search = InputSearch(level, legs, size)
    tally: Counter[str] = Counter()
    for _ in range(trips):
        start, goal = (search.place(number) for number in rng.sample(search.platforms, 2))
        enemy = aggro.Walker(legs, brain=aggro.GoTo(goal)).spawn(level, _rect(start, size))
        world = game.RectGame(rows, _rect(start, size), push)
        arrived = False
        for frame in range(3600):
            act = enemy.think(1 / 60, world.rect, grounded=world.grounded)
            world.apply(act)
            if frame == 3 and aggro.Walker.inspect(enemy).hindrance:
                break
            arrived = world.grounded and _is_at(world.rect.center, goal, size, stop)
            if arrived or world.spiked or world.rect.top > len(rows) * TILE:
                break
        if arrived or frame > 3:
            tally.update(tried=1, arrived=arrived and not world.spiked)
    return tally


def _rect(center: Size, size: Size) -> game.pygame.Rect:
    return game.pygame.Rect(round(center[0] - size[0] / 2), round(center[1] - size[1] / 2), *size)


def wander(
    level: aggro.Level, legs: aggro.Legs, size: Size, count: int, minutes: int
) -> Counter[str]:
    """One is stuck if it has room to walk, yet spends a minute within half its own width."""
    search, rng = InputSearch(level, legs, size), random.Random(count)
    roomy = [
        number
        for number in search.platforms
        if search.place(number, 1)[0] - search.place(number, 0)[0] >= 3 * size[0]
    ]
    world = aggro.World(level, seed=count)
    kind = aggro.Walker(legs, size=size, health=1e6, hazard_damage=1)
    enemies = [world.spawn(kind, search.place(rng.choice(roomy))) for _ in range(count)]
    fell, burned, stuck = set(), set(), set()
    for _ in range(minutes):
        places: dict[aggro.Enemy, list[float]] = {enemy: [] for enemy in enemies}
        for _ in range(240):
            for event in world.step(0.25):
                if type(event) is aggro.Hurt:
                    (fell if event.cause == "pit" else burned).add(event.who)
            for enemy in enemies:
                places[enemy].append(enemy.position.x)
        stuck |= {enemy for enemy, xs in places.items() if max(xs) - min(xs) < size[0] / 2}
    return Counter(wanderers=count, fell=len(fell), burned=len(burned), stuck=len(stuck - fell))


def report(title: str, tally: Counter[str]) -> None:
    parts = [
        f"{part} {tally[part]}/{tally[whole]} ({tally[part] / tally[whole]:.1%})"
        for part, whole in (("arrived", "tried"), ("found", "searched"))
        if tally[whole]
    ]
    if tally["wanderers"]:
        parts += [f"{tally[name]} {name}" for name in ("wanderers", "fell", "burned", "stuck")]
    print(f"{title[-45:]:47}{', '.join(parts)}", flush=True)


def main() -> None:
    total: Counter[str] = Counter()
    for name, (legs, size) in BODIES.items():
        tally = wander(random_level(300, 80, 24), legs, size, 100, 10)
        for seed in range(300, 312):
            tally.update(survey(random_level(seed), legs, size, 50))
        report(name, tally)
        total.update(tally)
    report("all random levels", total)
    if len(sys.argv) > 1:
        total = Counter()
        for name, level in real_levels(Path(sys.argv[1])):
            tally = wander(level, *bodies_for(level.tile)[0], 100, 10)
            for legs, size in bodies_for(level.tile):
                tally.update(survey(level, legs, size, 50))
            report(name, tally)
            total.update(tally)
        report("all real maps", total)
    for title, push in (("a pygame game's own physics", None), ("the same, coasting", 0.5)):
        report(title, sum((steer(seed, 30, push) for seed in range(300, 320)), Counter()))


if __name__ == "__main__":
    main()
