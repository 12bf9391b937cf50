"""The numbers that the parts of a mesh level agree on."""

SIDE = 16  # A tile is this many cells each way. The shifts by 4 and 8 that index cells go with it.
EAST, NORTH, WEST, SOUTH = 0, 1, 2, 3  # East is +x, and north is +y.
SKY = 1e30  # The ceiling of a floor that has none.
HAIR = 1e-6  # A share of a cell that is only rounding.
WALK, DROP, CLIMB, TELEPORT = 0, 1, 2, 3  # The ways to get from one point of a path to the next.
INSET = 0.01  # The share of a cell by which paths and bodies keep inside a patch.
