"""The bits that say how a body can leave a square of a ``NavGrid``.

Directions, which the code calls ways, are 0 to 3 for east, south, west and north. ``4 + d`` is the
diagonal between ``d`` and the next. Bit ``d`` is set if the body can move one square that way.
"""

TURN = 1 << 8  # `TURN << d` marks a jump point: going in direction d, it has just passed a corner.
EVEN = 1 << 12  # No square around is rough or costs extra, so the direction bits are valid.
UNEVEN = 15 * TURN  # Otherwise every jump stops here, and `NavGrid.candidates` has the moves.
SHUT = 1 << 13  # The body doesn't fit in this square.
ROUGH = 1 << 14  # A wall that is off the grid is near, so only exact tests can tell what fits.
ANY_WAY = 8  # The direction of arrival at a start, or after a move on uneven ground.
