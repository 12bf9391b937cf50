"""What a side-view body presses, as bits. An ``Intent`` shows them by name."""

PRESS_JUMP, HOLD_JUMP, DROP_DOWN, CLIMB_UP, CLIMB_DOWN = 1, 2, 4, 8, 16

# Which way the surface is that a crawler holds on to. On a slope it has two of these.
CLING_LEFT, CLING_RIGHT, CLING_UP, CLING_DOWN = 32, 64, 128, 256
CLINGING = CLING_LEFT | CLING_RIGHT | CLING_UP | CLING_DOWN
