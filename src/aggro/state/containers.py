"""The codecs of Python's own containers and constants."""

from __future__ import annotations

from array import array, typecodes
from base64 import b64decode, b64encode
from collections import ChainMap, Counter, OrderedDict, defaultdict, deque
from collections.abc import Callable, Iterable, Mapping
from typing import Any

from aggro.base.errors import AggroError, show
from aggro.base.vector import Vec
from aggro.state.encoding import Codec, Decoder, Encoder, Refusal, tagged

_LINK = tagged("link", None)


def exactly(cls: type) -> Callable[[Any], bool]:
    return lambda value: type(value) is cls


def _bare(cls: type) -> Callable[[Any], bool]:
    """Accept this class only with no attributes added, since these codecs would lose them."""
    return lambda value: type(value) is cls and not vars(value)


def encode_bytes(_: Encoder, raw: bytes | bytearray) -> str:
    return b64encode(raw).decode()


def encode_pairs(encoder: Encoder, mapping: Mapping[Any, Any]) -> list[Any]:
    pairs = [
        [encoder.encode(key, step := _step_to(key)), encoder.encode(each, step)]
        for key, each in mapping.items()
    ]
    if sum(key is None or key == _LINK for key, _ in pairs) > 1:
        raise Refusal("has sprites for keys, which would all load as None. Name them in objects=.")
    return pairs


def _step_to(key: Any) -> str:
    return f'["{key}"]' if type(key) is str else f"[{show(key)}]"


def encode_fields(encoder: Encoder, fields: Iterable[tuple[str, Any]]) -> dict[str, Any]:
    return {name: encoder.encode(each, f".{name}") for name, each in fields}


def decode_fields(decoder: Decoder, data: dict[str, Any]) -> dict[str, Any]:
    return {name: decoder.decode(each) for name, each in data.items()}


def parts(*names: str) -> Callable[[Encoder, Any], list[Any]]:
    """Encodes these attributes of a value, as a list."""
    return lambda e, value: [e.encode(getattr(value, name), f".{name}") for name in names]


def _encode_set(encoder: Encoder, items: Any) -> list[Any]:
    return sorted(encoder.each(items), key=repr)


def _encode_array(encoder: Encoder, items: array[Any]) -> list[Any]:
    code = items.typecode
    if code in "uw":
        return [code, items.tounicode()]
    return [code, list(map(encoder.encode, items)) if code in "fd" else items.tolist()]


def _decode_array(decoder: Decoder, data: list[Any]) -> Any:
    code, items = data[0], decoder.decode(data[1])
    if code in ("u", "w") and code not in typecodes:  # Not every Python has both.
        code = "u" if code == "w" else "w"
    if code not in tuple(typecodes):
        raise AggroError(f"there is no array of type {show(code)}.")
    try:
        return array(code, items)
    except OverflowError:  # A C long is narrower on Windows and in the browser.
        return array({"l": "q", "L": "Q"}.get(code, code), items)


def _encode_defaultdict(encoder: Encoder, mapping: defaultdict[Any, Any]) -> list[Any]:
    factory = encoder.encode(mapping.default_factory, ".default_factory")
    return [factory, encode_pairs(encoder, mapping)]


CONTAINERS = (
    Codec("tuple", exactly(tuple), Encoder.each, lambda d, items: tuple(d.decode(items))),
    Codec("vec", exactly(Vec), Encoder.each, lambda d, items: Vec(*d.decode(items))),
    Codec("dict", exactly(dict), encode_pairs, lambda d, pairs: dict(d.decode(pairs)), True),
    Codec("set", exactly(set), _encode_set, lambda d, items: set(d.decode(items)), True),
    Codec("frozenset", exactly(frozenset), _encode_set, lambda d, data: frozenset(d.decode(data))),
    Codec("bytes", exactly(bytes), encode_bytes, lambda _, text: b64decode(text)),
    Codec(
        "deque",
        exactly(deque),
        lambda e, items: [items.maxlen, e.each(items)],
        lambda d, data: deque(d.decode(data[1]), data[0]),
        True,
    ),
    Codec("array", exactly(array), _encode_array, _decode_array, True),
)

RARER_CONTAINERS = (
    Codec("counter", _bare(Counter), encode_pairs, lambda d, p: Counter(dict(d.decode(p))), True),
    Codec(
        "defaultdict",
        exactly(defaultdict),
        _encode_defaultdict,
        lambda d, data: defaultdict(*d.decode(data)),
        True,
    ),
    Codec(
        "ordereddict", _bare(OrderedDict), encode_pairs, lambda d, p: OrderedDict(d.decode(p)), True
    ),
    Codec(
        "chainmap",
        lambda value: type(value) is ChainMap and len(vars(value)) == 1,
        lambda e, chain: e.encode(list(chain.maps), ".maps"),
        lambda d, maps: ChainMap(*d.decode(maps)),
        True,
    ),
    Codec(
        "bytearray", exactly(bytearray), encode_bytes, lambda _, t: bytearray(b64decode(t)), True
    ),
    Codec(
        "range", exactly(range), parts("start", "stop", "step"), lambda d, p: range(*d.decode(p))
    ),
    Codec(
        "slice", exactly(slice), parts("start", "stop", "step"), lambda d, p: slice(*d.decode(p))
    ),
    Codec("complex", exactly(complex), parts("real", "imag"), lambda d, p: complex(*d.decode(p))),
    # Python limits the decimal digits of an integer that it will print, but not the hex digits.
    Codec("int", exactly(int), lambda _, number: hex(number), lambda _, text: int(text, 16)),
)
