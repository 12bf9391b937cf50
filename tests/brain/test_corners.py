"""Where two features meet."""

import copy
import pickle
import warnings

import pytest
from support import DT, events, of_kind, run, states, step

import aggro
from aggro import Brain, Guard, Level, State


def test_a_tower_defense_walker_keeps_to_its_route_when_shot():
    route = aggro.Route([(0, 0), (200, 0)], order="once")
    creep = Guard(100, sight=None, health=50).spawn(Level.empty(), at=(0, 0), route=route)
    run(creep, 0.5)
    creep.hurt(1, source=(50, 300))
    frames = run(creep, 1.6)
    assert events(frames, aggro.Arrived) and {at.y for _, at in frames} == {0}


def test_a_bullet_tells_where_it_came_from_and_not_where_its_shooter_went():
    world = aggro.World(Level.empty())
    hero = world.add_target((300, 0))
    guard = world.spawn(Guard(100, radius=8, sight=aggro.Circle(50), health=9), at=(0, 0))
    world.bullets.add(aggro.Shot((300, 0), (-600, 0), hero, team="player"))
    hero.position = (0, 900)
    step(world, 1.5)
    assert guard.state == "investigate" and guard.position.x > 50
    assert guard.position.y == pytest.approx(0)


@pytest.mark.parametrize(("start", "lost"), [(100, 1), (-100, 3)])
def test_a_bullet_with_no_shooter_strikes_from_behind_by_its_flight(start, lost):
    world = aggro.World(Level.empty())
    kind = Guard(0, radius=8, stats=aggro.Stats(10, from_behind=3))
    guard = world.spawn(kind, at=(0, 0), facing=(1, 0))
    world.bullets.add(aggro.Shot((start, 0), (-6 * start, 0), team="player"))
    step(world, 0.5)
    assert guard.health == 10 - lost


def test_the_games_own_health_does_not_wipe_out_where_a_blow_came_from():
    guard = Guard(100, sight=aggro.Circle(50)).spawn(Level.empty(), at=(0, 0))
    guard.think(DT, (0, 0), health=10)
    guard.hurt(0, source=(0, 400))
    assert guard.think(DT, (0, 0), health=9).direction == (0, 1)


def test_an_enemy_passes_over_itself_and_its_team_unless_it_names_their_tag():
    level = Level.empty()
    guard, friend = (Guard(50).spawn(level, at=at) for at in [(0, 0), (10, 0)])
    foe = Guard(50, team="rebels").spawn(level, at=(90, 0))
    medic = Guard(50, targets="enemy").spawn(level, at=(12, 0))
    everyone = [guard, friend, foe, medic]
    assert guard.update(DT, everyone).target is foe
    assert medic.update(DT, everyone).target is friend


def test_undeclared_health_follows_the_game_upward():
    guard = Guard(50).spawn(Level.empty(), at=(0, 0))
    for health in (10, 25, 20):
        guard.think(DT, (0, 0), health=health)
        assert guard.health == health


def test_more_health_than_was_declared_is_warned_of():
    guard = Guard(50, health=10).spawn(Level.empty(), at=(0, 0))
    with pytest.warns(aggro.AggroWarning, match="declared with 10"):
        guard.think(DT, (0, 0), health=25)


def test_a_target_that_leaves_the_list_is_not_mistaken_for_another():
    gun = aggro.Ranged(500, cooldown=0.1, windup=0, recovery=0, bullet_speed=300, lead=True)
    turret = Guard(0, attack=gun, turn_rate=1e6).spawn(Level.empty(), at=(0, 0))
    run(turret, 0.5, [(100.0, 0.0), (100.0, 50.0)])
    shots = events(run(turret, 0.5, [(100.0, 50.0)]), aggro.Shot)
    assert len(shots) == 5
    assert all(shot.velocity.y == pytest.approx(shot.velocity.x / 2) for shot in shots)


def test_a_nested_brains_parameters_exist_before_it_first_runs():
    inner = Brain(State("calm", to={"wild": "angry"}), State("wild"), params={"angry": False})
    kind = aggro.EnemyType(brain=Brain(State("nap", to={"up": 0.1}), State("up", inner)))
    enemy = kind.spawn(Level.empty(), at=(0, 0))
    enemy.set(angry=True)
    assert events(run(enemy, 0.3), aggro.StateChanged)[-1][1:] == ("calm", "wild")


def test_a_guard_shut_out_from_its_post_goes_back_when_the_door_opens():
    level = Level.from_rows(["...#....", "........", "...#...."], tile=32)
    guard = Guard(100, radius=8, give_up_after=0.2, leash=400).spawn(level, at=(16, 48))
    run(guard, 2.5, (230, 48))
    level.add((96, 32, 32, 32))
    run(guard, 4)
    assert guard.position.x > 128
    assert "chase" in states(run(guard, 0.3, (230, 48)))
    run(guard, 2)
    level.remove((96, 32, 32, 32))
    run(guard, 4)
    assert guard.state == "idle" and guard.position == pytest.approx((16, 48))


def test_a_boss_that_chases_and_strikes_moves_at_its_own_speed():
    phase = aggro.Phase("fight", move=aggro.Chase(within=5), attacks=[aggro.Melee(10)])
    boss = aggro.Boss(health=10, speed=100, phases=[phase]).spawn(Level.empty(), at=(0, 0))
    frames = run(boss, 6, (400, 0))
    assert max(act.velocity.length for act, _ in frames) == pytest.approx(100)
    assert events(frames, aggro.Hit)


def test_contact_hits_every_target_that_it_touches_once():
    world = aggro.World(Level.empty())
    first, second = (world.add_target(at, radius=5) for at in [(10, 0), (-90, 0)])
    kind = aggro.EnemyType(brain=aggro.Contact(), radius=20, sight=aggro.Cone(200, 90))
    world.spawn(kind, at=(0, 0))
    happened = step(world, 0.2)
    second.position = (-15, 0)
    happened += step(world, 0.2)
    assert [hit.victim for hit in of_kind(happened, aggro.Hit)] == [first, second]


def test_an_enemy_that_senses_through_walls_walks_round_one_to_strike():
    level = Level.from_rects([(20, -40, 2, 80)], tile=16)
    kind = Guard(100, radius=4, sight=aggro.Circle(300, blocked_by=()), attack=aggro.Melee(20))
    frames = run(kind.spawn(level, at=(14, 0)), 3, (28, 0))
    struck_from = [at for act, at in frames if act.hit]
    assert struck_from and all(level.line_of_sight(at, (28, 0)) for at in struck_from)


def test_bullets_and_waves_warn_of_milliseconds_too():
    waves = aggro.Waves([aggro.Spawn("bat", at=(0, 0))], kinds={"bat": Guard(50)})
    for stepped in (aggro.Bullets(Level.empty()), waves.start()):
        with pytest.warns(aggro.AggroWarning, match="milliseconds"):
            stepped.step(16)


def test_a_slow_first_frame_is_not_taken_for_milliseconds():
    guard = Guard(50).spawn(Level.empty(), at=(0, 0))
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        guard.update(2.3)
        assert not caught
        guard.update(16.7)
        assert "milliseconds" in str(caught[0].message)


def test_legs_in_pixels_a_frame_are_warned_of():
    level = Level.from_rows(["....", "####"], tile=32)
    with pytest.warns(aggro.AggroWarning, match="pixels a frame"):
        aggro.Walker(aggro.Legs(3, 14, 1), size=(20, 20)).spawn(level, at=(50, 20))


def test_a_worlds_enemy_refuses_to_be_driven_by_hand():
    world = aggro.World(Level.empty())
    guard = world.spawn(Guard(50), at=(0, 0), route=[(0, 0), (99, 0)])
    with pytest.raises(aggro.AggroError, match="belongs to a World"):
        guard.think(DT, (0, 0))
    step(world, 1)
    assert guard.position.x == pytest.approx(50)


class Noting(aggro.Behavior):
    def __init__(self, log, ends_in=None):
        self.log, self.ends_in = log, ends_in

    def enter(self, me, memory):
        self._note(me, "enter")

    def exit(self, me, memory):
        self._note(me, "exit")

    def _note(self, me, hook):
        self.log.append(hook)
        if hook == self.ends_in:
            me.remove()


def test_an_enemy_removed_by_its_first_enter_is_exited():
    log = []
    aggro.EnemyType(brain=Noting(log, "enter")).spawn(Level.empty(), at=(0, 0))
    assert log == ["enter", "exit"]


@pytest.mark.parametrize("when", [0.1, "elapsed > 0.1"])
def test_an_enemy_removed_by_an_exit_enters_nothing_more(when):
    log = []
    brain = Brain(State("a", Noting(log, "exit"), to={"b": when}), State("b", Noting(log)))
    frames = run(aggro.EnemyType(brain=brain).spawn(Level.empty(), at=(0, 0)), 0.3)
    assert log == ["enter", "exit"] and not events(frames, aggro.StateChanged)


def test_a_target_with_no_height_is_at_the_enemys_own():
    kind = Guard(2, radius=0.5, sight=aggro.Circle(4), attack=aggro.Melee(0.5))
    guard = kind.spawn(Level.empty(y="height"), at=(0, 5, 0))
    assert events(run(guard, 3, (3, 0)), aggro.Hit)


def test_events_of_different_classes_are_never_equal():
    started = aggro.WaveStarted(1, False)
    assert started != aggro.WaveCleared(1, False) and aggro.WaveCleared(1, False) not in [started]
    assert {started} == {aggro.WaveStarted(1, False)} and started != 1


@pytest.mark.parametrize("method", ["move", "move_to", "face"])
def test_the_game_is_told_that_moves_are_for_behaviors(method):
    guard = Guard(50).spawn(Level.empty(), at=(0, 0))
    run(guard, 0.1)
    with pytest.raises(aggro.AggroError, match="own behaviors"):
        getattr(guard, method)((0, 99))


def test_a_dash_that_starts_a_brain_aims_at_the_target():
    boar = aggro.EnemyType(brain=aggro.Dash(50, 1)).spawn(Level.empty(), at=(0, 0), facing=0)
    assert boar.update(0.1, (0, 50)).step == pytest.approx((0, 5))


def test_a_condition_can_ask_for_a_share_of_health():
    brain = Brain(
        State("bold", to={"shy": "health < max_health / 2 and not invulnerable"}), State("shy")
    )
    enemy = aggro.EnemyType(brain=brain, health=10).spawn(Level.empty(), at=(0, 0), data="sprite")
    seen = [(enemy.hurt(3), enemy.update(DT).state) for _ in range(2)]
    assert seen == [(3, "bold"), (3, "shy")] and enemy.data == "sprite" and enemy.world is None


def test_a_kind_shows_only_what_was_set():
    assert repr(Guard(90, health=3)) == "Guard(speed=90.0, health=3)"


def test_a_copied_squad_has_the_copies_as_its_members():
    world = aggro.World(Level.empty())
    aggro.Squad().add(*[world.spawn(Guard(50), at=(x, 0)) for x in (0, 50)])
    for copied in (copy.deepcopy(world), pickle.loads(pickle.dumps(world))):
        assert copied.enemies[0].squad.members == copied.enemies
        assert copied.enemies[0].world is copied


def test_one_slow_first_frame_is_one_for_all_the_enemies_of_a_level():
    level = Level.empty()
    guards = [Guard(50).spawn(level, at=(0, 0)) for _ in range(3)]
    for guard in guards:
        guard.update(2.97)
    with pytest.warns(aggro.AggroWarning, match="milliseconds"):
        guards[0].update(16.7)


def test_attacks_takes_one_by_itself():
    assert aggro.Attacks(aggro.Aimed(3)) == aggro.Attacks([aggro.Aimed(3)])
