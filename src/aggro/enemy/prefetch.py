"""A hint to the processor's cache. Only the header beside this file does anything."""

from __future__ import annotations

from typing import Any


def prefetch_ahead(enemies: list[Any], index: int) -> None:
    """Start to load the next few enemies, whose parts lie all over memory."""


def prefetch_crowd(enemies: list[Any], index: int) -> None:
    """The same, for what separation reads of them."""


def prefetch_parts(agent: object) -> None:
    """Start to load all of one enemy's parts, which is quicker than waiting for each in turn."""
