"""Every built-in definition, with each setting away from its default in at least one."""

import aggro as a

WAIT, SHOT = a.Wait(1), a.Straight(9)
SWING = {"cooldown": 2, "windup": 0.1, "recovery": 0.3, "timing": "animation", "timeout": 3}
SWING |= {"damage": 4, "speed": 5, "name": "claw"}
SINGLE = {"bullet": a.Bullet(radius=2), "scatter": 3, "offset": (1, 2)}
SENSE = {"lose_range": 12, "blocked_by": ["wall", "user_2"]}
LEGS = a.Legs(10, 20, 9.81, 0.5, quick_fall=75, held_jump=12, max_fall=40, climb=2)
MINION = a.Guard(3, health=1)
DIVE = a.Dive(to=-3, back=5, degrees=7, haste=2, attack=SHOT, quicken=0.1)
PHASE = a.Phase(
    "two", move=WAIT, attacks=[SHOT], dive=DIVE, health=5, gated=True, after=9, when="angry", pace=2
)
GROUP = a.Spawn("minion", 3, at=[(0, 0), (1, 2)], every=1, after=2)
BRAIN = a.Brain(
    a.State("use", WAIT, to=[("type", "alarm"), ("type", "poke and level > 0.1"), ("rest", 2)]),
    a.State("type", a.Brain(a.State("inner", a.Idle())), to={"rest": None}),
    a.State("rest"),
    start={"rest": "alarm"},
    any_state={"use": "sees_target"},
    params={"level": 0.5, "alarm": False},
    triggers=["poke"],
)

EVERY = [
    *(WAIT, MINION, DIVE, PHASE, GROUP, BRAIN, LEGS, *BRAIN.states),
    a.EnemyType(
        brain=BRAIN, speed=0.1 + 0.2, chase_speed=2, radius=3, moving="steer", turn_rate=4,
        turn_ease=5, blocked_by="none", sight=[a.Circle(1), a.Cone(2, 3)], targets=["a", "b"],
        reaction=a.Meter(), hearing=2, give_up_after=6, leash=7, health=8, team="red", tag="orc",
        avoids=["hazard", "user_1"], opens_doors=True, separation=False,
        height=2, origin="feet", max_drop=4,
        max_dt=0.1, extra={"type": "Cone", "loot": [1, 2.5, {"use": "x"}], "none": None},
    ),
    a.EnemyType(brain=a.Wander(speed=1), sight=None, stats=a.Stats(3), hearing=0, reaction=1),
    a.Guard(
        1, attack=a.Ranged(9), break_off=12, wander=1, look=30, search=a.Search(places=2),
        tactic="cover", hearing=True,
    ),
    a.Guard(1, wander=True, search=4, sight=[]),
    a.Walker(
        LEGS, size=(1, 2), max_drop=3, must_return=True, attack=a.Melee(1), wander=a.Pace(),
        search=a.Search(), hazard_damage=4, fall_damage=5, safe_fall=6,
    ),
    a.Walker(LEGS, brain=BRAIN, wander=False, give_up_after=5, blocked_by="solid"),
    a.Boss(
        health=10, phases=[a.Phase("one"), PHASE], entrance=a.FlyTo(y=5), size=(2, 1), speed=1,
        contact=a.Contact(), difficulty=2, max_pace=3, params={"angry": False}, triggers="poke",
    ),
    a.Legs.per_frame(60, 5, 11, 0.5, gravity_first=False, whole_pixels="move", stopping_distance=3),
    a.Circle(9, **SENSE),
    a.Cone(9, 80, **SENSE),
    a.Strip(9, 2, **SENSE),
    a.Meter(2, drain=3, suspicious=0.5, far=0.1, edge=0.2),
    a.Stats(5, attack=2, defense=3, spread=1, invulnerable_for=2, blink=0.1, from_behind=2),
    a.Melee(1, **SWING, degrees=90, width=2, combo=3, knockback=4, stun=5),
    a.Ranged(1, **SWING, bullet_speed=9, lead=True, bullet=a.Bullet()),
    a.Idle(look=30, period=2),
    a.Patrol(speed=1),
    a.Wander(speed=1, radius=2, wait=(3, 4)),
    a.Return(speed=1),
    a.GoTo((1, 2, 3), speed=1, within=2),
    a.Chase(speed=1, within=2),
    a.Flee(speed=1, distance=2),
    a.KeepDistance(1, 2, speed=3),
    a.Search(speed=1, seconds=2, places=3, radius=4),
    a.Investigate(speed=1, seconds=2, places=3, radius=4),
    a.Dash(speed=1, seconds=2),
    a.Roam(
        speed=1, walk=2, stand=4, turn_chance=0.1, ray_length=5, ray_degrees=20, ledge_chance=0.2,
        choice_holds=6, turn_every=7,
    ),
    a.Pace(speed=1, wait=2),
    a.Hop(a.Pace(), rest=2),
    a.Crawl(speed=1, drop=True),
    a.Legs(1, 2, 3, jumps=2),
    a.Guard(1, moving="grid", diagonal=True),
    a.EnemyType(brain=WAIT, moving="grid", diagonal=True),
    a.Walker(LEGS, wander=a.Hop()),
    a.Walker(LEGS, wander=a.Crawl()),
    a.FindShot(1, speed=2),
    a.TakeCover(seconds=2, radius=3, speed=4),
    a.FlyTo(x=1, y=2, speed=3, haste=4),
    a.FlyPath([(1, 2), (3, 4)], speed=5),
    a.Sweep(x=(-1, 1), y=2, speed=3, first="left", resume="right"),
    a.Orbit((1, 2), 3, speed=4, clockwise=True),
    a.Sequence(WAIT, a.Idle()),
    a.Selector(WAIT, a.Idle()),
    a.Parallel(WAIT, a.Idle(), until="any"),
    a.WeightedRandom((1, WAIT), (2, a.Idle())),
    a.HighestScore(("distance", WAIT), (2, a.Idle()), margin=1),
    a.Repeat(WAIT, times=2),
    a.Cooldown(WAIT, 2),
    a.When("done", WAIT),
    a.Until(True, WAIT),
    a.Fire(SHOT, warning=1, name="beam"),
    a.Summon(MINION, [(1, 2)], max_alive=3),
    a.Contact(2, every=1, recoil=3, knockback=4, name="burn"),
    a.BestAttack(a.Melee(1), a.Ranged(2)),
    a.Dodge(reaction=1, cooldown=2, speed=3),
    a.Flank(degrees=90, distance=2, speed=3),
    a.Follow("captain", distance=1, speed=2),
    a.Guard(1, attack=[a.Melee(1, name="a"), a.Ranged(2), a.Contact()], wander=a.Follow("x")),
    a.Shielded(WAIT),
    a.Attacks([SHOT, WAIT], rest=2, order="random", weights=[1, 2]),
    a.Bullet(
        radius=1, damage=2, life=3, accelerate=4, final_speed=5, turn_rate=6, homing=7,
        homing_for=8, split=SHOT, image=9,
    ),
    a.Straight(1, **SINGLE, angle=-90),
    a.Aimed(1, **SINGLE, lead=True),
    a.Fan(SHOT, 3, 40),
    a.Ring(SHOT, 8),
    a.Bands(SHOT, x=[(0, 1), (2, 3)], y=4),
    a.Burst(SHOT, 3, every=1, faster=0.1),
    a.Stream(SHOT, every=1),
    a.Spiral(SHOT, every=1, turn=10, times=3),
    a.Together([SHOT, SHOT]),
    a.InTurn([SHOT, 1, SHOT]),
    a.Route({"a": (0, 0), "b": (1, 0)}, links={"a": ["a", "b"]}, wait=[1, 2], look=3, arrive=4),
    a.Route("gates", order="once", wait=1),
    a.Spawn("minion", area=(0, 1, 2, 3), away=4),
    a.Waves(
        [GROUP, [GROUP, GROUP]], kinds={"minion": MINION}, rest=1, max_alive=2, boss=GROUP,
        boss_wave=2, growth=0.5,
    ),
    a.Waves([GROUP], kinds=["minion"]),
]  # fmt: skip
