"""Bullets in flight."""
