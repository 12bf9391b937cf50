"""Mesh levels from files and scene graphs, and the tools on them."""

import json
import subprocess
import sys

import numpy as np
import pytest
import trimesh
from meshes import HOUSE, level_of, triangles_of
from panda3d import core

import aggro
from aggro.cli.main import main
from aggro.testing import Scene

FLAGS = ["--cell", "0.25"]


def shape():
    corners = np.array(triangles_of(HOUSE), dtype=float).reshape(-1, 3)
    return trimesh.Trimesh(corners, np.arange(len(corners)).reshape(-1, 3), process=False)


@pytest.fixture
def obj(tmp_path):
    lines = [f"v {x} {y} {z}" for face in HOUSE for x, y, z in face]
    lines += [f"f {at + 1} {at + 2} {at + 3} {at + 4}" for at in range(0, len(lines), 4)]
    (tmp_path / "house.obj").write_text("\n".join(lines))
    return tmp_path / "house.obj"


def test_an_obj_file_is_read_as_it_is_written_and_can_be_scaled(obj):
    assert aggro.load_level(obj, cell=0.5).ground_at((12, 9, 6)) == pytest.approx((12, 3, 6))
    level = aggro.load_level(obj, scale=10, step=5, cell=5)
    assert level.y == "height" and level.ground_at((70, 90, 10)).y == pytest.approx(15)


def test_gltf_nodes_are_placed_and_turned_for_a_game_whose_z_is_up(tmp_path):
    scene, moved = trimesh.Scene(), trimesh.transformations.translation_matrix
    scene.add_geometry(shape(), transform=moved((100, 0, 0)))
    scene.graph.update("guard.001", matrix=moved((112, 3, 6)))
    scene.export(tmp_path / "house.glb")
    level = aggro.load_level(tmp_path / "house.glb", y="up", cell=0.5)
    assert level.ground_at((112, -6, 9)) == pytest.approx((112, -6, 3))
    (enemy,) = aggro.World(level).populate({"guard": aggro.Guard(1, origin="feet")})
    assert enemy.position == pytest.approx((112, -6, 3))


@pytest.mark.parametrize(
    ("name", "text", "words"),
    [
        ("a.obj", "v 0 0 0\nv 9 0 0\nv 0 0 9\nf 1 2 7\n", "out of range"),
        ("a.obj", "v 0 0 0\nv 9 nan 0\nv 0 0 9\nf 1 2 3\n", "vertex 1.*nan"),
        ("a.obj", "v 0 0 0\nv 9 0 0\nv 0 9 0\nf 1 2 3\n", "with y taken for up"),
        ("a.obj", "", "no faces"),
        ("a.glb", "not a model", "damaged"),
        ("a.gltf", "{", "damaged"),
    ],
)
def test_a_bad_file_is_named(tmp_path, name, text, words):
    (tmp_path / name).write_text(text)
    with pytest.raises(aggro.FileError, match=f"{name}.*{words}"):
        aggro.load_level(tmp_path / name)


def test_keywords_for_the_wrong_sort_of_file_are_refused(obj, monkeypatch):
    with pytest.raises(aggro.AggroError, match="solid is for flat maps"):
        aggro.load_level(obj, solid="walls")
    with pytest.raises(aggro.AggroError, match="step is for meshes"):
        aggro.load_level("level.tmx", step=1)
    monkeypatch.setitem(sys.modules, "trimesh", None)
    with pytest.raises(aggro.AggroError, match="pip install trimesh"):
        aggro.load_level(obj)


def solid(parent, shape):
    node = core.CollisionNode("solid")
    node.add_solid(shape)
    return parent.attach_new_node(node)


def test_panda3d_solids_are_read_under_their_transforms():
    root = core.NodePath("root")
    solid(root, core.CollisionPlane(core.Plane((0, 0, 1), (0, 0, -1))))
    group = root.attach_new_node("group")
    group.set_pos_hpr_scale((10, 0, 0), (90, 0, 0), (1, 1, 2))
    solid(group, core.CollisionBox((3, 0, 0), 2, 0.5, 1))
    solid(root, core.CollisionSphere(0, 0, 0, 1.5))
    solid(root, core.CollisionCapsule((4, -2, 0), (4, 2, 0), 1))
    player, trigger = (
        solid(root, core.CollisionSphere(7, 0, 0, 1)),
        core.CollisionSphere(7, 3, 0, 1),
    )
    trigger.set_tangible(False)
    solid(root, trigger)
    solid(root, core.CollisionRay(7, 0, 5, 0, 0, -1))
    level = aggro.Level.from_scene(root, ignore=player, cell=0.3)
    tops = {(10, 4.5): 2, (11, 3): -1, (0, 0): 1.5, (4, 1): 1, (7, 0): -1, (7, 3): -1}
    assert level.y == "up"
    assert {at: level.ground_at((*at, 9)).z for at in tops} == pytest.approx(tops, abs=1e-4)

    player.set_pos(9, -2, -1)
    child = group.attach_new_node("enemy")
    child.set_pos(-2, 3, -0.5)
    enemy = aggro.Guard(2, radius=0.3, origin="feet").spawn(level, child)
    enemy.think(1 / 60, child, target=player)
    assert enemy.position == pytest.approx((7, -2, -1), abs=1e-4) and enemy.target is player


def test_a_scene_with_no_solids_is_read_from_what_is_drawn():
    root, card = core.NodePath("root"), core.CardMaker("card")
    card.set_frame(0, 6, 0, 6)
    with pytest.raises(aggro.AggroError, match="no colliders and nothing drawn"):
        aggro.Level.from_scene(root)
    for z in 1, 4:
        sheet = root.attach_new_node(card.generate())
        sheet.set_pos_hpr((0, 0, z), (0, -90, 0))
    sheet.hide()
    level = aggro.Level.from_scene(root, cell=0.3)
    assert level.ground_at((3, 3, 9)).z == pytest.approx(1, abs=1e-4)
    enemy = aggro.Guard(1, radius=0.4, height=2, sight=aggro.Cone(2, 60)).spawn(level, (3, 3, 2))
    for parts, low, high in ("walls", 1.04, 1.04), ("senses", 1.8, 3.8), ("bodies", 1, 3):
        aggro.draw(root, enemy, parts=parts)
        shown = root.find("aggro-ground" if parts == "walls" else "aggro-overlay")
        assert [each.z for each in shown.get_tight_bounds()] == pytest.approx([low, high], abs=0.01)


URSINA = """
from panda3d.core import load_prc_file_data
load_prc_file_data("", "load-display p3headlessgl\\nwindow-type offscreen")
load_prc_file_data("", "audio-library-name null")
from ursina import *
import aggro, json
Ursina(window_type="offscreen", development_mode=False)
Entity(model="plane", collider="box", scale=(24, 1, 6))
Entity(parent=Entity(x=-9, scale=2), model="cube", collider="box", origin_y=-0.5)
Entity(model="sphere", collider="sphere", position=(-5, 1, 0), scale=2)
Entity(model="cube", collider="capsule", x=-2)
Entity(model=Mesh([(0, 0, -2), (2, 1, 0), (0, 0, 2)], [(0, 1, 2)]), collider="mesh")
Entity(model="cube", x=4, scale=2)
Entity(model="cube", collider="box", x=6, enabled=False)
Entity(parent=camera, model="cube", collider="box", world_position=(8, 1, 0))
Button(scale=50)
player, door = (Entity(model="cube", collider="box", x=x, y=0.5) for x in (10, 3))
level = aggro.Level.from_scene(scene, ignore=[player, door], cell=0.3)
level.add_door(door)
tops = [level.ground_at((x, 99, 0)).y for x in (-9, -5, -2, 1, 4, 6, 8, 10)]
print(json.dumps([level.y, tops, level.doors[0].rect]))
"""


def test_ursina_colliders_are_read_without_its_ui(tmp_path):
    (tmp_path / "game.py").write_text(URSINA)
    printed = subprocess.check_output([sys.executable, tmp_path / "game.py"], timeout=120)
    y, tops, door = json.loads(printed.splitlines()[-1])
    assert y == "height" and door == pytest.approx([2.5, -0.5, 1, 1])
    assert tops == pytest.approx([2, 2, 2.5, 0.5, 0, 0, 0, 0], abs=0.01)


def test_the_command_checks_plays_and_playtests_a_mesh(obj, tmp_path, capsys):
    assert main(["check", str(obj), *FLAGS, "--json", "--picture", str(tmp_path / "a.png")]) == 0
    guesses = {
        each["role"]: each["what"] for each in json.loads(capsys.readouterr().out)["guesses"]
    }
    assert (guesses["up"], guesses["floors"]) == ("the y axis", "2")
    play = ["play", str(obj), *FLAGS, "--headless", "--json", "--seconds", "4", "--overlay"]
    assert main([*play, "--screenshot", str(tmp_path / "b.png")]) == 0
    assert json.loads(capsys.readouterr().out)["events"]["Spotted"] > 0
    trial = ["playtest", str(obj), *FLAGS, "--runs", "1", "--seconds", "3", "--jobs", "1"]
    assert main([*trial, "--json", "--out", str(tmp_path / "out")]) == 0


def test_the_checker_knows_about_floors_and_headroom():
    level = level_of(HOUSE)
    level.markers = [
        aggro.Marker("short", (2, 0, 6), points=[(2, 0, 6), (13, 0, 9), (13, 3, 9)]),
        aggro.Marker("tall", (2, 0, 8), points=[(2, 0, 8), (13, 3, 9), (13, 0, 9)]),
        aggro.Marker("short", (30, 0, 6)),
    ]
    sizes = {"short": (0.4, 2), "tall": (0.4, 3), "huge": (9, 2)}
    kinds = {name: aggro.Guard(1, radius=r, height=h) for name, (r, h) in sizes.items()}
    assert [str(problem) for problem in aggro.check(level, kinds).problems] == [
        "The kind 'huge' fits nowhere on this mesh. Make it smaller, or check the scale.",
        "'tall' at (2, 0, 8) can't reach waypoint 3, at (13, 0, 9): there is no room there for a "
        "body 0.8 wide and 3 tall.",
        "'short' at (30, 0, 6) has no ground with room for a body 0.8 wide and 2 tall. Move it.",
    ]


@pytest.mark.parametrize("bot", ["rush", "fight", "kite"])
def test_a_bot_gets_to_the_floor_above_and_no_watcher_complains(bot):
    world = aggro.World(level_of(HOUSE))
    world.add_target((13, 0.9, 9), radius=0.3, height=1.8, attack=aggro.Melee(1, damage=50))
    kind = aggro.Guard(2, radius=0.4, attack=aggro.Melee(0.5), health=50, sight=aggro.Cone(4, 90))
    world.spawn(kind, (2, 0, 10), route=[(2, 0, 10), (2, 0, 5)])
    scene = Scene(world, goal=(13, 3, 9))
    scene.run_until(lambda: scene.outcome == "won", 40, bot)
    assert scene.player.position.y == pytest.approx(3.9)
    scene.run(3, "hide")
