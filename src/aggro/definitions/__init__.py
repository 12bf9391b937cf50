"""Frozen definitions to and from plain data, for files, saves and overrides."""
