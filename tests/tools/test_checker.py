"""What ``check`` finds on a map. Each fault is shown beside a sound twin, and confirmed by play."""

import json
import random
from dataclasses import replace

import pygame
import pytest
from formats.making import line, objects, props, save, thing, tiled, tiles

import aggro
from aggro import AggroError, AggroWarning, Circle, Guard, Legs, Level, Walker, check

LEGS = Legs.from_height(run=90, height=24, seconds=0.3)  # It jumps a tile and a half.
EYES = Circle(900, blocked_by="none")
SLIME = Walker(LEGS, size=(10, 12), sight=EYES)
GUARD = Guard(speed=90, radius=5)
ROOMS = ".....#... .###.#... .###.#### .###..... ........."
PIT = "......... ......... ###..#### ###..#### ###..#### #########"
STEP = "......... ......... ###...... ###...... ###...... #########"


def center(col, row):
    return 16 * col + 8, 16 * row + 8


def enemy(at, *stops, name="enemy", **more):
    x, y = center(*at)
    if stops:
        more["polyline"] = line((0, 0), *((center(*s)[0] - x, center(*s)[1] - y) for s in stops))
    return thing(name, x, y, **more)


@pytest.fixture
def drawn(tmp_path):
    def write(rows, *things, view="top"):
        layers = tiles("walls", rows), objects("things", *things)
        return save(tmp_path / "map.tmj", tiled(*layers, properties=props(view=view)))

    return write


def codes(*arguments, **options):
    return [problem.code for problem in check(*arguments, **options).problems]


def test_a_sound_map_is_measured_and_has_no_problems(drawn):
    report = check(drawn(ROOMS, enemy((0, 0), (8, 4), (4, 0))))
    assert (report.columns, report.rows, report.view) == (9, 5, "top")
    assert report.solid_cells == ROOMS.count("#")
    assert report.problems == () and str(report).endswith("No problems.")
    assert [guess.role for guess in report.guesses] == [
        "view",
        "solid",
        "spawns",
        "routes",
        "kinds",
    ]


def test_solid_cells_are_those_with_any_wall_or_platform():
    level = Level.from_rows(["#=/~", "H^%."], tile=16)
    level.add((50, 20, 2, 2))
    level.add((64, 0, 16, 16))  # Beyond the edges.
    assert check(level).solid_cells == 5
    assert check(Level.from_cells([(-2, 3), (1, 4)], tile=8)).as_dict()["columns"] == 4


@pytest.mark.parametrize("view", ["top", "side"])
def test_a_spawn_in_a_wall(drawn, view):
    (problem,) = check(drawn(ROOMS, enemy((2, 2)), view=view)).problems
    assert (problem.code, problem.position) == ("spawn_in_wall", center(2, 2))
    assert "'enemy' at (40, 40) starts in a wall" in problem.message
    assert codes(drawn(ROOMS, thing("player", 40, 40), view=view)) == ["spawn_in_wall"]


@pytest.mark.parametrize("y", ["down", "up"])
@pytest.mark.parametrize("sunk", [0, 2])
def test_a_marker_for_the_feet_is_not_in_the_floor(drawn, sunk, y):
    path = drawn(ROOMS, thing("enemy", 40, 16 + sunk), thing("player", 24, 16), view="side")
    assert codes(path, y=y) == []


def test_those_that_belong_in_a_wall(drawn):
    path = drawn(ROOMS, enemy((2, 2), (7, 0)))
    for kind in (Guard(speed=0), replace(GUARD, blocked_by="none")):
        assert codes(path, kind) == []


def test_a_body_too_large_for_its_place(drawn):
    path = drawn(f"{'#' * 12} #.####...... {'######...... ' * 3}", enemy((1, 1)))
    assert codes(path, GUARD) == []
    (problem,) = check(path, replace(GUARD, radius=12)).problems
    assert "no room for its body of 24 by 24" in problem.message


def test_a_spawn_off_the_map_needs_a_route_that_leads_in(drawn):
    assert codes(drawn(ROOMS, enemy((-3, 0)))) == ["spawn_outside"]
    assert codes(drawn(ROOMS, enemy((-3, 0), (4, 0), (4, 7)))) == []


def test_a_walker_with_no_floor_or_no_size(drawn):
    path = drawn("#.......... #..........", enemy((9, 0)), view="side")
    assert codes(path, SLIME) == ["spawn_falls"]
    world = aggro.World(aggro.load_level(path))
    world.populate(SLIME)
    assert any(isinstance(e, aggro.Died) for _ in range(90) for e in world.step(1 / 60))
    assert codes(path, Walker(LEGS)) == ["cannot_spawn"]


def test_a_spawn_in_a_hazard_matters_only_if_it_hurts():
    level = Level.from_rows(["..e..", "..^..", "#####"], tile=16)
    stiff = replace(SLIME, legs=replace(LEGS, air_control=0))
    assert codes(level, {"e": stiff}) == []
    assert codes(level, {"e": replace(stiff, hazard_damage=5)}) == ["spawn_in_hazard"]


@pytest.mark.parametrize(
    ("stop", "why"), [((7, 0), "it is walled off"), ((2, 2), "it is in a wall")]
)
def test_waypoints_from_above(drawn, stop, why):
    path = drawn(ROOMS, enemy((0, 0), stop, (8, 4)))
    (problem,) = check(path, GUARD).problems
    assert (problem.code, problem.position) == ("unreachable_waypoint", center(*stop))
    assert "waypoint 2" in problem.message and why in problem.message


def test_a_door_too_narrow_for_this_body(drawn):
    path = drawn("...#... ....... ...#...", enemy((1, 1), (5, 1)))
    assert codes(path, replace(GUARD, radius=8)) == []
    (problem,) = check(path, replace(GUARD, radius=9)).problems
    assert "too narrow for a body of 18 by 18" in problem.message


def test_a_route_is_no_matter_to_a_kind_that_never_patrols(drawn):
    idler = aggro.EnemyType(brain=aggro.Idle(), radius=5)
    assert codes(drawn(ROOMS, enemy((0, 0), (7, 0))), idler) == []


@pytest.mark.parametrize("y", ["down", "up"])
def test_waypoints_need_these_legs(drawn, y):
    leaper = replace(SLIME, legs=Legs.from_height(run=90, height=56, seconds=0.4))
    up, down = enemy((7, 4), (1, 1)), enemy((1, 1), (7, 4))
    for marker, words in (up, "can't reach waypoint 2"), (down, "can't get back to waypoint 1"):
        path = drawn(STEP, marker, view="side")
        (problem,) = check(path, SLIME, y=y).problems
        assert words in problem.message
        assert codes(path, leaper, y=y) == []
    (problem,) = check(path, replace(leaper, max_drop=20), y=y).problems
    assert "max_drop" in problem.message
    once = enemy((1, 1), (7, 4), properties=props(route_order="once"))
    assert codes(drawn(STEP, once, view="side"), SLIME, y=y) == []


@pytest.mark.parametrize("seed", range(12))
def test_a_waypoint_is_reported_exactly_when_the_patrol_never_gets_there(drawn, seed):
    rng, side = random.Random(seed), seed % 2
    if side:
        heights = [rng.choice([1, 1, 2, 3]) for _ in range(4)]
        heights = [height for height in heights for _ in range(2)]
        rows = ["".join("#" if 6 - row <= h else "." for h in heights) for row in range(6)]
        start, stop = (0, 5 - heights[0]), (7, 5 - heights[7])
    else:
        rows = ["".join(rng.choice("..#") for _ in range(8)) for _ in range(6)]
        rows[0], rows[5], start, stop = "." + rows[0][1:], rows[5][:7] + ".", (0, 0), (7, 5)
    path = drawn(" ".join(rows), enemy(start, stop), view="side" if side else "top")
    kind, goals = SLIME if side else GUARD, [center(*stop), center(*start)]
    walker = kind.spawn(aggro.load_level(path), center(*start), route=goals)
    for _ in range(300):
        walker.update(1 / 30)
        if goals and walker.position.distance_to(goals[0]) < 8:
            goals.pop(0)
    assert ("unreachable_waypoint" in codes(path, kind)) == bool(goals)


def test_a_pit_that_it_can_enter_and_not_leave(drawn):
    path = drawn(PIT, enemy((0, 1)), enemy((8, 1)), view="side")
    (problem,) = check(path, {"enemy": SLIME}).problems
    assert (problem.code, problem.position) == ("pit", (64, 74))
    walker = SLIME.spawn(aggro.load_level(path), at=center(0, 1))
    for target in problem.position, center(0, 1):
        for _ in range(120):
            walker.update(1 / 30, target=target)
    assert walker.position.y == 74


@pytest.mark.parametrize(
    "mend",
    [
        {"must_return": True},
        {"max_drop": 30},
        {"legs": Legs.from_height(run=90, height=56, seconds=0.4)},
        {"speed": 0},
        {"brain": aggro.Pace()},
    ],
)
def test_what_mends_a_pit(drawn, mend):
    assert codes(drawn(PIT, enemy((0, 1)), view="side"), replace(SLIME, **mend)) == []


def test_what_is_no_pit(drawn):
    assert codes(drawn(STEP, enemy((0, 1)), view="side"), SLIME) == []  # The main floor.
    assert codes(drawn(PIT, enemy((3, 4)), view="side"), SLIME) == []  # Its own pen.
    assert codes(drawn(PIT, enemy((0, 1)), enemy((3, 4), name="player"), view="side"), SLIME) == []
    ladder = ["e......", "###H.##", "###H.##", "###H.##", "#######"]
    assert codes(Level.from_rows(ladder, tile=16), {"e": SLIME}) == []


def test_a_stand_in_reports_only_a_hole(drawn):
    hole, end = "###..#### ", "#######.. "
    for row, found in (hole, ["pit"]), (end, []):
        path = drawn("......... " * 2 + row * 5 + "#########", enemy((0, 1)), view="side")
        assert codes(path) == found
        assert codes(path, SLIME) == ["pit"]


def test_a_markers_overrides_are_checked(drawn):
    kinds = {"enemy": Guard(90, radius=5, sight=Circle(80), attack=aggro.Melee(reach=20))}
    path = drawn(ROOMS, enemy((0, 0), properties=props(sight_range=10)), enemy((4, 0)))
    (problem,) = check(path, kinds).problems
    assert (problem.code, problem.position) == ("attack_beyond_sight", center(0, 0))


def test_a_marker_with_no_kind_is_checked_with_an_understudy(drawn):
    with pytest.warns(AggroWarning, match="names no kind"):
        assert codes(drawn(ROOMS, enemy((2, 2))), {"knight": GUARD}) == ["spawn_in_wall"]


def test_a_map_with_no_walls_lists_its_candidates(tmp_path):
    path = save(tmp_path / "map.tmj", tiled(tiles("墙", ROOMS)))
    (problem,) = check(path).problems
    assert problem.code == "no_walls" and "'墙'" in problem.message
    assert codes(path, solid="墙") == codes(path, solid=[]) == codes(path, solid="") == []


def test_checking_a_level_changes_nothing_in_it():
    def walk(*, checked):
        level = Level.from_rows(["e....", ".....", "#####"], tile=16)
        if checked:
            check(level, {"e": SLIME})
        roamer = SLIME.spawn(level, at=(8, 24))
        return [roamer.update(0.2).step for _ in range(60)]

    assert walk(checked=True) == walk(checked=False)


@pytest.mark.parametrize("y", ["down", "up"])
def test_the_picture_shows_the_walls_and_the_problem_where_they_are(drawn, tmp_path, y):
    report = check(drawn("###. ###. ###. .... .... ....", enemy((1, 1), name="enemy\0")), y=y)
    report.save_picture(tmp_path / "map.png")
    image = pygame.image.load(tmp_path / "map.png").subsurface((0, 0, 760, 280))
    walls, marks = (
        pygame.mask.from_threshold(image, color, (2, 2, 2)).get_bounding_rects()
        for color in ((124, 134, 162), (255, 64, 96))
    )
    wall = max(walls, key=lambda rect: rect.width)
    assert (wall.size, wall.top) == ((120, 120), 28)
    assert pygame.Vector2(marks[0].unionall(marks).center).distance_to(wall.center) < 2


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda path: check(path, soild="walls"), "Did you mean 'solid'"),
        (lambda path: check(path, 3), "enemies must be a file, a kind or a dict"),
        (lambda path: check(path, {"a": 3}), "The kind 'a' must be"),
        (lambda path: check(3), "path must be"),
        (lambda path: check(GUARD, path), "Give the map first"),
        (lambda path: check(Level.empty(), solid=1), "solid is for reading a file"),
        (lambda path: check(GUARD).save_picture("a.png"), "needs a map"),
        (lambda path: check(path).save_picture(path), "End its name with .png"),
        (lambda path: check(path).save_picture(path / "a.png"), "can't be saved"),
    ],
)
def test_bad_input_is_named(drawn, call, message):
    with pytest.raises(AggroError, match=message):
        call(drawn(ROOMS))


def test_real_maps_raise_no_false_alarms(levels):
    facts = json.loads((levels / "facts.json").read_text(encoding="utf-8"))["maps"]
    found = {}
    for name, fact in facts.items():
        for index in range(len(fact.get("levels", [])) or fact.get("orientation") == "orthogonal"):
            report = check(levels / name, level=index)
            if report.problems:
                found[name.split("/")[1]] = [problem.code for problem in report.problems]
    assert found == {
        # A dog does start on a blocking tile, and another's route does run through the trees.
        "community-rpg": ["spawn_in_wall", "unreachable_waypoint", "unreachable_waypoint"],
        "rs-tiled": ["no_walls"],
        "pytiled-parser": ["no_walls"],
    }


@pytest.mark.parametrize(
    ("name", "layers"),
    [
        ("arcade/map_with_ladders.json", ["Platforms"]),
        ("arcade/map2_level_1.json", ["Platforms"]),
        ("super-pirate-world/levels/1.tmx", ["Terrain", "Platforms"]),
    ],
)
def test_solid_cells_of_real_maps_are_their_tiles(levels, name, layers):
    fact = json.loads((levels / "facts.json").read_text(encoding="utf-8"))["maps"][f"tiled/{name}"]
    report = check(levels / "tiled" / name)
    count = sum(each["non_empty"] for each in fact["tile_layers"] if each["name"] in layers)
    assert (report.columns, report.rows) == (fact["width"], fact["height"])
    assert report.solid_cells == count
