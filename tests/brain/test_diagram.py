import re

import pytest

import aggro
from aggro import Brain, State

NAMES = [
    'say "hi"', "<img src=x onerror=alert(1)>", "a\nb --> c", "[*]", "end note", "%%{init: {}}%%",
    "**bold** _it_ `code`", "direction LR", "1. one", "a; b: c #35; &amp;", "état 起", "{", "$$x$$",
]  # fmt: skip


def test_a_diagram_has_every_state_and_transition():
    def tired(me):
        return False

    inner = Brain(State("crouch", to={"leap": 0.5}), State("leap"))
    brain = Brain(
        State("graze", to={"hunt": "sees_target and distance <  200.0", "doze": tired}),
        State("hunt", aggro.Repeat(inner), to={"graze": "done"}),
        State("doze", to={"graze": None}),
        start={"doze": "health < 3"}, any_state={"doze": "lullaby"}, triggers=["lullaby"],
    )  # fmt: skip
    assert brain.diagram() == (
        """stateDiagram-v2
    state "graze" as s0
    state "hunt" as s1 {
        state "crouch" as s1_0
        state "leap" as s1_1
        [*] --> s1_0
        s1_0 --> s1_1: after 0.5 s
    }
    state "doze" as s2
    [*] --> s2: health #60; 3
    [*] --> s0
    state "(any state)" as sany
    sany --> s2: lullaby
    s0 --> s1: sees_target and distance #60; 200
    s0 --> s2: tired()
    s1 --> s0: done
    s2 --> s0
"""
    )


def test_a_brain_that_names_its_start_has_no_other():
    lines = Brain(State("a"), State("b"), start="b").diagram().splitlines()
    assert [line.strip() for line in lines if "[*]" in line] == ["[*] --> s1"]


@pytest.mark.parametrize("name", NAMES)
def test_a_name_stays_text(name):
    _, line, _ = Brain(State(name)).diagram().splitlines()
    label = re.fullmatch(r'    state "(.*)" as s0', line)[1]
    assert re.sub(r"#(\d+);", lambda code: chr(int(code[1])), label) == name
    assert not re.search(r"""["<>&%*`{}\[\]:;#$]|direction |\b_|--""", re.sub(r"#\d+;", "", label))
