"""A hint to the processor's cache. Only the header beside this file does anything."""

from __future__ import annotations

from typing import Any


def prefetch_item(items: list[Any], index: int) -> None:
    """Start to load an item that a loop will come to, if the list is that long."""
