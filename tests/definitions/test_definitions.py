"""Definitions to plain data and back, and overrides."""

import dataclasses
import json
import pickle
from dataclasses import dataclass, replace

import pytest
from every_definition import EVERY

import aggro
from aggro import AggroError, Brain, Circle, Cone, EnemyType, Guard, Melee, State, Stats
from aggro.definitions.plain_data import from_data, to_data
from aggro.definitions.reading import override


def fields_of(kind):
    return getattr(kind, "__dataclass_fields__", ())


def through_json(definition, **options):
    return from_data(json.loads(json.dumps(to_data(definition, **options))), **options)


@pytest.mark.parametrize("definition", EVERY, ids=lambda each: type(each).__name__)
def test_a_built_in_definition_comes_back_exactly(definition):
    again = through_json(definition)
    assert again == definition and repr(again) == repr(definition)


def test_the_samples_set_every_setting_of_every_public_definition():
    results = {"Path", "RayHit", "Marker", "Kept", "Pattern"}
    public = [getattr(aggro, name) for name in set(aggro.__all__) - results]
    wanted = {
        (kind.__name__, field.name)
        for kind in public
        if isinstance(kind, type) and dataclasses.is_dataclass(kind)
        if kind.__module__.split(".")[1] not in ("tools", "formats")
        for field in dataclasses.fields(kind)
        if field.init
        and field.name != "_usual"
        and not any(field.name in fields_of(b) for b in kind.__mro__[1:] if b in public)
    }
    varied = {
        (type(each).__name__, field.name)
        for each in EVERY
        for field in dataclasses.fields(each)
        if getattr(each, field.name) != field.default
    }
    assert wanted - varied == {("Stats", "formula")}


def test_a_squad_comes_back_with_its_settings_and_no_members():
    data = {"type": "Squad", "range": 300.0, "delay": 1.0, "attackers": 2, "standoff": 40.0}
    assert to_data(from_data(data)) == data


def charge(me, speed=420):
    yield aggro.Dash(speed=speed, seconds=0.7)


def scared(me):
    return me.health < 3


def halved(attack, defense):
    return attack / 2


@dataclass(frozen=True)
class March(aggro.Behavior):
    way: tuple[float, float] = (1.0, 0.0)
    then: aggro.Behavior | None = None


class Hop(aggro.Behavior):
    def __init__(self, height):
        self.height = height


class Doubled(aggro.Behavior):
    def __init__(self, speed=1):
        self.speed = 2 * speed


@dataclass(frozen=True)
class Archer(Guard):
    arrows: int = 3


OWN = EnemyType(
    stats=Stats(10, formula=halved),
    brain=Brain(
        State("a", charge, to={"b": scared}),
        State("b", March((0.0, 1.0), aggro.Wait(1)), to={"a": "done"}),
    ),
)


def test_the_games_own_code_goes_by_name():
    data = to_data(OWN)
    assert data["brain"]["states"][0]["behavior"] == {"use": "charge"}
    assert from_data(json.loads(json.dumps(data)), [charge, scared, halved, March]) == OWN
    assert from_data(data, {"c": charge, "s": scared, "h": halved, "m": March()}) == OWN
    with pytest.raises(AggroError, match=r"behavior\.use.*nothing called 'charge'.*behaviors="):
        from_data(data, [scared, halved, March])


def test_a_class_of_the_games_own_keeps_its_arguments():
    assert from_data(to_data(Hop(3)), [Hop]).height == 3
    archer = Archer(5, arrows=9, sight=Cone(4, 90))
    assert from_data(to_data(archer), [Archer]) == archer


def test_one_whose_arguments_are_lost_must_be_supplied_whole():
    doubled = Doubled(4)
    assert from_data(to_data(doubled), [doubled]) is doubled
    with pytest.raises(AggroError, match=r"nothing called 'Doubled\(\)'"):
        from_data(to_data(doubled), [Doubled])


def test_a_lambda_needs_a_name_and_then_keeps_it():
    hurt = lambda me: me.health < 3  # noqa: E731
    when = aggro.When(hurt, aggro.Flee())
    with pytest.raises(AggroError, match="has no name"):
        to_data(when)
    again = through_json(when, behaviors={"hurt": hurt})
    assert again == when and to_data(again)["condition"] == {"use": "hurt"}


def test_two_functions_cannot_share_a_name():
    def within(limit):
        def near(me):
            return me.distance < limit

        return aggro.When(near, aggro.Flee())

    with pytest.raises(AggroError, match="shares the name 'near'"):
        to_data([within(1), within(2)])


def test_a_function_is_not_mistaken_for_the_fact_or_the_built_in_of_its_name():
    def done(me):
        return True

    class Patrol(aggro.Behavior):
        pass

    both = aggro.Sequence(aggro.When(done, Patrol()), aggro.When("done", aggro.Patrol()))
    first, second = through_json(both, behaviors=[done, Patrol]).behaviors
    assert (first.condition, type(first.behavior)) == (done, Patrol)
    assert second == both.behaviors[1]


GUARD = Guard(90, sight=Cone(200, 90), attack=Melee(12), health=10, extra={"loot": {"gold": 1}})
LEGS = aggro.Legs(150, 600, 1800)


@pytest.mark.parametrize(
    ("changes", "settings"),
    [
        ({"speed": 50, "leash": "75.5"}, {"speed": 50, "leash": 75.5}),
        ({"sight.range": 300, "sight.degrees": 10}, {"sight": Cone(300, 10)}),
        ({"sight": {"range": 300}}, {"sight": Cone(300, 90)}),
        ({"sight": {"type": "Circle", "range": 5}}, {"sight": Circle(5)}),
        ({"sight": Circle(5)}, {"sight": Circle(5)}),
        ({"sight": False, "attack": None}, {"sight": None, "attack": None}),
        ({"attack.combo": 2.0}, {"attack": Melee(12, combo=2)}),
        ({"wander": "true"}, {"wander": True}),
        ({"stats.defense": 2}, {"health": None, "stats": Stats(10, defense=2)}),
        ({"extra.loot.type": "Cone"}, {"extra": {"loot": {"gold": 1, "type": "Cone"}}}),
    ],
)
def test_an_override_is_a_replace_at_any_depth(changes, settings):
    assert override(GUARD, changes) == replace(GUARD, **settings)


def test_health_overrides_the_health_in_stats():
    kind = Guard(1, stats=Stats(10, defense=2))
    assert override(kind, {"health": 30}) == Guard(1, stats=Stats(30, defense=2))


def test_an_override_reaches_states_by_name_and_lists_by_number():
    changed = override(OWN, {"brain.states.a.behavior.speed": 9, "brain.states.b.to.a": 2})
    first, second = changed.brain.states
    assert next(first.behavior(None)) == aggro.Dash(speed=9, seconds=0.7)
    assert (first.to, second) == ((("b", scared),), replace(OWN.brain.states[1], to={"a": 2}))
    two = Guard(1, sight=[Cone(5, 90), Circle(1)])
    assert override(two, {"sight.1.range": 2}).sight == (Cone(5, 90), Circle(2))
    with pytest.raises(AggroError, match=r"list of 2.*sight\.0"):
        override(two, {"sight.range": 2})


def test_a_walker_makes_its_brain_anew():
    changed = override(aggro.Walker(LEGS, attack=Melee(8)), {"attack.reach": 9, "legs.run": 10})
    assert changed == aggro.Walker(replace(LEGS, run=10), attack=Melee(9))


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"sight.rnage": 1}, r"At sight\.rnage: Cone has no setting 'rnage'. Did you mean 'range'"),
        ({"speed": -1}, r"At speed: Guard's speed can't be negative"),
        ({"speed.x": 1}, r"At speed: This must be a number"),
        ({"speed": "fast"}, r"must be a number, not 'fast'"),
    ],
)
def test_a_bad_override_names_its_path(changes, message):
    with pytest.raises(AggroError, match=message) as caught:
        override(GUARD, changes)
    assert str(pickle.loads(pickle.dumps(caught.value))) == str(caught.value)
