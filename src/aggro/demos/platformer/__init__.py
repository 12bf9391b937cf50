"""``aggro demo platformer``: a side-scrolling brawl."""
