"""Senses, awareness and hearing."""
