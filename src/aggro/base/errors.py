"""The errors and warnings that aggro raises."""

from __future__ import annotations

import os
import sys
import warnings
from collections.abc import Iterable

_PACKAGE = os.path.dirname(os.path.dirname(__file__)) + os.sep


class AggroError(Exception):
    """Bad input. The message names the value and how to mend it."""


class BrainError(AggroError):
    """A brain, condition or script that can't work as written."""


class FileError(AggroError):
    """A file that can't be read or written. The message names the file and the place."""


class AggroWarning(UserWarning):
    """Input that is allowed, but is probably a mistake."""


def warn(message: str) -> None:
    """Warn at the nearest line of the game's own code."""
    frame, depth = sys._getframe(), 1
    while frame.f_back is not None and frame.f_code.co_filename.startswith(_PACKAGE):
        frame, depth = frame.f_back, depth + 1
    warnings.warn(message, AggroWarning, stacklevel=depth)


def suggest(word: object, known: Iterable[str]) -> str:
    """A sentence that offers the known name nearest to ``word``, or else lists them."""
    from difflib import get_close_matches  # Only errors need it, so imports don't pay for it.

    names = sorted(known)
    nearest = get_close_matches(str(word), names, n=1)
    if nearest:
        return f"Did you mean {nearest[0]!r}?"
    return f"Choose from {', '.join(map(repr, names))}." if names else "There are none."


def hint(word: str, known: Iterable[str]) -> str:
    """Return "Did you mean ...?" with the nearest known word, or "" if none is near."""
    sentence = suggest(word, known)
    return sentence if sentence.endswith("?") else ""


def show(value: object) -> str:
    """A value as it should appear in a message: its repr, cut short if it is long."""
    try:
        text = repr(value)
    except ValueError:  # Python refuses to print an enormous integer.
        text = f"a huge {type(value).__name__}"
    return text if len(text) <= 80 else text[:77] + "..."
