"""What the ground is made of, behind ``Space``."""
