"""Limits on the work that tables can ask for. Each is far above real use, and is met before the
work is done: a few lines that refer to each other could otherwise unfold into billions of parts."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Sized
from contextlib import contextmanager
from typing import Any

from aggro.definitions.faults import Keys, SettingError
from aggro.definitions.forms import Form, is_built_in

NESTING = 48
WORK = 100_000
STATES = 200  # Or phases, in one brain.
_OPERATOR = re.compile(r"[-+*/<>=(]|\b(?:and|or|not)\b")


class Budget:
    """Work is counted in values, each once for every place that it ends up in."""

    def __init__(self) -> None:
        self._spent = self._size = self._depth = self._deepest = 0

    def spend(self, amount: int, keys: Keys) -> None:
        self._spent += amount
        if self._spent > WORK:
            raise SettingError(
                keys,
                f"This is past the limit of {WORK:,} values, counting each part wherever it is "
                "used. Use fewer parts, or split the file.",
            )

    def reuse(self, size: int, depth: int, keys: Keys) -> None:
        """Count one more use of a part. Its size is paid for when a brain is made with it."""
        self._size += size
        self._deepest = max(self._deepest, self._depth + depth)
        if self._deepest > NESTING:
            raise SettingError(keys, f"This nests deeper than the limit of {NESTING}.")
        self.spend(WORK if size > WORK else 1, keys)

    def enter(self, keys: Keys, condition: str = "") -> None:
        """Begin to read one value."""
        size = _weight(condition) if condition else 1
        self.spend(size - 1, keys)
        self.reuse(size, 1, keys)
        self._depth += 1

    def leave(self) -> None:
        self._depth -= 1

    @contextmanager
    def measuring(self) -> Iterator[list[int]]:
        """Afterwards, the list holds the size and the depth of what was read."""
        size, deepest, self._deepest = self._size, self._deepest, self._depth
        measure: list[int] = []
        yield measure
        measure += (self._size - size, self._deepest - self._depth)
        self._deepest = max(deepest, self._deepest)

    def apart(self, read: Callable[..., Any], *arguments: Any) -> Any:
        """Read something that is no part of what is being measured."""
        size, deepest = self._size, self._deepest
        self._depth += 1
        result = read(*arguments)
        self._size, self._depth, self._deepest = size, self._depth - 1, deepest
        return result

    def make(self, form: Form, settings: dict[str, Any], size: int, keys: Keys) -> None:
        """Pay for a definition's own checks, which in a brain run over every part of it."""
        notes, cost = form.notes, 2
        if notes.states:
            states = len(settings.get(notes.states) or ())
            if states > STATES:
                raise SettingError(keys, f"This has {states:,} states, and the limit is {STATES}.")
            # Each state gets its own copy of every way out that applies everywhere.
            shared = settings.get("any_state", ())
            weight = _weight(str(shared)) + 3 * len(shared) if isinstance(shared, Sized) else 0
            copies = states * (weight if notes.role == "brain" else 10 + 2 * states)
            self._size += copies
            cost += size + copies
        if notes.role == "kind":
            cost += size + 100
        elif not is_built_in(form):
            cost += size
        elif notes.cost is not None:
            cost += notes.cost(settings)
        self.spend(cost, keys)


def _weight(conditions: str) -> int:
    """Parsing takes time for each operator."""
    return 1 + 2 * len(_OPERATOR.findall(conditions))
