"""Arrays as large as a level, which cost only as much as the part that is used."""

from __future__ import annotations

from array import array
from typing import Any

try:
    from mmap import ACCESS_COPY, mmap
except ImportError:  # Some builds of Python for the browser have none.
    mmap = None  # type: ignore[assignment,misc]

_LARGE = 1 << 18  # Fewer items than this are quicker to clear than to map.


def zeros(code: Any, count: int) -> Any:
    """An array of zeros. The system clears each page of a large one when it is first touched."""
    if count >= _LARGE and mmap is not None:
        try:
            return memoryview(mmap(-1, count * array(code).itemsize, access=ACCESS_COPY)).cast(code)
        except OSError:
            pass
    return array(code, [0]) * count
