"""A hint to the processor's cache. Only the header beside this file does anything."""

from __future__ import annotations

from typing import Any


def prefetch_bodies(members: list[Any], soon: int, later: int) -> None:
    """Start to load one member's body, and another member."""
