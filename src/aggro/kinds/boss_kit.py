"""The public names for bosses, bullet patterns and waves."""

from aggro.combat.bullets import Bullets
from aggro.combat.gun import Gun
from aggro.combat.pattern import Bullet, Pattern
from aggro.combat.rhythms import Burst, InTurn, Spiral, Stream, Together
from aggro.combat.shapes import Aimed, Bands, Fan, Ring, Straight
from aggro.combat.waves import Spawn, WaveRunner, Waves
from aggro.core.events import SpawnDue, WaveCleared, WaveStarted

__all__ = [
    "Aimed",
    "Bands",
    "Bullet",
    "Bullets",
    "Burst",
    "Fan",
    "Gun",
    "InTurn",
    "Pattern",
    "Ring",
    "Spawn",
    "SpawnDue",
    "Spiral",
    "Straight",
    "Stream",
    "Together",
    "WaveCleared",
    "WaveRunner",
    "WaveStarted",
    "Waves",
]
