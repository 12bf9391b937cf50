"""A hint to the processor's cache. Only the header beside this file does anything."""

from __future__ import annotations


def prefetch(large: object, medium: object, small: object) -> None:
    """Start to load three objects at once, which is quicker than waiting for each in turn."""
