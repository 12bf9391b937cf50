"""``Paused``: what a script holds between two thinks, as one value for an encoder."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import fields, is_dataclass
from functools import partial
from types import FunctionType, MethodType
from typing import Any

from aggro.base.errors import AggroError
from aggro.definitions.declaration import role_of
from aggro.state.containers import encode_fields
from aggro.state.encoding import Codec, Decoder, Encoder, Refusal, tagged
from aggro.state.generators import is_checked
from aggro.state.scripts import script_scope

# The generator, the behavior that it waits for, and those that it yielded earlier.
Held = tuple[Any, Any, list[Any]]


class Paused:
    """``function`` is the outermost script, through whose names a load finds the code.

    ``data`` is the enemy's, and ``shown`` the game's targets. A local that is one of these, or an
    item of one, stays the game's own object.
    """

    def __init__(self, held: Held, function: Any, data: Any, shown: list[Any]) -> None:
        self.held, self.function, self.data, self.shown = held, function, data, shown

    def open(self, function: Any, data: Any) -> Held:
        return self.held


class _Encoded:
    """A ``Paused`` that can't be decoded until the brain is there to say whose script it is."""

    def __init__(self, decoder: Decoder, data: list[Any]) -> None:
        self._decoder, self._data = decoder, data

    def open(self, function: Any, data: Any) -> Held:
        decoder, (generator, awaited, earlier) = self._decoder, self._data
        with script_scope(decoder, function, {"data": data}):
            yielded = [_unless(AggroError, decoder.decode, each) for each in earlier]
            return decoder.decode(generator), decoder.decode(awaited), yielded


def _unless(fault: type[Exception], convert: Callable[[Any], Any], value: Any) -> Any:
    """Convert a value, or give None if that fails.

    A behavior that a script yielded earlier is only a key to its memory, and its label does as
    well.
    """
    try:
        return convert(value)
    except fault:
        return None


def _encode(encoder: Encoder, paused: Paused) -> list[Any]:
    generator, awaited, earlier = paused.held
    if generator is not None and encoder.strict and not is_checked():
        raise Refusal(f"is the script {generator.__name__}, which can't go on in this Python.")
    with script_scope(encoder, paused.function, encoder.roots_of(paused.data, paused.shown)):
        return [
            encoder.encode(generator),
            encoder.encode(awaited, " (what the script last yielded)"),
            [_unless(Refusal, encoder.encode, each) for each in earlier],
        ]


def is_definition(value: Any) -> bool:
    """Whether it is a frozen dataclass of aggro's or a subclass of one, a pattern or a sense."""
    if role_of(type(value)) in ("pattern", "sense"):
        return True
    is_own = any(base.__module__.startswith("aggro.") for base in type(value).__mro__)
    return is_own and is_dataclass(value) and not isinstance(value, type)


def holds_code(value: Any) -> bool:
    """Whether there is a function, or an object of the game's, anywhere in a definition."""
    if isinstance(value, tuple | list):
        return any(map(holds_code, value))
    if isinstance(value, Mapping):
        return any(map(holds_code, value.values()))
    if isinstance(value, FunctionType | MethodType | partial):
        return True
    if not is_definition(value):
        return callable(value) or hasattr(value, "update")
    is_theirs = not (type(value).__module__.startswith("aggro.") and is_dataclass(value))
    return is_theirs or any(holds_code(getattr(value, each.name)) for each in fields(value))


def claim_yielded(encoder: Encoder, value: Any) -> Any:
    """Encode a built-in behavior field by field, if it may hold a function that the script made."""
    is_own = type(value).__module__.startswith("aggro.")
    if not (is_own and holds_code(value)) or hasattr(value, "spawn"):
        return None
    named = [(each.name, getattr(value, each.name)) for each in fields(value)]
    return tagged("instance", [encoder.name_class(type(value)), encode_fields(encoder, named)])


PAUSED = Codec("script", lambda value: type(value) is Paused, _encode, _Encoded)
