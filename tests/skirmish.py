"""A small fight for the recorder to watch."""

from support import DT

import aggro

GUARD = aggro.Guard(
    speed=90, radius=10, health=5, sight=aggro.Cone(200, 100), attack=aggro.Melee(12), reaction=0.2
)
ROWS = ["." * 12, "." * 12, "....##......", "." * 12]


def fight(guards=2):
    world = aggro.World(aggro.Level.from_rows(ROWS, tile=32), seed=1)
    hero = world.add_target((330, 40), radius=8, health=100)
    for index in range(guards):
        start = (40, 20 + 25 * (index % 4))
        world.spawn(GUARD, at=start, route=[start, (200, 20)])
    return world, hero


def play(world, recorder, frames):
    for _ in range(frames):
        recorder.capture(world.step(DT))
