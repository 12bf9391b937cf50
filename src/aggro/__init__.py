"""Enemy AI for Python games."""

from functools import partial as _partial
from importlib import import_module as _import_module
from typing import TYPE_CHECKING, Any

from aggro.base import trig as _trig
from aggro.base.errors import AggroError, AggroWarning, BrainError, FileError
from aggro.base.public import CLASSES as _CLASSES
from aggro.base.status import Status
from aggro.base.version import VERSION as _VERSION

__version__ = _VERSION

compiled: bool = not _trig.__file__.endswith((".py", ".pyc"))
"""True in the compiled build."""

DONE, FAILED = Status.DONE, Status.FAILED

# These load on first use, so that a game pays only for the parts that it needs.
_LAZY = {
    "behaviors.attack_rotation": "Attacks",
    "behaviors.attacks": "Melee Ranged",
    "behaviors.chase": "Chase Dash",
    "behaviors.composites": "HighestScore Parallel Selector Sequence WeightedRandom",
    "behaviors.contact": "Contact Shielded",
    "behaviors.decorators": "Cooldown Repeat Until When",
    "level.door": "Door",
    "level.platform": "Platform",
    "behaviors.crawl": "Crawl",
    "behaviors.hop": "Hop",
    "behaviors.best_attack": "BestAttack",
    "behaviors.dodge": "Dodge",
    "behaviors.flank": "Flank",
    "behaviors.follow": "Follow",
    "behaviors.fire": "Fire",
    "behaviors.flee": "Flee KeepDistance",
    "behaviors.flying": "FlyPath FlyTo Orbit Sweep",
    "behaviors.patrol": "GoTo Patrol Return",
    "behaviors.roam": "Pace Roam",
    "behaviors.search": "Investigate Search",
    "behaviors.summon": "Summon",
    "behaviors.tactics": "FindShot TakeCover",
    "behaviors.wait": "Idle Wait",
    "behaviors.wander": "Wander",
    "brain.behavior": "Behavior Kept",
    "brain.brain": "Brain State",
    "enemy.enemy": "Enemy",
    "enemy.enemy_type": "EnemyType",
    "combat.bullets.bullets": "Bullets",
    "combat.patterns.gun": "Gun",
    "combat.patterns.pattern": "Bullet Pattern",
    "combat.patterns.rhythms": "Burst InTurn Spiral Stream Together",
    "combat.patterns.shapes": "Aimed Bands Fan Ring Straight",
    "combat.stats": "Stats",
    "world.waves": "Spawn WaveRunner Waves",
    "base.events": (
        "Arrived AttackStarted Died DoorOpened Event Hit Hurt LinkCrossed Shot SpawnDue Spawned "
        "Spotted StateChanged Telegraphed WaveCleared WaveStarted"
    ),
    "base.intent": "Intent",
    "crowd.membership": "Informed",
    "crowd.squad": "Squad",
    "formats.enemies": "load_enemies",
    "formats.maps": "load_level",
    "formats.saves": "load_state save_state",
    "base.vector": "Vec",
    "kinds.guard": "Guard",
    "kinds.walker": "Walker",
    "kinds.boss": "Boss Dive Phase",
    "space.layers": "Layer",
    "level.level": "Level Path RayHit",
    "level.markers": "Marker",
    "bodies.side.legs": "Legs",
    "world.platformer_body": "PlatformerBody",
    "level.route": "Route",
    "perception.hearing": "Heard",
    "perception.meter": "Meter",
    "perception.senses": "Circle Cone Sense Strip",
    "tools.checker": "check",
    "tools.overlay.drawing": "draw",
    "tools.playtests": "playtest",
    "tools.recording.recorder": "Recorder",
    "world.noise": "make_noise",
    "world.target": "Target",
    "world.world": "World",
}


def _load(module: str, name: str) -> Any:
    globals()[name] = getattr(_import_module(f"aggro.{module}"), name)
    return globals()[name]


_LOADERS = {
    name: _partial(_load, module, name) for module, names in _LAZY.items() for name in names.split()
}
# No file or save can hold a recorder, and it is slow to load.
_CLASSES.update({n: load for n, load in _LOADERS.items() if n[0].isupper() and n != "Recorder"})
_CLASSES["Status"] = lambda: Status

if TYPE_CHECKING:
    from aggro.base.events import (
        Arrived,
        AttackStarted,
        Died,
        DoorOpened,
        Event,
        Hit,
        Hurt,
        LinkCrossed,
        Shot,
        SpawnDue,
        Spawned,
        Spotted,
        StateChanged,
        Telegraphed,
        WaveCleared,
        WaveStarted,
    )
    from aggro.base.intent import Intent
    from aggro.base.vector import Vec
    from aggro.behaviors.attack_rotation import Attacks
    from aggro.behaviors.attacks import Melee, Ranged
    from aggro.behaviors.best_attack import BestAttack
    from aggro.behaviors.chase import Chase, Dash
    from aggro.behaviors.composites import (
        HighestScore,
        Parallel,
        Selector,
        Sequence,
        WeightedRandom,
    )
    from aggro.behaviors.contact import Contact, Shielded
    from aggro.behaviors.crawl import Crawl
    from aggro.behaviors.decorators import Cooldown, Repeat, Until, When
    from aggro.behaviors.dodge import Dodge
    from aggro.behaviors.fire import Fire
    from aggro.behaviors.flank import Flank
    from aggro.behaviors.flee import Flee, KeepDistance
    from aggro.behaviors.flying import FlyPath, FlyTo, Orbit, Sweep
    from aggro.behaviors.follow import Follow
    from aggro.behaviors.hop import Hop
    from aggro.behaviors.patrol import GoTo, Patrol, Return
    from aggro.behaviors.roam import Pace, Roam
    from aggro.behaviors.search import Investigate, Search
    from aggro.behaviors.summon import Summon
    from aggro.behaviors.tactics import FindShot, TakeCover
    from aggro.behaviors.wait import Idle, Wait
    from aggro.behaviors.wander import Wander
    from aggro.bodies.side.legs import Legs
    from aggro.brain.behavior import Behavior, Kept
    from aggro.brain.brain import Brain, State
    from aggro.combat.bullets.bullets import Bullets
    from aggro.combat.patterns.gun import Gun
    from aggro.combat.patterns.pattern import Bullet, Pattern
    from aggro.combat.patterns.rhythms import Burst, InTurn, Spiral, Stream, Together
    from aggro.combat.patterns.shapes import Aimed, Bands, Fan, Ring, Straight
    from aggro.combat.stats import Stats
    from aggro.crowd.membership import Informed
    from aggro.crowd.squad import Squad
    from aggro.enemy.enemy import Enemy
    from aggro.enemy.enemy_type import EnemyType
    from aggro.formats.enemies import load_enemies
    from aggro.formats.maps import load_level
    from aggro.formats.saves import load_state, save_state
    from aggro.kinds.boss import Boss, Dive, Phase
    from aggro.kinds.guard import Guard
    from aggro.kinds.walker import Walker
    from aggro.level.door import Door
    from aggro.level.level import Level, Path, RayHit
    from aggro.level.markers import Marker
    from aggro.level.platform import Platform
    from aggro.level.route import Route
    from aggro.perception.hearing import Heard
    from aggro.perception.meter import Meter
    from aggro.perception.senses import Circle, Cone, Sense, Strip
    from aggro.space.layers import Layer
    from aggro.tools.checker import check
    from aggro.tools.overlay.drawing import draw
    from aggro.tools.playtests import playtest
    from aggro.tools.recording.recorder import Recorder
    from aggro.world.noise import make_noise
    from aggro.world.platformer_body import PlatformerBody
    from aggro.world.target import Target
    from aggro.world.waves import Spawn, WaveRunner, Waves
    from aggro.world.world import World
else:

    def __getattr__(name: str) -> Any:
        if name in _LOADERS:
            return _LOADERS[name]()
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
    "BestAttack",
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
    "Crawl",
    "Dash",
    "Died",
    "Dive",
    "Dodge",
    "Door",
    "DoorOpened",
    "Enemy",
    "EnemyType",
    "Event",
    "Fan",
    "FileError",
    "FindShot",
    "Fire",
    "Flank",
    "Flee",
    "FlyPath",
    "FlyTo",
    "Follow",
    "GoTo",
    "Guard",
    "Gun",
    "Heard",
    "HighestScore",
    "Hit",
    "Hop",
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
    "LinkCrossed",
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
    "Platform",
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
    "Sense",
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
