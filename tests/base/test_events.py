"""Events are immutable tuples with one base class."""

import pickle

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
