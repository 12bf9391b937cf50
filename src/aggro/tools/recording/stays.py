"""The state that each of an enemy's running brains is in, and the values of its ways out.

These are what most of ``why()`` is made from, and they cost far less to keep than its words. With
them the page can explain any enemy in any frame.
"""

from __future__ import annotations

from typing import Any

from aggro.brain.agent import Agent
from aggro.brain.machine import Machine
from aggro.brain.why.running import Running
from aggro.tools.recording.brains import Readers
from aggro.tools.recording.columns import steps
from aggro.tools.recording.entries import Entries
from aggro.tools.recording.storage import Entry

_THOUSANDTHS = 1000.0
_INFINITE = 1e12  # JSON has no infinity, so this and anything more stand for it.


def stay_key(me: Agent, memory: Any) -> tuple[Any, ...]:
    """It changes when a brain enters a state, even the one that it was in, or finishes there."""
    return memory, memory.index, memory.flags, int((me.clock - memory.elapsed) * 1e4 + 0.4)


class _Gauge:
    """The numbers that one state's conditions name, in each frame from ``row`` on."""

    __slots__ = ("depth", "memory", "numbers", "readers", "reads", "row")

    def __init__(self, row: int, depth: int, memory: Any, readers: Readers) -> None:
        self.row, self.depth, self.memory, self.readers = row, depth, memory, readers
        self.reads = list(readers.varying.values())
        self.numbers: list[float] = []

    def take(self) -> tuple[int, int, int, dict[str, list[int]]]:
        """What it has read so far. It goes on from row 0 of the next block."""
        width, row, numbers = len(self.reads), self.row, self.numbers
        self.row, self.numbers = 0, []
        if not sum(map(abs, numbers)) < _INFINITE:
            numbers = list(map(_finite, numbers))
        names = enumerate(self.readers.varying)
        columns = {name: steps(numbers[at::width], _THOUSANDTHS) for at, name in names}
        return row, len(numbers) // width, self.depth, columns


class Stays:
    """Follows one enemy's brain, and any that run inside it."""

    __slots__ = ("_entries", "_values", "gauges", "needs", "nests", "since")

    def __init__(self, entries: Entries) -> None:
        self._entries = entries
        self.since: dict[Any, float] = {}
        """When each stay began, by the recording's time."""
        self._values: list[Any] = []
        self.gauges: list[_Gauge] = []
        self.needs: list[Entry] = []
        """The entry of each brain that is running."""
        self.nests = False
        """Whether a brain may be running inside the present state."""

    def inner_key(self, me: Agent) -> list[tuple[Any, ...]]:
        return [stay_key(me, each.memory) for each in _brains_in(me)[1:]]

    def update(self, me: Agent, row: int, time: float) -> list[dict[str, Any]]:
        """Take in a change of key. Returns a stay for each running brain, outermost first."""
        root = Running(me.mind.machine, me.mind.memory)
        self.nests = self._entries.brain(root.node.definition).nests[root.memory.index]
        brains = [] if me.dead else _brains_in(me) if self.nests else [root]
        before, self.since, self.needs = self.since, {}, []
        stays, gauges = [], []
        for depth, (node, memory, _) in enumerate(brains):
            facts = self._entries.brain(node.definition)
            readers = facts.readers(memory.index, me.mind.params, me.perception.sees)
            key = memory, memory.index, stay_key(me, memory)[-1]
            since = self.since[key] = before.get(key, round(time - memory.elapsed, 4))
            stay = {"brain": facts.entry.data["number"], "state": memory.index, "since": since}
            if memory.came_by >= 0:
                stay["came_by"] = divmod(memory.came_by, len(node.stages))[::-1]
            values = [(words, read(me, memory)) for words, read in readers.steady.items()]
            stay["values"] = {words: round(_finite(value), 3) for words, value in values if value}
            stays.append(stay)
            self.needs.append(facts.entry)
            if readers.varying:
                gauges.append(self._gauge(row, depth, memory, readers))
        self._values += [old.take() for old in self.gauges if old.numbers and old not in gauges]
        self.gauges = gauges
        return stays

    def _gauge(self, row: int, depth: int, memory: Any, readers: Readers) -> _Gauge:
        for gauge in self.gauges:
            if gauge.memory is memory and gauge.readers is readers and gauge.depth == depth:
                return gauge
        return _Gauge(row, depth, memory, readers)

    def read(self, me: Agent) -> None:
        for gauge in self.gauges:
            for read in gauge.reads:
                gauge.numbers.append(read(me, gauge.memory))

    def take(self) -> list[Any]:
        """The values that have been read since the last call."""
        values, self._values = self._values, []
        return values + [gauge.take() for gauge in self.gauges if gauge.numbers]


def _finite(value: float) -> float:
    return max(value, -_INFINITE) if value < _INFINITE else _INFINITE


def _brains_in(me: Agent) -> list[Running]:
    running = Running(me.mind.machine, me.mind.memory).walk()
    return [each for each in running if isinstance(each.node, Machine)]
