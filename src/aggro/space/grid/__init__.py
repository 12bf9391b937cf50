"""A space of square cells, each of which is empty, full or holds exact pieces."""
