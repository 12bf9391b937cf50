"""Each kind and attack against a player who moves, however it is run and at any frame rate."""

import itertools
from math import cos, sin

import pytest

import aggro

SPEED, SECONDS, START, REACH, WIDTH, COOLDOWN = 150, 5, 60, 12, 24, 1.0
CLAWS = aggro.Melee(REACH, name="claws")
SPIT = aggro.Ranged(100, bullet_speed=600, lead=True, name="spit")
ATTACKS = {"melee": CLAWS, "ranged": SPIT, "contact": aggro.Contact(every=1), "both": [CLAWS, SPIT]}
OPEN = aggro.Level.empty(tile=32)
FLOOR = aggro.Level.from_rects([(-200, WIDTH / 2, 2400, 32)], tile=32)
DOORWAY = aggro.Level.from_rects([(44, -96, 32, 80), (44, 16, 32, 80)], tile=32)
LEGS = aggro.Legs(SPEED, 500, 1500)
WAYS = list(itertools.product(("think", "update", "World"), (30, 60, 144)))


def make(name, attack):
    if name == "Walker":
        return aggro.Walker(LEGS, size=(WIDTH, WIDTH), attack=ATTACKS[attack]), FLOOR
    return aggro.Guard(SPEED, radius=WIDTH / 2, attack=ATTACKS[attack]), OPEN


def duel(kind, level, way, fps, player, seconds=SECONDS):
    """Each event, with its time. ``player`` is given the time and the events so far."""
    world = aggro.World(level)
    enemy = world.spawn(kind, (0, 0)) if way == "World" else kind.spawn(level, (0, 0))
    hero = world.add_target(player(0, []), radius=WIDTH / 2)
    log, at, dt = [], enemy.position, 1 / fps
    for frame in range(seconds * fps):
        hero.position, events = player(frame * dt, log), ()
        if way == "update":
            events = enemy.update(dt, hero).events
        elif way == "think":
            act = enemy.think(dt, at, hero)
            at, events = at + act.step, act.events
        for shot in events:
            if isinstance(shot, aggro.Shot):
                world.bullets.add(shot)
        log += [(frame * dt, event) for event in (*events, *world.step(dt))]
    return log


def times(log, kind):
    return [time for time, event in log if isinstance(event, kind)]


def strolls(share):
    return lambda time, _: (START + share * SPEED * time, 0)


# Each has its path, the share of the chaser's speed at which it gets away, and who it is tried on.
PLAYERS = {
    **{f"strolls at {it:.0%}": (strolls(it), it, "Guard Walker") for it in (0, 0.1, 0.5, 0.9)},
    "circles": (lambda t, _: (START * cos(1.5 * t), START * sin(1.5 * t)), 0.6, "Guard"),
    "zigzags": (lambda t, _: (START + 60 * t, 80 * abs(t % 1 - 0.5)), 0.67, "Guard"),
    "hops": (lambda t, _: (START + 30 * t, -160 * (t % 0.7) * (0.7 - t % 0.7)), 0.2, "Walker"),
    "holds a doorway": (lambda t, _: (START + 4 * sin(3 * t), 0), 0.1, "Guard"),
}
MATRIX = [(name, player) for player, (*_, names) in PLAYERS.items() for name in names.split()]


@pytest.mark.parametrize("attack", ATTACKS)
@pytest.mark.parametrize(("name", "player"), MATRIX)
def test_it_hits_a_slower_player_soon_and_often(name, player, attack):
    (kind, level), (path, share, _) = make(name, attack), PLAYERS[player]
    level = DOORWAY if "doorway" in player else level
    closing = (START - WIDTH - (0 if attack == "contact" else REACH)) / ((1 - share) * SPEED)
    for way, fps in WAYS:
        log = duel(kind, level, way, fps, path)
        swings, hits = times(log, aggro.AttackStarted), times(log, aggro.Hit)
        assert hits and hits[0] <= closing + 2 * COOLDOWN, (way, fps)
        assert len(hits) >= 2 and 2 * len(hits) >= len(swings), (way, fps)


@pytest.mark.parametrize(("way", "fps"), WAYS)
@pytest.mark.parametrize("name", ["Guard", "Walker"])
def test_a_faster_player_who_runs_in_the_wind_up_escapes(name, way, fps):
    def dodger(time, log):
        swings = times(log, aggro.AttackStarted)
        running = sum(min(max(time - start - 0.1, 0), 0.3) for start in swings)
        return START + 1.5 * SPEED * running, 0

    log = duel(*make(name, "melee"), way, fps, dodger)
    assert len(times(log, aggro.AttackStarted)) >= 4 and not times(log, aggro.Hit)


@pytest.mark.parametrize(("way", "fps"), WAYS)
def test_a_boss_hits_a_player_who_strolls_away(way, fps):
    boss = aggro.Boss(
        phases=[aggro.Phase("only", move=CLAWS)], health=9, speed=SPEED, radius=WIDTH / 2
    )
    log = duel(boss, OPEN, way, fps, strolls(0.5))
    assert len(times(log, aggro.Hit)) >= max(len(times(log, aggro.AttackStarted)) - 1, 3)


@pytest.mark.parametrize("name", ["Guard", "Walker"])
def test_of_two_attacks_it_shoots_from_afar_and_claws_up_close(name):
    log = duel(*make(name, "both"), "World", 60, lambda *_: (120, 0))
    started = [event.name for _, event in log if isinstance(event, aggro.AttackStarted)]
    assert started[0] == "spit" and "claws" in started
    assert {event.name for _, event in log if isinstance(event, aggro.Hit)} == {"spit", "claws"}


@pytest.mark.parametrize(("way", "fps"), WAYS)
def test_contact_repeats_on_time(way, fps):
    kind = aggro.Guard(SPEED, radius=WIDTH / 2, attack=aggro.Contact(2, every=0.5))
    hits = times(duel(kind, OPEN, way, fps, lambda *_: (10, 0), 3), aggro.Hit)
    assert hits[:6] == pytest.approx([0, 0.5, 1, 1.5, 2, 2.5], abs=0.04)


def test_two_attacks_need_two_names():
    with pytest.raises(aggro.AggroError, match=r"two attacks named 'claws'.*its own name"):
        aggro.Guard(1, attack=[CLAWS, aggro.Ranged(9, name="claws")])
