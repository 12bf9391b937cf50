"""How a thing moves and collides."""
