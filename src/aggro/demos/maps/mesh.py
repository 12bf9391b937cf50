"""A mesh with guards on it. It is seen from above, and cut away to the player's floor."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import Any, ClassVar

import pygame

import aggro
from aggro.base.polygon import Point, corners
from aggro.base.random import Random
from aggro.brain.agent import agent_of
from aggro.combat.fighter import fighter_of
from aggro.demos.maps.enemies import MapEnemies
from aggro.demos.maps.places import STAND_INS
from aggro.demos.shared import art
from aggro.demos.shared.scene import DT, Controls, Scene, points_in
from aggro.formats.enemies import EnemyFile
from aggro.formats.maps import GameMap
from aggro.tools.floor_plan import FloorPlan, ground_for, islands_of, plan_of
from aggro.tools.overlay.pygame_canvas import PygameCanvas
from aggro.tools.stand_ins import RADIUS, guard_for

_TILE_PIXELS = 32
_SPEED = 4.5  # In tiles a second.


class MeshScene(Scene):
    """It never ends: a player who runs out of health just gets it back."""

    keys: ClassVar[Mapping[str, str]] = {"Arrows/WASD": "move", "Space": "shove"}

    def __init__(self, found: GameMap, seed: int = 0, enemies: EnemyFile | None = None) -> None:
        level, tile = found.level, found.level.tile
        self.world, self._random = aggro.World(level, seed=seed), Random(seed)
        guard, sight = guard_for(tile), aggro.Circle(1e9, blocked_by=())
        # The player walks with the body of an enemy that is in no world, and a bot with another's
        # brain.
        self._legs = aggro.EnemyType(
            brain=aggro.Chase(), speed=_SPEED * tile, radius=RADIUS * tile, height=1.2 * tile,
            origin="feet", sight=sight, separation=False,
        )  # fmt: skip
        self.places = self._some_places(level)
        start = found.player.position if found.player else self.places[0]
        self._walker, self._guide = (self._legs.spawn(level, start) for _ in range(2))
        shove = aggro.Melee(reach=tile, cooldown=0.6, windup=0, knockback=1.5 * tile, stun=1.2)
        self.player = self.world.add_target(
            self._walker.position, radius=RADIUS * tile, height=1.2 * tile, attack=shove,
            stats=aggro.Stats(100, invulnerable_for=0.2),
        )  # fmt: skip
        if (vitals := fighter_of(self.player).vitals) is not None:
            vitals.floor = 1.0  # The user's own enemies may hit for any amount.
        self._enemies = MapEnemies(self.world, found, enemies)
        if not self.world.enemies:
            away = [at for at in self.places if at.distance_to(start) > 4 * tile] or self.places
            self._enemies.add_stand_ins(sorted(away, key=start.distance_to)[:STAND_INS], guard)
        self._plan: FloorPlan = plan_of(level)  # type: ignore[assignment]
        self._cut = self._plan.cuts[-1]

    def _some_places(self, level: aggro.Level) -> list[aggro.Vec]:
        """Random places on the stretch of ground that is likeliest to be the level itself."""
        ground = ground_for(level, self._legs)
        islands = islands_of(ground)
        if not islands:
            raise aggro.AggroError("The mesh has no room for a player. Try --step or --scale.")
        patches = max(islands, key=lambda island: island.upward_area).patches
        roomy = [it for it in patches if min(it.x1 - it.x0, it.y1 - it.y0) >= 4] or patches
        floors, places = ground.floors, []
        for patch in (self._random.choice(roomy) for _ in range(5 * STAND_INS)):
            x = floors.x0 + floors.cell * (patch.x0 + patch.x1) / 2
            y = floors.y0 + floors.cell * (patch.y0 + patch.y1) / 2
            places.append(ground.space.axes.vec(x, y, ground.height_at(patch, x, y), True))
        return list(dict.fromkeys(places))

    def update(self, controls: Controls) -> list[aggro.Event]:
        self._enemies.reload()
        player, body = self.player, agent_of(self._walker).body
        way, pushed = aggro.Vec(controls.x, -controls.y), fighter_of(player).body
        dx, dy = (way.normalized() if way.length > 1 else way) * (
            _SPEED * self.world.level.tile * DT
        )
        body.slide(dx + pushed.moved_x, dy + pushed.moved_y, 0.0)
        player.position = self._walker.position
        pushed.set_facing(dx, dy)
        if "space" in controls.pressed:
            player.attack()
        events = self.world.step(DT)
        if (player.health or 0) <= 10:
            player.heal(100)
        return events

    def bot(self) -> Controls:
        """It calls on each enemy in turn for a while, and shoves it now and then."""
        enemies, time = self.world.enemies, self.world.time
        if not enemies:
            return Controls()
        quarry = enemies[int(time / 8) % len(enemies)]
        if quarry.gap < self.world.level.tile:
            return Controls(pressed=frozenset({"space"} if time % 2 < DT else ()))
        self._guide.think(DT, self.player.position, quarry.position)
        body, stride = agent_of(self._guide).body, _SPEED * self.world.level.tile * DT
        return Controls(body.step_x / stride, -body.step_y / stride)

    def report(self) -> dict[str, Any]:
        return {"view": "mesh", "enemies": len(self.world.enemies), **self._enemies.report()}

    def view(self) -> tuple[Point, float]:
        body, scale = fighter_of(self.player).body, _TILE_PIXELS / self.world.level.tile
        return (body.x - self.size[0] / scale / 2, body.y - self.size[1] / scale / 2), scale

    def overlaid(self) -> Iterable[aggro.Enemy]:
        """Those on the floor that is shown."""
        bodies = ((enemy, fighter_of(enemy).body) for enemy in self.world.enemies)
        return [it for it, at in bodies if self._plan.shows(self._cut, at.x, at.y, at.middle())]

    def draw(self, screen: pygame.Surface) -> None:
        (offset, scale), body = self.view(), fighter_of(self.player).body
        canvas = PygameCanvas(screen, offset, scale, True)
        self._cut = self._plan.cut_over(body.x, body.y, body.middle())
        screen.fill(art.NIGHT)
        for slab in self._plan.within(canvas.view, self._cut):
            canvas.polygon(corners(slab[:4]), self._plan.color_of(slab))
        shown = list(self.overlaid())
        for enemy in shown:
            at = fighter_of(enemy).body
            canvas.dot((at.x, at.y), max(at.half_w * scale, 4), self._enemies.color(enemy))
        if not self.overlay:  # The overlay has its own switches for these.
            aggro.draw(screen, shown, offset=offset, scale=scale, parts=("senses", "states"))
        for x, y in points_in(self.world.bullets.positions):
            canvas.dot((x, y), 3, art.GOLD)
        canvas.dot((body.x, body.y), body.half_w * scale, art.GREEN)
        art.bar(screen, (self.size[0] / 2, self.size[1] / 2 - 22), (self.player.health or 0) / 100)
        self._enemies.draw_notices(screen)
