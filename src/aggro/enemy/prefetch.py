"""A hint to the processor's cache. Only the header beside this file does anything."""

from __future__ import annotations

from operator import is_
from typing import Any

# It takes a list of enemies and a row, and starts to load the next few bodies. This stand-in does
# nothing, more quickly than a function could.
prefetch_gliders = is_


def prefetch_ahead(enemies: list[Any], first: int, soon: int, later: int, last: int) -> None:
    """Start to load the next enemies to think, whose parts lie all over memory."""


def prefetch_body(enemies: list[Any], soon: int, later: int) -> None:
    """Start to load one enemy's body, and the way to another's."""


def prefetch_crowd(enemies: list[Any], soon: int, middle: int, later: int) -> None:
    """Start to load what separation reads of one enemy, and the way to that in another."""


def prefetch_parts(agent: object) -> None:
    """Start to load all of one enemy's parts, which is quicker than waiting for each in turn."""
