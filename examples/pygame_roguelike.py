"""A small roguelike. The game keeps its own cells and turns, and aggro plays the monsters.

Walk into a monster to hit it. They queue in corridors and surround you in rooms.

    pip install .  # and pygame-ce, if you have no pygame
    python examples/pygame_roguelike.py
"""

from __future__ import annotations

from dataclasses import dataclass

import pygame

import aggro

CELL = 36
KEYS = "Arrows move and strike    Space waits    R restarts    Esc quits"
MAP = [
    "######################",
    "#.....#######..o...o.#",
    "#.@..................#",
    "#.....#######...##...#",
    "###.#########...##.o.#",
    "###.#########........#",
    "#.....###########.####",
    "#...o.........###.####",
    "#.....#######......T.#",
    "#############..o.....#",
    "######################",
]
WAYS = {
    pygame.K_LEFT: (-1, 0),
    pygame.K_RIGHT: (1, 0),
    pygame.K_UP: (0, -1),
    pygame.K_DOWN: (0, 1),
    pygame.K_SPACE: (0, 0),
}
# Lengths are in cells and times in turns. A troll is slow, and shows its blow a turn ahead.
ORC = aggro.Guard(1, moving="grid", wander=3, sight=aggro.Circle(9), attack=aggro.Melee(1))
CLUB = aggro.Melee(1, damage=4, windup=1, cooldown=2)
TROLL = aggro.Guard(0.5, moving="grid", sight=aggro.Circle(9), attack=CLUB)


@dataclass
class Fighter:
    letter: str
    cell: tuple[int, int]
    health: float
    color: str = "white"


class Game:
    def __init__(self) -> None:
        things = [(c, (x, y)) for y, row in enumerate(MAP) for x, c in enumerate(row)]
        self.player = next(Fighter(c, cell, 20) for c, cell in things if c == "@")
        self.monsters = [Fighter(c, cell, 2 + 3 * (c == "T")) for c, cell in things if c in "oT"]
        level = aggro.Level.from_rows(MAP, tile=1)
        for monster in self.monsters:
            monster.mind = (TROLL if monster.letter == "T" else ORC).spawn(level, monster.cell)

    def turn(self, way: tuple[int, int]) -> None:
        x, y = self.player.cell[0] + way[0], self.player.cell[1] + way[1]
        victim = next((each for each in self.monsters if each.cell == (x, y)), None)
        if victim:
            self.strike(victim)
        elif MAP[y][x] != "#":
            self.player.cell = x, y
        for monster in self.monsters:
            act = monster.mind.take_turn(monster.cell, target=self.player.cell)
            monster.cell = (monster.cell[0] + act.step_px.x, monster.cell[1] + act.step_px.y)
            self.player.health -= act.hit.damage if act.hit else 0
            monster.color = {"attack": "tomato", "chase": "orange"}.get(act.state, "palegreen")

    def strike(self, monster: Fighter) -> None:
        monster.health -= 1
        if monster.health <= 0:
            monster.mind.remove()  # This frees its cell.
            self.monsters.remove(monster)

    def draw(self, screen: pygame.Surface, font: pygame.font.Font) -> None:
        screen.fill((18, 18, 28))
        for y, row in enumerate(MAP):
            for x, letter in enumerate(row):
                color = (62, 66, 96) if letter == "#" else (30, 31, 46)
                screen.fill(color, (x * CELL, y * CELL, CELL - 1, CELL - 1))
        for each in [self.player, *self.monsters]:
            image = pygame.transform.rotozoom(font.render(each.letter, True, each.color), 0, 1.6)
            screen.blit(image, image.get_rect(center=[(part + 0.5) * CELL for part in each.cell]))
        status = f"Health {self.player.health:g}" if self.player.health > 0 else "You have died"
        status += f"    Monsters {len(self.monsters)}"
        screen.blit(font.render(status, True, "gold"), (10, 9))
        screen.blit(font.render(KEYS, True, "gray85"), (10, len(MAP) * CELL + 7))


def main() -> None:
    pygame.init()
    screen = pygame.display.set_mode((len(MAP[0]) * CELL, len(MAP) * CELL + 30))
    pygame.display.set_caption("aggro by turns")
    game, font, clock = Game(), pygame.font.Font(None, 24), pygame.time.Clock()
    while True:
        for event in pygame.event.get():
            key = event.key if event.type == pygame.KEYDOWN else None
            if event.type == pygame.QUIT or key == pygame.K_ESCAPE:
                return
            if key == pygame.K_r:
                game = Game()
            elif key in WAYS and game.player.health > 0:
                game.turn(WAYS[key])
        game.draw(screen, font)
        pygame.display.flip()
        clock.tick(60)


if __name__ == "__main__":
    main()
