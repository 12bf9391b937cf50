"""``aggro demo patrol``: a stealth game."""
