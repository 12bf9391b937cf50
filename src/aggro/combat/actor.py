"""``Actor``: the public members that an ``Enemy`` and a ``Target`` have in common."""

from __future__ import annotations

from typing import Any

from aggro.base import checks
from aggro.base.intent import facing_vec
from aggro.base.place import place_of
from aggro.base.protocols import PlaceLike, PointLike
from aggro.base.status import INSTANT
from aggro.base.trig import cos, sin
from aggro.base.vector import Vec
from aggro.combat.fighter import Handle
from aggro.state.declaration import COPYING, declare
from aggro.state.facts import Inline


class Actor(Handle):
    """``data`` is free for the game to use, such as for its sprite."""

    __slots__ = ()

    __reduce__, __setstate__, __deepcopy__ = COPYING

    @property
    def data(self) -> Any:
        """Whatever the game keeps here."""
        return self._fighter.data

    @data.setter
    def data(self, value: Any) -> None:
        self._fighter.data = value

    @property
    def id(self) -> int:
        """A number that no other on its level, or in its world, has had."""
        return self._fighter.id

    @property
    def team(self) -> str:
        """Blows and bullets don't hurt their own team."""
        return self._fighter.team

    @property
    def tag(self) -> str:
        """What a kind's ``targets`` calls it."""
        return self._fighter.tag

    @property
    def position(self) -> Vec:
        """The center of its body. Set it to a point, rect or sprite to put it there."""
        return self._fighter.body.vec(self._fighter.axes)

    @position.setter
    def position(self, at: PlaceLike) -> None:
        self._fighter.put(at)

    def position_at(self, blend: float) -> Vec:
        """Its position between the last step's start (0) and end (1). See ``World.blend``."""
        body, back = self._fighter.body, 1.0 - checks.number("blend", blend)
        x, y = body.x - body.step_x * back, body.y - body.step_y * back
        return self._fighter.axes.vec(x, y, body.z - body.step_z * back, body.spatial)

    @property
    def size(self) -> Vec:
        """The width and height of its body, in the level's units."""
        return Vec(2.0 * self._fighter.body.half_w, 2.0 * self._fighter.body.half_h)

    @property
    def facing(self) -> Vec:
        """The unit vector that it looks along. Set it to a direction, or an angle in degrees."""
        body, axes = self._fighter.body, self._fighter.axes
        return facing_vec(axes, body.facing_x, body.facing_y, body.pitch, body.spatial)

    @facing.setter
    def facing(self, direction: PointLike | float) -> None:
        if hasattr(direction, "__len__"):
            way = place_of(direction, self._fighter.axes, "facing")
            self._fighter.body.set_facing(way.x, way.y)
        else:
            angle = checks.number("facing", direction)
            self._fighter.body.set_facing(cos(angle), sin(angle) * self._fighter.axes.up)

    @property
    def angle(self) -> float:
        """``facing`` in degrees from +x, anticlockwise on the screen."""
        return self._fighter.axes.angle(self._fighter.body.facing_x, self._fighter.body.facing_y)

    @property
    def pose(self) -> str:
        """For the animation: idle, move, jump, fall, attack, hurt or dead."""
        return self._fighter.pose()

    @property
    def blow(self) -> int:
        """The number of the blow being swung, from 1, or 0 if there is none."""
        return 0 if self._fighter.swing is None else self._fighter.swing.blow

    @property
    def alive(self) -> bool:
        """False once it has died or been removed."""
        return self._fighter.alive

    @property
    def health(self) -> float | None:
        """Its health, or None if it has none declared."""
        return None if self._fighter.vitals is None else self._fighter.vitals.health

    @property
    def max_health(self) -> float | None:
        """The health that it started with, or None if it has none declared."""
        return None if self._fighter.vitals is None else self._fighter.vitals.stats.health

    @property
    def invulnerable(self) -> bool:
        """Whether it can't be hurt at present."""
        return self._fighter.invulnerable

    @property
    def blinked_out(self) -> bool:
        """Whether to skip drawing it in this frame. See ``Stats.blink``."""
        vitals = self._fighter.vitals
        if vitals is None or not vitals.stats.blink or not self.alive:
            return False
        left = vitals.safe_until - self._fighter.clock - INSTANT
        turns = (vitals.stats.invulnerable_for - left) // vitals.stats.blink
        return bool(left > 0.0 and turns % 2 == 0)

    @property
    def stunned(self) -> bool:
        """Whether a stun is still on it."""
        return self._fighter.stunned

    def hurt(
        self, amount: float, source: Any = None, *, knockback: float = 0.0, cause: str = "blow"
    ) -> float:
        """Take ``amount`` points from ``source``, a place or someone. Returns the health lost.

        ``knockback`` is how far it is thrown, in the level's units. With no health declared, it
        only alerts.
        """
        amount = checks.not_negative("amount", amount)
        knockback, cause = checks.not_negative("knockback", knockback), checks.text("cause", cause)
        origin = None if source is None else self._fighter.locate(source, "source")
        return self._fighter.suffer(amount, source, origin, knockback, cause)

    def heal(self, amount: float) -> None:
        """Regain health, up to the most that it can have. The dead stay dead."""
        amount = checks.not_negative("amount", amount)
        if self._fighter.vitals is not None:
            self._fighter.vitals.heal(amount)

    def stun(self, seconds: float) -> None:
        """Cancel its attack and stop it for ``seconds``. Its senses and cooldowns run on."""
        self._fighter.stun(checks.not_negative("seconds", seconds))

    def remove(self) -> None:
        """Take it out of the game, cleaning up whatever it was doing."""
        if not self._fighter.removed:
            self._fighter.removed = True
            self._fighter.shut_down()


declare(Actor, {"id": Inline("_fighter")})
