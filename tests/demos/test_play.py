import json
from xml.etree import ElementTree

import pygame
import pytest
from formats.making import objects, props, save, thing, tiled, tiles

import aggro
from aggro.cli.main import main
from aggro.demos.maps import map_scene
from aggro.demos.maps.top import TopScene
from aggro.demos.session import Session
from aggro.demos.shared import art
from aggro.demos.shared.scene import Controls
from aggro.demos.window import render
from aggro.formats.maps import read_map


def test_the_zombies_wander_chase_and_attack_and_are_never_in_a_wall(levels):
    path = levels / "tiled/kidscancode/maps/level1.tmx"
    walls = [
        pygame.FRect([float(each.get(part)) for part in ("x", "y", "width", "height")])
        for each in ElementTree.parse(path).iter("object")
        if each.get("name") == "wall"
    ]
    session = Session(TopScene(read_map(path)))
    zombies = session.scene.world.enemies
    assert (len(zombies), len(walls)) == (30, 58)
    body = pygame.FRect((0, 0), zombies[0].size - (0.01, 0.01))
    for _ in range(3600):
        session.step()
        for each in (*zombies, session.scene.player):
            body.center = each.position
            assert body.collidelist(walls) == -1, each
    summary = session.summary()
    assert all(summary["states"][state] > 20 for state in ("wander", "chase", "attack"))
    assert summary["events"]["Hurt"] > 10


def test_guards_walk_the_routes_of_a_map(levels):
    found = read_map(levels / "tiled/tiled-outside/orthogonal-outside.tmx")
    scene = TopScene(found)
    scene.player.remove()
    trails = [[] for _ in found.spawns]
    for _ in range(400):
        scene.world.step(0.25)
        for trail, enemy in zip(trails, scene.world.enemies, strict=True):
            trail.append(enemy.position)
    for trail, spawn in zip(trails, found.spawns, strict=True):
        assert all(min(map(point.distance_to, trail)) < 16 for point in spawn.route)


@pytest.mark.parametrize(
    "name",
    [
        "tiled/community-rpg/maps/main_map.json",
        "ldtk/samples/Typical_TopDown_example.ldtk",
        "movingai/den520d.map",
    ],
)
def test_the_camera_follows_the_player_on_any_map(levels, name):
    scene = TopScene(read_map(levels / name))
    start = scene.player.position
    session, farthest = Session(scene), 0
    for _ in range(16):
        session.run(0.5)
        farthest = max(farthest, scene.player.position.distance_to(start))
    assert farthest > scene.world.level.tile
    for _ in range(30):
        scene.update(Controls())
    screen = render(scene)
    x, y = scene.camera.pixel(scene.player.position)
    assert 0 < x < 960 and 0 < y < 640 and sum(screen.get_at((int(x), int(y)))[:3]) > 400


@pytest.mark.parametrize(
    "name",
    [
        "ldtk/samples/Typical_2D_platformer_example.ldtk",
        "tiled/arcade/map2_level_1.json",
        "tiled/arcade/map_with_ladders.json",
        "tiled/bevy-ecs-tiled/demo_platformer/demo.tmx",
        "tiled/bonfire/platform/platform_map.tmj",
        "tiled/flame-platformer/tiles/Level1.tmx",
        "tiled/flame-platformer/tiles/Level2.tmx",
        "tiled/melonjs/map/area01.tmx",
        "tiled/phaser-matter/tilemaps/level.json",
        "tiled/sticker-knight/sandbox2.tmx",
        "tiled/super-pirate-world/levels/1.tmx",
    ],
)
def test_on_each_platformer_map_the_bot_finds_and_beats_an_enemy(levels, name, tmp_path, capsys):
    picture = tmp_path / "map.png"
    flags = ["--headless", "--seconds=20", "--json", "--overlay", f"--screenshot={picture}"]
    assert main(["play", str(levels / name), *flags]) == 0
    summary = json.loads(capsys.readouterr().out)
    assert summary["view"] == "side" and summary["beaten"] > 0
    assert summary["states"]["attack"] > 0 and picture.exists()


def test_view_overrides_the_guess(levels, capsys):
    path = str(levels / "tiled/melonjs/map/area01.tmx")
    assert main(["play", path, "--view=top", "--headless", "--seconds=1", "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["view"] == "top"


ROOM = ["#" * 12, *["#" + "." * 10 + "#"] * 6, "#" * 12]
KINDS = {
    "top": '[orc]\ntype = "Guard"\nspeed = 40\n'
    'attack = { type = "Ranged", reach = 99, damage = 500 }',
    "side": '[orc]\ntype = "Walker"\nspeed = 40\ntag = "orc"\nsize = [12, 12]\n'
    "legs = { run = 90, jump = 200, gravity = 600 }",
}


def room(folder, view, *things):
    start = thing("player", 24, 104)
    path = save(
        folder / "room.tmj", tiled(tiles("walls", " ".join(ROOM)), objects("o", start, *things))
    )
    return path, save(folder / "kinds.toml", KINDS[view])


@pytest.mark.parametrize("view", KINDS)
def test_an_enemy_file_is_reloaded_on_save(tmp_path, view):
    path, file = room(tmp_path, view, thing("orc", 160, 104, properties=props(leash=300)))
    session = Session(map_scene(read_map(path, view=view), enemies=str(file)))
    (orc,) = session.scene.world.enemies
    session.run(1)
    save(file, KINDS[view].replace("speed = 40", "speed = 55"))
    assert session.run(0.1)["reloads"] == 1 and (orc.kind.speed, orc.kind.leash) == (55, 300)
    mended = pygame.image.tobytes(render(session.scene), "RGB")
    save(file, "[orc")
    with pytest.warns(aggro.AggroWarning, match="line 1"):
        assert session.run(0.1)["reloads"] == 1
    broken = pygame.image.tobytes(render(session.scene), "RGB")
    assert broken.count(bytes(art.RED)) > mended.count(bytes(art.RED)) + 300


@pytest.mark.parametrize("view", KINDS)
def test_play_casts_the_files_kinds_whatever_the_map_calls_for(tmp_path, capsys, view):
    def play(*things):
        path, file = room(tmp_path, view, *things)
        flags = ["--enemies", str(file), "--view", view, "--headless", "--json", "--seconds=3"]
        assert main(["play", str(path), *flags]) == 0
        out, err = capsys.readouterr()
        return json.loads(out), err

    found, _ = play()
    assert found["enemies"] > 1 and found["kinds"] == ["orc"]
    found, err = play(thing("zombie", 160, 104))
    assert found["enemies"] == 1 and "played by 'orc'" in err


def test_play_refuses_a_broken_enemy_file(tmp_path, capsys):
    path, file = room(tmp_path, "top")
    save(file, KINDS["top"].replace("speed", "sped"))
    assert main(["play", str(path), "--enemies", str(file), "--headless"]) == 2
    assert "kinds.toml, line 3, at orc.sped" in capsys.readouterr().err
