"""A kind is patched under a living enemy, by a load or by hot reload.

The enemy keeps its facts and takes the new settings, and what no longer matches starts afresh.
"""

import random
import re
from collections.abc import Callable
from dataclasses import dataclass, replace

import pytest
from state import documents
from state.moments import HILLS, LEGS
from state.public_values import differences, plain, public_values, read
from support import DT, of_kind, step

import aggro
from aggro import classics

KEPT = "id position facing home target last_seen data"
AWAY = (900, 116)

GUARD = """
[it]
type = "Guard"
speed = 60
radius = 6
health = 10
sight = { type = "Circle", range = 100 }
attack = { type = "Melee", reach = 10, windup = 0.5, recovery = 0.1, cooldown = 2, damage = 1 }
"""
ARCHER = GUARD.replace('"Melee", reach = 10', '"Ranged", reach = 90')
WALKER = """
[it]
type = "Walker"
size = [20, 24]
health = 10
sight = false
legs = { run = 60, jump = 500, gravity = 1500 }
"""
BOSS = """
[it]
type = "Boss"
speed = 50
size = [20, 20]
health = 100
entrance = { type = "Wait", seconds = 0.5 }
phases.one.attacks = ["single"]
phases.two = { health = 50, gated = true, attacks = ["single"] }

[single]
type = "Aimed"
speed = 100

[ring]
type = "Ring"
count = 5
of = "single"
"""
PHASE_TWO = 'phases.two = { health = 50, gated = true, attacks = ["single"] }\n'
REST = 'brain.states.rest = { behavior = { type = "Wait", seconds = 0.5 }, to.work = "done" }\n'
WORK = 'brain.states.work = { behavior = { type = "Wait", seconds = 2 }, to.end = "done" }\n'
END = 'brain.states.end = { behavior = "Idle" }\n'
PLAIN = (
    f"[it]\nspeed = 60\nhealth = 10\nbrain.params = {{ mood = 1, greed = 2 }}\n{REST}{WORK}{END}"
)
WAITING = '{ type = "Wait", seconds = 2 }'
SHIELDED = PLAIN.replace(WAITING, f'{{ type = "Shielded", behavior = {WAITING} }}')
SWINGING = PLAIN.replace(WAITING, '{ type = "Melee", reach = 10, windup = 5, cooldown = 9 }')
NO_WORK = [(WORK, ""), ('to.work = "done"', 'to.end = "done"')]
NESTED = "[it]\nhealth = 10\n" + (REST + WORK + END).replace(
    "brain.states", "brain.states.outer.behavior.states"
) + 'brain.states.outer.behavior.type = "Brain"\n'  # fmt: skip


class Game:
    """One enemy of the kind "it", and a hero."""

    def __init__(self, world):
        self.world, self.enemy, self.hero = world, world.enemies[0], world.targets[0]

    def play(self, seconds):
        return step(self.world, seconds)

    def time_until(self, happens, most=10):
        for frame in range(1, round(most / DT)):
            if happens(self.world.step(DT)):
                return frame * DT
        raise AssertionError(f"It never happened.\n{self.enemy.why()}")

    def time_until_state(self, name):
        return self.time_until(lambda events: self.enemy.state == name)

    def time_until_event(self, kind):
        return self.time_until(lambda events: of_kind(events, kind))

    def wear_down(self):
        """Hurt it by 1 a frame until it dies. Returns its health as each phase began."""
        began = {}
        for _ in range(300):
            if self.enemy.alive:
                self.enemy.hurt(1)
                for change in of_kind(self.world.step(DT), aggro.StateChanged):
                    began[change.new] = self.enemy.health
        assert not self.enemy.alive, self.enemy.why()
        return {name: health for name, health in began.items() if name != "dead"}


@dataclass(frozen=True)
class Patch:
    text: str
    edits: list
    seconds: float
    hero: tuple = AWAY
    route: object = None
    prepare: Callable = lambda game: None
    """What the game does before those seconds pass."""
    state: str | None = None
    """The state that it is then in, if that is lost. Otherwise the state and its timer are kept."""
    health: float | None = None
    """The health that it then has, if that isn't kept."""
    check: Callable | None = None


PATCHES = {}


def patch(*arguments, **settings):
    def note(check):
        PATCHES[check.__name__] = Patch(*arguments, check=check, **settings)

    return note


def near(seconds):
    return pytest.approx(seconds, abs=2.5 * DT)


def adding(line):
    return [("[it]\n", f"[it]\n{line}\n")]


SQUARE = [(100, 116), (160, 116), (160, 56), (100, 56)]


@patch(GUARD, [("speed = 60", "speed = 20")], 1.5, route=SQUARE)
def a_new_speed_takes_it_on_to_the_same_point(game):
    game.play(1)
    assert game.enemy.position == pytest.approx((160, 66), abs=1.1)


@patch(GUARD, [("speed = 60", "speed = 20")], 1.25, route=aggro.Route(SQUARE[1:], wait=1))
def a_wait_on_its_route_goes_on(game):
    assert game.time_until(lambda events: game.enemy.position.y < 116) == near(0.75)


@patch(GUARD, [("speed = 60", "speed = 20")], 0.25, hero=(115, 116))
def a_swing_lands_on_time_if_its_attack_is_the_same(game):
    assert game.time_until_event(aggro.Hit) == near(0.25)


@patch(GUARD, [("damage = 1", "damage = 4")], 1, hero=(115, 116))
def an_edited_attack_keeps_its_cooldown(game):
    assert game.time_until_event(aggro.AttackStarted) == near(1)
    assert [hit.damage for hit in of_kind(game.play(1), aggro.Hit)] == [4]


@patch(GUARD, [("windup = 0.5", "windup = 0.2")], 0.25, hero=(115, 116))
def an_attack_that_is_edited_in_mid_swing_strikes_again(game):
    assert len(of_kind(game.play(5), aggro.Hit)) in (2, 3)


@patch(GUARD, [("attack = {", "# attack = {")], 0.25, hero=(115, 116), state="idle")
def an_attack_that_is_taken_away_in_mid_swing_never_lands(game):
    assert not of_kind(game.play(1), aggro.Hit)
    assert (game.enemy.state, game.enemy.pose, game.enemy.blow) == ("chase", "idle", 0)


def bring_a_comrade(game):
    kind = aggro.Guard(60, radius=6, attack=aggro.Melee(10, windup=0.1))
    squad = aggro.Squad(attackers=1)
    squad.add(game.enemy)
    game.play(0.1)
    squad.add(game.world.spawn(kind, (131, 116), facing=180))
    assert squad.attacking == (game.enemy,)


@patch(GUARD, [("attack = {", "# attack = {")], 0.1, (115, 116), None, bring_a_comrade, "idle")
def its_turn_in_a_squad_goes_with_its_attack(game):
    squad, comrade = game.enemy.squad, game.world.enemies[1]
    assert squad.members == (game.enemy, comrade)
    assert comrade in [hit.attacker for hit in of_kind(game.play(1.5), aggro.Hit)]


@patch(GUARD, adding("wander = true"), 1, state="wander")
def one_that_stood_begins_to_wander(game):
    game.time_until(lambda events: game.enemy.position.distance_to((100, 116)) > 5)


@patch(GUARD, adding("wander = true"), 0.5, hero=(190, 116))
def one_that_chases_wanders_only_afterward(game):
    game.time_until_event(aggro.Hit)
    game.hero.remove()
    game.time_until_state("wander")


@patch(ARCHER, adding('tactic = "cover"'), 1, hero=(170, 116))
def a_shooter_takes_up_a_tactic_and_keeps_its_cooldown(game):
    assert game.time_until_event(aggro.AttackStarted) > 0.95
    game.time_until_state("cover")


@patch(GUARD, adding("hearing = true"), 1, prepare=lambda game: make_a_noise(game))
def one_that_was_deaf_hears_only_new_noises(game):
    assert not of_kind(game.play(0.2), aggro.Heard)
    make_a_noise(game)
    assert len(of_kind(game.play(0.2), aggro.Heard)) == 1


def make_a_noise(game):
    aggro.make_noise(game.world, (150, 116), 200)


@patch(GUARD, [("radius = 6", "radius = 11")], 0.5, hero=(190, 116))
def a_wider_body_stops_further_off(game):
    assert game.enemy.size.x == 22
    game.time_until_event(aggro.Hit)
    assert game.enemy.position.x == pytest.approx(190 - 5 - 10 - 11, abs=1.1)


@patch(GUARD, [("health = 10", "health = 4")], 0.5, health=4)
def health_is_cut_to_a_lower_maximum(game):
    game.enemy.heal(99)
    assert (game.enemy.health, game.enemy.max_health) == (4, 4)


@patch(GUARD, [("health = 10", "health = 40")], 0.5)
def a_higher_maximum_heals_nothing(game):
    game.enemy.heal(99)
    assert game.enemy.health == 40


FLOOR = [(100, 116), (600, 116)]


@patch(WALKER, [("run = 60", "run = 120")], 1, route=FLOOR)
def new_legs_run_on_from_the_same_place(game):
    game.play(1)
    assert game.enemy.position == pytest.approx((280, 116), abs=2.1)


@patch(WALKER, [("size = [20, 24]", "size = [30, 24]")], 1, route=FLOOR)
def a_wider_walker_walks_on(game):
    game.play(1)
    assert game.enemy.size.x == 30 and game.enemy.position == pytest.approx((220, 116), abs=2.1)


@patch(BOSS, [('one.attacks = ["single"]', 'one.attacks = ["single", "ring"]')], 1)
def one_more_attack_is_used(game):
    counts = [len(of_kind(game.world.step(DT), aggro.Shot)) for _ in range(240)]
    assert set(counts) == {0, 1, 5}


@patch(BOSS, [(PHASE_TWO, PHASE_TWO + "phases.three = { health = 20, gated = true }\n")], 1)
def one_more_phase_is_reached(game):
    assert game.wear_down() == {"two": 50, "three": 20}


@patch(BOSS, [(PHASE_TWO, "")], 1)
def the_gate_of_a_phase_that_is_gone_holds_nothing(game):
    assert game.wear_down() == {}


def reach_phase_two(game):
    game.play(0.6)
    game.enemy.hurt(60)
    game.time_until_state("two")


@patch(BOSS, [(PHASE_TWO, "")], 0.5, prepare=reach_phase_two, state="enter")
def a_boss_whose_phase_is_gone_fights_on_and_can_die(game):
    game.time_until_event(aggro.Shot)
    assert (game.enemy.state, game.enemy.get("phase")) == ("one", 1)
    assert game.wear_down() == {}


@patch(BOSS, [("health = 50", "health = 40")], 1)
def a_lowered_gate_holds_at_its_new_place(game):
    game.enemy.hurt(999)
    assert game.enemy.health == 40
    assert list(game.wear_down()) == ["two"]


@patch(BOSS, [("health = 50", "health = 70")], 1)
def a_raised_gate_holds_at_its_new_place(game):
    assert game.wear_down() == {"two": 70}


@patch(BOSS, [("health = 50", "health = 40")], 0.2)
def a_gate_that_moves_during_the_entrance_leaves_the_shield_until_its_end(game):
    game.world.step(DT)
    assert game.enemy.invulnerable
    assert game.time_until_state("one") < 0.6 and not game.enemy.invulnerable
    assert game.wear_down() == {"two": 40}


@patch(BOSS, [("entrance = {", "# entrance = {")], 0.2, state="one")
def the_shield_of_an_entrance_that_is_gone_drops(game):
    assert not game.enemy.invulnerable
    assert game.wear_down()["two"] == 50


@patch(BOSS, adding("contact = { damage = 3 }"), 1, hero=(105, 116))
def a_boss_gains_a_touch_that_hurts(game):
    assert [hit.damage for hit in of_kind(game.play(0.1), aggro.Hit)] == [3]


def raise_the_difficulty(game):
    game.enemy.set(difficulty=3)


@patch(BOSS, [("speed = 100", "speed = 150")], 1, prepare=raise_the_difficulty)
def a_boss_keeps_the_difficulty_that_the_game_set(game):
    assert (game.enemy.get("difficulty"), game.enemy.get("phase")) == (3, 1)


def set_the_mood(game):
    game.enemy.set(mood=7)


@patch(PLAIN, [("greed = 2", "greed = 2, fear = 3")], 1, prepare=set_the_mood)
def a_new_parameter_has_its_first_value(game):
    assert [game.enemy.get(name) for name in ("mood", "greed", "fear")] == [7, 2, 3]
    assert game.time_until_state("end") == near(1.5)


@patch(PLAIN, [("greed = 2", "greed = 5")], 1, prepare=set_the_mood)
def a_parameter_that_was_never_set_takes_its_new_first_value(game):
    assert (game.enemy.get("mood"), game.enemy.get("greed")) == (7, 5)


@patch(PLAIN, [("mood = 1, ", "")], 1, prepare=set_the_mood)
def a_parameter_that_is_gone_is_forgotten(game):
    with pytest.raises(aggro.AggroError, match="mood"):
        game.enemy.get("mood")


@patch(PLAIN, [(WORK + END, END + WORK)], 1)
def reordered_states_are_found_by_name(game):
    assert game.time_until_state("end") == near(1.5)


@patch(PLAIN, [(WORK, "brain.states.new = { to.end = 1 }\n" + WORK.replace("end", "new"))], 1)
def an_added_state_is_reached(game):
    assert game.time_until_state("new") == near(1.5)


@patch(PLAIN, [("seconds = 2", "seconds = 3")], 1)
def an_edited_behavior_starts_afresh_in_the_same_state(game):
    assert game.time_until_state("end") == near(3)


@patch(PLAIN, [(WAITING, '{ type = "Dash", speed = 10, seconds = 1 }')], 1)
def so_does_one_of_another_sort(game):
    assert game.time_until_state("end") == near(1)
    assert game.enemy.position.distance_to((100, 116)) == pytest.approx(10)


@patch(PLAIN, NO_WORK, 1, state="rest")
def with_its_state_gone_the_brain_starts_again(game):
    assert game.time_until_state("end") == near(0.5)


@patch(PLAIN, [(REST, "")], 1)
def the_state_that_it_came_from_may_go(game):
    assert game.time_until_state("end") == near(1.5)


def without_work(text):
    return [(re.search(r"brain.states.work.*\n", text)[0], ""), NO_WORK[1]]


@patch(SHIELDED, without_work(SHIELDED), 1, state="rest")
def a_shield_goes_with_its_state(game):
    assert game.enemy.hurt(1) == 1


@patch(SHIELDED, [(f'{{ type = "Shielded", behavior = {WAITING} }}', WAITING)], 1)
def a_shield_goes_with_its_behavior(game):
    assert game.enemy.hurt(1) == 1


@patch(SHIELDED, [("speed = 60", "speed = 20")], 1)
def a_shield_that_was_not_edited_stays_for_its_time(game):
    assert game.enemy.invulnerable
    assert game.time_until(lambda events: not game.enemy.invulnerable) == near(1.5)


@patch(SWINGING, without_work(SWINGING), 1, hero=(110, 116), state="rest")
def a_swing_goes_with_its_state(game):
    assert not of_kind(game.play(5), aggro.Hit)
    assert (game.enemy.state, game.enemy.pose, game.enemy.blow) == ("end", "idle", 0)


@patch(NESTED, [("seconds = 0.5", "seconds = 0.7")], 1)
def a_nested_brain_keeps_its_state_and_its_timer(game):
    (inner,) = game.enemy.why().inner
    assert (inner.state, inner.seconds) == ("work", near(0.5))
    assert game.time_until(lambda events: game.enemy.why().inner[0].state == "end") == near(1.5)


def begin(case, folder):
    """The game just before the patch, and its file of kinds, which has just been edited."""
    file, text = folder / "enemies.toml", case.text
    file.write_text(text)
    kinds = aggro.load_enemies(file)
    rows = ["." * 24] * 4 + ["#" * 24]
    level = aggro.Level.from_rows(rows, tile=32) if text == WALKER else aggro.Level.empty()
    world = aggro.World(level, seed=1)
    enemy = world.spawn(kinds["it"], (100, 116), route=case.route, facing=0, data={"gold": 3})
    world.add_target(case.hero, radius=5, health=999)
    enemy.hurt(0 if text == BOSS else 2, cause="hazard")
    game = Game(world)
    case.prepare(game)
    game.play(case.seconds)
    for old, new in case.edits:
        assert old in text
        text = text.replace(old, new)
    file.write_text(text)
    return game, kinds


def by_load(game, kinds, spoil=lambda path: None):
    path, kind = kinds.path.with_name("save"), aggro.load_enemies(kinds.path)["it"]
    aggro.save_state(game.world, path, objects={"it": game.enemy.kind})
    spoil(path)
    loaded = Game(aggro.load_state(path, objects={"it": kind}))
    assert loaded.enemy.kind is kind
    return loaded


def by_facts(game, kinds):
    return by_load(game, kinds, documents.remove_the_exact_part)


def by_reload(game, kinds):
    assert kinds.reload(game.world) and game.enemy.kind is kinds["it"]
    return game


@pytest.mark.parametrize("way", [by_load, by_facts, by_reload])
@pytest.mark.parametrize("name", PATCHES)
def test_an_enemy_keeps_its_facts_and_takes_the_new_settings(name, way, tmp_path):
    case = PATCHES[name]
    game, kinds = begin(case, tmp_path)
    kept, health, why = read(game.enemy, KEPT), game.enemy.health, game.enemy.why()
    game = way(game, kinds)
    assert read(game.enemy, KEPT) == kept
    assert game.enemy.health == (case.health or health)
    stay = (why.state, why.seconds) if case.state is None else (case.state, 0)
    assert (game.enemy.state, game.enemy.why().seconds) == stay
    case.check(game)


@pytest.mark.parametrize("name", PATCHES)
def test_a_load_and_a_reload_come_to_the_same(name, tmp_path):
    game, kinds = begin(PATCHES[name], tmp_path)
    loaded, reloaded = by_load(game, kinds), by_reload(game, kinds)
    assert differences(public_values(loaded.world), public_values(reloaded.world)) == []
    assert differences(plain(loaded.play(2)), plain(reloaded.play(2)), within=1e-6) == []
    assert differences(public_values(loaded.world), public_values(reloaded.world), 1e-6) == []


class Counter(aggro.Behavior):
    memory = {"count": 0, "old": 1}  # noqa: RUF012

    def update(self, me, memory, dt):
        memory.count += 1
        me.emit((memory.count, getattr(memory, "new", None)))


@pytest.mark.parametrize("wrap", [lambda each: each, aggro.Repeat], ids=["bare", "in a composite"])
def test_a_behavior_that_gained_a_field_keeps_the_others(wrap, tmp_path):
    memory = {"new": "first", "count": 0}
    later = type("Counter", (aggro.Behavior,), {"memory": memory, "update": Counter.update})
    old, new = (aggro.EnemyType(brain=wrap(each())) for each in (Counter, later))
    enemy = old.spawn(aggro.Level.empty(), (0, 0))
    for _ in range(5):
        enemy.update(DT)
    aggro.save_state(enemy, tmp_path / "save", objects={"it": old})
    loaded = aggro.load_state(tmp_path / "save", objects={"it": new})
    assert loaded.update(DT).events == ((6, "first"),)


SMALL = aggro.Walker(LEGS, size=(20, 20))


@pytest.mark.parametrize("is_reversed", [False, True])
def test_a_load_can_give_an_enemy_another_sort_of_body(is_reversed, tmp_path):
    kinds = [aggro.Guard(60, radius=6, health=9), replace(SMALL, health=9)]
    old, new = kinds[::-1] if is_reversed else kinds
    level = aggro.Level.from_rows(["........", "........", "########"], tile=32)
    enemy = old.spawn(level, (40, 54))
    enemy.hurt(2)
    aggro.save_state(enemy, tmp_path / "save", objects={"it": old})
    loaded = aggro.load_state(tmp_path / "save", objects={"it": new})
    assert (loaded.health, loaded.position, loaded.size.x) == (
        7,
        (40, 54),
        12 if is_reversed else 20,
    )
    for _ in range(round(4 / DT)):
        loaded.update(DT, (200, 54))
    assert loaded.position.x > 180


@pytest.mark.parametrize(
    ("old", "new", "setting"),
    [
        (aggro.Guard(60), aggro.Walker(LEGS), "size"),
        (SMALL, replace(SMALL, size=(900, 900)), "size"),
        (aggro.Guard(60), aggro.EnemyType(brain=aggro.Patrol(), speed=60), "route"),
    ],
)
def test_an_error_about_a_kind_names_the_enemy_the_kind_and_the_setting(
    old, new, setting, tmp_path
):
    rows, path = ["######", "#....#", "#....#", "######"], tmp_path / "save"
    world = aggro.World(aggro.Level.from_rows(rows, tile=32))
    for _ in range(37):
        world.add_target((50, 50)).remove()
    assert world.spawn(old, (80, 86)).id == 37
    aggro.save_state(world, path, objects={"ogre": old})
    with pytest.raises(aggro.FileError) as refusal:
        aggro.load_state(path, objects={"ogre": new})
    words = str(refusal.value).replace(str(path), "")
    assert re.search(r"\b37\b", words) and "ogre" in words and re.search(setting, words)


# Random kinds and patches. Each table has the values that a setting may take.

AIMED = aggro.Aimed(150)
ATTACKS = [
    None, aggro.Melee(10), aggro.Melee(14, combo=2, windup=0.4, knockback=9), aggro.Ranged(120),
]  # fmt: skip
SENSES = {
    "sight": [aggro.Circle(400), aggro.Cone(250, 120), aggro.Circle(900, blocked_by="none"), None],
    "reaction": [0.0, 0.3, aggro.Meter(0.5)],
    "hearing": [False, True],
    "leash": [None, 150],
    "give_up_after": [0.3, 5],
    "health": [None, 20, 60],
}
MINION = aggro.EnemyType(brain=aggro.Chase(), speed=40, radius=4, health=1)
FIRSTS = [
    aggro.Phase("one", attacks=AIMED),
    aggro.Phase("one", move=aggro.Sweep(x=(40, 400)), attacks=[AIMED, aggro.Summon(MINION)]),
    aggro.Phase("one", move=aggro.Sweep(x=(40, 400)), dive=aggro.Dive(to=200, back=60, degrees=40)),
    aggro.Phase("first", move=aggro.Orbit((200, 100), 50), attacks=aggro.Fire(AIMED, warning=1)),
]
LATERS = [
    [],
    [aggro.Phase("two", health=55, gated=True, attacks=aggro.Spiral(AIMED, 0.3, 20))],
    [aggro.Phase("two", after=0.5, pace=2, move=aggro.FlyPath([(50, 50), (200, 90)]))],
    [aggro.Phase("two", health=58), aggro.Phase("three", health=30, gated=True, attacks=AIMED)],
]
SETTINGS = {
    aggro.Guard: SENSES | {
        "speed": [40, 90], "radius": [5, 9], "attack": ATTACKS, "wander": [False, True, 60],
        "search": [None, 1, aggro.Search(places=2)], "tactic": [None, None, "clear_shot", "cover"],
        "moving": ["slide", "snap", "steer"], "turn_rate": [None, 200], "look": [0, 40],
    },
    aggro.Walker: SENSES | {
        "legs": [LEGS, aggro.Legs(90, 450, 1500), aggro.Legs(120, 0, 1500, climb=0)],
        "size": [(20, 24), (12, 14), (28, 30)], "attack": ATTACKS, "max_drop": [None, 70],
        "wander": [True, False, aggro.Pace(wait=0.3)], "separation": [False, True],
    },
    aggro.Boss: {
        "speed": [40, 120], "health": [60, 90], "size": [(20, 20), (40, 30)],
        "contact": [None, aggro.Contact(1)], "entrance": [None, aggro.FlyTo(y=60), aggro.Wait(1)],
        "phases": [[first, *later] for first in FIRSTS for later in LATERS], "difficulty": [1, 2],
    },
}  # fmt: skip
CLASSICS = {
    "boss": (classics.BOSS, "up", {"speed": [3, 8], "entrance": [None], "contact": [None]}),
    "guard": (classics.GUARD, "height", {"wander": [True], "attack": [aggro.Ranged(1.1)]}),
    "patroller": (classics.PATROLLER, "height", {"sight": [aggro.Circle(9)], "speed": [3]}),
    "sentry": (classics.SENTRY, "height", {"moving": ["slide"], "reaction": [aggro.Meter()]}),
    "walker": (classics.WALKER, "up", {"wander": [False], "size": [(0.5, 0.9)], "attack": [None]}),
}


def some_kind(make, settings, chance, least):
    """Some settings don't go together, so it draws until they do."""
    for _ in range(99):
        names = chance.sample(sorted(settings), chance.randint(least, len(settings)))
        try:
            return make(**{name: chance.choice(settings[name]) for name in names})
        except aggro.AggroError:
            continue
    raise AssertionError("No settings go together.")


def some_game(chance):
    """A level, a kind, the settings to patch it from, and the place for so many tiles along."""
    sort = chance.choice([*SETTINGS, *SETTINGS, "classic", "classic"])
    if sort != "classic":
        settings = SETTINGS[sort]
        kind = some_kind(sort, settings, chance, len(settings))
        return aggro.Level.from_rows(HILLS, tile=32), kind, settings, lambda x: (32 * x, 208)
    name = chance.choice(sorted(CLASSICS))
    file, y, settings = CLASSICS[name]
    level = aggro.Level.from_rows(HILLS, tile=1, y=y)
    place = (lambda x: (x, 0, 4.5)) if y == "height" else (lambda x: (x, 1.7))
    return level, aggro.load_enemies(file)[name], settings, place


@pytest.mark.parametrize("seed", range(160 if aggro.compiled else 40))
def test_any_kind_with_any_patch_loads_and_plays_on(seed, tmp_path):
    chance, path = random.Random(seed), tmp_path / "save"
    level, old, settings, place = some_game(chance)
    new = some_kind(lambda **changes: replace(old, **changes), settings, chance, 1)
    world = aggro.World(level, seed=seed)
    world.add_target(place(5), radius=level.tile / 4, health=1e6)
    route = [place(3.5), place(10)]
    squad = aggro.Squad(attackers=1, delay=0.2)
    squad.add(world.spawn(old, place(3.5), route=route), world.spawn(old, place(9.5), route=route))

    def play(world, steps):
        for number in steps:
            hero = world.targets[0]
            hero.position = place(1 + abs(number % 240 - 120) / 11)
            if number % 50 == 20:
                aggro.make_noise(world, hero, 6 * level.tile)
                for enemy in world.enemies[:1]:
                    enemy.hurt(2, hero, knockback=level.tile / 8)
            world.step(DT)

    saved_at = chance.randrange(1, 200)
    play(world, range(saved_at))
    aggro.save_state(world, path, objects={"it": old})
    if seed % 2:
        documents.remove_the_exact_part(path)
    loaded = aggro.load_state(path, objects={"it": new})
    for was, now in zip(world.enemies, loaded.enemies, strict=True):
        assert (now.id, plain(now.target)) == (was.id, plain(was.target))
        assert (now.kind is new) == (was.kind is old)
        assert now.position.distance_to(was.position) <= level.tile
        if was.health is not None and now.health is not None:
            assert now.health == min(was.health, now.max_health)
        if was.kind is old and was.state in [state.name for state in new.brain.states]:
            assert now.state == was.state
    play(loaded, range(saved_at, saved_at + 300))
    assert loaded.time == pytest.approx((saved_at + 300) * DT)
    for enemy in loaded.enemies:
        assert enemy.why().state == enemy.state
