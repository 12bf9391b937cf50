"""An Arcade platformer. Arcade's own physics moves the enemy, and aggro tells it when to jump.

The enemy follows you up the platforms. Arrows run, Up or Space jumps.

    pip install . arcade
    python examples/arcade_platformer.py
"""

from __future__ import annotations

import arcade

import aggro

WIDTH, HEIGHT, FPS = 960, 540, 60
GRAVITY, JUMP, PLAYER_RUN, ENEMY_RUN = 1, 16, 6, 4  # Per frame, as Arcade counts.
# Left, bottom, width and height: the ground, two side walls and three platforms.
BLOCKS = [
    (0, 0, 960, 32),
    (0, 32, 32, 508),
    (928, 32, 32, 508),
    (224, 104, 192, 24),
    (480, 200, 160, 24),
    (704, 296, 224, 24),
]
PERCH, CORNER = (862, 338), (70, 50)  # A player who is caught starts again at the farther one.

# The game's own numbers, so that the enemy plans with the jump that it will really get.
HUNTER = aggro.Walker(
    aggro.Legs.per_frame(FPS, run=ENEMY_RUN, jump=JUMP, gravity=GRAVITY),
    sight=aggro.Circle(range=1000, blocked_by="none"),
    brain=aggro.Chase(),
)


def block(
    left: int, bottom: int, width: int, height: int, color: arcade.types.Color
) -> arcade.Sprite:
    return arcade.SpriteSolidColor(width, height, left + width / 2, bottom + height / 2, color)


class Game(arcade.Window):
    def __init__(self) -> None:
        super().__init__(WIDTH, HEIGHT, "aggro and Arcade", fixed_rate=1 / FPS)
        self.background_color = (24, 28, 44)
        self.walls = arcade.SpriteList(use_spatial_hash=True)
        self.walls.extend([block(*each, arcade.color.SLATE_GRAY) for each in BLOCKS])
        self.player = block(850, 320, 24, 36, arcade.color.SPRING_GREEN)
        self.enemy = block(64, 32, 28, 36, arcade.color.ORANGE)
        self.cast = arcade.SpriteList()
        self.cast.extend([self.player, self.enemy])
        self.player_physics, self.enemy_physics = (
            arcade.PhysicsEnginePlatformer(sprite, walls=self.walls, gravity_constant=GRAVITY)
            for sprite in self.cast
        )
        self.keys: set[int] = set()
        self.catches = 0
        self.label = arcade.Text("", 44, HEIGHT - 32, font_size=16)

        level = aggro.Level.from_rects(self.walls, tile=32, y="up")
        self.mind = HUNTER.spawn(level, at=self.enemy)

    def on_fixed_update(self, delta_time: float) -> None:
        grounded = self.enemy_physics.can_jump()
        act = self.mind.think(delta_time, self.enemy, target=self.player, grounded=grounded)
        self.enemy.change_x = act.step.x
        if act.jump:
            self.enemy_physics.jump(JUMP)
        self.enemy_physics.update()

        way = (arcade.key.RIGHT in self.keys) - (arcade.key.LEFT in self.keys)
        self.player.change_x = PLAYER_RUN * way
        self.player_physics.update()
        if arcade.get_distance_between_sprites(self.player, self.enemy) < 32:
            self.catches += 1
            self.player.position = PERCH if self.enemy.center_x < WIDTH / 2 else CORNER

    def on_key_press(self, symbol: int, modifiers: int) -> None:
        self.keys.add(symbol)
        if symbol in (arcade.key.UP, arcade.key.SPACE) and self.player_physics.can_jump():
            self.player_physics.jump(JUMP)
        elif symbol == arcade.key.ESCAPE:
            self.close()

    def on_key_release(self, symbol: int, modifiers: int) -> None:
        self.keys.discard(symbol)

    def on_draw(self) -> None:
        self.clear()
        self.walls.draw()
        self.cast.draw()
        self.label.text = f"Times caught: {self.catches}"
        self.label.draw()


if __name__ == "__main__":
    Game().run()
