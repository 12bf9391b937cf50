"""A paused generator, with its locals and its stack, to and from plain data."""

from __future__ import annotations

from types import FunctionType
from typing import Any

from aggro.state import generators
from aggro.state.closures import encode_cells, encode_function, unwrapped
from aggro.state.encoding import Decoder, Encoder, Refusal, tagged
from aggro.state.fingerprints import Fingerprint, fingerprint
from aggro.state.generators import Frame
from aggro.state.scopes import ScriptChanged, abandon_since, scopes_of

_MISFITS = (ValueError, TypeError, LookupError, AttributeError)


def encode_generator(encoder: Encoder, generator: Any) -> Any:
    if generator.gi_frame is None:
        return None
    name = generator.__name__
    if not generators.is_checked():
        return [name]
    try:
        frame = generators.read(generator)
    except ValueError as error:
        raise Refusal(f"is the script {name}, which can't be saved while {error}.") from None
    step = f" (the script {name})"
    function, stamp = _encode_owner(encoder, frame.function, step)
    return [
        name,
        function,
        stamp,
        frame.place,
        [
            [key, encoder.encode(each, f"{step}'s local {key}")]
            for key, each in frame.values.items()
        ],
        encode_cells(encoder, frame.cells, f"{step}'s local "),
        [encoder.encode(each, f"{step}'s loop, call or with block") for each in frame.stack],
        encoder.encode(frame.handling, f"{step}'s exception"),
    ]


def _encode_owner(encoder: Encoder, function: FunctionType, step: str) -> tuple[Any, Any]:
    """A generator's function, and for a file its fingerprint."""
    reach, code = scopes_of(encoder).reach, function.__code__
    is_known = id(function) in reach.paths or id(code) in reach.inner
    if encoder.in_memory:
        if is_known:
            return encoder.encode(function, step), None
        reach.add(function, None)  # So that the functions which it makes are copied.
        return encoder.foreign(function), None
    if id(code) not in reach.code:
        raise Refusal(
            f"is running {code.co_qualname}, which a load couldn't find, as the script "
            f"{scopes_of(encoder).name} doesn't name it. Call it by its name in the script."
        )
    if is_known:
        return encoder.encode(function, step), list(fingerprint(code))
    return tagged("function", encode_function(encoder, function)), list(fingerprint(code))


def decode_generator(decoder: Decoder, data: Any) -> Any:
    if data is None:
        return generators.finished()
    scopes, name = scopes_of(decoder), data[0]
    if len(data) == 1 or not generators.is_checked():
        raise ScriptChanged(name, "aggro can't do that on this version of Python")
    made = len(scopes.made)
    try:
        frame = _decode_frame(decoder, data)
        try:
            scopes.made.append(generators.resume(frame))
        except _MISFITS as error:
            raise ScriptChanged(name, str(error)) from error
    except BaseException:
        abandon_since(scopes, made)
        raise
    return scopes.made[-1]


def _decode_frame(decoder: Decoder, data: Any) -> Frame:
    name, owner, stamp, place, *parts = data
    function = unwrapped(decoder.decode(owner))
    if type(function) is not FunctionType:
        raise ScriptChanged(name)
    if stamp is not None and not fingerprint(function.__code__).likeness(Fingerprint(*stamp)):
        raise ScriptChanged(name)
    values, cells, stack, handling = decoder.decode(parts)
    return Frame(function, place, dict(values), dict(cells), list(stack), handling)
