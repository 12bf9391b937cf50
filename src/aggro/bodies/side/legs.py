"""``Legs``: how a body runs, jumps and falls, seen from the side."""

from __future__ import annotations

from dataclasses import KW_ONLY, dataclass
from typing import Any, Literal

from aggro.base import checks
from aggro.base.errors import AggroError, show
from aggro.bodies.side.stride import JumpArc, Stride
from aggro.definitions.declaration import definition

_LONGEST_RISE = 15.0  # Seconds. Past this, the numbers are surely in different units.
_FASTEST_FPS = 1000.0
_MOST_JUMPS = 8


def _cost(settings: dict[str, Any]) -> int:
    """Making legs tries a jump, frame by frame."""
    fps = settings.get("fps")
    return 100 + (int(2 * fps) if isinstance(fps, int | float) and 0 < fps <= 1000 else 0)


@definition(cost=_cost)
@dataclass(frozen=True)
class Legs:
    """Speeds in units a second, and ``gravity`` in units a second squared. All are positive.

    ``air_control`` is the share of ``run`` that is left in the air. ``jump=0`` never jumps.

    >>> round(Legs(run=150, jump=600, gravity=1800).height)
    100
    """

    run: float
    """Its top speed along the ground, in units a second."""
    jump: float
    """Its upward speed as it leaves the ground, in units a second."""
    gravity: float
    air_control: float = 1.0
    _: KW_ONLY
    jumps: int = 1
    """How many it can make before it lands: 2 is a double jump. Each sets its speed to ``jump``."""
    quick_fall: float = 0.0
    """Adds ``max(0, quick_fall - abs(vertical speed))`` to gravity, which cuts the hang short."""
    held_jump: float = 0.0
    """Units a second squared upward, while the jump is held and the body is rising."""
    max_fall: float | None = None
    """The top falling speed, in units a second."""
    climb: float | None = None
    """Units a second on ladders: half of ``run`` unless it is given. 0 keeps off them."""
    stopping_distance: float = 0.0
    """How many units the game's own physics lets the body coast from a full run."""
    fps: float | None = None
    """Frames a second of the game's own physics, if it moves in frames. See ``per_frame``."""
    gravity_first: bool = True
    """With ``fps``, whether a frame adds gravity before it moves."""
    whole_pixels: bool | Literal["move"] = False
    """With ``fps``, how the game rounds its moves. See ``per_frame``."""

    def __post_init__(self) -> None:
        checks.fields(
            self,
            run=checks.not_negative,
            jump=_not_negative_jump,
            jumps=_as_jumps,
            gravity=checks.positive,
            air_control=checks.not_negative,
            quick_fall=checks.not_negative,
            held_jump=checks.not_negative,
            max_fall=checks.optional(checks.positive),
            climb=checks.optional(checks.not_negative),
            stopping_distance=checks.not_negative,
            fps=checks.optional(_frame_rate),
            gravity_first=checks.flag,
            whole_pixels=_rounding,
        )
        if self.fps is None and (self.whole_pixels or not self.gravity_first):
            raise AggroError(
                "Legs' whole_pixels and gravity_first need frames. Use Legs.per_frame(fps, ...)."
            )
        pull = self.gravity + self.quick_fall
        if self.held_jump >= pull:
            raise AggroError(
                f"Legs' held_jump is {self.held_jump:g}, so a held jump would never come down. "
                f"Keep it under gravity plus quick_fall, which is {pull:g}."
            )
        if Stride(self, -1.0).rise_time(True, _LONGEST_RISE) >= _LONGEST_RISE:
            raise AggroError(
                f"With jump={self.jump:g} and gravity={self.gravity:g}, a jump would rise for over "
                f"{_LONGEST_RISE:g} seconds. If these are per frame, use Legs.per_frame(fps, ...)."
            )

    @classmethod
    def per_frame(
        cls, fps: float, run: float, jump: float, gravity: float, air_control: float = 1.0, *,
        gravity_first: bool = True, whole_pixels: bool | Literal["move"] = False,
        max_fall: float | None = None, held_jump: float = 0.0, climb: float | None = None,
        stopping_distance: float = 0.0, jumps: int = 1,
    ) -> Legs:  # fmt: skip
        """A game's own frame-stepped physics, from its own numbers, which are all per frame.

        ``gravity_first`` says whether a frame adds gravity before it moves, as Arcade does.
        ``whole_pixels`` is True for ``rect.y += vy`` on an integer rect, which rounds the position
        down, and ``"move"`` for ``rect.move_ip(0, vy)`` or ``int(vy)``, which round toward zero.

        >>> Legs.per_frame(60, run=5, jump=11, gravity=0.75, whole_pixels=True).height
        81.0
        """
        fps = _frame_rate("Legs' fps", fps)

        def speed(name: str, value: Any) -> float:
            return checks.not_negative(f"Legs' {name}", value) * fps

        return cls(
            speed("run", run),
            _not_negative_jump("Legs' jump", jump) * fps,
            checks.positive("Legs' gravity", gravity) * fps * fps,
            air_control,
            held_jump=speed("held_jump", held_jump) * fps,
            max_fall=None if max_fall is None else speed("max_fall", max_fall),
            climb=None if climb is None else speed("climb", climb),
            stopping_distance=stopping_distance,
            jumps=jumps,
            fps=fps,
            gravity_first=gravity_first,
            whole_pixels=whole_pixels,
        )

    @classmethod
    def from_height(
        cls, run: float, height: float, seconds: float, air_control: float = 1.0, *,
        held_height: float | None = None, max_fall: float | None = None,
        climb: float | None = None, stopping_distance: float = 0.0, jumps: int = 1,
    ) -> Legs:  # fmt: skip
        """Legs whose jump peaks at ``height`` after ``seconds``, or at ``held_height`` if held."""
        height = checks.positive("Legs' height", height)
        seconds = checks.positive("Legs' seconds", seconds)
        held = height if held_height is None else checks.number("Legs' held_height", held_height)
        if held < height:
            raise AggroError(f"Legs' held_height is {held:g}. Use at least the height, {height:g}.")
        jump = 2.0 * height / seconds
        gravity = jump / seconds
        return cls(
            run, jump, gravity, air_control, held_jump=gravity * (1.0 - height / held),
            max_fall=max_fall, climb=climb, stopping_distance=stopping_distance, jumps=jumps,
        )  # fmt: skip

    @property
    def height(self) -> float:
        """How many units high a jump goes. With ``whole_pixels``, this is for y pointing down."""
        return JumpArc(Stride(self, -1.0), self.jump, False).apex

    @property
    def held_height(self) -> float:
        """How many units high a jump goes if it is held all the way."""
        return JumpArc(Stride(self, -1.0), self.jump, True).apex


def _not_negative_jump(name: str, value: Any) -> float:
    if checks.number(name, value) < 0:
        raise AggroError(
            f"{name} is {show(value)}. It is a speed upward whichever way y points, so use "
            f"{-float(value):g}."
        )
    return float(value)


def _as_jumps(name: str, value: Any) -> int:
    if not 1 <= checks.whole(name, value) <= _MOST_JUMPS:
        raise AggroError(
            f"{name} is {show(value)}. Use 1 for a plain jump, 2 for a double jump, and at most "
            f"{_MOST_JUMPS}. For legs that never jump, use jump=0."
        )
    return int(value)


def _frame_rate(name: str, value: Any) -> float:
    if not 1.0 <= checks.number(name, value) <= _FASTEST_FPS:
        raise AggroError(f"{name} must be from 1 to {_FASTEST_FPS:g} frames, not {show(value)}.")
    return float(value)


def _rounding(name: str, value: Any) -> Any:
    if not isinstance(value, bool) and value != "move":
        raise AggroError(f'{name} must be True, False or "move", not {show(value)}.')
    return value
