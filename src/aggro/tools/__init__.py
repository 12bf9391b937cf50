"""Tools for looking at enemies."""
