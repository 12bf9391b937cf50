"""A whole pygame game that keeps its own sprites, rects and collision. aggro only decides.

Take the coins and keep out of sight. A swing dazes a guard for a moment.

    pip install .  # and pygame-ce, if you have no pygame
    python examples/pygame_guard.py
"""

from __future__ import annotations

import pygame

import aggro

TILE = 40
KEYS = "Arrows move    Space swings    Tab shows senses    R restarts    Esc quits"
MAP = [
    "####################",
    "#P.....#...........#",
    "#......#..o.....o..#",
    "#..##..#....###....#",
    "#..##.......###....#",
    "#...........###....#",
    "#......#...........#",
    "####..#####..#######",
    "#..................#",
    "#..o...####.....o..#",
    "#......####........#",
    "#..................#",
    "####################",
]
ROUTES = [
    [(380, 100), (700, 100), (700, 260), (380, 260)],
    [(100, 340), (700, 340), (700, 460), (100, 460)],
]

GUARD = aggro.Guard(
    speed=80,
    chase_speed=140,
    sight=aggro.Cone(range=200, degrees=90),
    attack=aggro.Melee(reach=10),
)


def tiles(symbol: str) -> list[pygame.Rect]:
    return [
        pygame.Rect(col * TILE, row * TILE, TILE, TILE)
        for row, line in enumerate(MAP)
        for col, each in enumerate(line)
        if each == symbol
    ]


class Block(pygame.sprite.Sprite):
    """A rounded square that walls stop."""

    def __init__(self, center: tuple[int, int], size: int, color: str) -> None:
        super().__init__()
        self.image = pygame.Surface((size, size), pygame.SRCALPHA)
        self.rect = self.image.get_rect(center=center)
        self.paint(color)

    def paint(self, color: str, facing: tuple[float, float] = (0, 0)) -> None:
        box, ahead = self.image.get_rect(), pygame.Vector2(facing)
        pygame.draw.rect(self.image, color, box, border_radius=7)
        for side in (-50, 50) if ahead else ():
            eye = box.center + 7 * ahead.rotate(side)
            pygame.draw.circle(self.image, "white", eye, 4)
            pygame.draw.circle(self.image, "black", eye + ahead, 2)

    def move(self, dx: int, dy: int, walls: list[pygame.Rect]) -> None:
        self.rect.x += dx
        for wall in self.rect.collideobjectsall(walls):
            self.rect.x = wall.left - self.rect.width if dx > 0 else wall.right
        self.rect.y += dy
        for wall in self.rect.collideobjectsall(walls):
            self.rect.y = wall.top - self.rect.height if dy > 0 else wall.bottom


class Sentry(Block):
    def __init__(self, level: aggro.Level, route: list[tuple[int, int]]) -> None:
        super().__init__(route[0], 26, "orange")
        self.mind = GUARD.spawn(level, at=self.rect, route=route)

    def update(self, dt: float, game: Game) -> None:
        act = self.mind.think(dt, self.rect, target=game.player)
        self.move(*act.step_px, game.walls)
        self.paint({"attack": "red", "hurt": "gray"}.get(act.pose, "orange"), act.facing)
        if act.hit:
            game.health -= 20

    def take_blow(self, attacker: Block) -> None:
        self.mind.hurt(1, source=attacker)
        self.mind.stun(0.6)


class Game:
    def __init__(self) -> None:
        self.walls = tiles("#")
        self.player = Block(tiles("P")[0].center, 22, "springgreen3")
        self.player.paint("springgreen3", (1, 0))
        self.coins = pygame.sprite.Group(Block(tile.center, 12, "gold") for tile in tiles("o"))
        self.health, self.swing_left = 100, 0.0
        self.overlay = True
        level = aggro.Level.from_rects(self.walls, tile=TILE, y="down")
        self.sentries = pygame.sprite.Group(Sentry(level, route) for route in ROUTES)

    @property
    def ending(self) -> str:
        return "Caught!" if self.health <= 0 else "" if self.coins else "You win!"

    def swing(self) -> None:
        self.swing_left = 0.12
        for sentry in self.sentries:
            if self.player.rect.inflate(40, 40).colliderect(sentry.rect):
                sentry.take_blow(self.player)

    def update(self, dt: float, dx: int, dy: int) -> None:
        self.swing_left -= dt
        if not self.ending:
            if dx or dy:
                self.player.paint("springgreen3", pygame.Vector2(dx, dy).normalize())
            self.player.move(3 * dx, 3 * dy, self.walls)
            pygame.sprite.spritecollide(self.player, self.coins, dokill=True)
            self.sentries.update(dt, self)

    def draw(self, screen: pygame.Surface, font: pygame.font.Font) -> None:
        screen.fill((24, 28, 44))
        for wall in self.walls:
            screen.fill((62, 70, 104), wall)
        pygame.sprite.Group(self.coins, self.sentries, self.player).draw(screen)
        if self.swing_left > 0:
            pygame.draw.circle(screen, "white", self.player.rect.center, 32, 3)
        if self.overlay:
            aggro.draw(screen, [sentry.mind for sentry in self.sentries])
        status = f"Health {self.health}    Coins left {len(self.coins)}"
        words = f"{self.ending} Press R to play again." if self.ending else status
        screen.blit(font.render(words, True, "white"), (12, 10))
        screen.blit(font.render(KEYS, True, "gray85"), (12, len(MAP) * TILE - 29))


def main() -> None:
    pygame.init()
    screen = pygame.display.set_mode((len(MAP[0]) * TILE, len(MAP) * TILE))
    clock, font, game = pygame.time.Clock(), pygame.font.Font(None, 28), Game()
    while True:
        for event in pygame.event.get():
            key = event.key if event.type == pygame.KEYDOWN else None
            if event.type == pygame.QUIT or key == pygame.K_ESCAPE:
                return
            if key == pygame.K_SPACE:
                game.swing()
            elif key == pygame.K_TAB:
                game.overlay = not game.overlay
            elif key == pygame.K_r:
                game = Game()
        keys = pygame.key.get_pressed()
        dx, dy = keys[pygame.K_RIGHT] - keys[pygame.K_LEFT], keys[pygame.K_DOWN] - keys[pygame.K_UP]
        game.update(clock.tick(60) / 1000, dx, dy)
        game.draw(screen, font)
        pygame.display.flip()


if __name__ == "__main__":
    main()
