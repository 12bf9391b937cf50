"""Enemy AI for Python games."""

from aggro.errors import AggroError, AggroWarning, BrainError, FileError
from aggro.geometry import trig as _trig
from aggro.geometry.vector import Vec
from aggro.level.layers import Layer
from aggro.level.level import Level, Path, RayHit
from aggro.level.markers import Marker

__version__ = "0.1.0"

compiled: bool = not _trig.__file__.endswith((".py", ".pyc"))
"""True in the compiled build."""

__all__ = [
    "AggroError",
    "AggroWarning",
    "BrainError",
    "FileError",
    "Layer",
    "Level",
    "Marker",
    "Path",
    "RayHit",
    "Vec",
    "compiled",
]
