"""``Blueprint``: a kind in the form that its enemies run on, and the making of those enemies."""

from __future__ import annotations

from collections.abc import Callable
from functools import cached_property
from typing import Any

from aggro.base.flags import HAS_ROUTE, LEASHED, SUSPICIOUS, TURNED
from aggro.base.numeric import INFINITY
from aggro.base.place import Place
from aggro.bodies.body import Body
from aggro.bodies.turning import Turning
from aggro.brain.agent import Agent, agent_of
from aggro.brain.behavior import Behavior, BuiltIn, Trait, all_in, has_trait
from aggro.brain.brain import Brain, exits_of
from aggro.brain.conditions import names_in
from aggro.brain.labels import digest_of
from aggro.brain.mind import Mind
from aggro.brain.script import lower
from aggro.combat.stats import stats_from
from aggro.combat.vitals import Vitals
from aggro.crowd.crowd import Crowd
from aggro.enemy.enemy import Enemy
from aggro.level.level import Level
from aggro.level.route_progress import RouteProgress
from aggro.navigation.navigator import Navigator
from aggro.perception.perception import Perception
from aggro.perception.senses import sight_of
from aggro.space.layers import EDGE, Layer, mask_of

_SPEEDS = ("speed", "chase_speed", "run")


class Blueprint:
    """It is made once for each ``EnemyType``, when that first spawns."""

    def __init__(
        self, kind: Any, usual_speed: float, make_navigator: Callable[[Level, Turning], Navigator]
    ) -> None:
        self.kind, self._make_navigator = kind, make_navigator
        self.stats, self.sight = stats_from(kind.health, kind.stats), sight_of(kind)
        self.speed = usual_speed if kind.speed is None else kind.speed
        self.is_fixed = kind.speed == 0 and not kind.chase_speed
        self._turning = Turning(kind.moving, kind.turn_rate, kind.turn_ease)
        self._mask = mask_of(kind.blocked_by) | EDGE
        # What can cross water is taken to fly, and so to be safe over lava too.
        usual = Layer.HAZARD if kind.blocked_by & Layer.FENCE else Layer.NONE
        self._avoids = int(usual if kind.avoids is None else kind.avoids)
        self._parts = [part for part in all_in(kind.brain) if isinstance(part, BuiltIn)]
        self._brains = [part for part in self._parts if isinstance(part, Brain)]
        machine: Any = lower(kind.brain, {})
        self.machine = machine
        # The game may set a nested brain's parameters before that brain has first run.
        for brain in self._brains:
            for name, first in (*brain.params, *dict.fromkeys(brain.triggers).items()):
                self.machine.params.setdefault(name, first)
        owners = [kind, getattr(kind, "legs", None), *self._parts]
        speeds = [getattr(owner, name, None) for owner in owners for name in _SPEEDS]
        self._slowest = min(filter(None, speeds), default=0.0)

    def new_navigator(self, level: Level) -> Navigator:
        """A navigator with a new body, which has the kind's own size if it has one."""
        navigator = self._make_navigator(level, self._turning)
        body, kind = navigator.body, self.kind
        body.mask = body.keeps_off = body.mask & self._mask
        body.avoids = 0 if body.on_floors else self._avoids
        body.separates, navigator.opens_doors = body.separates and kind.separation, kind.opens_doors
        return navigator

    def assemble(self, crowd: Crowd, navigator: Navigator, seed: int) -> Enemy:
        """An enemy that has all of its parts and settings, and has yet to start."""
        agent = Agent(crowd, navigator, Perception(self.sight), Mind(self.machine), seed)
        self.apply(agent)
        navigator.join(agent)
        return Enemy(agent)

    def apply(self, agent: Agent) -> None:
        """Give an enemy the kind's settings. A spawn, a load, a reload and a restore all do."""
        kind, perception = self.kind, agent.perception
        agent.kind, agent.mind.machine, perception.sight = kind, self.machine, self.sight
        agent.body.wake()
        agent.speed = self.speed
        agent.chase_speed = self.speed if kind.chase_speed is None else kind.chase_speed
        agent.tag, agent.max_dt = kind.tag, kind.max_dt
        if not perception.flags & TURNED:
            agent.team = kind.team
        if kind.targets is not None or perception.flags & TURNED:
            agent.crowd.has_factions = True
        agent.leash = INFINITY if kind.leash is None else kind.leash
        if kind.leash is None:
            agent.flags &= ~LEASHED
        if self.sight.meter is None:
            perception.meter_level, perception.flags = 0.0, perception.flags & ~SUSPICIOUS
        if self.stats is not None:
            vitals = agent.vitals = agent.vitals or Vitals(self.stats)
            vitals.stats, vitals.health = self.stats, min(vitals.health, self.stats.health)

    def spawn(
        self, crowd: Crowd, at: Any, route: Any, facing: Any, seed: int | None, data: Any = None
    ) -> Enemy:
        place, navigator = Place(), self.new_navigator(crowd.level)
        crowd.read(place, at, "at", 0.0, 0.0)
        body, has_own_size = navigator.body, navigator.body.half_w > 0.0
        if has_own_size:
            place.resize(body.half_w, body.half_h, body.rounding)
        place.below, place.above = body.below, body.above
        body.copy_from(place)
        navigator.take_body()
        if route is not None:
            route = RouteProgress(route, crowd.level.markers, crowd.axes, place)
            body.mask &= ~EDGE if leaves_level(body, route) else -1
        if self.is_fixed and body.space.holds(body.x, body.y, body.mask):
            body.mask = 0  # A turret on a wall belongs there.
        navigator.settle()
        enemy = self.assemble(crowd, navigator, crowd.next_seed() if seed is None else seed)
        agent = agent_of(enemy)
        agent.has_own_size, agent.data = has_own_size, data
        agent.perception.next_noise = crowd.noise_count()
        if route is not None:
            start_route(agent, route)
            body.set_facing(route.x - body.x, route.y - body.y)
        if facing is not None:
            enemy.facing = facing
        height = body.z or 0.0  # All the enemies of a flat game share the one 0.
        agent.home = agent.anchor = (body.x, body.y, height, body.facing_x, body.facing_y)
        crowd.spawned += 1
        crowd.budget.charge_spawn()
        _check_speed(self._slowest, crowd, body)
        run_hooks(agent, self.machine.enter, agent, agent.mind.memory)
        return enemy

    @cached_property
    def digest(self) -> str:
        return digest_of(self.kind)

    @cached_property
    def has_scripts(self) -> bool:
        return not all(isinstance(each, Behavior) for each in all_in(self.kind.brain))

    def must_patrol(self, state: str) -> bool:
        """Whether it needs a route: this state patrols, or any does with no ``has_route`` test."""
        here = [each.behavior for each in self.kind.brain.states if each.name == state]
        return self.patrols_blindly or any(has_trait(each, Trait.NEEDS_ROUTE) for each in here)

    @cached_property
    def patrols_blindly(self) -> bool:
        conditions = [getattr(part, "condition", "") for part in self._parts]
        for brain in self._brains:
            ways = [brain.start, *(exits_of(brain, state) for state in brain.states)]
            conditions += [when for each in ways for _, when in each]
        patrols = any(has_trait(part, Trait.NEEDS_ROUTE) for part in self._parts)
        return patrols and not any("has_route" in names_in(each) for each in conditions)


def blueprint_of(kind: Any) -> Blueprint:
    blueprint: Blueprint = kind._blueprint
    return blueprint


def run_hooks(agent: Agent, job: Callable[..., None], *arguments: Any) -> None:
    """Enter or exit behaviors between ticks. Meanwhile, no hook can make the enemy think."""
    agent.mind.busy = True
    try:
        job(*arguments)
    finally:
        agent.mind.busy = False
    if agent.dead or agent.removed:  # A hook has ended it, and its behavior has yet to be exited.
        agent.shut_down()


def leaves_level(body: Body, route: RouteProgress) -> bool:
    is_outside, numbers = body.space.is_outside, route.numbers
    return is_outside(body.x, body.y) or any(map(is_outside, numbers[::3], numbers[1::3]))


def start_route(agent: Agent, route: RouteProgress) -> None:
    if route.is_at(agent.body) and route.count() > 1:
        route.advance(agent.random)
    agent.route = route
    agent.flags |= HAS_ROUTE


def _check_speed(speed: float, crowd: Crowd, body: Body) -> None:
    """Warn of a speed that is so low, in a game in pixels, that it was likely meant per frame."""
    length = max(body.space.tile, 2.0 * body.half_w)
    if speed and length >= 8.0 and speed <= min(length / 4.0, 12.0):
        crowd.warn_once(
            "per frame",
            f"A speed of {speed:g} looks like pixels a frame, but aggro's speeds are per "
            f"second. At 60 frames a second, use {speed * 60:g}.",
        )
