"""An enemy in a game that owns its position."""

import math
import subprocess
import sys
from types import SimpleNamespace

import numpy as np
import pygame
import pytest
from support import DT

import aggro
from aggro import AggroWarning, Guard, Level, Melee, Route, Vec

GUARD = Guard(speed=90, attack=Melee(reach=12, windup=0))


@pytest.mark.parametrize("degrees", range(0, 360, 45))
def test_bug_2_an_integer_rect_loses_no_movement(degrees):
    rect, angle = pygame.Rect(-10, -10, 20, 20), math.radians(degrees)
    goal = (1000 * math.cos(angle), 1000 * math.sin(angle))
    enemy = Guard(speed=30).spawn(Level.empty(), at=rect, route=[goal])
    for _ in range(120):
        rect.move_ip(enemy.think(DT, rect).step_px)
    assert math.dist(rect.center, Vec(*goal) * 0.06) <= 1.5


@pytest.mark.parametrize("speed", [13, 30, 400])
def test_an_integer_rect_comes_to_rest_at_a_point_between_pixels(speed):
    rect = pygame.Rect(0, 0, 20, 20)
    enemy = Guard(speed).spawn(Level.empty(), at=rect, route=Route([(30.4, 25.6)], order="once"))
    places = []
    for _ in range(300):
        rect.move_ip(enemy.think(DT, rect).step_px)
        places.append(rect.center)
    assert len(set(places[-100:])) == 1 and math.dist(rect.center, (30.4, 25.6)) < 1.5


@pytest.mark.parametrize("size", [19, 24, 32])
@pytest.mark.parametrize("speed", [47, 230])
def test_a_rect_with_the_games_own_collision_gets_through_doors_as_narrow_as_itself(size, speed):
    walls = [pygame.Rect(100, -300, 9, 337), pygame.Rect(100, 37 + size, 9, 300)]
    walls += [pygame.Rect(109, 150, 61, 5), pygame.Rect(170 + size, 150, 400, 5)]
    rect = pygame.Rect(0, 120, size, size)
    route = Route([(130, 220)], order="once")
    enemy = Guard(speed).spawn(Level.from_rects(walls, tile=32), at=rect, route=route)
    for _ in range(12 * 60):
        dx, dy = enemy.think(DT, rect).step_px
        for move in ((dx, 0), (0, dy)):
            if rect.move(move).collidelist(walls) < 0:
                rect.move_ip(move)
    assert enemy.state == "idle" and math.dist(rect.center, (130, 220)) < 3


def test_a_game_that_steers_by_direction_at_its_own_speed_goes_round_the_route():
    points = [(100, 0), (100, 100), (0, 0)]
    enemy, at, corners = Guard(90).spawn(Level.empty(), at=(0, 0), route=points), Vec(0, 0), set()
    for _ in range(300):
        direction = enemy.think(DT, at).direction
        assert direction.length == pytest.approx(1)
        at += direction * 3.7
        corners |= {point for point in points if at.distance_to(point) < 4}
    assert len(corners) == 3


@pytest.mark.parametrize(
    "behavior",
    [
        aggro.Chase(),
        aggro.Flee(),
        aggro.KeepDistance(1, 2),
        aggro.Dash(9, 1),
        aggro.Ranged(5, lead=True),
    ],
)
@pytest.mark.parametrize("moving", ["slide", "snap", "steer"])
def test_bug_3_a_target_on_the_same_spot_gives_no_nan_and_keeps_the_facing(behavior, moving):
    kind = aggro.EnemyType(brain=behavior, speed=50, moving=moving)
    enemy = kind.spawn(Level.empty(), at=(50, 50), facing=(0, 1))
    for _ in range(40):
        act = enemy.think(DT, (50, 50), (50, 50))
        assert act.facing == pytest.approx((0, 1))
        assert all(map(math.isfinite, [*act.step, *(n for s in act.shots for n in s.velocity)]))


def pygame_sprite(x, y):
    sprite = pygame.sprite.Sprite()
    sprite.rect = pygame.Rect(x - 5, y - 5, 10, 10)
    return sprite


def arcade_sprite(x, y):
    import arcade

    return arcade.SpriteSolidColor(10, 10, x, y)


def arcade_rect(x, y):
    import arcade

    return arcade.XYWH(x, y, 10, 10)


@pytest.mark.parametrize(
    ("make", "half"),
    [
        (lambda x, y: (x, y), 0),
        (lambda x, y: [float(x), y], 0),
        (lambda x, y: np.array([x, y], dtype=np.float32), 0),
        (pygame.Vector2, 0),
        (Vec, 0),
        (lambda x, y: pygame.Rect(x - 5, y - 5, 10, 10), 5),
        (lambda x, y: pygame.FRect(x - 5, y - 5, 10, 10), 5),
        (pygame_sprite, 5),
        (arcade_sprite, 5),
        (arcade_rect, 5),
    ],
)
@pytest.mark.parametrize("group", [lambda one: one, lambda one: [one], lambda one: (one,)])
def test_places_come_in_many_forms(make, half, group):
    enemy, target = GUARD.spawn(Level.empty(), at=make(0, 0)), make(110, 20)
    act = enemy.think(DT, make(10, 20), group(target))
    assert (enemy.position, enemy.last_seen, enemy.gap) == ((10, 20), (110, 20), 100 - 2 * half)
    assert act.target is target and act.step == pytest.approx((1.5, 0))


def test_a_sprite_group_is_a_list_of_targets():
    group = pygame.sprite.Group(pygame_sprite(90, 0), near := pygame_sprite(0, 50))
    assert GUARD.spawn(Level.empty(), at=(0, 0)).think(DT, (0, 0), group).target is near


def test_a_target_that_is_changed_in_place_is_read_again():
    enemy, target = GUARD.spawn(Level.empty(), at=(0, 0)), [50.0, 0.0]
    enemy.think(DT, (0, 0), [target])
    target[0] = 70.0
    enemy.think(DT, (0, 0), [target])
    assert enemy.last_seen == (70, 0)


def test_three_numbers_in_give_three_numbers_out():
    enemy = Guard(6).spawn(Level.empty(y="height"), at=pygame.Vector3(0, 1, 0))
    act = enemy.think(DT, pygame.Vector3(0, 1, 0), pygame.Vector3(0, 2, 9))
    assert act.step == pytest.approx((0, 0, 0.1)) and len(act.facing) == 3


def test_the_kinds_radius_beats_the_rects_size():
    enemy = Guard(90, radius=3).spawn(Level.empty(), at=(0, 0))
    enemy.think(DT, pygame.Rect(-20, -20, 40, 40), (50, 0))
    assert (enemy.size, enemy.gap) == ((6, 6), 47)


def test_a_scrolling_game_passes_an_offset():
    enemy = GUARD.spawn(Level.from_rows(["...#.."], tile=32), at=(16, 16))
    target = (60.0, 16.0)
    enemy.think(DT, (-84, 16), target, offset=(100, 0))
    assert enemy.position == (16, 16) and not enemy.sees_target
    enemy.think(DT, (6, 16), target, offset=(10, 0))
    assert enemy.last_seen == (70, 16)


def test_an_intent_never_changes():
    enemy = GUARD.spawn(Level.empty(), at=(0, 0))
    act = enemy.think(DT, (0, 0), (5, 0))
    before = (act.state, act.facing, act.events, act.hit)
    enemy.think(DT, (3, 3), (0, 90))
    assert act.hit.position == (5, 0) and before == (act.state, act.facing, act.events, act.hit)
    with pytest.raises(AttributeError):
        act.state = "idle"


def test_a_removed_enemy_stands_still():
    enemy = GUARD.spawn(Level.empty(), at=(0, 0))
    enemy.think(DT, (0, 0), (90, 0))
    enemy.remove()
    act = enemy.think(DT, (0, 0), (5, 0))
    assert (act.step, act.step_px, act.direction, act.hit) == ((0, 0), (0, 0), (0, 0), None)


def test_a_long_frame_is_capped_and_an_empty_one_is_harmless():
    enemy = GUARD.spawn(Level.empty(), at=(0, 0), route=[(500, 0)])
    assert enemy.update(0).step == enemy.update(0).velocity == (0, 0)
    enemy.update(DT)
    assert enemy.update(30).step == (22.5, 0)


def test_a_spawn_in_a_wall_or_off_the_map_is_moved_to_the_nearest_room():
    level, kind = Level.from_rows(["...###", "...###"], tile=32), Guard(90, radius=8)
    assert kind.spawn(level, at=(100, 20)).position == (88, 20)
    assert kind.spawn(level, at=(180, 16)).position == (80, 16)
    assert kind.spawn(level, at=(-50, 20)).position == (8, 20)


def test_a_door_that_shuts_on_it_pushes_it_out():
    level = Level.from_rows(["....."], tile=32)
    enemy = Guard(90, radius=8).spawn(level, at=(70, 16))
    level.add((64, 0, 32, 32))
    enemy.update(DT)
    assert enemy.position == (56, 16)


def test_a_target_outside_the_map_is_chased_to_the_edge():
    enemy = Guard(90, radius=8).spawn(Level.from_rows(["..."], tile=32), at=(16, 16))
    acts = [enemy.update(DT, (500, 16)) for _ in range(120)]
    assert enemy.position == pytest.approx((88, 16)) and acts[-1].pose == "idle"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ((-DT, (0, 0)), "dt can't be negative"),
        ((math.nan, (0, 0)), "dt must be a finite number"),
        ((math.inf, (0, 0)), "dt must be a finite number"),
        (((0, 0), DT), "dt must be a number"),
        ((DT, (math.nan, 0.0)), r"Each number in at, \(nan, 0.0\)"),
        ((DT, (0, 0, 10, 10)), "at must be a point of two or three numbers"),
        ((DT, None), "at must be a point"),
        ((DT, SimpleNamespace(position=(0, 0))), "Try passing its .position"),
        ((DT, pygame.FRect(math.inf, 0, 1, 1)), "left edge of at"),
        ((DT, (0, 0), "player"), "target must be a point"),
        ((DT, (0, 0), [(1, 1), (math.inf, 0)]), "inf"),
        ((DT, (0, 0), None, None, math.nan), "health"),
    ],
)
def test_bad_input_is_named_and_leaves_the_enemy_usable(arguments, message):
    enemy = GUARD.spawn(Level.empty(), at=(0, 0), route=[(90, 0)])
    with pytest.raises(aggro.AggroError, match=message):
        enemy.think(*arguments)
    assert enemy.think(DT, (0, 0)).step == pytest.approx((1.5, 0))


def test_milliseconds_are_warned_of_once_at_the_games_own_line():
    enemy = GUARD.spawn(Level.empty(), at=(0, 0))
    with pytest.warns(AggroWarning, match="milliseconds") as caught:
        for dt in (0, 1, 16, 17, 16.7):
            enemy.think(dt, (0, 0))
    assert [warning.filename for warning in caught] == [__file__]


@pytest.mark.parametrize(
    "kind", [Guard(2), aggro.EnemyType(brain=aggro.Wander(speed=2)), Guard(90, chase_speed=2)]
)
def test_a_speed_per_frame_is_warned_of_once_but_not_in_meters(kind):
    level = Level.from_rows(["..."], tile=32)
    with pytest.warns(AggroWarning, match="use 120") as caught:
        for _ in range(3):
            kind.spawn(level, at=(16, 16))
    assert len(caught) == 1
    kind.spawn(Level.from_rows(["..."], tile=1), at=(0.5, 0.5))


def test_a_game_that_never_moves_it_is_warned_once():
    enemy = GUARD.spawn(Level.empty(), at=(0, 0), route=[(90, 0)])
    with pytest.warns(AggroWarning, match="never changes") as caught:
        for _ in range(400):
            enemy.think(DT, (0, 0))
    assert len(caught) == 1 and enemy.blocked


@pytest.mark.parametrize("name", ["hitbox", "hit_rect", "hitbox_rect"])
def test_a_sprites_hitbox_is_its_shape_as_a_body_a_target_and_a_wall(name):
    def sprite(x):
        made = pygame.sprite.Sprite()
        made.rect = pygame.Rect(x, 0, 40, 60)
        setattr(made, name, pygame.Rect(x + 10, 40, 20, 20))
        return made

    enemy = aggro.Guard(0).spawn(Level.empty(), at=sprite(0))
    enemy.think(DT, sprite(0), target=sprite(100))
    assert (enemy.position, enemy.gap) == ((20, 50), 80)
    level = Level.from_rects([sprite(0)], tile=20)
    assert level.solid_at((20, 50)) and not level.solid_at((20, 30))


def test_importing_aggro_loads_no_engine_format_or_tool():
    code = "import sys, aggro; aggro.Guard(1); print(*sys.modules)"
    loaded = set(subprocess.check_output([sys.executable, "-c", code], text=True).split())
    assert "aggro.kinds.guard" in loaded
    assert not loaded & {"pygame", "arcade", "numpy", "rich", "aggro.formats", "aggro.tools"}


def test_a_list_of_targets_that_is_refilled_or_scrolled_is_read_again():
    enemy, targets, seen = GUARD.spawn(Level.empty(), at=(0, 0)), [(50.0, 0.0)], []
    for point, offset in [(targets[0], None), ((60.0, 0.0), None), (None, (5, 0)), (None, None)]:
        targets[0] = point or targets[0]
        enemy.think(DT, (0, 0), targets, offset=offset)
        seen.append(enemy.last_seen.x)
    assert seen == [50, 60, 65, 60]


def test_an_enemy_in_a_world_gives_its_intent_when_asked():
    world = aggro.World(Level.empty(y="height"))
    enemy = world.spawn(GUARD, at=(0, 0, 0), route=[(900, 0, 0)])
    world.step(0.1)
    assert (enemy.intent.velocity, enemy.intent.heading) == (pytest.approx((90, 0, 0)), 90)
