"""An Ursina scene with three classic enemies. Ursina owns the entities, colliders and loop.

Take the gems. The blue drone flies its circuit, and stings if it runs into you. The orange guard
notices you within a circle, and will follow you up the ramp. The pink stalker sees only a cone,
and has to steer to turn. Crouch behind the low wall, and it can't see you.

    pip install . ursina
    python examples/ursina_guards.py
"""

from __future__ import annotations

import ursina
from ursina import Entity, Vec3, color, held_keys, time
from ursina.shaders import basic_lighting_shader

import aggro

KEYS = "WASD walks    C crouches    Tab shows senses    R restarts    Esc quits"
WALLS = [(-1, -3, 1, 5), (5, 0, 3, 1), (-10, -3, 4, 1)]  # Least x and z, width and depth.
COVER, BALCONY = (5.5, -5, 3.5, 0.4), (-2.5, 3.5, 4.5, 3.5)
GEMS = [(-10, 1, 4), (-6, 1, 2), (1, 3.5, 4.5), (6.5, 1, 2), (10, 1, -5)]
CIRCUIT = [(-11, 1, -5), (-11, 5.5, 6), (11, 5.5, 6), (11, 1, -5)]
POSTS = {"a": (-8, 1, 0), "b": (-4, 1, 0), "c": (-0.5, 3.5, 5.5)}
NEXT = {"a": "b", "b": "c", "c": "a"}
BEAT = [(3, 1, -3), (9.5, 1, -3), (9.5, 1, 4), (3, 1, 4)]

PUNCH, CIRCLE, SECTOR = aggro.Melee(reach=0.5), aggro.Circle(5), aggro.Cone(6, degrees=60)
DRONE = aggro.Guard(speed=10, turn_ease=10, sight=None)
GUARD = aggro.Guard(speed=2, radius=0.5, moving="snap", sight=CIRCLE, attack=PUNCH, leash=8)
PATROL = aggro.State("patrol", aggro.Patrol(), to={"hunt": "sees_target"})
BRAIN = aggro.Brain(PATROL, aggro.State("hunt", PUNCH, to={"patrol": "not sees_target"}))
STALKER = aggro.EnemyType(
    brain=BRAIN, speed=1.8, radius=0.5, moving="steer", turn_ease=2, sight=SECTOR
)


def frame_time() -> float:
    """The first frame can take seconds, and nothing should leap on it."""
    return min(time.dt, 0.1)


class Solid(Entity):
    def __init__(self, parent: Entity, model: object, tint: color.Color, **rest: object) -> None:
        super().__init__(parent=parent, model=model, shader=basic_lighting_shader, **rest)
        self.color = tint


class Figure(Entity):
    """A capsule with eyes, which looks along its own z."""

    def __init__(self, game: Game, tint: color.Color, at: tuple, **rest: object) -> None:
        super().__init__(parent=game, position=at, **rest)
        self.game, self.tint = game, tint
        self.skin = Solid(self, ursina.Capsule(), tint, y=-1)
        for x in -0.2, 0.2:
            Solid(self, "sphere", color.white, position=(x, 0.7, 0.34), scale=0.36)
            Solid(self, "sphere", color.black, position=(x, 0.76, 0.47), scale=0.18)


class Player(Figure):
    height = 2.0

    def update(self) -> None:
        way = Vec3(held_keys["d"] - held_keys["a"], 0, held_keys["w"] - held_keys["s"])
        self.height = 1.0 if held_keys["c"] else 2.0
        if any(way):
            self.look_at(self.position + way)
            for axis in Vec3(way.x, 0, 0), Vec3(0, 0, way.z):
                knees = self.position + Vec3(0, 0.5 - self.scale_y, 0)
                if any(axis) and not ursina.raycast(knees, axis, distance=0.5).hit:
                    self.position += axis / way.length() * 2 * frame_time()
            self.x, self.z = ursina.clamp(self.x, -11.5, 11.5), ursina.clamp(self.z, -7.5, 6.5)
        drop = ursina.raycast(self.position, Vec3(0, -1, 0)).distance - self.height / 2
        self.y, self.scale_y = self.y - min(drop, 9 * frame_time()), self.height / 2
        self.skin.color = color.red if self.game.safe_for > 0.6 else self.tint


class Foe(Figure):
    def update(self) -> None:
        act = self.mind.think(frame_time(), self, target=self.game.player)
        self.position += act.step
        self.rotation_x, self.rotation_y = -act.pitch, act.heading
        if act.hit:
            self.game.wound()


class Game(Entity):
    def __init__(self) -> None:
        super().__init__()
        self.lives, self.safe_for, self.overlay = 3, 0.0, True
        ground = Entity(parent=self, model="plane", scale=(24, 1, 15), z=-0.5, collider="box")
        ground.color = color.hsv(205, 0.35, 0.42)
        ground.texture, ground.texture_scale = "white_cube", (24, 15)
        self.build()
        routes = (color.azure, CIRCUIT), (color.orange, POSTS.values()), (color.magenta, BEAT)
        for tint, points in routes:
            for x, y, z in points:
                Solid(self, "sphere", tint, position=(x, y - 0.9, z), scale=0.45)
                Solid(self, "cube", tint, position=(x, y / 2 - 0.5, z), scale=(0.06, y - 0.9, 0.06))
        self.gems = [Solid(self, "cube", color.yellow, position=at, scale=0.5) for at in GEMS]
        self.player = Player(self, color.lime, (-2, 1, -7))
        self.drone = Foe(self, color.azure, CIRCUIT[0], scale=0.6)
        self.guard = Foe(self, color.orange, POSTS["a"])
        self.stalker = Foe(self, color.magenta, BEAT[0])

        level, sky = aggro.Level.from_scene(self, cell=0.2), aggro.Level.empty(y="height")
        self.drone.mind = DRONE.spawn(sky, at=CIRCUIT[0], route=aggro.Route(CIRCUIT, arrive=0.5))
        route = aggro.Route(POSTS, links=NEXT, wait=1, arrive=0.5)
        self.guard.mind = GUARD.spawn(level, at=POSTS["a"], route=route)
        self.stalker.mind = STALKER.spawn(level, at=BEAT[0], route=BEAT)

    def build(self) -> None:
        blocks = [*((wall, 0, 2.4) for wall in WALLS), (COVER, 0, 1.3), (BALCONY, 2.3, 2.5)]
        for (x, z, width, depth), low, high in blocks:
            center, size = (
                (x + width / 2, (low + high) / 2, z + depth / 2),
                (width, high - low, depth),
            )
            Solid(self, "cube", color.light_gray, position=center, scale=size, collider="box")
        ramp = {"position": (-5.5, 1.15, 5.75), "scale": (6.6, 0.2, 2.5), "rotation_z": -22.6}
        Solid(self, "cube", color.light_gray, collider="box", **ramp)

    @property
    def ending(self) -> str:
        return "Caught!" if self.lives <= 0 else "" if self.gems else "You win!"

    def wound(self) -> None:
        if self.safe_for <= 0:
            self.lives, self.safe_for = self.lives - 1, 0.9

    def update(self) -> None:
        self.safe_for -= frame_time()
        if ursina.distance(self.drone, self.player) < 0.8:
            self.wound()
        for gem in list(self.gems):
            gem.rotation += Vec3(70, 120, 0) * frame_time()
            if ursina.distance(gem, self.player) < 0.9:
                self.gems.remove(gem)
                ursina.destroy(gem)
        for figure in self.player, self.drone, self.guard, self.stalker:
            figure.ignore = bool(self.ending)
        shown = [self.guard, self.stalker] if self.overlay else []
        aggro.draw(ursina.scene, [foe.mind for foe in shown], parts=["paths", "senses"])


class Screen(Entity):
    """The camera, the words and the keys, which outlast each game."""

    def __init__(self) -> None:
        super().__init__()
        ursina.window.color = color.hsv(228, 0.45, 0.17)
        ursina.camera.position, ursina.camera.rotation_x = (0, 27, -28.5), 44
        self.status = ursina.Text(origin=(0, 0), y=0.45, scale=1.4)
        ursina.Text(KEYS, origin=(0, 0), y=-0.46, scale=1.2)
        self.game = Game()

    def update(self) -> None:
        game = self.game
        status = f"Lives {game.lives}    Gems left {len(game.gems)}"
        words = f"{game.ending} Press R to play again." if game.ending else status
        if self.status.text != words:
            self.status.text = words

    def input(self, key: str) -> None:
        if key == "tab":
            self.game.overlay = not self.game.overlay
        elif key == "r":
            ursina.destroy(self.game)
            self.game = Game()
        elif key == "escape":
            ursina.application.quit()


if __name__ == "__main__":
    app = ursina.Ursina(title="aggro and Ursina", borderless=False, editor_ui_enabled=False)
    Screen()
    app.run()
