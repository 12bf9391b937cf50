"""``enemy.why()``: an account of an enemy, worked out from its state when it is asked for.

Nothing here changes the enemy or uses its random generator. Of the game's own code, it calls only
the ``in_words`` of a behavior or a sense, and a sense's ``detect``.
"""

from __future__ import annotations

from aggro.brain.agent import Agent
from aggro.brain.machine import Machine
from aggro.brain.why.answer import Doing, Exit, Look, Part, Reason, Stay, Why
from aggro.brain.why.attack import attack_of
from aggro.brain.why.exits import stay_in
from aggro.brain.why.movement import movement_of
from aggro.brain.why.running import Running
from aggro.brain.why.sight import looks_of, memory_of

__all__ = ["Doing", "Exit", "Look", "Part", "Reason", "Stay", "Why"]


def explain(me: Agent) -> Why:
    root = Running(me.mind.machine, me.mind.memory)
    who, stay = f"{type(me.kind).__name__} {me.id}", stay_in(me, root)
    if not me.alive:
        return _explain_ended(me, who, stay)
    running = list(root.walk())[1:]
    inner = tuple(stay_in(me, each) for each in running if isinstance(each.node, Machine))
    doing = next((part.doing(me) for part in root.parts()), None)
    return Why(
        **vars(stay), who=who, inner=inner, doing=doing, sight=looks_of(me), memory=memory_of(me),
        movement=movement_of(me, root), attack=attack_of(me, root),
    )  # fmt: skip


def _explain_ended(me: Agent, who: str, last: Stay) -> Why:
    end = Reason("dead", "it is dead") if me.dead else Reason("removed", "it has been removed")
    stay = Stay("dead", 0.0, last.state, None, ()) if me.dead else last
    return Why(
        **{**vars(stay), "exits": ()}, who=who, inner=(), doing=None, sight=(), memory=end,
        movement=end, attack=end,
    )  # fmt: skip
