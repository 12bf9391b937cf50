"""100 enemies that only `think` chase a moving player for 30 s, with separation and without.

Usage: python benchmarks/thinking_crowd.py

The game owns their rects, and moves each by its step. Two overlap by more than a quarter if they
share that much of a rect's area. The overlaps are counted twice a second, outside the time.
"""

import itertools
import math
import os
import random
import statistics
import time

os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
from pygame import FRect

import aggro

COUNT, SIZE, DT, ROUNDS, FRAMES = 100, 24, 1 / 60, 60, 30
TILE, TILES, PLAYER_SPEED, LAP_RADIUS = 32, 40, 80.0, 300.0
MIDDLE = TILE * TILES / 2


class Game:
    def __init__(self, separation: bool) -> None:
        edge, inside = "#" * TILES, "#" + "." * (TILES - 2) + "#"
        level = aggro.Level.from_rows([edge, *[inside] * (TILES - 2), edge], tile=TILE)
        kind = aggro.Guard(
            speed=100, sight=aggro.Circle(2000), attack=aggro.Melee(8), separation=separation
        )
        cells = random.Random(1).sample(
            list(itertools.product(range(2, TILES - 2), repeat=2)), COUNT
        )
        self.rects = [FRect(col * TILE, row * TILE, SIZE, SIZE) for col, row in cells]
        self.enemies = [kind.spawn(level, at=rect) for rect in self.rects]
        self.player = FRect(0, 0, SIZE, SIZE)

    def step(self, frame: int) -> None:
        player, angle = self.player, frame * DT * PLAYER_SPEED / LAP_RADIUS
        player.center = MIDDLE + LAP_RADIUS * math.cos(angle), MIDDLE + LAP_RADIUS * math.sin(angle)
        for enemy, rect in zip(self.enemies, self.rects, strict=True):
            rect.move_ip(enemy.think(DT, rect, player).step)

    def merged(self) -> float:
        """The share of the enemies that overlap another by more than a quarter."""
        merged = set()
        for (one, rect), (other, second) in itertools.combinations(enumerate(self.rects), 2):
            shared = rect.clip(second)
            if shared.width * shared.height > SIZE * SIZE / 4:
                merged |= {one, other}
        return len(merged) / COUNT


def main() -> None:
    print(f"{COUNT} that think, {'compiled' if aggro.compiled else 'plain'} build")
    games = {"without": Game(separation=False), "with": Game(separation=True)}
    seconds = dict.fromkeys(games, 0.0)
    merged: dict[str, list[float]] = {name: [] for name in games}
    for first in range(0, ROUNDS * FRAMES, FRAMES):
        for name, game in games.items():
            start = time.process_time()
            for frame in range(first, first + FRAMES):
                game.step(frame)
            seconds[name] += time.process_time() - start
            merged[name].append(game.merged())
    for name in games:
        print(
            f"{name:8}separation {1000 * seconds[name] / (ROUNDS * FRAMES):7.3f} ms a frame, "
            f"{seconds[name] / seconds['without']:4.2f} times.  Merged: "
            f"{statistics.mean(merged[name]):.1%} on average, {max(merged[name]):.0%} at most"
        )


if __name__ == "__main__":
    main()
