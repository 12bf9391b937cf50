"""``aggro demo horde``: stay alive among thousands of chasers."""
