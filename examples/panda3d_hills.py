"""A Panda3D game on hills. Panda3D owns the scene and the loop, and aggro reads what is drawn.

Reach the gold beacon. The red sentries can't see through a hill, so keep to the valleys.

    pip install . panda3d
    python examples/panda3d_hills.py
"""

from __future__ import annotations

import sys
from itertools import product
from math import cos, sin

from direct.gui.OnscreenText import OnscreenText
from direct.showbase.ShowBase import ShowBase
from direct.task import Task
from panda3d import core

import aggro

KEYS = "WASD walks    Tab shows senses    R restarts    Esc quits"
SIDE, START, BEACON = 40, (3, 3), (36, 36)
BEATS = [[(10, 30), (30, 9)], [(20, 36), (36, 20), (22, 22)]]
ROCKS = [(14, 12), (27, 17), (18, 26), (31, 31)]

EYES, CLUB = aggro.Cone(13, degrees=80), aggro.Melee(reach=0.6)
BODY = {"radius": 0.5, "height": 1.8, "origin": "feet"}
SENTRY = aggro.Guard(speed=2.5, chase_speed=4.5, sight=EYES, attack=CLUB, search=3, **BODY)


def height(x: float, y: float) -> float:
    return 2.2 * sin(x / 4) * cos(y / 5) + 0.5 * sin((x + y) / 3)


def hills() -> core.GeomNode:
    data = core.GeomVertexData("hills", core.GeomVertexFormat.get_v3c4(), core.Geom.UH_static)
    places, colors = (core.GeomVertexWriter(data, name) for name in ("vertex", "color"))
    for x, y in product(range(SIDE + 1), repeat=2):
        places.add_data3(x, y, height(x, y))
        light = 0.55 + 0.07 * height(x, y) + 0.35 * (height(x + 0.5, y) - height(x - 0.5, y))
        colors.add_data4(0.5 * light, 0.85 * light, 0.4 * light, 1)
    faces, shape, node = core.GeomTriangles(core.Geom.UH_static), core.Geom(data), core.GeomNode("")
    for x, y in product(range(SIDE), repeat=2):
        at = x * (SIDE + 1) + y
        faces.add_vertices(at, at + SIDE + 1, at + SIDE + 2)
        faces.add_vertices(at, at + SIDE + 2, at + 1)
    shape.add_primitive(faces)
    node.add_geom(shape)
    return node


class Game(ShowBase):
    def __init__(self) -> None:
        super().__init__()
        self.disable_mouse()
        self.set_background_color(0.09, 0.11, 0.17)
        self.camera.set_pos(SIDE / 2, -34, 46)
        self.camera.look_at(SIDE / 2, 17, 0)
        self.camLens.set_min_fov(36)
        self.status = OnscreenText(pos=(0, 0.9), fg=(1, 1, 1, 1), mayChange=True)
        OnscreenText(KEYS, pos=(0, -0.95), fg=(1, 1, 1, 1), scale=0.055)
        self.land = self.render.attach_new_node(hills())
        for x, y in ROCKS:
            self.block(self.land, (0.5, 0.5, 0.55), (2.4, 2.4, 4)).set_pos(x, y, height(x, y) - 1)
        self.block(self.render, (1, 0.8, 0.1), (0.5, 0.5, 5)).set_pos(*BEACON, height(*BEACON))
        self.player = self.block(self.render, (0.3, 0.7, 1), (1, 1, 1.8))
        self.sentries = [self.block(self.render, (1, 0.25, 0.25), (1, 1, 1.8)) for _ in BEATS]
        self.level = aggro.Level.from_scene(self.land, cell=0.2)
        self.held: dict[str, int] = dict.fromkeys("wasd", 0)
        for key in self.held:
            self.accept(key, self.held.__setitem__, [key, 1])
            self.accept(f"{key}-up", self.held.__setitem__, [key, 0])
        self.overlay = True
        self.accept("tab", lambda: setattr(self, "overlay", not self.overlay))
        self.accept("r", self.begin)
        self.accept("escape", sys.exit)
        self.begin()
        self.task_mgr.add(self.update)

    def block(self, parent: core.NodePath, color: tuple, size: tuple) -> core.NodePath:
        """A box that stands on its origin."""
        node, box = parent.attach_new_node("block"), self.loader.load_model("models/box")
        box.reparent_to(node)
        box.set_scale(size)
        box.set_pos(-size[0] / 2, -size[1] / 2, 0)
        box.set_texture_off(1)
        box.set_color(*color, 1)
        return node

    def begin(self) -> None:
        self.ending, self.minds = "", []
        self.player.set_pos(*START, height(*START))
        for sentry, beat in zip(self.sentries, BEATS, strict=True):
            sentry.set_pos(*beat[0], height(*beat[0]))
            self.minds.append(SENTRY.spawn(self.level, at=sentry, route=beat))

    def walk(self, dt: float) -> None:
        way = core.Vec2(self.held["d"] - self.held["a"], self.held["w"] - self.held["s"])
        x, y = (
            min(max(n, 1), SIDE - 1) for n in self.player.get_pos().xy + way.normalized() * 5 * dt
        )
        if all(max(abs(x - rock[0]), abs(y - rock[1])) > 1.7 for rock in ROCKS):
            self.player.set_pos(x, y, height(x, y))
        if (self.player.get_pos().xy - BEACON).length() < 1.5:
            self.ending = "You win!"

    def update(self, task: Task.Task) -> int:
        dt = min(core.ClockObject.get_global_clock().dt, 0.1)  # The first frame can take seconds.
        if not self.ending:
            self.walk(dt)
            for sentry, mind in zip(self.sentries, self.minds, strict=True):
                act = mind.think(dt, at=sentry, target=self.player)
                sentry.set_pos_hpr(sentry.get_pos() + act.step, (act.heading, 0, 0))
                if act.hit:
                    self.ending = "Caught!"
        aggro.draw(
            self.render, self.minds if self.overlay else [], parts=["senses", "paths", "states"]
        )
        self.status.text = (
            f"{self.ending} Press R to play again." if self.ending else "Reach the beacon"
        )
        return task.cont


if __name__ == "__main__":
    Game().run()
