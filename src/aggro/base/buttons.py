"""What a side-view body presses, as bits. An ``Intent`` shows them by name."""

PRESS_JUMP, HOLD_JUMP, DROP_DOWN, CLIMB_UP, CLIMB_DOWN = 1, 2, 4, 8, 16
