"""A state machine that calls the public API in any order, and holds what must always be true."""

import math
import warnings

from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

import aggro
from aggro import Cone, Guard, Melee, Ranged

ROWS = [
    "............",
    "....#.......",
    "....#..==...",
    "..~....H....",
    ".###...H..#.",
    "######.#####",
]
WIDTH, HEIGHT = len(ROWS[0]), len(ROWS)
SLIME = Guard(2, radius=0.3, wander=True, health=3, attack=Melee(0.3, knockback=1))
HATCH = aggro.Summon(SLIME, [(1, 0)], max_alive=2)
KINDS = [
    SLIME,
    Guard(
        3, radius=0.2, sight=Cone(6, 120), reaction=aggro.Meter(0.2), hearing=True, health=5,
        attack=Ranged(4), tactic="cover", search=aggro.Search(places=2),
    ),
    Guard(2, radius=0.45, moving="steer", turn_rate=200, leash=3, attack=Melee(0.2, stun=0.5)),
    aggro.Walker(aggro.Legs(4, 12, 30), size=(0.6, 0.8), health=4, attack=Melee(0.3)),
    aggro.Boss(
        health=6, radius=0.4, speed=2,
        phases=[
            aggro.Phase("calm", attacks=aggro.Attacks([aggro.Ring(aggro.Aimed(4), 5)], rest=0.3)),
            aggro.Phase("wild", health=3, gated=True, attacks=aggro.Attacks([HATCH])),
        ],
    ),
]  # fmt: skip

# Halves and tenths land exactly on the seams between cells, and on the ends of reaches.
places = st.tuples(st.integers(-10, 10 * WIDTH + 10), st.integers(-10, 10 * HEIGHT)).map(
    lambda at: (at[0] / 10, at[1] / 10)
)
cells = st.tuples(st.integers(0, WIDTH - 1), st.integers(1, HEIGHT - 1))
frames = st.sampled_from([0, 1e-12, 1 / 1000, 1 / 144, 1 / 60, 1 / 30, 0.1, 0.25, 1.9, 1e9])
numbers = st.integers(0, 99)


class Game:
    def __init__(self, seed):
        self.world = aggro.World(aggro.Level.from_rows(ROWS, tile=1), seed=seed)
        self.player = self.world.add_target((8, 4.5), radius=0.3, health=1e6, attack=Melee(1))

    def enemy(self, number):
        enemies = self.world.enemies
        return enemies[number % len(enemies)]


class AnyOrder(RuleBasedStateMachine):
    """``game`` gets the calls. ``calls`` is what a game with no detours would have to be given."""

    @initialize(seed=numbers)
    def begin(self, seed):
        self.seed, self.game = seed, Game(seed)
        self.calls, self.snapshots, self.gone, self.deaths = [], [], set(), set()
        for number, kind in enumerate(KINDS):
            self.spawn(kind, (1.5 + 2 * number, 0.5), None)

    def do(self, call):
        self.calls.append(call)
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", "dt is .* milliseconds")
            return call(self.game)

    def has_enemies(self):
        return bool(self.game.world.enemies)

    @rule(kind=st.sampled_from(KINDS), at=places, route=st.none() | st.lists(cells, min_size=1))
    def spawn(self, kind, at, route):
        inside = (min(max(at[0], 0), WIDTH), min(max(at[1], 0), HEIGHT))
        self.do(lambda game: game.world.spawn(kind, inside, route=route))

    @precondition(has_enemies)
    @rule(number=numbers)
    def remove(self, number):
        self.gone.add(self.game.enemy(number).id)
        self.do(lambda game: game.enemy(number).remove())

    @precondition(has_enemies)
    @rule(number=numbers, amount=st.sampled_from([0, 1, 2.5, 1e9]), source=places, far=numbers)
    def hurt(self, number, amount, source, far):
        enemy = self.game.enemy(number)
        before = enemy.health
        lost = self.do(lambda game: game.enemy(number).hurt(amount, source, knockback=far / 10))
        assert 0 <= lost <= amount and enemy.health == (before and before - lost)

    @precondition(has_enemies)
    @rule(number=numbers, seconds=frames)
    def stun(self, number, seconds):
        self.do(lambda game: game.enemy(number).stun(seconds))

    @precondition(has_enemies)
    @rule(number=numbers, to=places)
    def teleport(self, number, to):
        self.do(lambda game: setattr(game.enemy(number), "position", to))

    @rule(to=places, loudness=numbers)
    def play(self, to, loudness):
        self.do(lambda game: setattr(game.player, "position", to))
        self.do(lambda game: game.player.attack())
        self.do(lambda game: aggro.make_noise(game.world, to, loudness / 10))

    @rule(cell=cells, width=st.sampled_from([0.1, 1, 2.5]), adds=st.booleans())
    def change_cells(self, cell, width, adds):
        change = aggro.Level.add if adds else aggro.Level.remove
        self.do(lambda game: change(game.world.level, (*cell, width, 1)))

    @rule(dt=frames, count=st.integers(1, 4))
    def step(self, dt, count):
        world = self.game.world
        before = world.time
        for _ in range(count):
            for event in self.do(lambda game: game.world.step(dt)):
                if isinstance(event, aggro.Died):
                    assert event.who.id not in self.deaths and not event.who.alive
                    self.deaths.add(event.who.id)
        assert abs(world.time - before - count * min(dt, 0.25)) < 1 / 60 + 1e-9
        if world.time > before:
            self.check_bodies()

    @rule()
    def snapshot(self):
        world = self.game.world
        facts = self.calls[:], set(self.gone), set(self.deaths)
        self.snapshots.append((world.snapshot(), world.checksum(), facts))

    @precondition(lambda self: self.snapshots)
    @rule(number=numbers)
    def restore(self, number):
        snapshot, checksum, (calls, gone, deaths) = self.snapshots[number % len(self.snapshots)]
        self.game.world.restore(snapshot)
        self.calls, self.gone, self.deaths = calls[:], set(gone), set(deaths)
        assert self.game.world.checksum() == checksum

    @precondition(has_enemies)
    @rule(number=numbers)
    def ask_why(self, number):
        enemy = self.game.enemy(number)
        assert enemy.state in str(enemy.why())

    def check_bodies(self):
        level = self.game.world.level
        for enemy in self.game.world.enemies:
            (x, y), (width, height) = enemy.position, enemy.size * 0.49
            if enemy.kind is not KINDS[-1]:  # A boss flies over walls.
                corners = [(x + a * width, y + b * height) for a in (-1, 1) for b in (-1, 1)]
                assert 0 <= x <= WIDTH and not any(map(level.solid_at, corners)), enemy

    @invariant()
    def the_enemies_are_sound(self):
        world = self.game.world
        ids = [enemy.id for enemy in world.enemies]
        assert ids == sorted(set(ids)) and not (self.gone | self.deaths) & set(ids)
        assert world.positions.tolist() == [list(enemy.position) for enemy in world.enemies]
        for enemy in world.enemies:
            assert all(map(math.isfinite, enemy.position)) and abs(enemy.facing.length - 1) < 1e-6
            assert enemy.health is None or 0 < enemy.health <= enemy.max_health

    def teardown(self):
        """Snapshots, restores and questions leave no trace, now or a moment later."""
        if hasattr(self, "game"):
            self.do(lambda game: game.world.step(0.25))
            straight = Game(self.seed)
            with warnings.catch_warnings(action="ignore"):
                for call in self.calls:
                    call(straight)
            assert straight.world.checksum() == self.game.world.checksum()


TestAnyOrder = AnyOrder.TestCase
TestAnyOrder.settings = settings(
    max_examples=20, stateful_step_count=30, derandomize=True, database=None, deadline=None,
    suppress_health_check=list(HealthCheck),
)  # fmt: skip
