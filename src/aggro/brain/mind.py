"""``Mind``: one enemy's running brain, with its parameters and triggers."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from aggro.base import checks
from aggro.base.errors import BrainError, show, suggest


class Mind:
    """``machine`` is shared by all the enemies of a kind, and ``memory`` is this one's for it."""

    __slots__ = (
        "busy", "delegate", "dt", "later", "machine", "memory", "params", "spare", "switched",
        "triggers",
    )  # fmt: skip

    def __init__(self, machine: Any) -> None:
        self.machine, self.memory = machine, machine.new_memory()
        self.params: dict[str, Any] | None = None  # A trigger is declared with the value None.
        self.triggers: list[str] | None = None  # Those that have been fired.
        self.dt = 0.0  # The time that a user's behavior or script has to spend.
        self.spare = 0.0  # The time that the last behavior to finish left unused.
        self.delegate: Any = None  # What runs a built-in for the user's behavior that is running.
        # The changes that a behavior has asked for, which can only be made after the tick.
        self.later: list[Callable[[], None]] | None = None
        self.busy = False  # Whether a behavior is running.
        self.switched = False  # Whether a transition has been taken in this think.

    def get(self, name: str) -> Any:
        params = self.params or {}
        known = [each for each, value in params.items() if isinstance(value, int | float)]
        if name not in known:
            raise BrainError(f"This brain has no parameter {show(name)}. {suggest(name, known)}")
        return params[name]

    def set(self, **values: float | bool) -> None:
        """Set parameters. Nothing changes unless every value is valid."""
        checked = {}
        for name, value in values.items():
            was_flag = isinstance(self.get(name), bool)
            checked[name] = checks.flag(name, value) if was_flag else checks.number(name, value)
        if self.params is not None:
            self.params.update(checked)

    def trigger_names(self) -> list[str]:
        return [name for name, value in (self.params or {}).items() if value is None]

    def carry_params(self, old: dict[str, Any]) -> None:
        """After a change of brain, keep each parameter whose default is the same as in ``old``."""
        new, now = self.machine.params, self.params or {}
        kept = {n: v for n, v in now.items() if repr(old.get(n, ...)) == repr(new.get(n, ...))}
        self.params = {**new, **kept} or None
        if self.triggers:
            self.triggers = [name for name in self.triggers if name in kept] or None
