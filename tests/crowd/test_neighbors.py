import math
import random

import pytest

from aggro import Chase, Circle, EnemyType, Level, World

DT = 1 / 60


@pytest.mark.parametrize("seed", range(3))
def test_a_horde_keeps_apart_through_deaths_spawns_and_leaps(seed):
    """Each of those upsets the lists of who may meet whom, which are kept between steps."""
    rng, world = random.Random(seed), World(Level.empty())
    world.add_target((2000, 0))
    kinds = [
        EnemyType(brain=Chase(), speed=speed, radius=8, sight=Circle(1e4, blocked_by=()))
        for speed in (20, 200)
    ]

    def free_place():
        while True:
            at = (rng.uniform(-200, 200), rng.uniform(-60, 60))
            if all(math.dist(at, enemy.position) > 24 for enemy in world.enemies):
                return at

    for _ in range(30):
        world.spawn(rng.choice(kinds), free_place())
    for frame in range(150):
        if frame % 17 == 0:
            rng.choice(world.enemies).remove()
            world.spawn(rng.choice(kinds), free_place())
        if frame % 23 == 0:
            rng.choice(world.enemies).position = free_place()
        world.step(DT)
        rows = world.positions.tolist()
        assert min(math.dist(a, b) for at, a in enumerate(rows) for b in rows[:at]) > 12


@pytest.mark.parametrize("giants", [1, 3])
def test_a_horde_goes_round_giants(giants):
    """Giants are kept out of the cells. They are linked to those near in a way of their own."""
    world, sight = World(Level.empty()), Circle(1e4, blocked_by=())
    world.add_target((3000, 0))
    kind = EnemyType(brain=Chase(), speed=60, radius=8, sight=sight)
    small = [world.spawn(kind, (-130 - n // 8 * 20, n % 8 * 20 - 70)) for n in range(32)]
    giant = EnemyType(brain=Chase(), speed=0, radius=100, sight=sight)
    middles = [(0, 0), (90, 260), (300, -40)][:giants]
    for at in middles:
        world.spawn(giant, at)
    for _ in range(60):
        world.step(DT)
        assert min(math.dist(each.position, at) for each in small for at in middles) > 100
