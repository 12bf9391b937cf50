"""What a memory or a script holds is still the right object after a restore, a copy or a load."""

import copy
import pickle
from dataclasses import dataclass, field

import pygame
import pytest

import aggro

DT = 1 / 60
pytestmark = pytest.mark.filterwarnings("error::aggro.AggroWarning")


@dataclass
class Plan:
    aim: pygame.Vector2 = field(default_factory=pygame.Vector2)
    held: object = None


class Drift(aggro.Behavior):
    memory = {"plan": Plan(), "way": pygame.Vector2(), "bag": None}  # noqa: RUF012

    def enter(self, me, memory):
        memory.bag, memory.plan.held = me.data["bag"], me

    def update(self, me, memory, dt):
        memory.way.x += 1
        memory.plan.aim.x += 1
        me.emit((memory.way.x, memory.plan.aim.x))
        me.emit((memory.bag is me.data["bag"], memory.plan.held is me))


class Knight(aggro.Guard):
    pass


def drifts(me):
    yield Drift()


def drifts_within(me):
    yield aggro.Sequence(drifts, aggro.Wait(1))


def counts(me, start=0):
    for number in range(start, 99):
        me.emit(number)
        yield


def restored(world, _):
    snapshot = world.snapshot()
    world.step(DT)
    world.restore(snapshot)
    return world


def loaded(world, folder):
    aggro.save_state(world, folder / "save")
    behaviors = [Drift, drifts, drifts_within, counts]
    return aggro.load_state(folder / "save", behaviors, classes=[Plan, Knight])


every_way = pytest.mark.parametrize(
    "again",
    [
        restored,
        loaded,
        lambda world, _: copy.deepcopy(world),
        lambda world, _: pickle.loads(pickle.dumps(world)),
    ],
    ids=["restore", "load", "deepcopy", "pickle"],
)


def world_of(kind):
    world = aggro.World(aggro.Level.empty(), seed=1)
    world.spawn(kind, at=(0, 0), data={"bag": ["key"]})
    world.step(3 * DT)
    return world


def future(world):
    return [list(world.step(DT)) for _ in range(4)]


@every_way
@pytest.mark.parametrize("brain", [Drift(), drifts, drifts_within])
def test_a_memory_goes_back_and_keeps_its_enemy_and_its_data(brain, again, tmp_path):
    kind = aggro.EnemyType(brain=brain)
    assert future(again(world_of(kind), tmp_path)) == future(world_of(kind))


@every_way
@pytest.mark.parametrize("brain", ['"counts"', '{ use = "counts", start = 4 }'])
def test_a_script_from_an_enemy_file_goes_on(brain, again, tmp_path):
    (tmp_path / "foes.toml").write_text(f"[clock]\nbrain = {brain}\n", encoding="utf-8")
    kind = aggro.load_enemies(tmp_path / "foes.toml", behaviors=[counts])["clock"]
    assert future(again(world_of(kind), tmp_path)) == future(world_of(kind))


def test_a_script_goes_on_under_another_name(tmp_path):
    world, named = world_of(aggro.EnemyType(brain=counts)), {"tick": counts}
    aggro.save_state(world, tmp_path / "save", behaviors=named)
    later = aggro.load_state(tmp_path / "save", named)
    assert future(later) == future(world)


def test_a_save_keeps_the_random_of_another_enemy(tmp_path):
    world = world_of(aggro.EnemyType(brain=counts))
    world.enemies[0].data = [world.spawn(aggro.Guard(30), at=(50, 0)).random]
    first, second = loaded(world, tmp_path).enemies
    assert first.data[0] is second.random


def test_a_subclass_of_a_kind_can_be_passed_in_classes(tmp_path):
    assert type(loaded(world_of(Knight(30)), tmp_path).enemies[0].kind) is Knight


class Tally:
    def __init__(self):
        self.count = 0


def counting(me):
    tally = Tally()
    while True:
        tally.count += 1
        me.emit(tally.count)
        yield


def test_an_object_that_a_script_made_of_a_plain_class_is_rolled_back():
    enemy = aggro.EnemyType(brain=counting).spawn(aggro.Level.empty(), (0, 0))
    enemy.update(0.1)
    taken = enemy.snapshot()
    for _ in range(3):
        assert [enemy.update(0.1).events for _ in range(2)] == [(2,), (3,)]
        enemy.restore(taken)
