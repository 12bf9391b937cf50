"""Limits on the work that tables can ask for. Each is far above real use, and is met before the
work is done: a few lines that refer to each other could otherwise unfold into billions of parts."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from aggro.brain.brain import Brain
from aggro.brain.enemy_type import EnemyType
from aggro.kinds.boss import Boss
from aggro.motion.legs import Legs
from aggro.motion.route import Route
from aggro.tables.faults import Keys, SettingError

NESTING = 48
WORK = 100_000
STATES = 200  # Or phases, in one brain.
_LETTERS_A_UNIT = 8  # A long condition takes longer to parse.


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
        """Count a part that stands here. It costs nothing more until a brain is made with it."""
        self._size += size
        self._deepest = max(self._deepest, self._depth + depth)
        if self._deepest > NESTING:
            raise SettingError(keys, f"This nests deeper than the limit of {NESTING}.")
        self.spend(WORK if size > WORK else 1, keys)

    @contextmanager
    def within(self, keys: Keys, value: Any) -> Iterator[None]:
        """Around the reading of one value."""
        self.reuse(1 + (len(value) // _LETTERS_A_UNIT if isinstance(value, str) else 0), 1, keys)
        self._depth += 1
        yield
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

    def make(self, product: type, settings: dict[str, Any], size: int, keys: Keys) -> None:
        """Pay for a definition's own checks, which in a brain run over every part of it."""
        states = len(settings.get("states") or settings.get("phases") or ())
        if issubclass(product, Brain | Boss):
            if states > STATES:
                raise SettingError(keys, f"This has {states:,} states, and the limit is {STATES}.")
            # Each state gets its own copy of every way out that applies everywhere.
            shared = states if product is Boss else len(repr(settings.get("any_state", "")))
            self._size += states * shared // _LETTERS_A_UNIT
            self.spend(size + states * shared // _LETTERS_A_UNIT, keys)
        if issubclass(product, EnemyType):
            self.spend(size + 40, keys)
        elif product is Legs:  # They try a jump, frame by frame.
            self.spend(200, keys)
        elif product is Route and isinstance(settings.get("links"), dict):
            self.spend(
                max((5 ** len(k[:7]) for k in settings["links"] if k.isdecimal()), default=0), keys
            )
