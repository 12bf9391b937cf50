"""However a game is put away and brought back, it goes on just as it would have."""

import copy
import pickle
from functools import cache
from importlib import import_module
from pathlib import Path

import pytest
from state import games
from state.games import GAMES, trace

import aggro
from aggro.brain.agent import agent_of
from aggro.brain.hooks import OwnMemory
from aggro.brain.node import Memory
from aggro.crowd.membership import Membership
from aggro.formats.saves import envelope
from aggro.level.level import navigation_of
from aggro.state.declaration import declaration_of, declare

STEPS = {
    "dungeon": range(130),
    "hills": range(320),
    "rider": range(420),
    "posse": range(80),
    "lost": range(300),
}
every_game = pytest.mark.parametrize("name", GAMES)


@cache
def unbroken(name):
    make, play = GAMES[name]
    return trace(make(), play, STEPS[name], every=20)


def broken(name, between):
    make, play = GAMES[name]
    return trace(make(), play, STEPS[name], between, every=20)


def through_file(path):
    def between(game, step):
        aggro.save_state(game, path, strict=True)
        return aggro.load_state(path, games.BEHAVIORS)

    return between


@every_game
def test_through_a_file(name, tmp_path):
    assert broken(name, through_file(tmp_path / "save")) == unbroken(name)


@every_game
def test_through_pickle_and_deepcopy_by_turns(name):
    def between(game, step):
        return pickle.loads(pickle.dumps(game)) if step % 40 == 19 else copy.deepcopy(game)

    assert broken(name, between) == unbroken(name)


@every_game
def test_through_a_rollback_from_another_future(name):
    play = GAMES[name][1]

    def between(game, step):
        roots = [game["world"]] if "world" in game else game["enemies"]
        taken = [root.snapshot(strict=True) for root in roots]
        # These two are the game's own to put back, so the other future gets copies.
        level = roots[0].level
        own = {key: game[key] for key in ("gun", "body") if key in game}
        other = game | copy.deepcopy(own, {id(level): level})
        for ahead in range(12):
            play(other, step + 30 + ahead)
        for root, snapshot in zip(roots, taken, strict=True):
            root.restore(snapshot)
        return game

    assert broken(name, between) == unbroken(name)


def maze(runners):
    """So large that a search, or a field for several, takes many steps."""
    side = 55
    rows = [["."] * side for _ in range(side)]
    for row in range(3, side - 2, 3):
        rows[row] = ["#"] * side
        rows[row][1 if row % 2 else side - 2] = "."
    level = aggro.Level.from_rows(rows, tile=16)
    level.add((0, 0, side * 16, side * 16), layer="user_1")
    level.set_cost("user_1", 2)
    world = aggro.World(level, separation=False)
    for number in range(runners):
        world.spawn(games.RAT, (600 + 16 * number, 24))
    world.add_target((500, side * 16 - 8))
    if runners > 1:  # As if others had just asked the way there, so that it gets a field.
        square = navigation_of(level).paths.grid().square_at(*world.targets[0].position)
        world._crowd.budget.demand[square] = 9
    return {"world": world}


def step_world(game, step):
    return game["world"].step(games.DT)


@pytest.mark.parametrize("runners", [1, 6])
def test_searches_and_fields_in_progress_are_taken_up_at_the_same_point(runners, tmp_path):
    expected, waiting = trace(maze(runners), step_world, range(8), every=1), []

    def between(game, step):
        world = game["world"]
        searches = [agent_of(enemy).navigator._search for enemy in world.enemies]
        fields = [field for field in world._crowd.budget.fields if field._waiting]
        waiting.append(any(fields if runners > 1 else searches))
        taken = world.snapshot()
        world.step(games.DT)
        world.restore(taken)
        return through_file(tmp_path / "save")(game, step) if step % 3 == 2 else game

    assert trace(maze(runners), step_world, range(8), between, every=1) == expected
    assert waiting.count(True) >= 3


def test_every_class_of_memory_can_be_saved():
    for path in (Path(aggro.__file__).parent / "behaviors").glob("*.py"):
        import_module(f"aggro.behaviors.{path.stem}")
    found = [Memory]
    for kind in found:
        found += [each for each in kind.__subclasses__() if each is not OwnMemory]
    assert len(found) > 10
    assert [cls for cls in found[1:] if declaration_of(cls).cls is not cls] == []


def test_a_slot_that_is_added_later_is_rolled_back_with_no_more_work():
    class Later(Membership):
        __slots__ = ("cache", "extra")

    declare(Later, not_state=("cache",))

    enemy = games.WATCH.spawn(aggro.Level.empty(), (0, 0))
    agent_of(enemy).membership = part = Later(enemy.id)
    part.cache, part.extra = "old", ["old"]
    taken = enemy.snapshot()
    part.cache, part.extra[0] = "new", "new"
    enemy.restore(taken)
    assert (part.cache, part.extra) == ("new", ["old"])


def test_a_save_of_a_loaded_game_is_the_same_document(tmp_path):
    game = games.dungeon()
    trace(game, games.play_dungeon, range(45))
    loaded = through_file(tmp_path / "first")(game, 0)
    aggro.save_state(loaded, tmp_path / "second")
    assert envelope.read(tmp_path / "first", 2) == envelope.read(tmp_path / "second", 2)
