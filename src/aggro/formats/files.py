"""Reading text files in any common encoding, with errors that say why a file can't be used."""

from __future__ import annotations

import codecs
import os
import re
import unicodedata
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from aggro.base.errors import AggroError, FileError, show, suggest
from aggro.formats import limits

_BOMS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


class MapFiles:
    """Reads a map and the files it refers to, within one allowance of bytes."""

    def __init__(self) -> None:
        self._allowance = limits.BYTES

    def text(self, path: Path) -> str:
        limit = (
            f"a map and its files may hold {limits.BYTES // 2**20} MB together, and this is more. "
            "Split the map, or compress its tile layers."
        )
        data = _read(path, self._allowance, limit)
        self._allowance -= len(data)
        return _decode(path, data)


def read_text(path: Path, most: int, limit: str) -> str:
    """Read a file of at most ``most`` bytes. ``limit`` is the error message for a larger one."""
    return _decode(path, _read(path, most, limit))


def _read(path: Path, most: int, limit: str) -> bytes:
    if not os.path.isfile(path):
        raise FileError(f"{path}: {why_absent(path)}")
    try:
        if path.stat().st_size > most:
            raise FileError(f"{path}: {limit}")
        return path.read_bytes()
    except OSError as error:
        raise FileError(f"{path}: it can't be read ({error.strerror}).") from None


def beside(owner: Path, reference: str) -> Path:
    """Find the file that ``owner`` refers to. Case is ignored, as on Windows and macOS."""
    path = owner.parent
    for part in Path(reference.replace("\\", "/")).parts:
        if not os.path.exists(path / part):
            part = next((name for name in _listing(path) if fold(name) == fold(part)), part)
        path /= part
    return path


def fold(name: str) -> str:
    """Normalize a name's case and accents, so that two spellings of it compare equal."""
    return unicodedata.normalize("NFC", name).casefold()


def _listing(folder: Path) -> list[str]:
    try:
        return sorted(os.listdir(folder))
    except (OSError, ValueError):
        return []


def why_absent(path: Path) -> str:
    if os.path.exists(path):
        return "this is a folder or a device, not a file."
    return f"there is no such file. {hint(path.name, _listing(path.parent))}".rstrip()


def hint(word: str, known: Collection[str]) -> str:
    """Return "Did you mean ...?" with the nearest known word, or "" if none is near."""
    sentence = suggest(word, known)
    return sentence if sentence.endswith("?") else ""


def _decode(path: Path, data: bytes) -> str:
    encodings = [name for mark, name in _BOMS if data.startswith(mark)][:1]
    if not encodings:
        declared = re.match(rb"<\?xml[^>]*encoding=[\"']([\w-]+)", data[:200])
        encodings = ["utf-8-sig", *([declared[1].decode()] if declared else []), "cp1252"]
    for encoding in encodings:
        with suppress(ValueError, LookupError):
            text = data.decode(encoding)
            if not text or text.isspace():
                raise FileError(f"{path}: the file is empty. Save it again from the editor.")
            return text
    raise FileError(f"{path}: this is not text. Save it as UTF-8.")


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
