"""The runnable form of a brain: a state machine."""

from __future__ import annotations

from typing import Any

from aggro.base.events import StateChanged
from aggro.base.flags import ALERTED, FAULTED, FINISHED, GAP
from aggro.base.numeric import INFINITY
from aggro.base.status import FAILED, INSTANT, MOST_HANDOVERS, RUNNING
from aggro.base.tuples import new_tuple
from aggro.brain.agent import Agent
from aggro.brain.expressions import Term
from aggro.brain.node import Node, Progress, declare_memory, finish, outcome
from aggro.state.declaration import Fact


class Transition:
    __slots__ = ("condition", "destination", "uses", "when_clear", "when_set")

    def __init__(self, destination: int, condition: Term, uses: frozenset[str]) -> None:
        self.destination, self.condition = destination, condition
        self.when_set, self.when_clear = condition.when_set, condition.when_clear
        self.uses = uses  # The names in its condition: taking it uses up any that are triggers.


class Stage:
    """One state, with the transitions from any state put first among its own."""

    __slots__ = (
        "after", "far", "is_final", "name", "near", "node", "then", "transitions", "when_clear",
        "when_set",
    )  # fmt: skip

    def __init__(
        self, name: str, node: Node, transitions: list[Transition], after: float, then: int
    ) -> None:
        self.name, self.node, self.transitions = name, node, transitions
        self.after, self.then = after, then  # Its timed transition, if `after` is finite.
        self.is_final = not transitions and after == INFINITY and not node.resumes
        self.when_set = self.when_clear = 0
        self.near = max([way.condition.near for way in transitions], default=-INFINITY)
        self.far = min([way.condition.far for way in transitions], default=INFINITY)
        for transition in transitions:
            self.when_set |= transition.when_set
            self.when_clear |= transition.when_clear


class MachineMemory(Progress):
    __slots__ = ("came_by", "child", "children", "index", "running")

    def __init__(self, count: int) -> None:
        super().__init__()
        self.index = 0
        # The last transition taken, for `why`, as `its index * len(stages) + its stage's index`.
        # A timer is numbered after its stage's transitions. It is -1 until one has been taken.
        self.came_by = -1
        self.children: list[Any] = [None] * count  # Each is made when its state is first entered.
        self.child: Any = None
        self.running = False  # Whether the state's behavior has been entered and not exited.


class Machine(Node):
    __slots__ = ("params", "stages", "starts")

    def __init__(
        self, stages: list[Stage], starts: list[Transition], params: dict[str, Any]
    ) -> None:
        super().__init__()
        self.stages, self.starts, self.params = stages, starts, params

    def inner(self) -> list[Node]:
        return [stage.node for stage in self.stages]

    def running(self, memory: Any) -> list[tuple[Node, Any]]:
        node = self.stages[memory.index].node
        return [] if node.definition is None else [(node, memory.child)]

    def in_words(self, me: Agent, memory: Any) -> str:
        return f"in {self.stages[memory.index].name}"

    def new_memory(self) -> MachineMemory:
        return MachineMemory(len(self.stages))

    def enter(self, me: Agent, memory: Any) -> None:
        typed = memory  # The header gives this name a C type, which the argument can't have.
        if self.params:
            me.mind.params = {**self.params, **(me.mind.params or {})}
        typed.elapsed, typed.flags, typed.came_by = 0.0, 0, -1
        self._begin(me, typed, self.first_state(me, typed))

    def first_state(self, me: Agent, memory: MachineMemory) -> int:
        """The state that it would start in now."""
        start = self._first_true(me, memory, self.starts)
        return 0 if start is None else start.destination

    def go_to_state(self, me: Agent, memory: MachineMemory, index: int) -> None:
        """Change state, or start this one again, at the game's word and by no transition."""
        stage = self.stages[memory.index]
        if index == memory.index:
            self.exit(me, memory)
            self._start_behavior(me, memory, stage)
        else:
            self._switch(me, memory, stage, index, 0)
            memory.came_by = -1

    def update(self, me: Agent, memory: Any, dt: float) -> int:
        typed = memory
        stage = self.stages[typed.index]
        flags, gap = me.flags | me.perception.flags | typed.flags, me.perception.clearance
        if flags & stage.when_set or ~flags & stage.when_clear or not stage.near < gap <= stage.far:
            transition = self._first_true(me, typed, stage.transitions)
            if transition is not None and self._take(me, typed, stage, transition):
                stage = self.stages[typed.index]
        if typed.elapsed + dt >= stage.after - INSTANT and not me.mind.switched:
            return self._time_out(me, typed, stage, dt)
        if not typed.running:
            return self._rest(me, typed, stage, dt, 0)
        # This is `_run`, written out because every enemy comes here on every think.
        typed.elapsed += dt
        status = stage.node.update(me, typed.child, dt)
        return RUNNING if status == RUNNING else self._finished(me, typed, stage, status, 0)

    def margin(self, me: Agent, memory: MachineMemory) -> float:
        """How much the gap may change before a transition could hold. It is 0 if one could now."""
        stage, gap = self.stages[memory.index], me.perception.clearance
        flags = me.flags | me.perception.flags | memory.flags
        if flags & stage.when_set or ~flags & stage.when_clear or not stage.near < gap <= stage.far:
            return 0.0
        return INFINITY if gap == INFINITY else min(gap - stage.near, stage.far - gap)

    def _run(self, me: Agent, memory: MachineMemory, stage: Stage, dt: float, restarts: int) -> int:
        memory.elapsed += dt
        status = stage.node.update(me, memory.child, dt)
        if status == RUNNING:
            return RUNNING
        # Something that has just started again and took no time would only do the same again.
        stuck = restarts > 0 and me.mind.spare >= dt
        return self._finished(me, memory, stage, status, MOST_HANDOVERS if stuck else restarts)

    def _rest(
        self, me: Agent, memory: MachineMemory, stage: Stage, dt: float, restarts: int
    ) -> int:
        """Wait or restart the behavior, when it has finished and no transition was taken."""
        if (not stage.node.resumes and memory.flags) or me.dead or me.removed:
            memory.elapsed += dt
            return RUNNING
        self._start_behavior(me, memory, stage)
        return self._run(me, memory, stage, dt, restarts + 1)

    def _finished(
        self, me: Agent, memory: MachineMemory, stage: Stage, status: int, restarts: int
    ) -> int:
        spare = me.mind.spare
        memory.flags = FINISHED | FAULTED if status == FAILED else FINISHED
        self.exit(me, memory)
        if stage.is_final:
            return finish(me, status, spare)
        # The rest of the frame goes to whatever comes next, so that frame rate changes nothing.
        transition = self._first_true(me, memory, stage.transitions)
        if transition is not None:
            taken = self._take(me, memory, stage, transition)
            return self.update(me, memory, spare) if taken else RUNNING
        if stage.node.resumes and spare > INSTANT and restarts < MOST_HANDOVERS:
            memory.elapsed -= spare
            return self._rest(me, memory, stage, spare, restarts)
        return RUNNING

    def _time_out(self, me: Agent, memory: MachineMemory, stage: Stage, dt: float) -> int:
        """Spend the first part of the frame in this state, and the rest in the next."""
        first = max(0.0, min(stage.after - memory.elapsed, dt))
        overdue = max(0.0, min(memory.elapsed - stage.after, dt))
        if memory.running and first > 0.0:
            now = me.clock
            me.clock -= dt - first
            try:
                self._run(me, memory, stage, first, 0)
            finally:
                me.clock = now
        if not (me.mind.switched or me.dead or me.removed):
            self._switch(me, memory, stage, stage.then, len(stage.transitions))
            memory.elapsed = overdue
        return self.update(me, memory, dt - first) if me.mind.switched else RUNNING

    def _first_true(
        self, me: Agent, memory: MachineMemory, transitions: list[Transition]
    ) -> Transition | None:
        flags = me.flags | me.perception.flags | memory.flags | GAP
        for transition in transitions:
            may_hold = flags & transition.when_set or ~flags & transition.when_clear
            if may_hold and transition.condition.value(me, memory) != 0.0:
                return transition
        return None

    def _take(self, me: Agent, memory: MachineMemory, stage: Stage, transition: Transition) -> bool:
        if me.mind.switched or me.dead or me.removed:
            return False
        if me.mind.triggers:
            me.mind.triggers = sorted(set(me.mind.triggers) - transition.uses)
        if me.perception.flags & ALERTED and "alerted" in transition.uses:
            me.perception.flags &= ~ALERTED
        self._switch(me, memory, stage, transition.destination, stage.transitions.index(transition))
        return True

    def _switch(self, me: Agent, memory: MachineMemory, stage: Stage, index: int, way: int) -> None:
        me.mind.switched = True
        self.exit(me, memory)
        if me.dead or me.removed:
            return
        following = self.stages[index]
        me.emit(new_tuple(StateChanged, (me.actor, stage.name, following.name)))
        memory.came_by = way * len(self.stages) + memory.index
        self._begin(me, memory, index)

    def _begin(self, me: Agent, memory: MachineMemory, index: int) -> None:
        stage = self.stages[index]
        if memory.children[index] is None:
            memory.children[index] = stage.node.new_memory()
        memory.index, memory.child, memory.elapsed = index, memory.children[index], 0.0
        self._start_behavior(me, memory, stage)

    def _start_behavior(self, me: Agent, memory: MachineMemory, stage: Stage) -> None:
        memory.flags = 0
        stage.node.enter(me, memory.child)
        memory.running = True

    def exit(self, me: Agent, memory: Any) -> None:
        typed = memory
        if typed.running:
            typed.running = False
            stage = self.stages[typed.index]
            stage.node.exit(me, typed.child)


declare_memory(
    MachineMemory,
    "brain",
    {
        "stage": None,
        "outcome": outcome(),
        "running": "running",
        # These are saved by the names of states, which only the machine knows.
        "state": Fact(lambda _: None, covers=["came_by", "child", "index"]),
    },
    not_summed=("child",),
    shallow=("child",),
)
