"""``aggro demo horde``: stay alive among thousands of chasers."""

from aggro.demos.horde.game import HordeScene

__all__ = ["HordeScene"]
