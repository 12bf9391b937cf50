"""The codecs of the standard library's numbers, times, paths and random generators.

A game that holds such a value has already imported its module, so encoding imports nothing.
Decoding imports a module only by a name that is written in aggro's source.
"""

from __future__ import annotations

import sys
from collections.abc import Callable
from importlib import import_module
from typing import Any

from aggro.base.errors import AggroError
from aggro.state.containers import parts
from aggro.state.encoding import Codec, Decoder, Encoder

_DAY = ("year", "month", "day")
_TIME = ("hour", "minute", "second", "microsecond", "tzinfo", "fold")


def loaded(module: str, name: str) -> Any:
    """A library's class, or None if the game hasn't imported that library."""
    return getattr(sys.modules.get(module), name, None)


def imported(module: str, name: str) -> Any:
    """A library's class. Neither name may come from a file."""
    try:
        return getattr(import_module(module), name)
    except (ImportError, AttributeError) as error:
        raise AggroError(f"it needs {module}.{name}, which can't be imported: {error}") from None


def _codec(
    tag: str,
    full_name: str,
    encode: Callable[[Encoder, Any], Any],
    make: Callable[[Any, Any], Any] = lambda cls, values: cls(*values),
) -> Codec:
    module, name = full_name.split(".")
    return Codec(
        tag,
        lambda value: type(value).__name__ == name and type(value) is loaded(module, name),
        encode,
        lambda decoder, data: make(imported(module, name), decoder.decode(data)),
    )


def _from_text(cls: Any, text: str) -> Any:
    return cls(text)


def _with_fold(cls: Any, values: list[Any]) -> Any:
    return cls(*values[:-1], fold=values[-1])


def _is_path(value: Any) -> bool:
    name = type(value).__name__
    return name in ("PosixPath", "WindowsPath") and type(value) is loaded("pathlib", name)


def _encode_path(_: Encoder, path: Any) -> Any:
    return path.as_posix()  # Every system reads forward slashes.


def _decode_random(decoder: Decoder, data: list[Any]) -> Any:
    version, words, next_gauss = decoder.decode(data)
    generator = imported("random", "Random")(0)
    generator.setstate((version, tuple(words), next_gauss))
    return generator


def _encode_random(encoder: Encoder, generator: Any) -> list[Any]:
    version, words, next_gauss = generator.getstate()
    return [version, list(words), encoder.encode(next_gauss)]


LIBRARIES = (
    Codec(
        "random",
        lambda value: type(value) is loaded("random", "Random") and len(vars(value)) == 1,
        _encode_random,
        _decode_random,
        True,
    ),
    _codec("fraction", "fractions.Fraction", parts("numerator", "denominator")),
    _codec("decimal", "decimal.Decimal", lambda _, number: str(number), _from_text),
    _codec("date", "datetime.date", parts(*_DAY)),
    _codec("time", "datetime.time", parts(*_TIME), _with_fold),
    _codec("datetime", "datetime.datetime", parts(*_DAY, *_TIME), _with_fold),
    _codec("timedelta", "datetime.timedelta", parts("days", "seconds", "microseconds")),
    _codec("timezone", "datetime.timezone", lambda e, zone: e.each(zone.__getinitargs__())),
    Codec("path", _is_path, _encode_path, lambda _, text: imported("pathlib", "Path")(text)),
    _codec("posixpath", "pathlib.PurePosixPath", _encode_path, _from_text),
    _codec("windowspath", "pathlib.PureWindowsPath", _encode_path, _from_text),
)
