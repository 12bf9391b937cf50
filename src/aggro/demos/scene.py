"""What every demo is: a simulation that takes controls, and a way to draw it."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, ClassVar

from aggro.base.events import Event
from aggro.base.polygon import Point
from aggro.enemy.enemy import Enemy
from aggro.world.world import World

if TYPE_CHECKING:
    import pygame

DT = 1 / 60
"""The seconds that pass in one ``Scene.update``."""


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
        return (0.0, 0.0), 1.0

    def overlaid(self) -> World | Iterable[Enemy]:
        """Those that the overlay shows."""
        return self.world

    def states(self) -> Iterable[str]:
        """The state of each enemy."""
        return [enemy.state for enemy in self.world.enemies]

    def checksum(self) -> str:
        """A digest of the simulation."""
        return self.world.checksum()

    def report(self) -> Mapping[str, Any]:
        """Fields of its own, to add to the summary."""
        return {}
