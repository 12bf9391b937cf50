"""Where a recorder's blocks are kept: in a file or in memory, and all or only the latest."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from io import BytesIO
from pathlib import Path
from typing import IO, Any
from weakref import WeakSet

from aggro.base.errors import FileError
from aggro.formats.files import writing
from aggro.formats.saves.envelope import replace_file
from aggro.tools.recording.container import FIRST_LINE, NAME, chunk, pack

_END = pack({"type": "end"})


@dataclass(eq=False)
class Entry:
    """A kind, an actor or some terrain. It is written once, before the first block to need it."""

    data: dict[str, Any]


@dataclass(frozen=True)
class Block:
    """A second or two of frames, packed, and the entries without which they can't be shown."""

    body: bytes
    needs: list[Entry]
    start: float
    end: float


class _Stream:
    """Writes chunks to one open file, and remembers which entries that file already has."""

    def __init__(self, file: IO[bytes], head: bytes, blocks: Iterable[Block] = ()) -> None:
        self.file, self._crc = file, 0
        self._written: WeakSet[Entry] = WeakSet()
        file.write(FIRST_LINE)
        self._write(head)
        for block in blocks:
            self.add(block)
        file.flush()

    def add(self, block: Block) -> None:
        if new := [entry for entry in dict.fromkeys(block.needs) if entry not in self._written]:
            self._write(pack({"type": "entries", "entries": [each.data for each in new]}))
            self._written.update(new)
        self._write(block.body)
        self.file.flush()

    def _write(self, body: bytes) -> None:
        data, self._crc = chunk(body, self._crc)
        self.file.write(data)

    def end(self) -> bytes:
        """The chunk that would finish it."""
        return chunk(_END, self._crc)[0]


class Storage:
    """With a ``path`` it writes each block as it comes. ``last`` is how many seconds to keep."""

    def __init__(self, head: dict[str, Any], path: Path | None, last: float | None) -> None:
        self._head, self.path, self._last = pack({"type": "head", **head}), path, last
        self._blocks: deque[Block] = deque()  # Empty if the file has them all.
        self._stale = 0  # How many blocks the file holds that are no longer wanted.
        self._stream: _Stream | None = None
        if path is not None:
            with writing("The recording", path):
                _refuse_other_files(path)
                self._stream = _Stream(path.open("wb"), self._head)
            self.path = path.resolve()  # The game may change its folder.

    def add(self, block: Block) -> None:
        blocks = self._blocks
        if self.path is None or self._last is not None:
            blocks.append(block)
        while self._last and len(blocks) > 1 and block.end - blocks[1].start >= self._last:
            blocks.popleft()
            self._stale += 1
        if self._stream is not None and self.path is not None:
            with writing("The recording", self.path):
                self._stream.add(block)
                if self._stale > len(blocks):
                    self._trim(self._stream, self.path)

    def _trim(self, old: _Stream, path: Path) -> None:
        """Write the file again, without the blocks that are too old."""
        old.file.close()  # Windows can't replace a file that is open.
        draft = BytesIO()
        self._stream = _Stream(draft, self._head, self._blocks)
        replace_file(path, draft.getvalue())
        self._stream.file, self._stale = path.open("ab"), 0

    def save(self, path: Path) -> None:
        """Write all that is kept as a whole recording, in one piece or not at all."""
        with writing("The recording", path):
            _refuse_other_files(path)
            if self.path is not None and path.resolve() == self.path:
                return  # It is there already.
            if self.path is None or self._last is not None:
                draft = BytesIO()
                end = _Stream(draft, self._head, self._blocks).end()
                replace_file(path, draft.getvalue() + end)
            else:
                end = self._stream.end() if self._stream else b""
                replace_file(path, self.path.read_bytes() + end)

    def close(self) -> None:
        if self._stream is not None and self.path is not None:
            try:
                with writing("The recording", self.path):
                    if self._stale:
                        self._trim(self._stream, self.path)
                    self._stream.file.write(self._stream.end())
                    self._stream.file.flush()
            finally:
                self.abandon()

    def abandon(self) -> None:
        """Let go of the file as it is."""
        if self._stream is not None:
            with suppress(OSError):
                self._stream.file.close()
            self._stream = None


def _refuse_other_files(path: Path) -> None:
    if path.is_file():
        with path.open("rb") as file:
            if not NAME.startswith(file.read(len(NAME))):
                raise FileError(
                    f"{path} is not a recording, so it won't be replaced by one. "
                    "Choose another name, or delete it."
                )
