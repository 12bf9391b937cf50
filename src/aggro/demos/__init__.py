"""Playable scenes. Tests and benchmarks run the same ones."""
