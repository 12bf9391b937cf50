"""What the demos share: the base of a scene, the player's movement, and the drawing."""
