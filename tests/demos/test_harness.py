import pygame
import pytest

import aggro
from aggro.demos import art
from aggro.demos.effects import Effects
from aggro.demos.scene import DT, Controls, Scene
from aggro.demos.session import Session
from aggro.demos.window import Window, render


class Race(Scene):
    """Two idle guards, and a runner who wins at x = 120."""

    def __init__(self, seed=0):
        self.seed, self.x, self.given = seed, 0, []
        self.world = aggro.World(aggro.Level.empty(), seed=seed)
        for at in (0, 0), (50, 0):
            self.world.spawn(aggro.Guard(speed=1), at)

    def update(self, controls):
        self.given.append(controls)
        self.x += controls.x
        if self.x >= 120:
            self.outcome = "won"
        return [*self.world.step(DT), aggro.Arrived(None)]

    def bot(self):
        return Controls(x=1)

    def draw(self, screen):
        screen.fill((200, 200, 200))

    def report(self):
        return {"x": self.x}


def key(kind, code):
    pygame.event.post(pygame.event.Event(kind, key=code))


def test_a_summary_counts_enemy_seconds_and_events():
    scene = Race()
    assert Session(scene).run(1.5) == {
        "seconds": 1.5,
        "outcome": None,
        "x": 90,
        "states": {"idle": 3.0},
        "events": {"Arrived": 90},
        "checksum": scene.world.checksum(),
    }


def test_a_scene_ends_itself_and_gets_a_banner():
    scene = Race()
    assert render(scene).get_at((300, 320))[:3] == (200, 200, 200)
    summary = Session(scene).run(60)
    assert (summary["seconds"], summary["outcome"]) == (2.0, "won")
    assert max(render(scene).get_at((300, 320))[:3]) < 60


def test_keys_are_held_until_released_and_pressed_once():
    window = Window(Race)
    key(pygame.KEYDOWN, pygame.K_d)
    key(pygame.KEYDOWN, pygame.K_RSHIFT)
    key(pygame.KEYDOWN, pygame.K_SPACE)
    key(pygame.KEYUP, pygame.K_SPACE)
    window.frame(0)  # A frame with no step must not swallow the tap.
    window.frame(2)
    key(pygame.KEYUP, pygame.K_d)
    key(pygame.KEYDOWN, pygame.K_UP)
    window.frame()
    first, second, third = window.session.scene.given
    assert (first.x, first.pressed) == (1, {"d", "shift", "space"})
    assert (second.x, second.held, second.pressed) == (1, {"d", "shift"}, set())
    assert (third.x, third.y) == (0, -1)


def test_tab_shows_the_overlay_r_restarts_and_escape_quits():
    window = Window(Race)
    for code in pygame.K_TAB, pygame.K_r, pygame.K_ESCAPE:
        key(pygame.KEYDOWN, code)
    window.run()
    assert (window.session.scene.seed, window.session.scene.overlay) == (1, True)


def test_a_bot_in_a_window_plays_the_same_game_as_with_none():
    window = Window(Race, bot=True)
    window.run(0.25)
    assert window.session.summary() == Session(Race()).run(0.25)


def test_a_bot_in_a_window_starts_again_when_its_game_ends():
    window = Window(Race, bot=True)
    window.frame(120 + 170)
    assert window.session.scene.outcome == "won"
    window.frame(20)
    assert (window.session.scene.seed, window.session.scene.outcome) == (1, None)


@pytest.mark.parametrize(("share", "pixels"), [(-1, 0), (0.25, 25), (1, 100), (7, 100)])
def test_a_bar_is_as_long_as_its_share(share, pixels):
    screen = pygame.Surface((120, 20))
    art.bar(screen, (60, 10), share, size=(100, 10), color=art.CYAN)
    assert sum(screen.get_at((x, 10))[:3] == art.CYAN for x in range(120)) == pixels


@pytest.mark.parametrize("kind", ["burst", "ring", "number"])
def test_an_effect_shows_and_then_is_gone(kind):
    effects = Effects()
    getattr(effects, kind)((0, 0), *(["7"] if kind == "number" else []), art.RED)
    shown = []
    for _ in range(5):
        effects.step(0.3)
        screen = pygame.Surface((200, 200), pygame.SRCALPHA)
        effects.draw(screen, lambda at: (at[0] + 100, at[1] + 100))
        shown.append(screen.get_bounding_rect().width > 0)
    assert shown[0] and not shown[-1]
