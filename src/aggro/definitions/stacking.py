"""Working out what a table describes: its type, and every table that it builds on."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from aggro.base.errors import show
from aggro.definitions.budget import NESTING, Budget
from aggro.definitions.faults import Keys, SettingError, nearest
from aggro.definitions.forms import (
    Form,
    built_ins,
    form_for,
    form_of,
    forms_for,
    implied_form,
    is_definition,
)
from aggro.definitions.layers import Layers
from aggro.definitions.supplied import FunctionForm, settings_of

_OWN_KEYS = ("type", "use", "extends")


@dataclass
class Stack:
    """Tables of settings for a ``form``, oldest first. With no form, it is a ``whole`` object."""

    form: Form | None = None
    tables: list[dict[str, Any]] = field(default_factory=list)
    bases: list[str] = field(default_factory=list)
    whole: Any = None


class Stacker:
    """Follows ``type``, ``use`` and ``extends``, to turn a setting's layers into a ``Stack``."""

    def __init__(self, tables: Mapping[str, Any], supplied: dict[str, Any], budget: Budget) -> None:
        self._tables, self._supplied, self._budget = tables, supplied, budget

    def stack(self, layers: Layers, hint: Any, keys: Keys, trail: tuple[str, ...] = ()) -> Stack:
        """``hint`` is None for one of a file's own tables. ``trail`` names those extending it."""
        stack = Stack()
        for layer in layers:
            self._budget.spend(1, keys)
            if isinstance(layer, dict):
                stack = self._lay(stack, layer, hint, keys, trail)
            elif isinstance(layer, str):
                stack = self._called(layer, keys, trail) if self._knows(layer) else Stack()
            else:
                stack = self._opened(layer) if is_definition(layer) or callable(layer) else Stack()
        if stack.form is None and stack.whole is None:
            stack.form = _implied(stack, hint, keys)
        if stack.whole is not None and not any(stack.tables[1:]):
            return Stack(whole=stack.whole)
        if stack.form is None:
            raise SettingError(keys, f"{show(stack.whole)} is finished, and takes no settings.")
        return stack

    def _lay(
        self, under: Stack, table: dict[str, Any], hint: Any, keys: Keys, trail: tuple[str, ...]
    ) -> Stack:
        for key in _OWN_KEYS:
            if not isinstance(table.get(key, ""), str):
                raise SettingError((*keys, key), f"This must be a name, not {show(table[key])}.")
        if "use" in table and ("type" in table or "extends" in table):
            raise SettingError((*keys, "use"), "A table with use can't have type or extends too.")
        if "extends" in table:
            under = self._base(table["extends"], (*keys, "extends"), trail)
        elif "use" in table:
            used = self._used(table["use"], (*keys, "use"))
            under = under if _is_same(used.form, under.form) and used.whole is None else used
        if "type" in table:
            form = _built_in(table["type"], hint, (*keys, "type"))
            # A part of a new type starts afresh, unless it asks for the old settings.
            if under.form not in (None, form) and "extends" not in table:
                under = Stack()
            under.form, under.whole = form, None
        under.tables.append({k: value for k, value in table.items() if k not in _OWN_KEYS})
        return under

    def _knows(self, name: str) -> bool:
        return name in self._tables or name in self._supplied or name in built_ins()

    def _called(self, name: str, keys: Keys, trail: tuple[str, ...]) -> Stack:
        if name in self._tables or name in self._supplied:
            return self._base(name, keys, trail)
        return Stack(built_ins()[name])

    def _base(self, name: str, keys: Keys, trail: tuple[str, ...]) -> Stack:
        if name not in self._tables:
            if name in self._supplied:
                return self._used(name, keys)
            mend = nearest(name, [*self._tables, *self._supplied])
            if name in built_ins():
                mend = f'For the built-in one, write type = "{name}".'
            raise SettingError(keys, f"There is no {show(name)} to extend. {mend}".rstrip())
        if name in trail:
            loop = " -> ".join(map(repr, [*trail[trail.index(name) :], name]))
            raise SettingError(keys, f"{loop} is a loop: nothing can extend itself.")
        if len(trail) >= NESTING:
            raise SettingError(keys, f"This extends deeper than the limit of {NESTING}.")
        stack = self.stack([self._tables[name]], None, (name,), (*trail, name))
        stack.bases = [name]
        return stack

    def _used(self, name: str, keys: Keys) -> Stack:
        if name not in self._supplied:
            mend = nearest(name, self._supplied) if self._supplied else ""
            mend = f"{mend} If not, pass" if mend.endswith("?") else "Pass"
            mend += f" behaviors={{{show(name)}: ...}}."
            raise SettingError(keys, f"The game has supplied nothing called {show(name)}. {mend}")
        thing = self._supplied[name]
        if isinstance(thing, type):
            return Stack(form_of(thing))
        if callable(thing) and not is_definition(thing):
            return Stack(FunctionForm(name, thing))
        return self._opened(thing)

    def _opened(self, thing: Any) -> Stack:
        """A live object, as the table that would make it."""
        form, settings = settings_of(thing)
        return Stack(form, [settings], whole=thing)


def _is_same(form: Form | None, other: Form | None) -> bool:
    return form is not None and other is not None and form.maker == other.maker


def _built_in(name: str, hint: Any, keys: Keys) -> Form:
    if name not in built_ins():
        fitting = [form.name for form in forms_for(Any if hint is None else hint)]
        mend = nearest(name, fitting) if fitting else ""
        if not mend.endswith("?"):
            mend += f" For one of the game's own, write use = {show(name)}."
        raise SettingError(keys, f"There is no type {show(name)}. {mend.strip()}")
    return built_ins()[name]


def _implied(stack: Stack, hint: Any, keys: Keys) -> Form:
    if any("states" in table for table in stack.tables):
        return form_for("brain")
    form = form_for("kind") if hint is None else implied_form(hint)
    if form is None:
        names = [each.name for each in forms_for(hint)]
        choices = (nearest("", names) or 'One is type = "Wander".') if names else ""
        needs = "a type" if names else "use, with the name of a function"
        raise SettingError(keys, f"This table needs {needs}. {choices}".rstrip())
    return form
