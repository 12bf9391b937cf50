import random

import pytest
from pytest import approx

from aggro import (
    AggroError,
    Aimed,
    Attacks,
    Boss,
    Bullet,
    Bullets,
    Circle,
    Died,
    EnemyType,
    Fire,
    Guard,
    Hit,
    Idle,
    Level,
    Orbit,
    Phase,
    Ranged,
    Ring,
    Shot,
    Spawn,
    Spawned,
    Spiral,
    Stats,
    Straight,
    Summon,
    WaveCleared,
    Waves,
    WaveStarted,
    World,
)

DUMMY = EnemyType(brain=Idle(), health=10, radius=5)


def run(world, seconds, fps=60):
    return [event for _ in range(round(seconds * fps)) for event in world.step(1 / fps)]


def only(kind, events):
    return [event for event in events if isinstance(event, kind)]


def test_a_guards_shots_fly_past_its_friends_and_hurt_through_defense():
    world = World(Level.empty())
    hero = world.add_target((173, 91), stats=Stats(50, defense=20))
    attack = Ranged(300, cooldown=9, damage=8, bullet=Bullet(image=3))
    turret, friend = world.spawn(Guard(0, attack=attack), (0, 0)), world.spawn(DUMMY, (86.5, 45.5))
    assert (len(only(Shot, run(world, 0.5))), world.bullets.images.tolist()) == (1, [3])
    assert only(Hit, run(world, 1)) == [Hit(turret, hero, 4, (173, 91))]
    assert (hero.health, friend.health) == (46, 10)


def test_a_round_body_is_missed_at_the_corner_of_its_box():
    for start, health in [(7.2, 10), (7.0, 9)]:  # The diagonal touches a radius of 5 at 7.07.
        world = World(Level.empty())
        enemy = world.spawn(DUMMY, (0, 0))
        world.bullets.add(Shot((start + 50, -50), (-900, 900), team="player"))
        run(world, 0.5)
        assert enemy.health == health


def test_a_guard_shot_from_afar_goes_to_look():
    world = World(Level.empty())
    sniper = world.add_target((400, 0))
    guard = world.spawn(Guard(50, radius=8, sight=Circle(20)), (0, 0))
    world.bullets.add(Shot((400, 0), (-4000, 0), sniper, team="player"))
    run(world, 0.5)
    assert (guard.state, guard.position.x > 10) == ("investigate", True)


def test_two_fatal_bullets_in_one_step_are_one_kill():
    world = World(Level.empty())
    world.start_waves(
        Waves([Spawn("dummy", 3, at=[(0, 0), (0, 50), (0, 99)])], kinds={"dummy": DUMMY})
    )
    run(world, 0.1)
    world.bullets.add([Shot((-20, 0), (6000, 0), damage=10, team="player")] * 2)
    events = run(world, 1)
    assert (len(only(Died, events)), len(only(Hit, events)), world.waves.alive) == (1, 1, 2)


@pytest.mark.parametrize("fps", [20, 60])
def test_the_next_wave_starts_once_a_gap_after_the_last_kill(fps):
    world = World(Level.empty())
    world.start_waves(Waves([Spawn("dummy", 3, area=(0, 0, 99, 99))] * 2, kinds={"dummy": DUMMY}))
    first, second, last = (event.who for event in only(Spawned, run(world, 5, fps)))
    first.hurt(10)
    second.remove()
    assert only(WaveCleared, run(world, 15, fps)) == []
    last.hurt(10)
    assert only(WaveCleared, run(world, 1, fps)) == [WaveCleared(1, False)]
    starts = [world.time for _ in range(9 * fps) for _ in only(WaveStarted, world.step(1 / fps))]
    assert (starts, len(world.enemies)) == ([approx(22)], 3)


def fight(seed, frames):
    shell = Bullet(
        life=0.4, turn_rate=30, split=Ring(Aimed(9, scatter=20, bullet=Bullet(homing=40)), 3)
    )
    attacks = [
        Fire(Spiral(Straight(7, bullet=shell), 0.1, 17, times=9), warning=0.2),
        Summon(DUMMY),
    ]
    phase = Phase("a", move=Orbit((0, 0), 9), attacks=Attacks(attacks, rest=0.3, order="random"))
    kinds = {"boss": Boss(health=9, speed=4, phases=[phase])}
    world = World(Level.empty(), seed=seed)
    world.add_target((20, 3), radius=1, health=999)
    world.start_waves(Waves([Spawn("boss", area=(0, 0, 5, 5))], kinds=kinds))
    for dt in frames:
        world.step(dt)
    return world


def test_a_fight_depends_on_its_seed_and_not_on_its_frames():
    chance = random.Random(2)
    uneven = [
        dt for _ in range(25) for part in [chance.uniform(0, 0.2)] for dt in (part, 0.2 - part)
    ]
    world = fight(1, [1 / 60] * 300)
    assert len(world.bullets) > 20
    assert world.checksum() == fight(1, uneven).checksum() != fight(2, uneven).checksum()


def test_the_checksum_covers_bullets_and_waves():
    def checksum(change):
        world = World(Level.empty())
        change(world)
        return world.checksum()

    waves = Waves([Spawn("dummy", at=(0, 0))] * 2, kinds={"dummy": DUMMY})
    changes = [
        lambda world: None,
        lambda world: world.bullets.add(Shot((0, 0), (1, 0))),
        lambda world: world.bullets.add(Shot((0, 1), (1, 0))),
        lambda world: world.bullets.add(Shot((0, 0), (2, 0))),
        lambda world: world.bullets.add(Shot((0, 0), (1, 0), team="player")),
        lambda world: world.bullets.add(Shot((0, 0), (1, 0), bullet=Bullet(turn_rate=1))),
        lambda world: world.start_waves(waves),
        lambda world: world.start_waves(waves, wave=2),
    ]
    assert len(set(map(checksum, changes))) == len(changes)


def test_a_world_takes_bullets_with_their_own_settings():
    level = Level.empty()
    world = World(level, bullets=Bullets(level, bounds=(0, 0, 10, 10)))
    world.bullets.add(Shot((5, 5), (60, 0)))
    run(world, 0.2)
    assert len(world.bullets) == 0
    with pytest.raises(AggroError, match="another level"):
        World(level, bullets=Bullets(Level.empty()))


def test_a_world_needs_a_type_for_each_kind():
    with pytest.raises(AggroError, match="EnemyType for the kind 'bat'"):
        World(Level.empty()).start_waves(Waves([Spawn("bat", at=(0, 0))], kinds=["bat"]))
