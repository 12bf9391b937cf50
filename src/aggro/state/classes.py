"""The codecs of a game's own enums, named tuples, dataclasses and subclasses of containers.

An instance is put together from what it held. Its ``__init__`` doesn't run a second time.
"""

from __future__ import annotations

import dataclasses
from collections import Counter, OrderedDict, defaultdict, deque
from collections.abc import Callable, Collection
from enum import Enum, Flag
from functools import lru_cache
from types import BuiltinFunctionType, MemberDescriptorType, SimpleNamespace, WrapperDescriptorType
from typing import Any

from aggro.base.errors import AggroError, show, suggest, warn
from aggro.state.containers import decode_fields, encode_fields
from aggro.state.encoding import Codec, Decoder, Encoder, Refusal
from aggro.state.engines import engine_class, engine_name, is_entity, is_sprite

_BUILT_IN = {
    cls.__name__: cls
    for classes in (
        (bool, int, float, complex, str, bytes, bytearray, tuple, list, dict, set, frozenset),
        (Counter, OrderedDict, defaultdict, deque, SimpleNamespace),
    )
    for cls in classes
}

# For each type that may be subclassed, how to get a plain copy without calling any override.
_PLAIN: dict[type, Callable[[Any], Any]] = {
    int: int.__int__,
    float: float.__float__,
    str: str.__str__,
    bytes: bytes.__bytes__,
    list: list.copy,
    tuple: lambda value: tuple(tuple.__iter__(value)),
    set: lambda value: set(set.__iter__(value)),
    frozenset: lambda value: frozenset(frozenset.__iter__(value)),
    dict: lambda value: dict(dict.items(value)),
    OrderedDict: lambda value: OrderedDict(OrderedDict.items(value)),
    defaultdict: lambda value: defaultdict(value.default_factory, dict.items(value)),
    deque: lambda value: deque(deque.__iter__(value), value.maxlen),
}


@lru_cache(256)
def _native_base(cls: type) -> Any:
    """The nearest base that is written in C, and so may hold more than its attributes."""
    return next(
        base
        for base in cls.__mro__
        if isinstance(vars(base).get("__new__"), BuiltinFunctionType)
        or isinstance(vars(base).get("__init__"), WrapperDescriptorType)
    )


@lru_cache(256)
def _slots(cls: type) -> dict[str, Any]:
    return {
        name: slot
        for base in reversed(cls.__mro__)
        if "__slots__" in vars(base)
        for name, slot in vars(base).items()
        if type(slot) is MemberDescriptorType
    }


def _attributes(value: Any) -> dict[str, Any]:
    cls: type = type(value)
    found = dict(vars(value)) if cls.__dictoffset__ else {}
    found.pop("__orig_class__", None)  # `typing` adds this when Box[int]() is called.
    for name, slot in _slots(cls).items():
        try:
            found[name] = slot.__get__(value)
        except AttributeError:
            continue
    return found


def _fill(value: Any, attributes: dict[str, Any], unset: Collection[str] = ()) -> Any:
    """Set attributes, bypassing ``__setattr__``. A dataclass's new fields take their defaults."""
    cls: type = type(value)
    slots = _slots(cls)
    for field in dataclasses.fields(cls) if dataclasses.is_dataclass(cls) else ():
        if field.name in attributes or field.name in unset:
            continue
        if field.default is not dataclasses.MISSING:
            attributes[field.name] = field.default
        elif field.default_factory is not dataclasses.MISSING:
            attributes[field.name] = field.default_factory()
        else:
            raise _no_default(cls, field.name)
    for name, each in attributes.items():
        if name in slots:
            slots[name].__set__(value, each)
        elif cls.__dictoffset__:
            vars(value)[name] = each
        else:
            _warn_of_lost_field(cls, name)
    return value


def _encode_attributes(encoder: Encoder, value: Any) -> list[Any]:
    """The attributes, then any unset fields, so that a load doesn't take those for new ones."""
    attributes = _attributes(value)
    fields = dataclasses.fields(value) if dataclasses.is_dataclass(type(value)) else ()
    unset = [field.name for field in fields if field.name not in attributes]
    return [encode_fields(encoder, attributes.items()), *([unset] if unset else [])]


def _no_default(cls: type, name: str) -> AggroError:
    return AggroError(
        f"{cls.__name__} has gained the field {name!r} since the save. Give that field a default."
    )


def _warn_of_lost_field(cls: type, name: str) -> None:
    warn(f"{cls.__name__} no longer has the field {name!r}, so its saved value is left out.")


def _find(decoder: Decoder, name: Any, fits: Callable[[type], bool], sort: str) -> Any:
    cls = decoder.find_class(name)
    if not (isinstance(cls, type) and fits(cls)):
        raise AggroError(f"{show(name)} was saved as {sort}, but {show(cls)} is not one.")
    return cls


def _encode_enum(encoder: Encoder, member: Any) -> list[Any]:
    cls, number = type(member), member._value_
    if cls.__members__.get(member._name_) is member:
        return [encoder.name_class(cls), member._name_]
    if isinstance(member, Flag):
        names = []
        for name, flag in cls.__members__.items():
            if flag._value_.bit_count() == 1 and flag._value_ & number:
                names.append(name)
                number &= ~flag._value_
        return [encoder.name_class(cls), [*names, number] if number else names]
    if type(number) is not int:
        raise Refusal(f"is {show(member)}, which has no name in {cls.__name__} to be saved by.")
    return [encoder.name_class(cls), number]


def _decode_enum(decoder: Decoder, data: list[Any]) -> Any:
    name, key = data
    if type(key) is not list:
        return _member(_find(decoder, name, lambda cls: issubclass(cls, Enum), "an enum"), key)
    cls, bits = _find(decoder, name, lambda cls: issubclass(cls, Flag), "a Flag"), 0
    for part in key:
        bits |= part if type(part) is int else _member(cls, part)._value_
    return _member(cls, bits)


def _member(cls: Any, key: Any) -> Any:
    try:
        return cls.__members__[key] if type(key) is str else cls(key)
    except (KeyError, ValueError):
        mend = suggest(key, cls.__members__)
        raise AggroError(f"{cls.__name__} has no member {show(key)}. {mend}") from None


def _is_record_class(cls: type) -> bool:
    return issubclass(cls, tuple) and hasattr(cls, "_fields") and _native_base(cls) is tuple


def _is_record(value: Any) -> bool:
    """A named tuple that has been given attributes is left to the codec of subclasses."""
    cls: type = type(value)
    return (
        _is_record_class(cls)
        and tuple.__len__(value) == len(value._fields)
        and not (cls.__dictoffset__ and vars(value))
        and not engine_name(cls)
    )


def _encode_record(encoder: Encoder, record: Any) -> list[Any]:
    fields = zip(record._fields, tuple.__iter__(record), strict=True)
    return [encoder.name_class(type(record)), encode_fields(encoder, fields)]


def _decode_record(decoder: Decoder, data: list[Any]) -> Any:
    cls = _find(decoder, data[0], _is_record_class, "a named tuple")
    fields = getattr(cls, "_field_defaults", {}) | decode_fields(decoder, data[1])
    try:
        record = tuple.__new__(cls, [fields.pop(name) for name in cls._fields])
    except KeyError as error:
        raise _no_default(cls, error.args[0]) from None
    for name in fields:
        _warn_of_lost_field(cls, name)
    return record


def _is_dataclass(cls: type) -> bool:
    return dataclasses.is_dataclass(cls) and _native_base(cls) is object and not is_entity(cls)


def _decode_instance(decoder: Decoder, data: list[Any]) -> Any:
    cls = _find(decoder, data[0], _is_dataclass, "a dataclass")
    return _fill(object.__new__(cls), decode_fields(decoder, data[1]), *data[2:])


def _is_subclassed(value: Any) -> bool:
    cls: type = type(value)
    if _native_base(cls) not in _PLAIN or is_entity(cls):
        return False
    # A dict that serves as its own __dict__ would come back as two dicts.
    return not cls.__dictoffset__ or vars(value) is not value


def _encode_subclassed(encoder: Encoder, value: Any) -> list[Any]:
    cls: type = type(value)
    plain = encoder.encode(_PLAIN[_native_base(cls)](value))
    return [encoder.name_class(cls), plain, *_encode_attributes(encoder, value)]


def _decode_subclassed(decoder: Decoder, data: list[Any]) -> Any:
    plain = decoder.decode(data[1])
    base: Any = type(plain)

    def fits(cls: type) -> bool:
        return base in _PLAIN and _native_base(cls) is base and not issubclass(cls, Enum)

    cls = _find(decoder, data[0], fits, f"a subclass of {base.__name__}")
    value = base.__new__(cls, plain)  # This fills in the immutable ones, and leaves the rest empty.
    if isinstance(plain, dict):
        if isinstance(plain, defaultdict):
            base.__init__(value, plain.default_factory)
        for key, each in plain.items():
            base.__setitem__(value, key, each)
    elif isinstance(plain, deque):
        base.__init__(value, plain, plain.maxlen)
    elif isinstance(plain, list | set):
        base.__init__(value, plain)
    return _fill(value, decode_fields(decoder, data[2]), *data[3:])


def _type_name(value: Any) -> str | None:
    """The name of a class that needs no ``classes=``."""
    if not isinstance(value, type):
        return None
    name = value.__name__
    return name if _BUILT_IN.get(name) is value else engine_name(value)


# An enum may also be a named tuple or a dataclass, so it is asked first.
CLASSES = (
    Codec("enum", lambda value: isinstance(value, Enum), _encode_enum, _decode_enum),
    Codec("record", _is_record, _encode_record, _decode_record),
    Codec(
        "instance",
        lambda value: _is_dataclass(type(value)),
        lambda e, value: [e.name_class(type(value)), *_encode_attributes(e, value)],
        _decode_instance,
        True,
    ),
)

RARER_CLASSES = (
    Codec(
        "namespace",
        lambda value: type(value) is SimpleNamespace and not is_sprite(value),
        lambda e, value: encode_fields(e, vars(value).items()),
        lambda d, data: SimpleNamespace(**decode_fields(d, data)),
        True,
    ),
    Codec(
        "type",
        lambda value: _type_name(value) is not None,
        lambda _, cls: _type_name(cls),
        lambda _, name: _BUILT_IN.get(name) or engine_class(name),
    ),
    Codec(
        "class",
        lambda value: isinstance(value, type),
        lambda e, cls: e.name_class(cls),
        lambda d, name: d.find_class(name),
    ),
    Codec("subclass", _is_subclassed, _encode_subclassed, _decode_subclassed, True),
)
