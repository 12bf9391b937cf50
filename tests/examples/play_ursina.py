"""Run by test_ursina_guards.py, in a process of its own: Ursina takes over the one that it is in.

It plays the example through Ursina's loop and keys, and prints what happened as JSON.
"""

import json
import runpy
import sys
from pathlib import Path

from panda3d.core import Filename, load_prc_file_data

load_prc_file_data("", "load-display p3headlessgl\nwindow-type offscreen\naudio-library-name null")

import ursina  # noqa: E402

app = ursina.Ursina(window_type="offscreen", development_mode=False, size=(960, 540))
ursina.window.update_aspect_ratio()  # Only a real window does this itself, and text needs it.
example = runpy.run_path(str(Path(__file__).parents[2] / "examples" / "ursina_guards.py"))
screen = example["Screen"]()
ursina.application.calculate_dt, ursina.time.dt = False, 1 / 20


def play(seconds, keys=""):
    frames = []
    for key in keys:
        app.input(key, True)
    for _ in range(round(seconds * 20)):
        app.step()
        game = screen.game
        frame = {"player": list(game.player.position), "words": screen.status.text}
        for name in "drone", "guard", "stalker":
            foe = getattr(game, name)
            frame[name] = {"at": [*foe.position], "ahead": [*foe.forward], "state": foe.mind.state}
        frames.append(frame)
    for key in keys:
        app.input_up(key, True)
    return frames


def restart(at=None):
    app.input("r", True)
    app.input("tab")  # The overlay is most of a frame's cost.
    if at:
        screen.game.player.position = at


report = {name: example[name] for name in ("CIRCUIT", "POSTS", "BEAT")}
play(0.5)
app.win.save_screenshot(Filename.from_os_specific(sys.argv[1]))
app.win.set_active(False)  # Drawing in software is slow, and one picture is enough.
restart()
report["alone"] = play(22)
restart()
report["walk in"] = play(3, "w") + play(8)
restart((-2.5, 1, -2))
report["wall"] = play(1.5, "d")
restart((3, 1, -6))
report["beside"] = play(2)
restart((8, 1, -4))
report["ahead"] = play(5)
restart((8.2, 1, -5.6))
report["crouched"] = play(1.5, "c")
restart((8.2, 1, -5.6))
report["standing"] = play(1.5)
restart((-10, 1, 5.75))
screen.game.guard.enabled = False
report["ramp"] = play(5, "d")
restart((10, 1, -6.5))
report["gem"] = play(0.5, "w")
print(json.dumps(report))
