"""Bullet patterns, and the ``Gun`` that fires one."""
