"""Hoppers, crawlers and the bat."""

import copy
from dataclasses import replace
from itertools import pairwise

import pygame
import pytest
from sideways import DT, LEGS, SIZE, drawn, jumps, run, walker

import aggro
from aggro import Crawl, Hop
from aggro.demos.platformer.critters import BAT

from lifts_levels import Course, Game  # isort: skip

XRAY = aggro.Circle(1e4, blocked_by="none")
STEPS = ["............g.", "..........####", "e....#....####", "######..######"]


def test_a_hopper_chases_over_steps_and_gaps_and_never_walks():
    level, at = drawn(STEPS)
    frog = walker(wander=Hop(), sight=XRAY, attack=aggro.Melee(8)).spawn(level, at["e"])
    frames = run(frog, 9, at["g"])
    for (a, was), (b, now) in pairwise(frames):
        assert a.x == pytest.approx(b.x, abs=0.1) or a.y != b.y or was.pose == "fall" or now.jump
    assert any(act.hit for _, act in frames)


@pytest.mark.parametrize("fps", [30, 144])
def test_a_hop_is_as_long_as_its_speed_and_is_followed_by_a_rest(fps):
    level, at = drawn(["e" + "." * 19, "#" * 20])
    kind = walker(speed=90, brain=Hop(aggro.GoTo((600, 16)), rest=0.5))
    frames = run(kind.spawn(level, at["e"]), 3.4, dt=1 / fps)
    assert jumps(frames) == 3  # Each takes 2/3 s.
    assert frames[-1][0] == pytest.approx((16 + 3 * 60, 16), abs=10)


def test_hop_alone_roams_safely_and_chases_what_it_sees():
    level, at = drawn(["....e.......p.", "..^.....^.....", "##########..##"])
    frog = walker(brain=Hop(), sight=XRAY, health=1, hazard_damage=1).spawn(level, at["e"])
    assert jumps(run(frog, 15)) >= 6 and frog.alive
    run(frog, 10, at["p"])
    assert frog.alive and frog.position.x == pytest.approx(at["p"].x, abs=14)


def test_a_game_can_move_a_hopper():
    course = Course([(0, 96, 200, 32), (260, 64, 200, 64)])
    frog = walker(brain=Hop(aggro.GoTo((400, 48)))).spawn(course.level(), (30, 80))
    body = Game(course, LEGS, (30, 80), SIZE, solid=False)
    for frame in range(420):
        act = frog.think(DT, body, grounded=body.grounded)
        assert act.jump or not (body.grounded and abs(act.step.x) > 1)
        body.apply(act, frame * DT, DT)
    assert frog.position == pytest.approx((400, 48), abs=4)


def bug(**settings):
    return aggro.Walker(LEGS, size=(16, 16), speed=64, **{"brain": Crawl(), **settings})


@pytest.mark.parametrize("fps", [30, 144])
@pytest.mark.parametrize("y", ["down", "up"])
@pytest.mark.parametrize(
    ("rows", "lap"),
    [
        (["....", ".e..", ".##.", "...."], 2 * (80 + 48)),
        (["#####", "#...#", "#.e.#", "#####"], 2 * (80 + 48)),
        ([".....", "..e..", "./#\\.", "....."], 112 + 2 * 16 + 48 + 2 * 32 * 2**0.5),
    ],
    ids=["block", "room", "slopes"],
)
def test_a_crawler_goes_all_round_at_its_speed(rows, lap, y, fps):
    level, at = drawn(rows, y)
    crawler = bug().spawn(level, at["e"])
    crawler.update(0.0)
    start, sides = crawler.position, set()
    for place, act in run(crawler, lap / 64, dt=lap / 64 / round(lap / 64 * fps)):
        assert act.pose == "move" and not level.solid_at(place)
        sides.add(tuple(act.cling))
    assert crawler.position == pytest.approx(start, abs=0.5)
    assert sides >= {(0, 1), (0, -1), (1, 0), (-1, 0)}


def test_a_crawler_turns_back_at_hazards_and_edges():
    level, at = drawn([".e.^..", "######"])
    crawler = bug(health=1, hazard_damage=1).spawn(level, at["e"])
    places = [place for place, _ in run(crawler, 5)]
    assert crawler.alive and {place.y for place in places} == {24}
    assert (min(places).x, max(places).x) == pytest.approx((8, 88), abs=2)


CAVE = ["##########", "#.e......#", "#........#", "#........#", "#......p.#", "##########"]


def test_a_spider_creeps_over_its_target_drops_and_then_chases():
    level, at = drawn(CAVE)
    spider = bug(brain=None, wander=Crawl(drop=True)).spawn(level, at["e"], facing=(-1, 0))
    frames = run(spider, 4, at["p"])
    fall = next(place for place, act in frames if not act.cling)
    assert fall == pytest.approx((at["p"].x, 40), abs=5)
    assert spider.state == "chase" and spider.position.y == 152


def test_a_stun_knocks_a_crawler_down_and_it_climbs_again():
    level, at = drawn(CAVE)
    crawler = bug().spawn(level, at["e"])
    run(crawler, 0.5)
    assert "across a ceiling" in str(crawler.why())
    crawler.stun(0.2)
    run(crawler, 0.6)
    assert crawler.position.y == 152
    assert run(crawler, 5)[-1][0].y == pytest.approx(40)


def test_a_game_with_whole_pixels_can_move_a_crawler():
    level, _ = drawn(["....", "....", ".##.", "...."])
    block, rect = pygame.Rect(32, 64, 64, 32), pygame.Rect(40, 48, 16, 16)
    crawler, sides = bug().spawn(level, rect), set()
    for _ in range(500):
        act = crawler.think(DT, rect)
        for move in (act.step_px.x, 0), (0, act.step_px.y):
            rect = rect if rect.move(move).colliderect(block) else rect.move(move)
        assert act.cling and rect.inflate(6, 6).colliderect(block)
        sides.add(tuple(act.cling))
    assert len(sides) == 4


def test_hoppers_and_crawlers_are_saved(tmp_path):
    level, at = drawn(CAVE)
    world = aggro.World(level)
    world.spawn(bug(brain=None, wander=Crawl(drop=True)), at["e"])
    world.spawn(walker(wander=Hop()), (60, 144))
    world.add_target(at["p"])

    def future(world):
        return [(world.step(0.2) and 0) or world.checksum() for _ in range(4)]

    for _ in range(4):
        twin = copy.deepcopy(world)
        aggro.save_state(world, tmp_path / "save")
        assert future(world) == future(twin) == future(aggro.load_state(tmp_path / "save"))


def test_the_bat_flies_round_a_wall_swoops_and_goes_back_to_its_roost():
    rows = ["#########", "#.b.#...#", "#...#...#", "#...#..p#", "#.......#", "#########"]
    level = aggro.Level.from_rows(rows, tile=1)
    bat = replace(BAT, sight=XRAY).spawn(level, (2.5, 1.5))
    frames = run(bat, 5, pygame.Rect(7, 3, 1, 1)) + run(bat, 4)
    assert any(act.hit and act.state == "swoop" for _, act in frames)
    assert (bat.state, bat.position) == ("roost", pytest.approx((2.5, 1.5)))


def test_bad_input_names_the_mend():
    with pytest.raises(aggro.AggroError, match="Give the Legs a jump"):
        walker(replace(LEGS, jump=0), wander=Hop())
    for behavior in Hop(), Crawl():
        with pytest.raises(aggro.BrainError, match="for a Walker"):
            aggro.Guard(1, brain=behavior).spawn(aggro.Level.empty(), (0, 0))
