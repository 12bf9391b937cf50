"""The bots that play the target. Each is a generator that takes a scene, and yields moves."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from dataclasses import KW_ONLY, dataclass
from itertools import repeat
from math import sqrt
from typing import TYPE_CHECKING, Any

from aggro.base import checks
from aggro.base.errors import AggroError, show
from aggro.base.place import Place, place_of
from aggro.base.vector import Vec
from aggro.brain.agent import Agent, agent_of
from aggro.enemy.enemy import Enemy
from aggro.perception.meter import Meter
from aggro.perception.verdicts import IN_VIEW
from aggro.world.target import player_of

if TYPE_CHECKING:
    from aggro.tools.playtests.scene import Scene

_THINK = 0.2  # Seconds from one decision to the next.
_PATIENCE = 12.0  # Seconds spent on one enemy, or one errand.
_SNEAK_PATIENCE = 5.0  # Seconds spent waiting for an enemy to look away.


@dataclass(frozen=True)
class Move:
    """What the player does next. With no arguments, it stands still for one step."""

    to: Any = None
    """A place or an enemy to go toward, round walls and over gaps."""
    _: KW_ONLY
    attack: Any = None
    """A place or an enemy to face and strike at."""
    sneak: bool = False
    """Go at half speed, and be harder to notice."""
    seconds: float = 0.0
    """How long to keep it up."""

    def __post_init__(self) -> None:
        checks.fields(self, sneak=checks.flag, seconds=checks.not_negative)


Bot = Callable[["Scene"], Iterable[Move]]


def rush(scene: Scene) -> Iterator[Move]:
    """Head straight for the goal, and then call on the enemies."""
    for place in _errands(scene):
        yield Move(place, seconds=_THINK)


def sneak(scene: Scene) -> Iterator[Move]:
    """Head for the goal, creeping near enemies and waiting for them to look away."""
    player, tile, waited = scene.player, scene.world.level.tile, 0.0
    for place in _errands(scene):
        here = player.position
        near = _within(scene, 12.0 * tile)
        if any(enemy.target is player for enemy in near):
            yield Move(place, seconds=_THINK)
            continue
        watched = _is_in_view(here + player.facing * (1.5 * tile), near)
        waited = waited + _THINK if watched else 0.0
        if watched and waited < _SNEAK_PATIENCE and not _is_in_view(here, near):
            yield Move(sneak=True, seconds=_THINK)
        else:
            creeps = any(_is_wary(enemy, here, 4.0 * tile) for enemy in near[:4])
            yield Move(place, sneak=creeps, seconds=_THINK)


def fight(scene: Scene) -> Iterator[Move]:
    """Take on each enemy in turn, from as far off as its weapon allows. Then go for the goal."""
    player, world, tried = scene.player, scene.world, set[int]()
    weapon = player_of(player).weapon
    reach = world.level.tile if weapon is None else 0.9 * weapon.reach
    errands = _errands(scene)
    while True:
        foes = [enemy for enemy in _within(scene, checks.LARGEST) if enemy.team != player.team]
        if not foes:
            yield Move(next(errands), seconds=_THINK)
            continue
        if all(foe.id in tried for foe in foes):
            tried.clear()
        quarry = next(foe for foe in foes if foe.id not in tried)
        tried.add(quarry.id)
        until = world.time + _PATIENCE
        while quarry.alive and world.time < until:
            near = [*_within(scene, 4.0 * reach)[:1], quarry]
            foe = next((foe for foe in near if _can_strike(scene, foe, reach)), None)
            yield Move(quarry, seconds=0.05) if foe is None else Move(attack=foe, seconds=0.1)


def hide(scene: Scene) -> Iterator[Move]:
    """Head for the goal, but when seen, run for cover and stay there until it is forgotten."""
    player, errands = scene.player, _errands(scene)
    while True:
        hunters = [enemy for enemy in scene.world.enemies if enemy.target is player]
        if any(enemy.sees_target for enemy in hunters):
            yield Move(_cover_from(scene, hunters[:8]), seconds=1.5)
        else:
            yield Move(None if hunters else next(errands), seconds=_THINK)


def kite(scene: Scene) -> Iterator[Move]:
    """Draw an enemy out, and then back away from it at a stroll, striking as it comes."""
    return _dance(scene, outward=1.0, sideways=0.0)


def strafe(scene: Scene) -> Iterator[Move]:
    """Draw an enemy out, and then circle it, striking and changing direction now and then."""
    return _dance(scene, outward=0.2, sideways=1.0)


def _dance(scene: Scene, outward: float, sideways: float) -> Iterator[Move]:
    player, errands, tile = player_of(scene.player), _errands(scene), scene.world.level.tile
    while True:
        foe = next((it for it in _within(scene, 4.0 * tile) if it.target is scene.player), None)
        if foe is None:
            yield Move(next(errands), seconds=_THINK)
            continue
        if scene.random.below(12) == 0:
            sideways = -sideways
        here, there = player.body, agent_of(foe).body
        dx, dy = here.x - there.x, here.y - there.y
        scale = 2.0 * tile / (sqrt(dx * dx + dy * dy) or 1.0)
        x, y = outward * dx - sideways * dy, outward * dy + sideways * dx
        place = player.axes.vec(here.x + x * scale, here.y + y * scale, here.z, here.spatial)
        yield Move(place, attack=foe, sneak=not sideways, seconds=_THINK)


BOTS: dict[str, Bot] = {bot.__name__: bot for bot in (rush, sneak, fight, hide, kite, strafe)}


def as_bot(name: str, value: Any) -> Bot:
    if isinstance(value, str):
        return BOTS[checks.choice(name, value, BOTS)]
    bot: Bot = checks.function(name, value)
    return bot


def moves_of(bot: Bot | str, scene: Scene, timestep: float) -> Iterator[Move]:
    """A move for every step. The player stands still once it is dead, or the bot has ended."""
    bot = as_bot("bot", bot)
    if scene.player is None:
        raise AggroError("A bot needs a player. Add a target to the world, or a P to the rows.")
    moves = bot(scene)
    if not isinstance(moves, Iterable):
        raise AggroError(f"A bot must yield moves, but this one returned {show(moves)}.")
    for move in moves:
        checks.instance_of(Move)("What a bot yields", move)
        yield from repeat(move, max(round(move.seconds / timestep), 1))
        if not scene.player.alive:
            break
    yield from repeat(Move())


def _errands(scene: Scene) -> Iterator[Vec]:
    """Yield the place to head for now: the goal, and after the outcome enemies or random places."""
    player, world, random = scene.player, scene.world, scene.random
    while scene.goal is not None and scene.outcome is None:
        yield scene.goal
    while True:
        enemies = world.enemies
        place = random.choice(enemies).position if enemies and random.below(2) else _nearby(scene)
        until = world.time + _PATIENCE
        yield place
        while world.time < until and player.position.distance_to(place) > world.level.tile:
            yield place


def _nearby(scene: Scene) -> Vec:
    """A random place that is not in a wall, or where the player is if it finds none."""
    player, random = player_of(scene.player), scene.random
    body, reach = player.body, 8.0 * scene.world.level.tile
    for _ in range(20):
        x, y = body.x + random.uniform(-reach, reach), body.y + random.uniform(-reach, reach)
        if not body.space.overlaps(x, y, body.half_w, body.half_h, body.mask):
            return player.axes.vec(x, y, body.z, body.spatial)
    return body.vec(player.axes)


def _cover_from(scene: Scene, hunters: list[Enemy]) -> Vec:
    """A place nearby that the hunters can't see, and that the player is nearer to than they are."""
    level, here = scene.world.level, scene.player.position

    def safety(place: Vec) -> tuple[bool, float]:
        hidden = not any(level.line_of_sight(enemy.position, place) for enemy in hunters)
        lead = min(enemy.position.distance_to(place) for enemy in hunters) - here.distance_to(place)
        return hidden and lead > 0.0, lead

    places = sorted((_nearby(scene) for _ in range(12)), key=safety, reverse=True)
    return next((place for place in places[:4] if scene._path_to(place)), places[0])


def _within(scene: Scene, reach: float) -> list[Enemy]:
    """The enemies near the player, nearest first."""
    here = player_of(scene.player).body

    def squared(enemy: Enemy) -> float:
        body = agent_of(enemy).body
        dx, dy = body.x - here.x, body.y - here.y
        return dx * dx + dy * dy

    near = (enemy for enemy in scene.world.enemies if squared(enemy) < reach * reach)
    return sorted(near, key=squared)


def _can_strike(scene: Scene, foe: Enemy, reach: float) -> bool:
    player, body = player_of(scene.player), agent_of(foe).body
    return foe.team != player.team and player.body.gap(body) <= reach and player.is_open_to(body)


def _is_wary(enemy: Enemy, here: Vec, reach: float) -> bool:
    """Whether it is near, and has the sort of senses that creeping fools."""
    kind = enemy.kind
    fooled = bool(kind.hearing) or isinstance(kind.reaction, Meter)
    return fooled and here.distance_to(enemy.position) < reach


def _is_in_view(point: Vec, enemies: list[Enemy]) -> bool:
    return any(can_see(me, place_of(point, me.axes, "point")) for me in map(agent_of, enemies))


def can_see(agent: Agent, place: Place) -> bool:
    """Whether one of the enemy's senses would find a target at this place."""
    for view in agent.perception.sight.finding:
        if view.shape.test(agent, place) == IN_VIEW:
            return True
    return False
