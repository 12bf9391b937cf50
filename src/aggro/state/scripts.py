"""The codecs of a paused script, and of the functions, cells and methods that it holds.

They work inside ``script_scope``, which knows what the script can name. What it names is the
game's own, so it is linked and not copied. A file holds no code: it says which of the script's
functions it means, and what that function's fingerprint was.
"""

from __future__ import annotations

import builtins
import contextlib
import re
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from inspect import getattr_static
from types import (
    BuiltinMethodType,
    CellType,
    ClassMethodDescriptorType,
    CodeType,
    FunctionType,
    GeneratorType,
    MemberDescriptorType,
    MethodType,
    MethodWrapperType,
    ModuleType,
)
from typing import Any

from aggro.base.errors import AggroError, show
from aggro.base.place import rect_of
from aggro.definitions.declaration import role_of
from aggro.state import generators
from aggro.state.encoding import Codec, Decoder, Encoder, Refusal, tagged
from aggro.state.fingerprints import Fingerprint, fingerprint
from aggro.state.generators import Frame, abandon, contents_of
from aggro.state.iterators import ITERATORS
from aggro.state.reach import Reach, attributes_of, has_identity, items_of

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
_MISFITS = (ValueError, TypeError, LookupError, AttributeError)


class ScriptChanged(AggroError):
    """A saved script can't go on from where it was, and has to start again."""

    def __init__(self, name: str, reason: str = "its code has changed since the save") -> None:
        super().__init__(f"The script {name} can't go on from where it was: {reason}.")
        self.name = name


class Scopes:
    """What one encoder or decoder knows about the scripts that it is inside."""

    def __init__(self, supplied: Mapping[str, Any]) -> None:
        self.supplied = supplied
        self.functions: list[Any] = []
        self.roots: dict[str, Any] = {}
        self.root_paths: dict[int, str] = {}
        self.open: dict[int, list[int]] = {}  # Values being encoded, by id, and their cells.
        self.numbers: dict[int, tuple[int, CellType]] = {}
        self.cells: dict[int, CellType] = {}
        self.made: list[Any] = []
        self._reaches: dict[int, tuple[Any, Reach]] = {}

    @property
    def name(self) -> str:
        return _name_of(self.functions[-1])

    @property
    def reach(self) -> Reach:
        """What the script can name. It is found on first use, once for all who share the script."""
        if not self.functions:
            raise AggroError("it has a part of a script outside any script.")
        root = self.functions[0]
        if id(root) not in self._reaches:
            self._reaches[id(root)] = root, Reach()
            self._reaches[id(root)][1].add(root, "script")
            for name, value in self.supplied.items():
                self._reaches[id(root)][1].add(value, f"supplied {name}")
        reach = self._reaches[id(root)][1]
        for function in self.functions[1:]:
            reach.add(function, None)  # The outer script may have made it, and all that it holds.
        return reach

    def codec_for(self, encoder: Encoder, value: Any) -> Codec | None:
        """The codec for a value that is written differently because a script holds it."""
        cls = type(value)
        if not self.functions or cls is tuple:
            return None
        if id(value) in self.root_paths:
            return _ROOT
        reach = self.reach
        if id(value) in reach.paths and (encoder.in_memory or not _is_sprite(value)):
            return _LINK
        if cls is _Comprehension:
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


@contextlib.contextmanager
def script_scope(
    coder: Encoder | Decoder, function: Any, roots: Mapping[str, Any] | None = None
) -> Iterator[None]:
    """Encode or decode what the script ``function`` holds.

    ``roots`` names values that are the game's, such as an enemy's data. They and the containers
    directly in them are linked, so a decoder's roots must already be filled.
    """
    if coder.scripts is None:
        coder.scripts = Scopes(coder.supplied)
    scopes: Scopes = coder.scripts
    outer = scopes.roots, scopes.root_paths
    scopes.roots = scopes.roots | dict(_root_values(roots or {}))
    scopes.root_paths = {id(value): path for path, value in reversed(scopes.roots.items())}
    scopes.functions.append(function)
    made = len(scopes.made)
    try:
        yield
    except BaseException:
        _abandon_since(scopes, made)
        raise
    finally:
        scopes.functions.pop()
        scopes.roots, scopes.root_paths = outer


def script_classes(decoder: Decoder) -> list[type]:
    """The classes that the script being decoded names, which a load needn't be given."""
    is_in_script = decoder.scripts and decoder.scripts.functions
    return list(decoder.scripts.reach.classes.values()) if is_in_script else []


def _root_values(roots: Mapping[str, Any]) -> Iterator[tuple[str, Any]]:
    for name, root in roots.items():
        if has_identity(root):
            yield name, root
        for key, value in items_of(root):
            if type(value).__hash__ is None:
                yield f"{name}[{key!r}]", value


def _abandon_since(scopes: Scopes, count: int) -> None:
    """The generators of a script that is only half made must not run their ``finally``."""
    while len(scopes.made) > count:
        abandon(scopes.made.pop())


def _scopes(coder: Encoder | Decoder) -> Scopes:
    if coder.scripts is None or not coder.scripts.functions:
        raise AggroError("it has a part of a script outside any script.")
    scopes: Scopes = coder.scripts
    return scopes


def _name_of(function: Any) -> str:
    function = function.func if type(function) is partial else function
    return str(getattr(function, "__name__", type(function).__name__))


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
    scopes = _scopes(decoder)
    if path not in scopes.roots:
        raise ScriptChanged(scopes.name, f"{path} is gone")
    return scopes.roots[path]


def _label(value: Any) -> str:
    named = isinstance(value, type | FunctionType)
    return str(value.__qualname__ if named else f"a {type(value).__name__}")


def _encode_link(encoder: Encoder, value: Any) -> Any:
    if encoder.in_memory:
        return encoder.foreign(value)
    return [_scopes(encoder).reach.paths[id(value)], _label(value)]


def _decode_link(decoder: Decoder, data: Any) -> Any:
    if type(data) is not list:
        return decoder.decode(data)
    scopes, (path, label) = _scopes(decoder), data
    values = scopes.reach.values
    if path in values and _label(values[path]) == label:
        return values[path]
    # A patch may have moved a function or a class, say to another place in a list of attacks.
    moved = {id(each): each for each in values.values() if _label(each) == label}
    if len(moved) != 1 or label.startswith("a ") or label.endswith("<lambda>"):
        raise ScriptChanged(scopes.name, f"it no longer names {path.lstrip(':')}")
    return moved.popitem()[1]


def _code_name(code: CodeType) -> str:
    return re.sub(r"<(list|set|dict)comp>\.", "", code.co_qualname)  # Only 3.11 has these.


def _namesakes(reach: Reach, name: str) -> list[tuple[CodeType, dict[str, Any]]]:
    found = [entry for entry in reach.code.values() if _code_name(entry[0]) == name]
    return sorted(found, key=lambda entry: entry[0].co_firstlineno)


def _encode_code(encoder: Encoder, function: FunctionType) -> Any:
    code = function.__code__
    if encoder.in_memory:  # The globals are a dict, so they are pointed at through the code.
        return encoder.foreign(Code(code, function.__globals__))
    name = _code_name(code)
    index = [id(each) for each, _ in _namesakes(_scopes(encoder).reach, name)].index(id(code))
    return [name, index, list(fingerprint(code))]


class Code:
    """A function's code, with the globals that it runs in."""

    def __init__(self, code: CodeType, space: dict[str, Any]) -> None:
        self.code, self.space = code, space


def _decode_code(decoder: Decoder, data: Any) -> Code:
    if type(data) is not list:
        found: Code = decoder.decode(data)
        return found
    name, index, saved = data
    namesakes = _namesakes(_scopes(decoder).reach, name)
    likeness = [fingerprint(code).likeness(Fingerprint(*saved)) for code, _ in namesakes]
    if not any(likeness):
        raise ScriptChanged(name if "<" not in name else _scopes(decoder).name)
    return Code(*namesakes[max(range(len(namesakes)), key=lambda at: (likeness[at], at == index))])


def _encode_function(encoder: Encoder, function: Any) -> Any:
    scopes, function = _scopes(encoder), _unwrapped(function)
    waiting = scopes.open[id(function)] = []
    try:
        cells = zip(function.__code__.co_freevars, function.__closure__ or (), strict=True)
        closure = _encode_cells(encoder, dict(cells), "'s variable ")
        extras = function.__defaults__, function.__kwdefaults__, vars(function) or None
        return [_encode_code(encoder, function), closure, encoder.each(extras), waiting]
    finally:
        del scopes.open[id(function)]


class _Comprehension:
    """The hidden function of a comprehension, which crashes Python if it gets no iterator."""

    def __init__(self, function: FunctionType) -> None:
        self.function = function

    def __call__(self, source: Any) -> Any:
        return self.function(iter(source))


def _unwrapped(function: Any) -> Any:
    return function.function if type(function) is _Comprehension else function


def _decode_function(decoder: Decoder, data: Any) -> Any:
    found, closure = _decode_code(decoder, data[0]), dict(decoder.decode(data[1]))
    cells = tuple(closure[name] for name in found.code.co_freevars)
    defaults, keywords, attributes = decoder.decode(data[2])
    function = FunctionType(found.code, found.space, None, defaults, cells)
    function.__kwdefaults__ = keywords
    vars(function).update(attributes or {})
    made = _Comprehension(function) if ".0" in found.code.co_varnames else function
    for number in data[3]:
        _scopes(decoder).cells.setdefault(number, CellType()).cell_contents = made
    return made


def _encode_cells(encoder: Encoder, cells: dict[str, CellType], step: str) -> list[Any]:
    """A function that calls itself is in its own closure, so a cell's number closes the loop."""
    scopes = _scopes(encoder)
    return [
        [name, tagged("cell", [_number(scopes, cell)])]
        if id(cell) in scopes.open
        else [name, encoder.encode(cell, step + name)]
        for name, cell in cells.items()
    ]


def _number(scopes: Scopes, cell: CellType) -> int:
    return scopes.numbers.setdefault(id(cell), (len(scopes.numbers), cell))[0]


def _encode_cell(encoder: Encoder, cell: CellType) -> Any:
    scopes, contents = _scopes(encoder), contents_of(cell)
    number = _number(scopes, cell)
    if contents and id(contents[0]) in scopes.open:
        scopes.open[id(contents[0])].append(number)
        return [number]
    scopes.open[id(cell)] = []
    try:
        return [number, *map(encoder.encode, contents)]
    finally:
        del scopes.open[id(cell)]


def _decode_cell(decoder: Decoder, data: Any) -> CellType:
    cell = _scopes(decoder).cells.setdefault(data[0], CellType())
    for contents in data[1:]:
        cell.cell_contents = decoder.decode(contents)
    return cell


def _encode_generator(encoder: Encoder, generator: Any) -> Any:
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
        _encode_cells(encoder, frame.cells, f"{step}'s local "),
        [encoder.encode(each, f"{step}'s loop, call or with block") for each in frame.stack],
        encoder.encode(frame.handling, f"{step}'s exception"),
    ]


def _encode_owner(encoder: Encoder, function: FunctionType, step: str) -> tuple[Any, Any]:
    """A generator's function, and for a file its fingerprint."""
    reach, code = _scopes(encoder).reach, function.__code__
    is_known = id(function) in reach.paths or id(code) in reach.inner
    if encoder.in_memory:
        if is_known:
            return encoder.encode(function, step), None
        reach.add(function, None)  # So that the functions which it makes are copied.
        return encoder.foreign(function), None
    if id(code) not in reach.code:
        raise Refusal(
            f"is running {code.co_qualname}, which a load couldn't find, as the script "
            f"{_scopes(encoder).name} doesn't name it. Call it by its name in the script."
        )
    if is_known:
        return encoder.encode(function, step), list(fingerprint(code))
    return tagged("function", _encode_function(encoder, function)), list(fingerprint(code))


def _decode_generator(decoder: Decoder, data: Any) -> Any:
    if data is None:
        return generators.finished()
    scopes, name = _scopes(decoder), data[0]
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
        _abandon_since(scopes, made)
        raise
    return scopes.made[-1]


def _decode_frame(decoder: Decoder, data: Any) -> Frame:
    name, owner, stamp, place, *parts = data
    function = _unwrapped(decoder.decode(owner))
    if type(function) is not FunctionType:
        raise ScriptChanged(name)
    if stamp is not None and not fingerprint(function.__code__).likeness(Fingerprint(*stamp)):
        raise ScriptChanged(name)
    values, cells, stack, handling = decoder.decode(parts)
    return Frame(function, place, dict(values), dict(cells), list(stack), handling)


def _bind(owner: Any, name: str) -> Any:
    """An object's method, or None. Unlike ``getattr``, this runs no property."""
    found: Any = getattr_static(owner, name, None)
    if isinstance(found, classmethod | ClassMethodDescriptorType):
        return found.__get__(None, owner if isinstance(owner, type) else type(owner))
    is_method = generators.is_method(found)
    return found.__get__(owner, type(owner)) if is_method else None


def _may_bind(coder: Encoder | Decoder, name: str) -> bool:
    return not name.startswith("__") or name in _scopes(coder).reach.names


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
        raise ScriptChanged(_scopes(decoder).name, f"{show(owner)} has no method {name}")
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
    """A codec that only ``Scopes.codec_for`` chooses."""
    return Codec(tag, lambda _: False, encode, decode, mutable)


_ROOT = _scoped("script_root", lambda e, value: _scopes(e).root_paths[id(value)], _decode_root)
_LINK = _scoped("script_link", _encode_link, _decode_link)
_FUNCTION = _scoped("function", _encode_function, _decode_function, True)
_METHOD = _scoped("method", _encode_method, _decode_method)
_INSTANCE = _scoped("script_object", _encode_instance, _decode_instance, True)
_STANDARD_CLASS = _scoped(
    "standard_class", lambda _, cls: _STANDARD_NAMES[cls], lambda _, name: _STANDARD_CLASSES[name]
)
_BY_TYPE: dict[type, Codec] = {
    GeneratorType: _scoped("generator", _encode_generator, _decode_generator, True),
    CellType: _scoped("cell", _encode_cell, _decode_cell, True),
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
