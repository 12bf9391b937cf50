"""A pygame shooter with its own ships, bullets and health. aggro runs the waves and the pilots.

Four waves, then a boss that changes its ways at half health.

    pip install .  # and pygame-ce, if you have no pygame
    python examples/pygame_shooter.py
"""

from __future__ import annotations

import random

import pygame

import aggro

SCREEN = pygame.Rect(0, 0, 800, 600)
KEYS = "Arrows fly    Space fires    R restarts    Esc quits"
SKY, LANE = (60, -60, 680, 20), (90, 710)
PLAN = [("raider", 5), ("rammer", 8), ("raider", 10), ("rammer", 14), ("boss", 1)]
# Size, color and health.
HULLS = {
    "player": ((28, 32), "springgreen3", 5),
    "raider": ((40, 30), "orange", 3),
    "rammer": ((30, 30), "orchid", 1),
    "boss": ((140, 80), "firebrick2", 80),
}
WINGS = (0, 0), (0.3, 0.25), (0.5, 0.1), (0.7, 0.25), (1, 0), (0.85, 0.6), (0.5, 1), (0.15, 0.6)
STAR = (0, 0), (0.5, 0.2), (1, 0), (0.8, 0.5), (1, 1), (0.5, 0.8), (0, 1), (0.2, 0.5)

STRAFE = aggro.Parallel(aggro.Sweep(x=LANE, y=130), aggro.Attacks([aggro.Aimed(220)], rest=2))
RAIDER = aggro.EnemyType(brain=STRAFE, speed=130)
RAMMER = aggro.EnemyType(brain=aggro.Chase(), speed=170, moving="steer", turn_rate=100)
FAN = aggro.Phase("fan", move=aggro.Sweep(x=LANE), attacks=aggro.Fan(aggro.Aimed(240), 7, 70))
SPIRAL = aggro.Spiral(aggro.Ring(aggro.Straight(150), 8), every=0.2, turn=11, times=12)
STORM = aggro.Phase("storm", health=40, move=aggro.Orbit((400, 190), 80), attacks=SPIRAL)
BOSS = aggro.Boss(health=80, speed=120, entrance=aggro.FlyTo(y=120), phases=[FAN, STORM])
KINDS = {"raider": RAIDER, "rammer": RAMMER, "boss": BOSS}
WAVES = aggro.Waves([aggro.Spawn(*wave, area=SKY, every=0.4) for wave in PLAN], kinds=KINDS)


class Mover(pygame.sprite.Sprite):
    spare = pygame.Vector2()

    def move(self, step: pygame.Vector2) -> None:
        """A Rect holds whole pixels, so the fractions wait for the next step."""
        step = step + self.spare
        self.rect.move_ip(round(step))
        self.spare = step - round(step)


class Speck(Mover):
    """A bullet or a spark."""

    def __init__(
        self, at: tuple, velocity: tuple, color: str = "hotpink", size: int = 10, life: float = 6
    ) -> None:
        super().__init__()
        self.image = pygame.Surface((size, size), pygame.SRCALPHA)
        pygame.draw.ellipse(self.image, color, self.image.get_rect())
        self.rect = self.image.get_rect(center=at)
        self.velocity, self.life = pygame.Vector2(velocity), life

    def update(self, dt: float) -> None:
        self.move(self.velocity * dt)
        self.life -= dt
        if self.life <= 0 or not self.rect.colliderect(SCREEN):
            self.kill()


class Ship(Mover):
    def __init__(self, name: str, at: tuple) -> None:
        super().__init__()
        (width, height), self.color, self.health = HULLS[name]
        self.name, self.image = name, pygame.Surface((width, height), pygame.SRCALPHA)
        points = [(x * width, y * height) for x, y in (STAR if name == "rammer" else WINGS)]
        pygame.draw.polygon(self.image, self.color, points)
        pygame.draw.circle(self.image, "lightcyan", (width / 2, height / 2), height / 7)
        self.image = pygame.transform.flip(self.image, False, name == "player")
        self.rect = self.image.get_rect(center=at)

    def damage(self, game: Game) -> None:
        self.health -= 1
        for _ in range(4 if self.health > 0 else int(self.rect.width)):
            velocity = pygame.Vector2(random.uniform(60, 260), 0).rotate(random.uniform(0, 360))
            game.sparks.add(Speck(self.rect.center, velocity, "khaki", size=4, life=0.4))


class Foe(Ship):
    def __init__(self, name: str, at: tuple, ticket: int, game: Game) -> None:
        super().__init__(name, at)
        self.ticket = ticket
        self.mind = KINDS[name].spawn(game.level, at=self.rect, facing=-90)

    def update(self, dt: float, game: Game) -> None:
        act = self.mind.think(dt, self.rect, target=game.player, health=self.health)
        self.health = self.mind.health  # The boss can't be hurt while it makes its entrance.
        self.rect.move_ip(act.step_px)
        game.bullets.add(Speck(shot.position, shot.velocity) for shot in act.shots)
        if self.health <= 0:
            game.waves.report_death(self.ticket)
            game.kills += 1
            self.kill()


class Game:
    def __init__(self) -> None:
        self.player = Ship("player", (400, 520))
        self.foes, self.bullets, self.lasers, self.sparks = (
            pygame.sprite.Group() for _ in range(4)
        )
        self.stars = [(random.randrange(800), random.randrange(600), n % 3 + 1) for n in range(90)]
        self.time = self.loaded_at = self.safe_until = self.kills = 0
        self.level, self.waves = aggro.Level.empty(y="down"), WAVES.start(seed=1)

    @property
    def foes_left(self) -> int:
        return sum(count for _, count in PLAN) - self.kills

    @property
    def ending(self) -> str:
        return "Shot down!" if self.player.health <= 0 else "" if self.foes_left else "You win!"

    def update(self, dt: float, dx: int = 0, dy: int = 0, fire: bool = False) -> None:
        self.time += dt
        pygame.sprite.Group(self.bullets, self.lasers, self.sparks).update(dt)
        if self.ending:
            return
        self.player.move(pygame.Vector2(dx, dy) * 320 * dt)
        self.player.rect.clamp_ip(SCREEN)
        if fire and self.time >= self.loaded_at:
            self.loaded_at = self.time + 0.15
            self.lasers.add(Speck(self.player.rect.midtop, (0, -700), "cyan", size=8))
        for event in self.waves.step(dt):
            if isinstance(event, aggro.SpawnDue):
                self.foes.add(Foe(event.kind, event.position, event.ticket, self))
        self.collide()
        self.foes.update(dt, self)

    def collide(self) -> None:
        for foe in pygame.sprite.groupcollide(self.foes, self.lasers, False, True):
            foe.damage(self)
        near = pygame.sprite.collide_rect_ratio(0.7)
        rammed = pygame.sprite.spritecollide(self.player, self.foes, False, near)
        struck = pygame.sprite.spritecollide(self.player, self.bullets, True, near)
        for foe in rammed:
            if foe.name != "boss":
                foe.damage(self)
        if (rammed or struck) and self.time >= self.safe_until:
            self.safe_until = self.time + 1.5
            self.player.damage(self)

    def draw(self, screen: pygame.Surface, font: pygame.font.Font) -> None:
        screen.fill((12, 14, 32))
        for x, y, depth in self.stars:
            screen.fill([50 * depth] * 3, (x, (y + 40 * depth * self.time) % 600, 2, 2))
        pygame.sprite.Group(self.bullets, self.foes, self.lasers, self.sparks).draw(screen)
        blinking = self.time < self.safe_until and self.time % 0.2 < 0.1
        if self.player.health > 0 and not blinking:
            screen.blit(self.player.image, self.player.rect)
        for foe in self.foes:
            if foe.name == "boss":
                screen.fill(foe.color, (460, 14, 4 * foe.health, 12))
                pygame.draw.rect(screen, "white", (458, 12, 4 * HULLS["boss"][2] + 4, 16), 1)
        status = f"Shields {self.player.health}    Enemies left {self.foes_left}"
        words = f"{self.ending} Press R to play again." if self.ending else status
        screen.blit(font.render(words, True, "white"), (12, 12))
        screen.blit(font.render(KEYS, True, "gray85"), (12, 574))


def main() -> None:
    pygame.init()
    screen = pygame.display.set_mode(SCREEN.size)
    clock, font, game = pygame.time.Clock(), pygame.font.Font(None, 26), Game()
    while True:
        for event in pygame.event.get():
            key = event.key if event.type == pygame.KEYDOWN else None
            if event.type == pygame.QUIT or key == pygame.K_ESCAPE:
                return
            if key == pygame.K_r:
                game = Game()
        keys = pygame.key.get_pressed()
        dx, dy = keys[pygame.K_RIGHT] - keys[pygame.K_LEFT], keys[pygame.K_DOWN] - keys[pygame.K_UP]
        game.update(min(clock.tick(60) / 1000, 0.05), dx, dy, keys[pygame.K_SPACE])
        game.draw(screen, font)
        pygame.display.flip()


if __name__ == "__main__":
    main()
