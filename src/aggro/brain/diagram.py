"""A brain as the text of a Mermaid state diagram."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import Any

from aggro.brain.behavior import held_by
from aggro.brain.brain import Brain
from aggro.brain.conditions import in_words

# All that Mermaid, Markdown or HTML could take for an instruction. It errs on the safe side.
_MEANINGFUL = re.compile(
    r"[^\w .,()=+/!-]"
    r"|(?<![^\W_])_|_(?![^\W_])"  # Emphasis, unless it is inside a word.
    r"|^[ +=-]|(?<= ) | $|(?<=\d)[.)](?= |$)"  # Lists, and spaces that would be dropped.
    r"|-(?=-)|(?<=direction) |(?<=www)\.",
    re.IGNORECASE,
)


def diagram_of(brain: Brain) -> str:
    return "\n".join(["stateDiagram-v2", *_indented(_lines(brain, "s"))]) + "\n"


def _lines(brain: Brain, prefix: str) -> Iterator[str]:
    """Each state's id is made from its place, so no name of the user's is ever syntax."""
    ids = {state.name: f"{prefix}{at}" for at, state in enumerate(brain.states)}
    for state in brain.states:
        yield from _state(ids[state.name], state.name, list(_brains_in(state.behavior)))
    for to, when in brain.start:
        yield _arrow("[*]", ids[to], when)
    if not any(when is True for _, when in brain.start):
        yield f"[*] --> {prefix}0"
    if brain.any_state:
        yield f'state "(any state)" as {prefix}any'
        yield from (_arrow(f"{prefix}any", ids[to], when) for to, when in brain.any_state)
    for state in brain.states:
        exits: Any = state.to
        yield from (_arrow(ids[state.name], ids[to], when) for to, when in exits)


def _state(key: str, name: str, brains: list[Brain]) -> Iterator[str]:
    yield f'state "{_as_text(name)}" as {key}' + (" {" if brains else "")
    for at, brain in enumerate(brains):
        yield from _indented(_lines(brain, f"{key}_" if len(brains) == 1 else f"{key}b{at}_"))
    if brains:
        yield "}"


def _brains_in(behavior: Any) -> Iterator[Brain]:
    if isinstance(behavior, Brain):
        yield behavior
    else:
        for part in held_by(behavior):
            yield from _brains_in(part)


def _arrow(start: str, end: str, when: Any) -> str:
    return f"{start} --> {end}" + ("" if when is True else f": {_as_text(in_words(when))}")


def _indented(lines: Iterator[str]) -> Iterator[str]:
    return (f"    {line}" for line in lines)


def _as_text(text: str) -> str:
    return _MEANINGFUL.sub(lambda found: f"#{ord(found[0])};", text)
