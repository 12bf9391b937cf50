"""The public names for bosses, bullet patterns and waves."""

from aggro.behaviors.barrage import Attacks, Contact, Fire, Shielded, Summon
from aggro.behaviors.flying import FlyPath, FlyTo, Orbit, Sweep
from aggro.combat.blink import blinked_out
from aggro.combat.bullets import Bullets
from aggro.combat.gun import Gun
from aggro.combat.pattern import Bullet, Pattern
from aggro.combat.rhythms import Burst, InTurn, Spiral, Stream, Together
from aggro.combat.shapes import Aimed, Bands, Fan, Ring, Straight
from aggro.combat.waves import Spawn, WaveRunner, Waves
from aggro.core.events import SpawnDue, Spawned, Telegraphed, WaveCleared, WaveStarted
from aggro.kinds.boss import Boss, Dive, Phase

__all__ = [
    "Aimed",
    "Attacks",
    "Bands",
    "Boss",
    "Bullet",
    "Bullets",
    "Burst",
    "Contact",
    "Dive",
    "Fan",
    "Fire",
    "FlyPath",
    "FlyTo",
    "Gun",
    "InTurn",
    "Orbit",
    "Pattern",
    "Phase",
    "Ring",
    "Shielded",
    "Spawn",
    "SpawnDue",
    "Spawned",
    "Spiral",
    "Straight",
    "Stream",
    "Summon",
    "Sweep",
    "Telegraphed",
    "Together",
    "WaveCleared",
    "WaveRunner",
    "WaveStarted",
    "Waves",
    "blinked_out",
]
