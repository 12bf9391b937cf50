"""Run by test_engines.py, in a process of its own: Ursina takes over the one that it is in.

It saves pictures in the folder that it is given, and prints where places fall on them.
"""

import json
import sys

from panda3d.core import Filename, Point2, load_prc_file_data

load_prc_file_data("", "load-display p3headlessgl\nwindow-type offscreen\naudio-library-name null")

import ursina  # noqa: E402

import aggro  # noqa: E402

folder, rows, places = sys.argv[1], *map(json.loads, sys.argv[2:])
app = ursina.Ursina(window_type="offscreen", development_mode=False, size=(480, 480))
ursina.window.color = ursina.color.black
kind = aggro.Guard(speed=0, radius=0.3, sight=aggro.Cone(6, 90), attack=aggro.Melee(0.5))
report = {}


def shoot(name, in_space):
    app.step()
    app.step()
    app.win.save_screenshot(Filename.from_os_specific(f"{folder}/{name}.png"))
    pixels = []
    for place in places:
        spot = Point2()
        app.cam.node().get_lens().project(
            app.cam.get_relative_point(ursina.scene, in_space(*place)), spot
        )
        pixels.append([(1 + spot.x) / 2 * app.win.size.x, (1 - spot.y) / 2 * app.win.size.y])
    report[name] = {"pixels": pixels, "nodes": len(ursina.scene.find_all_matches("**/aggro*"))}


ursina.camera.position, ursina.camera.rotation_x = (5, 16, -9), 50
enemy = kind.spawn(aggro.Level.from_rows(rows, tile=1, y="height"), (1.5, 0.5, 4.5), facing=0)
for _ in range(3):
    aggro.draw(ursina.scene, enemy)
shoot("ground", lambda x, z: (x, 0, z))
aggro.draw(ursina.scene, enemy, parts="states")
shoot("label", lambda x, z: (x, 0, z))
aggro.draw(ursina.scene, [])
shoot("cleared", lambda x, z: (x, 0, z))

ursina.camera.position, ursina.camera.rotation_x = (25, 4.5, -22), 0
enemy = kind.spawn(aggro.Level.from_rows(rows, tile=1, y="up"), (1.5, 4.5), facing=0)
aggro.draw(ursina.Entity(x=20, color=ursina.color.blue), enemy)
shoot("upright", lambda x, y: (20 + x, y, 0))
print(json.dumps(report))
