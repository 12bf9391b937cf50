"""``World``: a loop over enemies, with fixed steps."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import Any

from aggro.base import checks
from aggro.base.errors import AggroError
from aggro.base.events import Event, Hit, Shot, Spawned
from aggro.base.prefetch import prefetch_item
from aggro.base.protocols import PlaceLike, PointLike
from aggro.base.random import Random
from aggro.base.status import INSTANT
from aggro.base.tuples import new_tuple
from aggro.behaviors.attacks import Melee
from aggro.brain.agent import Agent, agent_of
from aggro.combat.bullets.bullets import Bullets, flight_of
from aggro.combat.fighter import Fighter, fighter_of
from aggro.combat.stats import Stats, stats_from
from aggro.combat.vitals import Vitals
from aggro.crowd.crowd import Crowd, stand_in
from aggro.enemy.blueprint import blueprint_of
from aggro.enemy.enemy import Enemy
from aggro.enemy.enemy_type import EnemyType
from aggro.level.level import Level
from aggro.level.route import Route
from aggro.perception.perception import Candidate
from aggro.state.checksum import checksum, plain, state_of
from aggro.state.declaration import COPYING, Fact, Facts, check_is_at_rest, construct, declare, slot
from aggro.state.facts import Nested, blank, events, given
from aggro.world import buffers
from aggro.world.crowding import Crowding
from aggro.world.movement import Movement, wake_watchers
from aggro.world.pacing import FarPacing
from aggro.world.spawner import Spawner
from aggro.world.target import Player, Target
from aggro.world.waves import WaveRunner, Waves

_as_kind = checks.instance_of(EnemyType)


class World:
    """Enemies that aggro moves itself, and the targets that they look for.

    It runs in steps of ``timestep`` seconds whatever the frame rate, and at most ``max_dt`` seconds
    of them in one call. ``separation`` keeps bodies that have a size from merging. Pass ``bullets``
    to choose their bounds, their limit or what stops them. An enemy more than ``far`` from every
    target thinks and moves only once in ``far_timestep`` seconds, and loses no time. ``far`` is in
    the level's units.
    """

    __slots__ = (
        "__weakref__", "_bullets", "_crowd", "_enemies", "_events", "_is_banked", "_max_dt",
        "_movement", "_owed", "_pacing", "_separation", "_spawner", "_state_numbers", "_stepping",
        "_steps", "_targets", "_timestep",
    )  # fmt: skip
    __reduce__, __setstate__, __deepcopy__ = COPYING

    def __init__(
        self, level: Level, *, seed: int = 0, separation: bool = True, timestep: float = 1 / 60,
        max_dt: float = 0.25, bullets: Bullets | None = None, far: float | None = None,
        far_timestep: float = 0.1,
    ) -> None:  # fmt: skip
        checks.instance_of(Level)("level", level)
        self._crowd = Crowd(level, Random(seed).bits())
        self._crowd.world, level._has_world = self, True
        self._separation = Crowding() if checks.flag("separation", separation) else None
        self._timestep = checks.positive("timestep", timestep)
        self._max_dt = checks.positive("max_dt", max_dt)
        if self._max_dt > 10_000 * self._timestep:
            raise AggroError(f"timestep is {timestep}, which is too short to ever catch up.")
        far_timestep = checks.positive("far_timestep", far_timestep)
        self._pacing = None if far is None else FarPacing(far, far_timestep, self._timestep)
        if bullets is None:
            bullets = Bullets(level, seed=seed)
        elif checks.instance_of(Bullets)("bullets", bullets)._level is not level:
            raise AggroError("bullets was made for another level. Pass Bullets this world's own.")
        self._bullets, self._crowd.stops_shots = bullets, flight_of(bullets).stops_at()
        self._spawner: Spawner | None = None
        self._enemies: list[Agent] = []
        self._movement = Movement()
        self._is_banked = False  # Whether the bodies hold earlier steps of the last call.
        self._state_numbers: dict[str, int] = {}
        self._targets: list[Player] = []
        self._events: list[Event] = []
        self._steps = 0
        self._owed = 0.0  # Time that has passed, but is less than a step.
        self._stepping = False

    @property
    def level(self) -> Level:
        """The level that it was made with."""
        return self._crowd.level

    @property
    def enemies(self) -> tuple[Enemy, ...]:
        """The living enemies, oldest first."""
        return buffers.actors(self._enemies)

    @property
    def positions(self) -> memoryview:
        """A read-only buffer of doubles, with a row of two for each of ``enemies``. It is a copy.

        In 3D the two are those of the level's plane.
        """
        return buffers.positions(self._enemies)

    @property
    def facings(self) -> memoryview:
        """Like ``positions``, with a unit vector in each row."""
        return buffers.facings(self._enemies)

    @property
    def states(self) -> memoryview:
        """The state of each of ``enemies``, as a buffer of C ints that index ``state_names``."""
        return buffers.states(self._enemies, self._state_numbers)

    @property
    def state_names(self) -> tuple[str, ...]:
        """The states that the enemies can be in. New kinds add to it, and no name ever moves."""
        buffers.number_states(self._enemies, self._state_numbers)
        return tuple(self._state_numbers)

    @property
    def targets(self) -> tuple[Target, ...]:
        """The living targets, oldest first."""
        return tuple([target.actor for target in self._targets if target.alive])

    @property
    def bullets(self) -> Bullets:
        """The bullets in play. Enemies' shots join them by themselves; ``add`` the player's."""
        return self._bullets

    @property
    def waves(self) -> WaveRunner | None:
        """The waves under way, or None if ``start_waves`` has not been called."""
        return None if self._spawner is None else self._spawner.runner

    @property
    def time(self) -> float:
        """The seconds that have been simulated."""
        return self._steps * self._timestep

    @property
    def blend(self) -> float:
        """How far the game's time is into the next step. Draw at ``position_at(world.blend)``."""
        return max(self._owed / self._timestep, 0.0)

    def spawn(
        self, kind: EnemyType, at: PlaceLike, *,
        route: Route | Iterable[PlaceLike] | str | None = None,
        facing: PointLike | float | None = None, seed: int | None = None, data: Any = None,
    ) -> Enemy:  # fmt: skip
        """Add an enemy. The arguments are those of ``EnemyType.spawn``."""
        enemy = blueprint_of(_as_kind("kind", kind)).spawn(
            self._crowd, at, route, facing, seed, data
        )
        agent = agent_of(enemy)
        self._enemies.append(agent)
        if self._separation is not None and agent.body.half_w > 0.0:
            agent.in_crowd()  # Left to the first step, a horde's would set off the collector.
        return enemy

    def populate(self, kinds: EnemyType | Mapping[str, EnemyType]) -> list[Enemy]:
        """Spawn the enemy of each of the level's markers, with its properties as overrides."""
        from aggro.world.populate import populate

        return populate(self, kinds)

    def add_target(
        self, at: PlaceLike, *, radius: float | None = None, tag: str = "player",
        team: str = "player", health: float | None = None, stats: Stats | None = None,
        attack: Melee | None = None, height: float | None = None,
    ) -> Target:  # fmt: skip
        """Add something for enemies to go after. With ``health`` or ``stats``, blows hurt it.

        ``radius`` and ``height`` are in the level's units.
        """
        radius = checks.not_negative("radius", 0.0 if radius is None else radius)
        stats, team = stats_from(health, stats), checks.text("team", team)
        tag, melee = checks.text("tag", tag), checks.optional(checks.instance_of(Melee))
        player = Player(self._crowd, radius, melee("attack", attack))
        player.team, player.tag, player.vitals = team, tag, None if stats is None else Vitals(stats)
        player.height = 0.0 if height is None else checks.positive("height", height)
        player.put(at)
        player.body.way_x = player.body.way_y = 0.0
        self._crowd.spawned += 1
        self._crowd.budget.charge_spawn()
        self._targets.append(player)
        return Target(player)

    def find(self, id: int) -> Enemy | Target | None:
        """The living enemy or target with this ``id``, or None if there is none."""
        number = checks.whole("id", id)
        found = buffers.with_id(self._targets, number) or buffers.with_id(self._enemies, number)
        return found.actor if found is not None and found.alive else None

    def start_waves(self, waves: Waves, *, wave: int = 1) -> None:
        """Spawn these waves from the next step on, in place of any that are under way."""
        checks.instance_of(Waves)("waves", waves)
        self._spawner = Spawner(waves, wave, self._crowd.next_seed() + 1)

    def step(self, dt: float) -> list[Event]:
        """Let ``dt`` seconds pass. Returns what happened since the last call, in order."""
        if self._stepping:
            raise AggroError("A world can't be stepped from inside one of its own behaviors.")
        self._owed += self._crowd.frame_time(dt, self._max_dt)
        for target in self._targets:
            target.body.moved_x = target.body.moved_y = 0.0
        self._stepping, first = True, self._steps
        try:
            self._crowd.has_stepped = self._owed >= self._timestep - INSTANT
            if not self._crowd.has_stepped:
                self._collect_events()
            while self._owed >= self._timestep - INSTANT:
                if self._is_banked or self._steps > first:
                    self._bank_steps(self._steps > first)
                self._owed -= self._timestep
                self._steps += 1
                self._advance(self._timestep)
        finally:
            self._stepping = False
        events, self._events = self._events, []
        return events

    def _bank_steps(self, is_same_call: bool) -> None:
        """Add up the steps of one call for ``enemy.intent``. Most calls take one, and skip this."""
        self._is_banked = is_same_call
        for enemy in self._enemies:
            if is_same_call:
                enemy.body.bank_step()
            else:
                enemy.body.clear_bank()

    def _advance(self, dt: float) -> None:
        """One fixed step, as a list of stages."""
        self._crowd.begin_step(dt, len(self._enemies))
        drift = self._move_targets(dt)
        crowd, enemies, crowding = self._crowd, self._enemies, self._separation
        self._movement.wake(enemies, crowd, self._pacing, self._steps)
        self._movement.coast(enemies, crowd, crowding, dt, drift)
        self._movement.think(enemies, crowd, crowding, self._pacing, self._steps, dt)
        if crowding is not None:
            crowding.keep_apart(enemies)
        self._move_bullets(dt)
        self._collect_events()
        if self._spawner is not None:
            self._events.extend(self._spawner.advance(self, dt))

    def _move_targets(self, dt: float) -> float:
        """Returns the farthest that any has moved since the last step."""
        self._crowd.targets = candidates = []
        drift = 0.0
        for target in self._targets:
            target.tick(dt, self._enemies)
            self._take_events(target)
            if target.has_risen() or not target.alive:
                wake_watchers(self._enemies, target)
            candidate, drift = Candidate(), max(drift, target.take_drift())
            if stand_in(candidate, target):
                candidates.append(candidate)
        return drift

    def _move_bullets(self, dt: float) -> None:
        bullets = self._bullets
        if not len(bullets):
            return
        for actors in (self._targets, self._enemies):
            for actor in actors:
                if not (actor.dead or actor.removed):
                    bullets._expose(actor.body, actor.team, actor.actor)
        hits, origins = bullets._advance(dt), flight_of(bullets).origins
        for index in range(len(hits)):
            shooter, struck, power, _, name = hits[index]
            victim = fighter_of(struck)
            if not (victim.dead or victim.removed):
                origin = origins[index]
                damage = victim.take_blow(power, shooter, origin, 0.0, 0.0)
                where = victim.body.vec(victim.axes)
                self._events.append(new_tuple(Hit, (shooter, struck, damage, where, name)))

    def _collect_events(self) -> None:
        """Collect everyone's events, and drop the dead and the removed."""
        anyone_gone, enemies = False, self._enemies
        for index, enemy in enumerate(enemies):
            prefetch_item(enemies, index + 16)
            if enemy.events is not None:
                self._take_events(enemy)
            if enemy.dead or enemy.removed:
                anyone_gone = True
        if anyone_gone:
            if self._spawner is not None:
                self._spawner.count_the_dead()
            self._enemies = buffers.living(self._enemies)
        for target in self._targets:
            self._take_events(target)
            if not target.alive:
                wake_watchers(self._enemies, target)
        self._targets = [target for target in self._targets if target.alive]

    def _take_events(self, actor: Fighter) -> None:
        events, actor.events = actor.events, None
        if events is not None:
            self._events.extend(events)
            for event in events:
                if type(event) is Shot:
                    self._bullets._load(event)
                elif type(event) is Spawned:
                    self._enemies.append(agent_of(event.who))

    def checksum(self) -> str:
        """A digest of all the state. The same seed and inputs give the same one, in any build."""
        for enemy in self._enemies:
            enemy.catch_up()
        actors = [state_of(actor) for actor in [*self._enemies, *self._targets]]
        return checksum([state_of(self), actors, plain(self._bullets._state())])

    def snapshot(self, *, strict: bool = False) -> object:
        """All of its state, to ``restore`` later.

        ``strict`` refuses a script that would start again, which only an untried Python causes.
        """
        from aggro.enemy.rollback import Snapshot  # Most games never load it.

        self._check_is_at_rest()
        return Snapshot(self, self._crowd, self._enemies, self._targets, strict)

    def restore(self, snapshot: object) -> None:
        """Go back, or forward, to one of its snapshots. Enemies stay the same objects."""
        from aggro.enemy.rollback import snapshot_of

        self._check_is_at_rest()
        snapshot_of(self, snapshot).restore(self._enemies, self._targets)

    def _check_is_at_rest(self) -> None:
        check_is_at_rest(self, self._stepping)

    def _check_loaded(self, facts: Facts) -> None:
        World(self.level, timestep=self._timestep, max_dt=self._max_dt)  # This runs its checks.
        if not self._owed <= 1_000_000 * self._timestep:
            raise AggroError("the world is too far behind to ever catch up.")

    def __repr__(self) -> str:
        return f"<World of {len(self.enemies)} enemies at {self.time:.2f} s>"


def _fighters(name: str, sort: type) -> Fact:
    """A list of fighters is saved as the enemies or targets that the game knows."""
    check = checks.instance_of(sort)
    return slot(
        name,
        lambda fighters: [each.actor for each in fighters],
        lambda actors: [fighter_of(check("Each in a world", each)) for each in actors],
    )


def _read_state_names(world: World) -> list[str]:
    world._check_is_at_rest()
    return list(world._state_numbers)


def _write_state_names(world: World, names: list[str]) -> None:
    world._state_numbers = {name: number for number, name in enumerate(names)}


def _read_time_owed(world: World) -> list[Facts]:
    far = () if world._pacing is None else world._enemies
    return [Facts(owed=0.0 if each.crowd_body is None else each.crowd_body.owed) for each in far]


def _write_time_owed(world: World, rows: list[Facts]) -> None:
    for enemy, row in zip(world._enemies, rows, strict=False):
        if row["owed"]:
            enemy.in_crowd().owed = row["owed"]


def _write_separation(world: World, is_on: bool) -> None:
    world._separation = Crowding() if is_on else None


def _finish_load(world: World, facts: Facts) -> None:
    world._crowd.stops_shots = flight_of(world.bullets).stops_at()


declare(
    World,
    {
        "level": given("level"),
        "enemies": _fighters("_enemies", Enemy),
        "targets": _fighters("_targets", Target),
        "crowd": given("_crowd"),
        "bullets": "_bullets",
        "waves": Nested("_spawner", blank(Spawner)),
        "timestep": "_timestep",
        "max_dt": "_max_dt",
        "steps": "_steps",
        "owed": "_owed",
        "separation": Fact(lambda w: w._separation is not None, _write_separation, ["_separation"]),
        "far": Nested("_pacing", blank(FarPacing)),
        "members": Fact(_read_time_owed, _write_time_owed),
        "events": events("_events"),
        "state_names": Fact(_read_state_names, _write_state_names),
    },
    name="World",
    make=lambda cls, level: construct(cls, World, level),
    given=("level",),
    loaded=World._check_loaded,
    finish=_finish_load,
    # A restore leaves the states' numbers as they are, as the game was promised that none moves.
    not_state=("_movement", "_state_numbers", "_stepping"),
    not_summed=("_bullets", "_events", "_is_banked", "_owed", "_pacing", "_separation"),
)
