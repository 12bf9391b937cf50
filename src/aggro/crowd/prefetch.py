"""A hint to the processor's cache. Only the header beside this file does anything."""

from __future__ import annotations

from typing import Any


def prefetch_bodies(members: list[Any], index: int) -> None:
    """Start to load the next few members, and their bodies."""
