"""Finding the files that a map refers to, and naming the file when a path or a write fails."""

from __future__ import annotations

import os
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from aggro.base.errors import AggroError, FileError, show
from aggro.base.text_files import names_in, read_text
from aggro.formats import limits


class MapFiles:
    """Reads a map and the files it refers to, within one allowance of bytes."""

    def __init__(self) -> None:
        self._allowance = limits.BYTES

    def text(self, path: Path) -> str:
        limit = (
            f"a map and its files may hold {limits.BYTES // 2**20} MB together, and this is more. "
            "Split the map, or compress its tile layers."
        )
        text = read_text(path, self._allowance, limit)
        self._allowance -= len(text)
        return text


def beside(owner: Path, reference: str) -> Path:
    """Find the file that ``owner`` refers to. Case is ignored, as on Windows and macOS."""
    path = owner.parent
    for part in Path(reference.replace("\\", "/")).parts:
        if not os.path.exists(path / part):
            part = next((name for name in names_in(path) if fold(name) == fold(part)), part)
        path /= part
    return path


def fold(name: str) -> str:
    """Normalize a name's case and accents, so that two spellings of it compare equal."""
    return unicodedata.normalize("NFC", name).casefold()


def as_path(value: object) -> Path:
    if isinstance(value, str | bytes | os.PathLike) and "\0" not in os.fsdecode(value):
        return Path(os.fsdecode(value))
    raise AggroError(f"path must be the name of a file, not {show(value)}.")


@contextmanager
def writing(what: str, path: str | os.PathLike[str], *also: type[Exception]) -> Iterator[None]:
    """Turn a failure to write into a ``FileError``. ``also`` are a library's own errors."""
    faults: tuple[type[Exception], ...] = (OSError, ValueError, *also)
    try:
        yield
    except AggroError:
        raise
    except faults as error:
        reason, folder = getattr(error, "strerror", None) or error, Path(path).parent
        if not os.path.isdir(folder):
            reason = f"there is no {folder}"
        raise FileError(f"{what} can't be saved as {os.fspath(path)}: {reason}.") from None
