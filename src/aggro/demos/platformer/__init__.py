"""``aggro demo platformer``: a side-scrolling brawl."""

from aggro.demos.platformer.hills import PlatformerScene

__all__ = ["PlatformerScene"]
