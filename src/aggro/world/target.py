"""``Target``: the stand-in for a player, or for anything else that enemies go after."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from aggro.base import checks
from aggro.base.errors import AggroError
from aggro.base.events import AttackStarted
from aggro.base.place import Place
from aggro.base.status import INSTANT
from aggro.base.vector import Vec
from aggro.behaviors.attacks import Melee
from aggro.bodies.body import Body
from aggro.bodies.turning import Turning
from aggro.combat.actor import Actor
from aggro.combat.stats import Stats
from aggro.combat.swing import Swing
from aggro.crowd.crowd import Crowd
from aggro.space.layers import EDGE, Layer
from aggro.state.declaration import Facts, declare
from aggro.state.facts import (
    Nested,
    given,
)

TARGET_TURNING = Turning("snap", None, None, int(Layer.SOLID) | EDGE)


class Target(Actor):
    """Something for enemies to go after, such as the player.

    ``world.add_target`` makes one, and the game moves it by setting ``position``.
    """

    __slots__ = ("_combo", "_crowd", "_melee", "_own_size", "_queued", "_visibility", "_weapon")

    def __init__(
        self, crowd: Crowd, body: Body, seed: int, stats: Stats | None, team: str, tag: str,
        melee: Melee | None,
    ) -> None:  # fmt: skip
        super().__init__(body, crowd.axes, crowd.spawned, seed, stats, team, tag)
        self._crowd, self._melee = crowd, melee
        self._weapon = None if melee is None else melee._weapon()
        self._own_size = body.half_w > 0.0
        self._combo = Swing()
        self._queued = False
        self._visibility = 1.0
        body.owned = False

    def _put(self, at: Any) -> None:
        body, place = self._body, self._crowd.place
        sized = self._crowd.read(place, at, "position", 0.0, 0.0)
        if not sized or self._own_size:
            place.resize(body.half_w, body.half_h, body.rounding)
        body.way_x, body.way_y = place.x - body.x, place.y - body.y
        body.copy_from(place)

    @property
    def knockback(self) -> Vec:
        """How many units blows pushed it in the last ``world.step``, for the game to apply."""
        body = self._body
        return self._axes.vec(body.moved_x, body.moved_y, 0.0, body.spatial)

    @property
    def visibility(self) -> float:
        """How fast it fills a ``Meter``: 1 at first. Lower it for darkness or crouching."""
        return self._visibility

    @visibility.setter
    def visibility(self, value: float) -> None:
        self._visibility = checks.not_negative("visibility", value)

    def attack(self) -> None:
        """Swing at the enemies in reach. Attacking during one blow of a combo chains the next."""
        if self._weapon is None:
            raise AggroError("This target has no attack. Pass attack=Melee(...) to add_target.")
        if not self.alive or self.stunned:
            return
        if self._swing is not None:
            self._queued = True
        elif self._clock >= self._combo.ready_at - INSTANT:
            self._start_blow(self._clock)

    def signal(self, name: str) -> None:
        """Tell an attack with ``timing="animation"`` of its "hit" or "done"."""
        self._signal_swing(name, ())

    def _start_blow(self, moment: float) -> None:
        if self._weapon is not None:
            self._queued, self._swing = False, self._combo
            self._combo.start(self._weapon, moment)
            self._emit(AttackStarted(self, None, self._combo.blow, self._weapon.windup))

    def _tick(self, dt: float, enemies: Iterable[Actor]) -> None:
        self._clock += dt
        self._drift(dt)
        swing, weapon, melee = self._swing, self._weapon, self._melee
        if swing is None or weapon is None or melee is None:
            return
        if swing.lands(weapon, self._clock):
            power = weapon.power(self._vitals)
            for enemy in enemies:
                if weapon.reaches(self._body, enemy._body) and self._is_open_to(enemy._body):
                    self._strike(enemy, enemy._body, power, melee.knockback, melee.stun)
        if swing.ends(weapon, self._clock):
            if self._queued and swing.blow < weapon.combo:
                self._start_blow(swing.due)
            else:
                self._interrupt()

    def _drift(self, dt: float) -> None:
        """Add up any knock-back. The body itself stays where the game put it."""
        body = self._body
        if body._shove_left > 0.0:
            body.begin()
            body.finish(dt)
            body.moved_x += body.step_x
            body.moved_y += body.step_y
            body.step_x = body.step_y = 0.0

    def _is_open_to(self, other: Place) -> bool:
        here = self._body.vec(self._axes)
        return bool(self._crowd.level.line_of_sight(here, other.vec(self._axes), layers="wall"))

    def __repr__(self) -> str:
        return f"<Target {self._id} {self._tag!r} at {tuple(self.position)}>"


def _make_target(cls: type, crowd: Crowd, attack: Melee | None) -> Target:
    return Target(crowd, Body(TARGET_TURNING, crowd.level._paths), 0, None, "", "", attack)


def _after_load(target: Target, facts: Facts) -> None:
    if target._swing is not None:
        target._swing = target._combo


declare(
    Target,
    {
        "attack": given("_melee"),
        "combo": Nested("_combo"),
        "blow_queued": "_queued",
        "has_own_size": "_own_size",
        "visibility": "_visibility",
    },
    name="Target",
    make=_make_target,
    given=("crowd", "attack"),
    loaded=_after_load,
    not_state=("_melee", "_weapon"),
)
