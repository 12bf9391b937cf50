"""The engines' vectors, rects and colors, which are kept, and their sprites, which are not."""

from __future__ import annotations

from array import array
from collections.abc import Mapping, MutableSequence
from typing import Any

from aggro.base.axes import Axes
from aggro.base.errors import AggroError, show
from aggro.base.place import place_of
from aggro.state.containers import decode_fields, encode_fields
from aggro.state.encoding import Codec, Decoder, Encoder
from aggro.state.libraries import imported, loaded

# Each of these classes is made by calling it with the numbers that it iterates over.
_BY_MODULE = {
    "pygame": ["Vector2", "Vector3", "Rect", "FRect", "Color"],
    "pyglet.math": ["Vec2", "Vec3", "Vec4", "Quaternion"],
    "arcade.types": ["Rect", "Color"],
    "ursina.vec2": ["Vec2"],
    "ursina.vec3": ["Vec3"],
    "ursina.vec4": ["Vec4"],
    "ursina.color": ["Color"],
    "panda3d.core": [
        *(f"L{s}{n}{t}" for s in ("Vector", "Point", "VecBase") for n in "234" for t in "fdi"),
        *(f"L{s}{t}" for s in ("Quaternion", "Rotation", "Orientation") for t in "fd"),
    ],
}
_CLASSES = {
    f"{module.partition('.')[0]}.{name}": (module, name)
    for module, names in _BY_MODULE.items()
    for name in names
}
_ENTITIES = (
    ("pygame.sprite", "Sprite"),
    ("pyglet.sprite", "Sprite"),
    ("arcade", "BasicSprite"),
    ("panda3d.core", "NodePath"),  # Ursina's Entity is one of these.
)


def engine_name(cls: type) -> str | None:
    """What a save calls an engine's vector, rect or color, such as ``"pygame.Rect"``."""
    name = f"{str(cls.__module__).partition('.')[0]}.{cls.__name__}"
    return name if name in _CLASSES and loaded(*_CLASSES[name]) is cls else None


def engine_class(name: str) -> Any:
    if name not in _CLASSES:
        raise AggroError(f"there is no built-in or engine's type called {show(name)}.")
    return imported(*_CLASSES[name])


def is_entity(cls: type) -> bool:
    """Whether this class is, or inherits from, an engine's sprite or node."""
    return any(loaded(*entity) in cls.__mro__ for entity in _ENTITIES)


def is_sprite(value: Any) -> bool:
    """Whether a value that no codec takes is a live thing of the game's, to be linked to."""
    if is_entity(type(value)):
        return True
    # A container of two numbers would pass for a point, but it is data, which must not be lost.
    containers = (Mapping, MutableSequence, tuple, bytes, array, memoryview)
    if isinstance(value, (*containers, loaded("numpy", "ndarray") or ())):
        return False
    try:
        place_of(value, Axes("down"), "at")
    except Exception:  # The game's own properties may raise anything.
        return False
    return True


def _encode(encoder: Encoder, value: Any) -> list[Any]:
    data: list[Any] = [engine_name(type(value)), encoder.each(value)]
    if attributes := getattr(value, "__dict__", None):
        data.append(encode_fields(encoder, attributes.items()))
    return data


def _decode(decoder: Decoder, data: list[Any]) -> Any:
    value = engine_class(data[0])(*decoder.decode(data[1]))
    if len(data) > 2:
        vars(value).update(decode_fields(decoder, data[2]))
    return value


ENGINE = Codec("engine", lambda value: bool(engine_name(type(value))), _encode, _decode, True)
