"""Vectors, angles and axes."""
