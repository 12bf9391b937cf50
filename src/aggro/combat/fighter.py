"""``Fighter``: a body that can strike and be hurt. An enemy is one, and so is a target."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from aggro.base.errors import BrainError, show, suggest
from aggro.base.events import Died, Event, Hit, Hurt
from aggro.base.numeric import sqrt
from aggro.base.place import Place, place_of
from aggro.base.random import Random
from aggro.base.status import INSTANT
from aggro.base.tuples import new_tuple
from aggro.base.vector import Vec
from aggro.bodies.body import Body
from aggro.combat.swing import Swing
from aggro.combat.vitals import Vitals
from aggro.state.declaration import Theirs, declare, slot
from aggro.state.facts import Inline, Nested, blank, events


class Handle:
    """The base of ``Enemy`` and ``Target``: a public object that hides a ``Fighter``."""

    __slots__ = ("__weakref__", "_fighter")

    def __init__(self, fighter: Fighter) -> None:
        self._fighter, fighter.actor = fighter, self


def fighter_of(actor: Handle) -> Fighter:
    return actor._fighter


class Fighter:
    """``actor`` is the ``Enemy`` or ``Target`` that stands for it, in events and in users' code."""

    __slots__ = (
        "actor", "axes", "body", "clock", "data", "dead", "events", "id", "interruptions", "random",
        "removed", "stunned_until", "swing", "tag", "team", "vitals",
    )  # fmt: skip

    def __init__(self, body: Body, number: int, seed: int) -> None:
        self.body, self.axes, self.id = body, body.space.axes, number
        self.actor: Any = None
        self.data: Any = None
        self.random = Random(seed)
        self.vitals: Vitals | None = None
        self.team = self.tag = ""
        self.clock = self.stunned_until = 0.0
        self.interruptions = 0  # This counts stuns, so that a behavior can tell that there was one.
        self.dead = self.removed = False
        self.swing: Swing | None = None  # The attack under way.
        self.events: list[Event] | None = None  # The events that the game has yet to be given.

    @property
    def alive(self) -> bool:
        return not (self.dead or self.removed)

    @property
    def invulnerable(self) -> bool:
        return self.vitals is not None and self.vitals.is_invulnerable(self.clock)

    @property
    def stunned(self) -> bool:
        return self.clock < self.stunned_until - INSTANT

    def pose(self) -> str:
        if self.dead:
            return "dead"
        if self.swing is not None:
            return "attack"
        flinching = self.vitals is not None and self.clock < self.vitals.flinch_until
        return "hurt" if flinching or self.clock < self.stunned_until else self.body.pose()

    def put(self, at: Any) -> None:
        """Move at once to a point, rect or sprite that the game gives."""
        raise NotImplementedError

    def locate(self, thing: Any, name: str) -> Place:
        """Where an enemy, a target or one of the game's own objects is."""
        if isinstance(thing, Handle):
            return fighter_of(thing).body
        return place_of(thing, self.axes, name)

    def emit(self, event: Event) -> None:
        if self.events is None:
            self.events = [event]
        else:
            self.events.append(event)

    def signal_swing(self, name: str, others: Sequence[str]) -> None:
        known = [*others, "hit", "done"]
        if name not in known:
            raise BrainError(f"There is no signal {show(name)}. {suggest(name, known)}")
        if self.swing is not None:
            self.swing.signaled |= name == "hit"
            self.swing.ended |= name == "done"

    def strike(
        self, victim: Any, place: Place, power: float, knockback: float, stun: float, name: str
    ) -> None:
        """Land a blow, and emit a ``Hit``. Only an ``Enemy`` or a ``Target`` loses health here."""
        where = place.vec(self.axes)
        if isinstance(victim, Handle):
            other = fighter_of(victim)
            if other.team == self.team or other.dead or other.removed:
                return
            power = other.take_blow(power, self.actor, self.body, knockback, stun)
        self.emit(new_tuple(Hit, (self.actor, victim, power, where, name)))

    def take_blow(
        self, power: float, source: Any, origin: Place, knockback: float, stun: float
    ) -> float:
        """Be hit with this strength, through its defense. Returns the damage."""
        vitals = self.vitals
        if stun > 0.0 and (vitals is None or not vitals.is_invulnerable(self.clock)):
            self.stun(stun)
        damage = power if vitals is None else vitals.damage_from(power, self.random)
        lost = self.suffer(damage, source, origin, knockback, "blow")
        return power if vitals is None else lost

    def suffer(
        self, amount: float, source: Any, origin: Place | None, knockback: float, cause: str
    ) -> float:
        """Apply damage and knock-back, and return the health lost. All damage comes here."""
        body, vitals = self.body, self.vitals
        if self.dead or self.removed:
            return 0.0
        self.alert(origin, cause)
        if vitals is not None and vitals.is_invulnerable(self.clock):
            return 0.0
        dx = dy = 0.0
        if origin is not None:
            dx, dy = origin.x - body.x, origin.y - body.y
        if knockback > 0.0 and (dx != 0.0 or dy != 0.0):
            scale = knockback / sqrt(dx * dx + dy * dy)
            body.shove(-dx * scale, -dy * scale)
        if vitals is None:
            return 0.0
        if dx * body.facing_x + dy * body.facing_y < 0.0 and vitals.stats.from_behind != 1.0:
            amount *= vitals.stats.from_behind
            body.set_facing(dx, dy)
        lost = vitals.take(amount, self.clock)
        if lost > 0.0:
            self.emit(Hurt(self.actor, lost, self._overhead(), source, cause))
            if vitals.health == 0.0:
                self.die(source)
        return lost

    def _overhead(self) -> Vec:
        body = self.body
        top = body.y if self.axes.y_is_height else body.y + self.axes.up * body.half_h
        return self.axes.vec(body.x, top, body.z + body.above, body.spatial)

    def stun(self, seconds: float) -> None:
        self.stunned_until = max(self.stunned_until, self.clock + seconds)
        self.interruptions += 1
        self.interrupt()

    def die(self, source: Any) -> None:
        self.dead = True
        self.emit(Died(self.actor, self.body.vec(self.axes), source))
        self.shut_down()

    def alert(self, origin: Place | None, cause: str) -> None:
        """Notice being attacked."""

    def interrupt(self) -> None:
        """Cancel the attack under way."""
        if self.swing is not None:
            self.swing.cancel()
            self.swing = None

    def shut_down(self) -> None:
        """Let go of all that it was doing, once it is dead or removed."""
        self.interrupt()
        body = self.body
        body.step_x = body.step_y = body.step_z = body.way_x = body.way_y = body.way_z = 0.0


declare(
    Fighter,
    {
        **{name: name for name in ("id", "team", "tag", "clock", "dead", "removed")},
        "random": Inline("random"),
        "stunned_until": "stunned_until",
        "stuns": "interruptions",
        "body": Nested("body"),
        "vitals": Nested("vitals", blank(Vitals)),
        "swing": Nested("swing", lambda _: Swing()),
        "events": events("events"),
        "data": slot("data", Theirs),
    },
    not_state=("actor", "axes", "data"),
    not_summed=("events", "swing"),
    shallow=("tag", "team"),
    parts=("body", "random"),
)
