"""Saves of each format, which every later version must open.

Beside each is what the version that wrote it could tell of it, and what that version did next.
Run this file to write the running version's format. It only adds files, as a stored one is frozen.
Add each new one's line from ``sha256sum`` to ``fixtures/frozen.sha256``.
"""

import gzip
import json
import sys
import tempfile
import warnings
from hashlib import sha256
from pathlib import Path

import pytest

import aggro

HERE = Path(__file__).parent
sys.path[:0] = [str(HERE.parent)] if __name__ == "__main__" else []

from state import games, later_moments, moments  # noqa: E402
from state.moments import BEHAVIORS, OBJECTS, PLAYER, enemies_in  # noqa: E402
from state.public_values import differences, plain, public_values, read  # noqa: E402

FIXTURES = HERE / "fixtures"
FORMATS = sorted(int(each.name.removeprefix("format")) for each in FIXTURES.glob("format*"))
MOMENTS = moments.MOMENTS | later_moments.MOMENTS
STORED = [(n, name) for n in FORMATS for name in (moments.MOMENTS if n == 1 else MOMENTS)]
AHEAD = 90
FORMAT_1_CLASSES = {
    "Level", "Marker", "Path", "RayHit", "World", "Commons", "Dispatch", "Noises", "Noise",
    "Pacing", "Separation", "CrowdMember", "Spawner", "WaveRunner", "Squad", "SquadMember",
    "Sighting", "Enemy", "Target", "Random", "Place", "Vitals", "Swing", "Wits", "Itinerary",
    "Awareness", "Body", "FlyingBody", "SideBody", "TopDownBody", "PlatformerBody", "Follower",
    "Mover", "Pilot", "Link", "Surface", "Bullets", "Flight", "Magazine", "Round", "Gun",
    "MachineMemory", "ScriptMemory", "Label", "OwnMemory", "Progress", "Branch", "Pause", "Trail",
    "Hunt", "Stroll", "Post", "Salvo", "Brood", "Rota", "Leg", "Arc",
}  # fmt: skip

every_format = pytest.mark.parametrize("number", FORMATS)
every_fixture = pytest.mark.parametrize(("number", "name"), STORED)


def load(path):
    with warnings.catch_warnings():
        if path.stem == "script":  # Format 1 holds no script's place, and bytecode may change.
            warnings.simplefilter("ignore", aggro.AggroWarning)
        return aggro.load_state(path, BEHAVIORS, objects=OBJECTS)


def opened(number, name):
    """The game, and what is stored beside it."""
    path = FIXTURES / f"format{number}" / f"{name}.sav"
    assert path.read_bytes().startswith(b"aggro save %d " % number)
    return load(path), json.loads(path.with_suffix(".json").read_text())


def glance(game):
    world = game.get("world")
    actors = [*enemies_in(game), *(world.targets if world else ())]
    seen = {key: public_values(game[key]) for key in ("body", "bullets", "waves") if key in game}
    if world:
        seen |= {"bullets": plain(world.bullets.positions), "waves": public_values(world.waves)}
    return seen | {
        "actors": [read(each, "id position health pose invulnerable stunned") for each in actors],
        "minds": [read(each, "state awareness") for each in enemies_in(game)],
    }


def future(name, game):
    """The events of each step, and at every 12th a glance at the game."""
    steps = []
    for ahead in range(1, AHEAD + 1):
        events = MOMENTS[name].play(game, game["step"] + ahead - 1)
        steps.append({"events": plain(events)} | (glance(game) if ahead % 12 == 0 else {}))
    return steps


def draws(game):
    return [enemy.random.random() for enemy in enemies_in(game)]


def routes(game):
    """Costs show only in the ways that paths take."""
    level = game["world"].level
    return [plain(level.find_path((x, 150), (x, 20), radius=4)) for x in (10, 40, 180)]


def write_fixtures():
    with tempfile.TemporaryDirectory() as folder:
        aggro.save_state([], Path(folder, "empty.sav"))
        number = int(Path(folder, "empty.sav").read_bytes().split()[2])
    folder = FIXTURES / f"format{number}"
    folder.mkdir(exist_ok=True)
    for name, moment in MOMENTS.items():
        path = folder / f"{name}.sav"
        if path.exists():
            continue
        game = moment.reach()
        aggro.save_state(game, path, behaviors=BEHAVIORS, objects=OBJECTS)
        stored = {"values": public_values(game), "draws": draws(moment.reach())}
        stored |= {"routes": routes(moment.reach())} if name == "edited" else {}
        stored["future"] = future(name, game)
        path.with_suffix(".json").write_text(json.dumps(stored, separators=(",", ":")) + "\n")


def test_there_are_fixtures_of_the_format_that_is_written_now(tmp_path):
    aggro.save_state([], tmp_path / "save")
    newest = int((tmp_path / "save").read_bytes().split()[2])
    assert list(range(1, newest + 1)) == FORMATS, "Run this file to write them."


def test_the_stored_saves_are_frozen():
    """Users have files like these, so a change must open them as they are. Add new ones instead."""
    listed = (FIXTURES / "frozen.sha256").read_text().split()
    frozen = dict(zip(listed[1::2], listed[::2], strict=True))
    assert {f"format{number}/{name}.sav" for number, name in STORED} <= frozen.keys()
    assert {name: sha256((FIXTURES / name).read_bytes()).hexdigest() for name in frozen} == frozen


def test_format_1s_fixtures_hold_every_class_that_it_could():
    found = set()
    for name in moments.MOMENTS:
        packed = (FIXTURES / "format1" / f"{name}.sav").read_bytes().partition(b"\n")[2]
        found |= {row["class"] for row in json.loads(gzip.decompress(packed))["objects"]}
    assert found == FORMAT_1_CLASSES


@every_fixture
def test_a_fixture_opens_with_the_public_values_that_it_was_saved_with(number, name):
    game, stored = opened(number, name)
    assert differences(public_values(game), stored["values"]) == []
    assert draws(game) == stored["draws"]


@every_fixture
def test_a_fixture_goes_on_from_where_it_was(number, name):
    game, stored = opened(number, name)
    starts = {enemy.id: enemy.position for enemy in enemies_in(game)}
    steady = MOMENTS[name].steady_for
    assert differences(future(name, game)[:steady], stored["future"][:steady], within=1e-6) == []
    # A plan that is made again may differ, but whoever was on the move still is.
    ends = {each["id"]: each["position"] for each in stored["future"][83]["actors"]}
    for enemy in enemies_in(game):
        if enemy.id in starts and starts[enemy.id].distance_to(ends[enemy.id]) > 30:
            assert enemy.position.distance_to(starts[enemy.id]) > 10, enemy.why()


def times_of(steps, wanted):
    return [at for at, step in enumerate(steps) if any(map(wanted, step["events"]))]


@every_format
@pytest.mark.parametrize("name", ["jump", "ladder", "rider"])
def test_a_walker_caught_on_its_way_gets_there(number, name):
    game, _ = opened(number, name)
    for step in range(480):
        MOMENTS[name].play(game, step)
    assert (enemies_in(game)[0].state, enemies_in(game)[0].health) == ("attack", 9)


@every_format
@pytest.mark.parametrize("event", ["Informed", "Hit"])
def test_a_squads_report_and_its_attackers_blow_arrive_on_time(number, event):
    game, stored = opened(number, "squad")
    found, expected = (
        times_of(steps, lambda each: each["is"] == event)
        for steps in (future("squad", game), stored["future"])
    )
    assert found[0] == expected[0]


@every_format
def test_those_on_routes_keep_their_places_and_their_waits(number):
    game, stored = opened(number, "duties")
    found, expected = (
        steps[83]["actors"][:2] for steps in (future("duties", game), stored["future"])
    )
    assert differences(found, expected, within=1e-6) == []


@every_format
def test_a_script_remembers_its_cooldown(number):
    game, _ = opened(number, "script")
    rung = times_of(future("script", game), lambda event: event == "rung")
    # The cooldown ends 1.35 s in. The script tries it every 0.2 s, and rings 0.05 s later.
    assert len(rung) == 1 and 1.39 <= (game["step"] + rung[0] + 1) / 60 <= 1.62


@every_format
def test_a_level_keeps_its_costs(number):
    game, stored = opened(number, "edited")
    lengths = [[route["length"] for route in each] for each in (routes(game), stored["routes"])]
    assert lengths[0] == pytest.approx(lengths[1], rel=0.01)


@every_format
def test_named_things_are_the_games_own(number):
    game, _ = opened(number, "named")
    one, other = game["enemies"]
    assert one.kind is game["kind"] is OBJECTS["named"] and one.level is other.level
    assert other.data[0] is game["sprite"] is OBJECTS["sprite"] and other.target is PLAYER


def test_a_save_of_five_whole_games_in_format_1_opens_and_goes_on_sensibly():
    saved = aggro.load_state(FIXTURES / "format1" / "format1.sav", games.BEHAVIORS)
    stored = json.loads((FIXTURES / "format1" / "format1.json").read_text())
    assert list(saved) == ["dungeon", "hills", "rider", "posse", "lost"]
    assert differences(public_values(saved), stored["values"]) == []
    health = saved["dungeon"]["hero"].health
    for name, game in saved.items():
        found = [(each.id, each.state, each.position, each.health) for each in enemies_in(game)]
        assert found == game["facts"]
        starts = {enemy: enemy.position for enemy in enemies_in(game)}
        for step in range(135, 135 + AHEAD):
            before = {enemy: enemy.position for enemy in starts}
            games.GAMES[name][1](game, step)
            # The most that one may move at once is out of a door that has shut on it.
            assert all(enemy.position.distance_to(at) < 20 for enemy, at in before.items())
        moved = [enemy for enemy, at in starts.items() if enemy.position.distance_to(at) > 10]
        assert len(moved) >= len(starts) / 2, name
    assert saved["dungeon"]["hero"].health < health


if __name__ == "__main__":
    write_fixtures()
