"""The file around a save: a line that gives the format and a digest, and then gzipped JSON."""

from __future__ import annotations

import gzip
import json
import os
import re
import shutil
import zlib
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import Any

from aggro.base.errors import FileError
from aggro.base.text_files import why_absent

_MAGIC = b"aggro save "
_FIRST_LINE = re.compile(rb"aggro save ([1-9][0-9]{0,8})(?: (.*))?\n")
_MOST_BYTES = 2**30  # Of JSON. That is over 200,000 enemies.
_DAMAGED = "this save is damaged: it has been cut short or changed. Use an earlier one."


def write(path: Path, version: int, document: Any) -> None:
    text = json.dumps(document, separators=(",", ":"), allow_nan=False).encode()
    if len(text) > _MOST_BYTES:
        raise FileError(f"{path}: a save may hold {_MOST_BYTES // 2**20} MB, and this is more.")
    body = gzip.compress(text, compresslevel=3, mtime=0)
    try:
        replace_file(path, b"%s%d %s\n%s" % (_MAGIC, version, _digest(body), body))
    except (OSError, ValueError) as error:
        reason = getattr(error, "strerror", None) or error
        mend = "" if os.path.isdir(path.parent) else f" Make the folder {path.parent} first."
        raise FileError(f"{path}: it can't be written ({reason}).{mend}") from None


def _digest(body: bytes) -> bytes:
    return sha256(body).hexdigest().encode()


def replace_file(path: Path, data: bytes) -> None:
    """The old file stays whole until the new one is all on the disk."""
    path = Path(os.path.realpath(path))
    if os.path.exists(path) and not os.path.isfile(path):
        raise OSError(0, "it is a folder or a device")
    temporary = path.with_name(f".{path.name[:100]}.{os.urandom(4).hex()}.tmp")
    try:
        with open(temporary, "xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        with suppress(OSError):
            shutil.copymode(path, temporary)
        os.replace(temporary, path)
    finally:
        with suppress(OSError):
            os.unlink(temporary)


def read(path: Path, newest: int) -> tuple[int, Any]:
    """The number of a save's format, and its document."""
    if not os.path.isfile(path):
        raise FileError(f"{path}: {why_absent(path)}")
    try:
        with open(path, "rb") as file:
            line = file.readline(200)
            version, digest = _read_first_line(path, line, newest)
            body = file.read(_MOST_BYTES)
    except OSError as error:
        raise FileError(f"{path}: it can't be read ({error.strerror}).") from None
    if digest != _digest(body):
        raise FileError(f"{path}: {_DAMAGED}")
    try:
        return version, json.loads(zlib.decompressobj(31).decompress(body, _MOST_BYTES))
    except (zlib.error, ValueError, RecursionError, MemoryError):
        raise FileError(f"{path}: {_DAMAGED}") from None


def _read_first_line(path: Path, line: bytes, newest: int) -> tuple[int, bytes]:
    found = _FIRST_LINE.fullmatch(line)
    if found is None:
        fault = "this isn't one of aggro's saves. Pass a file that save_state wrote."
        if not line:
            fault = "the file is empty. Use an earlier save."
        elif _MAGIC in line or _MAGIC.startswith(line):
            fault = _DAMAGED
        raise FileError(f"{path}: {fault}")
    if int(found[1]) > newest:
        raise FileError(
            f"{path}: this save is of format {int(found[1])}, and this version of aggro reads up "
            f"to format {newest}. Upgrade aggro."
        )
    return int(found[1]), found[2]
