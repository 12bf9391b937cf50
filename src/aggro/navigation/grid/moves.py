"""The bits that say how a body can leave a square of a ``NavGrid``.

Directions, which the code calls ways, are 0 to 3 for east, south, west and north. ``4 + d`` is the
diagonal between ``d`` and the next. Bit ``d`` is set if the body can move one square that way.
"""

DIAGONALS = 0xF0
TURN = 1 << 8  # `TURN << d` marks a jump point: going in direction d, it has just passed a corner.
EVEN = 1 << 12  # No square around is rough or costs extra, so the direction bits are valid.
UNEVEN = 15 * TURN  # Otherwise every jump stops here, and `NavGrid.candidates` has the moves.
SHUT = 1 << 13  # The body doesn't fit in this square.
ROUGH = 1 << 14  # A wall that is off the grid is near, so only exact tests can tell what fits.
ANY_WAY = 8  # The direction of arrival at a start, or after a move on uneven ground.


def _ways_on(way: int, moves: int) -> int:
    if way >= ANY_WAY:
        return 255
    left, back, right = (way + 1) & 3, (way + 2) & 3, (way + 3) & 3
    if way >= 4:
        return 1 << way | 1 << (way & 3) | 1 << left
    ways = 1 << way
    if not moves >> (4 + left) & 1:
        ways |= 1 << left | 1 << (4 + way)
    if not moves >> (4 + back) & 1:
        ways |= 1 << right | 1 << (4 + right)
    return ways


# The directions worth trying after arriving in one, which is jump point search's pruning rule.
# Look up `way | moves & DIAGONALS`.
WAYS_ON = bytes(_ways_on(index & 15, index) for index in range(256))
FIRST_WAY = bytes(max((ways & -ways).bit_length() - 1, 0) for ways in range(256))
