"""The results of ``View.test``. They are here as a compiled module can't export constants."""

OUT_OF_RANGE, OUTSIDE_CONE, OUTSIDE_STRIP, BLOCKED, IN_VIEW = range(5)
