"""Paths and flow fields on a grid that is seen from above."""
