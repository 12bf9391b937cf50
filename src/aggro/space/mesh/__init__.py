"""Ground that is made of triangles, behind ``Space``."""
