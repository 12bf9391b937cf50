"""Run by test_panda3d_hills.py, in a process of its own. It prints what happened as JSON."""

import json
import runpy
import sys
from pathlib import Path

from panda3d.core import ClockObject, Filename, load_prc_file_data

load_prc_file_data("", "load-display p3tinydisplay\nwindow-type offscreen\naudio-library-name null")
load_prc_file_data("", "win-size 960 540")

example = runpy.run_path(str(Path(__file__).parents[2] / "examples" / "panda3d_hills.py"))
game, clock = example["Game"](), ClockObject.get_global_clock()
clock.set_mode(ClockObject.M_non_real_time)
clock.set_frame_rate(20)


def play(seconds, at=None):
    game.messenger.send("r")
    if at:
        game.player.set_pos(*at, example["height"](*at))
    frames = []
    for _ in range(round(seconds * 20)):
        game.task_mgr.step()
        sentry = game.sentries[0].get_pos()
        above = sentry.z - example["height"](sentry.x, sentry.y)
        frames.append(
            {
                "at": [*sentry],
                "above": above,
                "state": game.minds[0].state,
                "words": game.status.text,
            }
        )
    return frames


play(0.5)
game.win.save_screenshot(Filename.from_os_specific(sys.argv[1]))
game.win.set_active(False)
game.messenger.send("tab")
print(json.dumps({"alone": play(14), "met": play(10, (19, 20)), "won": play(0.1, (35.5, 35.5))}))
