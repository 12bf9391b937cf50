"""What both shooters have: the player's ship, explosions, warnings and the gauges."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from math import sin
from typing import Any, ClassVar

import pygame

from aggro import (  # isort: skip
    Boss, Bullet, Bullets, Died, Enemy, Event, Hit, Hurt, Level, Shot, Stats, Telegraphed, Vec,
    World,
)  # fmt: skip
from aggro.base.polygon import Point
from aggro.demos import shooter_bot, space_art
from aggro.demos.shared import art
from aggro.demos.shared.effects import Effects
from aggro.demos.shared.scene import DT, Controls, Scene, points_in
from aggro.demos.space_art import PIXELS, Sprite, centered, to_pixel
from aggro.tools.canvas import Color

_BOLT, _BOLT_SPEED, _RELOAD_STEPS = Bullet(radius=0.1, image=Sprite.BOLT), 20.0, 9
_LAST_BANG_STEPS = 110
_LIVES = 5


class Shooter(Scene):
    """The base of both shooters. An enemy's ``tag`` names its picture in ``space_art``."""

    keys: ClassVar[Mapping[str, str]] = {"Arrows": "fly", "Space": "fire", "Shift": "slow"}
    tint: ClassVar[Color] = art.VIOLET
    hidden_parts = frozenset({"senses"})  # They all see everything.

    def __init__(self, seed: int, ship_radius: float) -> None:
        level = Level.empty(y="up")
        bullets = Bullets(level, bounds=(-11, -6, 22, 14.6), seed=seed)
        self.world = World(level, seed=seed, separation=False, bullets=bullets)
        stats = Stats(_LIVES, invulnerable_for=1.6, blink=0.08)
        self.ship = self.world.add_target((0, -4), radius=ship_radius, stats=stats)
        self.effects = Effects()
        self.score = 0
        self.boss_died = False
        self._reload = 0
        self._wreck: Died | None = None  # The death that ends the game...
        self._wreck_steps = 0  # ...and how long it has been exploding.
        self._warnings: list[tuple[float, Telegraphed]] = []
        self._notice: tuple[str, Color, float] = ("", art.WHITE, -9.0)

    @property
    def boss(self) -> Enemy | None:
        return next((enemy for enemy in self.world.enemies if isinstance(enemy.kind, Boss)), None)

    def update(self, controls: Controls) -> Iterable[Event]:
        if self.ship.alive:
            self._fly(controls)
        events = self.world.step(DT)
        for event in events:
            self.handle(event)
        now = self.world.time
        self._warnings = [
            (due, each) for due, each in self._warnings if due > now and each.who.alive
        ]
        if self._wreck is not None:
            self._explode(self._wreck)
        self.effects.step(DT)
        return events

    def _fly(self, controls: Controls) -> None:
        distance = shooter_bot.SPEED * DT * (0.45 if "shift" in controls.held else 1.0)
        x, y = self.ship.position
        self.ship.position = x, y = shooter_bot.position_after(
            x, y, controls.x, -controls.y, distance
        )
        self._reload -= 1
        if "space" in controls.held and self._reload <= 0:
            self._reload = _RELOAD_STEPS
            bolt = Shot(
                Vec(x, y + 0.4), Vec(0, _BOLT_SPEED), self.ship, team="player", bullet=_BOLT
            )
            self.world.bullets.add(bolt)

    def handle(self, event: Event) -> None:
        """React to one of the world's events."""
        match event:
            case Telegraphed(seconds=seconds):
                self._warnings.append((self.world.time + seconds, event))
            case Hit(victim=victim, damage=0) if victim is not self.ship:
                self.effects.ring(event.position, art.GRAY, pixels=70, life=0.25)
            case Hurt(who=who):
                self.effects.burst(who.position, space_art.color_of(who.tag), pixels=55, life=0.3)
            case Died():
                self._handle_death(event)

    def _handle_death(self, death: Died) -> None:
        who, color = death.who, space_art.color_of(death.who.tag)
        self.effects.burst(death.position, color, sparks=26, pixels=70, life=0.6)
        self.effects.ring(death.position, color, pixels=56)
        if who is not self.ship:
            points = round(100 * who.max_health)
            self.score += points
            self.effects.number(death.position, f"+{points}", art.GOLD)
        if self._wreck is None and (who is self.ship or isinstance(who.kind, Boss)):
            self._wreck, self.boss_died = death, who is not self.ship
            if self.boss_died:
                self.world.bullets.clear("enemy")
                for minion in self.world.enemies:
                    minion.hurt(minion.max_health or 0)

    def _explode(self, wreck: Died) -> None:
        step = self._wreck_steps = self._wreck_steps + 1
        if step % 6 == 1 and step < 75:
            at = wreck.position + Vec(1.3 * sin(step * 1.7), 0.9 * sin(step * 2.9))
            color = (art.GOLD, art.ORANGE, art.RED)[step // 6 % 3]
            self.effects.burst(at, color, sparks=40, pixels=90 + 2 * step, life=0.8)
            self.effects.ring(at, color, pixels=60 + 5 * step, life=0.8)
        if step == _LAST_BANG_STEPS:
            self.outcome, self.verdict = "won" if self.boss_died else "lost", f"Score {self.score}"

    def announce(self, words: str, color: Color = art.WHITE) -> None:
        self._notice = (words, color, self.world.time)

    def bot(self) -> Controls:
        x, y = self.ship.position
        bullets = self.world.bullets
        places, velocities = points_in(bullets.positions), points_in(bullets.velocities)
        threats = [
            shooter_bot.Threat(
                at[0], at[1], way[0], way[1], 0.35 if sprite == Sprite.SHELL else 0.2
            )
            for at, way, sprite in zip(places, velocities, bullets.images, strict=True)
            if sprite != Sprite.BOLT
        ]
        marks = []  # For each enemy above the ship, the x from which a shot would hit it.
        for enemy in self.world.enemies:
            at, way = enemy.position, (enemy.position - enemy.position_at(0)) / DT
            threats.append(shooter_bot.Threat(at.x, at.y, way.x, way.y, 0.3 + enemy.size.x / 2))
            if at.y > y:
                marks.append(at.x + way.x * (at.y - y) / _BOLT_SPEED)
        way_x, way_y = shooter_bot.best_way(x, y, (self.bot_goal(marks), -3.9), threats)
        return Controls(way_x, -way_y, frozenset({"space"} if marks else ()))

    def bot_goal(self, marks: list[float]) -> float:
        """The x that the bot heads for, given each from which a shot would hit."""
        x = self.ship.position.x
        return min(marks, key=lambda mark: abs(mark - x), default=0.0)

    def report(self) -> Mapping[str, Any]:
        return {"boss_died": self.boss_died, "score": self.score, "health": self.ship.health}

    def draw(self, screen: pygame.Surface) -> None:
        space_art.sky(screen, self.world.time, self.tint)
        for due, warning in self._warnings:
            _draw_warning(screen, warning, 1 - (due - self.world.time) / warning.seconds)
        for who in (*self.world.enemies, *self.world.targets):
            self._draw_ship(screen, who)
        if self._wreck is not None and self._wreck_steps < 80:
            fading = art.mix(art.GOLD, (0, 0, 0), self._wreck_steps // 8 / 10)
            art.glow(screen, to_pixel(self._wreck.position), 240, fading)
        bullets = self.world.bullets
        places, pictures = points_in(bullets.positions), map(space_art.bullet, bullets.images)
        screen.blits([centered(*each) for each in zip(pictures, places, strict=True)], False)
        self.effects.draw(screen, to_pixel)
        if self.overlay:
            art.text(screen, f"{len(bullets)} bullets", (944, 52), anchor="midright")
        self._draw_gauges(screen)

    def _draw_ship(self, screen: pygame.Surface, who: Any) -> None:
        x, y = to_pixel(who.position)
        picture = space_art.ship(who.tag, who.pose == "hurt" and who is not self.ship)
        half = picture.get_height() // 2
        art.glow(screen, (x, y), 2 * half, art.mix((0, 0, 0), space_art.color_of(who.tag), 0.6))
        if who.blinked_out:
            return
        flame = round(half * (0.75 + 0.1 * sin(self.world.time * 47)))
        art.glow(screen, (x, y + (half if who is self.ship else -0.8 * half)), flame, art.ORANGE)
        screen.blit(*centered(picture, who.position))
        if who is self.ship:
            return
        if who.state == "enter" and who.invulnerable:
            pygame.draw.circle(screen, art.CYAN, (x, y), 1.65 * half, 2)
        elif who.health < who.max_health and not isinstance(who.kind, Boss):
            art.bar(screen, (x, y - half - 8), who.health / who.max_health)

    def view(self) -> tuple[Point, float]:
        left, top = to_pixel((0, 0))
        return (-left / PIXELS, (top - self.size[1]) / PIXELS), PIXELS

    def _draw_gauges(self, screen: pygame.Surface) -> None:
        for life in range(_LIVES):
            icon = pygame.transform.smoothscale(space_art.ship("player"), (22, 23))
            icon.set_alpha(255 if life < (self.ship.health or 0) else 45)
            screen.blit(icon, (16 + 27 * life, 13))
        art.text(screen, f"{self.score:06}", (944, 24), size=30, anchor="midright")
        boss = self.boss
        if boss is not None and boss.health is not None and boss.max_health:
            color = space_art.color_of(boss.tag)
            art.bar(screen, (480, 22), boss.health / boss.max_health, size=(440, 10), color=color)
            for phase in boss.kind.phases[1:]:
                screen.fill(art.WHITE, (259 + 440 * phase.health / boss.max_health, 14, 2, 16))
        words, color, since = self._notice
        if self.world.time - since < 1.8:
            art.text(screen, words, (480, 330), size=60, color=color)


def _draw_warning(screen: pygame.Surface, warning: Telegraphed, share: float) -> None:
    """A line along each shot that is coming, and a ring that closes on the shooter."""
    color = art.mix(art.PANEL, art.RED, 0.25 + 0.5 * share)
    shooter = warning.who.position
    for shot in warning.shots:
        # Only a laser starts away from its shooter, who may have moved since the warning.
        laser = shot.bullet.image == Sprite.LASER
        start = shot.position if laser else shooter
        way = shot.velocity.normalized() * (16 if laser else 1.5 + 2 * share)
        pygame.draw.line(screen, color, to_pixel(start), to_pixel(start + way), 2)
    radius = PIXELS * warning.who.size.x * (1.4 - 0.9 * share)
    pygame.draw.circle(screen, color, to_pixel(shooter), radius, 2)
