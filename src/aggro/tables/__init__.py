"""Definitions as tables of settings: the form that files, saves and overrides share."""
