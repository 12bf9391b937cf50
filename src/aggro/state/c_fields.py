"""Copying the C numbers in a compiled object all at once, which a snapshot does for speed.

The header beside this file does the copying. A plain object has no C numbers, so in the plain
build there is nothing to copy. A run is two C ints: an offset into the object, and a length.
"""


def append_runs(owner: object, runs: bytes, store: bytearray) -> int:
    """Add the bytes in these runs of an object to the end of a store."""
    return 0


def put_runs(owner: object, runs: bytes, store: bytearray, start: int) -> int:
    """Write back what ``append_runs`` added at ``start``. Returns where the next object's begin."""
    return start
