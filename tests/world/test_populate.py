"""A map's markers become enemies."""

from dataclasses import replace

import pytest
from formats.making import (
    entities,
    entity,
    int_grid,
    ldtk,
    line,
    objects,
    props,
    reference,
    save,
    thing,
    tiled,
    tiles,
)
from support import step, visits

import aggro
from aggro import AggroError, AggroWarning, Cone, Guard, Level, Melee, Stats, Walker, World

GUARD = Guard(60, sight=Cone(50, 90), attack=Melee(4), stats=Stats(10), extra={"gold": 1})
BOAR = Guard(80, sight=None)
LEGS = aggro.Legs(60, 200, 600)
FLOOR = tiles("walls", "........ " * 7 + "########")


@pytest.fixture
def world_of(tmp_path):
    def make(*things, layer="Things", **options):
        path = save(tmp_path / "map.tmj", tiled(FLOOR, objects(layer, *things)))
        return World(aggro.load_level(path, **options), separation=False)

    return make


def trail(world, seconds):
    return [(world.step(1 / 60), world.enemies[0].position) for _ in range(round(seconds * 60))]


def test_each_marker_gets_the_kind_that_it_names(world_of):
    world = world_of(
        thing("player", 8, 8),
        thing("Hans", 24, 8, type="guard"),
        thing("Wild Boar 2", 40, 8),
        thing("", 56, 8, type="enemy", properties=props(Kind="wildBoar")),
        thing("guard", 72, 8, type="wild_boar"),
        thing("coin", 88, 8),
    )
    enemies = world.populate({"guard": GUARD, "wild_boar": BOAR, "player": BOAR})
    assert [(e.kind, e.position.x) for e in enemies] == [
        (GUARD, 24), (BOAR, 40), (BOAR, 56), (BOAR, 72),
    ]  # fmt: skip
    assert enemies == list(world.enemies) and enemies[0].data.name == "Hans"


def test_one_kind_goes_to_every_enemy_marker(world_of):
    world = world_of(thing("Hans", 24, 8), thing("Otto", 40, 8), layer="Enemies")
    assert [enemy.kind for enemy in world.populate(GUARD)] == [GUARD, GUARD]
    assert len(world.populate({"enemies": BOAR})) == 2


def test_letters_in_rows_of_text_keep_their_case():
    world = World(Level.from_rows(["G.g.G"], tile=16))
    assert [enemy.position.x for enemy in world.populate({"G": GUARD})] == [8, 72]


def test_a_marker_that_names_no_kind_is_warned_of(world_of):
    world = world_of(thing("", 8, 8, type="gaurd"), thing("guard", 24, 8), layer="Enemies")
    with pytest.warns(AggroWarning, match=r"'gaurd' at \(8, 8\).*left out. Did you mean 'guard'"):
        assert len(world.populate({"guard": GUARD})) == 1
    for kinds in GUARD, {"guard": GUARD}:
        with pytest.warns(AggroWarning, match="No marker"):
            assert World(Level.empty()).populate(kinds) == []


@pytest.mark.parametrize(
    ("properties", "settings"),
    [
        ({"speed": "75", "chaseSpeed": 99.5}, {"speed": 75, "chase_speed": 99.5}),
        ({"sight.range": 70}, {"sight": Cone(70, 90)}),
        ({"Sight_Range": 70}, {"sight": Cone(70, 90)}),
        ({"sight": {"Degrees": 20}}, {"sight": Cone(50, 20)}),
        ({"Health": 3, "wander": "true"}, {"stats": Stats(3), "wander": True}),
        ({"attack": False}, {"attack": None}),
        ({"gold": 5, "extra.Key": "red"}, {"extra": {"gold": 5, "Key": "red"}}),
        ({"sprite": "guard.png", "target": "me", "type": "guard", "speed": ""}, {}),
    ],
)
def test_properties_are_overrides(world_of, properties, settings):
    own = thing("guard", 8, 8, properties=props(**properties))
    world = world_of(own, thing("guard", 24, 8), own)
    first, plain, third = world.populate({"guard": GUARD})
    assert first.kind == replace(GUARD, **settings)
    assert plain.kind is GUARD and third.kind is first.kind


def test_a_property_that_the_kind_has_as_an_extra_is_the_games_own(world_of):
    world = world_of(thing("guard", 8, 8, properties=props(attack=5)))
    (enemy,) = world.populate(replace(GUARD, extra={"attack": 1}))
    assert (enemy.kind.attack, enemy.kind.extra) == (GUARD.attack, {"attack": 5})


def test_a_misspelled_property_is_warned_of(world_of):
    with pytest.warns(AggroWarning, match="'sped', which changes nothing. Did you mean 'speed'"):
        world_of(thing("guard", 8, 8, properties=props(sped=5))).populate(GUARD)


@pytest.mark.parametrize(
    ("properties", "message"),
    [
        ({"speed": "fast"}, "At speed: This must be a number, not 'fast'"),
        ({"sight.rnage": 9}, "Did you mean 'range'"),
        ({"facing": "lfet"}, "Did you mean 'left'"),
        ({"facing": True}, "facing"),
    ],
)
def test_a_bad_property_names_its_marker_and_spawns_nobody(world_of, properties, message):
    world = world_of(thing("guard", 8, 8), thing("guard 2", 24, 8, properties=props(**properties)))
    with pytest.raises(AggroError, match=rf"'guard 2' at \(24, 8\): .*{message}"):
        world.populate({"guard": GUARD})
    assert world.enemies == ()


@pytest.mark.parametrize("kinds", [None, [GUARD], {"guard": "Guard"}, {1: GUARD}])
def test_bad_kinds_are_refused(world_of, kinds):
    with pytest.raises(AggroError, match="kind"):
        world_of(thing("guard", 8, 8)).populate(kinds)


CORNERS = [(8, 8), (56, 8), (56, 56)]


@pytest.mark.parametrize("name", ["guard", "zorblax"])
@pytest.mark.parametrize(("shape", "order"), [("polyline", "01210"), ("polygon", "01201")])
@pytest.mark.parametrize("tie", ["own", "reference", "near"])
def test_it_walks_the_maps_route_whether_or_not_it_was_guessed(world_of, name, shape, order, tie):
    drawn = {shape: line(*[(x - 8, y - 8) for x, y in CORNERS])}
    things = {
        "own": [thing(name, 8, 8, **drawn)],
        "reference": [
            thing(name, 8, 8, properties=reference("route", 7)),
            thing("beat", 8, 8, id=7, **drawn),
        ],
        "near": [thing(name, 8, 8), thing("path", 8, 8, **drawn)],
    }
    world = world_of(*things[tie])
    assert len(world.populate({name: BOAR})) == 1
    assert "".join(map(str, visits(trail(world, 4), CORNERS, 2)[:5])) == order


def test_properties_set_the_routes_order_and_the_facing(world_of):
    once = props(**{"route.order": "once", "route_wait": 1})
    world = world_of(
        thing("guard", 8, 8, polyline=line((0, 0), (80, 0)), properties=once),
        thing("guard", 8, 40, properties=props(facing="Up")),
        thing("guard", 40, 40, properties=props(facing=180)),
    )
    walker, up, left = world.populate(BOAR)
    assert (up.facing, left.facing) == ((0, -1), (-1, 0))
    step(world, 5)
    assert walker.position == pytest.approx((88, 8))


def test_markers_with_the_same_squad_work_together(world_of):
    world = world_of(*[thing("guard", 8, 8, properties=props(squad=s)) for s in (1, 2, 1, "")])
    a, b, c, alone = world.populate(GUARD)
    assert (a.squad.members, b.squad.members, alone.squad) == ((a, c), (b,), None)


def test_a_property_may_name_a_part_of_the_kinds_file(world_of, tmp_path):
    text = """
        guard = { type = "Guard", speed = 60 }
        bow = { type = "Ranged", reach = 99 }
        watch = { type = "Squad", attackers = 1 }
    """
    kinds = aggro.load_enemies(save(tmp_path / "kinds.toml", text))
    archer = thing("guard", 8, 8, properties=props(attack="bow", squad="watch"))
    for _ in range(2):  # The second world must get a squad of its own.
        world = world_of(archer, archer)
        first, second = world.populate(kinds)
        assert first.kind.attack == aggro.Ranged(99)
        assert first.squad is second.squad is kinds.parts["watch"] and len(first.squad) == 2


def test_an_ldtk_entity_brings_its_fields_and_its_points(tmp_path):
    mob = entity("Mob", (16, 16), patrol=[{"cx": 5, "cy": 1}], Speed=30, sight_range=None)
    path = save(tmp_path / "a.ldtk", ldtk(int_grid("Grid", "...... ...... ######"), entities(mob)))
    world = World(aggro.load_level(path))
    (enemy,) = world.populate({"mob": Walker(LEGS)})
    assert (enemy.kind.speed, enemy.size) == (30, (16, 16))
    assert max(at.x for _, at in trail(world, 3)) == pytest.approx(88)


def test_a_wide_rectangle_is_a_walkers_beat_and_not_its_body(world_of):
    world = world_of(thing("slime", 16, 96, 80, 16), view="side")
    (enemy,) = world.populate({"slime": Walker(LEGS)})
    xs = [at.x for _, at in trail(world, 4)]
    assert enemy.size == (16, 16) and (min(xs), max(xs)) == pytest.approx((16, 96), abs=1)


def test_a_real_map_is_populated(levels):
    world = World(aggro.load_level(levels / "tiled/kidscancode/maps/level1.tmx"))
    assert len(world.populate({"zombie": GUARD})) == 30


def test_an_editors_capitals_and_digits_are_taken_as_they_are_meant():
    level = aggro.Level.empty()
    said = {"moving": "Steer", "team": 1, "attack_timing": "Animation"}
    level.markers.append(aggro.Marker("guard", (0, 0), properties=said))
    (guard,) = aggro.World(level).populate({"guard": aggro.Guard(50, attack=aggro.Melee(5))})
    assert (guard.kind.moving, guard.team, guard.kind.attack.timing) == ("steer", "1", "animation")


@pytest.mark.parametrize(
    ("properties", "settings"),
    [
        ({"separation": 32, "avoids": "the_player", "opens_doors": "red,blue"}, {}),
        ({"separation": False, "avoids": "smoke"}, {"separation": False, "avoids": "smoke"}),
    ],
)
def test_a_property_that_only_shares_a_settings_name_is_left_to_the_game(properties, settings):
    level = Level.empty()
    level.markers.append(aggro.Marker("boar", (0, 0), properties=properties))
    (boar,) = World(level).populate({"boar": BOAR})
    assert boar.kind == replace(BOAR, **settings)
