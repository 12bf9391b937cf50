"""What a script can name: the code that a load may use, and the values that are the game's own."""

from __future__ import annotations

import builtins
import sys
from collections import deque
from collections.abc import Iterator
from functools import lru_cache, partial
from inspect import isgeneratorfunction
from types import CellType, CodeType, FunctionType, MemberDescriptorType, MethodType, ModuleType
from typing import Any

from aggro.state.fingerprints import nested_code
from aggro.state.generators import contents_of

ATOMS = frozenset((int, float, str, bool, bytes, type(None)))
_MOST_ITEMS = 256  # A longer container isn't searched, since each snapshot repeats the search.


class Reach:
    """The code and values that a script can name, found without calling any of the game's code.

    A path, such as ``:ATTACKS[0]``, is only a key to what was found, and is never evaluated. A
    value that has no path was passed through on the way, and may belong to one run of the script.
    """

    def __init__(self) -> None:
        self.values: dict[str, Any] = {}
        self.paths: dict[int, str] = {}
        self.code: dict[int, tuple[CodeType, dict[str, Any]]] = {}  # Each with its globals.
        self.inner: set[int] = set()  # The code that is defined inside other code.
        self.classes: dict[int, type] = {}
        self.names = {"__call__", "__wrapped__", "__enter__", "__exit__"}
        self._home: dict[str, Any] | None = None
        self._seen: dict[tuple[int, bool], Any] = {}
        self._unnamed: dict[str, list[tuple[Any, str | None]]] = {}
        self._work: deque[tuple[Any, str | None]] = deque()

    def add(self, start: Any, path: str | None) -> None:
        self._work.append((start, path))
        while self._work:
            value, path = self._work.popleft()
            if type(value) in ATOMS:
                continue
            if _is_bound(value):
                # The function has the path that it would have in a kind that no file made.
                self._work.appendleft((value.function, path))
                path = path and f"{path}.bound"
                self._go(value.keywords, path, "()")
            if path is not None and has_identity(value):
                if self.values.setdefault(path, value) is not value:
                    path = f"{path}#{len(self.values)}"  # Two modules or classes have one name.
                    self.values[path] = value
                self.paths.setdefault(id(value), path)
            if (id(value), path is None) not in self._seen:
                self._seen[id(value), path is None] = value
                self._open(value, path)

    def _go(self, value: Any, path: str | None, step: str) -> None:
        self._work.append((value, None if path is None else path + step))

    def _open(self, value: Any, path: str | None) -> None:
        cls = type(value)
        if cls is FunctionType:
            self._open_function(value, path)
        elif cls is CellType:
            for each in contents_of(value):
                self._go(each, path, "*")
        elif cls in (MethodType, staticmethod, classmethod):
            self._go(value.__func__, path, ".__func__")
            self._go(getattr(value, "__self__", None), path, ".__self__")
        elif cls is partial:
            self._go((value.func, value.args, value.keywords), path, "()")
        elif issubclass(cls, list | tuple | dict):
            for key, each in items_of(value):
                self._go(each, path, f"[{key!r}]")
        elif issubclass(cls, ModuleType):
            self._offer(vars(value), f"{value.__name__}:")
        elif issubclass(cls, type):
            self._open_class(value)
        else:
            self._open_object(value, path)

    def _open_function(self, function: FunctionType, path: str | None) -> None:
        code, space = function.__code__, function.__globals__
        for name, cell in zip(code.co_freevars, function.__closure__ or (), strict=True):
            self._go(cell, path, f"/{name}")
        self._go((function.__defaults__, function.__kwdefaults__), path, "()")
        self._offer(vars(function), path and path + ".")
        module = str(space.get("__name__"))
        if id(code) in self.code or _is_standard(module):
            return
        if self._home is None:
            self._home = space  # Its name is left out, as it may be __main__ in one run only.
        codes, names = _survey(code, id(code))
        self.code.update((id(each), (each, space)) for each in codes)
        self.inner.update(map(id, codes[1:]))
        built_in = vars(builtins)
        for name in names:
            self.names.add(name)
            self._work += self._unnamed.pop(name, ())
            if name in space:
                self._go(space[name], "" if space is self._home else module, f":{name}")
            elif name in built_in:
                self._go(built_in[name], "builtins", f":{name}")

    def _open_class(self, cls: type) -> None:
        self.classes[id(cls)] = cls
        for base in cls.__mro__:
            if not _is_standard(base.__module__) and not _is_engine(base):
                self._go(base, "class ", base.__qualname__)
                if base is cls:
                    self._offer(vars(cls), f"class {cls.__qualname__}.", scripts=True)

    def _open_object(self, value: Any, path: str | None) -> None:
        cls = type(value)
        fields = getattr(cls, "__dataclass_fields__", ())
        if _is_engine(cls) and not fields:
            return
        attributes = attributes_of(value)
        for name in fields:
            self._go(attributes.pop(name, None), path, f".{name}")
        self._offer(attributes, path and path + ".")
        if not _is_standard(cls.__module__):
            self._go(cls, "class ", cls.__qualname__)

    def _offer(self, attributes: Any, prefix: str | None, scripts: bool = False) -> None:
        """Follow the attributes that some code names, now or when that code is found."""
        for name, value in list(attributes.items()):
            if type(value) in ATOMS or type(name) is not str:
                continue
            entry = value, None if prefix is None else prefix + name
            is_script = scripts and type(value) is FunctionType and isgeneratorfunction(value)
            if name in self.names or is_script:
                self._work.append(entry)
            else:
                self._unnamed.setdefault(name, []).append(entry)


@lru_cache(maxsize=4096)
def _survey(code: CodeType, _identity: int) -> tuple[list[CodeType], list[str]]:
    codes = list(nested_code(code))
    return codes, sorted({name for each in codes for name in each.co_names})


def _is_standard(module: Any) -> bool:
    """A game may have a module of its own with a standard name, such as ``code`` or ``types``."""
    if str(module).partition(".")[0] not in sys.stdlib_module_names:
        return False
    file = getattr(sys.modules.get(module), "__file__", None)
    return file is None or file.startswith((sys.base_prefix, sys.base_exec_prefix))


def _is_engine(cls: type) -> bool:
    module = str(cls.__module__)
    return module.startswith("aggro.") and not module.startswith(("aggro.demos", "aggro.classics"))


def _is_bound(value: Any) -> bool:
    """Whether it is a game's function, with the name and settings that an enemy file gave it."""
    return callable(value) and _is_engine(type(value)) and hasattr(type(value), "keywords")


def has_identity(value: Any) -> bool:
    """Whether an equal copy wouldn't do, as it would for a tuple or a frozen dataclass."""
    cls: Any = type(value)
    if issubclass(cls, type) or cls.__hash__ is None or cls.__hash__ is object.__hash__:
        return True
    return callable(value) and isinstance(getattr(value, "__self__", None), ModuleType)


def items_of(container: Any) -> Iterator[tuple[Any, Any]]:
    """The items that are more than a number or a string, under keys that a path can spell."""
    if isinstance(container, list | tuple | dict) and len(container) <= _MOST_ITEMS:
        pairs = dict.items(container) if isinstance(container, dict) else enumerate(container)
        for index, (key, value) in enumerate(pairs):
            if type(value) not in ATOMS:
                yield key if type(key) in ATOMS else (index,), value


def attributes_of(value: Any) -> dict[str, Any]:
    """What is in an object's dict and slots."""
    cls = type(value)
    found = dict(object.__getattribute__(value, "__dict__")) if _has_dict(cls) else {}
    for base in cls.__mro__:
        if "__slots__" in vars(base):
            for name, slot in vars(base).items():
                if type(slot) is MemberDescriptorType and hasattr(value, name):
                    found[name] = slot.__get__(value)
    return found


def _has_dict(cls: type) -> bool:
    return any("__dict__" in vars(base) for base in cls.__mro__)
