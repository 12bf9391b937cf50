"""States, conditions and scripts, and ``why()``."""
