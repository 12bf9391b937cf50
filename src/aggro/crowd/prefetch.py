"""A hint to the processor's cache. Only the header beside this file does anything."""

from __future__ import annotations

from operator import is_
from typing import Any


def prefetch_bodies(members: list[Any], soon: int, later: int) -> None:
    """Start to load one member's body, and another member."""


# It takes the members and an index. This stand-in does nothing, more quickly than a function could.
prefetch_neighbor = is_
