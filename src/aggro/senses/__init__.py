"""Sight, targets and the memory of them."""
