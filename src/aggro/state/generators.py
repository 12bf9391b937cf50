"""Reading a paused generator, making it again, and dropping it without running its ``finally``."""

from __future__ import annotations

import gc
import inspect
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from dis import opmap
from functools import cache, partial
from types import (
    BuiltinMethodType,
    CellType,
    CodeType,
    FunctionType,
    GeneratorType,
    MethodDescriptorType,
    MethodType,
    WrapperDescriptorType,
)
from typing import Any, NamedTuple

from aggro.state.bytecode import Flow, YieldPoint, flow_of, shortcut

_SLOT_TYPES: dict[str, Any] = {
    "list": list,
    "set": set,
    "dict": dict,
    "tuple": tuple,
    "exception": BaseException,
    "outer": BaseException | None,
    "unknown": (),
}
_HOLDERS = (CellType, MethodType, BuiltinMethodType, partial, enumerate, zip, map, filter)
_HOLDERS_MODULES = ("itertools", "contextlib", "aggro.state.iterators")
_MOST_ITEMS = 256  # A longer container is the game's data, and isn't searched for generators.
_PUSH_EXC_INFO = opmap["PUSH_EXC_INFO"]
_never_freed: dict[int, Any] = {}


class Frame(NamedTuple):
    """All that a generator holds, in terms that are the same on every Python."""

    function: Any
    place: list[int] | None
    """The yield's ordinal, which copy of it, of how many, and its landmarks. None at the start."""
    values: dict[str, Any]
    cells: dict[str, CellType]
    stack: list[Any]
    handling: BaseException | None


def read(generator: Any) -> Frame:
    """The frame of a generator that isn't finished. A ValueError says why it can't be read."""
    if generator.gi_running:
        raise ValueError("it is running")
    frame = generator.gi_frame
    bound = set(frame.f_locals)
    function, held = _contents(generator)
    function, shift = _original(function, generator.gi_code)
    code = function.__code__
    flow = flow_of(code)
    values, cells = {}, {}
    for name in flow.slots:
        if name in code.co_cellvars:
            cells[name] = held.popleft()
        elif name in bound and name not in code.co_freevars:
            values[name] = held.popleft()
    for _ in code.co_freevars:
        held.popleft()
    if not generator.gi_suspended:
        return Frame(function, None, values, cells, [], None)
    pause = flow.paused_at[frame.f_lasti - shift]
    if "unknown" in pause.stack:
        raise ValueError("it is paused inside an except* or a template string")
    stack = [_take(held, slot) for slot in pause.held]
    handling = held.pop() if held else None
    if held or (handling is None) == ("outer" in pause.stack):
        raise ValueError("it is paused in the middle of an expression that can't be followed")
    copies = _copies(flow, pause.ordinal, len(stack), handling is not None)
    place = [pause.ordinal, copies.index(pause), len(copies), *_landmarks(flow, pause)]
    return Frame(function, place, values, cells, stack, handling)


def _contents(generator: Any) -> tuple[FunctionType, deque[Any]]:
    """Its function; then its locals, stack and current exception, less any that are empty."""
    held = deque(gc.get_referents(generator))
    while type(function := held.popleft()) is not FunctionType:
        pass
    held.popleft()  # The code.
    return function, held


def _original(function: FunctionType, code: CodeType) -> tuple[FunctionType, int]:
    """The function as it was written, and by how far the running code has been moved."""
    function, written = getattr(function, "_aggro_resumes", (function, code))
    if function.__code__ is not written:  # A reloader has given the function new code.
        function = _with_code(function, written)
    return function, len(code.co_code) - len(written.co_code)


def _with_code(function: FunctionType, code: CodeType) -> FunctionType:
    return FunctionType(code, function.__globals__, None, None, function.__closure__)


def _take(held: deque[Any], slot: str) -> Any:
    """The next slot's value. A method is either one bound value, or a function and its self."""
    value = held.popleft()
    if slot.startswith(".") and held and is_method(value):
        owner = held[0]
        if any(vars(cls).get(slot[1:]) is value for cls in type(owner).__mro__):
            held.popleft()
            return value.__get__(owner, type(owner))
    return value


def is_method(value: Any) -> bool:
    """Whether a class's attribute binds to its instances. Those of compiled classes do too."""
    is_plain = isinstance(value, FunctionType | MethodDescriptorType | WrapperDescriptorType)
    return is_plain or type(value).__name__.startswith("cython_")


def _copies(flow: Flow, ordinal: int, depth: int, handling: bool) -> list[YieldPoint]:
    return [
        pause
        for pause in flow.pauses
        if (pause.ordinal, len(pause.held), "outer" in pause.stack) == (ordinal, depth, handling)
    ]


def _landmarks(flow: Flow, pause: YieldPoint) -> list[int]:
    """What must agree for a place to mean the same on another Python.

    One compiler may drop an unreachable yield that another keeps, and only 3.11 has a function on
    the stack for a list comprehension.
    """
    functions = [index for index, slot in enumerate(pause.held) if slot == "function"]
    return [max(each.ordinal for each in flow.pauses), *functions]


def resume(frame: Frame) -> Any:
    """A generator that goes on from a frame. A ValueError says why the frame doesn't fit."""
    function = frame.function
    if type(function) is not FunctionType or not function.__code__.co_flags & inspect.CO_GENERATOR:
        raise ValueError("it is no generator function")
    flow = flow_of(function.__code__)
    if frame.place is None:
        return _call(function, _plain_locals(frame))
    pause, slots = _find_pause(flow, frame), _slots(flow, frame)
    sent: Any = None
    for value in reversed(frame.stack):
        sent = sent, value
    if frame.handling is not None:
        sent = frame.handling, sent
    for value in reversed(slots.values()):
        sent = value, sent
    copy = _with_code(function, shortcut(flow, pause, tuple(slots)))
    vars(copy)["_aggro_resumes"] = function, flow.code
    generator = _call(copy, None)
    next(generator)
    generator.send(sent)
    return generator


def _find_pause(flow: Flow, frame: Frame) -> YieldPoint:
    ordinal, copy, count, *landmarks = frame.place or []
    copies = _copies(flow, ordinal, len(frame.stack), frame.handling is not None)
    if count != len(copies) and 1 in (count, len(copies)):
        copy = 0  # Only some versions repeat the test of a while loop, and its copies are alike.
    elif count != len(copies):
        copies = []
    if not 0 <= copy < len(copies) or landmarks != _landmarks(flow, copies[copy]):
        raise ValueError("it has no such yield")
    if not all(map(_fits, copies[copy].held, frame.stack)):
        raise ValueError("what it held doesn't fit its yield")
    if frame.handling is not None and not _fits("exception", frame.handling):
        raise ValueError("what it was handling is no exception")
    return copies[copy]


def _fits(slot: str, value: Any) -> bool:
    if slot == "iterator":
        return _is_iterator(value)
    if slot in ("list", "set", "dict", "tuple"):
        return type(value) is _SLOT_TYPES[slot]
    return issubclass(type(value), _SLOT_TYPES.get(slot, object))


def _is_iterator(value: Any) -> bool:
    return any("__next__" in vars(cls) for cls in type(value).__mro__)


def _plain_locals(frame: Frame) -> dict[str, Any]:
    values = dict(frame.values)
    for name, cell in frame.cells.items():
        if type(cell) is not CellType:
            raise ValueError(f"its local {name} is no cell")
        values.update((name, value) for value in contents_of(cell))
    if ".0" in values and not _is_iterator(values[".0"]):  # A generator expression's source.
        values[".0"] = iter(values[".0"])
    return values


def contents_of(cell: CellType) -> list[Any]:
    """The value in a cell, or nothing if its variable is unbound."""
    return gc.get_referents(cell)


def _slots(flow: Flow, frame: Frame) -> dict[str, Any]:
    """The bound locals. One that a comprehension uses is a cell on some versions only."""
    values, slots = _plain_locals(frame), {}
    for name in flow.slots:
        if name not in flow.code.co_cellvars:
            if name in values:
                slots[name] = values[name]
        elif name in frame.cells:
            slots[name] = frame.cells[name]
        else:
            slots[name] = CellType(values[name]) if name in values else CellType()
    return slots


def _call(function: FunctionType, values: dict[str, Any] | None) -> Any:
    """Call a function with the arguments that give it these locals, or else with Nones."""
    code = function.__code__
    split, end = code.co_argcount, code.co_argcount + code.co_kwonlyargcount
    names = code.co_varnames
    if values is None:
        return function(*[None] * split, **dict.fromkeys(names[split:end]))
    args = [values[name] for name in names[:split]]
    keywords = {name: values[name] for name in names[split:end]}
    rest = iter(names[end:])
    if code.co_flags & inspect.CO_VARARGS:
        args += values[next(rest)]
    if code.co_flags & inspect.CO_VARKEYWORDS:
        keywords.update(values[next(rest)])
    return function(*args, **keywords)


def finished() -> Any:
    generator = (None for _ in ())
    next(generator, None)
    return generator


def abandon(generator: Any) -> None:
    """Let a generator, and those that it holds, be freed without running any of their code.

    The caller then just drops it, and mustn't close it. Nothing is stopped, so a generator that
    the game also holds still works.
    """
    paused = [each for each in _within(generator) if type(each) is GeneratorType]
    paused = [each for each in paused if each.gi_suspended]
    if (silence := _silencer()) is not None:
        for each in paused:
            silence(each)
    elif any(_PUSH_EXC_INFO in each.gi_code.co_code[::2] for each in paused):
        # Without ctypes, the only way not to run a finally is never to be freed.
        _never_freed.update((id(each), each) for each in paused)


def _within(generator: Any) -> Iterable[Any]:
    work, seen = [generator], {}
    while work:
        if id(value := work.pop()) not in seen:
            seen[id(value)] = value
            work += _parts(value)
    return seen.values()


def _parts(value: Any) -> Any:
    cls = type(value)
    if cls is GeneratorType:
        return () if value.gi_frame is None or value.gi_running else _contents(value)[1]
    if cls is FunctionType:
        return value.__closure__ or ()
    if cls in (list, tuple, dict, deque):
        return gc.get_referents(value) if len(value) <= _MOST_ITEMS else ()
    holds = cls in _HOLDERS or cls.__module__ in _HOLDERS_MODULES
    return gc.get_referents(value) if holds or cls.__name__.endswith("iterator") else ()


@cache
def _silencer() -> Callable[[Any], None] | None:
    """A function that marks a generator as finalized, or None if this Python allows none.

    Python finalizes an object only once. So the finalizer is called while the generator's state
    says that it has finished, when there is nothing to do, and the state is then put back.
    """
    try:
        import ctypes

        finalize = ctypes.PYFUNCTYPE(None, ctypes.py_object)(
            ("PyObject_CallFinalizer", ctypes.pythonapi)
        )
    except (ImportError, AttributeError, OSError):
        return None
    found = _find_state(lambda probe: ctypes.string_at(id(probe), GeneratorType.__basicsize__))
    if found is None:
        return None
    offset, ended = found

    def silence(generator: Any) -> None:
        state = ctypes.c_int8.from_address(id(generator) + offset)
        paused = state.value
        try:
            state.value = ended
            finalize(generator)
        finally:
            state.value = paused

    return silence


def _find_state(dump: Callable[[Any], bytes]) -> tuple[int, int] | None:
    """Which byte of a generator is its state, and its value at the end, by watching one run."""

    def watched() -> Iterator[bytes]:
        yield dump(probe)

    probe = watched()
    created, running, paused = dump(probe), next(probe), dump(probe)
    next(probe, None)
    dumps = zip(created, paused, running, dump(probe), strict=True)
    # The states count up through zero, which is running. No byte of a pointer does that.
    found = [
        (offset, ended)
        for offset, (new, waiting, active, ended) in enumerate(dumps)
        if 250 < new < waiting and active == 0 and 0 < ended < 8
    ]
    return found[0] if len(found) == 1 else None


@cache
def is_checked() -> bool:
    """Whether generators can be read and resumed on this Python, as found by trying one."""
    try:
        generator = _trial([])
        next(generator)
        frame = read(generator)
        sorts = [type(each) for each in frame.stack]
        if sorts != [type(iter(())), BuiltinMethodType, BuiltinMethodType, int]:
            return False
        if frame.place != [0, 0, 1, 2] or frame.values != {"log": [], "step": 1}:
            return False
        copy = resume(read(resume(frame)))
        return [copy.send(5), copy.send(0), *copy] == [2, 7, [5, 2]]
    except Exception:
        return False


def _trial(log: list[int]) -> Generator[Any, Any, None]:
    total = 0
    for step in (1, 2):
        log.append(max(step + 0, (yield step)))
        total += log[-1]
    yield from (total for _ in "a")
    try:
        raise KeyError
    except KeyError:
        yield log
