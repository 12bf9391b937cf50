"""Vectors, angles, axes, the random generator, events, ``Intent``, checks and errors."""
