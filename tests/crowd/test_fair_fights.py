"""Nothing that is absent, far off or out of earshot holds the rest of a fight up."""

import itertools
import math
import random

import pytest
from support import DT, events, of_kind, run, step

import aggro


@pytest.mark.parametrize("dropped", ["the holder", "the head of the queue", "all but one"])
def test_a_squad_passes_over_members_that_the_game_has_stopped_thinking_for(dropped):
    level, squad = aggro.Level.empty(), aggro.Squad(attackers=1)
    kind = aggro.Guard(60, radius=8, attack=aggro.Melee(8))
    enemies = [kind.spawn(level, (14 * math.cos(n), 14 * math.sin(n))) for n in range(4)]
    squad.add(*enemies)
    for enemy in enemies:
        enemy.update(DT, (0, 0))
    assert squad.attacking == (enemies[0],)
    kept = {"the holder": enemies[1:], "the head of the queue": [enemies[0], *enemies[2:]]}
    thinking = kept.get(dropped, enemies[-1:])
    struck = {enemy for _ in range(360) for enemy in thinking if enemy.update(DT, (0, 0)).hit}
    assert struck == set(thinking)


def test_a_giant_far_away_changes_nothing_for_a_crowd_of_small_ones():
    world, chance = aggro.World(aggro.Level.empty()), random.Random(1)
    world.add_target((0, 0), radius=8)
    small = aggro.EnemyType(brain=aggro.Chase(), speed=60, radius=6)
    places = [(chance.uniform(-90, 90), chance.uniform(-90, 90)) for _ in range(60)]
    crowd = [world.spawn(small, at) for at in places]
    world.spawn(aggro.EnemyType(brain=aggro.Idle(), speed=60, radius=48), (50_000, 0))
    step(world, 2)
    assert min(a.position.distance_to(b.position) for a, b in itertools.combinations(crowd, 2)) > 9


def test_loud_noises_in_a_sealed_room_do_not_mask_a_quiet_one_round_the_corner():
    level = aggro.Level.from_rows(["..#...#..", "..#...#..", "..#......"], tile=20)
    enemy = aggro.Guard(0, sight=None, hearing=True).spawn(level, (110, 10))
    for y in range(5, 60, 5):
        aggro.make_noise(level, (30, y), 1000)
    aggro.make_noise(level, (150, 10), 120, source="mouse")
    assert [heard.source for heard in events(run(enemy, DT), aggro.Heard)] == ["mouse"]


@pytest.mark.parametrize("fps", [30, 60, 144])
@pytest.mark.parametrize("distance", [5, 54])
def test_knock_back_throws_a_chaser_as_far_as_it_says(distance, fps):
    enemy = aggro.Guard(180, radius=16, health=9).spawn(aggro.Level.empty(), (400, 0))
    run(enemy, 0.1, (0, 0))
    before = enemy.position.x
    enemy.hurt(1, (0, 0), knockback=distance)
    frames = run(enemy, 0.5, (0, 0), 1 / fps)
    # It is thrown for 0.15 s, and walks for the rest.
    assert frames[-1][1].x == pytest.approx(before + distance - 180 * 0.35)


class Box:
    """A game's own rect, which it moves by each step."""

    def __init__(self, x, y, width, height):
        self.left, self.right = x - width / 2, x + width / 2
        self.top, self.bottom = y - height / 2, y + height / 2

    def move(self, dx, dy):
        self.left, self.right = self.left + dx, self.right + dx
        self.top, self.bottom = self.top + dy, self.bottom + dy

    def shares(self, other):
        """The share of the smaller one's area that is in the other."""
        wide = min(self.right, other.right) - max(self.left, other.left)
        tall = min(self.bottom, other.bottom) - max(self.top, other.top)
        areas = [(it.right - it.left) * (it.bottom - it.top) for it in (self, other)]
        return max(wide, 0) * max(tall, 0) / min(areas)


def think_for(enemies, boxes, seconds, player):
    for frame in range(round(seconds / DT)):
        for enemy, box in zip(enemies, boxes, strict=False):
            box.move(*enemy.think(DT, box, player(frame * DT)).step)


@pytest.mark.parametrize("sizes", [[(24, 24)], [(16, 48)], [(12, 12), (24, 36), (48, 48)]])
@pytest.mark.parametrize("separation", [True, False])
def test_rects_that_only_think_keep_apart_behind_a_moving_player(sizes, separation):
    level, kind = aggro.Level.empty(tile=32), aggro.Guard(90, separation=separation)
    boxes = [Box(60 * (n % 5), 60 * (n // 5), *sizes[n % len(sizes)]) for n in range(15)]
    enemies = [kind.spawn(level, box) for box in boxes]
    think_for(enemies, boxes, 5, lambda time: (200 + 60 * math.cos(time), 60 * math.sin(time)))
    worst = max(a.shares(b) for a, b in itertools.combinations(boxes, 2))
    assert worst < 0.25 if separation else worst > 0.8


def test_one_that_the_game_has_stopped_thinking_for_takes_no_room():
    level, boxes = aggro.Level.empty(tile=32), [Box(0, 0, 24, 24), Box(60, 0, 24, 24)]
    enemies = [aggro.Guard(60).spawn(level, box) for box in boxes]
    think_for(enemies, boxes, 0.1, lambda _: None)
    think_for(enemies[:1], boxes, 2, lambda _: (200, 0))
    assert (boxes[0].left, boxes[0].top) == pytest.approx((108, -12))


def test_a_chase_ends_with_the_rects_overlapping():
    box, player = Box(0, 0, 24, 24), Box(100, 30, 20, 40)
    think_for([aggro.Guard(90).spawn(aggro.Level.empty(), box)], [box], 2, lambda _: player)
    assert box.shares(player) > 0


def test_an_archer_in_a_doorway_makes_way_for_a_swordsman():
    world = aggro.World(aggro.Level.from_rows(["...#......", "..........", "...#......"], tile=32))
    world.add_target((280, 48), radius=8)
    world.spawn(aggro.Guard(90, radius=14, attack=aggro.Ranged(200)), (112, 48))
    swordsman = world.spawn(aggro.Guard(90, radius=14, attack=aggro.Melee(8)), (30, 48))
    assert swordsman in {hit.attacker for hit in of_kind(step(world, 5), aggro.Hit)}


def test_melee_attackers_with_no_squad_spread_round_their_target():
    world = aggro.World(aggro.Level.empty())
    world.add_target((0, 0), radius=12)
    kind = aggro.Guard(90, radius=10, attack=aggro.Melee(6))
    pack = [world.spawn(kind, (80 + 25 * n, 3 * n)) for n in range(6)]
    assert {hit.attacker for hit in of_kind(step(world, 8), aggro.Hit)} == set(pack)


def test_it_turns_from_a_target_across_a_moat_to_one_that_hurts_it():
    world = aggro.World(aggro.Level.from_rows(["......~.."] * 3, tile=32))
    world.add_target((240, 48), radius=8)
    enemy = world.spawn(aggro.Guard(90, radius=8, health=99, attack=aggro.Melee(8)), (170, 48))
    step(world, 1)
    archer = world.add_target((16, 48), radius=8)
    enemy.hurt(1, archer)
    assert {hit.victim for hit in of_kind(step(world, 4), aggro.Hit)} == {archer}


def test_it_does_not_dither_between_two_that_take_turns_to_be_nearer():
    world = aggro.World(aggro.Level.empty())
    pair = [world.add_target((x, 0), radius=8) for x in (-100, 101)]
    enemy, chosen = world.spawn(aggro.Guard(0, radius=8), (0, 0)), set()
    for turn in range(20):
        pair[1].position = (99 if turn % 2 else 101, 0)
        step(world, 0.1)
        chosen.add(enemy.target)
    assert chosen == {pair[0]}


@pytest.mark.parametrize(("radius", "is_seen"), [(40, True), (4, False)])
def test_it_sees_a_big_target_whose_center_is_behind_a_post(radius, is_seen):
    world = aggro.World(aggro.Level.from_rects([(96, -8, 16, 16)], tile=16))
    world.add_target((160, 0), radius=radius)
    enemy = world.spawn(aggro.Guard(0), (0, 0))
    step(world, 0.1)
    assert enemy.sees_target == is_seen


def test_enemies_of_a_world_fight_those_whose_tag_they_name():
    world, arms = aggro.World(aggro.Level.empty()), {"radius": 8, "attack": aggro.Melee(8)}
    wolf = world.spawn(aggro.Guard(60, tag="wolf", team="wild", targets="sheep", **arms), (0, 0))
    world.spawn(aggro.Guard(0, tag="rock", **arms), (-30, 0))
    sheep = world.spawn(aggro.Guard(0, tag="sheep", **arms), (90, 0))
    assert {hit[:2] for hit in of_kind(step(world, 3), aggro.Hit)} == {(wolf, sheep)}


@pytest.mark.parametrize("away", [None, 90])
def test_a_wave_never_spawns_on_the_player(away):
    world = aggro.World(aggro.Level.empty(tile=32))
    world.add_target((100, 100), radius=10)
    spawn = aggro.Spawn("imp", 30, area=(0, 0, 200, 200), away=away)
    world.start_waves(aggro.Waves([spawn], kinds={"imp": aggro.Guard(0, radius=8)}))
    step(world, 1)
    assert len(world.enemies) == 30
    assert min(each.position.distance_to((100, 100)) for each in world.enemies) >= (away or 18)


@pytest.mark.parametrize("fps", [20, 30, 60, 144])
def test_the_steps_of_a_worlds_intents_add_up_to_the_walk(fps):
    world = aggro.World(aggro.Level.empty())
    world.add_target((900, 0))
    enemy, walked = world.spawn(aggro.Guard(60), (0, 0)), 0
    for _ in range(fps):
        world.step(1 / fps)
        walked += enemy.intent.step.x
    assert walked == pytest.approx(enemy.position.x) == pytest.approx(60, abs=1.01)


def test_two_with_one_target_in_mind_pass_each_other_head_on():
    world = aggro.World(aggro.Level.empty())
    world.add_target((0, 300))
    kinds = [aggro.EnemyType(brain=aggro.GoTo((x, 0)), speed=60, radius=8) for x in (60, -60)]
    pair = [world.spawn(kind, (x, 0)) for kind, x in zip(kinds, (-30, 30), strict=True)]
    step(world, 2)
    assert [each.position for each in pair] == [pytest.approx((x, 0), abs=1) for x in (60, -60)]


@pytest.mark.parametrize("start", [44, 100, 300])
def test_walkers_that_land_on_one_spot_part_slowly_and_then_stand_still(start):
    world = aggro.World(aggro.Level.from_rows(["#" + "." * 18 + "#"] * 3 + ["#" * 20], tile=32))
    world.add_target((70, 84), radius=10, health=10_000)
    sight, legs = aggro.Cone(600, 360), aggro.Legs(120, 500, 1600)
    kind = aggro.Walker(legs, size=(20, 24), sight=sight, attack=aggro.Melee(8))
    gang = [world.spawn(kind, (start, 84)) for _ in range(6)]
    trail = []
    for _ in range(12 * 60):
        world.step(1 / 60)
        trail.append([enemy.position.x for enemy in gang])
    frames = itertools.pairwise(trail)
    assert max(abs(a - b) for pair in frames for a, b in zip(*pair, strict=True)) < 3.1
    assert trail[-1] == trail[-60]
    assert min(b - a for a, b in itertools.pairwise(sorted(trail[-1]))) > 15


def test_walkers_queue_for_a_ferry():
    level = aggro.Level.from_rects([(0, 320, 192, 64), (640, 320, 192, 64)], tile=32)
    ferry = level.add_platform((192, 320, 96, 16), between=((240, 328), (592, 328)))
    world, sight = aggro.World(level), aggro.Circle(999, blocked_by=())
    world.add_target((736, 304), radius=10)
    kind = aggro.Walker(aggro.Legs(150, 400, 1800), size=(24, 32), sight=sight)
    gang = [world.spawn(kind, (x, 304)) for x in (20, 60, 100)]
    for frame in range(180):
        ferry.position = (592 - frame / 2, 328)
        world.step(1 / 60)
    places = [enemy.position.x for enemy in gang]
    assert min(places) > 90 and min(b - a for a, b in itertools.pairwise(sorted(places))) > 20


@pytest.mark.parametrize("corner", [(40, 40), (40, 120), (120, 40), (120, 120)])
def test_two_that_are_driven_into_one_corner_part_again(corner):
    world = aggro.World(aggro.Level.from_rows(["#####", *["#...#"] * 3, "#####"], tile=32))
    first, second = (world.spawn(aggro.Guard(60, radius=8), corner) for _ in range(2))
    step(world, 1)
    assert first.position.distance_to(second.position) > 14
