"""Making definitions from tables. Nothing is imported, and only supplied code is called."""

from __future__ import annotations

from collections.abc import Mapping
from contextlib import suppress
from typing import Any, NamedTuple

from aggro.base import checks
from aggro.base.errors import AggroError, show
from aggro.definitions import layers as layering
from aggro.definitions.budget import Budget
from aggro.definitions.declaration import role_of
from aggro.definitions.faults import Keys, SettingError, fault_in, nearest
from aggro.definitions.fitting import (
    check_fit,
    check_names,
    fitting,
    misfit,
    missing_setting,
    scalar,
)
from aggro.definitions.forms import Form, built_ins, form_for, forms_for, is_built_in, is_definition
from aggro.definitions.hints import Accepts, accepts
from aggro.definitions.layers import Layers
from aggro.definitions.stacking import Stacker
from aggro.definitions.supplied import Behaviors, by_name

Own = dict[tuple[str, str], tuple[dict[str, Any], Any]]
_FLAGS = {"true": True, "false": False}


class _Unfinished(NamedTuple):
    """One of a file's tables that lacks a setting. That is no fault if it is only a base."""

    fault: SettingError


class Reader:
    """``tables`` are a file's own, which may refer to each other by name.

    ``own`` holds what has been made of the game's classes, from one reading to the next.
    """

    def __init__(
        self, tables: Mapping[str, Any], behaviors: Behaviors = None, own: Own | None = None
    ) -> None:
        self._own = {} if own is None else own
        self._tables, self._supplied = tables, by_name(behaviors)
        self._budget = Budget()
        self._stacker = Stacker(tables, self._supplied, self._budget)
        self._made: dict[str, tuple[Any, int, int]] = {}  # Each with its size and its depth.
        self._making: list[str] = []
        self._bases: set[str] = set()

    def definitions(self) -> dict[str, Any]:
        """All of the file's, by name."""
        found = {name: self._named(name, ()) for name in self._tables}
        for name, each in found.items():
            if isinstance(each, _Unfinished) and name not in self._bases:
                raise each.fault
        return {name: each for name, each in found.items() if not isinstance(each, _Unfinished)}

    def _named(self, name: str, keys: Keys) -> Any:
        """The definition in one of the file's tables. ``keys`` are those of what refers to it."""
        if name in self._making:
            loop = " -> ".join(map(repr, [*self._making[self._making.index(name) :], name]))
            raise SettingError(keys, f"{loop} is a loop: nothing can hold itself.")
        if name in self._made:
            self._budget.reuse(*self._made[name][1:], keys)
            return self._made[name][0]
        self._making.append(name)
        with self._budget.measuring() as measure:
            made = self.definition([self._tables[name]], None, (name,))
        self._made[self._making.pop()] = (made, measure[0], measure[1])
        return made

    def read(self, layers: Layers, hint: Any = Any, keys: Keys = ()) -> Any:
        """A setting's value, from its layers."""
        value, wanted = layers[-1], accepts(hint)
        self._budget.enter(keys, value if wanted.function and isinstance(value, str) else "")
        if isinstance(value, dict):
            value = self._table(layers, hint, keys)
        elif type(value) in (list, tuple):
            value = self._list([[each] for each in value], wanted, keys, value)
        elif isinstance(value, str) and not wanted.anything:
            value = self._word(value, hint, keys)
        elif not wanted.anything:
            value = scalar(value, wanted, keys)
        self._budget.leave()
        return value

    def _table(self, layers: Layers, hint: Any, keys: Keys) -> Any:
        wanted, last = accepts(hint), layers[-1]
        start = max((n for n, each in enumerate(layers) if not isinstance(each, dict)), default=0)
        oldest, layers = layers[start], layers[start:]
        is_typed = any(isinstance(each, dict) and _says_type(each) for each in layers)
        if hint is Any and (is_typed or is_definition(oldest)):
            return self.definition(layers, hint, keys)
        if role_of(wanted.each) == "named":
            return [
                self.read([*parts, {"name": name}], wanted.each, (*keys, name))
                for name, parts in layering.by_name(layers)
            ]
        is_list = isinstance(oldest, list | tuple) and wanted.takes_list and not is_typed
        if is_list and (wanted.values is None or all(key.isdecimal() for key in last)):
            return self._list(layering.by_number(oldest, layers[1:], keys), wanted, keys, oldest)
        if wanted.values is not None:
            pairs = [
                (key, self.read(parts, wanted.values, (*keys, key)))
                for key, parts in layering.by_key(layers)
            ]
            return dict(pairs) if len(dict(pairs)) == len(pairs) else pairs
        if wanted.classes or wanted.function:
            return self.definition(layers, hint, keys)
        raise misfit(last, wanted, keys)

    def _list(self, items: list[Layers], wanted: Accepts, keys: Keys, given: Any) -> Any:
        if wanted.each is None and (not items or len(items) != len(wanted.places)):
            raise misfit(given, wanted, keys)
        hints = wanted.places if wanted.each is None else [wanted.each] * len(items)
        return wanted.collect([self.read(e, hints[n], (*keys, n)) for n, e in enumerate(items)])

    def _word(self, word: str, hint: Any, keys: Keys) -> Any:
        """Text, a name that stands for a definition, or a number that was written in quotes."""
        wanted = accepts(hint)
        is_own = wanted.function and word in self._supplied
        is_own = is_own and word not in form_for("brain").notes.words
        if word in wanted.words or (str in wanted.scalars and not is_own):
            return word
        if wanted.classes and word in self._tables:
            if isinstance(found := self._named(word, keys), _Unfinished):
                raise found.fault
            return fitting(found, hint, keys, word)
        if word in self._supplied and (wanted.classes or wanted.function):
            return self.definition([{"use": word}], hint, keys)
        if wanted.classes and word in built_ins():
            return self.definition([{"type": word}], hint, keys)
        if word.lower() in _FLAGS:
            return scalar(_FLAGS[word.lower()], wanted, keys)
        if float in wanted.scalars or int in wanted.scalars:
            with suppress(ValueError):
                return scalar(float(word), wanted, keys)
        if not (wanted.classes or wanted.function):
            raise misfit(word, wanted, keys)
        known = [*wanted.words, *self._supplied, *self._tables, *(f.name for f in forms_for(hint))]
        mend = nearest(word, known) if known else ""
        if wanted.function and not mend.endswith("?"):
            mend = f"If it is the game's own, pass behaviors={{{show(word)}: ...}}."
        raise SettingError(keys, f"Nothing is called {show(word)}. {mend}".rstrip())

    def definition(self, layers: Layers, hint: Any, keys: Keys) -> Any:
        stack = self._stacker.stack(layers, hint, keys)
        for name in stack.bases:  # So that a fault in a base is reported there.
            self._bases.add(name)
            if name not in self._making:
                self._budget.apart(self._named, name, keys)
        if stack.form is None:
            return fitting(stack.whole, hint, keys)
        form, settings = stack.form, dict(layering.by_key(stack.tables))
        if form.notes.role == "kind":
            settings.update(layering.settle_health(stack.tables))
        if form.notes.role == "waves" and self._tables:
            settings["kinds"] = self._budget.apart(self._wave_kinds, settings.get("kinds"), keys)
        check_fit(form, hint, keys)
        check_names(form, settings, keys)
        with self._budget.measuring() as measure:
            values = {
                name: self.read(parts, form.hints.get(name, Any), (*keys, name))
                for name, parts in settings.items()
            }
        if fault := missing_setting(form, settings, keys):
            if hint is None:
                return _Unfinished(fault)
            raise fault
        self._budget.make(form, values, measure[0], keys)
        try:
            return form.make(values) if is_built_in(form) else self._make_own(form, values)
        except AggroError as error:
            raise fault_in(layers, keys, str(error), self._supplied) from None

    def _make_own(self, form: Form, values: dict[str, Any]) -> Any:
        """Equal settings give the same object, since a game's class may not know its equals."""
        key = (form.name, repr(values))
        if key not in self._own or self._own[key][0] != values:
            try:
                self._own[key] = (values, form.make(values))
            except AggroError:
                raise
            except Exception as error:
                raise AggroError(f"{form.name} refused its settings: {error!r}") from error
        return self._own[key][1]

    def _wave_kinds(self, given: Layers | None, keys: Keys) -> Layers:
        """The layers of the waves' kinds: those of the file that are listed, or else all."""
        names = self._tables if given is None else given[-1]
        if given is not None and not (type(names) is list and all(type(n) is str for n in names)):
            return given
        kinds = {name: self._kind(name, keys) for name in names}
        return [{name: kind for name, kind in kinds.items() if kind or given}]

    def _kind(self, name: str, keys: Keys) -> Any:
        if name not in self._tables:
            return None
        form = self._stacker.stack([self._tables[name]], None, (name,)).form
        found = form and form.notes.role == "kind" and self._named(name, keys)
        return found if role_of(type(found)) == "kind" else None


def override(definition: Any, changes: Mapping[str, Any], behaviors: Behaviors = None) -> Any:
    """A copy of a definition, with some settings changed at any depth.

    >>> override(Guard(90, sight=Cone(200, 90)), {"sight.range": 300}).sight.range
    300.0
    """
    if not checks.instance_of(Mapping)("changes", changes):
        return definition
    return Reader({}, behaviors).definition([definition, *layering.nested(changes)], Any, ())


def _says_type(table: dict[str, Any]) -> bool:
    return "use" in table or (isinstance(table.get("type"), str) and table["type"] in built_ins())
