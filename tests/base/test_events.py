"""Events are immutable tuples with one base class."""

import pickle
from typing import ClassVar

import pytest

import aggro

EVENTS = [
    each
    for each in (getattr(aggro, name) for name in aggro.__all__)
    if isinstance(each, type) and issubclass(each, tuple) and each not in (aggro.Vec, aggro.Event)
]


@pytest.mark.parametrize("kind", EVENTS)
def test_each_is_an_event_and_still_a_named_tuple(kind):
    values = tuple(range(len(kind._fields)))
    event = kind(*values)
    assert isinstance(event, aggro.Event) and not isinstance(values, aggro.Event)
    assert event == values and hash(event) == hash(values) and event._asdict()[kind._fields[0]] == 0
    assert pickle.loads(pickle.dumps(event)) == event
    with pytest.raises(AttributeError):
        event.note = "mine"


def test_a_game_can_define_its_own():
    class Taunted(aggro.Event):
        who: str
        line: str = "Ha!"

    match Taunted("orc"):
        case Taunted(who, line):
            assert (who, line) == ("orc", "Ha!")
        case _:
            pytest.fail("It did not match.")
    assert Taunted("orc", "cat") != aggro.Spotted("orc", "cat")


class Said(aggro.Event):
    who: str
    line: str = "Ha!"


def test_a_subclass_adds_its_fields_to_those_of_its_base():
    class Shouted(Said):
        volume: int = 3

    class Whispered(Said):
        pass

    assert Shouted("orc")._asdict() == {"who": "orc", "line": "Ha!", "volume": 3}
    assert Shouted("orc", "Hey", 9).who == "orc" and isinstance(Shouted("orc"), Said)
    assert Whispered("orc").line == "Ha!"


def test_a_default_never_slides_to_another_field():
    with pytest.raises(aggro.AggroError, match="'line' has no default"):

        class Muddled(aggro.Event):
            who: str = "orc"
            line: str


def test_a_class_variable_is_no_field():
    class Rang(aggro.Event):
        sound: ClassVar[str] = "bell.ogg"
        who: str

    assert Rang("orc") == ("orc",) and Rang.sound == "bell.ogg"


def test_one_with_no_fields_is_an_event_like_any_other(tmp_path):
    class Opened(aggro.Event):
        pass

    class Closed(aggro.Event):
        pass

    assert Opened() != Closed() and repr(Opened()) == "Opened()"
    world = aggro.World(aggro.Level.empty())
    world.spawn(aggro.Guard(60), (0, 0)).emit(Opened())
    aggro.save_state(world, tmp_path / "save")
    loaded = aggro.load_state(tmp_path / "save", classes=[Opened])
    assert Opened in map(type, loaded.step(0))
