"""Enemy AI for Python games."""

from importlib import import_module as _import_module
from typing import TYPE_CHECKING, Any

from aggro.behaviors.attacks import Melee, Ranged
from aggro.behaviors.composites import (
    Cooldown,
    HighestScore,
    Parallel,
    Repeat,
    Selector,
    Sequence,
    Until,
    WeightedRandom,
    When,
)
from aggro.behaviors.duty import GoTo, Idle, Patrol, Return, Wait, Wander
from aggro.behaviors.pursuit import Chase, Dash, Flee, Investigate, KeepDistance, Search
from aggro.behaviors.roaming import Pace, Roam
from aggro.brain.behavior import Behavior, Kept
from aggro.brain.brain import Brain, State
from aggro.brain.enemy import Enemy
from aggro.brain.enemy_type import EnemyType
from aggro.combat.stats import Stats
from aggro.core.events import Arrived, AttackStarted, Died, Hit, Hurt, Shot, Spotted, StateChanged
from aggro.core.intent import Intent
from aggro.core.status import Status
from aggro.errors import AggroError, AggroWarning, BrainError, FileError
from aggro.geometry import trig as _trig
from aggro.geometry.vector import Vec
from aggro.kinds.guard import Guard
from aggro.kinds.walker import Walker
from aggro.level.layers import Layer
from aggro.level.level import Level, Path, RayHit
from aggro.level.markers import Marker
from aggro.motion.legs import Legs
from aggro.motion.platformer import PlatformerBody
from aggro.motion.route import Route
from aggro.senses.shapes import Circle, Cone, Strip
from aggro.world.target import Target
from aggro.world.world import World

__version__ = "0.1.0"

compiled: bool = not _trig.__file__.endswith((".py", ".pyc"))
"""True in the compiled build."""

DONE, FAILED = Status.DONE, Status.FAILED

# Formats and tools are loaded on first use, so that a game that needs neither pays for neither.
_LAZY = {"draw": "aggro.tools.drawing", "load_level": "aggro.formats.maps"}

if TYPE_CHECKING:
    from aggro.formats.maps import load_level
else:

    def __getattr__(name: str) -> Any:
        if name not in _LAZY:
            raise AttributeError(f"module 'aggro' has no attribute {name!r}")
        globals()[name] = getattr(_import_module(_LAZY[name]), name)
        return globals()[name]


__all__ = [
    "DONE",
    "FAILED",
    "AggroError",
    "AggroWarning",
    "Arrived",
    "AttackStarted",
    "Behavior",
    "Brain",
    "BrainError",
    "Chase",
    "Circle",
    "Cone",
    "Cooldown",
    "Dash",
    "Died",
    "Enemy",
    "EnemyType",
    "FileError",
    "Flee",
    "GoTo",
    "Guard",
    "HighestScore",
    "Hit",
    "Hurt",
    "Idle",
    "Intent",
    "Investigate",
    "KeepDistance",
    "Kept",
    "Layer",
    "Legs",
    "Level",
    "Marker",
    "Melee",
    "Pace",
    "Parallel",
    "Path",
    "Patrol",
    "PlatformerBody",
    "Ranged",
    "RayHit",
    "Repeat",
    "Return",
    "Roam",
    "Route",
    "Search",
    "Selector",
    "Sequence",
    "Shot",
    "Spotted",
    "State",
    "StateChanged",
    "Stats",
    "Status",
    "Strip",
    "Target",
    "Until",
    "Vec",
    "Wait",
    "Walker",
    "Wander",
    "WeightedRandom",
    "When",
    "World",
    "compiled",
    "load_level",
]
