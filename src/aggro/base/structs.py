"""Reading raylib's vectors and rectangles, which are C structs with named fields only."""

from __future__ import annotations

from typing import Any, NamedTuple


class Edges(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float


def is_struct(thing: Any) -> bool:
    """Other things with an ``x`` and a ``y`` don't say which of their points that is."""
    return type(thing).__module__ == "_cffi_backend" and hasattr(thing, "x") and hasattr(thing, "y")


def edges_of(struct: Any) -> Edges | None:
    """A ``Rectangle``'s edges, or None for a vector."""
    if not hasattr(struct, "width"):
        return None
    return Edges(struct.x, struct.y, struct.x + struct.width, struct.y + struct.height)


def numbers_of(struct: Any) -> tuple[float, ...]:
    return tuple([getattr(struct, name) for name in "xyzw" if hasattr(struct, name)])
