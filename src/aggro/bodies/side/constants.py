"""The constants that side-view bodies and their navigators share."""

from aggro.space.layers import Layer

ONE_WAY, LADDER, HAZARD = int(Layer.ONE_WAY), int(Layer.LADDER), int(Layer.HAZARD)

# What is past the end of a surface.
WALL = 0
LEDGE = 1
JOIN = 2  # Another surface, which may be a hazardous stretch of the same floor.

# How a link leaves its surface.
STEP = 0  # Straight onto a surface or ladder that it touches.
FALL = 1  # Off a ledge, or by letting go of a ladder.
DROP = 2  # Down through a one-way platform.
JUMP = 3
RIDE = 4  # On a moving platform, from one of its stops to the next.

LIKELY = 0  # The best of the guesses at what a moving platform will do.

STEEPEST = 1.25  # The rise over the run of the steepest slope that can be walked: 51 degrees.
LONGEST_FLIGHT = 4000  # In ticks. Nothing longer is planned.

SECTION = 32  # A level's surfaces are found in sections this many tiles wide, as they are needed.
