"""Moving platforms, springs, double jumps, pushes, and ground that the level doesn't know."""

import copy
import itertools
from dataclasses import replace
from types import SimpleNamespace

import pytest
from sideways import DT, LEGS, SIZE, drawn, going_to, jumps, run, walker

import aggro

import lifts_reach  # isort: skip
from lifts_levels import Course, Game, Lift  # isort: skip

XRAY = aggro.Circle(1e4, blocked_by="none")
BANKS = [(0, 320, 192, 64), (640, 320, 192, 64)]
LEFT, RIGHT = (96, 304), (736, 304)


def ferry(speed=100, gap=0, **more):
    return Course(
        list(BANKS), lifts=[Lift((96, 16), (240 + gap, 328), (592 - gap, 328), speed, **more)]
    )


def ride(course, enemy, seconds, start=0.0, target=None):
    for frame in range(round(seconds / DT)):
        course.move_lifts(enemy.level, start + frame * DT)
        yield enemy.update(DT, target)


def play(course, enemy, seconds, *, grounded=True, **game):
    """A game whose walls are the course's, whatever the enemy's level has."""
    body = Game(course, enemy.kind.legs, enemy.position, SIZE, solid=False)
    for frame in range(round(seconds / DT)):
        act = enemy.think(DT, body, grounded=body.grounded if grounded else None, **game)
        body.apply(act, frame * DT, DT)
    return enemy.position


@pytest.mark.parametrize(
    ("seed", "physics", "fps"),
    [(1, "update", 30), (2, "world", 144), (5, "game", 30), (7, "game, solid", 30)],
)
def test_planned_trips_are_made(seed, physics, fps):
    (trip,) = itertools.islice(lifts_reach.trips(seed, 5), 1)
    assert lifts_reach.outcome(trip, physics, fps)[0] == "arrived"


@pytest.mark.parametrize("phase", [0.0, 0.3, 0.6])
def test_it_walks_on_and_off_a_ferry_that_docks_even_with_no_jump(phase):
    course, kind = ferry(150, phase=phase), going_to(RIGHT, replace(LEGS, jump=0))
    enemy, reasons = kind.spawn(course.level(), LEFT), set()
    for frame, _ in enumerate(ride(course, enemy, 10)):
        assert enemy.position.y == 304
        reasons |= {enemy.why().movement.text} if frame % 20 == 0 else set()
    assert enemy.position == RIGHT
    assert "it has come to a stop, to ride a moving platform" in reasons


def test_moving_a_platform_is_no_edit_and_changes_no_plan():
    course = ferry()
    level, kind = course.level(), walker()
    path, revision = kind.find_path(level, LEFT, RIGHT), aggro.level.level.space_of(level).revision
    course.move_lifts(level, 1.3)
    assert path is not None and kind.find_path(level, LEFT, RIGHT) == path
    assert aggro.level.level.space_of(level).revision == revision


def test_it_follows_a_target_onto_a_platform():
    course = ferry(60, gap=30)
    level = course.level()
    enemy = walker(sight=XRAY, attack=aggro.Melee(4)).spawn(level, LEFT)
    hits = 0
    for frame in range(900):
        course.move_lifts(level, 4 + frame * DT)
        hits += bool(enemy.update(DT, level.platforms[0].position - (0, 24)).hit)
    assert hits >= 4


def test_a_platform_that_stops_is_a_floor_until_it_moves_again():
    course = ferry()
    level = course.level()
    level.platforms[0].position = (416, 328)
    enemy = walker(brain=aggro.Repeat(aggro.GoTo(RIGHT))).spawn(level, LEFT)
    run(enemy, 6)
    assert aggro.Walker.inspect(enemy).hindrance and not walker().find_path(level, LEFT, RIGHT)
    list(ride(course, enemy, 14))
    assert enemy.position == RIGHT


def test_a_rider_takes_another_way_off_a_platform_that_stops():
    course = ferry()
    course.walls += [(380, 440, 100, 16), (500, 380, 100, 16)]
    level = course.level()
    level.platforms[0].position = (380, 328)
    enemy = going_to(RIGHT).spawn(level, (380, 300))
    run(enemy, 10)
    assert enemy.position == RIGHT


def two_ferries(second_speed):
    """At a speed of 320, they stay a whole run apart."""
    return Course(
        [(0, 320, 192, 64), (976, 320, 192, 64)],
        lifts=[
            Lift((64, 16), (224, 328), (544, 328), 320),
            Lift((64, 16), (624, 328), (944, 328), second_speed),
        ],
    )


FAR_BANK = (1072, 304)


def travel(course, enemy, seconds, start=0.0):
    """The places that it passes, at 20 frames a second."""
    places = []
    for frame in range(round(seconds * 20)):
        course.move_lifts(enemy.level, start + frame / 20)
        enemy.update(1 / 20)
        places.append(enemy.position)
    return places


def test_it_finds_out_that_two_ferries_never_meet_and_tries_again_later():
    course = two_ferries(320)
    enemy = walker(brain=aggro.Repeat(aggro.GoTo(FAR_BANK))).spawn(course.level(), LEFT)
    assert max(x for x, _ in travel(course, enemy, 30)) > 500
    assert enemy.position.x < 210 and enemy.position.y == 304
    assert "moving platform on the way, which never comes near" in enemy.why().movement.text
    travel(two_ferries(70), enemy, 80)
    assert enemy.position == FAR_BANK


def test_it_goes_the_long_way_round_ferries_that_never_meet():
    course = two_ferries(320)
    # A tunnel runs under both banks, and is entered from the far left.
    course.walls += [(-2000, 320, 2000, 64), (-2200, 560, 3600, 32)]
    course.ledges += [(1200, y, 96, 8) for y in (320, 400, 480)]
    course.ledges += [(-2120, y, 96, 8) for y in (400, 480)]
    enemy = going_to(FAR_BANK, max_drop=100).spawn(course.level(), LEFT)
    xs = [x for x, _ in travel(course, enemy, 70)]
    assert max(xs[:200]) > 500 and min(xs) < -2000 and enemy.position == FAR_BANK


def test_it_times_a_ferry_that_eases_and_does_not_jump_on_a_guess():
    """These two seldom meet, and the far one speeds up just when a jump looks safe."""
    trip = list(lifts_reach.trips(2084, 3))[2]
    assert lifts_reach.outcome(trip, "update", 30)[0] == "arrived"


def test_it_waits_for_a_ferry_that_rests_a_long_time_at_each_end():
    level = ferry().level()
    enemy = going_to(RIGHT).spawn(level, LEFT)
    for frame in range(500):
        time = frame / 20  # It rests for 7 s, and crosses in 2 s.
        share = min(max(time % 9 - 7, 0) / 2, 1)
        level.platforms[0].position = (240 + 352 * (share if time // 9 % 2 else 1 - share), 328)
        enemy.update(1 / 20)
    assert enemy.position == RIGHT


def test_it_takes_another_way_if_the_game_keeps_spoiling_a_jump():
    walls = [(0, 320, 900, 32), (200, 240, 500, 80)]
    way_round = [(-300, 320, 300, 32), (-280, 240, 60, 8), (-200, 160, 500, 8)]
    level = aggro.Level.from_rects(walls + way_round, tile=32)
    enemy = going_to((400, 224)).spawn(level, (100, 304))
    low_ceiling = (0, 250, 200, 8)  # Only the game has this.
    game = Course([*walls, *way_round, low_ceiling])
    assert play(game, enemy, 16) == pytest.approx((400, 224), abs=2)


@pytest.mark.parametrize("wander", [True, False])
def test_cut_off_from_its_route_it_paces_until_a_way_opens(wander):
    level = aggro.Level.from_rects([(0, 320, 400, 32), (400, 160, 200, 192)], tile=32)
    enemy = walker(wander=wander).spawn(level, (300, 304), route=[(450, 144), (550, 144)])
    run(enemy, 3, dt=1 / 20)
    for _ in range(2):
        xs = [place.x for place, _ in run(enemy, 10, dt=1 / 20)]
        assert min(xs) < 200 and max(xs) > 380
    level.add((340, 240, 60, 80))
    assert any(place.distance_to((550, 144)) < 8 for place, _ in run(enemy, 12, dt=1 / 20))


@pytest.mark.parametrize("end", [(400, 208), (100, 40)])
def test_a_wall_scrapes_a_rider_off_and_a_ceiling_pushes_it_through(end):
    level = aggro.Level.from_rects(
        [(0, 320, 500, 32), (250, 0, 32, 196), (0, 80, 200, 16)], tile=32
    )
    lift = level.add_platform((68, 200, 64, 16), between=((100, 208), end))
    enemy = walker(brain=aggro.Idle()).spawn(level, (100, 183))
    hero = aggro.PlatformerBody(level, LEGS, at=(100, 183), size=SIZE)
    for frame in range(200):
        lift.position = aggro.Vec(100, 208) + (aggro.Vec(*end) - (100, 208)) * min(frame / 120, 1)
        enemy.update(DT)
        hero.update(DT)
        for x, y in enemy.position, hero.position:
            assert not any(level.solid_at((x + a, y + b)) for a in (-11, 11) for b in (-15, 15))
    assert enemy.position.y == hero.position.y == 304


def test_a_lift_picks_a_body_up_from_a_floor_and_sets_it_down_again():
    course = Course([(0, 320, 300, 64)], lifts=[Lift((64, 16), (100, 350), (100, 200), 100)])
    level = course.level()
    hero, heights = aggro.PlatformerBody(level, LEGS, at=(100, 304), size=SIZE), []
    for frame in range(181):
        course.move_lifts(level, frame * DT)
        hero.update(DT)
        heights.append(hero.bottom)
        assert hero.grounded
    assert (min(heights), heights[-1]) == (pytest.approx(192), 320)


def test_a_timetable_and_a_move_that_was_given_up_are_saved(tmp_path):
    course = two_ferries(320)
    world = aggro.World(course.level(), timestep=1 / 20)
    world.spawn(walker(brain=aggro.Repeat(aggro.GoTo(FAR_BANK))), LEFT)

    def future(world):
        for _ in range(120):
            course.move_lifts(world.level, world.time)
            world.step(1 / 20)
        return world.checksum(), world.enemies[0].position

    for _ in range(4):
        taken = world.snapshot()
        aggro.save_state(world, tmp_path / "save")
        expected = future(world)
        world.restore(taken)
        assert future(world) == future(aggro.load_state(tmp_path / "save")) == expected
    assert aggro.Walker.inspect(world.enemies[0]).hindrance


def test_rides_are_saved_and_restored(tmp_path):
    course = ferry(gap=40, motion="eased")
    course.springs.append(((680, 308, 32, 12), 700))
    world = aggro.World(course.level())
    world.spawn(going_to((800, 304)), LEFT)

    def future(world):
        for _ in range(100):
            course.move_lifts(world.level, world.time)
            world.step(DT)
        return world.checksum(), world.enemies[0].position

    for _ in range(7):
        taken, twin = world.snapshot(), copy.deepcopy(world)
        aggro.save_state(world, tmp_path / "save")
        expected = future(world)
        world.restore(taken)
        assert future(world) == future(twin) == expected
        assert future(aggro.load_state(tmp_path / "save")) == expected


CLIFF = ["." * 9 + "g..", *["." * 8 + "####"] * 6, "e" + "." * 7 + "####", "#" * 12]


@pytest.mark.parametrize("y", ["down", "up"])
def test_a_spring_is_a_way_up_if_it_is_strong_enough(y):
    for speed, reaches in (850, False), (1000, True):  # They throw it 201 and 278, of 224.
        level, at = drawn(CLIFF, y)
        level.add_spring((160, at["e"].y + (8 if y == "down" else -16), 32, 8), speed)
        assert bool(walker().find_path(level, at["e"], at["g"])) == reaches
        enemy = going_to(at["g"]).spawn(level, at["e"])
        run(enemy, 4)
        assert (enemy.position == at["g"]) == reaches


def test_a_spring_throws_a_player_and_a_roamer_keeps_off_it():
    level, at = drawn(["e.......", "########"])
    level.add_spring((128, 24, 32, 8), 900)
    roamer = walker(wander=aggro.Pace()).spawn(level, at["e"])
    assert {place.y for place, _ in run(roamer, 3)} == {16}
    hero = aggro.PlatformerBody(level, LEGS, at=(100, 16), size=SIZE)
    heights = [hero.update(DT, move=1) or hero.bottom for _ in range(60)]
    assert 32 - min(heights) == pytest.approx(900**2 / 3600, abs=1)


@pytest.mark.parametrize(
    "rows", [["..g", *["..#"] * 4, "e.#", "###"], ["e.......g", "##.....##"]], ids=["high", "far"]
)
def test_a_double_jump_goes_where_one_does_not(rows):
    level, at = drawn(rows)
    twice = replace(LEGS, jumps=2)
    assert not walker().find_path(level, at["e"], at["g"], exact=True)
    for fps in (30, 144):
        enemy = going_to(at["g"], twice).spawn(level, at["e"])
        assert jumps(run(enemy, 3, dt=1 / fps)) == 2 and enemy.position == at["g"]


def test_a_player_has_only_its_legs_jumps():
    level, at = drawn(["e", "#"])
    hero = aggro.PlatformerBody(level, replace(LEGS, jumps=2), at=at["e"], size=SIZE)
    heights = [hero.update(DT, jump=frame % 20 == 0) or hero.bottom for frame in range(70)]
    assert 32 - min(heights) == pytest.approx(2 * LEGS.height, abs=1)


def test_a_pushed_walker_flies_and_then_steers_for_its_goal():
    level, at = drawn(CLIFF)
    idler = walker(brain=aggro.Idle()).spawn(level, at["e"])
    idler.push((200, -600))
    frames = run(idler, 1)
    assert at["e"].y - min(place.y for place, _ in frames) == pytest.approx(100, abs=1)
    assert idler.position.x - at["e"].x == pytest.approx(200 / 3, abs=4)

    climber = walker(brain=aggro.Repeat(aggro.GoTo(at["g"]))).spawn(level, (200, at["e"].y))
    climber.push((0, -1000))
    run(climber, 2)
    assert climber.position == at["g"]


def test_a_push_from_above_is_a_knock_back():
    world = aggro.World(aggro.Level.empty())
    guard = world.spawn(aggro.Guard(0), (0, 0))
    world.step(0.25)  # It has nothing to decide, so the push must wake it.
    guard.push((100, -40))
    world.step(0.2)
    assert guard.position == pytest.approx((15, -6))


@pytest.mark.parametrize("grounded", [True, False], ids=["grounded", "by its place"])
@pytest.mark.parametrize(
    "unknown",
    [[(150, 200, 100, 16)], [(150, 240, 60, 80)], [(150, 200, 130, 16), (260, 150, 20, 50)]],
    ids=["shelf", "crate", "shelf with a lip"],
)
def test_it_gets_off_what_the_level_lacks(unknown, grounded):
    floor = [(0, 320, 600, 32)]
    level = aggro.Level.from_rects(floor, tile=32)
    enemy = going_to((500, 304)).spawn(level, (180, unknown[0][1] - 16))
    assert play(Course(floor + unknown), enemy, 5, grounded=grounded) == pytest.approx(
        (500, 304), abs=2
    )


def test_on_an_unknown_ferry_it_waits_until_it_can_get_off_safely():
    level = aggro.Level.from_rects(BANKS, tile=32)
    enemy = going_to(RIGHT).spawn(level, (416, 304))
    assert play(ferry(60, phase=0.25), enemy, 7) == pytest.approx(RIGHT, abs=2)


def test_a_spring_that_only_the_game_has_is_used_when_it_throws():
    walls = [(0, 288, 640, 32), (384, 96, 256, 192)]
    kind = walker(brain=aggro.Repeat(aggro.GoTo((460, 80))))
    enemy = kind.spawn(aggro.Level.from_rects(walls, tile=32), (200, 272))
    course = Course(walls, springs=[((350, 280, 30, 8), 1000)])
    assert play(course, enemy, 4) == pytest.approx((460, 80), abs=2)


@pytest.mark.parametrize("is_known", [True, False])
def test_it_does_not_hang_on_a_ladder_that_has_no_gravity(is_known):
    ladder = (64, 64, 32, 256)
    level = aggro.Level.from_rects([(0, 320, 400, 32)], tile=32, ladder=[ladder] * is_known)
    enemy, x, y, vy = going_to((300, 304)).spawn(level, (70, 100)), 70, 100, 0.0
    for _ in range(300):
        act = enemy.think(DT, (x, y), grounded=y == 304)
        vy = act.step.y / DT if 52 < x < 108 else vy + 30
        x, y = x + act.step.x, min(y + vy * DT, 304)
    assert (x, y) == pytest.approx((300, 304), abs=2)


def test_find_path_agrees_with_a_walker_that_thinks():
    answers = set()
    for gap in range(112, 128, 2):
        level = aggro.Level.from_rects([(0, 320, 100, 32), (100 + gap, 320, 100, 32)], tile=32)
        start, goal = (50, 304), (150 + gap, 304)
        enemy = walker(sight=XRAY).spawn(level, start)
        enemy.think(DT, start, target=goal, grounded=True)
        has_way = not aggro.Walker.inspect(enemy).hindrance
        assert bool(walker().find_path(level, start, goal)) == has_way
        answers.add((has_way, bool(walker().find_path(level, start, goal, exact=True))))
    assert answers == {(True, True), (False, True), (False, False)}


def test_an_arcade_sprite_has_the_shape_of_its_hit_box():
    points = [(0, 0), (64, 0), (64, 64)]
    hit_box = SimpleNamespace(get_adjusted_points=lambda: points)
    ramp = SimpleNamespace(left=0, right=64, bottom=0, top=64, hit_box=hit_box)
    level = aggro.Level.from_rects([ramp, (-64, -32, 256, 32), (64, 0, 64, 64)], tile=32, y="up")
    assert level.solid_at((50, 20)) and not level.solid_at((20, 50))
    assert walker(replace(LEGS, jump=0)).find_path(level, (-40, 16), (100, 80))


def test_bad_input_names_the_mend():
    level = ferry().level()
    (lift,) = level.platforms
    for bad, mend in [
        (lambda: setattr(lift, "position", (700, 328)), "cover its whole run"),
        (lambda: setattr(lift, "position", (300, 200)), "Give its center"),
        (lambda: level.add_platform((0, 0, 8, 8), between=((4, 4), (4, 4))), "one_way"),
        (lambda: level.add_platform((0, 0, 8, 8), between=(4, 4, 4)), "two ends"),
        (lambda: level.add_spring((0, 0, 8, 8), -5), "speed"),
        (lambda: replace(LEGS, jumps=0), "use jump=0"),
    ]:
        with pytest.raises(aggro.AggroError, match=mend):
            bad()
    assert level.platforms == (lift,) and lift.position == (240, 328)
