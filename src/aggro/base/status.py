"""How a piece of work is going. Compiled code uses the bare numbers."""

from enum import IntEnum

RUNNING, DONE, FAILED = 0, 1, 2

# Times that differ by less than this are the same moment: sums of frame lengths drift.
INSTANT = 1e-9

# A loop of behaviors that take no time goes on in the next think, and doesn't hang this one.
MOST_HANDOVERS = 64


class Status(IntEnum):
    """What a behavior's ``update`` returns when it has finished."""

    DONE = DONE
    """It did what it set out to do."""
    FAILED = FAILED
    """It couldn't."""
