"""A save of each format, which every later version must open.

Run this file to write the newest format's. Never write a released format's again.
"""

import sys
from pathlib import Path

import pytest

import aggro
from aggro.formats import envelope
from aggro.formats.saves import MIGRATIONS
from aggro.saving.catalog import FORMS

HERE = Path(__file__).parent
sys.path[:0] = [str(HERE.parent)] if __name__ == "__main__" else []

from saving import games  # noqa: E402

NEWEST = len(MIGRATIONS) + 1
SAVED_AFTER = 135


def write_fixture():
    """Each game in mid-play, beside what its enemies were like then."""
    saved = {}
    for name, (make, play) in games.GAMES.items():
        game = make()
        games.trace(game, play, range(SAVED_AFTER))
        saved[name] = game | {"facts": facts(game)}
    aggro.save_state(saved, HERE / f"format{NEWEST}.sav", strict=True)


def enemies_in(game):
    return game["world"].enemies if "world" in game else game["enemies"]


def facts(game):
    return [(each.id, each.state, each.position, each.health) for each in enemies_in(game)]


@pytest.mark.parametrize("number", range(1, NEWEST + 1))
def test_a_save_of_each_format_opens_and_goes_on_sensibly(number):
    path = HERE / f"format{number}.sav"
    assert path.read_bytes().startswith(b"aggro save %d " % number)
    # If this fails, state has changed. See "Saving state" in docs/architecture.md.
    saved = aggro.load_state(path, games.BEHAVIORS)
    assert list(saved) == ["dungeon", "hills", "rider", "posse", "lost"]
    dungeon = saved["dungeon"]
    assert len(dungeon["world"].bullets) > 0 and len(dungeon["squad"]) > 1
    assert dungeon["world"].waves.number >= 1 and dungeon["world"].level.solid_at((225, 55))
    health = dungeon["hero"].health
    for name, game in saved.items():
        assert facts(game) == game["facts"]
        starts = {enemy: enemy.position for enemy in enemies_in(game)}
        for step in range(SAVED_AFTER, SAVED_AFTER + 90):
            before = {enemy: enemy.position for enemy in starts}
            games.GAMES[name][1](game, step)
            # The most that one may move at once is out of a door that has shut on it.
            assert all(enemy.position.distance_to(at) < 20 for enemy, at in before.items())
        moved = [enemy for enemy, at in starts.items() if enemy.position.distance_to(at) > 10]
        assert len(moved) >= len(starts) / 2, name
    assert dungeon["hero"].health < health


def test_the_newest_fixture_holds_every_class_of_state():
    document = envelope.read(HERE / f"format{NEWEST}.sav", NEWEST)[1]
    assert set(FORMS) - {row["class"] for row in document["objects"]} == {"Path", "RayHit"}


if __name__ == "__main__":
    write_fixture()
