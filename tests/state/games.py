"""Small games that between them reach every sort of state.

Each is a dict of aggro's objects, and a function that plays one step from the step's number alone.
So a game that has been saved and loaded needs nothing else in order to go on.
"""

import random

import aggro
from aggro.base.trig import cos, sin
from aggro.state import checksum as state

DT = 1 / 60


class Zigzag(aggro.Behavior):
    memory = {"time": 0.0, "side": 1, "trail": [], "turns": aggro.Kept(0)}  # noqa: RUF012

    def update(self, me, memory, dt):
        memory.time += dt
        if memory.time > me.random.uniform(0.3, 0.6):
            memory.time, memory.side, memory.turns = 0.0, -memory.side, memory.turns + 1
            memory.trail.append(me.position)
        me.move((memory.side, len(memory.trail) % 3 - 1), speed=40)


def is_tired(me):
    return me.random.random() < 0.01


def blink(me):
    """It is over at once, so it is never running between steps."""
    if (yield aggro.Cooldown(aggro.Wait(0), 1)):
        me.emit("blink")


BEHAVIORS = [Zigzag, is_tired, blink]

WATCH = aggro.Guard(
    50, chase_speed=90, radius=6, sight=aggro.Cone(150, 120), reaction=aggro.Meter(0.3),
    hearing=True, attack=aggro.Melee(8, knockback=10), search=aggro.Search(places=2), health=6,
    give_up_after=0.6, leash=300,
)  # fmt: skip
ARCHER = aggro.Guard(
    50, radius=5, sight=aggro.Circle(170), attack=aggro.Ranged(120, cooldown=0.5), tactic="cover",
    health=4, wander=True, hearing=2,
)  # fmt: skip
RAT = aggro.EnemyType(
    speed=70, radius=4, health=2, sight=aggro.Circle(2000, blocked_by="none"), brain=aggro.Chase()
)
DANCER = aggro.EnemyType(
    speed=40, radius=5,
    brain=aggro.Brain(
        aggro.State("dance", Zigzag(), to=[("rest", is_tired), ("rest", "bell")]),
        aggro.State("rest", aggro.Cooldown(aggro.Wait(0.2), 1), to={"dance": "done"}),
        triggers=["bell"], params={"mood": 1},
    ),
)  # fmt: skip
SHELL = aggro.Bullet(life=0.5, homing=90, split=aggro.Ring(aggro.Straight(90, scatter=20), 3))
QUEEN = aggro.Boss(
    speed=40, radius=10, health=30, sight=aggro.Circle(900, blocked_by="none"),
    entrance=aggro.Wait(0.3),
    phases=[
        aggro.Phase(
            "first", move=aggro.FlyPath([(60, 60), (200, 70), (120, 150)]),
            attacks=[aggro.Burst(aggro.Aimed(120, bullet=SHELL), 3, every=0.1), aggro.Summon(RAT)],
        ),
        aggro.Phase(
            "second", after=2.5, move=aggro.Orbit((150, 150), 60),
            attacks=aggro.Spiral(aggro.Straight(100), 0.1, 25),
        ),
    ],
)  # fmt: skip


def circling(step, x, y, radius, pace=1.3):
    return x + radius * cos(step * pace), y + radius * sin(step * pace)


def rooms(seed, side):
    chance = random.Random(seed)
    rows = [["#" if chance.random() < 0.18 else "." for _ in range(side)] for _ in range(side)]
    level = aggro.Level.from_rows(rows, tile=16)
    level.add_polygon([(200, 30), (260, 55), (215, 90)])
    level.add((40, 200, 90, 40), layer="user_1")
    level.markers.append(aggro.Marker("gate", (24, 24), properties={"keys": [1, 2]}))
    return level


def dungeon(seed=1, side=24):
    """From above: squads, noises, waves, a boss, bullets, doors, costs, and slow far thinking."""
    world = aggro.World(rooms(seed, side), seed=seed, far=200)
    hero = world.add_target((150, 150), radius=6, health=1e6, attack=aggro.Melee(30, damage=2))
    squad = aggro.Squad(range=400, delay=0.2, attackers=1)
    for x, y in [(60, 60), (250, 120), (120, 260)]:
        route = aggro.Route([(x, y), (x + 70, y), (x, y + 60)], order="random", wait=0.2)
        squad.add(world.spawn(WATCH, (x, y), route=route))
    squad.add(world.spawn(ARCHER, (280, 280)))
    world.spawn(QUEEN, (100, 40))
    dancer = world.spawn(DANCER, (300, 40))
    far = side * 16 - 30
    wave = aggro.Spawn("rat", 7, area=(far - 40, far - 40, 40, 40), every=0.05)
    world.start_waves(aggro.Waves([wave], kinds={"rat": RAT}, rest=0.2, growth=0.5))
    gun = aggro.Gun(world.level, aggro.Spiral(aggro.Straight(200), 0.2, 50), team="player")
    return {"world": world, "hero": hero, "dancer": dancer, "squad": squad, "gun": gun}


def play_dungeon(game, step):
    world, hero = game["world"], game["hero"]
    hero.position = circling(step, 170, 170, 90)
    if step % 25 == 0:
        hero.attack()
    if step % 70 == 30:
        aggro.make_noise(world, hero, 250)
        game["dancer"].signal("bell")
    if step % 200 == 150:
        world.enemies[-1].remove()
    world.bullets.add(game["gun"].fire(DT, hero.position))
    events = world.step(0.021)  # Not a whole number of steps, so that time is left owing.
    # Edits come last, so that a save often holds one that no enemy has noticed.
    if step % 40 == 19:
        (world.level.add if step % 80 == 19 else world.level.remove)((128, 100, 16, 120))
    if step == 99:
        world.level.set_cost("user_1", 5)
    return events


HILLS = r"""
    ..............................
    ..........=====...............
    ....H###..............###.....
    ....H...........====..........
    ....H....##...............##..
    ....H...........^^.../#\......
    ############..################
"""
LEGS = aggro.Legs(run=150, jump=560, gravity=1500)
GOBLIN = aggro.Walker(
    LEGS, size=(20, 26), sight=aggro.Circle(900, blocked_by="none"), attack=aggro.Melee(8),
    health=50, hazard_damage=1,
)  # fmt: skip
SLIME = aggro.Walker(LEGS, size=(20, 26), sight=None, separation=True)
PERCHES = [(200, 50), (740, 50), (370, 20), (880, 175), (50, 175)]


def hills(seed=1):
    """From the side: walkers that jump and climb, while a bridge comes and goes."""
    world = aggro.World(aggro.Level.from_rows(HILLS, tile=32), seed=seed)
    for x in (60, 300, 820):
        world.spawn(GOBLIN, (x, 175))
        world.spawn(SLIME, (x + 40, 175))
    return {"world": world, "hero": world.add_target(PERCHES[0], radius=10)}


def move_the_bridge(level, step):
    if step % 120 == 59:
        (level.add if step % 240 == 59 else level.remove)((384, 192, 64, 32))


def play_hills(game, step):
    world = game["world"]
    game["hero"].position = PERCHES[step // 150 % len(PERCHES)]
    if step % 130 == 100:
        world.enemies[0].hurt(1, source=game["hero"], knockback=30)
    events = world.step(DT)
    move_the_bridge(world.level, step)
    return events


def rider(seed=1):
    """No world: a walker that thinks, and the game's own body that it steers."""
    level = aggro.Level.from_rows(HILLS, tile=32)
    body = aggro.PlatformerBody(level, LEGS, at=(820, 175), size=(20, 26))
    return {"level": level, "body": body, "enemies": [GOBLIN.spawn(level, body, seed=seed)]}


def play_rider(game, step):
    body, perch = game["body"], PERCHES[step // 200 % len(PERCHES)]
    act = game["enemies"][0].think(DT, body, target=perch, grounded=body.grounded)
    move = act.velocity.x / LEGS.run
    body.update(DT, move=move, jump=act.jump, hold=act.hold, drop=act.drop, climb=act.climb)
    move_the_bridge(game["level"], step)
    return act.events


def posse(seed=1):
    """No world: a squad that shares a level, its noises and its flow fields."""
    level = rooms(seed, 24)
    enemies = [WATCH.spawn(level, (60 + 50 * n, 60), route=[(60, 60), (300, 90)]) for n in range(3)]
    aggro.Squad(delay=0.1, attackers=1).add(*enemies)
    enemies += [RAT.spawn(level, (350, 350 - 12 * n)) for n in range(5)]
    return {"level": level, "enemies": [*enemies, DANCER.spawn(level, (300, 40))]}


def play_posse(game, step):
    level, target = game["level"], circling(step, 170, 170, 90)
    if step % 70 == 30:
        aggro.make_noise(level, target, 250)
    events = [event for each in game["enemies"] for event in each.update(DT, target).events]
    if step % 40 == 19:
        (level.add if step % 80 == 19 else level.remove)((128, 100, 16, 120))
    return events


BLINKER = aggro.EnemyType(
    brain=aggro.Brain(
        aggro.State("rest", to={"blink": 0.21}), aggro.State("blink", blink, to={"rest": "done"})
    )
)


def lost(seed=1):
    """No world: guards that lose their target and search for it, and a script's cooldown."""
    level = aggro.Level.from_rects([(180, 60, 40, 40), (200, 190, 40, 40)], tile=16)
    enemies = [WATCH.spawn(level, (100, 130 + 20 * n), facing=0, seed=seed + n) for n in range(2)]
    aggro.Squad(delay=0.1).add(*enemies)
    return {"enemies": [*enemies, BLINKER.spawn(level, (0, 0))]}


def play_lost(game, step):
    target = (150 + step / 2, 140) if step < 45 else None
    return [event for each in game["enemies"] for event in each.update(DT, target).events]


GAMES = {
    "dungeon": (dungeon, play_dungeon),
    "hills": (hills, play_hills),
    "rider": (rider, play_rider),
    "posse": (posse, play_posse),
    "lost": (lost, play_lost),
}


def digest(game):
    if "world" in game:
        return game["world"].checksum()
    return state.checksum([state.state_of(enemy) for enemy in game["enemies"]])


def trace(game, play, steps, between=None, every=10):
    """The events of each step, and now and then a checksum. ``between`` may swap the game."""
    found = []
    for step in steps:
        found.append((step, state.plain(play(game, step))))
        if step % every == every - 1:
            game = game if between is None else between(game, step)
            found.append((step, digest(game)))
    return found
