"""The settings of each type of definition, read from its own fields or signature."""

from __future__ import annotations

import inspect
from collections.abc import Mapping, Sequence
from dataclasses import is_dataclass
from functools import cache, cached_property
from operator import attrgetter
from types import GenericAlias
from typing import Any, get_type_hints

from aggro.base.public import CLASSES
from aggro.definitions.declaration import Notes, Role, head_of, notes_of
from aggro.definitions.hints import accepts

REQUIRED: Any = inspect.Parameter.empty


class Form:
    """One way to make a definition from named settings: a class, or a function that makes one."""

    def __init__(self, name: str, maker: Any, product: type | None = None) -> None:
        self.name, self.maker, self.product = name, maker, product or maker
        self.notes = notes_of(self.product) or Notes()
        try:
            taken = inspect.signature(maker).parameters.values()
        except ValueError:  # A class that is written in C may have no signature.
            taken = inspect.Signature().parameters.values()
        self.open = any(each.kind is each.VAR_KEYWORD for each in taken)
        self.spread = next((each.name for each in taken if each.kind is each.VAR_POSITIONAL), None)
        self.defaults = {e.name: e.default for e in taken if e.kind is not e.VAR_KEYWORD}
        """Each setting, with its default or ``REQUIRED``."""
        self.defaults.pop("_usual", None)  # A kind keeps this for itself. It isn't a setting.

    @cached_property
    def hints(self) -> dict[str, Any]:
        maker = self.maker
        declared = _hints_of(maker)
        if isinstance(maker, type) and not _has_made_init(maker):
            declared = _hints_of(maker.__init__)  # type: ignore[misc]
        if self.spread in declared:
            declared[self.spread] = GenericAlias(Sequence, declared[self.spread])
        declared.update(self.notes.hints)
        return {name: declared.get(name, Any) for name in self.defaults}

    def make(self, settings: Mapping[str, Any]) -> Any:
        named = self.notes.prepare(dict(settings))
        if self.spread is None:
            return self.maker(**named)
        before = list(self.defaults)[: list(self.defaults).index(self.spread)]
        first = [named.pop(name, self.defaults[name]) for name in before]
        return self.maker(*first, *named.pop(self.spread, ()), **named)

    def settings(self, definition: Any) -> dict[str, Any]:
        """What would make this definition again. Those at their defaults are left out."""
        given = self.notes.given
        found = {name: given.get(name, attrgetter(name))(definition) for name in self.defaults}
        return {
            name: value
            for name, value in found.items()
            if not (type(value) is type(self.defaults[name]) and value == self.defaults[name])
            and not (name in ("extra", "params") and not value)
        }


def _has_made_init(kind: type) -> bool:
    """Whether ``dataclass`` wrote its ``__init__``, so that the class holds the hints."""
    owner = next(base for base in kind.__mro__ if "__init__" in vars(base))
    return "__dataclass_params__" in vars(owner) and vars(owner)["__dataclass_params__"].init


def _hints_of(thing: Any) -> dict[str, Any]:
    try:
        return get_type_hints(thing)
    except (NameError, TypeError, AttributeError, SyntaxError):  # A game's may not resolve.
        return {}


@cache
def built_ins() -> dict[str, Form]:
    """Every form that ``type`` can name: each public definition, and the ways to make one."""
    forms = []
    for name, load in CLASSES.items():
        cls = load()
        notes = notes_of(cls)
        # The base of a family is only for subclassing, unless it has settings of its own.
        if notes is not None and cls.__init__ is not object.__init__:
            ways = [way for way, each in vars(cls).items() if isinstance(each, classmethod)]
            forms += [Form(name, cls), *(Form(f"{name}.{w}", getattr(cls, w), cls) for w in ways)]
    return {form.name: form for form in forms}


@cache
def form_of(kind: type) -> Form:
    """The form of a class, built in or the game's own."""
    form = built_ins().get(kind.__name__)
    return form if form and form.product is kind else Form(kind.__name__, kind)


def form_for(role: Role) -> Form:
    """The form of the class that heads a family."""
    built_ins()  # This loads every class, and so its declaration.
    return form_of(head_of(role))


def is_definition(value: Any) -> bool:
    return is_dataclass(value) or notes_of(type(value)) is not None


def is_built_in(form: Form) -> bool:
    return built_ins().get(form.name) is form


@cache
def forms_for(hint: Any) -> tuple[Form, ...]:
    """The built-in forms that a setting takes."""
    wanted = accepts(hint)
    classes = (object,) if wanted.anything else tuple(wanted.classes)
    return tuple(form for form in built_ins().values() if issubclass(form.product, classes))


def implied_form(hint: Any) -> Form | None:
    """The form of a table that has no ``type``, if its place leaves no doubt."""
    classes = accepts(hint).classes
    named = [form for form in forms_for(hint) if form.maker in classes]
    return named[0] if len(named) == len(classes) == 1 else None
