"""``aggro play``: scenes on a map of the user's own."""
