"""Whether a value belongs where a table has put it, and what to say if it doesn't."""

from __future__ import annotations

from collections.abc import Mapping
from inspect import isgeneratorfunction
from typing import Any

from aggro.base.errors import show
from aggro.definitions.declaration import head_of
from aggro.definitions.faults import Keys, SettingError, nearest
from aggro.definitions.forms import REQUIRED, Form, form_for, forms_for
from aggro.definitions.hints import Accepts, accepts
from aggro.definitions.layers import Layers


def scalar(value: Any, wanted: Accepts, keys: Keys) -> Any:
    kind = type(value)
    if kind in wanted.scalars or (kind is int and float in wanted.scalars):
        return value
    if wanted.none and (value is None or value is False):
        return None
    if kind is float and int in wanted.scalars and value.is_integer():
        return int(value)
    if value is None or kind in (bool, int, float) or kind.__module__ == "datetime":
        raise misfit(value, wanted, keys)
    return value  # It is no data but a live object, which its definition will check.


def misfit(value: Any, wanted: Accepts, keys: Keys) -> SettingError:
    given = str(value).lower() if isinstance(value, bool) else show(value)
    mend = nearest(value, wanted.words) if wanted.words and isinstance(value, str) else ""
    near = f" {mend}" if mend.endswith("?") else ""
    return SettingError(keys, f"This must be {wanted}, not {given}.{near}")


def check_fit(form: Form, hint: Any, keys: Keys) -> None:
    if hint is None or accepts(hint).anything:
        return
    wanted = accepts(hint)
    if isgeneratorfunction(form.maker) and head_of("behavior") not in wanted.classes:
        raise SettingError(keys, f"{show(form.name)} is a script, which only a behavior can be.")
    is_callable = wanted.function and any("__call__" in vars(b) for b in form.product.__mro__)
    if not (is_callable or issubclass(form.product, tuple(wanted.classes))):
        options = nearest("", [each.name for each in forms_for(hint)]) if wanted.classes else ""
        raise SettingError(keys, f"The type {form.name} doesn't belong here. {options}".rstrip())


def fitting(value: Any, hint: Any, keys: Keys, name: str | None = None) -> Any:
    wanted = accepts(Any if hint is None else hint)
    if wanted.anything or isinstance(value, tuple(wanted.classes)):
        return value
    if wanted.function and callable(value):
        return value
    what = show(name or value)
    raise SettingError(
        keys, f"{what} is of type {type(value).__name__}, which doesn't belong here."
    )


def check_names(form: Form, settings: Mapping[str, Layers], keys: Keys) -> None:
    for name, layers in settings.items():
        if name not in form.defaults and not form.open:
            mend = nearest(name, form.defaults)
            if form.notes.role == "kind":
                mend = _mend_for_kind(form, name, layers[-1], mend)
            reason = f"{form.name} has no setting {show(name)}. {mend}"
            raise SettingError((*keys, name), reason.rstrip())


def _mend_for_kind(form: Form, name: str, value: Any, near: str) -> str:
    kinds = forms_for(head_of("kind"))
    others = [each for each in kinds if name in each.defaults]
    if name == "brain":
        return "It makes its own. For a brain of yours, leave out the type."
    if others:
        return f'If this is a {others[0].name}, say so: type = "{others[0].name}".'
    if isinstance(value, dict) and value.get("type") in [e.name for e in kinds]:
        return f"A kind goes at the top of the file, as [{name[:40]}]."
    return near or f"A value of the game's own goes in extra, as in extra.{name[:40]}."


def missing_setting(form: Form, settings: Mapping[str, Any], keys: Keys) -> SettingError | None:
    for name, default in form.defaults.items():
        if default is REQUIRED and name not in settings and name != form.spread:
            other = ', or a type such as "Guard"' if form is form_for("kind") else ""
            return SettingError(keys, f"{form.name} needs the setting {name!r}{other}.")
    return None
