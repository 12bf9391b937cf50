"""The moments that the fixtures hold, made through the public API alone.

Each is a dict of aggro's objects, and is played from the step's number. Stored saves name the
behaviors, scripts and objects here, so add new moments and leave these as they are.
"""

from collections.abc import Callable
from dataclasses import dataclass
from types import SimpleNamespace

import aggro
from aggro import Aimed, Brain, Circle, EnemyType, Phase, State, Straight, Wait

DT = 1 / 60
X_RAY = Circle(2000, blocked_by="none")


@dataclass(frozen=True)
class Moment:
    make: Callable
    play: Callable
    is_ripe: Callable
    """Of the game and the number of steps played: whether this is the moment."""
    steady_for: int = 90
    """For this many steps after it, nothing that happens depends on a plan."""

    def reach(self):
        game = self.make()
        for step in range(1200):
            self.play(game, step)
            if self.is_ripe(game, step + 1):
                return game | {"step": step + 1}
        raise AssertionError("The moment never came.")


def after(steps):
    return lambda game, step: step == steps


def step_world(game, step):
    return game["world"].step(DT)


def enemies_in(game):
    return game["world"].enemies if "world" in game else game["enemies"]


def first(game):
    return enemies_in(game)[0]


# The game's own code and objects.


class Tally(aggro.Behavior):
    memory = {"time": 0.0, "marks": [], "seen": {}, "visits": aggro.Kept(0)}  # noqa: RUF012

    def enter(self, me, memory):
        memory.visits += 1

    def update(self, me, memory, dt):
        memory.time += dt
        if memory.time > 0.21 * (len(memory.marks) + 1):
            memory.marks.append(me.random.below(100))
            memory.seen["last"] = me.position
            me.emit(("tally", memory.visits, *memory.marks))
        me.move((1, 0), speed=20)
        return aggro.DONE if len(memory.marks) == 3 else None


def is_far_out(me):
    return me.position.x > 500


def ringer(me):
    while True:
        if (yield aggro.Cooldown(Wait(0.05), 1.3)):
            me.emit("rung")
        yield Wait(0.2)


BEHAVIORS = [Tally, is_far_out, ringer]
PLAYER = SimpleNamespace(left=90, right=110, top=-10, bottom=10)
SPRITE = SimpleNamespace(left=0, right=12, top=-6, bottom=6)
NAMED = EnemyType(
    speed=30, radius=5, health=9,
    brain=Brain(
        State("rest", to={"tally": lambda me: me.get("mood") > 2}),
        State("tally", Tally(), to={"rest": "done"}),
        params={"mood": 1},
    ),
)  # fmt: skip
OBJECTS = {"player": PLAYER, "sprite": SPRITE, "named": NAMED}


# From the side.

HILLS = r"""
    ................
    ..........H#####
    ..........H.....
    ..........H.....
    ..........H.....
    ......=====.....
    ..^........../#.
    ######..########
"""
LEGS = aggro.Legs(run=150, jump=600, gravity=1800)
GOBLIN = aggro.Walker(LEGS, size=(24, 24), sight=X_RAY, attack=aggro.Melee(8), health=9)


def hills():
    world = aggro.World(aggro.Level.from_rows(HILLS, tile=32), seed=1)
    world.spawn(GOBLIN, (16, 212))
    world.add_target((464, 20), radius=10)
    return {"world": world}


def roamers():
    world = aggro.World(aggro.Level.from_rows(HILLS, tile=32), seed=2)
    world.spawn(aggro.Walker(LEGS, size=(24, 24), sight=None, separation=True), (300, 212))
    world.spawn(aggro.Walker(LEGS, size=(24, 24), wander=aggro.Pace(wait=0.4)), (450, 20))
    world.spawn(GOBLIN, (130, 212), route=[(130, 212), (300, 212)])
    return {"world": world}


def rider():
    level = aggro.Level.from_rows(HILLS, tile=32)
    body = aggro.PlatformerBody(level, LEGS, at=(16, 212), size=(24, 24))
    return {"level": level, "body": body, "enemies": [GOBLIN.spawn(level, body, seed=1)]}


def play_rider(game, step):
    body = game["body"]
    act = first(game).think(DT, body, target=(464, 20), grounded=body.grounded)
    move = act.velocity.x / LEGS.run
    body.update(DT, move=move, jump=act.jump, hold=act.hold, drop=act.drop, climb=act.climb)
    return act.events


def player():
    level = aggro.Level.from_rows(HILLS, tile=32)
    return {"enemies": [], "body": aggro.PlatformerBody(level, LEGS, at=(130, 212), size=(20, 24))}


def play_player(game, step):
    game["body"].update(DT, move=1, jump=step == 5, hold=True)
    return []


# Fights.


def duel():
    """A combo under way, a cooldown, a stun, a knock-back, blinking, and the hero's own swing."""
    world = aggro.World(aggro.Level.empty(), seed=3, separation=False)
    hero = world.add_target((0, 0), radius=6, health=100, attack=aggro.Melee(12, windup=0.4))
    hero.data = {"name": "Ann", "bag": [1, 2.5, (3, b"4"), {5}], "at": aggro.Vec(1, 2)}
    slow = aggro.Melee(10, windup=0.7, recovery=0.2, combo=2, cooldown=0.3, damage=3)
    quick = aggro.Melee(10, windup=0.1, recovery=0.1, cooldown=1.1, knockback=2)
    stats = aggro.Stats(20, spread=0.3, invulnerable_for=0.8, blink=0.1)
    for at, attack in [((18, 0), slow), ((-18, 0), quick), ((0, 80), aggro.Ranged(200))]:
        kind = aggro.Guard(40, radius=6, attack=attack, stats=stats)
        world.spawn(kind, at, facing=(-at[0], -at[1]), data={"foe": hero, "loot": [at]})
    return {"world": world, "hero": hero}


def play_duel(game, step):
    events, hero = game["world"].step(DT), game["hero"]
    if step == 25:
        hero.facing = (1, 0)
        hero.attack()
    if step == 29:  # The events of these are not yet handed over.
        game["world"].enemies[2].hurt(2, hero, knockback=12)
        game["world"].enemies[2].stun(0.5)
        hero.hurt(1, first(game), cause="trap")
    return events


WATCH = aggro.Guard(
    50, chase_speed=90, radius=6, sight=aggro.Cone(150, 120), hearing=True, health=6, leash=400,
    attack=aggro.Melee(8, cooldown=0.4), search=aggro.Search(places=2), give_up_after=0.6,
)  # fmt: skip


def yard():
    rects = [(180, 60, 40, 40), (200, 190, 40, 40)]
    return aggro.Level.from_rects(rects, tile=16, item=[(96, 224, 32, 16)])


def search():
    level = yard()
    enemies = [WATCH.spawn(level, (100, 130 + 20 * n), facing=0, seed=n) for n in range(2)]
    aggro.Squad(delay=0.1).add(*enemies)
    return {"level": level, "enemies": enemies}


def play_search(game, step):
    target = (190 + step, 140) if step < 30 else None
    return [event for each in game["enemies"] for event in each.update(DT, target).events]


def squad():
    world = aggro.World(aggro.Level.empty(), seed=4)
    world.add_target((0, 0), radius=6, health=100)
    members = [world.spawn(WATCH, (x, y), facing=(-x, -y)) for x, y in [(25, 0), (0, 40), (-45, 0)]]
    members.append(world.spawn(WATCH, (200, 0), facing=0))
    made = aggro.Squad(range=400, delay=0.9, attackers=1)
    made.add(*members)
    return {"world": world, "squad": made}


def stealth():
    """A half-full meter, and a noise that nobody has heard yet."""
    world = aggro.World(aggro.Level.empty(), seed=5)
    hero = world.add_target((100, 0), radius=6)
    hero.visibility = 0.8
    meter = aggro.Meter(0.8, suspicious=0.9)
    world.spawn(aggro.Guard(50, sight=aggro.Cone(200, 90), reaction=meter), (0, 0), facing=0)
    world.spawn(aggro.Guard(50, sight=aggro.Cone(200, 90), reaction=1.5), (0, 20), facing=0)
    world.spawn(WATCH, (0, 300), facing=180)
    return {"world": world, "hero": hero}


def play_stealth(game, step):
    events = game["world"].step(DT)
    if step == 44:
        aggro.make_noise(game["world"], (120, 300), 150, source=game["hero"])
    return events


def duties():
    """Routes with waits, wandering, a look round, and a shooter that takes cover."""
    world = aggro.World(yard(), seed=6)
    world.add_target((260, 150), radius=6, health=100)
    walker = aggro.Guard(50, radius=5, sight=None)
    square = [(20, 20), (60, 20), (60, 50), (20, 50)]
    world.spawn(walker, (20, 20), route=aggro.Route(square, wait=0.6, look=30))
    world.spawn(
        walker, (20, 90), route=aggro.Route([(20, 90), (50, 90), (40, 120)], order="random")
    )
    world.spawn(aggro.Guard(40, radius=5, sight=None, wander=True), (60, 190))
    world.spawn(aggro.Guard(40, sight=None, look=60, moving="steer", turn_rate=90), (20, 260))
    sniper = aggro.Guard(70, radius=5, attack=aggro.Ranged(150, cooldown=2), tactic="cover")
    world.spawn(sniper, (170, 150))
    return {"world": world}


# Bullets, waves and bosses.

SHELL = aggro.Bullet(radius=3, life=0.9, image=2, split=aggro.Ring(Straight(90, scatter=20), 3))
SEEKER = aggro.Bullet(radius=2, damage=2, homing=120, homing_for=1.0, accelerate=30, image=1)
BAT = EnemyType(brain=aggro.Sweep(x=(0, 200)), speed=80, radius=4, health=1)


def guns():
    level = aggro.Level.from_rects([(150, -40, 20, 80)], tile=16)
    spiral = aggro.Spiral(Straight(80, bullet=SHELL, scatter=5), 0.3, 50)
    burst = aggro.Burst(Aimed(70, bullet=SEEKER, scatter=60), 5, every=0.25)
    waves = aggro.Waves([aggro.Spawn("slime", 4, area=(0, 0, 50, 50), every=0.4)], kinds=["slime"])
    return {
        "enemies": [],
        "bullets": aggro.Bullets(level, bounds=(-300, -300, 600, 600), seed=2),
        "guns": [aggro.Gun(level, spiral, seed=3), aggro.Gun(level, burst, shooter=SPRITE)],
        "waves": waves.start(seed=4),
    }


def play_guns(game, step):
    for gun in game["guns"]:
        game["bullets"].add(gun.fire(DT, (0, 0), target=PLAYER))
    if step == 30:
        game["waves"].report_death(1)
    return [*game["bullets"].step(DT, {"player": PLAYER}), *game["waves"].step(DT)]


def waves():
    world = aggro.World(aggro.Level.empty(), seed=7, separation=False)
    spawns = [aggro.Spawn("bat", 3, area=(0, 0, 99, 99), every=0.3), aggro.Spawn("bat", at=(5, 5))]
    world.start_waves(aggro.Waves(spawns, kinds={"bat": BAT}, rest=0.2, growth=0.5))
    return {"world": world}


def play_waves(game, step):
    if step % 20 == 19 and game["world"].enemies:
        first(game).hurt(1)
    return game["world"].step(DT)


def bosses():
    """One in each sort of flight: an entrance, a path, an orbit, a sweep and a dive."""
    world = aggro.World(aggro.Level.empty(), seed=8, separation=False)
    world.add_target((200, 300), radius=8, health=500)
    warned = aggro.Fire(aggro.Fan(Aimed(150), 3, 30), warning=0.9, name="snipe")
    burst = aggro.Burst(Aimed(120, bullet=SEEKER), 4, every=0.3)
    summon = aggro.Summon(BAT, [(-20, 0), (20, 0)], max_alive=3)
    dive = aggro.Dive(to=280, back=100, attack=Straight(99, angle=-90), quicken=0.1)
    path = aggro.FlyPath([(30, 100), (60, 60), (0, 40)])
    rage = Phase("rage", health=20, gated=True, pace=1.5, move=aggro.Sweep(y=(50, 150)))
    for x, entrance, phase in [
        (-100, aggro.FlyTo(y=220), Phase("one")),
        (0, None, Phase("one", move=path, attacks=aggro.Attacks([summon], rest=0.7))),
        (100, None, Phase("one", move=aggro.Orbit((100, 120), 30), attacks=burst)),
        (300, None, Phase("one", move=aggro.Sweep(x=(260, 340)), attacks=[warned, Aimed(90)])),
        (150, None, Phase("one", move=aggro.Sweep(x=(140, 260)), dive=dive)),
    ]:
        kind = aggro.Boss(
            speed=60, size=(20, 16), health=40, contact=aggro.Contact(1), entrance=entrance,
            phases=[phase, rage],
        )  # fmt: skip
        world.spawn(kind, (x, 100))
    return {"world": world}


def play_bosses(game, step):
    if step == 70:
        game["world"].enemies[3].set(difficulty=2)
    if step == 120:
        game["world"].enemies[2].hurt(100)
    return game["world"].step(DT)


# Brains.


def brains():
    """Every composite, nested brains, parameters, a waiting trigger and the game's own behavior."""
    world = aggro.World(aggro.Level.empty(), seed=9, separation=False)
    world.add_target((60, 60))
    dash = aggro.Dash(30, 0.45)
    inner = Brain(State("in", dash, to={"out": 0.3}), State("out", Wait(2), to={"in": 0.55}))
    nested = Brain(
        State("outer", inner, to=[("rung", "bell and mood > 2"), ("rung", is_far_out)]),
        State("rung", aggro.Shielded(Wait(0.5)), to={"outer": "done"}),
        params={"mood": 1, "angry": False}, triggers=["bell"],
    )  # fmt: skip
    for index, brain in enumerate([
        nested,
        nested,
        aggro.Repeat(aggro.Sequence(Wait(0.2), Tally(), Wait(0.1))),
        aggro.Repeat(aggro.Selector(aggro.Cooldown(dash, 0.8), Wait(0.3))),
        aggro.Sequence(aggro.Parallel(Wait(0.2), Wait(1.2), dash), dash),
        aggro.Sequence(aggro.Repeat(aggro.Sequence(dash, Wait(0.1)), times=3), Wait(9)),
        aggro.Repeat(aggro.WeightedRandom((1, dash), (2, Wait(0.35)))),
        aggro.HighestScore(("elapsed", dash), (1.2, Wait(5)), margin=0.1),
        aggro.Sequence(aggro.Until("elapsed > 1.1", aggro.When("sees_target", Wait(5))), dash),
        aggro.Sequence(aggro.Shielded(Wait(1.3)), dash),
    ]):  # fmt: skip
        world.spawn(EnemyType(brain=brain, speed=30, health=5), (0, 20 * index), facing=0)
    return {"world": world}


def play_brains(game, step):
    events = game["world"].step(DT)
    if step == 44:
        first(game).set(mood=3, angry=True)
        first(game).signal("bell")
    return events


def script():
    world = aggro.World(aggro.Level.empty(), seed=10)
    world.spawn(EnemyType(brain=ringer), (0, 0))
    return {"world": world}


def named():
    """No world: a named kind that holds a lambda, and enemies that think about a named sprite."""
    level = aggro.Level.empty()
    guard = aggro.Guard(40, attack=aggro.Ranged(200, windup=0.8, cooldown=0.2))
    enemies = [NAMED.spawn(level, (0, 50), seed=1), guard.spawn(level, SPRITE, data=[SPRITE])]
    enemies[0].set(mood=3)
    return {"enemies": enemies, "kind": NAMED, "sprite": SPRITE}


def play_named(game, step):
    one, other = game["enemies"]
    return [*one.update(DT, PLAYER).events, *other.think(DT, SPRITE, target=PLAYER).events]


# Levels and crowds.

RAT = EnemyType(speed=60, radius=4, health=2, sight=X_RAY, brain=aggro.Chase())


def edited():
    level = aggro.Level.from_rows(["." * 16] * 5 + ["....########...."] + ["." * 16] * 6, tile=16)
    level.add_polygon([(200, 20), (250, 45), (215, 70)])
    level.add((21, 37, 30, 11), layer="fence")
    level.add((0, 80, 64, 32), layer="user_1")
    level.add((100, 130, 40, 40), layer="smoke")
    level.remove((64, 80, 9, 16))
    level.set_cost("user_1", 8)
    level.markers.append(aggro.Marker("gate", (24, 24), type="door", properties={"keys": [1, 2]}))
    world = aggro.World(level, seed=11, far=120)
    world.add_target((100, 30), radius=6)
    for index in range(6):
        world.spawn(RAT, (90 + 6 * index, 110 + 12 * index))
    return {
        "world": world,
        "path": level.find_path((40, 150), (40, 20), radius=4),
        "ray": level.raycast((120, 20), (0, 1), 200),
        "marker": level.markers[0],
    }


def play_edited(game, step):
    events = game["world"].step(0.021)  # Not a whole number of steps, so time is left owing.
    if step == 29:  # No enemy has noticed this yet.
        game["world"].level.add((192, 80, 32, 16))
    return events


def far():
    world = aggro.World(aggro.Level.empty(), seed=12, far=100, far_timestep=0.2)
    world.add_target((0, 0))
    kind = EnemyType(brain=aggro.Repeat(aggro.Sequence(aggro.Dash(20, 0.5), Wait(0.3))))
    for index in range(4):
        world.spawn(kind, (80 + 100 * index, 0), facing=0)
    return {"world": world}


def solid():
    """In 3D."""
    level = aggro.Level.from_rows(["......", "......", "..#...", "......"], tile=2, y="height")
    world = aggro.World(level, seed=13)
    world.add_target((10, 1.5, 1), radius=0.4, health=50)
    attack = aggro.Ranged(12, cooldown=0.4, bullet_speed=6)
    world.spawn(aggro.Guard(2, radius=0.4, attack=attack), (1, 0.5, 1))
    world.spawn(aggro.Guard(2, sight=None), (1, 0.5, 7), route=[(1, 0.5, 7), (3.5, 0.5, 7)])
    return {"world": world}


def is_rising(game, step):
    return first(game).pose == "jump" and first(game).position.y < 180


def is_on_the_ladder(game, step):
    return first(game).intent.climb == 1 and first(game).position.y < 60


MOMENTS = {
    "jump": Moment(hills, step_world, is_rising, steady_for=12),
    "ladder": Moment(hills, step_world, is_on_the_ladder, steady_for=12),
    "roamers": Moment(roamers, step_world, after(40), steady_for=0),
    "rider": Moment(rider, play_rider, is_rising, steady_for=12),
    "player": Moment(player, play_player, after(15)),
    "duel": Moment(duel, play_duel, after(30)),
    "search": Moment(
        search, play_search, lambda game, step: step > 130 and first(game).state == "search", 0
    ),
    "squad": Moment(squad, step_world, after(38), steady_for=0),
    "stealth": Moment(stealth, play_stealth, after(45)),
    "duties": Moment(duties, step_world, after(130), steady_for=0),
    "guns": Moment(guns, play_guns, after(40)),
    "waves": Moment(waves, play_waves, after(25)),
    "bosses": Moment(bosses, play_bosses, after(85)),
    "brains": Moment(brains, play_brains, after(45)),
    "script": Moment(script, step_world, after(25), steady_for=0),
    "named": Moment(named, play_named, after(30)),
    "edited": Moment(edited, play_edited, after(30), steady_for=0),
    "far": Moment(far, step_world, after(29)),
    "solid": Moment(solid, step_world, after(50)),
}
