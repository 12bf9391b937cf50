"""The five classic enemies, as enemy files to load or to copy.

>>> list(load_enemies(BOSS))
['boss', 'drone']
"""

from pathlib import Path

__all__ = ["BOSS", "GUARD", "PATROLLER", "SENTRY", "WALKER"]

BOSS, GUARD, PATROLLER, SENTRY, WALKER = (
    Path(__file__).with_name(f"{name.lower()}.toml") for name in __all__
)
