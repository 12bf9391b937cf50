"""The runnable form of a behavior. A node is shared; each enemy has its own memory for it."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from aggro.base.flags import FAULTED, FINISHED
from aggro.base.status import RUNNING
from aggro.brain.agent import Agent
from aggro.state.declaration import Fact, declare, declared, slots_of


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
    """The running code of a behavior. ``update`` returns a status.

    Whoever calls ``enter`` calls ``exit`` exactly once, whether the node finished or not. One that
    finishes leaves its unused time in ``me.mind.spare``, by way of ``finish``.
    """

    __slots__ = ("definition", "label", "resumes")

    def __init__(self) -> None:
        self.resumes = False  # Whether a state with nowhere else to go starts it again.
        self.definition: Any = None  # The behavior or script that it runs. ``lower`` sets it.
        self.label: tuple[str, str] | None = None  # What a save knows it by, once that is needed.

    def inner(self) -> list[Node]:
        """The nodes that it always holds. Its memory has ``children``, in the same order."""
        return []

    def parts(self, memory: Any) -> list[tuple[Node, Any]]:
        """The nodes directly within it that have a memory, each with that memory."""
        pairs = zip(self.inner(), memory.children, strict=True) if self.inner() else ()
        return [(node, child) for node, child in pairs if child is not None]

    def running(self, memory: Any) -> list[tuple[Node, Any]]:
        """Those of its ``parts`` that are running now."""
        return self.parts(memory)

    def summoned(self, memory: Any) -> list[Any]:
        """The enemies that it has spawned, and still counts."""
        return []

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

    def coast(self, me: Agent, memory: Any) -> float:
        """After an update, promise that the next would only walk on, and tell its navigator where.

        Returns how far it and the targets may move, in all, before that could stop being true. 0
        promises nothing. ``enemy/coasting.py`` explains.
        """
        return 0.0

    def name(self, memory: Any) -> str:
        return type(self.definition).__name__.lstrip("_")

    def in_words(self, me: Agent, memory: Any) -> str:
        """How it is getting on. This and the two below are for ``why()``, and change nothing."""
        return ""

    def obstacle(self, me: Agent, memory: Any) -> str:
        """Why a selector has passed it over."""
        return "it failed"

    def attack_status(self, me: Agent, memory: Any) -> tuple[str, str] | None:
        """For an attack: a code and a sentence that say whether it is striking, or why not."""
        return None


def walk(node: Node, memory: Any) -> list[tuple[Node, Any]]:
    """A node and all its parts at any depth, each with its memory, outermost first."""
    return [(node, memory), *[each for part in node.parts(memory) for each in walk(*part)]]


def finish(me: Agent, status: int, spare: float) -> int:
    me.mind.spare = spare
    return status


def declare_memory(cls: type, name: str, facts: Mapping[str, Any], **more: Any) -> None:
    """Declare a memory. Facts must cover every slot, as only facts survive an edit to a kind."""
    is_nested = "children" in slots_of(cls)
    declare(cls, {**facts, **({"children": _CHILDREN} if is_nested else {})}, name=name, **more)
    if missing := declared(cls.__new__(cls)).exact:  # type: ignore[call-overload]
        raise TypeError(f"No fact of {cls.__name__} covers {', '.join(missing)}.")


def outcome() -> Fact:
    """How the behavior that a memory runs has ended, if it has, as ``flags`` holds it."""
    words = {0: None, FINISHED: "done", FINISHED | FAULTED: "failed"}
    bits = {word: flags for flags, word in words.items()}
    return Fact(
        lambda memory: words[memory.flags],
        lambda memory, word: setattr(memory, "flags", bits[word]),
        ["flags"],
    )


# The memories within one are saved beside their own nodes, which it doesn't know.
_CHILDREN = Fact(lambda _: [], covers=["children"])
declare_memory(Progress, "progress", {"elapsed": "elapsed", "stage": "flags"})
