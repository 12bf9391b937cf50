"""``Target``: the stand-in for a player, or for anything else that enemies go after."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from aggro.base import checks
from aggro.base.errors import AggroError, show
from aggro.base.events import AttackStarted
from aggro.base.numeric import INFINITY, sqrt
from aggro.base.place import Place
from aggro.base.status import INSTANT
from aggro.base.vector import Vec
from aggro.behaviors.attacks import Melee
from aggro.bodies.body import Body
from aggro.bodies.turning import Turning
from aggro.combat.actor import Actor
from aggro.combat.fighter import Fighter
from aggro.combat.swing import Swing
from aggro.crowd.crowd import Crowd
from aggro.level.level import ground_of
from aggro.navigation.navigator import Navigator
from aggro.space.layers import EDGE, Layer, mask_of
from aggro.state.declaration import Facts, declare
from aggro.state.facts import Nested, given

_TURNING = Turning("snap", None, None)


class Target(Actor):
    """Something for enemies to go after, such as the player.

    ``world.add_target`` makes one, and the game moves it by setting ``position``.
    """

    __slots__ = ("_player",)

    def __init__(self, player: Player) -> None:
        super().__init__(player)
        self._player = player

    @property
    def knockback(self) -> Vec:
        """How many units blows pushed it in the last ``world.step``, for the game to apply."""
        body = self._player.body
        return self._player.axes.vec(body.moved_x, body.moved_y, 0.0, body.spatial)

    @property
    def visibility(self) -> float:
        """How fast it fills a ``Meter``: 1 at first. Lower it for darkness or crouching."""
        return self._player.visibility

    @visibility.setter
    def visibility(self, value: float) -> None:
        self._player.visibility = checks.not_negative("visibility", value)

    @property
    def height(self) -> float | None:
        """How tall it is in 3D, or None if that isn't known. Lower it to crouch behind cover."""
        return self._player.height or None

    @height.setter
    def height(self, value: float | None) -> None:
        self._player.stand(0.0 if value is None else checks.positive("height", value))

    def attack(self) -> None:
        """Swing at the enemies in reach. Attacking during one blow of a combo chains the next."""
        self._player.attack()

    def signal(self, name: str) -> None:
        """Tell an attack with ``timing="animation"`` of its "hit" or "done"."""
        self._player.signal_swing(name, ())

    def __repr__(self) -> str:
        return f"<Target {self.id} {self.tag!r} at {tuple(self.position)}>"


class Player(Fighter):
    """The fighter behind a ``Target``. The game moves its body, and tells it when to attack."""

    __slots__ = (
        "_queued", "_was_at", "combo", "crowd", "has_own_size", "height", "melee", "visibility",
        "weapon",
    )  # fmt: skip

    def __init__(self, crowd: Crowd, radius: float, melee: Melee | None) -> None:
        body = Body(_TURNING, ground_of(crowd.level))
        body.resize(radius, radius, radius)
        body.mask = body.keeps_off = mask_of(Layer.SOLID) | EDGE
        body.owned = False
        super().__init__(body, crowd.spawned, crowd.next_seed())
        self.crowd, self.melee, self.has_own_size = crowd, melee, radius > 0.0
        self.weapon = None if melee is None else melee._weapon()
        self.combo, self._queued, self.visibility = Swing(), False, 1.0
        self.height = 0.0  # 0 stands for none.
        self._was_at: tuple[float, ...] = ()  # Its place and size at the last step.

    def put(self, at: Any) -> None:
        body, place = self.body, self.crowd.place
        sized = self.crowd.read(place, at, "position", 0.0, 0.0)
        if not sized or self.has_own_size:
            place.resize(body.half_w, body.half_h, body.rounding)
        if body.space.has_floors and not place.spatial:
            raise AggroError(f"On a mesh, a target's position needs three numbers, not {show(at)}.")
        body.way_x, body.way_y = place.x - body.x, place.y - body.y
        body.copy_from(place)
        self.stand(self.height)

    def stand(self, height: float) -> None:
        """Be this tall. On a mesh, one with no height is given a likely one."""
        body = self.body
        body.space.give_height(body, height or -1.0)
        self.height = height or body.above + body.below

    def has_risen(self) -> bool:
        """Whether it has moved up or down since the last ``take_drift``."""
        return bool(self._was_at) and self._was_at[2] != self.body.z

    def take_drift(self) -> float:
        """How far it has moved since the last call. It is infinite if it is new, or resized."""
        body, was = self.body, self._was_at
        self._was_at = now = (body.x, body.y, body.z, body.half_w, body.half_h, body.rounding)
        if was[3:] != now[3:]:
            return INFINITY
        dx, dy, dz = now[0] - was[0], now[1] - was[1], now[2] - was[2]
        return sqrt(dx * dx + dy * dy + dz * dz)

    def attack(self) -> None:
        if self.weapon is None:
            raise AggroError("This target has no attack. Pass attack=Melee(...) to add_target.")
        if not self.alive or self.stunned:
            return
        if self.swing is not None:
            self._queued = True
        elif self.clock >= self.combo.ready_at - INSTANT:
            self._start_blow(self.clock)

    def _start_blow(self, moment: float) -> None:
        if self.weapon is not None:
            self._queued, self.swing = False, self.combo
            self.combo.start(self.weapon, moment)
            windup, name = self.weapon.windup, self.weapon.name
            self.emit(AttackStarted(self.actor, None, self.combo.blow, windup, name))

    def tick(self, dt: float, enemies: Iterable[Fighter]) -> None:
        self.clock += dt
        self._drift(dt)
        swing, weapon, melee = self.swing, self.weapon, self.melee
        if swing is None or weapon is None or melee is None:
            return
        if swing.lands(weapon, self.clock):
            power = weapon.power(self.vitals)
            for enemy in enemies:
                if weapon.reaches(self.body, enemy.body) and self.is_open_to(enemy.body):
                    knockback, stun = melee.knockback, melee.stun
                    self.strike(enemy.actor, enemy.body, power, knockback, stun, melee.name)
        if swing.ends(weapon, self.clock):
            if self._queued and swing.blow < weapon.combo:
                self._start_blow(swing.due)
            else:
                self.interrupt()

    def _drift(self, dt: float) -> None:
        """Add up any knock-back. The body itself stays where the game put it."""
        body = self.body
        if body.shove_left > 0.0:
            body.settle()
            body.begin()
            Navigator(body).finish(dt)
            body.moved_x += body.step_x
            body.moved_y += body.step_y
            body.step_x = body.step_y = 0.0

    def is_open_to(self, other: Place) -> bool:
        return self.body.space.is_open_to(self.body, other, mask_of(Layer.WALL))

    def after_load(self, facts: Facts) -> None:
        self.swing = self.swing and self.combo


def player_of(target: Target) -> Player:
    return target._player


declare(
    Player,
    {
        "crowd": given("crowd"),
        "attack": given("melee"),
        "combo": Nested("combo"),
        "blow_queued": "_queued",
        "has_own_size": "has_own_size",
        "visibility": "visibility",
        "height": "height",
    },
    loaded=Player.after_load,
    not_state=("weapon", "crowd", "melee"),
    shallow=("_was_at",),
)
declare(
    Target,
    name="Target",
    make=lambda _, crowd, attack: Target(Player(crowd, 0.0, attack)),
    given=("crowd", "attack"),
    not_state=("_player",),
)
