"""Finding ways over a mesh: portals between patches, a search, and a taut string."""
