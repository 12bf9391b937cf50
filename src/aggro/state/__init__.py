"""Declared state, and copying it into a snapshot, a save, a pickle or a deep copy."""
