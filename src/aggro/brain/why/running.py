"""The behaviors that are running now. Each one's node gives its own name and words."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any, NamedTuple

from aggro.base.flags import FAULTED
from aggro.brain.agent import Agent
from aggro.brain.machine import Machine
from aggro.brain.why.answer import Doing


class Running(NamedTuple):
    """One use of a behavior on one enemy."""

    node: Any
    memory: Any
    ended: int = 0
    """The flags that it finished with, if it is a state's and has finished."""

    def parts(self) -> list[Running]:
        """Those that run directly inside it."""
        node, memory, ended = self
        has_ended = isinstance(node, Machine) and not memory.running
        return [
            # One that starts again by itself is only between two runs.
            Running(part, child, memory.flags if has_ended and not part.resumes else 0)
            for part, child in ([] if ended else node.running(memory))
        ]

    def walk(self) -> Iterator[Running]:
        """Itself, and all that runs inside it at any depth."""
        yield self
        for part in self.parts():
            yield from part.walk()

    def doing(self, me: Agent) -> Doing:
        node, memory, ended = self
        text = node.in_words(me, memory) if not ended else "failed" if ended & FAULTED else "done"
        return Doing(node.name(memory), text, tuple(part.doing(me) for part in self.parts()))
