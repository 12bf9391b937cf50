"""``Guard``: the top-down enemy. It is made from public parts alone, so copy it and change it."""

from __future__ import annotations

from dataclasses import KW_ONLY, dataclass, field

from aggro import checks
from aggro.behaviors.attacks import Attack, Melee, Ranged
from aggro.behaviors.duty import Idle, Patrol, Return, Wander
from aggro.behaviors.pursuit import Chase, Investigate, Search
from aggro.brain.behavior import Behavior
from aggro.brain.brain import Brain, State
from aggro.brain.enemy_type import EnemyType
from aggro.errors import AggroError


@dataclass(frozen=True)
class Guard(EnemyType):
    """Patrols, chases what it sees, attacks, searches and goes back.

    With no route it keeps its post, or wanders. With speed 0 it is a turret.
    It takes every setting of ``EnemyType`` but ``brain``.

    >>> GUARD = Guard(speed=90, chase_speed=150, attack=Melee(reach=12))
    """

    speed: float = field()
    _: KW_ONLY
    attack: Attack | None = None
    break_off: float | None = None
    """The gap at which it stops attacking and chases again: 1.2 times the reach if not given."""
    wander: bool | float = False
    """Whether it wanders when it has no route, or how far from home."""
    look: float = 0.0
    """Degrees that it scans to each side while it keeps its post."""
    brain: Brain = field(init=False, repr=False, compare=False)

    def _make_brain(self) -> Brain:
        checks.fields(self, speed=checks.not_negative, look=checks.not_negative)
        checks.fields(self, attack=checks.optional(checks.instance_of(Melee, Ranged)))
        checks.fields(self, break_off=checks.optional(checks.not_negative))
        if not isinstance(self.wander, bool):
            checks.fields(self, wander=checks.positive)
        if self.wander is False:
            rest = State("idle", Idle(look=self.look))
        else:
            rest = State("wander", Wander(radius=None if self.wander is True else self.wander))
        return guard_brain(rest, self.attack, self.break_off)


def guard_brain(rest: State, attack: Attack | None, break_off: float | None) -> Brain:
    """The brain of an enemy that patrols if it has a route, and otherwise runs ``rest``."""
    reach = 0.0 if attack is None else attack.reach
    if break_off is not None and break_off < reach:
        raise AggroError(f"break_off is {break_off:g}, but it can't be less than reach, {reach:g}.")
    leaves_reach = f"not attacking and gap > {1.2 * reach if break_off is None else break_off}"

    def engage(unless: str = "") -> dict[str, str]:
        strike = {} if attack is None else {"attack": f"sees_target and gap <= {reach}{unless}"}
        return {**strike, "chase": f"sees_target{unless}", "investigate": f"alerted{unless}"}

    gives_up = {"return": "leashed or not remembers_target"}
    presses_on = {to: when for to, when in engage().items() if to == "attack"}
    states: list[tuple[str, Behavior | None, dict[str, str]]] = [
        ("patrol", Patrol(), {**engage(), rest.name: "done"}),
        ("investigate", Investigate(), {"return": "leashed or done", **engage()}),
        ("chase", Chase(within=reach), {
            **gives_up, **presses_on,
            "investigate": "alerted and not sees_target", "search": "done and not sees_target",
        }),
        ("attack", attack, {"return": "leashed and not attacking", "chase": leaves_reach}),
        ("search", Search(seconds=checks.LARGEST), {**gives_up, **engage()}),
        ("return", Return(), {
            **engage(" and not leashed"), "patrol": "done and has_route", rest.name: "done",
        }),
    ]  # fmt: skip
    return Brain(
        State(rest.name, rest.behavior, to=engage()),
        *(State(name, behavior, to=to) for name, behavior, to in states if behavior is not None),
        start={"patrol": "has_route"},
    )
