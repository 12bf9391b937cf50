"""The codecs of Python's own containers and constants."""

from __future__ import annotations

from array import array
from base64 import b64decode, b64encode
from collections import deque
from collections.abc import Callable, Mapping
from typing import Any

from aggro.errors import AggroError, show
from aggro.geometry.vector import Vec
from aggro.state.encoding import Codec, Decoder, Encoder

_ARRAY_TYPES = frozenset("bBhHiIqQfd")  # These are the same size everywhere.


def exactly(cls: type) -> Callable[[Any], bool]:
    return lambda value: type(value) is cls


def encode_pairs(encoder: Encoder, mapping: Mapping[Any, Any]) -> list[Any]:
    return [
        [encoder.encode(key, step := _step_to(key)), encoder.encode(each, step)]
        for key, each in mapping.items()
    ]


def _step_to(key: Any) -> str:
    return f'["{key}"]' if type(key) is str else f"[{show(key)}]"


def _encode_set(encoder: Encoder, items: Any) -> list[Any]:
    return sorted(encoder.each(items), key=repr)


def _decode_array(decoder: Decoder, data: list[Any]) -> Any:
    if data[0] not in _ARRAY_TYPES:
        raise AggroError(f"there is no array of type {show(data[0])}.")
    return array(data[0], decoder.decode(data[1]))


CONTAINERS = (
    Codec("tuple", exactly(tuple), Encoder.each, lambda d, items: tuple(d.decode(items))),
    Codec("vec", exactly(Vec), Encoder.each, lambda d, items: Vec(*d.decode(items))),
    Codec("dict", exactly(dict), encode_pairs, lambda d, pairs: dict(d.decode(pairs)), True),
    Codec("set", exactly(set), _encode_set, lambda d, items: set(d.decode(items)), True),
    Codec("frozenset", exactly(frozenset), _encode_set, lambda d, data: frozenset(d.decode(data))),
    Codec(
        "bytes", exactly(bytes), lambda _, raw: b64encode(raw).decode(), lambda _, t: b64decode(t)
    ),
    Codec(
        "deque",
        exactly(deque),
        lambda e, items: [items.maxlen, e.each(items)],
        lambda d, data: deque(d.decode(data[1]), data[0]),
        True,
    ),
    Codec(
        "array",
        lambda value: type(value) is array and value.typecode in _ARRAY_TYPES,
        lambda e, numbers: [numbers.typecode, e.each(numbers)],
        _decode_array,
        True,
    ),
)
