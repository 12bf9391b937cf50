"""The codecs of a paused script, and of the functions, cells and methods that it holds.

They work inside ``script_scope``, which knows what the script can name. What it names is the
game's own, so it is linked and not copied.
"""

from __future__ import annotations

import builtins
import contextlib
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from inspect import getattr_static
from types import (
    BuiltinMethodType,
    CellType,
    ClassMethodDescriptorType,
    FunctionType,
    GeneratorType,
    MemberDescriptorType,
    MethodType,
    MethodWrapperType,
    ModuleType,
)
from typing import Any

from aggro.base.errors import show
from aggro.base.place import rect_of
from aggro.definitions.declaration import role_of
from aggro.state import generators
from aggro.state.closures import (
    Comprehension,
    decode_cell,
    decode_function,
    encode_cell,
    encode_function,
)
from aggro.state.encoding import Codec, Decoder, Encoder
from aggro.state.iterators import ITERATORS
from aggro.state.paused_frames import decode_generator, encode_generator
from aggro.state.reach import Reach, attributes_of, has_identity, items_of
from aggro.state.scopes import Scopes, ScriptChanged, abandon_since, scopes_of

_MANAGERS: dict[str, type] = {
    "contextmanager": contextlib._GeneratorContextManager,
    "suppress": contextlib.suppress,
    "nullcontext": contextlib.nullcontext,
    "closing": contextlib.closing,
}
_STANDARD_CLASSES = _MANAGERS | {
    cls.__name__: cls
    for cls in vars(builtins).values()
    if isinstance(cls, type) and issubclass(cls, BaseException)
}
_STANDARD_NAMES = {cls: name for name, cls in _STANDARD_CLASSES.items()}
_SPRITE_SIGNS = ("rect", "position", "pos", "center_x", "getPos", "x")


@contextlib.contextmanager
def script_scope(
    coder: Encoder | Decoder, function: Any, roots: Mapping[str, Any] | None = None
) -> Iterator[None]:
    """Encode or decode what the script ``function`` holds.

    ``roots`` names values that are the game's, such as an enemy's data. They and the containers
    directly in them are linked, so a decoder's roots must already be filled.
    """
    if coder.scripts is None:
        coder.scripts = Scopes(coder.supplied, _codec_for)
    scopes: Scopes = coder.scripts
    outer = scopes.roots, scopes.root_paths
    scopes.roots = scopes.roots | dict(_root_values(roots or {}))
    scopes.root_paths = {id(value): path for path, value in reversed(scopes.roots.items())}
    scopes.functions.append(function)
    made = len(scopes.made)
    try:
        yield
    except BaseException:
        abandon_since(scopes, made)
        raise
    finally:
        scopes.functions.pop()
        scopes.roots, scopes.root_paths = outer


def script_classes(decoder: Decoder) -> list[type]:
    """The classes that the script being decoded names, which a load needn't be given."""
    is_in_script = decoder.scripts and decoder.scripts.functions
    return list(decoder.scripts.reach.classes.values()) if is_in_script else []


def _codec_for(encoder: Encoder, value: Any) -> Codec | None:
    """The codec for a value that is written differently because a script holds it."""
    cls: Any = type(value)
    scopes: Scopes = encoder.scripts
    if not scopes.functions or cls is tuple:
        return None
    if id(value) in scopes.root_paths:
        return _ROOT
    reach = scopes.reach
    if id(value) in reach.paths and (encoder.in_memory or not _is_sprite(value)):
        return _LINK
    if cls is Comprehension:
        return _FUNCTION
    if cls is FunctionType:
        return _FUNCTION if id(value.__code__) in reach.inner else None
    if cls in (MethodType, BuiltinMethodType, MethodWrapperType):
        return None if isinstance(value.__self__, ModuleType | None) else _METHOD
    if issubclass(cls, type) and value in _STANDARD_NAMES:
        return _STANDARD_CLASS
    if cls in _BY_TYPE:
        return _BY_TYPE[cls]
    return _INSTANCE if _is_copied(encoder, value, reach) else None


def _root_values(roots: Mapping[str, Any]) -> Iterator[tuple[str, Any]]:
    for name, root in roots.items():
        if has_identity(root):
            yield name, root
        for key, value in items_of(root):
            if type(value).__hash__ is None:
                yield f"{name}[{key!r}]", value


def _is_sprite(value: Any) -> bool:
    if callable(value) or isinstance(value, ModuleType) or role_of(type(value)):
        return False  # A behavior may well have a position.
    if type(value).__hash__ is None:
        return False
    return any(hasattr(value, name) for name in _SPRITE_SIGNS) or rect_of(value) is not None


def _is_copied(encoder: Encoder, value: Any, reach: Reach) -> bool:
    """Whether an object is kept as its class and attributes."""
    cls: Any = type(value)
    if cls in _STANDARD_NAMES:
        return True
    if isinstance(value, BaseException):
        return encoder.in_memory or id(cls) in reach.paths
    if not encoder.copies_objects or id(cls) not in reach.paths:
        return False
    if cls.__new__ is not object.__new__:
        return False
    if cls.__module__.startswith("aggro.") or _is_sprite(value):
        return False
    return not any(codec.accepts(value) for codec in encoder.codecs)


def _decode_root(decoder: Decoder, path: str) -> Any:
    scopes = scopes_of(decoder)
    if path not in scopes.roots:
        raise ScriptChanged(scopes.name, f"{path} is gone")
    return scopes.roots[path]


def _label(value: Any) -> str:
    named = isinstance(value, type | FunctionType)
    return str(value.__qualname__ if named else f"a {type(value).__name__}")


def _encode_link(encoder: Encoder, value: Any) -> Any:
    if encoder.in_memory:
        return encoder.foreign(value)
    return [scopes_of(encoder).reach.paths[id(value)], _label(value)]


def _decode_link(decoder: Decoder, data: Any) -> Any:
    if type(data) is not list:
        return decoder.decode(data)
    scopes, (path, label) = scopes_of(decoder), data
    values = scopes.reach.values
    if path in values and _label(values[path]) == label:
        return values[path]
    # A patch may have moved a function or a class, say to another place in a list of attacks.
    moved = {id(each): each for each in values.values() if _label(each) == label}
    if len(moved) != 1 or label.startswith("a ") or label.endswith("<lambda>"):
        raise ScriptChanged(scopes.name, f"it no longer names {path.lstrip(':')}")
    return moved.popitem()[1]


def _bind(owner: Any, name: str) -> Any:
    """An object's method, or None. Unlike ``getattr``, this runs no property."""
    found: Any = getattr_static(owner, name, None)
    if isinstance(found, classmethod | ClassMethodDescriptorType):
        return found.__get__(None, owner if isinstance(owner, type) else type(owner))
    is_method = generators.is_method(found)
    return found.__get__(owner, type(owner)) if is_method else None


def _may_bind(coder: Encoder | Decoder, name: str) -> bool:
    return not name.startswith("__") or name in scopes_of(coder).reach.names


def _encode_method(encoder: Encoder, method: Any) -> Any:
    owner, name = method.__self__, getattr(method, "__name__", "")
    if _may_bind(encoder, name) and _bind(owner, name) == method:
        return [encoder.encode(owner), name]
    if type(method) is not MethodType:
        return [encoder.foreign(method)]
    return [encoder.encode(owner), encoder.encode(method.__func__)]


def _decode_method(decoder: Decoder, data: Any) -> Any:
    owner, *rest = decoder.decode(data)
    if not rest:
        return owner
    if type(name := rest[0]) is not str:
        return MethodType(name, owner)
    if not _may_bind(decoder, name) or (method := _bind(owner, name)) is None:
        raise ScriptChanged(scopes_of(decoder).name, f"{show(owner)} has no method {name}")
    return method


def _encode_instance(encoder: Encoder, value: Any) -> Any:
    attributes = attributes_of(value)
    if type(value) is _MANAGERS["contextmanager"]:
        # It needs only its generator. Entering it deletes the other three, so they must exist.
        attributes = dict.fromkeys(attributes) | {"gen": attributes["gen"]}
    return [
        encoder.encode(type(value)),
        encoder.each(value.args) if isinstance(value, BaseException) else [],
        [[name, encoder.encode(each, f".{name}")] for name, each in attributes.items()],
    ]


def _decode_instance(decoder: Decoder, data: Any) -> Any:
    cls, args, attributes = decoder.decode(data)
    if issubclass(cls, BaseException):
        base = next(each for each in cls.__mro__ if each in _STANDARD_NAMES)
        value = base.__new__(cls, *args)
        with contextlib.suppress(TypeError):  # A subclass may have passed on other arguments.
            base.__init__(value, *args)
    else:
        value = object.__new__(cls)
    for name, each in attributes:
        if type(slot := getattr_static(cls, name, None)) is MemberDescriptorType:
            slot.__set__(value, each)
        else:
            vars(value)[name] = each
    return value


def _decode_partial(decoder: Decoder, data: Any) -> Any:
    function, args, keywords = decoder.decode(data)
    return partial(function, *args, **keywords)


def _scoped(
    tag: str,
    encode: Callable[[Encoder, Any], Any],
    decode: Callable[[Decoder, Any], Any],
    mutable: bool = False,
) -> Codec:
    """A codec that only ``_codec_for`` chooses."""
    return Codec(tag, lambda _: False, encode, decode, mutable)


_ROOT = _scoped("script_root", lambda e, value: scopes_of(e).root_paths[id(value)], _decode_root)
_LINK = _scoped("script_link", _encode_link, _decode_link)
_FUNCTION = _scoped("function", encode_function, decode_function, True)
_METHOD = _scoped("method", _encode_method, _decode_method)
_INSTANCE = _scoped("script_object", _encode_instance, _decode_instance, True)
_STANDARD_CLASS = _scoped(
    "standard_class", lambda _, cls: _STANDARD_NAMES[cls], lambda _, name: _STANDARD_CLASSES[name]
)
_BY_TYPE: dict[type, Codec] = {
    GeneratorType: _scoped("generator", encode_generator, decode_generator, True),
    CellType: _scoped("cell", encode_cell, decode_cell, True),
    partial: _scoped(
        "partial", lambda e, p: e.each((p.func, p.args, p.keywords)), _decode_partial, True
    ),
    slice: _scoped(
        "script_slice",
        lambda e, part: e.each((part.start, part.stop, part.step)),
        lambda d, data: slice(*d.decode(data)),
    ),
}

SCRIPT_CODECS = (
    *(_ROOT, _LINK, _FUNCTION, _METHOD, _INSTANCE, _STANDARD_CLASS),
    *_BY_TYPE.values(),
    *ITERATORS,
)
