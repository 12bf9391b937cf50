"""What all the examples promise: few lines of aggro, and keys that are shown and work."""

import ast
import runpy
from collections import defaultdict
from pathlib import Path

import pygame
import pytest

ROOT = Path(__file__).parents[2]
EXAMPLES = sorted((ROOT / "examples").glob("*.py"))
# What the examples call the things that they get from aggro, besides their constants.
NAMES = {"aggro", "mind", "act", "level", "route", "waves"}


def words_in(node):
    return {getattr(each, "id", getattr(each, "attr", None)) for each in ast.walk(node)}


def lines_that_touch_aggro(source):
    """Every line of each statement that names aggro, or something that came from it."""
    tree, names, lines = ast.parse(source), set(NAMES), set()
    for node in tree.body:
        if isinstance(node, ast.Assign) and words_in(node.value) & names:
            names |= words_in(node.targets[0]) - {None}
    for node in ast.walk(tree):
        if isinstance(node, ast.If) and "aggro" in words_in(node.test):
            lines |= {each.lineno for each in node.body}  # These read an event's fields.
        for part in ast.iter_child_nodes(node) if isinstance(node, ast.stmt) else ():
            imported = isinstance(part, ast.alias) and part.name == "aggro"
            if imported or (not isinstance(part, ast.stmt) and words_in(part) & names):
                whole = node if not hasattr(node, "body") else part
                first = getattr(whole, "lineno", node.lineno)
                lines |= set(range(first, getattr(whole, "end_lineno", first) + 1))
    return lines


def test_the_count_follows_constants_and_wrapped_statements():
    source = "import aggro\nA = aggro.B(\n1)\nC = [A]\nD = 2\nif C:\n    print(D)\nself.mind.x()"
    assert lines_that_touch_aggro(source) == {1, 2, 3, 4, 6, 8}


def test_at_most_20_lines_of_each_touch_aggro():
    counts = {path.name: len(lines_that_touch_aggro(path.read_text())) for path in EXAMPLES}
    assert len(counts) == 7 and all(10 < count <= 20 for count in counts.values()), counts


@pytest.mark.parametrize("name", ["guard", "platformer", "shooter"])
def test_a_pygame_loop_shows_its_keys_and_obeys_them(name, monkeypatch):
    example = runpy.run_path(str(ROOT / "examples" / f"pygame_{name}.py"))
    presses = iter([0, pygame.K_SPACE, pygame.K_TAB, 0, pygame.K_r, pygame.K_ESCAPE])
    places, draw = [], example["Game"].draw

    def watch(game, screen, font):
        draw(game, screen, font)
        places.append(game.player.rect.x)
        width, height = screen.get_size()
        foot = screen.subsurface(0, height - 30, width, 30)
        words = pygame.mask.from_threshold(
            foot, pygame.Color("gray85"), (9, 9, 9)
        ).get_bounding_rects()
        span = words[0].unionall(words)
        assert span.width == pytest.approx(font.size(example["KEYS"])[0], abs=6)

    def events():
        return [pygame.event.Event(pygame.KEYDOWN, key=next(presses))]

    monkeypatch.setattr(example["Game"], "draw", watch)
    monkeypatch.setattr(pygame.event, "get", events)
    monkeypatch.setattr(pygame.key, "get_pressed", lambda: defaultdict(int, {pygame.K_RIGHT: 1}))
    example["main"]()
    assert places[0] < places[1] < places[2] < places[3] > places[4]
