"""Copying declared state: into a snapshot, a save's plain data, a pickle or a deep copy."""

from aggro.saving.copying import deep_copy, reduce, set_state
from aggro.saving.snapshots import restore, snapshot

__all__ = ["deep_copy", "reduce", "restore", "set_state", "snapshot"]
