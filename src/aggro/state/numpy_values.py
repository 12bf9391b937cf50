"""The codecs of NumPy's scalars and arrays, which are kept as a dtype and raw bytes."""

from __future__ import annotations

from base64 import b64decode
from math import prod
from typing import Any

from aggro.base.errors import AggroError, show
from aggro.state.containers import encode_bytes
from aggro.state.encoding import Codec, Decoder, Encoder
from aggro.state.libraries import imported, loaded

_THIRD_PARTY = 2  # What dtype.isbuiltin says of a dtype that another library has added.


def _is_raw(dtype: Any) -> bool:
    """Whether the bytes are all there is to it."""
    return not dtype.hasobject and dtype.isbuiltin != _THIRD_PARTY and not dtype.metadata


def _is_array(value: Any) -> bool:
    if type(value) is not loaded("numpy", "ndarray"):
        return False
    return value.dtype.kind == "O" or _is_raw(value.dtype)


def _is_scalar(value: Any) -> bool:
    generic = loaded("numpy", "generic")
    if generic is None or not isinstance(value, generic):
        return False
    return type(value) is value.dtype.type and _is_raw(value.dtype)


def _describe(dtype: Any) -> Any:
    """What ``numpy.dtype`` needs to make it again."""
    if dtype.subdtype is not None:
        return _describe(dtype.base), dtype.shape
    if dtype.names is None:
        return dtype.str
    fields = [dtype.fields[name] for name in dtype.names]
    return {
        "names": list(dtype.names),
        "formats": [_describe(field[0]) for field in fields],
        "offsets": [field[1] for field in fields],
        "titles": [field[2] if len(field) > 2 else None for field in fields],
        "itemsize": dtype.itemsize,
        "aligned": dtype.isalignedstruct,
    }


def _encode_array(encoder: Encoder, array: Any) -> list[Any]:
    items: Any
    if array.dtype.kind == "O":
        items = [encoder.encode(each, f".flat[{index}]") for index, each in enumerate(array.flat)]
    else:
        items = encode_bytes(encoder, array.tobytes())
    return [encoder.encode(_describe(array.dtype)), list(array.shape), items]


def _decode_array(decoder: Decoder, data: list[Any]) -> Any:
    description, shape, items = decoder.decode(data)
    dtype, ndarray = imported("numpy", "dtype")(description), imported("numpy", "ndarray")
    if dtype.kind == "O" and type(items) is list and len(items) == prod(shape):
        array = ndarray(len(items), dtype)
        for index, each in enumerate(items):
            array[index] = each
        return array.reshape(shape)
    # NumPy would take the bytes of an object for its address.
    if not dtype.hasobject and len(raw := b64decode(items)) == prod(shape) * dtype.itemsize:
        return ndarray(shape, dtype, raw).copy()
    raise AggroError(
        f"the items of an array don't fit its shape, {show(shape)}, and type, {dtype}."
    )


NUMPY = (
    Codec("ndarray", _is_array, _encode_array, _decode_array, True),
    Codec(
        "numpy",
        _is_scalar,
        lambda e, scalar: _encode_array(e, loaded("numpy", "asarray")(scalar)),
        lambda d, data: _decode_array(d, data)[()],
    ),
)
