"""The demos and maps as scenes for a playtest: a bot's moves become the keys that it presses."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import repeat
from typing import Any

from aggro import Event, Hurt, Vec
from aggro.base.axes import Axes
from aggro.base.place import place_of
from aggro.demos.catalog import DEMOS
from aggro.demos.maps import map_scene
from aggro.demos.patrol.game import PatrolScene
from aggro.demos.platformer.bot import keys_for, strike_toward
from aggro.demos.platformer.brawl import Brawl
from aggro.demos.shared import scene as demos
from aggro.demos.shared.scene import DT, Controls
from aggro.demos.shooter import Shooter
from aggro.formats.maps import read_map
from aggro.tools.playtests.bots import Move
from aggro.tools.playtests.scene import Scene

_OWN_MOVE = Move()  # This very object means "let the demo's own bot play this step".
_SPACE, _CREEP = frozenset({"space"}), frozenset({"c"})
_GOAL_WORDS = re.compile(r"\b(goal|exit|finish|flag)\b", re.IGNORECASE)
_GOALS_TRIED, _GOAL_TILES = 24, 60.0


def demo(scene: Scene) -> Iterator[Move]:
    """The bot that the demo has for ``--bot``."""
    return repeat(_OWN_MOVE)


def demo_scene(name: str, seed: int) -> Scene:
    game = DEMOS[name].load()(seed=seed)
    return _Heist(game) if isinstance(game, PatrolScene) else _Game(game)


def scene_on_map(path: str, options: dict[str, Any], enemies: str | None, seed: int) -> Scene:
    """The map is read each time, so that no run inherits anything from another."""
    return _OnMap(map_scene(read_map(path, **options), seed, enemies))


class _Game(Scene):
    def __init__(self, game: demos.Scene) -> None:
        super().__init__(game.world, legs=game.hero.body.legs if isinstance(game, Brawl) else None)
        self._game = game

    def step(self, move: Move) -> list[Event]:
        game = self._game
        if not self.player.alive or game.outcome is not None:
            events = list(game.update(Controls()))
        else:
            events = list(game.update(game.bot() if move is _OWN_MOVE else self._controls(move)))
        self.outcome = self.outcome or (game.outcome if self.player.alive else "lost")
        return events

    def _controls(self, move: Move) -> Controls:
        game, goal = self._game, None if move.to is None else self._locate(move.to)
        if isinstance(game, Brawl):
            body = game.hero.body
            act = self._guide_for(move).think(DT, body, goal, grounded=body.grounded)
            if move.attack is None or not (body.grounded or body.climbing):
                return keys_for(act, body)
            return strike_toward(self._locate(move.attack), body)
        act = self._guide_for(move).think(DT, self.player.position, goal)
        step = place_of(act.step, Axes(self.world.level.y), "step")
        x, y = step.x / (self._speed * DT), step.y / (self._speed * DT)
        keys = _SPACE if move.attack is not None or isinstance(game, Shooter) else frozenset()
        return Controls(x, y if self.world.level.y == "down" else -y, keys, keys)


class _Heist(_Game):
    """The goal is the key, then each gem, and then the way out."""

    def __init__(self, game: PatrolScene) -> None:
        super().__init__(game)
        self._heist = game.heist
        self._choose_goal()

    def step(self, move: Move) -> list[Event]:
        left = len(self._heist.loot)
        events = super().step(move)
        if len(self._heist.loot) != left:
            self._choose_goal()
        return events

    def _controls(self, move: Move) -> Controls:
        controls = super()._controls(replace(move, sneak=False))
        return replace(controls, held=_CREEP) if move.sneak else controls

    def _choose_goal(self) -> None:
        paths = [self._path_to(each.position) for each in self._heist.loot]
        nearest = min(filter(None, paths), key=lambda path: path.length, default=None)
        self.goal = self._heist.exit if nearest is None else nearest.points[-1]


class _OnMap(_Game):
    """The player wins at the goal, and loses on first running out of health."""

    def __init__(self, game: demos.Scene) -> None:
        super().__init__(game)
        self.goal = self._marked_goal() or self._far_place()
        self._lost = 0.0

    def step(self, move: Move) -> list[Event]:
        events = super().step(move)
        if self.outcome is None:
            for event in events:
                if type(event) is Hurt and event.who is self.player:
                    self._lost += event.damage
            # Seen from above, `aggro play` gives a player a second wind at a tenth of their health.
            beaten = self._legs is None and self._lost >= 0.9 * self.player.max_health
            self.outcome = "lost" if beaten else self._judge()
        return events

    def _marked_goal(self) -> Vec | None:
        for marker in self.world.level.markers:
            words = f"{marker.name} {marker.type}".replace("_", " ")
            if _GOAL_WORDS.search(words) and (path := self._path_to(marker.position)):
                return path.points[-1]
        return None

    def _far_place(self) -> Vec | None:
        """The farthest of some random places that the player can get to."""
        places: list[Vec] = getattr(self._game, "places", [])
        if places:  # A mesh has picked some already.
            return max(places[:_GOALS_TRIED], key=self.player.position.distance_to)
        level, (x, y), paths = self.world.level, self.player.position, []
        reach = _GOAL_TILES * level.tile
        x0, y0, x1, y1 = level.edges or (x - reach, y - reach, x + reach, y + reach)
        for _ in range(_GOALS_TRIED):
            place = (
                self.random.uniform(max(x0, x - reach), min(x1, x + reach)),
                self.random.uniform(max(y0, y - reach), min(y1, y + reach)),
            )
            if not level.solid_at(place) and (path := self._path_to(place)):
                paths.append(path)
        fair = [path for path in paths if 2 * level.tile < path.length < 3 * reach]
        return max(fair, key=lambda path: path.length).points[-1] if fair else None
