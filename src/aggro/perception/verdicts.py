"""What ``View.test`` finds. A compiled module keeps its constants to itself, so these are apart."""

OUT_OF_RANGE, OUTSIDE_CONE, OUTSIDE_STRIP, BLOCKED, IN_VIEW = range(5)
