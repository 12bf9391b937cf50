import pygame
import pytest

import aggro
from aggro.demos.catalog import DEMOS
from aggro.demos.maps import map_scene
from aggro.demos.session import Session
from aggro.demos.shared import art
from aggro.demos.shared.effects import Effects
from aggro.demos.shared.scene import DT, Controls, Scene
from aggro.demos.window import Window, render
from aggro.formats.maps import read_map

MAPS = {"top": "kidscancode/maps/level1.tmx", "side": "flame-platformer/tiles/Level1.tmx"}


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


def taps(window, *codes, steps=1):
    """Press some keys and run one frame. Returns the steps that the game has had."""
    for code in codes:
        key(pygame.KEYDOWN, code)
        key(pygame.KEYUP, code)
    window.frame(steps)
    return window.session.steps


def test_p_pauses_n_takes_one_step_and_m_slows_the_game():
    window = Window(Race, bot=True)
    assert taps(window, pygame.K_p, steps=5) == 0
    assert taps(window, pygame.K_n, pygame.K_n, steps=5) == 2 == taps(window, steps=5)
    assert taps(window, pygame.K_p, steps=5) == 7
    assert [taps(window, pygame.K_m), *(taps(window) for _ in range(4))] == [7, 7, 7, 8, 8]
    assert taps(window, pygame.K_m, steps=32) == 10
    assert taps(window, pygame.K_m, steps=3) == 13
    assert taps(window, pygame.K_n, steps=3) == 14 and window.paused
    assert window.session.summary() == Session(Race()).run(14 * DT)


def test_digits_switch_the_overlays_parts_and_a_restart_keeps_them():
    window = Window(Race)

    def cone_is_shown(*codes):
        taps(window, *codes)
        return window.screen.get_at((500, 300))[:3] != (200, 200, 200)

    presses = [pygame.K_3, pygame.K_TAB, pygame.K_3, pygame.K_r, pygame.K_3]
    assert [cone_is_shown(code) for code in presses] == [False, True, False, False, True]


def click(window, pixel):
    pygame.event.post(pygame.event.Event(pygame.MOUSEBUTTONDOWN, button=1, pos=pixel))
    window.frame(0)
    return window.chosen


def test_a_click_shows_an_enemys_why_until_another_click_or_a_restart():
    window = Window(Race)
    first, second = window.session.scene.world.enemies

    def panel_is_shown():
        return max(window.screen.get_at((300, 76))[:3]) < 60

    assert click(window, (55, 5)) is second and panel_is_shown()
    second.remove()
    assert click(window, (55, 5)) is None and not panel_is_shown()
    assert click(window, (5, 5)) is first
    first.remove()
    assert taps(window) and panel_is_shown()
    taps(window, pygame.K_r)
    assert window.chosen is None


@pytest.mark.parametrize("name", [*DEMOS, *MAPS])
def test_a_click_lands_on_the_enemy_that_is_drawn_there(name, request):
    if name in DEMOS:
        scene = DEMOS[name].load()(seed=1, **({"count": 30} if name == "horde" else {}))
    else:
        path = request.getfixturevalue("levels") / "tiled" / MAPS[name]
        scene = map_scene(read_map(path, view=name), 1)
    window = Window(lambda _: scene, bot=True)
    while not scene.world.enemies or window.session.steps < 2:
        window.session.step()
    # The picture is the judge: where it changes when an enemy shifts is where that enemy is.
    (left, top), scale = scene.view()
    enemy = scene.world.enemies[0]
    enemy.position = (left + 620 / scale, top + 330 / scale)
    pictures = []
    scene.overlay = True  # So that the scene leaves out its cones.
    for pixels in 0, 3:
        enemy.position += aggro.Vec(pixels / scale, 0)
        pictures.append(pygame.Surface(scene.size))
        scene.draw(pictures[-1])
    same = pygame.mask.from_threshold(pictures[0], 0, (60, 60, 60, 255), pictures[1])
    same.invert()
    assert click(window, same.centroid()) is enemy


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
