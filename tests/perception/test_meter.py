from types import SimpleNamespace

import pytest
from support import DT, of_kind, run, states, step

import aggro
from aggro import Cone, Guard, Level, Meter

CONE = Cone(range=200, degrees=90)


def watcher(**settings):
    settings = {"speed": 0, "turn_rate": 0, "sight": CONE, "reaction": Meter(1.0), **settings}
    return Guard(**settings).spawn(Level.empty(), (0, 0), facing=(1, 0))


def seconds_to_see(enemy, target, dt=DT):
    for frame in range(round(30 / dt)):
        enemy.think(dt, (0, 0), target)
        if enemy.sees_target:
            return (frame + 1) * dt
    return None


@pytest.mark.parametrize("fps", [20, 60, 144])
@pytest.mark.parametrize(
    ("target", "rate"),
    [((0, 0), 1), ((100, 0), 0.625), ((200, 0), 0.25), ((100 / 2**0.5,) * 2, 0.625 * 0.5)],
)
def test_it_fills_with_nearness_and_the_center_of_the_cone(target, rate, fps):
    assert seconds_to_see(watcher(), target, 1 / fps) == pytest.approx(1 / rate, abs=1 / fps)


def test_the_side_of_a_strip_fills_it_slowly():
    enemy = watcher(sight=aggro.Strip(200, 40), reaction=Meter(1.0, far=1))
    assert seconds_to_see(enemy, (50, 10)) == pytest.approx(1 / 0.75, abs=DT)


@pytest.mark.parametrize(("visibility", "seconds"), [(2, 0.8), (0.5, 3.2), (0, None)])
def test_a_sprites_visibility_scales_it(visibility, seconds):
    sprite = SimpleNamespace(left=95, right=105, top=-5, bottom=5, visibility=visibility)
    assert seconds_to_see(watcher(), sprite) == pytest.approx(seconds, abs=DT)


def test_a_hidden_target_does_not_mask_a_plain_one_in_a_world():
    world = aggro.World(Level.empty())
    enemy = world.spawn(watcher().kind, (0, 0))
    shadow, lit = world.add_target((20, 0)), world.add_target((100, 0))
    shadow.visibility = 0.1
    assert of_kind(step(world, 1.5), aggro.Spotted) == []
    assert of_kind(step(world, 0.2), aggro.Spotted) == [(enemy, lit)]


def test_it_drains_and_stays_suspicious_until_it_is_empty():
    enemy = watcher(reaction=Meter(1.0, drain=4))
    run(enemy, 0.5, (100, 0))
    assert (enemy.alertness, enemy.awareness) == ("unaware", pytest.approx(0.3125))
    run(enemy, 0.7, (100, 0))
    assert (enemy.alertness, enemy.target) == ("suspicious", None)
    run(enemy, 2)
    assert (enemy.alertness, enemy.awareness) == ("suspicious", pytest.approx(0.25))
    run(enemy, 1.1)
    assert (enemy.alertness, enemy.awareness) == ("unaware", 0)


def test_an_alert_enemy_sees_at_once_and_calms_down_by_degrees():
    enemy = watcher(give_up_after=2)
    run(enemy, 2, (100, 0))
    run(enemy, 1)
    assert enemy.alertness == "alert"
    assert seconds_to_see(enemy, (190, 0)) == DT
    run(enemy, 3)
    assert (enemy.alertness, enemy.awareness) == ("suspicious", pytest.approx(0.8, abs=0.01))


def test_a_suspicious_guard_walks_over_to_look_and_goes_back():
    enemy = watcher(speed=50, chase_speed=150, turn_rate=None)
    frames = run(enemy, 12, lambda time: (150, 0) if time < 1.1 else None)
    assert states(frames) == ["idle", "investigate", "return", "idle"]
    assert max(at.x for _, at in frames) == pytest.approx(150)
    assert max(act.velocity.x for act, _ in frames) == pytest.approx(50)


def test_a_brain_can_read_the_meter():
    brain = aggro.Brain(
        aggro.State("calm", to={"wary": "suspicious"}),
        aggro.State("wary", to={"tense": "awareness > 0.9"}),
        aggro.State("tense"),
    )
    enemy = aggro.EnemyType(brain=brain, reaction=Meter(1.0)).spawn(Level.empty(), (0, 0))
    names = [act.state for act, _ in run(enemy, 1, (5, 0))]
    assert (names.count("calm"), names.count("wary")) == pytest.approx((24, 30), abs=1)


def test_awareness_follows_a_plain_reaction_too():
    enemy = watcher(reaction=2.0)
    run(enemy, 1, (100, 0))
    assert enemy.awareness == pytest.approx(0.5, abs=0.01)


@pytest.mark.parametrize(
    ("make", "words"),
    [
        (lambda: Meter(0), "seconds must be more than 0"),
        (lambda: Meter(suspicious=40), "from 0 to 1, not 40"),
        (lambda: Guard(1, reaction=Meter), r"Call it: Meter\(\)"),
        (lambda: setattr(aggro.World(Level.empty()).add_target((0, 0)), "visibility", -1), "-1"),
    ],
)
def test_bad_settings_are_named(make, words):
    with pytest.raises(aggro.AggroError, match=words):
        make()


def test_a_bad_visibility_leaves_the_enemy_usable():
    enemy = watcher()
    with pytest.raises(aggro.AggroError, match="visibility must be a number"):
        enemy.think(DT, (0, 0), SimpleNamespace(left=9, right=9, top=0, bottom=0, visibility="dim"))
    assert seconds_to_see(enemy, (0, 0)) == pytest.approx(1, abs=DT)
