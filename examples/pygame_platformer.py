"""A pygame platformer with its own gravity and collision. aggro presses the enemies' buttons.

Take the gems. Slimes pace their platforms, and the imp follows you anywhere. Land on a head to
squash a slime or daze the imp.

    pip install .  # and pygame-ce, if you have no pygame
    python examples/pygame_platformer.py
"""

from __future__ import annotations

import pygame

import aggro

TILE, FPS = 32, 60
GRAVITY, JUMP, PLAYER_RUN, ENEMY_RUN = 0.75, 13, 5, 3  # Per frame.
KEYS = "Arrows run    Space jumps    Down drops    Tab shows plans    R restarts    Esc quits"
MAP = [
    "#............................#",
    "#............................#",
    "#............................#",
    "#.o........................o.#",
    "#####.......s..o.........#####",
    "#........==========..........#",
    "#....===.............===.....#",
    "#............................#",
    "#.o..........o.............o.#",
    "######.....######......======#",
    "#............................#",
    "#......===.........===.......#",
    "#............................#",
    "#.P...........s..o.........i.#",
    "#########^^###########^^######",
    "##############################",
]
SIZE = len(MAP[0]) * TILE, len(MAP) * TILE

# The game's own numbers, so that they plan with the jump that they will really get.
LEGS = aggro.Legs.per_frame(FPS, run=ENEMY_RUN, jump=JUMP, gravity=GRAVITY, whole_pixels=True)
CLAWS = aggro.Melee(reach=8, windup=0.3)
SLIME = aggro.Walker(LEGS, speed=60, brain=aggro.Pace(wait=1))
IMP = aggro.Walker(LEGS, sight=aggro.Circle(420, blocked_by="none"), attack=CLAWS)


def tiles(symbol: str) -> list[pygame.Rect]:
    return [
        pygame.Rect(col * TILE, row * TILE, TILE, TILE)
        for row, line in enumerate(MAP)
        for col, each in enumerate(line)
        if each == symbol
    ]


WALLS, PLANKS, SPIKES = tiles("#"), tiles("="), tiles("^")


class Body(pygame.sprite.Sprite):
    """Falls, jumps and collides. The player and the enemies obey the same rules."""

    def __init__(self, tile: pygame.Rect, size: tuple[int, int], color: str) -> None:
        super().__init__()
        self.image = pygame.Surface(size, pygame.SRCALPHA)
        self.rect = self.image.get_rect(midbottom=tile.midbottom)
        self.color, self.way, self.vy, self.grounded = color, 1, 0.0, True

    def move(self, dx: int, jump: bool, drop: bool) -> None:
        self.way = self.way if dx == 0 else 1 if dx > 0 else -1
        self.rect.x += dx
        for wall in self.rect.collideobjectsall(WALLS):
            self.rect.x = wall.left - self.rect.width if dx > 0 else wall.right
        if jump and self.grounded:
            self.vy = -JUMP
        self.vy += GRAVITY
        floors = WALLS + [plank for plank in PLANKS if plank.top >= self.rect.bottom and not drop]
        self.rect.y += self.vy
        falling, self.grounded = self.vy > 0, False
        # Looking a pixel down finds the floor even when a frame's fall is less than one.
        for floor in self.rect.move(0, falling).collideobjectsall(floors):
            self.rect.y = floor.top - self.rect.height if falling else floor.bottom
            self.vy, self.grounded = 0, falling

    def paint(self, color: str) -> None:
        box = self.image.get_rect()
        self.image.fill((0, 0, 0, 0))
        pygame.draw.rect(self.image, color, box, 0, 3, 11, 11)
        for x in box.centerx - 5, box.centerx + 5:
            pygame.draw.circle(self.image, "white", (x + 2 * self.way, 10), 4)
            pygame.draw.circle(self.image, "black", (x + 4 * self.way, 10), 2)


class Monster(Body):
    def __init__(self, tile: pygame.Rect, is_imp: bool, level: aggro.Level) -> None:
        super().__init__(tile, *(((24, 28), "orange") if is_imp else ((28, 20), "orchid")))
        self.is_imp = is_imp
        self.mind = (IMP if is_imp else SLIME).spawn(level, at=self.rect)

    def update(self, game: Game) -> None:
        player = game.player
        act = self.mind.think(1 / FPS, self.rect, target=player, grounded=self.grounded)
        self.move(act.step_px.x, act.jump, act.drop)
        self.paint({"attack": "red", "hurt": "gray"}.get(act.pose, self.color))
        touching = self.rect.colliderect(player.rect)
        if touching and player.vy > 0 and player.rect.bottom - player.vy <= self.rect.top + 4:
            player.vy = -JUMP * 0.8
            self.stomped()
        elif act.hit or (touching and player.vy >= 0 and not self.is_imp):
            game.wound()

    def stomped(self) -> None:
        if self.is_imp:
            self.mind.stun(2)
        else:
            self.mind.remove()
            self.kill()


class Game:
    def __init__(self) -> None:
        self.player = Body(tiles("P")[0], (22, 30), "springgreen3")
        self.gems = [tile.inflate(-14, -8) for tile in tiles("o")]
        self.lives, self.safe_frames, self.overlay = 3, 0, False
        level = aggro.Level.from_rects(WALLS, tile=TILE, y="down", one_way=PLANKS, hazard=SPIKES)
        self.monsters = pygame.sprite.Group(
            Monster(tile, symbol == "i", level) for symbol in "si" for tile in tiles(symbol)
        )

    @property
    def ending(self) -> str:
        return "Caught!" if self.lives <= 0 else "" if self.gems else "You win!"

    def wound(self) -> None:
        if not self.safe_frames:
            self.lives, self.safe_frames = self.lives - 1, 90

    def update(self, way: int = 0, jump: bool = False, drop: bool = False) -> None:
        if self.ending:
            return
        self.player.move(PLAYER_RUN * way, jump, drop)
        self.safe_frames = max(0, self.safe_frames - 1)
        self.player.paint("white" if self.safe_frames % 10 > 4 else self.player.color)
        self.gems = [gem for gem in self.gems if not gem.colliderect(self.player.rect)]
        if any(spike.collidepoint(self.player.rect.center) for spike in SPIKES):
            self.wound()
        self.monsters.update(self)

    def draw(self, screen: pygame.Surface, font: pygame.font.Font) -> None:
        screen.fill((30, 34, 62))
        for x, radius in (120, 230), (480, 300), (860, 200):
            pygame.draw.circle(screen, (37, 44, 78), (x, SIZE[1]), radius)
        for wall in WALLS:
            screen.fill((74, 62, 84), wall)
            if wall.top and wall.move(0, -TILE) not in WALLS + SPIKES:
                screen.fill((96, 170, 104), (*wall.topleft, TILE, 6))
        for plank in PLANKS:
            screen.fill((190, 140, 90), (*plank.topleft, TILE - 1, 8))
        for spike in SPIKES:
            for x in spike.left, spike.centerx:
                points = (x, spike.bottom), (x + 8, spike.top + 6), (x + 16, spike.bottom)
                pygame.draw.polygon(screen, "tomato", points)
        for gem in self.gems:
            points = gem.midtop, gem.midright, gem.midbottom, gem.midleft
            pygame.draw.polygon(screen, "gold", points)
        pygame.sprite.Group(self.monsters, self.player).draw(screen)
        if self.overlay:
            aggro.draw(screen, [each.mind for each in self.monsters], parts=["arcs", "states"])
        status = f"Lives {self.lives}    Gems left {len(self.gems)}"
        words = f"{self.ending} Press R to play again." if self.ending else status
        screen.blit(font.render(words, True, "white"), (44, 12))
        screen.blit(font.render(KEYS, True, "gray85"), (44, SIZE[1] - 25))


def main() -> None:
    pygame.init()
    screen = pygame.display.set_mode(SIZE)
    clock, font, game = pygame.time.Clock(), pygame.font.Font(None, 26), Game()
    while True:
        for event in pygame.event.get():
            key = event.key if event.type == pygame.KEYDOWN else None
            if event.type == pygame.QUIT or key == pygame.K_ESCAPE:
                return
            if key == pygame.K_TAB:
                game.overlay = not game.overlay
            elif key == pygame.K_r:
                game = Game()
        keys = pygame.key.get_pressed()
        way = keys[pygame.K_RIGHT] - keys[pygame.K_LEFT]
        game.update(way, keys[pygame.K_SPACE] or keys[pygame.K_UP], keys[pygame.K_DOWN])
        game.draw(screen, font)
        pygame.display.flip()
        clock.tick(FPS)


if __name__ == "__main__":
    main()
