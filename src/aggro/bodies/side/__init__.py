"""Bodies that are seen from the side, and the floors and ladders that hold them."""
