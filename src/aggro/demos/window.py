"""Showing a scene: in a window with a keyboard, or as a picture."""

from __future__ import annotations

import os
from collections.abc import Callable, Sequence

import pygame

from aggro import Enemy, draw
from aggro.demos import why_panel
from aggro.demos.session import Session, Watcher
from aggro.demos.shared import art
from aggro.demos.shared.scene import DT, Controls, Scene
from aggro.formats.files import writing
from aggro.tools.overlay.painter import PARTS

_COMMON_KEYS = {
    "Tab": "overlay", "Click": "why", "P": "pause", "N": "step", "M": "slow", "R": "restart",
    "Esc": "quit",
}  # fmt: skip
_PART_KEYS = dict(zip("1234567890-", PARTS, strict=True))
_SLOWNESSES = (1, 4, 16)
_MOST_STEPS_A_FRAME = 5
_BOT_RESTS_SECONDS = 3.0


def has_display() -> bool:
    """Whether a window could be seen. With no screen, SDL falls back on drivers that show none."""
    try:
        pygame.display.init()
    except pygame.error:
        return False
    return pygame.display.get_driver() not in ("dummy", "offscreen", "evdev")


def render(scene: Scene, screen: pygame.Surface | None = None) -> pygame.Surface:
    """A whole frame: the scene, any overlay, its keys and any closing banner."""
    screen = screen or pygame.Surface(scene.size)
    scene.draw(screen)
    if scene.overlay:
        _draw_overlay(screen, scene)
    art.key_strip(screen, {**scene.keys, **_COMMON_KEYS})
    if scene.outcome is not None:
        won = scene.outcome == "won"
        lines = [scene.verdict, "Press R to play again"]
        art.banner(screen, "You win" if won else "Game over", lines, art.GREEN if won else art.RED)
    return screen


def _draw_overlay(screen: pygame.Surface, scene: Scene) -> None:
    (offset, scale), shown = scene.view(), PARTS.keys() - scene.hidden_parts
    draw(screen, scene.overlaid(), offset=offset, scale=scale, parts=sorted(shown))
    lit = {f"{key} {part.replace('_', ' ')}": part in shown for key, part in _PART_KEYS.items()}
    art.switches(screen, lit)


def save_picture(scene: Scene, path: str | os.PathLike[str]) -> None:
    with writing("The picture", path, pygame.error):
        pygame.image.save(render(scene), path)


class Keyboard:
    """Keys from pygame's events, so that a tap shorter than a frame isn't lost."""

    def __init__(self) -> None:
        self._held: set[str] = set()
        self._pressed: set[str] = set()

    def handle(self, event: pygame.event.Event) -> str | None:
        """Track a key going down or up. Returns its name if it went down."""
        if event.type not in (pygame.KEYDOWN, pygame.KEYUP):
            return None
        shift = event.key in (pygame.K_LSHIFT, pygame.K_RSHIFT)
        name = "shift" if shift else pygame.key.name(event.key)
        if event.type == pygame.KEYUP:
            self._held.discard(name)
            return None
        self._held.add(name)
        self._pressed.add(name)
        return name

    def take(self) -> Controls:
        """The controls for one step. Each press is given once."""
        held, pressed = frozenset(self._held | self._pressed), frozenset(self._pressed)
        self._pressed.clear()
        x = bool(held & {"right", "d"}) - bool(held & {"left", "a"})
        y = bool(held & {"down", "s"}) - bool(held & {"up", "w"})
        return Controls(x, y, held, pressed)


class Window:
    """The interactive loop. ``make(n)`` gives the scene for the nth game, counted from 0."""

    def __init__(
        self, make: Callable[[int], Scene], *, bot: bool = False, watchers: Sequence[Watcher] = ()
    ) -> None:
        self._make, self._bot = make, bot
        self._games = 0
        self._keyboard = Keyboard()
        self._unspent_seconds = self._rested = 0.0
        self.session = Session(make(0), watchers)
        self.is_open = True
        self.paused = False
        self.slowness = 1
        """How many frames each step lasts."""
        self.chosen: Enemy | None = None
        """The enemy whose ``why()`` is shown."""
        self._frames_waited = self._single_steps = 0
        pygame.display.init()
        pygame.display.set_caption(self.session.scene.title)
        self.screen = pygame.display.set_mode(self.session.scene.size)

    def run(self, seconds: float | None = None) -> None:
        """Play until the window is closed, or for this long."""
        clock, left = pygame.time.Clock(), float("inf") if seconds is None else round(seconds / DT)
        while self.is_open and left > 0:
            self._unspent_seconds += clock.tick(60) / 1000
            # Frames of 16 and 17 ms each get one step, or the motion would stutter.
            steps = round(self._unspent_seconds / DT)
            self._unspent_seconds -= steps * DT
            left -= self.frame(min(steps, _MOST_STEPS_A_FRAME), left)

    def frame(self, steps: int = 1, most: float = float("inf")) -> int:
        """Read the keys, let the time of some steps pass, and draw. Returns the steps taken."""
        for event in pygame.event.get():
            self._handle(event)
        steps = int(min(self._steps_due(steps), most))
        for _ in range(steps):
            self._step()
        self._draw()
        return steps

    def _steps_due(self, steps: int) -> int:
        if self.paused:
            steps, self._single_steps = self._single_steps, 0
        else:
            steps, self._frames_waited = divmod(self._frames_waited + steps, self.slowness)
        return steps

    def _draw(self) -> None:
        scene = self.session.scene
        render(scene, self.screen)
        if self.chosen is not None:
            why_panel.show_why(self.screen, scene, self.chosen)
        if self.paused or self.slowness > 1:
            pace = "Paused" if self.paused else f"1/{self.slowness} speed"
            at = (self.screen.get_width() // 2, self.screen.get_height() - art.STRIP_HEIGHT - 40)
            art.text(self.screen, f"{pace} at step {self.session.steps}", at, color=art.GOLD)
        pygame.display.flip()

    def _handle(self, event: pygame.event.Event) -> None:
        key, scene = self._keyboard.handle(event), self.session.scene
        if event.type == pygame.QUIT or key == "escape":
            self.is_open = False
        elif key == "tab":
            scene.overlay = not scene.overlay
        elif key in _PART_KEYS and scene.overlay:
            scene.hidden_parts ^= {_PART_KEYS[key]}
        elif key == "p":
            self.paused, self._single_steps = not self.paused, 0
        elif key == "n":
            self.paused = True
            self._single_steps += 1
        elif key == "m":
            self.slowness = _SLOWNESSES[(_SLOWNESSES.index(self.slowness) + 1) % len(_SLOWNESSES)]
            self._frames_waited = 0
        elif key == "r":
            self._restart()
        elif event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
            self.chosen = why_panel.enemy_at(self.screen, scene, event.pos)

    def _step(self) -> None:
        controls = self._keyboard.take()
        if self.session.scene.outcome is None:
            self.session.step(None if self._bot else controls)
        elif self._bot:
            self._rested += DT
            if self._rested > _BOT_RESTS_SECONDS:
                self._restart()

    def _restart(self) -> None:
        self._games += 1
        self._rested, self.chosen = 0.0, None
        scene, last = self._make(self._games), self.session.scene
        scene.overlay, scene.hidden_parts = last.overlay, last.hidden_parts
        self.session = Session(scene, self.session.watchers)
