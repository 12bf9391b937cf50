import random
from collections import Counter

import pytest
from sideways import LEGS, SIZE, drawn, walker

from aggro import Level, Walker
from aggro.brain.agent import agent_of

# isort: split
from platformers_levels import BODIES, bodies_for, random_level, random_rows, real_levels
from platformers_reach import survey, wander
from platformers_search import InputSearch


def graph_of(kind, level):
    return agent_of(kind.spawn(level, (16, 16))).navigator.follower.graph


@pytest.mark.parametrize(("seed", "body"), list(enumerate(BODIES)))
def test_bodies_arrive_and_the_graph_finds_what_pressing_buttons_finds(seed, body):
    tally = survey(random_level(seed, 16, 11), *BODIES[body], trips=8)
    assert tally["arrived"] == tally["tried"] >= 5
    assert tally["found"] >= 0.95 * tally["searched"] > 4


def test_bodies_arrive_on_real_maps(levels):
    tally = Counter()
    for name, level in real_levels(levels):
        if "flame" in name or "bevy" in name:
            tally.update(survey(level, *bodies_for(level.tile)[0], trips=6))
    assert tally["arrived"] == tally["tried"] >= 10
    assert tally["found"] >= 0.95 * tally["searched"] > 10


@pytest.mark.parametrize("body", ["plain", "tall, held jump"])
def test_wanderers_neither_fall_nor_burn_nor_stick(body):
    tally = wander(random_level(7), *BODIES[body], count=8, minutes=1)
    assert +tally == {"wanderers": 8}


def test_the_same_legs_and_size_share_one_graph():
    level = random_level(0)
    graph = graph_of(walker(), level)
    assert graph_of(walker(max_drop=50, must_return=True), level) is graph
    assert graph_of(walker(size=(10, 10)), level) is not graph


@pytest.mark.parametrize("seed", range(4))
def test_a_mended_graph_gives_the_same_paths_as_a_new_one(seed):
    rng, rows, kind = random.Random(seed), random_rows(seed, 36, 12), walker()
    y, edits = rng.choice(["up", "down"]), []
    level = Level.from_rows(rows, tile=32, y=y)
    for _ in range(5):
        kind.find_path(level, (16, 200), (1100, 200))
        rect = (rng.uniform(0, 1100), rng.uniform(0, 300), rng.uniform(8, 90), rng.uniform(8, 64))
        edits.append((rect, rng.choice(["wall", "one_way", "hazard", "ladder", None, None])))
        fresh = Level.from_rows(rows, tile=32, y=y)
        for each, changes in ((level, edits[-1:]), (fresh, edits)):
            for rect, layer in changes:
                each.add(rect, layer=layer) if layer else each.remove(rect)
        search = InputSearch(fresh, LEGS, SIZE)
        trips = [[search.place(n) for n in rng.sample(search.platforms, 2)] for _ in range(12)]
        paths = [kind.find_path(level, *trip) for trip in trips]
        assert any(paths) and paths == [kind.find_path(fresh, *trip) for trip in trips]


def test_a_mend_plans_only_what_is_nearby():
    level, kind = random_level(0, 160, 12), walker()
    graph = graph_of(kind, level)
    kind.find_path(level, (16, 200), (5000, 200))
    whole = graph.survey.flown
    level.add((2560, 64, 32, 32))
    kind.find_path(level, (16, 200), (5000, 200))
    assert 0 < graph.survey.flown - whole < whole / 5


def test_a_path_has_its_ends_its_arc_and_its_length():
    level, at = drawn(["........", "e......g", "###..###"])
    path = walker().find_path(level, at["e"], at["g"])
    assert (path.points[0], path.points[-1]) == (at["e"], at["g"])
    assert min(point.y for point in path.points) == pytest.approx(at["e"].y - 100)
    assert 300 < path.length < 224 + 200
    assert (
        walker(size=(2, 2)).find_path(drawn(["e....g", "#....#"])[0], (16, 16), (176, 16)) is None
    )


@pytest.mark.parametrize("y", ["up", "down"])
def test_rects_that_are_off_the_grid_mark_platforms_ladders_and_hazards(y):
    def box(x, h, width, height):
        return (x, h if y == "up" else -h - height, width, height)

    def at(x, h):
        return (x, (h + 16) * (1 if y == "up" else -1))

    ground = [box(-3, -40, 603, 40), box(431, 290, 150, 13)]
    marks = {"one_way": [box(205, 70, 240, 9)], "ladder": [box(405, 79, 26, 224)]}
    level = Level.from_rects(ground, tile=32, y=y, hazard=[box(100, 0, 20, 10)], **marks)
    path = walker().find_path(level, at(20, 0), at(550, 303))
    assert path.points[-1] == pytest.approx(at(550, 303))
    assert not any(88 < x < 132 and abs(py) < 26 for x, py in path.points)
    no_ladders = Walker(type(LEGS)(150, 600, 1800, climb=0), size=SIZE)
    assert no_ladders.find_path(level, at(20, 0), at(550, 303)) is None
