"""An Arcade platformer. Arcade's own physics moves the enemy, and aggro tells it when to jump.

Take as many coins as you can. The enemy follows you up and down the platforms, and turns red
before it strikes.

    pip install . arcade
    python examples/arcade_platformer.py
"""

from __future__ import annotations

import arcade

import aggro

WIDTH, HEIGHT, FPS = 960, 540, 60
GRAVITY, JUMP, PLAYER_RUN, ENEMY_RUN = 1, 16, 6, 4  # Per frame, as Arcade counts.
KEYS = "Arrows run    Space jumps    Tab shows plans    R restarts    Esc quits"
# Left, bottom, width and height: the ground, two side walls and three platforms.
BLOCKS = [
    (0, 0, 960, 32),
    (0, 32, 32, 508),
    (928, 32, 32, 508),
    (224, 104, 192, 24),
    (480, 200, 160, 24),
    (704, 296, 224, 24),
]
COINS = [(320, 160), (860, 64), (560, 256), (100, 64), (880, 352)]
PERCH, CORNER = (862, 338), (70, 50)  # A player who is caught starts again at the farther one.

# The game's own numbers, so that the enemy plans with the jump that it will really get.
HUNTER = aggro.Walker(
    aggro.Legs.per_frame(FPS, run=ENEMY_RUN, jump=JUMP, gravity=GRAVITY),
    sight=aggro.Circle(range=1000, blocked_by="none"),
    attack=aggro.Melee(reach=10, windup=0.25),
)


def block(
    left: int, bottom: int, width: int, height: int, color: arcade.types.Color
) -> arcade.Sprite:
    return arcade.SpriteSolidColor(width, height, left + width / 2, bottom + height / 2, color)


def draw_eyes(sprite: arcade.Sprite, watched: arcade.Sprite) -> None:
    way = 1 if watched.center_x > sprite.center_x else -1
    for x in sprite.center_x - 5, sprite.center_x + 5:
        arcade.draw_circle_filled(x + way, sprite.top - 11, 4.5, arcade.color.WHITE)
        arcade.draw_circle_filled(x + 3 * way, sprite.top - 11, 2, arcade.color.BLACK)


class Game(arcade.Window):
    def __init__(self) -> None:
        super().__init__(WIDTH, HEIGHT, "aggro and Arcade", fixed_rate=1 / FPS)
        self.background_color = (24, 28, 44)
        self.walls = arcade.SpriteList(use_spatial_hash=True)
        self.walls.extend([block(*each, arcade.types.Color(70, 80, 116)) for each in BLOCKS])
        self.player = block(850, 320, 24, 36, arcade.color.JADE)
        self.enemy = block(64, 32, 28, 36, arcade.color.ORANGE)
        self.coin = arcade.SpriteCircle(9, arcade.color.GOLD)
        self.cast = arcade.SpriteList()
        self.cast.extend([self.player, self.enemy, self.coin])
        self.player_physics, self.enemy_physics = (
            arcade.PhysicsEnginePlatformer(sprite, walls=self.walls, gravity_constant=GRAVITY)
            for sprite in (self.player, self.enemy)
        )
        self.keys: set[int] = set()
        self.overlay = False
        self.label = arcade.Text("", 44, HEIGHT - 32, font_size=16)
        self.help = arcade.Text(KEYS, 44, 9, font_size=14)
        self.restart()

    def restart(self) -> None:
        self.lives, self.score = 3, 0
        self.player.position, self.enemy.position, self.coin.position = PERCH, CORNER, COINS[0]
        level = aggro.Level.from_rects(self.walls, tile=32, y="up")
        self.mind = HUNTER.spawn(level, at=self.enemy)

    def on_fixed_update(self, delta_time: float) -> None:
        if not self.lives:
            return
        grounded = self.enemy_physics.can_jump()
        act = self.mind.think(delta_time, self.enemy, target=self.player, grounded=grounded)
        self.enemy.change_x = act.step.x
        if act.jump:
            self.enemy_physics.jump(JUMP)
        self.enemy_physics.update()
        self.enemy.color = arcade.color.RED if act.pose == "attack" else arcade.color.ORANGE
        if act.hit:
            self.lives -= 1
            self.player.position = PERCH if self.enemy.center_x < WIDTH / 2 else CORNER

        way = (arcade.key.RIGHT in self.keys) - (arcade.key.LEFT in self.keys)
        self.player.change_x = PLAYER_RUN * way
        self.player_physics.update()
        if self.player.collides_with_sprite(self.coin):
            self.score += 1
            self.coin.position = COINS[self.score % len(COINS)]

    def on_key_press(self, symbol: int, modifiers: int) -> None:
        self.keys.add(symbol)
        if symbol in (arcade.key.UP, arcade.key.SPACE) and self.player_physics.can_jump():
            self.player_physics.jump(JUMP)
        elif symbol == arcade.key.TAB:
            self.overlay = not self.overlay
        elif symbol == arcade.key.R:
            self.restart()
        elif symbol == arcade.key.ESCAPE:
            self.close()

    def on_key_release(self, symbol: int, modifiers: int) -> None:
        self.keys.discard(symbol)

    def on_draw(self) -> None:
        self.clear()
        for x, radius in (180, 250), (520, 170), (800, 330):
            arcade.draw_circle_filled(x, 0, radius, (32, 39, 64))
        self.walls.draw()
        self.cast.draw()
        draw_eyes(self.player, self.coin)
        draw_eyes(self.enemy, self.player)
        if self.overlay:
            aggro.draw(self, self.mind, parts=["arcs", "hit_zones", "states"])
        status = f"Lives {self.lives}" if self.lives else "Caught! Press R to play again."
        self.label.text = f"Coins {self.score}    {status}"
        self.label.draw()
        self.help.draw()


if __name__ == "__main__":
    Game().run()
