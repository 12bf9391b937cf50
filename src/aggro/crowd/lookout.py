"""Which of the others in a crowd a body takes into account."""

# How far away a neighbor matters, as a share of the distance at which two bodies touch.
LOOKOUT = 1.2
LOOKOUT_ON_FLOORS = 1.5
# One that walks calmly, far from its target, looks only this share of that. Any less of an overlap
# would be left alone.
TOUCHING = 0.997 / LOOKOUT
MOST_NEIGHBORS = 24  # A heap of bodies would otherwise cost the square of their number.
