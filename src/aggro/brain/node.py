"""The runnable form of a behavior. A node is shared; each enemy has its own memory for it."""

from __future__ import annotations

from typing import Any

from aggro.brain.agent import Agent
from aggro.core.status import RUNNING


class Memory:
    """The base of all memories. Each declares its fields in ``__slots__``.

    Fields that a node's ``enter`` sets are reset on entry. The others are kept.
    """

    __slots__ = ()


class Progress(Memory):
    """The memory of something that lasts. Conditions read ``elapsed`` and ``done`` from one."""

    __slots__ = ("elapsed", "flags")

    def __init__(self) -> None:
        self.elapsed = 0.0
        self.flags = 0


class Node:
    """``update`` returns a status. When it finishes, it leaves its unused time in ``me._spare``.

    Whoever calls ``enter`` calls ``exit`` exactly once, whether the node finished or not.
    """

    __slots__ = ("resumes",)

    def __init__(self) -> None:
        self.resumes = False  # Whether a state with nowhere else to go starts it again.

    def new_memory(self) -> Any:
        return Progress()

    def is_available(self, me: Agent, memory: Any) -> bool:
        """False if it is sure to fail at once, so that a selector can pass it by."""
        return True

    def enter(self, me: Agent, memory: Any) -> None:
        pass

    def update(self, me: Agent, memory: Any, dt: float) -> int:
        return RUNNING

    def exit(self, me: Agent, memory: Any) -> None:
        pass


def finish(me: Agent, status: int, spare: float) -> int:
    me._spare = spare
    return status
