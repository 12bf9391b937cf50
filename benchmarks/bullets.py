"""aggro's bullets beside pygame-ce sprites, in one run. It measures the build that is installed.

Usage: python benchmarks/bullets.py [COUNT]

Bullets 6 wide fly at 100 to 300 a second over a 1920x1080 field, among 100 still bodies 32 wide.
One is removed when it hits or leaves, and each hit costs a body 1 health. Both games get the same
bullets, and are topped up to COUNT between ticks, outside the timing.
"""

import math
import random
import sys
import time
import tracemalloc

import pygame

import aggro
from aggro import Bullet, Bullets

FIELD = pygame.Rect(0, 0, 1920, 1080)
BODIES, BODY, RADIUS, DT = 100, 32, 3, 1 / 60
WARM_UP, ROUNDS, TICKS = 3, 8, 5
BULLET = Bullet(radius=RADIUS, life=60)

Point = tuple[float, float]


def anywhere(chance: random.Random) -> Point:
    return chance.uniform(0, FIELD.width), chance.uniform(0, FIELD.height)


def bodies() -> list[pygame.FRect]:
    chance = random.Random(1)
    return [pygame.FRect(anywhere(chance), (BODY, BODY)) for _ in range(BODIES)]


class Game:
    def __init__(self, count: int) -> None:
        self.count, self.chance = count, random.Random(2)
        self.hits, self.seconds = 0, 0.0

    def tick(self) -> None:
        for _ in range(self.count - len(self.bullets)):
            angle, speed = self.chance.uniform(0, math.tau), self.chance.uniform(100, 300)
            self.fire(anywhere(self.chance), (speed * math.cos(angle), speed * math.sin(angle)))
        start = time.process_time()
        self.step()
        self.seconds += time.process_time() - start

    @property
    def milliseconds(self) -> float:
        return 1000 * self.seconds / (ROUNDS * TICKS)


class InWorld(Game):
    def __init__(self, count: int) -> None:
        super().__init__(count)
        level = aggro.Level.empty()
        self.bullets = Bullets(level, bounds=FIELD, limit=count)
        self.world = aggro.World(level, bullets=self.bullets, separation=False)
        kind = aggro.EnemyType(brain=aggro.Idle(), health=1e6)
        for rect in bodies():
            self.world.spawn(kind, rect)

    def fire(self, at: Point, velocity: Point) -> None:
        self.bullets.add(aggro.Shot(at, velocity, team="player", bullet=BULLET))

    def step(self) -> None:
        for event in self.world.step(DT):
            if type(event) is aggro.Hit:
                self.hits += 1


class Pellet(pygame.sprite.Sprite):
    def __init__(self, at: Point, velocity: Point) -> None:
        super().__init__()
        self.rect = pygame.FRect(at[0] - RADIUS, at[1] - RADIUS, 2 * RADIUS, 2 * RADIUS)
        self.dx, self.dy = velocity

    def update(self, dt: float) -> None:
        self.rect.move_ip(self.dx * dt, self.dy * dt)
        if not FIELD.colliderect(self.rect):
            self.kill()


class Sprites(Game):
    def __init__(self, count: int) -> None:
        super().__init__(count)
        self.bullets, self.bodies = pygame.sprite.Group(), pygame.sprite.Group()
        for rect in bodies():
            body = pygame.sprite.Sprite(self.bodies)
            body.rect, body.health = rect, 1e6

    def fire(self, at: Point, velocity: Point) -> None:
        self.bullets.add(Pellet(at, velocity))

    def step(self) -> None:
        self.bullets.update(DT)
        struck = pygame.sprite.groupcollide(self.bodies, self.bullets, False, True)
        for body, pellets in struck.items():
            body.health -= len(pellets)
            self.hits += len(pellets)


def race(games: list[Game]) -> None:
    """Take turns, so that a busy machine slows all alike."""
    for game in games:
        for _ in range(WARM_UP):
            game.tick()
        game.hits, game.seconds = 0, 0.0
    for _ in range(ROUNDS):
        for game in games:
            for _ in range(TICKS):
                game.tick()


def bytes_per_bullet(count: int) -> float:
    game = InWorld(count)
    tracemalloc.start()
    for number in range(count):
        game.fire((number, 0), (1, 1))
    used = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    return used / count


def main() -> None:
    count = int(sys.argv[1]) if len(sys.argv) > 1 else 20_000
    print(f"{BODIES} bodies, {'compiled' if aggro.compiled else 'plain'} build, times for one tick")
    games = [Sprites(count), InWorld(count // 10), InWorld(count), InWorld(count * 10)]
    race(games)
    for game in games:
        name = "sprites" if isinstance(game, Sprites) else "World.step"
        print(f"{name:11}{game.count:8,} bullets {game.milliseconds:9.3f} ms {game.hits:6} hits")
    sprites, tenth, same, tenfold = (game.milliseconds for game in games)
    print(f"{sprites / same:.0f}x faster than sprites")
    print(
        f"ten times the bullets cost {same / tenth:.1f}x, and ten times again {tenfold / same:.1f}x"
    )
    print(f"memory {bytes_per_bullet(count):.0f} bytes a bullet")


if __name__ == "__main__":
    main()
