"""``EnemyType``: the frozen definition that a kind's enemies share."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, fields
from functools import cached_property
from importlib import import_module
from typing import TYPE_CHECKING, Any, Literal

from aggro.base import checks
from aggro.base.errors import AggroError
from aggro.base.protocols import PlaceLike, PointLike
from aggro.bodies.turning import Turning
from aggro.brain.behavior import Runnable
from aggro.brain.brain import Brain, as_brain
from aggro.combat.stats import Stats, stats_from
from aggro.crowd.crowd import crowd_of
from aggro.definitions.declaration import Plain, definition
from aggro.enemy import declaration  # noqa: F401  It declares the state of an Enemy.
from aggro.enemy.blueprint import Blueprint
from aggro.enemy.enemy import Enemy
from aggro.level.level import Level, ground_of, navigation_of, space_of
from aggro.level.route import Route
from aggro.navigation.navigator import Navigator
from aggro.perception.meter import Meter, as_reaction
from aggro.perception.senses import Circle, Sense, as_senses
from aggro.space.layers import WRITTEN_LAYERS, Layer, Layers, as_layers

if TYPE_CHECKING:
    from aggro.bodies.cell_body import CellBody

_UNLIMITED = Circle(checks.LARGEST)
_as_level = checks.instance_of(Level)


@definition(
    role="kind",
    hints={
        "extra": Mapping[str, Plain],
        "blocked_by": WRITTEN_LAYERS,
        "avoids": WRITTEN_LAYERS | None,
    },
)
@dataclass(frozen=True, kw_only=True, repr=False)
class EnemyType:
    """A kind of enemy: its senses, its body and its brain. Speeds are in units a second."""

    brain: Brain | Runnable
    """A brain, or one behavior or script to run for good."""
    speed: float | None = None
    """Units a second, for behaviors that aren't given their own."""
    chase_speed: float | None = None
    """The same, for those that hurry. It is ``speed`` if not given."""
    radius: float | None = None
    """The body's size, in the level's units. If not given, it is that of the game's rect."""
    height: float | None = None
    """How tall it is in 3D. On a mesh it is guessed, if not given, from where it spawns."""
    origin: Literal["center", "feet"] = "center"
    """Where in its height its position is."""
    max_drop: float | None = None
    """How far it will drop off a ledge of a mesh: one of the level's steps if not given."""
    moving: Literal["slide", "snap", "steer", "grid"] = "slide"
    """Go straight while turning, face the goal at once, go only along the facing, or go from one
    cell's center to the next."""
    diagonal: bool = False
    """With ``moving="grid"``, whether it has eight directions, and not four."""
    turn_rate: float | None = None
    """Degrees a second: 720 if neither this nor ``turn_ease`` is given."""
    turn_ease: float | None = None
    """Each frame closes ``1 - exp(-turn_ease * dt)`` of the angle."""
    blocked_by: Layers = Layer.SOLID
    """The layers that its body can't enter."""
    avoids: Layers | None = None
    """The layers that it won't walk on: hazards if not given, unless it can cross fences."""
    opens_doors: bool = False
    """Whether it plans through a shut door, and stops to open it."""
    separation: bool = True
    """Whether it keeps apart from other enemies."""
    sight: Sense | Sequence[Sense] | None = _UNLIMITED
    """One sense or several. It sees all round with no limit if not given, and None is blind."""
    targets: str | Iterable[str] | None = None
    """The tags that it looks for, most wanted first. None is any."""
    reaction: float | Meter = 0.0
    """Seconds that a target must stay in view before it is noticed, or a ``Meter`` to fill."""
    hearing: bool | float = False
    """Whether it hears noises, or how keenly: at 2 they carry twice as far to it."""
    give_up_after: float = 5.0
    """Seconds that it remembers a target that it no longer sees."""
    leash: float | None = None
    """How far it may stray from where it left its route or post before it is ``leashed``.

    That is in the level's units.
    """
    health: float | None = None
    """Short for ``stats=Stats(health)``."""
    stats: Stats | None = None
    """Its health, strength and defense."""
    team: str = "enemy"
    """Blows and bullets don't hurt their own team."""
    tag: str = "enemy"
    """What another kind's ``targets`` calls it."""
    max_dt: float = 0.25
    """The longest frame that it will simulate, in seconds."""
    extra: Mapping[str, Any] = field(default_factory=dict, hash=False)
    """The game's own values, such as its loot: numbers, flags, text, and lists or dicts of them."""

    def __post_init__(self) -> None:
        amount, maybe = checks.not_negative, checks.optional(checks.not_negative)
        checks.fields(self, speed=maybe, chase_speed=maybe, radius=maybe, leash=maybe)
        checks.fields(self, turn_rate=maybe, turn_ease=checks.optional(checks.positive))
        checks.fields(self, moving=checks.one_of("slide", "snap", "steer", "grid"))
        checks.fields(self, diagonal=checks.flag, blocked_by=as_layers)
        if self.diagonal and self.moving != "grid":
            raise AggroError('diagonal=True is for moving from cell to cell. Add moving="grid".')
        checks.fields(self, height=checks.optional(checks.positive), max_drop=maybe)
        checks.fields(self, origin=checks.one_of("center", "feet"))
        checks.fields(self, avoids=checks.optional(as_layers))
        checks.fields(self, opens_doors=checks.flag, separation=checks.flag)
        checks.fields(self, sight=as_senses, targets=checks.optional(checks.names))
        checks.fields(self, reaction=as_reaction, give_up_after=amount, max_dt=checks.positive)
        checks.fields(self, team=checks.text, tag=checks.text, extra=checks.plain_dict)
        if not isinstance(self.hearing, bool):
            checks.fields(self, hearing=amount)
        stats_from(self.health, self.stats)
        # These are loaded here so that no frame waits for them.
        import_module("aggro.enemy.orders")
        if self.moving == "grid":
            import_module("aggro.enemy.turns")
        object.__setattr__(self, "brain", as_brain("brain", self._make_brain()))

    def __repr__(self) -> str:
        """Only the settings that differ from their defaults, as there are so many."""
        given = [
            f"{each.name}={value!r}"
            for each in fields(self)
            if each.repr and (value := getattr(self, each.name)) not in (each.default, {})
        ]
        return f"{type(self).__name__}({', '.join(given)})"

    def __getstate__(self) -> dict[str, Any]:
        return {each.name: getattr(self, each.name) for each in fields(self)}

    def _make_brain(self) -> Brain | Runnable:
        return self.brain

    def _usual_speed(self) -> float:
        """For a kind that isn't given one. A negative speed stands for none."""
        return -1.0

    def _make_navigator(self, level: Level, turning: Turning) -> Navigator:
        """A navigator for a new body, which has the kind's own size if it has one."""
        if self.moving == "grid":
            return navigation_of(level).cell_navigator(self._make_cell_body(level, turning))
        navigation, radius, height = navigation_of(level), self.radius or 0.0, self.height or 0.0
        body = navigation.body(turning, self)
        body.resize(radius, radius, radius)
        body.below = 0.0 if self.origin == "feet" else 0.5 * height
        body.above = height - body.below
        return navigation.navigator(body)

    def _make_cell_body(self, level: Level, turning: Turning) -> CellBody:
        from aggro.bodies.cell_body import CellBody

        if ground_of(level).has_floors:
            raise AggroError('A mesh has no cells for moving="grid". Use another way of moving.')
        body, half = CellBody(turning, space_of(level), self.diagonal), level.tile / 2.0
        if self.radius and self.radius > half:
            raise AggroError(
                f'radius is {self.radius:g}, but with moving="grid" a body must fit in a cell. '
                f"Use at most {half:g}, or leave it out to fill the cell."
            )
        body.resize(self.radius or half, self.radius or half, self.radius or 0.0)
        return body

    def _prepare(self, level: Level) -> None:
        navigator = self._blueprint.new_navigator(level)
        navigator.body.keeps_off |= navigator.body.space.dangers(navigator.body.avoids)
        navigator.prepare()

    @cached_property
    def _blueprint(self) -> Blueprint:
        return Blueprint(self, self._usual_speed(), self._make_navigator)

    def spawn(
        self,
        level: Level,
        at: PlaceLike,
        *,
        route: Route | Iterable[PlaceLike] | str | None = None,
        facing: PointLike | float | None = None,
        seed: int | None = None,
        data: Any = None,
    ) -> Enemy:
        """Make an enemy at a point, rect or sprite. One that is in a wall is moved out of it.

        ``route`` is a ``Route``, a list of points to loop, or the name of the level's markers.
        ``facing`` is a direction or an angle; if not given, it faces along its route. ``data``
        is the game's own, such as its sprite, and is kept as ``enemy.data``.
        """
        return self._blueprint.spawn(
            crowd_of(_as_level("level", level)), at, route, facing, seed, data
        )
