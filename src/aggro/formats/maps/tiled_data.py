"""The tile numbers of a Tiled layer, in every encoding and compression."""

from __future__ import annotations

import binascii
import json
import sys
import zlib
from array import array
from contextlib import suppress
from io import BytesIO
from typing import Any

from aggro.base.errors import show
from aggro.formats.records import Record

LARGEST_NUMBER = 2**32 - 1
_SLICE = 1 << 16  # Characters of CSV.
_GET_ZSTD = (
    "Use a build of Python that has compression.zstd"
    if sys.version_info >= (3, 14)
    else "Run `pip install zstandard`"
)


def read_numbers(layer: Record, block: Record, count: int) -> array[int]:
    """The ``count`` numbers in ``block``, which is the layer itself or one of its chunks."""
    data = block.get("data")
    if not isinstance(data, str):
        numbers = as_numbers(block, block.items("data"))
    elif layer.choice("encoding", ("csv", "base64"), "csv") == "csv":
        numbers = _read_csv(block, data, count)
    else:
        numbers = _unpack(layer, block, data, count)
    check_count(block, len(numbers), count)
    return numbers


def check_count(block: Record, found: int, count: int) -> None:
    if found != count:
        raise block.error(f"its width and height make {count:,} cells, but it has {found:,}.")


def as_numbers(block: Record, values: list[Any], before: int = 0) -> array[int]:
    with suppress(TypeError, OverflowError):
        return array("I", values)
    numbers = array("I")
    for value in values:
        try:
            number = float(value)
        except (TypeError, ValueError, OverflowError):
            number = 0.5
        # Some exporters write a flipped tile as a signed number.
        if not (number.is_integer() and -(2**31) <= number <= LARGEST_NUMBER):
            cell = before + len(numbers) + 1
            raise block.error(f"cell {cell:,} is {show(value)}, not a tile number.")
        numbers.append(int(number) & LARGEST_NUMBER)
    return numbers


def _read_csv(block: Record, text: str, count: int) -> array[int]:
    """Parse a slice at a time, because a list takes ten times the memory of an array."""
    text, numbers, start = text.strip().rstrip(","), array("I"), 0
    if (found := text.count(",") + 1) > count:
        check_count(block, found, count)
    while start < len(text):
        end = text.find(",", start + _SLICE)
        end = end if end >= 0 else len(text)
        numbers += as_numbers(block, _split(text[start:end]), len(numbers))
        start = end + 1
    return numbers


def _split(text: str) -> list[Any]:
    if "[" not in text and "{" not in text:
        with suppress(ValueError):
            values: list[Any] = json.loads(f"[{text}]")  # Faster than int() on each.
            return values
    return text.replace(",", " ").split(maxsplit=_SLICE)


def _unpack(layer: Record, block: Record, text: str, count: int) -> array[int]:
    try:
        data = binascii.a2b_base64(text)
    except ValueError as error:
        raise block.error(f"its data is not valid base64 ({error}).") from None
    # One byte more than is due shows that there is too much, without inflating the rest.
    most = 4 * count + 1
    if layer.text("compression", ""):
        method = layer.choice("compression", ("zlib", "gzip", "zstd"))
        data = (_unzstd if method == "zstd" else _inflate)(block, data, most)
    if len(data) >= most:
        raise block.error(f"its width and height make {count:,} cells, but it has more.")
    numbers = array("I", data[: len(data) // 4 * 4])
    if sys.byteorder == "big":
        numbers.byteswap()
    return numbers


def _inflate(block: Record, data: bytes, most: int) -> bytes:
    try:
        return zlib.decompressobj(zlib.MAX_WBITS | 32).decompress(data, most)  # zlib or gzip.
    except zlib.error as error:
        raise block.error(f"its compressed data is damaged ({error}).") from None


def _unzstd(block: Record, data: bytes, most: int) -> bytes:
    try:
        if sys.version_info >= (3, 14):
            from compression import zstd
        else:
            import zstandard as zstd
    except ImportError:
        raise block.error(
            f"this layer is compressed with Zstandard. {_GET_ZSTD}, or choose another Tile Layer "
            "Format in Tiled's map properties."
        ) from None
    try:
        with zstd.open(BytesIO(data)) as stream:
            return bytes(stream.read(most))
    except (zstd.ZstdError, EOFError) as error:
        raise block.error(f"its compressed data is damaged ({error}).") from None
