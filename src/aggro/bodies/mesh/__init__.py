"""Bodies that walk on a mesh."""
