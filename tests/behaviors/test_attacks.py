import pygame
import pytest
from support import DT, events, run

import aggro
from aggro import AttackStarted, EnemyType, Guard, Hit, Level, Melee, Ranged, Shot


def attacker(attack, **settings):
    return EnemyType(brain=attack, **settings).spawn(Level.empty(), at=(0, 0))


def times(frames, kind, dt=DT):
    return [
        (n + 1) * dt for n, (act, _) in enumerate(frames) for e in act.events if type(e) is kind
    ]


def test_a_swing_winds_up_hits_once_recovers_and_cools_down():
    enemy = attacker(Melee(10, windup=0.2, recovery=0.3, cooldown=1, damage=7))
    frames = run(enemy, 2.5, (5, 0))
    assert times(frames, Hit) == pytest.approx([0.2, 1.2, 2.2])
    assert [act.pose for act, _ in frames[:59]] == ["attack"] * 29 + ["idle"] * 30
    assert frames[11][0].hit == Hit(enemy, (5, 0), 7, (5, 0))
    assert frames[0][0].events[-1] == AttackStarted(enemy, (5, 0), 1, 0.2)


@pytest.mark.parametrize(("left", "hits"), [(20, 1), (21, 0)])
def test_reach_is_the_gap_between_bodies_and_is_checked_again_when_the_blow_lands(left, hits):
    enemy, body = attacker(Melee(10, windup=0.2)), pygame.Rect(-10, -10, 20, 20)
    assert enemy.think(DT, body, pygame.Rect(15, 0, 50, 50)).pose == "attack"
    acts = [enemy.think(DT, body, pygame.Rect(left, 0, 50, 50)) for _ in range(30)]
    assert sum(act.hit is not None for act in acts) == hits


def test_no_blow_lands_through_a_wall_that_came_between():
    enemy = attacker(Melee(10))
    enemy.update(DT, (8, 0))
    enemy.level.add((3, -20, 1, 40))
    assert not events(run(enemy, 1, (8, 0)), Hit)


@pytest.mark.parametrize("every", [1, 5])
def test_bug_17_a_cooldown_counts_seconds_and_not_thinks(every):
    enemy = Guard(60, attack=Melee(10, cooldown=1)).spawn(Level.empty(), at=(0, 0))
    first, second = times(run(enemy, 1.5, (5, 0), dt=every * DT), AttackStarted, every * DT)
    assert 0.9 <= second - first <= 1.1 and second <= 1.1


def test_a_cooldown_holds_when_its_state_is_left_and_entered_again():
    enemy = Guard(60, attack=Melee(10, cooldown=2)).spawn(Level.empty(), at=(0, 0))
    frames = run(enemy, 2.5, lambda t: enemy.position + aggro.Vec(99 if 0.6 < t < 0.8 else 5, 0))
    assert times(frames, Hit) == pytest.approx([0.3, 2.3])


@pytest.mark.parametrize("fps", [20, 30, 144])
@pytest.mark.parametrize(("period", "shots"), [(0.25, 40), (0.021, 478)])
def test_bug_16_the_rate_of_fire_does_not_depend_on_the_frame_rate(fps, period, shots):
    gun = Ranged(99, cooldown=period, windup=period, recovery=0)
    enemy = Guard(0, attack=gun).spawn(Level.empty(), at=(0, 0))
    frames = run(enemy, 10, (50, 0), dt=1 / fps) + run(enemy, 0.05, (50, 0), dt=0.05)
    assert len(events(frames, Shot)) == shots


def test_an_animation_times_the_blow_and_repeats_are_ignored():
    enemy = attacker(Melee(10, timing="animation", cooldown=0.1))
    enemy.signal("hit")
    assert not events(run(enemy, 1, (5, 0)), Hit)
    hits = []
    for _ in range(3):
        enemy.signal("hit")
        hits.append(enemy.update(DT, (5, 0)).hit is not None)
    assert hits == [True, False, False] and enemy.pose == "attack"
    enemy.signal("done")
    enemy.signal("done")
    frames = run(enemy, 1, (5, 0))
    assert len(events(frames, AttackStarted)) == 1 and not events(frames, Hit)


@pytest.mark.parametrize(("sent", "missing"), [([], "hit"), (["hit"], "done")])
def test_a_missing_signal_times_out_with_a_warning(sent, missing):
    enemy = attacker(Melee(10, timing="animation", timeout=0.5, cooldown=5))
    enemy.update(DT, (5, 0))
    for name in sent:
        enemy.signal(name)
    with pytest.warns(aggro.AggroWarning, match=f'signal\\("{missing}"\\)') as caught:
        frames = run(enemy, 1, (5, 0))
    assert (len(caught), len(events(frames, Hit)), enemy.pose) == (1, 1, "idle")


@pytest.mark.parametrize("velocity", [(0, 60), (-40, 30), (100, 20)])
def test_a_leading_shot_meets_a_moving_target(velocity):
    def miss(lead):
        def target(t):
            return aggro.Vec(200, 0) + aggro.Vec(*velocity) * t

        frames = run(attacker(Ranged(300, bullet_speed=150, lead=lead, windup=0.3)), 0.3, target)
        (shot,) = frames[-1][0].shots
        assert shot.velocity.length == pytest.approx(150)
        flight = (n / 500 for n in range(3000))
        return min(
            (shot.position + shot.velocity * t).distance_to(target(0.3 - DT + t)) for t in flight
        )

    assert miss(True) < 0.5 and miss(False) > 20


def test_a_target_too_fast_to_lead_is_aimed_at():
    enemy = attacker(Ranged(900, bullet_speed=10, lead=True))
    (shot,) = events(run(enemy, 0.5, lambda t: (100 + 300 * t, 0)), Shot)
    assert shot.velocity == pytest.approx((10, 0))
