"""Reading a text file, with errors that say why it can't be used."""

from __future__ import annotations

import os
import re
from json import detect_encoding
from pathlib import Path

from aggro.base.errors import FileError, hint

# Python's csv module ends a line with two returns on Windows, unless it is told not to.
_LINE_END = re.compile(r"\r\r\n|\r\n?")
_XML_ENCODING = re.compile(rb"""\s*<\?xml[^>]{1,99}encoding=["'](?!utf)([\w-]+)""", re.IGNORECASE)


def read_text(path: Path, most: int, limit: str) -> str:
    """Read a file of at most ``most`` bytes. ``limit`` is the error message for a larger one."""
    if not os.path.isfile(path):
        raise FileError(f"{path}: {why_absent(path)}")
    try:
        if path.stat().st_size > most:
            raise FileError(f"{path}: {limit}")
        data = path.read_bytes()
    except OSError as error:
        raise FileError(f"{path}: it can't be read ({error.strerror}).") from None
    declared = _XML_ENCODING.match(data)
    encoding = declared[1].decode() if declared else detect_encoding(data)
    try:
        text = data.decode(encoding)
    except (UnicodeError, LookupError) as error:
        line = data.count(b"\n", 0, getattr(error, "start", 0)) + 1
        raise FileError(
            f"{path}, line {line}: this is not text in {encoding.upper()}. Open the file, and "
            "save it with the encoding UTF-8. A spreadsheet calls that 'CSV UTF-8'."
        ) from None
    if not text or text.isspace():
        raise FileError(f"{path}: the file is empty. Save it again from the editor.")
    return with_plain_line_ends(text)


def with_plain_line_ends(text: str) -> str:
    return _LINE_END.sub("\n", text)


def why_absent(path: Path) -> str:
    if os.path.exists(path):
        return "this is a folder or a device, not a file."
    return f"there is no such file. {hint(path.name, names_in(path.parent))}".rstrip()


def names_in(folder: Path) -> list[str]:
    """The names in a folder, in order. A folder that can't be read has none."""
    try:
        return sorted(os.listdir(folder))
    except (OSError, ValueError):
        return []
