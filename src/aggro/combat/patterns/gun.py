"""``Gun``: fires a pattern for something that is not an aggro enemy, such as the player."""

from __future__ import annotations

from typing import Any

from aggro.base import checks
from aggro.base.events import Shot
from aggro.base.place import Place, place_of
from aggro.base.protocols import PlaceLike
from aggro.base.random import Random
from aggro.base.trig import cos, sin
from aggro.combat.patterns.pattern import Aim, Pattern, a_pattern, run_on, shots_between
from aggro.level.level import Level, space_of
from aggro.state.declaration import COPYING, construct, declare
from aggro.state.facts import Nested, blank, given, link

_LONGEST_STEP = 0.25


class Gun:
    """One run of a pattern. It faces ``angle`` degrees, and its shots name ``shooter``.

    A shot hurts any ``team`` but its own.
    """

    __slots__ = (
        "_axes", "_clock", "_last_target", "_level", "_pattern", "_seed", "angle", "shooter",
        "team",
    )  # fmt: skip
    __reduce__, __setstate__, __deepcopy__ = COPYING

    def __init__(
        self, level: Level, pattern: Pattern, *, team: str = "enemy", angle: float = 0.0,
        shooter: Any = None, seed: int = 0,
    ) -> None:  # fmt: skip
        checks.instance_of(Level)("Gun's level", level)
        self._level, self._axes = level, space_of(level).axes
        self._pattern = a_pattern("Gun's pattern", pattern)
        self.team, self.angle = checks.text("team", team), checks.number("angle", angle)
        self.shooter = shooter
        self._seed = Random(seed).bits()
        self._clock = -1.0  # How much of the pattern has been fired; less than 0 before it starts.
        self._last_target: Place | None = None

    @property
    def done(self) -> bool:
        """Whether the pattern has fired its last shot."""
        return self._clock >= self._pattern.seconds

    def fire(self, dt: float, at: PlaceLike, target: PlaceLike | None = None) -> list[Shot]:
        """The shots that fall due in the next ``dt`` seconds, at most 0.25."""
        elapsed = checks.not_negative("dt", dt)
        axes, angle = self._axes, checks.number("angle", self.angle)
        origin = place_of(at, axes, "at")
        aimed_at = None if target is None else place_of(target, axes, "target")
        last, velocity = self._last_target, (0.0, 0.0)
        if aimed_at is not None and last is not None and elapsed:
            velocity = (aimed_at.x - last.x) / elapsed, (aimed_at.y - last.y) / elapsed
        facing = (cos(angle), sin(angle) * axes.up)
        aim = Aim(axes, origin, facing, aimed_at, velocity, self.shooter, self.team)
        since, self._last_target = self._clock, aimed_at
        self._clock = run_on(since, min(elapsed, _LONGEST_STEP))
        return shots_between(self._pattern, since, self._clock, self._seed, aim)

    def __repr__(self) -> str:
        progress = "done" if self.done else f"{max(self._clock, 0.0):.2f} s in"
        return f"<Gun of team {self.team!r} with a {type(self._pattern).__name__}, {progress}>"


declare(
    Gun,
    {
        "level": given("_level"),
        "pattern": given("_pattern"),
        "team": "team",
        "angle": "angle",
        "shooter": link("shooter"),
        "seed": "_seed",
        "clock": "_clock",
        "last_target": Nested("_last_target", blank(Place)),
    },
    name="Gun",
    make=lambda cls, level, pattern: construct(cls, Gun, level, pattern),
    given=("level", "pattern"),
    not_state=("_axes", "_level", "_pattern"),
    shallow=("shooter",),
)
