"""The container of a recording: a line that names the format, and then checked chunks of JSON.

docs/recording.md describes the bytes. Chunks are only ever appended, so a file that is cut short
anywhere still holds every chunk before the cut.
"""

from __future__ import annotations

import json
import re
import struct
import zlib
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from aggro.base.errors import FileError
from aggro.base.text_files import why_absent
from aggro.formats.records import Record
from aggro.tools.recording.validation import Validator

FORMAT = 1
NAME = b"aggro recording "
FIRST_LINE = b"%s%d\n" % (NAME, FORMAT)
_ANY_FIRST_LINE = re.compile(re.escape(NAME) + rb"([1-9][0-9]{0,8})(\r?)\n")
_HEADER = struct.Struct("<III")  # The body's length, the running CRC, and a CRC of those two.
_MOST_BYTES = 256 * 2**20  # Of one chunk, unpacked.
_COMPRESSION = 3  # zlib's level. Higher ones take much longer, and save little.


def pack(record: dict[str, Any]) -> bytes:
    """The body of a chunk."""
    text = json.dumps(record, separators=(",", ":"), check_circular=False, allow_nan=False)
    return zlib.compress(text.encode(), _COMPRESSION)


def chunk(body: bytes, crc: int) -> tuple[bytes, int]:
    """A body with its header, and the CRC for the next chunk.

    The CRC runs on from chunk to chunk, so that one that is dropped or moved is noticed.
    """
    crc = zlib.crc32(body, crc)
    return _header(len(body), crc) + body, crc


def _header(length: int, crc: int) -> bytes:
    return _HEADER.pack(length, crc, zlib.crc32(struct.pack("<II", length, crc)))


@dataclass
class CheckedRecording:
    """A file that has been checked. The inspector's page unpacks the bodies for itself."""

    bodies: list[bytes] = field(default_factory=list)
    frames: int = 0
    end: float = 0.0
    """The time of the last frame."""
    complete: bool = False


def read_recording(path: Path) -> CheckedRecording:
    recording, check = CheckedRecording(), Validator()
    for body, record in _chunks(path):
        kind = check.chunk(record)
        recording.bodies.append(body)
        recording.complete = kind == "end"
        if kind == "frames":
            recording.frames += len(record.data["times"])
            recording.end = record.data["times"][-1]
    if not recording.frames:
        why = "Call capture after each frame." if recording.complete else "It was cut too early."
        raise FileError(f"{path}: this recording has no frames. {why}")
    return recording


def _chunks(path: Path) -> Iterator[tuple[bytes, Record]]:
    """Each whole chunk's body, and what it holds. It stops quietly where the file was cut."""
    data = _read(path)
    start, crc = _after_first_line(path, data), 0
    # After a power cut, the part of a file that was never written reads as zeros.
    written = len(data.rstrip(b"\0"))
    while start + _HEADER.size <= written:
        length, expected, _ = _HEADER.unpack_from(data, start)
        middle, end = start + _HEADER.size, start + _HEADER.size + length
        if data[start:middle] != _header(length, expected):
            raise _damaged(path, start)
        body = data[middle:end]
        crc = zlib.crc32(body, crc)
        if len(body) < length or crc != expected:
            if end > written:
                return
            raise _damaged(path, start)
        yield body, _unpack(path, body, start)
        start = end


def _read(path: Path) -> bytes:
    if not path.is_file():
        raise FileError(f"{path}: {why_absent(path)}")
    try:
        with path.open("rb") as file:
            start = file.read(len(NAME))  # So that a huge file of another kind is never read.
            return start + file.read() if start == NAME else start
    except OSError as error:
        raise FileError(f"{path}: it can't be read ({error.strerror}).") from None


def _after_first_line(path: Path, data: bytes) -> int:
    line = _ANY_FIRST_LINE.match(data)
    if line is None:
        what = "this is not an aggro recording" if data else "the file is empty"
        raise FileError(f"{path}: {what}. Make one with aggro.Recorder, or with --record.")
    if int(line[1]) > FORMAT:
        raise FileError(
            f"{path}: this recording is in format {int(line[1])}, and this aggro reads up to "
            f"format {FORMAT}. Run: pip install --upgrade aggro"
        )
    if line[2]:
        raise FileError(
            f"{path}: its line endings were changed, as if it were text. Copy it again as a "
            "binary file."
        )
    return line.end()


def _unpack(path: Path, body: bytes, start: int) -> Record:
    try:
        data = json.loads(zlib.decompressobj().decompress(body, _MOST_BYTES))
    except (zlib.error, ValueError, RecursionError):
        raise _damaged(path, start) from None
    return Record(data, path, f"byte {start}")


def _damaged(path: Path, start: int) -> FileError:
    return FileError(
        f"{path}, at byte {start}: the recording was altered or damaged. Copy it again, or keep "
        f"only its first {start} bytes to see what came before."
    )
