"""What recording 100 guards costs in time and in bytes. It measures the build that is installed.

Usage: python benchmarks/recording.py [MINUTES]

The games are the two of the guards workload. In *spread* most guards patrol, which makes the
step cheapest and so the recorder's share greatest. In *arena* most fight, which makes the most
events and reasons, and so the biggest file.

Time: three copies of a game take turns over the same ticks. One has no recorder. One has a
`Recorder` as it comes, which for a crowd of this size keeps every third frame and every event.
One keeps every frame. Both write to files. The figures are the CPU time that each adds, over that
of the first copy.

Size: the arena is recorded to a file for MINUTES, 10 by default. The plain build needs about a
minute to play that, so its default is 2, and the size is scaled up to 10. If Chromium and
Playwright are installed, the page is then opened and scrubbed.

Horde: the compiled build also records a minute of the horde demo, with 2,000 enemies, and its page
is opened and scrubbed too.
"""

import shutil
import statistics
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

import guards_workload as work
from guards import InWorld

import aggro
from aggro.cli.main import main as command
from aggro.demos.horde.siege import Siege
from aggro.demos.shared.scene import Controls

COUNT, WARM_UP, ROUNDS, TICKS = 100, 120, 20, 60
HORDE, HORDE_SECONDS = 2000, 60
# It gives the milliseconds from each move of the slider until the screen has been refreshed.
SCRUB = """async () => {
  const { last } = app.recording, times = [];
  for (let step = 0; step <= 200; step++) {
    const start = performance.now();
    app.seek(Math.round((last * step) / 200));
    await new Promise(requestAnimationFrame);
    times.push(performance.now() - start);
  }
  return times;
}"""


class Game:
    def __init__(self, arena: bool, path: Path | None = None, **options: float) -> None:
        self.workload = work.make(COUNT, arena=arena)
        game = InWorld(self.workload)
        self.world, self.targets = game.world, game.targets
        self.recorder = None if path is None else aggro.Recorder(self.world, path, **options)

    def play(self, first: int, count: int) -> float:
        """Returns the CPU seconds that the ticks took."""
        ticks = [self.workload.targets(tick) for tick in range(first, first + count)]
        start = time.process_time()
        for points in ticks:
            for target, point in zip(self.targets, points, strict=True):
                target.position = point
            events = self.world.step(work.DT)
            if self.recorder is not None:
                self.recorder.capture(events)
        return time.process_time() - start


def race(title: str, arena: bool, folder: Path) -> None:
    games = [Game(arena), Game(arena, folder / "a"), Game(arena, folder / "b", frames_every=0)]
    seconds = [0.0] * len(games)
    for first in range(0, WARM_UP + ROUNDS * TICKS, TICKS):
        for index, game in enumerate(games):
            taken = game.play(first, TICKS)
            seconds[index] += taken if first >= WARM_UP else 0.0
    for game in games[1:]:
        game.recorder.close()
    alone, usual, every_frame = (1000 * each / (ROUNDS * TICKS) for each in seconds)
    print(
        f"{title:7}{alone:.3f} ms a step; recording adds {usual - alone:.3f} ms, "
        f"{usual / alone - 1:.0%}, "
        f"or {every_frame / alone - 1:.0%} with frames_every=0"
    )


def weigh(minutes: float, path: Path) -> None:
    game = Game(True, path)
    game.play(0, round(minutes * 60 / work.DT))
    game.recorder.close()
    size = path.stat().st_size / 1e6
    scaled = "" if minutes == 10 else f", which makes {size * 10 / minutes:.1f} MB in 10"
    print(f"arena  {size:.1f} MB in {minutes:g} minutes{scaled}")


def record_horde(path: Path) -> None:
    siege, recording = Siege(0, HORDE), 0.0
    with aggro.Recorder(siege.world, path) as recorder:
        for _ in range(ticks := round(HORDE_SECONDS / work.DT)):
            siege.player.heal(100)
            siege.act(Controls())
            siege.handle(events := siege.world.step(work.DT))
            start = time.process_time()
            recorder.capture(events)
            recording += time.process_time() - start
    size, cost = path.stat().st_size / 1e6, 1000 * recording / ticks
    print(f"horde  {size:.1f} MB in {HORDE_SECONDS} s; recording adds {cost:.1f} ms a tick")


def page_cpu(devtools: Any) -> float:
    """The CPU seconds that the page's own thread has taken."""
    metrics = devtools.send("Performance.getMetrics")["metrics"]
    return next(each["value"] for each in metrics if each["name"] == "TaskDuration")


def open_page(path: Path) -> None:
    try:
        from playwright.sync_api import sync_playwright
    except ImportError:
        sync_playwright = None
    chromium, page_path = shutil.which("chromium"), path.with_suffix(".html")
    if chromium is None or sync_playwright is None:
        print("The page was not opened: that needs Chromium and Playwright.")
        return
    start = time.perf_counter()
    command(["inspect", str(path), "--out", str(page_path)])
    writing = time.perf_counter() - start
    with sync_playwright() as playwright:
        page, errors = playwright.chromium.launch(executable_path=chromium).new_page(), []
        page.on("pageerror", lambda error: errors.append(error))
        devtools = page.context.new_cdp_session(page)
        devtools.send("Performance.enable", {"timeDomain": "threadTicks"})
        start = time.perf_counter()
        page.goto(page_path.as_uri())
        page.wait_for_selector("body[data-ready]")
        loading, loading_cpu = time.perf_counter() - start, page_cpu(devtools)
        steps = sorted(page.evaluate(SCRUB))
        print(
            f"page   {page_path.stat().st_size / 1e6:.1f} MB, written in {writing:.1f} s, opened "
            f"in {loading:.1f} s, with {len(errors)} errors. A step of a scrub takes "
            f"{statistics.median(steps):.0f} ms, and the slowest {steps[-1]:.0f} ms"
        )
        step_cpu = 1000 * (page_cpu(devtools) - loading_cpu) / len(steps)
        print(f"       In the page's CPU time: {loading_cpu:.1f} s, and {step_cpu:.0f} ms a step")


def main() -> None:
    minutes = float(sys.argv[1]) if len(sys.argv) > 1 else 10 if aggro.compiled else 2
    print(f"{COUNT} guards, {'compiled' if aggro.compiled else 'plain'} build")
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        race("spread", False, folder)
        race("arena", True, folder)
        weigh(minutes, folder / "long.aggro")
        open_page(folder / "long.aggro")
        if aggro.compiled:
            record_horde(folder / "horde.aggro")
            open_page(folder / "horde.aggro")


if __name__ == "__main__":
    main()
