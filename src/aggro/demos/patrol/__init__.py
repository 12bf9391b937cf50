"""``aggro demo patrol``: a stealth game."""

from aggro.demos.patrol.game import PatrolScene

__all__ = ["PatrolScene"]
