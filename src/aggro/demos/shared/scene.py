"""What every demo is: a simulation that takes controls, and a way to draw it."""

from __future__ import annotations

from abc import ABC, abstractmethod
from array import array
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, ClassVar

from aggro import Enemy, Event, World
from aggro.base.polygon import Point

if TYPE_CHECKING:
    import pygame

    from aggro.demos.shared.scenery import Camera

DT = 1 / 60
"""The seconds that pass in one ``Scene.update``."""


def points_in(buffer: memoryview) -> list[list[float]]:
    """List the rows of a buffer such as ``world.positions``."""
    return buffer.tolist()  # type: ignore[return-value]


def columns_in(buffer: memoryview) -> tuple[list[float], list[float]]:
    """A buffer's xs and ys. A list for each row of a horde would keep setting off the collector."""
    numbers = array("d", buffer.tobytes()).tolist()
    return numbers[::2], numbers[1::2]


@dataclass(frozen=True)
class Controls:
    """What a person or a bot is doing during one step.

    ``x`` and ``y`` run from -1 to 1, rightward and down the screen. Keys go by pygame's names,
    such as "space" and "x", except that both shift keys are "shift".
    """

    x: float = 0.0
    y: float = 0.0
    held: frozenset[str] = frozenset()
    pressed: frozenset[str] = frozenset()
    """The keys that went down since the last step."""


class Scene(ABC):
    """A subclass is made with ``seed=``, and sets ``world``. Drawing never changes the game."""

    title: str = "aggro"
    size: ClassVar[tuple[int, int]] = (960, 640)
    keys: ClassVar[Mapping[str, str]] = {}
    """Each key and what it does, for the strip along the bottom of the screen."""
    headless_seconds: ClassVar[float] = 30.0
    """How long a run with no window lasts, if it isn't told."""

    world: World
    camera: Camera
    """What the scene is seen through, if it scrolls or is scaled."""
    outcome: str | None = None
    """Setting it to "won" or "lost" ends the scene."""
    verdict: str = ""
    """A line for the banner that is then shown."""
    overlay: bool = False
    """Whether to show what the enemies are thinking. Tab switches it."""
    hidden_parts: frozenset[str] = frozenset()
    """The parts of the overlay that are switched off."""

    @abstractmethod
    def update(self, controls: Controls) -> Iterable[Event]:
        """Let ``DT`` pass. Returns the events, to be counted."""

    @abstractmethod
    def bot(self) -> Controls:
        """What a computer player does now."""

    @abstractmethod
    def draw(self, screen: pygame.Surface) -> None:
        """Paint the whole screen. The overlay, the keys and any banner are added afterwards."""

    def view(self) -> tuple[Point, float]:
        """The ``offset`` and ``scale`` that line ``aggro.draw`` up with the picture."""
        camera = getattr(self, "camera", None)
        return (camera.offset, camera.scale) if camera else ((0.0, 0.0), 1.0)

    def overlaid(self) -> World | Iterable[Enemy]:
        """The enemies that the overlay shows."""
        return self.world

    def states(self) -> Iterable[str]:
        """The state of each enemy."""
        return [enemy.state for enemy in self.world.enemies]

    def checksum(self) -> str:
        """A digest of the simulation."""
        return self.world.checksum()

    def timings(self) -> Mapping[str, str]:
        """What it has timed. This is printed beside the summary, which is the same on each run."""
        return {}

    def report(self) -> Mapping[str, Any]:
        """The scene's own fields for the summary, such as a score."""
        return {}
