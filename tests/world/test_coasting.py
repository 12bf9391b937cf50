"""An enemy in a world may coast. One that ``update`` runs never does, and so is the reference."""

import copy
import math
import random

import pytest
from support import DT

import aggro
from aggro import Brain, Chase, Circle, Cone, EnemyType, Guard, Level, Melee, State, World

SMELL = Circle(10_000, blocked_by=())
ROUTE = [(48, 48), (900, 48), (900, 580), (48, 580)]
KINDS = {
    "patrol": Guard(70, radius=8, sight=Cone(120, 90), turn_rate=180, hearing=1, health=9),
    "leashed": Guard(70, radius=8, sight=Circle(200), leash=150, attack=Melee(10), health=9),
    "wary": Guard(70, radius=8, sight=Cone(200, 120), reaction=aggro.Meter(0.5), health=9),
    "post": Guard(70, radius=8, sight=Circle(150), reaction=0.2, health=9),
    "chaser": EnemyType(brain=Chase(within=20), speed=60, radius=8, sight=SMELL, health=9),
    "toucher": Guard(60, radius=8, sight=Cone(1, 10), attack=aggro.Contact(), health=9),
    "timed": EnemyType(
        speed=60, radius=8, sight=SMELL, health=9,
        brain=Brain(
            State("run", Chase(), to={"rest": 1.3, "bite": "gap < 200"}),
            State("rest", aggro.Idle(), to={"run": 0.7}),
            State("bite", aggro.GoTo((48, 48)), to={"run": "gap > 400"}),
        ),
    ),
}  # fmt: skip


def ruins():
    rng = random.Random(1)
    rows = [
        "".join(
            "#" if 3 < x < 26 and 3 < y < 16 and rng.random() < 0.08 else "." for x in range(30)
        )
        for y in range(20)
    ]
    return Level.from_rows(rows, tile=32)


class Twins:
    """One enemy in a world and one that is in none, which are shown the same player."""

    def __init__(self, name, player):
        self.world, self.stage = World(ruins()), World(ruins())
        self.levels = [self.world.level, ruins()]
        self.players = [each.add_target(player, radius=8) for each in (self.world, self.stage)]
        route = None if name in ("post", "chaser", "timed") else ROUTE
        self.enemies = [
            self.world.spawn(KINDS[name], at=(48, 48), route=route, seed=1),
            KINDS[name].spawn(self.levels[1], at=(48, 48), route=route, seed=1),
        ]

    def step(self, player=None):
        for each in self.players:
            each.position = player or each.position
        coasting, thinking = self.enemies
        events = self.world.step(DT)
        act = thinking.update(DT, self.players[1])
        assert [type(event) for event in events] == [type(event) for event in act.events]
        assert (coasting.state, coasting.pose) == (thinking.state, thinking.pose)
        for name in ("position", "facing", "distance", "gap", "last_seen", "awareness"):
            assert getattr(coasting, name) == pytest.approx(getattr(thinking, name), abs=1e-4), name
        assert coasting.intent.step == pytest.approx(act.step, abs=1e-4)


@pytest.mark.parametrize("name", KINDS)
def test_it_does_just_what_one_that_thinks_on_every_step_does(name):
    twins = Twins(name, (900, 580))
    for frame in range(600):
        angle = frame * DT * 0.5
        twins.step((480 + 420 * math.cos(angle), 315 - 268 * math.sin(angle)))


@pytest.mark.parametrize("name", ["patrol", "chaser", "timed"])
def test_it_is_up_to_date_when_it_is_read_after_many_steps(name):
    twins = Twins(name, (900, 580))
    for frame in range(300):
        at = (900 - frame, 580)
        if frame % 37 == 36:
            twins.step(at)
            coasting, thinking = (str(each.why()).splitlines()[0] for each in twins.enemies)
            assert coasting.partition(":")[2] == thinking.partition(":")[2]
        else:
            twins.players[0].position = twins.players[1].position = at
            twins.world.step(DT)
            twins.enemies[1].update(DT, twins.players[1])


def test_reading_a_horde_changes_none_of_its_bits():
    def play(read):
        world, rng = World(ruins()), random.Random(4)
        players = [world.add_target(at) for at in ((900, 580), (900, 48))]
        for name in ["chaser", "timed", "post"] * 12:
            world.spawn(KINDS[name], at=(rng.uniform(20, 200), rng.uniform(20, 120)))
        for frame in range(120):
            players[0].position = (900 - frame, 580)
            world.step(DT)
            read(world, frame)
            if frame % 25 == 24:
                world.enemies[frame % 36].position = (48, 100 + 3 * frame)
            if frame == 80:
                players[1].remove()
        return world.checksum()

    unread = play(lambda world, frame: None)
    assert play(lambda world, frame: [each.gap for each in world.enemies[frame % 3 :: 2]]) == unread
    assert play(lambda world, frame: frame % 30 or world.restore(world.snapshot())) == unread


CHANGES = {
    "hurt": lambda enemy, *_: enemy.hurt(1, (0, 300)),
    "knocked": lambda enemy, *_: enemy.hurt(1, (0, 0), knockback=30),
    "stunned": lambda enemy, *_: enemy.stun(0.2),
    "killed": lambda enemy, *_: enemy.hurt(99),
    "moved": lambda enemy, *_: setattr(enemy, "position", (48, 300)),
    "turned": lambda enemy, *_: setattr(enemy, "facing", (-1, 0)),
    "slowed": lambda enemy, *_: setattr(enemy, "speed_scale", 0.5),
    "charmed": lambda enemy, *_: setattr(enemy, "team", "player"),
    "taunted": lambda enemy, player, _: setattr(enemy, "target", player),
    "made to forget": lambda enemy, *_: setattr(enemy, "target", None),
    "rerouted": lambda enemy, *_: setattr(enemy, "route", [(48, 400), (48, 48)]),
    "sent home": lambda enemy, *_: setattr(enemy, "home", (48, 400)),
    "changed": lambda enemy, *_: enemy.become(KINDS["leashed"]),
    "walled in": lambda enemy, _, level: level.add((enemy.position.x + 12, 0, 20, 120)),
    "player leaps": lambda enemy, player, _: setattr(player, "position", (200, 48)),
    "player goes": lambda enemy, player, _: player.remove(),
}


@pytest.mark.parametrize("name", ["patrol", "post", "chaser"])
@pytest.mark.parametrize("change", CHANGES)
def test_it_answers_a_change_on_the_very_next_step(name, change):
    twins = Twins(name, (900, 580))
    for _ in range(20):
        twins.step()
    for each in zip(twins.enemies, twins.players, twins.levels, strict=True):
        CHANGES[change](*each)
    for _ in range(20):
        twins.step()


def test_a_noise_a_signal_and_a_new_target_wake_it_at_once():
    brain = Brain(
        State("walk", aggro.GoTo((5000, 0)), to={"stop": "whistle or alerted or sees_target"}),
        State("stop", aggro.Idle()),
        triggers=["whistle"],
    )
    kind = EnemyType(brain=brain, speed=60, hearing=1, sight=Circle(100))
    for wake in (
        lambda world, enemy: aggro.make_noise(world, (0, 0), 500),
        lambda world, enemy: enemy.signal("whistle"),
        lambda world, enemy: world.add_target((90, 0)),
    ):
        world = World(Level.empty())
        enemy = world.spawn(kind, at=(0, 0))
        for _ in range(20):
            world.step(DT)
        wake(world, enemy)
        world.step(DT)
        assert enemy.state == "stop"


def test_a_horde_replays_to_the_same_bits_from_a_snapshot_a_copy_or_a_save(tmp_path):
    """Those start with no links between neighbors, where the first run has old ones."""
    world, rng = World(ruins()), random.Random(2)
    world.add_target((900, 580))
    for _ in range(60):
        world.spawn(KINDS["chaser"], at=(rng.uniform(20, 300), rng.uniform(20, 120)))

    def play(world, frames):
        for _ in range(frames):
            world.targets[0].position = (900 - 40 * world.time, 580)
            world.step(DT)
        return world.checksum()

    play(world, 47)
    taken, twin = world.snapshot(), copy.deepcopy(world)
    aggro.save_state(world, tmp_path / "horde.sav")
    expected = play(world, 40)
    world.restore(taken)
    loaded = aggro.load_state(tmp_path / "horde.sav")
    assert [play(each, 40) for each in (world, twin, loaded)] == [expected] * 3
