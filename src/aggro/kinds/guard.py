"""``Guard``: the top-down enemy. Its brain is a table of the public behaviors and conditions."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import Any, Literal

from aggro.base import checks
from aggro.base.errors import AggroError
from aggro.behaviors.attacks import Attack, Melee, Ranged
from aggro.behaviors.best_attack import BestAttack, with_distinct_names
from aggro.behaviors.chase import Chase
from aggro.behaviors.composites import Parallel
from aggro.behaviors.contact import Contact
from aggro.behaviors.follow import Follow
from aggro.behaviors.patrol import Patrol, Return
from aggro.behaviors.search import Investigate, Search
from aggro.behaviors.wait import Idle
from aggro.behaviors.wander import Wander
from aggro.brain.behavior import Behavior, Runnable
from aggro.brain.brain import Brain, State
from aggro.combat.settings import list_of
from aggro.definitions.declaration import definition
from aggro.enemy.enemy_type import EnemyType

_Exits = list[tuple[str, str]]


@definition(given={"brain": lambda kind: None if has_usual_brain(kind) else kind.brain})
@dataclass(frozen=True, kw_only=True, repr=False)
class ReadyMade(EnemyType):
    """A kind that makes its brain from its other settings, unless it is given one."""

    brain: Brain | Runnable = field(default=None, repr=False)  # type: ignore[assignment]
    """A brain of your own, in place of the usual one."""
    # ``dataclasses.replace`` passes the old brain back, and this tells that from one that is given.
    _usual: Brain | None = field(default=None, repr=False, compare=False)

    def _given_or(self, usual: Callable[[], Brain]) -> Brain | Runnable:
        is_given = self.brain is not None and self.brain is not self._usual
        object.__setattr__(self, "_usual", None if is_given else usual())
        return self._usual or self.brain


def has_usual_brain(kind: EnemyType) -> bool:
    return kind.brain is getattr(kind, "_usual", None)


@dataclass(frozen=True, repr=False)
class Guard(ReadyMade):
    """Patrols, chases what it sees, attacks, searches and goes back.

    With no route it keeps its post, or wanders. With speed 0 it is a turret.
    It takes every setting of ``EnemyType``, and ``brain`` replaces the usual one.

    >>> GUARD = Guard(speed=90, chase_speed=150, attack=Melee(reach=12))
    """

    speed: float = field()
    """Units a second, when it is in no hurry."""
    _: KW_ONLY
    attack: Attack | Contact | Sequence[Attack | Contact] | None = None
    """A ``Melee``, a ``Ranged`` or a ``Contact``, or a list of them. With none, it only chases."""
    break_off: float | None = None
    """The gap, in units, at which it goes back to chasing: 1.2 times the reach if not given."""
    wander: bool | float | Behavior = False
    """With no route: whether it wanders, or how far from home, or a behavior such as ``Follow``."""
    look: float = 0.0
    """Degrees that it scans to each side while it keeps its post."""
    search: Search | float | None = None
    """A search to run to its end, such as ``Search(places=3)``, or just the seconds of one."""
    tactic: Literal["clear_shot", "cover"] | None = None
    """With a ``Ranged`` attack: pick a place to shoot from, or also hide between shots."""

    def _make_brain(self) -> Brain | Runnable:
        checks.fields(self, speed=checks.not_negative, look=checks.not_negative)
        checks.fields(self, attack=checks.optional(as_attacks))
        checks.fields(self, break_off=checks.optional(checks.not_negative))
        if not isinstance(self.search, Search):
            checks.fields(self, search=checks.optional(checks.not_negative))
        checks.fields(self, tactic=checks.optional(checks.one_of("clear_shot", "cover")))
        if self.tactic is not None and not isinstance(_longest(_listed(self.attack)), Ranged):
            raise AggroError(f"tactic={self.tactic!r} is for shooters. Pass attack=Ranged(...).")
        if not isinstance(self.wander, bool | Behavior):
            checks.fields(self, wander=checks.positive)
        return self._given_or(self._usual_brain)

    def _usual_brain(self) -> Brain:
        search = self.search
        if isinstance(search, float | int):
            search = Search(seconds=search)
        if self.wander is False:
            rest = State("idle", Idle(look=self.look))
        elif isinstance(self.wander, Behavior):
            rest = rest_state(self.wander)
        else:
            rest = rest_state(Wander(radius=None if self.wander is True else self.wander))
        return guard_brain(
            rest, self.attack, self.break_off, search=search, tactic=self.tactic,
            roams=isinstance(self.wander, Behavior), curious=bool(self.sight or self.hearing),
        )  # fmt: skip


def as_attacks(name: str, value: Any) -> Any:
    """One attack, or a tuple of them."""
    check = checks.instance_of(Melee, Ranged, Contact)
    if not isinstance(value, list | tuple):
        return check(name, value)
    return with_distinct_names(name, list_of(check)(name, value))


def _listed(attack: Any) -> tuple[Any, ...]:
    return attack if isinstance(attack, tuple) else () if attack is None else (attack,)


def _longest(attacks: Sequence[Any]) -> Attack | None:
    swings = [each for each in attacks if isinstance(each, Attack)]
    return max(swings, key=lambda each: each.reach, default=None)


def rest_state(behavior: Behavior) -> State:
    return State("follow" if isinstance(behavior, Follow) else "wander", behavior)


def guard_brain(
    rest: State, attacks: Any, break_off: float | None, *, search: Search | None = None,
    tactic: str | None = None, roams: bool = False, curious: bool = True,
) -> Brain:  # fmt: skip
    """The brain of an enemy that patrols if it has a route, and otherwise runs ``rest``.

    One that ``roams`` takes up ``rest`` wherever it is, and goes back only to a route that it
    can get to. One that isn't ``curious`` has no senses to look with, so being hurt doesn't draw it
    off its way.
    """
    contacts = [each for each in _listed(attacks) if isinstance(each, Contact)]
    swings = [each for each in _listed(attacks) if isinstance(each, Attack)]
    attack = _longest(swings)
    reach = 0.0 if attack is None else attack.reach
    if break_off is not None and break_off < reach:
        raise AggroError(f"break_off is {break_off:g}, but it can't be less than reach, {reach:g}.")
    too_far = f"gap > {1.2 * reach if break_off is None else break_off}"
    aim = ""
    chase: Behavior = Chase(within=reach)
    cover: Behavior | None = None
    if tactic is not None and attack is not None:
        from aggro.behaviors.tactics import FindShot, TakeCover  # Most games never load them.

        chase = FindShot(reach)
        cover = TakeCover(seconds=attack.cooldown) if tactic == "cover" else None
        too_far, aim = f"({too_far} or not clear_shot)", " and clear_shot"

    def state(name: str, behavior: Any, to: _Exits) -> State:
        armed = Parallel(behavior, *contacts, until="any") if contacts else behavior
        return State(name, armed, to=to)

    def strike(unless: str = "") -> _Exits:
        in_reach = f"sees_target and gap <= {reach}{aim}{unless}"
        return [] if attack is None else [("attack", in_reach)]

    def engage(unless: str = "") -> _Exits:
        return [
            *strike(unless), ("chase", f"sees_target{unless}"), ("chase", f"informed{unless}"),
            *([("investigate", f"alerted{unless}")] if curious else []),
        ]  # fmt: skip

    def resume(when: str) -> _Exits:
        if roams:
            return [("return", f"leashed or has_route and ({when})"), (rest.name, when)]
        return [("return", f"leashed or {when}")]

    # A search that was asked for runs to its end. The plain one ends with the memory.
    gives_up = resume("not remembers_target")
    searches = [("return", "leashed"), ("search", "not remembers_target")]
    lost = gives_up if search is None else searches
    hides = [] if cover is None else [("cover", "done")]
    states: list[tuple[str, Behavior | None, _Exits]] = [
        ("patrol", Patrol(), [*engage(), (rest.name, "done")]),
        ("investigate", Investigate(), [*resume("done"), *engage()]),
        ("chase", chase, [
            *lost, *strike(), ("investigate", "alerted and not sees_target"),
            ("search", "done and not sees_target and not informed"),
        ]),
        ("attack", BestAttack(*swings) if len(swings) > 1 else attack, [
            ("return", "leashed and not attacking"), ("chase", f"not attacking and {too_far}"),
            *hides,
        ]),
        ("cover", cover, [("return", "leashed"), *strike(" and failed"), ("chase", "done")]),
        ("search", search or Search(seconds=checks.LARGEST), [
            *(gives_up if search is None else resume("done")), *engage(),
        ]),
        ("return", Return(), [
            *engage(" and not leashed"), *([(rest.name, "failed")] if roams else []),
            ("patrol", "done and has_route"), (rest.name, "done"),
        ]),
    ]  # fmt: skip
    return Brain(
        state(rest.name, rest.behavior, engage()),
        *(state(name, behavior, to) for name, behavior, to in states if behavior is not None),
        start={"patrol": "has_route"},
    )
