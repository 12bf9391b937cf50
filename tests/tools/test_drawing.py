import random

import pygame
import pytest

import aggro

ROOM = ["." * 20] * 8 + ["............#......."] * 3 + ["." * 20] * 9
SENSES = [aggro.Cone(150, 100), aggro.Cone(150, 360), aggro.Circle(120), aggro.Strip(170, 90)]


def picture(enemies, **options):
    surface = pygame.Surface((400, 400))
    aggro.draw(surface, enemies, **options)
    return surface


def lit(surface, x, y):
    return surface.get_at((round(x), round(y)))[:3] != (0, 0, 0)


def pixels(surface):
    return pygame.image.tobytes(surface, "RGB")


@pytest.mark.parametrize("y", ["down", "up", "height"])
@pytest.mark.parametrize("sense", SENSES, ids=repr)
def test_what_is_shaded_is_what_the_enemy_sees(sense, y):
    level = aggro.Level.from_rows(ROOM, tile=20, y=y)
    kind = aggro.Guard(speed=0, sight=sense, turn_rate=0)

    def sees(x, y):
        enemy = kind.spawn(level, (190, 205), facing=10)
        enemy.update(0.01, (x, y))
        return enemy.sees_target

    surface = picture(kind.spawn(level, (190, 205), facing=10), parts="senses")
    rng, verdicts = random.Random(1), []
    for _ in range(250):
        px, py = rng.uniform(150, 390), rng.uniform(60, 340)
        around = {sees(px + dx, py + dy) for dx in (-3, 3) for dy in (-3, 3)}
        if len(around) == 1:  # Otherwise it is on the outline.
            verdicts += around
            assert {lit(surface, px, py if y == "down" else 400 - py)} == around, (px, py)
    assert min(verdicts.count(True), verdicts.count(False)) > 10


@pytest.mark.parametrize(("y", "expected"), [("down", (60, 100)), ("up", (60, 300))])
def test_offset_and_scale_are_the_camera(y, expected):
    enemy = aggro.Guard(speed=0, radius=5).spawn(aggro.Level.empty(y=y), (1030, -950))
    surface = picture(enemy, offset=pygame.Vector2(1000, -1000), scale=2, parts=["bodies"])
    surface.set_colorkey((0, 0, 0))
    box = surface.get_bounding_rect()
    assert (box.center, box.size) == (expected, (21, 21))


@pytest.mark.parametrize(
    ("options", "closing", "diagonal"),
    [
        ({}, True, False),
        ({"order": "back_and_forth"}, False, False),
        ({"order": "random"}, True, True),
        ({"links": {0: [1, 2], 1: 2, 2: 3}}, False, True),
    ],
)
def test_a_route_shows_the_legs_that_can_be_walked(options, closing, diagonal):
    route = aggro.Route([(50, 50), (250, 50), (250, 250), (50, 250)], **options)
    enemy = aggro.Guard(speed=50).spawn(aggro.Level.empty(), (50, 50), route=route)
    surface = picture(enemy, parts="routes")
    assert [lit(surface, *at) for at in [(150, 50), (50, 150), (100, 100)]] == [
        True,
        closing,
        diagonal,
    ]


def test_the_path_that_is_drawn_is_the_one_that_it_walks():
    level = aggro.Level.from_rows(ROOM, tile=20)
    enemy = aggro.Guard(speed=60, radius=6).spawn(level, (150, 190), route=[(350, 190)])
    enemy.update(0.1)
    surface = picture(enemy, parts="paths")
    assert not lit(surface, 250, 190)
    for _ in range(25):
        enemy.update(0.1)
        x, y = enemy.position
        assert any(lit(surface, x, y + dy) for dy in (-1, 0, 1))


def test_the_cone_turns_red_and_the_label_changes_when_it_sees():
    enemy = aggro.Guard(speed=0, sight=SENSES[0]).spawn(aggro.Level.empty(), (100, 200))
    calm, label = picture(enemy).get_at((200, 230)), pixels(picture(enemy, parts="states"))
    enemy.update(0.1, (150, 200))
    alarmed = picture(enemy).get_at((200, 230))
    assert calm.g > 0.8 * calm.r and alarmed.g < 0.4 * alarmed.r
    assert pixels(picture(enemy, parts="states")) != label


def test_a_world_is_drawn_as_its_living_enemies_and_is_not_changed():
    world = aggro.World(aggro.Level.from_rows(ROOM, tile=20))
    kind = aggro.Guard(speed=40, sight=SENSES, wander=True, leash=90)
    world.add_target((120, 120))
    *living, gone = [world.spawn(kind, (100 + 70 * n, 100)) for n in range(3)]
    world.step(0.2)
    gone.remove()
    before = world.checksum()
    assert pixels(picture(world)) == pixels(picture([*living, gone])) != pixels(picture(living[0]))
    assert pixels(picture(gone, parts=["senses", "states"])) == pixels(picture([]))
    assert world.checksum() == before


@pytest.mark.parametrize("at", [(200, 200), (4e7, -3e7)])
def test_sight_with_no_limit_covers_the_screen_from_anywhere(at):
    surface = picture(aggro.Guard(speed=0).spawn(aggro.Level.empty(), at), parts="senses")
    assert lit(surface, 200, 200)


def test_it_draws_again_after_the_game_restarts_pygame():
    enemy = aggro.Guard(speed=0).spawn(aggro.Level.empty(), (200, 200))
    first = pixels(picture(enemy))
    pygame.quit()
    assert pixels(picture(enemy)) == first


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"on": None}, "needs a pygame Surface"),
        ({"enemies": aggro.Guard(speed=0)}, "what spawn returns"),
        ({"offset": pygame.Rect(0, 0, 9, 9)}, "camera.topleft"),
        ({"offset": (0, float("nan"))}, "finite"),
        ({"scale": 0}, "scale must be more than 0"),
        ({"parts": "path"}, "Did you mean 'paths'"),
    ],
)
def test_bad_input_is_named(options, message):
    with pytest.raises(aggro.AggroError, match=message):
        aggro.draw(**{"on": pygame.Surface((9, 9)), "enemies": [], **options})


def walker_on_a_floor(y="down"):
    """It stands at (100, 345) on the picture, facing right, below a ledge."""
    rows = ["." * 20] * 14 + ["." * 12 + "#" * 8] + ["." * 20] * 3 + ["#" * 20] * 2
    kind = aggro.Walker(aggro.Legs(150, 600, 1800), size=(24, 30), sight=aggro.Circle(260))
    level = aggro.Level.from_rows(rows, tile=20, y=y)
    return kind.spawn(level, (100, 345 if y == "down" else 55), facing=(1, 0))


def hue(surface, x, y):
    for dy in 0, -1, 1:
        red, green, blue, _ = (part > 180 for part in surface.get_at((x, y + dy)))
        if red or green or blue:
            names = {(1, 1, 1): "white", (0, 0, 1): "blue", (1, 1, 0): "yellow", (1, 0, 0): "red"}
            return names.get((red, green, blue), "green")
    return None


@pytest.mark.parametrize("y", ["down", "up"])
def test_jump_rays_are_white_the_cliff_ray_blue_and_sight_yellow_then_red(y):
    enemy = walker_on_a_floor(y)
    surface = picture(enemy, parts="rays")
    # Rays 60 long, level and 31 degrees up and down, where the slope is 0.6.
    assert [hue(surface, *at) for at in [(150, 345), (140, 321), (120, 357)]] == ["white"] * 3
    assert "blue" in [hue(surface, x, 357) for x in range(112, 118)]
    assert [hue(surface, x, 345) for x in (170, 350, 370)] == ["yellow", "yellow", None]
    enemy.update(0, enemy.position + aggro.Vec(200, 0))
    surface = picture(enemy, parts="rays")
    assert [hue(surface, x, 345) for x in (150, 250, 350)] == ["white", "red", None]


def test_the_arc_that_is_drawn_is_the_one_that_it_flies():
    enemy = walker_on_a_floor()
    enemy.update(1 / 60, (250, 262))
    surface, flown = picture(enemy, parts="arcs"), []
    for _ in range(150):
        if enemy.update(1 / 60, (250, 262)).pose in ("jump", "fall"):
            x, y = enemy.position
            flown.append(
                any(lit(surface, x + dx, y + dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1))
            )
    assert len(flown) > 15 and all(flown)
