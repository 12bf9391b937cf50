"""Which of the others in a crowd a body takes into account, and how."""

# How far away a neighbor matters, as a share of the distance at which two bodies touch.
LOOKOUT = 1.2
LOOKOUT_ON_FLOORS = 1.5
# One that walks calmly, far from its target, looks only this share of that. Any less of an overlap
# would be left alone.
TOUCHING = 0.997 / LOOKOUT
MOST_NEIGHBORS = 24  # A heap of bodies would otherwise cost the square of their number.

# What is known of a member in a world's step, as bits.
OBSERVED = 1  # Its `CrowdBody` is up to date...
WANTED = 2  # ...or must be brought up to date.
AMENDED = 4  # Its step is to be amended by all the rules.
HELD_UP = -1  # The `glides_in` of a body that coasts, but isn't calm.
