"""The ground: cells, rays, markers and paths."""
