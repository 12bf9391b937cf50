"""The side view's bot. It is a ``Walker`` that thinks for the hero's body, and presses its keys."""

from __future__ import annotations

import aggro
from aggro.base import checks
from aggro.demos.platformer.hero import JUMP_KEYS, STRIKE_KEYS, Hero
from aggro.demos.shared.scene import DT, Controls

_PATIENCE_SECONDS = 10.0
_NO_KEYS: frozenset[str] = frozenset()


def keys_for(act: aggro.Intent, body: aggro.PlatformerBody) -> Controls:
    """The keys that make a body do what a ``Walker`` wants."""
    flies = act.jump or not body.grounded
    stride = body.legs.run * (body.legs.air_control if flies else 1.0) * DT
    return Controls(
        x=max(-1.0, min(act.step.x / stride, 1.0)),
        y=1.0 if act.drop else -act.climb,
        held=JUMP_KEYS if act.hold else _NO_KEYS,
        pressed=JUMP_KEYS if act.jump else _NO_KEYS,
    )


def strike_toward(at: aggro.Vec, body: aggro.PlatformerBody) -> Controls:
    """The keys that turn a body toward a place and strike."""
    side = 1.0 if at.x > body.position.x else -1.0
    # A tiny sideways input turns it. On a ladder it must also climb a little, or it would let go.
    return Controls(0.01 * side, -0.01 * body.climbing, pressed=STRIKE_KEYS)


class BrawlBot:
    def __init__(self, world: aggro.World, hero: Hero) -> None:
        self._world, self._hero = world, hero
        self._kind = aggro.Walker(
            hero.body.legs,
            size=(hero.body.size.x, hero.body.size.y),
            sight=aggro.Circle(checks.LARGEST, blocked_by="none"),
            brain=aggro.Chase(within=0.4 * hero.sword.reach),
        )
        self._mind = self._kind.spawn(world.level, hero.body, seed=0)
        self._victim: aggro.Enemy | None = None
        self._tried: set[int] = set()
        self._chosen_at = 0.0

    def controls(self) -> Controls:
        body, victim = self._hero.body, self._choose()
        goal = None if victim is None else victim.position
        act = self._mind.think(DT, body, target=goal, grounded=body.grounded)
        near = [enemy for enemy in self._world.enemies if self._reaches(enemy)]
        if near and (body.grounded or body.climbing):
            return strike_toward(near[0].position, body)
        return keys_for(act, body)

    def _reaches(self, enemy: aggro.Enemy) -> bool:
        body = self._hero.body
        dx, dy = enemy.position - body.position
        reach = body.size.x + 0.8 * self._hero.sword.reach
        return abs(dx) < reach and abs(dy) < min(1.2 * body.size.y, 3 * abs(dx) + 0.1 * reach)

    def _choose(self) -> aggro.Enemy | None:
        """The nearest enemy. One that it can't get to waits until the others have been tried."""
        victim, now, here = self._victim, self._world.time, self._hero.body.position
        if victim is None or not victim.alive or now - self._chosen_at > _PATIENCE_SECONDS:
            enemies = self._world.enemies
            if all(enemy.id in self._tried for enemy in enemies):
                self._tried.clear()
            fresh = [enemy for enemy in enemies if enemy.id not in self._tried]
            victim = min(fresh, key=lambda enemy: self._effort(here, enemy), default=None)
            self._victim, self._chosen_at = victim, now
            self._tried |= {victim.id} if victim else set()
        return victim

    def _effort(self, here: aggro.Vec, enemy: aggro.Enemy) -> float:
        path = self._kind.find_path(self._world.level, here, enemy.position)
        return checks.LARGEST if path is None else path.length
