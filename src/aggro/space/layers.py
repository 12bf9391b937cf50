"""What a piece of a level is made of."""

from __future__ import annotations

from collections.abc import Sequence
from enum import IntFlag
from typing import Any, Literal

from aggro.base import checks


class Layer(IntFlag):
    """A material, or a mask of several joined with ``|``. Lowercase names work in their place."""

    NONE = 0
    """No layer at all."""
    WALL = 1
    """Blocks bodies and sight."""
    FENCE = 2
    """Blocks bodies but not sight: water, a pit, a table, glass."""
    SMOKE = 4
    """Blocks sight but not bodies: tall grass, a curtain."""
    ITEM = 8
    """A crate or the like. It blocks bodies but not sight, and is no part of the terrain."""
    ONE_WAY = 16
    """A platform that holds a body from above, and lets it through from below."""
    LADDER = 32
    """What a walker can climb."""
    HAZARD = 64
    """Spikes, lava or the like, which enemies keep off."""
    USER_1 = 128
    """Free for the game's own use."""
    USER_2 = 256
    """Free for the game's own use."""
    USER_3 = 512
    """Free for the game's own use."""
    USER_4 = 1024
    """Free for the game's own use."""

    SOLID = WALL | FENCE | ITEM
    """What blocks a body, unless its kind says otherwise."""
    OPAQUE = WALL | SMOKE
    """What blocks sight, unless a sense says otherwise."""
    ALL = 2047
    """Every layer."""


# Marks the outside of a level that has edges. It is in a body's mask, never in a cell.
EDGE = 1 << 15
# Marks a shut door. It counts as a wall, except in the plans of an enemy that opens doors.
DOOR = 1 << 11

Layers = Layer | str | tuple[Layer | str, ...] | list[Layer | str]

_ALL = int(Layer.ALL)
_BY_NAME = {name.lower(): layer for name, layer in Layer.__members__.items()}


def as_layers(name: str, value: Any) -> Layer:
    """A layer, its name or a list of them, as one mask."""
    if isinstance(value, Layer):
        return value if 0 <= value <= _ALL else value & Layer.ALL  # An enum's `&` is slow.
    if not isinstance(value, list | tuple | set | frozenset):
        return _BY_NAME[checks.choice(name, value, _BY_NAME)]
    mask = Layer.NONE
    for each in value:
        checks.instance_of(Layer, str)(f"Each of {name}", each)
        mask |= as_layers(name, each)
    return mask


def mask_of(layers: Any) -> int:
    """Layers as the bits that a ``Space`` is asked about, in which walls include shut doors."""
    mask = int(layers)
    return mask | DOOR if mask & 1 else mask


def layers_of(mask: int) -> Layer:
    """The layers that a game knows these bits as."""
    return Layer(mask & Layer.ALL) | (Layer.WALL if mask & DOOR else Layer.NONE)


_words: Any = Literal
_LayerName = _words[tuple(name.lower() for name in Layer.__members__)]
WRITTEN_LAYERS: Any = _LayerName | Sequence[_LayerName]  # type: ignore[valid-type]
"""The hint for layers as an enemy file writes them."""
