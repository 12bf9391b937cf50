"""Memory over a simulated hour of spawning, fighting and dying. The target is that it stays flat.

Endless waves of guards, archers, walkers and summoners come at a player who runs about, shoots,
shouts, and opens and shuts a door. Guards join a squad. Python's allocated blocks are counted,
after a collection, at the end of each tenth of the time. They are flat if the last five counts
average under 1% more than the second, third and fourth.

Usage: python benchmarks/endurance.py [MINUTES]
"""

import gc
import sys
from statistics import mean

import aggro

ROWS = [
    "................",
    "...#........#...",
    "...#..====..#...",
    "................",
    ".##..........##.",
    "################",
]
DOOR = (8, 3, 1, 2)
GUARD = aggro.Guard(
    3, radius=0.3, health=2, hearing=True, reaction=aggro.Meter(0.2), attack=aggro.Melee(0.3),
    sight=aggro.Cone(8, 120), search=aggro.Search(places=2), wander=True,
)  # fmt: skip
KINDS = {
    "guard": GUARD,
    "archer": aggro.Guard(2, radius=0.3, health=1, attack=aggro.Ranged(5), tactic="cover"),
    "walker": aggro.Walker(aggro.Legs(4, 12, 30), size=(0.6, 0.8), health=2),
    "summoner": aggro.EnemyType(brain=aggro.Summon(GUARD, [(0, 1)], max_alive=1), health=3),
}


class Fight:
    def __init__(self) -> None:
        self.world = aggro.World(aggro.Level.from_rows(ROWS, tile=1))
        self.player = self.world.add_target((8, 0.5), radius=0.3)
        self.squad = aggro.Squad(attackers=2)
        self.deaths = self._turns = 0
        wave = [aggro.Spawn(name, 2, at=[(1, 1), (15, 1)], every=0.2) for name in KINDS]
        self.world.start_waves(aggro.Waves([wave], kinds=KINDS, rest=0, growth=0))
        for _ in range(1024):  # The latest noises and edits are kept, so those logs begin full.
            aggro.make_noise(self.world, self.player, 1)
            self.world.level.remove(DOOR)

    def run(self, seconds: float) -> None:
        for _ in range(round(4 * seconds)):
            self._play()
            for event in self.world.step(0.25):
                self.deaths += isinstance(event, aggro.Died)
                if isinstance(event, aggro.Spawned) and event.who.kind is GUARD:
                    self.squad.add(event.who)

    def _play(self) -> None:
        world, player, turn = self.world, self.player, self._turns
        self._turns += 1
        player.position = (0.5 + abs(turn * 0.37 % 30 - 15), 0.5)
        aggro.make_noise(world, player, 6)
        world.bullets.add(aggro.Shot(player.position, aggro.Vec(0, 9), player, team="player"))
        for enemy in world.enemies[:1]:
            enemy.hurt(1, player, knockback=0.5)
        if turn % 20 == 0:
            (world.level.remove if turn % 40 else world.level.add)(DOOR)


def blocks_over(fight: Fight, seconds: float) -> list[int]:
    counts = []
    for _ in range(10):
        fight.run(seconds / 10)
        gc.collect()
        counts.append(sys.getallocatedblocks())
    return counts


def main() -> int:
    minutes = float(sys.argv[1]) if sys.argv[1:] else 60.0
    fight = Fight()
    counts = blocks_over(fight, 60 * minutes)
    growth = mean(counts[5:]) - mean(counts[1:4])
    print(f"{'compiled' if aggro.compiled else 'plain'} build, {minutes:g} minutes")
    print("blocks:", *counts)
    print(f"{fight.deaths:,} enemies died, and {growth:+.0f} blocks stayed")
    share = growth / mean(counts[1:4])
    print(f"growth: {share:+.2%} (target: under 1%)")
    return int(share >= 0.01)


if __name__ == "__main__":
    sys.exit(main())
