"""The watchers behind ``--record`` and ``--gif``, which save a game as it is played."""

from __future__ import annotations

import zlib
from collections import deque
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import pygame

from aggro import Event, Recorder
from aggro.demos import window
from aggro.demos.shared.scene import DT, Scene
from aggro.formats.files import writing
from aggro.tools.extras import require

GIF_SECONDS = 20
_GIF_WIDTH = 640
_STEPS_A_PICTURE = 3  # A GIF counts in hundredths of a second, and three steps make five.
_PALETTE_SAMPLES = 12


class Recordings:
    """A file for each game: ``fight.aggro``, and after a restart ``fight-2.aggro``."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._paths: list[Path] = []
        self._recorder: Recorder | None = None

    def begin(self, scene: Scene) -> None:
        path = self._path
        if self._recorder is not None:
            self._recorder.close()
            path = path.with_stem(f"{path.stem}-{len(self._paths) + 1}")
        self._recorder = Recorder(scene.world, path, title=scene.title.removeprefix("aggro: "))
        self._recorder.capture()
        self._paths.append(path)

    def step(self, scene: Scene, events: Sequence[Event]) -> None:
        if self._recorder is not None:
            self._recorder.capture(events)

    def finish(self) -> list[str]:
        """Close the last file. Returns the lines to print."""
        if self._recorder is not None:
            self._recorder.close()
        return [f"Saved a recording as {path}. Open it with aggro inspect." for path in self._paths]


class Gif:
    """The last seconds of play. Pillow needs all of a GIF's pictures in memory at once."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._pictures: deque[bytes] = deque(maxlen=round(GIF_SECONDS / DT / _STEPS_A_PICTURE))
        self._size = (0, 0)
        self._steps = 0

    def begin(self, scene: Scene) -> None:
        self._size = (_GIF_WIDTH, round(scene.size[1] * _GIF_WIDTH / scene.size[0]))
        self._take(scene)

    def step(self, scene: Scene, events: Sequence[Event]) -> None:
        self._steps += 1
        if self._steps % _STEPS_A_PICTURE == 0 or scene.outcome is not None:
            self._take(scene)

    def _take(self, scene: Scene) -> None:
        small = pygame.transform.smoothscale(window.render(scene), self._size)
        self._pictures.append(zlib.compress(pygame.image.tobytes(small, "RGB"), 1))

    def finish(self) -> list[str]:
        if not self._pictures:
            return []
        image, (width, height) = require("PIL.Image", "--gif"), self._size
        # With one palette and no dithering, what stands still needn't be stored again.
        samples = list(self._pictures)[::-1][:: len(self._pictures) // _PALETTE_SAMPLES + 1]
        strip = b"".join(map(zlib.decompress, samples))
        palette = image.frombytes("RGB", (width, height * len(samples)), strip).quantize(
            255, image.Quantize.MAXCOVERAGE
        )

        def frame(picture: bytes) -> Any:
            whole = image.frombytes("RGB", self._size, zlib.decompress(picture))
            return whole.quantize(palette=palette, dither=image.Dither.NONE)

        frames, milliseconds = map(frame, self._pictures), round(1000 * DT * _STEPS_A_PICTURE)
        with writing("The GIF", self._path):
            next(frames).save(
                self._path, "GIF", save_all=True, append_images=frames, duration=milliseconds,
                loop=0,
            )  # fmt: skip
        what = f"the last {GIF_SECONDS} seconds" if self._steps * DT > GIF_SECONDS else "a GIF"
        return [f"Saved {what} as {self._path}."]
