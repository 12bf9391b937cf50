"""The bits that say how a square can be left.

Directions 0 to 3 are east, south, west and north, and direction ``4 + d`` is the diagonal between
``d`` and the next. Bit ``d`` is set if the body can move one square that way.
"""

TURN = 1 << 8  # Shifted by a direction: a run that way must stop here, for a corner opens up.
EVEN = 1 << 12  # The ground all around is smooth and costs nothing extra.
UNEVEN = 15 * TURN  # It isn't: every run stops, and `NavGrid.neighbors` has the moves.
ANY_WAY = 8  # In place of a direction.
