"""``Scene``: a world with a player in it, for a bot to play and a test to step."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import repeat
from typing import Any

from aggro.base import checks
from aggro.base.errors import AggroError, show
from aggro.base.events import Event
from aggro.base.place import place_of
from aggro.base.protocols import PlaceLike
from aggro.base.random import Random
from aggro.base.vector import Vec
from aggro.behaviors.attacks import Melee
from aggro.behaviors.chase import Chase
from aggro.bodies.side.legs import Legs
from aggro.brain.agent import agent_of
from aggro.enemy.enemy import Enemy
from aggro.enemy.enemy_type import EnemyType
from aggro.kinds.walker import Walker
from aggro.level.level import Level, Path
from aggro.level.markers import as_vec
from aggro.perception.senses import Circle
from aggro.tools.playtests.bots import Bot, Move, moves_of
from aggro.tools.playtests.watch import Watch
from aggro.world.target import player_of
from aggro.world.world import World

_SPEED_TILES = 4.5
_SNEAK_PACE, _SNEAK_VISIBILITY = 0.5, 0.35


class Scene:
    """The world's first target is the ``player``, whom a bot moves at ``speed``, or with ``legs``.

    The player has won on getting to ``goal``, or with no goal on beating every enemy, and has lost
    on dying. For rules of your own, override ``step`` and set ``outcome`` to "won" or "lost".
    ``speed`` is in units a second. ``world`` is the ``World``, ``watch`` is the ``Watch`` on it,
    and ``random`` is a seeded generator for bots.
    """

    def __init__(
        self, world: World, *, goal: PlaceLike | None = None, speed: float | None = None,
        legs: Legs | None = None, ignore: str | Iterable[str] = (),
    ) -> None:  # fmt: skip
        self.world: World = checks.instance_of(World)("world", world)
        self.player: Any = world.targets[0] if world.targets else None
        self.goal = checks.optional(as_vec)("goal", goal)
        self.outcome: str | None = None
        self.random = Random(world._crowd.seed + 1_000_003)
        self.watch = Watch(world, ignore=ignore)
        self._legs: Legs | None = checks.optional(checks.instance_of(Legs))("legs", legs)
        usual = _SPEED_TILES * world.level.tile if legs is None else legs.run
        self._speed = usual if speed is None else checks.positive("speed", speed)
        self._guide: Enemy | None = None
        self._had_enemies = False

    @classmethod
    def from_rows(
        cls, rows: str | Iterable[str], kinds: Mapping[str, EnemyType], *, tile: float,
        seed: int = 0, health: float | None = 100, attack: Melee | None = None, **settings: Any,
    ) -> Scene:  # fmt: skip
        """A scene from text. ``P`` is the player, with ``health`` and ``attack``; ``X`` the goal.

        ``kinds`` gives the enemy for each other capital. The same letter in lower case marks its
        route, in reading order. ``settings`` are those of ``Scene``.
        """
        level = Level.from_rows(rows, tile=tile)
        world, kinds = World(level, seed=seed), checks.instance_of(Mapping)("kinds", kinds)
        places: dict[str, list[Vec]] = {}
        for marker in level.markers:
            places.setdefault(marker.name, []).append(marker.position)
            if marker.name not in ("P", "X") and marker.name.upper() not in kinds:
                raise AggroError(
                    f"The rows have a {marker.name!r}, but kinds has no {marker.name.upper()!r}."
                )
        for marker in level.markers:
            if marker.name in kinds:
                onward = places.get(marker.name.lower()) if marker.name.isupper() else None
                route = [marker.position, *onward] if onward else None
                world.spawn(kinds[marker.name], marker.position, route=route)
        for at in places.get("P", ())[:1]:
            world.add_target(at, radius=0.3 * level.tile, health=health, attack=attack)
        return cls(world, **{"goal": places.get("X", [None])[0], **settings})

    def step(self, move: Move) -> list[Event]:
        """Make the player's move, and let one of the world's steps pass. Returns the events."""
        checks.instance_of(Move)("move", move)
        if self.player is not None and self.player.alive:
            self._walk(move)
            if move.attack is not None and player_of(self.player).weapon is not None:
                self.player.facing = self._locate(move.attack) - self.player.position
                self.player.attack()
        events = self.world.step(timestep_of(self.world))
        self.outcome = self.outcome or self._judge()
        return events

    def run(self, seconds: float, bot: Bot | str | None = None) -> list[Event]:
        """Let time pass, and return the events. A fault raises an ``AssertionError``."""
        __tracebackhide__ = True
        return [event for events in self._steps(seconds, bot) for event in events]

    def run_until(
        self, condition: Callable[[], Any] | type, seconds: float = 10, bot: Bot | str | None = None
    ) -> list[Event]:
        """As ``run``, until ``condition()`` is true or an event of that class happens.

        If ``seconds`` pass first, the ``AssertionError`` has each enemy's ``why()``.
        """
        __tracebackhide__ = True
        checks.function("condition", condition)
        so_far: list[Event] = []
        for events in self._steps(seconds, bot):
            so_far += events
            if isinstance(condition, type):
                if any(isinstance(event, condition) for event in events):
                    return so_far
            elif condition():
                return so_far
        what = f"no {condition.__name__}" if isinstance(condition, type) else "it has not"
        reasons = "".join(f"\n\n{enemy.why()}" for enemy in self.world.enemies[:5])
        raise AssertionError(f"After {seconds:g} s, {what} happened.{reasons}")

    def _steps(self, seconds: float, bot: Bot | str | None) -> Iterator[list[Event]]:
        __tracebackhide__ = True
        for events in play(self, checks.not_negative("seconds", seconds), bot):
            self.watch.check()
            yield events

    def _judge(self) -> str | None:
        world = self.world
        if self.player is None or not self.player.alive:
            return None if self.player is None else "lost"
        if self.goal is not None:
            player = player_of(self.player)
            gap = player.body.gap(place_of(self.goal, player.axes, "goal"))
            return "won" if gap <= 0.5 * world.level.tile else None
        has_enemies = bool(world.enemies)
        self._had_enemies |= has_enemies
        more_to_come = world.waves is not None and not world.waves.done
        return "won" if self._had_enemies and not (has_enemies or more_to_come) else None

    def _walk(self, move: Move) -> None:
        player = self.player
        if move.to is None and self._guide is None and self._legs is None:
            return  # Until a bot moves it, the player stays wherever a test puts it.
        guide, body = self._guide_for(move), player_of(player).body
        # On a mesh, the guide stands on its position, and the player may be centered on its own.
        lift = body.below if body.space.has_floors else 0.0
        feet = body.space.axes.vec(body.x, body.y, body.z - lift, body.spatial)
        if guide.position != feet:
            guide.position = feet
        if body.moved_x or body.moved_y:  # The player was knocked back.
            agent_of(guide).body.jostle(body.moved_x, body.moved_y)
        guide.update(timestep_of(self.world), None if move.to is None else self._locate(move.to))
        at = agent_of(guide).body
        player.position = body.space.axes.vec(at.x, at.y, at.z + lift, at.spatial)
        player.facing = guide.facing
        player.visibility = _SNEAK_VISIBILITY if move.sneak else 1.0
        if not guide.alive:
            player_of(player).die(None)  # It fell in a pit.

    def _guide_for(self, move: Move) -> Enemy:
        """An enemy outside the world that chases the bot's goal. The player copies its moves."""
        if self._guide is None:
            width, height = self.player.size.x, self.player.size.y
            settings: dict[str, Any] = {
                "brain": Chase(),
                "sight": Circle(checks.LARGEST, blocked_by=()),
                "give_up_after": 0,
                "separation": False,
            }
            body = player_of(self.player).body
            if body.space.has_floors:
                settings |= {"height": self.player.height, "origin": "feet"}
            if self._legs is None:
                kind = EnemyType(radius=max(width, height) / 2, moving="snap", **settings)
            else:
                tile = self.world.level.tile
                kind = Walker(self._legs, size=(width or tile / 2, height or tile / 2), **settings)
            self._guide = kind.spawn(self.world.level, self.player.position, seed=0)
        agent_of(self._guide).chase_speed = self._speed * (_SNEAK_PACE if move.sneak else 1.0)
        return self._guide

    def _path_to(self, place: Any) -> Path | None:
        """The player's way to a place, if it has one."""
        kind, level = self._guide_for(Move()).kind, self.world.level
        if isinstance(kind, Walker):
            return kind.find_path(level, self.player.position, place)
        return level.find_path(self.player.position, place, kind.radius, height=kind.height)

    def _locate(self, thing: Any) -> Vec:
        """A place or someone, as a point with as many numbers as the player's."""
        player = player_of(self.player)
        place = player.locate(thing, "A move's place")
        z = place.z if place.spatial and player.body.space.has_floors else player.body.z
        return player.axes.vec(place.x, place.y, z, player.body.spatial)

    def __repr__(self) -> str:
        return f"<Scene of {show(self.world)}>"


def play(scene: Scene, seconds: float, bot: Bot | str | None) -> Iterator[list[Event]]:
    """Step a scene, and yield each step's events. Unlike ``Scene.run``, it goes on past a fault."""
    dt = timestep_of(scene.world)
    moves = repeat(Move()) if bot is None else moves_of(bot, scene, dt)
    for _ in range(round(seconds / dt)):
        events = scene.step(next(moves))
        scene.watch.update(dt, events)
        yield events


def timestep_of(world: World) -> float:
    return world._timestep
