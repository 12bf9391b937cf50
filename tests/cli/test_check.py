"""The ``check`` command."""

import io
import json
from pathlib import Path

import pygame
import pytest
from formats.making import int_grid, ldtk, objects, save, thing, tiled, tiles

import aggro
from aggro.cli.main import main

ROOM = "##### #...# #####"
ARCHER = """
[guard]
type = "Guard"
speed = 90
radius = 4
sight = { type = "Circle", range = 100 }
attack = { type = "Ranged", reach = %d }
"""


@pytest.fixture
def run(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, y in ("sound", 24), ("broken", 8):
        people = objects("people", thing("guard", 40, y), thing("[red]guard", 56, 24, type="guard"))
        save(tmp_path / f"{name}.tmj", tiled(tiles("walls", ROOM), people))
    save(tmp_path / "near.toml", ARCHER % 50)
    save(tmp_path / "far.toml", ARCHER % 150)

    def command(*words):
        return main(["check", *words]), *capsys.readouterr()

    return command


def test_a_sound_map(run):
    status, out, _ = run("sound.tmj")
    assert status == 0
    assert "5 by 3 cells, 12 solid" in out and "[red]guard" in out and "No problems." in out


def test_json_with_a_picture(run):
    status, out, _ = run("broken.tmj", "--json", "--view", "top", "--picture", "map.png")
    report = json.loads(out)
    assert status == 1
    assert list(report) == ["columns", "rows", "solid_cells", "view", "guesses", "problems"]
    assert list(report.values())[:4] == [5, 3, 12, "top"]
    assert [(p["code"], p["position"]) for p in report["problems"]] == [("spawn_in_wall", [40, 8])]
    assert list(report["guesses"][0]) == ["role", "what", "why", "sure"]
    assert pygame.image.load("map.png").get_width() >= 760


def test_enemy_files_alone_and_on_a_map(run):
    assert run("near.toml")[0] == run("sound.tmj", "--enemies", "near.toml")[0] == 0
    for words in ["far.toml"], ["sound.tmj", "--enemies", "far.toml"]:
        status, out, _ = run(*words)
        assert status == 1 and "reaches 150" in out and "1 problem." in out
    report = json.loads(run("far.toml", "--json")[1])
    assert (report["columns"], report["view"], report["guesses"]) == (None, None, [])


def test_the_games_own_behaviors_are_named(run, tmp_path):
    save(tmp_path / "boar.toml", '[boar]\ntype = "EnemyType"\nbrain = "charge"\n')
    status, _, error = run("boar.toml")
    assert status == 2 and "charge" in error
    assert run("boar.toml", "--behavior", "charge")[0] == 0


def test_the_classic_enemies_are_sound(run):
    paths = sorted(Path(aggro.__file__).parent.rglob("*.toml"))
    assert len(paths) >= 5
    assert [run(str(path))[0] for path in paths] == [0] * len(paths)


def test_flags_correct_the_guesses(run, tmp_path):
    assert run("broken.tmj", "--solid", "")[0] == 0
    project = ldtk(int_grid("Walls", "#."))
    project["levels"] += [{**ldtk(int_grid("Walls", "###"))["levels"][0], "identifier": "Two"}]
    save(tmp_path / "world.ldtk", project)
    for flags, count in ([], 1), (["--level", "Two"], 3), (["--level", "1"], 3):
        assert json.loads(run("world.ldtk", "--json", *flags)[1])["solid_cells"] == count


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["sonud.tmj"], "Did you mean 'sound.tmj'"),
        (["sound.tmj", "--solid", "wals"], "Did you mean 'walls'"),
        (["sound.tmj", "--enemies", "sound.tmj"], "sound.tmj, line 1"),
        (["near.toml", "--picture", "a.png"], "needs a map"),
        (["near.toml", "--level", "2"], "Give the map first"),
    ],
)
def test_what_is_unreadable_exits_with_2(run, words, message):
    status, out, error = run(*words, "--json")
    assert (status, out) == (2, "") and message in error


@pytest.mark.parametrize("encoding", ["cp1252", "ascii"])
def test_a_console_that_lacks_a_letter_gets_its_escape(tmp_path, monkeypatch, encoding):
    path = save(tmp_path / "a.tmj", tiled(tiles("Walls 壁", "#."), tiles("Hedges", ".#")))
    monkeypatch.setattr("sys.stdout", console := io.TextIOWrapper(io.BytesIO(), encoding))
    assert main(["check", str(path), "--solid", "...", "--solid", "Hedges", "--scale", "2"]) == 0
    console.flush()
    assert rb"\u58c1" in console.buffer.getvalue() and b"2 solid" in console.buffer.getvalue()
