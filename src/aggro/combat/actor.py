"""What enemies and the player's stand-in have in common: a body that can be hurt."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from aggro.base import checks
from aggro.base.axes import Axes
from aggro.base.errors import BrainError, show, suggest
from aggro.base.events import Died, Event, Hit, Hurt
from aggro.base.intent import facing_vec
from aggro.base.numeric import sqrt
from aggro.base.place import Place, place_of
from aggro.base.random import Random
from aggro.base.status import INSTANT
from aggro.base.trig import cos, sin
from aggro.base.tuples import new_tuple
from aggro.base.vector import Vec
from aggro.bodies.body import Body
from aggro.combat.stats import Stats
from aggro.combat.swing import Swing
from aggro.combat.vitals import Vitals
from aggro.state.declaration import COPYING, Theirs, declare, slot
from aggro.state.facts import (
    Inline,
    Nested,
    blank,
    events,
    given,
)


class Actor:
    """``data`` is free for the game to use, such as for its sprite."""

    __slots__ = (
        "__weakref__", "_axes", "_body", "_clock", "_dead", "_events", "_id", "_interruptions",
        "_random", "_removed", "_stunned_until", "_swing", "_tag", "_team", "_vitals", "data",
    )  # fmt: skip
    __reduce__, __setstate__, __deepcopy__ = COPYING

    def __init__(
        self,
        body: Body,
        axes: Axes,
        number: int,
        seed: int,
        stats: Stats | None,
        team: str,
        tag: str,
    ) -> None:
        self._body, self._axes, self._id = body, axes, number
        self._random = Random(seed)
        self._vitals = None if stats is None else Vitals(stats)
        self._team, self._tag = team, tag
        self._clock = self._stunned_until = 0.0
        self._interruptions = 0  # Counts stuns, so that a behavior can tell that there was one.
        self._dead = self._removed = False
        self._swing: Swing | None = None  # The attack under way.
        self._events: list[Event] | None = None  # Waiting to be handed to the game.
        self.data: Any = None

    @property
    def id(self) -> int:
        """A number that no other on its level, or in its world, has had."""
        return self._id

    @property
    def team(self) -> str:
        """Blows and bullets don't hurt their own team."""
        return self._team

    @property
    def tag(self) -> str:
        """What a kind's ``targets`` calls it."""
        return self._tag

    @property
    def position(self) -> Vec:
        """The center of its body. Set it to a point, rect or sprite to put it there."""
        return self._body.vec(self._axes)

    @position.setter
    def position(self, at: Any) -> None:
        self._put(at)

    def _put(self, at: Any) -> None:
        place = place_of(at, self._axes, "position")
        body = self._body
        body.x, body.y, body.z, body.spatial = place.x, place.y, place.z, place.spatial
        body.step_x = body.step_y = body.step_z = 0.0
        body.settle()

    def position_at(self, blend: float) -> Vec:
        """Its position between the last step's start (0) and end (1). See ``World.blend``."""
        body, back = self._body, 1.0 - checks.number("blend", blend)
        x, y, z = (
            body.x - body.step_x * back,
            body.y - body.step_y * back,
            body.z - body.step_z * back,
        )
        return self._axes.vec(x, y, z, body.spatial)

    @property
    def size(self) -> Vec:
        """The width and height of its body, in the level's units."""
        return Vec(2.0 * self._body.half_w, 2.0 * self._body.half_h)

    @property
    def facing(self) -> Vec:
        """The unit vector that it looks along. Set it to a direction, or an angle in degrees."""
        body = self._body
        return facing_vec(self._axes, body.facing_x, body.facing_y, body.pitch, body.spatial)

    @facing.setter
    def facing(self, direction: Any) -> None:
        if hasattr(direction, "__len__"):
            way = place_of(direction, self._axes, "facing")
            self._body.set_facing(way.x, way.y)
        else:
            angle = checks.number("facing", direction)
            self._body.set_facing(cos(angle), sin(angle) * self._axes.up)

    @property
    def angle(self) -> float:
        """``facing`` in degrees from +x, anticlockwise on the screen."""
        return self._axes.angle(self._body.facing_x, self._body.facing_y)

    @property
    def pose(self) -> str:
        """For the animation: idle, move, jump, fall, attack, hurt or dead."""
        return self._pose()

    def _pose(self) -> str:
        if self._dead:
            return "dead"
        if self._swing is not None:
            return "attack"
        flinching = self._vitals is not None and self._clock < self._vitals.flinch_until
        return "hurt" if flinching or self._clock < self._stunned_until else self._body.pose()

    @property
    def blow(self) -> int:
        """The number of the blow being swung, from 1, or 0 if there is none."""
        return 0 if self._swing is None else self._swing.blow

    @property
    def alive(self) -> bool:
        """False once it has died or been removed."""
        return not (self._dead or self._removed)

    @property
    def health(self) -> float | None:
        """Its health, or None if it has none declared."""
        return None if self._vitals is None else self._vitals.health

    @property
    def max_health(self) -> float | None:
        """The health that it started with, or None if it has none declared."""
        return None if self._vitals is None else self._vitals.stats.health

    @property
    def invulnerable(self) -> bool:
        """Whether it can't be hurt at present."""
        return self._vitals is not None and self._vitals.is_invulnerable(self._clock)

    @property
    def blinked_out(self) -> bool:
        """Whether to skip drawing it in this frame. See ``Stats.blink``."""
        vitals = self._vitals
        if vitals is None or not vitals.stats.blink or not self.alive:
            return False
        left = vitals.safe_until - self._clock - INSTANT
        turns = (vitals.stats.invulnerable_for - left) // vitals.stats.blink
        return bool(left > 0.0 and turns % 2 == 0)

    @property
    def stunned(self) -> bool:
        """Whether a stun is still on it."""
        return self._clock < self._stunned_until - INSTANT

    def hurt(
        self, amount: float, source: Any = None, *, knockback: float = 0.0, cause: str = "blow"
    ) -> float:
        """Take ``amount`` points from ``source``, a place or someone. Returns the health lost.

        ``knockback`` is how far it is thrown, in the level's units. With no health declared, it
        only alerts.
        """
        amount = checks.not_negative("amount", amount)
        knockback, cause = checks.not_negative("knockback", knockback), checks.text("cause", cause)
        origin = None if source is None else self._locate(source, "source")
        return self._suffer(amount, source, origin, knockback, cause)

    def heal(self, amount: float) -> None:
        """Regain health, up to the most that it can have. The dead stay dead."""
        amount = checks.not_negative("amount", amount)
        if self._vitals is not None:
            self._vitals.heal(amount)

    def stun(self, seconds: float) -> None:
        """Cancel its attack and stop it for ``seconds``. Its senses and cooldowns run on."""
        seconds = checks.not_negative("seconds", seconds)
        self._stunned_until = max(self._stunned_until, self._clock + seconds)
        self._interruptions += 1
        self._interrupt()

    def remove(self) -> None:
        """Take it out of the game, cleaning up whatever it was doing."""
        if not self._removed:
            self._removed = True
            self._shut_down()

    def _signal_swing(self, name: str, others: Sequence[str]) -> None:
        known = [*others, "hit", "done"]
        if name not in known:
            raise BrainError(f"There is no signal {show(name)}. {suggest(name, known)}")
        if self._swing is not None:
            self._swing.signaled |= name == "hit"
            self._swing.ended |= name == "done"

    def _locate(self, thing: Any, name: str) -> Place:
        if isinstance(thing, Actor):
            return thing._body
        return place_of(thing, self._axes, name)

    def _emit(self, event: Event) -> None:
        if self._events is None:
            self._events = [event]
        else:
            self._events.append(event)

    def _strike(
        self, victim: Any, place: Place, power: float, knockback: float, stun: float
    ) -> None:
        """Land a blow. aggro's own actors are hurt by it; a game's own just hears of it."""
        where = place.vec(self._axes)
        if not isinstance(victim, Actor):
            self._emit(new_tuple(Hit, (self, victim, power, where)))
            return
        other = victim
        if other._team != self._team and not (other._dead or other._removed):
            damage = other._take_blow(power, self, self._body, knockback, stun)
            self._emit(new_tuple(Hit, (self, victim, damage, where)))

    def _take_blow(
        self, power: float, source: Any, origin: Place, knockback: float, stun: float
    ) -> float:
        """Be hit with this strength, through its defense. Returns the damage."""
        vitals = self._vitals
        if stun > 0.0 and (vitals is None or not vitals.is_invulnerable(self._clock)):
            self.stun(stun)
        if vitals is None:
            self._suffer(power, source, origin, knockback, "blow")
            return power
        return self._suffer(
            vitals.damage_from(power, self._random), source, origin, knockback, "blow"
        )

    def _suffer(
        self, amount: float, source: Any, origin: Place | None, knockback: float, cause: str
    ) -> float:
        """The one path by which anyone is hurt."""
        body, vitals = self._body, self._vitals
        if self._dead or self._removed:
            return 0.0
        self._alert(origin, cause)
        if vitals is not None and vitals.is_invulnerable(self._clock):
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
        lost = vitals.take(amount, self._clock)
        if lost > 0.0:
            self._emit(Hurt(self, lost, self._overhead(), source, cause))
            if vitals.health == 0.0:
                self._die(source)
        return lost

    def _overhead(self) -> Vec:
        body = self._body
        top = body.y if self._axes.y_is_height else body.y + self._axes.up * body.half_h
        return self._axes.vec(body.x, top, body.z, body.spatial)

    def _die(self, source: Any) -> None:
        self._dead = True
        self._emit(Died(self, self._body.vec(self._axes), source))
        self._shut_down()

    def _alert(self, origin: Place | None, cause: str) -> None:
        """Notice being attacked."""

    def _interrupt(self) -> None:
        if self._swing is not None:
            self._swing.cancel()
            self._swing = None

    def _shut_down(self) -> None:
        self._interrupt()
        body = self._body
        body.step_x = body.step_y = body.step_z = body.way_x = body.way_y = body.way_z = 0.0


declare(
    Actor,
    {
        "id": "_id",
        "crowd": given("_crowd"),
        "team": "_team",
        "tag": "_tag",
        "clock": "_clock",
        "random": Inline("_random"),
        "dead": "_dead",
        "removed": "_removed",
        "stunned_until": "_stunned_until",
        "stuns": "_interruptions",
        "body": Nested("_body"),
        "vitals": Nested("_vitals", blank(Vitals)),
        "swing": Nested("_swing", lambda _: Swing()),
        "events": events("_events"),
        "data": slot("data", Theirs),
    },
    not_state=("_axes", "_crowd", "data"),
    not_summed=("_events", "_swing"),
    shallow=("_tag", "_team"),
)
