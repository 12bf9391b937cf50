"""``Boss``: an entrance and then phases, written out as an ordinary brain."""

from __future__ import annotations

from collections import abc
from dataclasses import KW_ONLY, dataclass, field
from typing import Any

from aggro.base import checks
from aggro.base.errors import AggroError, show
from aggro.behaviors.attack_rotation import Attacks, as_attack
from aggro.behaviors.composites import Parallel, Sequence
from aggro.behaviors.contact import Contact, Shielded
from aggro.behaviors.decorators import Repeat
from aggro.behaviors.fire import fires_for_ever
from aggro.behaviors.flying import FlyTo
from aggro.behaviors.phases import InPhase, LineUp, Quicken
from aggro.behaviors.wait import Idle
from aggro.bodies.turning import Turning
from aggro.brain.behavior import Runnable, as_runnable
from aggro.brain.brain import Brain, State
from aggro.brain.conditions import Condition, as_condition
from aggro.combat.patterns.pattern import Pattern
from aggro.combat.settings import list_of, two_numbers
from aggro.combat.stats import stats_from
from aggro.definitions.declaration import definition
from aggro.enemy.enemy_type import EnemyType
from aggro.level.level import Level
from aggro.navigation.navigator import Navigator
from aggro.space.layers import Layer, Layers

_maybe_positive = checks.optional(checks.positive)


@definition()
@dataclass(frozen=True, kw_only=True)
class Dive:
    """When lined up with its target, a boss dives ``to`` one y, attacks, and climbs ``back``."""

    to: float
    """The y that it dives to."""
    back: float
    """The y that it climbs back to."""
    degrees: float = 5.0
    """How far from straight ahead of the dive the target may be."""
    haste: float = 1.5
    """What its speed is multiplied by, on the way down and up."""
    attack: Pattern | Runnable | None = None
    """Made once, at the bottom."""
    quicken: float = 0.0
    """Added to its pace after each dive."""

    def __post_init__(self) -> None:
        checks.fields(self, to=checks.number, back=checks.number, degrees=checks.arc)
        checks.fields(self, haste=checks.positive, quicken=checks.not_negative)
        checks.fields(self, attack=checks.optional(as_attack))
        if self.to == self.back:
            raise AggroError(f"Dive's to and back are both {self.to:g}, so it would go nowhere.")
        if fires_for_ever(self.attack):
            raise AggroError("Dive's attack never ends, so it would never climb. Give it an end.")


@definition(role="named")
@dataclass(frozen=True)
class Phase:
    """One stage of a fight. ``name`` is the boss's state in it.

    Each but the first begins on ``health``, ``after`` or ``when``, whichever comes first.
    """

    name: str
    _: KW_ONLY
    move: Runnable | None = None
    """Started again whenever it finishes."""
    attacks: Attacks | abc.Sequence[Pattern | Runnable] | Pattern | None = None
    """An ``Attacks``, or what to make one from."""
    dive: Dive | None = None
    """A dive that it breaks off to make, whenever it is lined up."""
    health: float | None = None
    """It begins when health is down to this."""
    gated: bool = False
    """Whether health is held there until it has begun, so that no damage can skip it."""
    after: float | None = None
    """It begins this many seconds into the phase before."""
    when: Condition | None = None
    """It begins when this holds, in the phase before."""
    pace: float | None = None
    """The pace is raised to this as it begins."""

    def __post_init__(self) -> None:
        checks.fields(self, name=checks.text, move=checks.optional(as_runnable), gated=checks.flag)
        checks.fields(self, health=_maybe_positive, after=_maybe_positive, pace=_maybe_positive)
        checks.fields(self, when=checks.optional(as_condition), attacks=checks.optional(_attacks))
        checks.fields(self, dive=checks.optional(checks.instance_of(Dive)))
        if self.gated and self.health is None:
            raise AggroError(f"Phase {self.name!r} is gated, but at what? Give it health=.")


@definition(
    hints={"params": abc.Mapping[str, float | bool] | None},
    given={"params": lambda boss: dict(boss.params)},
    states="phases",
)
@dataclass(frozen=True, kw_only=True, repr=False)
class Boss(EnemyType):
    """Makes its entrance, in which it can't be hurt, and then fights through its phases.

    It takes every setting of ``EnemyType`` but ``brain``, and needs ``health`` or ``stats``.
    Read and change its parameters with ``get`` and ``set``: ``phase`` (from 1), ``phase_time``,
    ``pace``, which multiplies its speed and shortens its rests, and ``difficulty``.
    """

    phases: abc.Sequence[Phase]
    """The stages of the fight, in order."""
    entrance: Runnable | None = None
    """What it does before the first phase, such as a ``FlyTo``."""
    size: tuple[float, float] | None = None
    """Its width and height in the level's units, in place of ``radius``."""
    contact: Contact | None = None
    """What touching it does."""
    difficulty: float = 1.0
    """Scales its patterns. See ``Pattern.scaled``."""
    max_pace: float = 100.0
    """The most that its pace can rise to."""
    blocked_by: Layers = Layer.NONE
    """By default it flies over everything."""
    params: Any = ()
    """More parameters for its conditions, as in ``Brain``."""
    triggers: abc.Sequence[str] = ()
    """Names for ``enemy.signal`` to fire, as in ``Brain``."""
    brain: Brain = field(init=False, repr=False, compare=False)
    """It is made from the other settings."""

    def _make_brain(self) -> Brain:
        checks.fields(self, phases=list_of(checks.instance_of(Phase)), size=checks.optional(_size))
        checks.fields(self, entrance=checks.optional(as_runnable))
        checks.fields(self, contact=checks.optional(checks.instance_of(Contact)))
        checks.fields(self, difficulty=checks.positive, max_pace=checks.positive)
        checks.fields(self, params=_params, triggers=checks.names)
        stats = stats_from(self.health, self.stats)
        if stats is None:
            raise AggroError("A Boss needs health= or stats=, even if the game keeps the count.")
        if self.size is not None and self.radius is not None:
            raise AggroError("Give a Boss a size or a radius, not both.")
        _check_order(self.phases, stats.health)
        states = [state for index in range(len(self.phases)) for state in self._states(index)]
        if self.entrance is not None:
            entrance = Shielded(self._in_phase(self.entrance, 0))
            states.insert(0, State("enter", entrance, to={self.phases[0].name: "done"}))
        own = {"phase": 0, "phase_time": 0, "pace": 1, "difficulty": self.difficulty}
        if taken := sorted(own.keys() & dict(self.params).keys()):
            raise AggroError(f"A Boss has its own parameter {taken[0]!r}. Rename yours.")
        return Brain(*states, params={**dict(self.params), **own}, triggers=self.triggers)

    def _states(self, index: int) -> list[State]:
        """A phase's state and, if it dives, two more. A dive is finished before a phase ends."""
        phase, number = self.phases[index], index + 1
        exits, dive = self._exits(index), phase.dive
        move: Runnable = Idle() if phase.move is None else Repeat(phase.move)
        if dive is not None:
            move = LineUp(move, dive.degrees, 1.0 if dive.to > dive.back else -1.0)
        if isinstance(phase.attacks, Attacks):
            move = Parallel(move, phase.attacks, until="any")
        if dive is None:
            return [State(phase.name, self._in_phase(move, number), to=exits)]
        is_first = not any(earlier.dive for earlier in self.phases[:index])
        down, up = ("dive", "climb") if is_first else (f"{phase.name} dive", f"{phase.name} climb")
        attack: Any = [] if dive.attack is None else [dive.attack]
        diving = Sequence(FlyTo(y=dive.to, haste=dive.haste), *attack)
        climbing = Sequence(FlyTo(y=dive.back, haste=dive.haste), Quicken(dive.quicken))
        return [
            State(phase.name, self._in_phase(move, number), to=[*exits, (down, "done")]),
            State(down, self._in_phase(diving, number), to={up: "done"}),
            State(up, self._in_phase(climbing, number), to={phase.name: "done"}),
        ]

    def _exits(self, index: int) -> list[tuple[str, Any]]:
        """A phase's ways out. Later phases come first, so a big hit skips any with no gate."""
        later = self.phases[index + 1 :]
        exits: list[tuple[str, Any]] = [
            (phase.name, f"health <= {phase.health!r}") for phase in later[::-1] if phase.health
        ]
        if later and later[0].after is not None:
            exits.append((later[0].name, f"phase_time >= {later[0].after - 1e-9!r}"))
        if later and later[0].when is not None:
            exits.append((later[0].name, later[0].when))
        return exits

    def _in_phase(self, behavior: Runnable, number: int) -> InPhase:
        """A behavior as it runs in a phase. The entrance is number 0."""
        if self.contact is not None:
            behavior = Parallel(behavior, self.contact, until="any")
        gate = max([p.health or 0.0 for p in self.phases[number:] if p.gated], default=0.0)
        pace = self.phases[number - 1].pace if number else None
        return InPhase(behavior, number, gate, pace or 0.0)

    def _make_navigator(self, level: Level, turning: Turning) -> Navigator:
        navigator = super()._make_navigator(level, turning)
        body = navigator.body
        if self.size is not None:
            body.resize(self.size[0] / 2, self.size[1] / 2, 0.0)
        if self.blocked_by != Layer.NONE:
            return navigator
        body.mask, body.separates = 0, False  # It flies over walls, edges and other enemies.
        return Navigator(body)


def _check_order(phases: abc.Sequence[Phase], health: float) -> None:
    above = f"the boss's health, {health:g}"
    for number, phase in enumerate(phases, 1):
        place = f"Phase {number}, {phase.name!r},"
        has_cue = not (phase.health is None and phase.after is None and phase.when is None)
        if number == 1 and has_cue:
            raise AggroError(f"{place} is where it starts. Take away its health, after and when.")
        if number > 1 and not has_cue:
            raise AggroError(f"{place} would never begin. Give it health=, after= or when=.")
        if phase.health is not None:
            if phase.health >= health:
                raise AggroError(
                    f"{place} is out of order: it begins at {phase.health:g} health, which is not "
                    f"below {above}. List phases from the most health to the least."
                )
            health, above = phase.health, f"phase {number}'s {phase.health:g}"


def _attacks(name: str, value: Any) -> Attacks:
    if isinstance(value, Attacks):
        return value
    attacks = value if isinstance(value, list | tuple) else [value]
    return Attacks(list_of(as_attack)(name, attacks))


def _size(name: str, value: Any) -> tuple[float, float]:
    size = two_numbers(name, value)
    if min(size) <= 0:
        raise AggroError(f"{name} must be a width and a height above 0, not {show(value)}.")
    return size


def _params(name: str, value: Any) -> tuple[Any, ...]:
    """As pairs, which keeps the definition frozen."""
    try:
        return tuple(dict(value).items())
    except (TypeError, ValueError):
        raise AggroError(f"{name} must be a dict, not {show(value)}.") from None
