"""The game's own behaviors, scripts and conditions, which tables refer to by name."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from functools import cached_property
from typing import Any

from aggro.base import checks
from aggro.base.errors import AggroError, show
from aggro.definitions.declaration import definition
from aggro.definitions.forms import REQUIRED, Form, form_of, is_built_in

Behaviors = Mapping[str, Any] | Iterable[Any] | None


@definition()
class Bound:
    """A game's function, with the name that a table knows it by and the settings given there."""

    def __init__(self, name: str, function: Callable[..., Any], settings: dict[str, Any]) -> None:
        self.__name__, self.function, self.settings = name, function, settings

    @property
    def keywords(self) -> dict[str, Any]:
        """Its settings, under the name that ``functools.partial`` has for them."""
        return self.settings

    def __call__(self, *arguments: Any) -> Any:
        return self.function(*arguments, **self.settings)

    def __eq__(self, other: object) -> bool:
        if isinstance(other, Bound):
            return (self.function, self.settings) == (other.function, other.settings)
        return not self.settings and self.function == other

    def __hash__(self) -> int:
        return hash(self.function)

    def __repr__(self) -> str:
        return f"{self.__name__}({', '.join(f'{k}={v!r}' for k, v in self.settings.items())})"


class FunctionForm(Form):
    """The settings of a function are its parameters after the first, which is the enemy."""

    def __init__(self, name: str, function: Callable[..., Any]) -> None:
        super().__init__(name, function, Bound)
        # Except in a script, aggro passes those with no default, such as a formula's defense.
        is_script = inspect.isgeneratorfunction(function)
        self.defaults = {
            key: default
            for key, default in list(self.defaults.items())[1:]
            if key != self.spread and (is_script or default is not REQUIRED)
        }
        self.spread = None
        # A wrong value must be refused now, and not bring the game down when the function runs.
        for key, default in self.defaults.items():
            if self.hints[key] is Any and type(default) in (int, float, bool):
                self.hints[key] = bool if isinstance(default, bool) else float

    def make(self, settings: Mapping[str, Any]) -> Any:
        is_plain = not settings and own_name(self.maker) == self.name
        return self.maker if is_plain else Bound(self.name, self.maker, dict(settings))


def settings_of(thing: Any) -> tuple[Form | None, dict[str, Any]]:
    """The form and settings that would make an object again. It has no form if there are none."""
    if isinstance(thing, Bound):
        return FunctionForm(thing.__name__, thing.function), thing.settings
    if inspect.isroutine(thing):
        return FunctionForm(thing.__name__, thing), {}
    kind: type = type(thing)
    form = form_of(kind)
    if is_built_in(form):
        return form, form.settings(thing)
    # A game's class may keep its arguments under other names, or not as they were given.
    with suppress(Exception):
        settings = form.settings(thing)
        copy = form.make(settings)
        if copy == thing or (form.notes.role is not None and _own(copy) == _own(thing)):
            return form, settings
    return None, {}


def _own(thing: Any) -> dict[str, Any]:
    """Its attributes, without any that it works out from the others and caches."""
    return {
        name: value
        for name, value in vars(thing).items()
        if not isinstance(getattr(type(thing), name, None), cached_property)
    }


def own_name(thing: Any) -> str | None:
    """``charge`` for a function, ``March`` for a class, ``March()`` for one of its instances."""
    if isinstance(thing, type | Bound) or inspect.isroutine(thing):
        return None if thing.__name__ == "<lambda>" else str(thing.__name__)
    return f"{type(thing).__name__}()"


def by_name(behaviors: Behaviors) -> dict[str, Any]:
    """Each under the name that it was given, and also under its own if that is free."""
    if isinstance(behaviors, Mapping):
        given = {checks.text("Each name in behaviors", k): each for k, each in behaviors.items()}
        things = list(given.values())
    else:
        given, things = {}, list(checks.items("behaviors", () if behaviors is None else behaviors))
        for thing in things:
            name = own_name(thing)
            if name is None or given.setdefault(name, thing) is not thing:
                raise AggroError(
                    f"behaviors has {show(thing)}, which has no name of its own, or shares it. "
                    'Pass a dict, such as behaviors={"scared": ...}.'
                )
    own = {name: thing for thing in things if (name := own_name(thing))}
    classes = {name[:-2]: type(thing) for name, thing in own.items() if name.endswith("()")}
    return {**classes, **own, **given}
