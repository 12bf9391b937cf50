"""Enemy AI for Python games."""

from importlib import import_module as _import_module
from typing import TYPE_CHECKING, Any

from aggro.core.status import Status
from aggro.errors import AggroError, AggroWarning, BrainError, FileError
from aggro.geometry import trig as _trig

__version__ = "0.1.0"

compiled: bool = not _trig.__file__.endswith((".py", ".pyc"))
"""True in the compiled build."""

DONE, FAILED = Status.DONE, Status.FAILED

# These load on first use, so that a game pays only for the parts that it needs.
_LAZY = {
    "behaviors.attacks": "Melee Ranged",
    "behaviors.barrage": "Attacks Contact Fire Shielded Summon",
    "behaviors.composites": (
        "Cooldown HighestScore Parallel Repeat Selector Sequence Until WeightedRandom When"
    ),
    "behaviors.duty": "GoTo Idle Patrol Return Wait Wander",
    "behaviors.flying": "FlyPath FlyTo Orbit Sweep",
    "behaviors.pursuit": "Chase Dash Flee Investigate KeepDistance Search",
    "behaviors.roaming": "Pace Roam",
    "behaviors.tactics": "FindShot TakeCover",
    "brain.behavior": "Behavior Kept",
    "brain.brain": "Brain State",
    "brain.enemy": "Enemy",
    "brain.enemy_type": "EnemyType",
    "combat.bullets": "Bullets",
    "combat.gun": "Gun",
    "combat.pattern": "Bullet Pattern",
    "combat.rhythms": "Burst InTurn Spiral Stream Together",
    "combat.shapes": "Aimed Bands Fan Ring Straight",
    "combat.stats": "Stats",
    "combat.waves": "Spawn WaveRunner Waves",
    "core.events": (
        "Arrived AttackStarted Died Event Hit Hurt Shot SpawnDue Spawned Spotted StateChanged "
        "Telegraphed WaveCleared WaveStarted"
    ),
    "core.intent": "Intent",
    "crowd.squad": "Informed Squad",
    "formats.enemies": "load_enemies",
    "formats.maps": "load_level",
    "formats.saves": "load_state save_state",
    "geometry.vector": "Vec",
    "kinds.boss": "Boss Dive Phase",
    "kinds.guard": "Guard",
    "kinds.walker": "Walker",
    "level.layers": "Layer",
    "level.level": "Level Path RayHit",
    "level.markers": "Marker",
    "motion.legs": "Legs",
    "motion.platformer": "PlatformerBody",
    "motion.route": "Route",
    "senses.hearing": "Heard",
    "senses.meter": "Meter",
    "senses.shapes": "Circle Cone Strip",
    "tools.checker": "check",
    "tools.drawing": "draw",
    "tools.playtests": "playtest",
    "tools.recorder": "Recorder",
    "world.noise": "make_noise",
    "world.target": "Target",
    "world.world": "World",
}

if TYPE_CHECKING:
    from aggro.behaviors.attacks import Melee, Ranged
    from aggro.behaviors.barrage import Attacks, Contact, Fire, Shielded, Summon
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
    from aggro.behaviors.flying import FlyPath, FlyTo, Orbit, Sweep
    from aggro.behaviors.pursuit import Chase, Dash, Flee, Investigate, KeepDistance, Search
    from aggro.behaviors.roaming import Pace, Roam
    from aggro.behaviors.tactics import FindShot, TakeCover
    from aggro.brain.behavior import Behavior, Kept
    from aggro.brain.brain import Brain, State
    from aggro.brain.enemy import Enemy
    from aggro.brain.enemy_type import EnemyType
    from aggro.combat.bullets import Bullets
    from aggro.combat.gun import Gun
    from aggro.combat.pattern import Bullet, Pattern
    from aggro.combat.rhythms import Burst, InTurn, Spiral, Stream, Together
    from aggro.combat.shapes import Aimed, Bands, Fan, Ring, Straight
    from aggro.combat.stats import Stats
    from aggro.combat.waves import Spawn, WaveRunner, Waves
    from aggro.core.events import (
        Arrived,
        AttackStarted,
        Died,
        Event,
        Hit,
        Hurt,
        Shot,
        SpawnDue,
        Spawned,
        Spotted,
        StateChanged,
        Telegraphed,
        WaveCleared,
        WaveStarted,
    )
    from aggro.core.intent import Intent
    from aggro.crowd.squad import Informed, Squad
    from aggro.formats.enemies import load_enemies
    from aggro.formats.maps import load_level
    from aggro.formats.saves import load_state, save_state
    from aggro.geometry.vector import Vec
    from aggro.kinds.boss import Boss, Dive, Phase
    from aggro.kinds.guard import Guard
    from aggro.kinds.walker import Walker
    from aggro.level.layers import Layer
    from aggro.level.level import Level, Path, RayHit
    from aggro.level.markers import Marker
    from aggro.motion.legs import Legs
    from aggro.motion.platformer import PlatformerBody
    from aggro.motion.route import Route
    from aggro.senses.hearing import Heard
    from aggro.senses.meter import Meter
    from aggro.senses.shapes import Circle, Cone, Strip
    from aggro.tools.checker import check
    from aggro.tools.drawing import draw
    from aggro.tools.playtests import playtest
    from aggro.tools.recorder import Recorder
    from aggro.world.noise import make_noise
    from aggro.world.target import Target
    from aggro.world.world import World
else:

    def __getattr__(name: str) -> Any:
        for module, names in _LAZY.items():
            if name in names.split():
                globals()[name] = getattr(_import_module(f"aggro.{module}"), name)
                return globals()[name]
        raise AttributeError(f"module 'aggro' has no attribute {name!r}")

    def __dir__() -> list[str]:
        return list(__all__)


__all__ = [
    "DONE",
    "FAILED",
    "AggroError",
    "AggroWarning",
    "Aimed",
    "Arrived",
    "AttackStarted",
    "Attacks",
    "Bands",
    "Behavior",
    "Boss",
    "Brain",
    "BrainError",
    "Bullet",
    "Bullets",
    "Burst",
    "Chase",
    "Circle",
    "Cone",
    "Contact",
    "Cooldown",
    "Dash",
    "Died",
    "Dive",
    "Enemy",
    "EnemyType",
    "Event",
    "Fan",
    "FileError",
    "FindShot",
    "Fire",
    "Flee",
    "FlyPath",
    "FlyTo",
    "GoTo",
    "Guard",
    "Gun",
    "Heard",
    "HighestScore",
    "Hit",
    "Hurt",
    "Idle",
    "InTurn",
    "Informed",
    "Intent",
    "Investigate",
    "KeepDistance",
    "Kept",
    "Layer",
    "Legs",
    "Level",
    "Marker",
    "Melee",
    "Meter",
    "Orbit",
    "Pace",
    "Parallel",
    "Path",
    "Patrol",
    "Pattern",
    "Phase",
    "PlatformerBody",
    "Ranged",
    "RayHit",
    "Recorder",
    "Repeat",
    "Return",
    "Ring",
    "Roam",
    "Route",
    "Search",
    "Selector",
    "Sequence",
    "Shielded",
    "Shot",
    "Spawn",
    "SpawnDue",
    "Spawned",
    "Spiral",
    "Spotted",
    "Squad",
    "State",
    "StateChanged",
    "Stats",
    "Status",
    "Straight",
    "Stream",
    "Strip",
    "Summon",
    "Sweep",
    "TakeCover",
    "Target",
    "Telegraphed",
    "Together",
    "Until",
    "Vec",
    "Wait",
    "Walker",
    "Wander",
    "WaveCleared",
    "WaveRunner",
    "WaveStarted",
    "Waves",
    "WeightedRandom",
    "When",
    "World",
    "check",
    "compiled",
    "draw",
    "load_enemies",
    "load_level",
    "load_state",
    "make_noise",
    "playtest",
    "save_state",
]
