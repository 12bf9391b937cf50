"""For ``wild.py``: the public calls, sound arguments for them, and work for what they make."""

import enum
import importlib
import inspect
import os
from dataclasses import replace
from functools import cached_property as made
from pathlib import Path

os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

import pygame

import aggro
from aggro import testing
from aggro.level.level import ground_of

ROWS = ["G.....P.", "...#....", "########"]
LEGS = aggro.Legs(4, 10, 30)
AIMED = aggro.Aimed(5)
GUARD = aggro.Guard(2, radius=0.3, health=5, hearing=True, attack=aggro.Melee(0.5))
BRAIN = aggro.Brain(aggro.State("a", aggro.Idle()), params={"values": 0})
WAVES = aggro.Waves([aggro.Spawn("x", 2, at=(1, 1))], kinds={"x": GUARD})
MODULES = ["", ".testing", ".formats.maps", ".formats.enemies"]
OWNERS = [
    "level", "world", "enemy", "lone", "walker", "player", "bullets", "squad", "gun", "runner",
    "body", "kind", "walker_kind", "legs", "waves", "pattern", "brain", "vec", "random", "act",
    "recorder", "scene", "watch", "enemy_file", "monster",
]  # fmt: skip
# These have no sound arguments: only aggro makes them, or they are for another sort of enemy.
ALWAYS_REFUSED = {
    "level.add_link",
    "level.from_scene",
    "Enemy",
    "Target",
    "Intent",
    "Pattern",
    "EnemyFile",
    "walker.get",
    "walker.set",
    "monster.get",
    "monster.set",
}
ALWAYS_REFUSED |= {f"enemy.{n}" for n in ("get", "set", "think", "update", "snapshot", "restore")}
ALWAYS_REFUSED |= {f"{owner}.take_turn" for owner in ("enemy", "lone", "walker")}
ALWAYS_REFUSED |= {"Door", "Platform", "pattern.build", "brain.enter", "brain.update", "brain.exit"}
# Thirty years of game time take long, and that is no hang.
LONG_WHEN_ASKED = {(name, "seconds") for name in ("playtest", "scene.run", "scene.run_until")}


def publics():
    found = {}
    for module in (importlib.import_module(f"aggro{each}") for each in MODULES):
        found |= {name: getattr(module, name) for name in module.__all__}
    return {
        name: thing
        for name, thing in sorted(found.items())
        if (isinstance(thing, type) or inspect.isroutine(thing))
        and not (isinstance(thing, type) and issubclass(thing, BaseException | enum.Enum))
    }


def scene_of(seed):
    return testing.Scene.from_rows(ROWS, {"G": GUARD}, tile=1)


def _file(name, text):
    if not Path(name).exists():
        Path(name).write_text(text, encoding="utf-8")
    return name


class Game:
    """One of everything, each made when it is first asked for."""

    kind, legs, waves, pattern, brain = GUARD, LEGS, WAVES, aggro.Fan(AIMED, 3, 40), BRAIN
    walker_kind, vec = aggro.Walker(LEGS, size=(0.6, 0.8), health=3), aggro.Vec(3, 4)

    def __init__(self):
        self.level = aggro.Level.from_rows(ROWS, tile=1)
        self.world = aggro.World(self.level)
        self.player = self.world.add_target((2.5, 1.5), radius=0.3, attack=aggro.Melee(1))
        self.enemy = self.world.spawn(GUARD, (1.5, 1.5))
        self.bullets, self.random = self.world.bullets, self.enemy.random

    lone = made(lambda self: aggro.EnemyType(brain=BRAIN, speed=1).spawn(self.level, (1, 1)))
    walker = made(lambda self: self.walker_kind.spawn(self.level, (5.5, 1.5)))
    monster = made(lambda self: replace(GUARD, moving="grid").spawn(self.level, (5.5, 1.5)))
    squad = made(lambda self: aggro.Squad())
    gun = made(lambda self: aggro.Gun(self.level, AIMED))
    runner = made(lambda self: WAVES.start())
    body = made(lambda self: aggro.PlatformerBody(self.level, LEGS, at=(1, 1), size=(0.5, 0.5)))
    act = made(lambda self: self.lone.update(0.1))
    recorder = made(lambda self: aggro.Recorder(self.world))
    scene = made(lambda self: testing.Scene(self.world))
    watch = made(lambda self: testing.Watch(self.world))
    enemy_file = made(lambda self: aggro.load_enemies(_file("a.toml", _ENEMIES)))

    def saved(self):
        aggro.save_state(self.world, "a.save")
        return "a.save"

    def from_inside(self, owner, method):
        """A call that only a behavior may make, made by an enemy of the owner's kind."""

        def call(**arguments):
            def script(me):
                getattr(me, method)(**arguments)
                yield

            kind = self.walker_kind if owner == "walker" else self.lone.kind
            replace(kind, brain=script).spawn(self.level, (5.5, 1.5)).update(0.25)

        return call

    def go_on(self):
        """Whatever was refused, or accepted, the game must still run."""
        self.world.step(0.05)
        if "body" in vars(self):
            self.body.update(0.05, move=1)
        for name in vars(self).keys() & {"lone", "walker", "monster"}:
            getattr(self, name).update(0.05, (4.5, 1.5))


_ENEMIES = '[g]\ntype = "Guard"\nspeed = 1\n'
_MAP = "type octile\nheight 1\nwidth 2\nmap\n.@\n"
_POINTS = ["at", "a", "start", "origin", "point", "place", "center", "position", "other"]
_SOUND = {
    **dict.fromkeys([*_POINTS, "direction", "velocity"], (1.5, 0.5)),
    **dict.fromkeys(["b", "goal"], (6.5, 1.5)),
    **dict.fromkeys(["dt", "seconds", "every", "blend"], 0.1),
    **dict.fromkeys(["of", "pattern"], AIMED),
    **dict.fromkeys(["behavior", "behaviors"], aggro.Wait(0.1)),
    **dict.fromkeys(["attacks", "parts"], (AIMED,)),
    "brain": aggro.Chase(), "states": aggro.State("a"), "options": (1, aggro.Idle()), "name": "hit",
    "condition": "sees_target", "kind": GUARD, "legs": LEGS, "phases": [aggro.Phase("a")],
    "points": [(1, 0.5), (5, 0.5), (5, 1.5)], "rect": (4, 0, 1, 1), "rects": [(0, 0, 1, 1)],
    "rows": ROWS, "cells": [(0, 0)], "layer": "hazard", "kinds": {"G": GUARD}, "waves": WAVES,
    "shots": [aggro.Shot(aggro.Vec(1, 1), aggro.Vec(1, 0))], "weights": [1, 2], "far": 4,
    "move": testing.Move((5, 1)), "gravity": 30, "jump": 10, "fps": 60,
}  # fmt: skip
_SPECIAL = {
    "Bands": lambda game: {"x": [(0, 1)], "y": 1},
    "BestAttack": lambda game: {"behaviors": aggro.Melee(1)},
    "Boss": lambda game: {"health": 5, "speed": 1},
    "Dive": lambda game: {"to": 1},
    "WaveRunner": lambda game: {"wave": 1},
    "enemy_file.reload": lambda game: {"living": game.world},
    "EnemyType": lambda game: {"speed": 1},
    "FlyTo": lambda game: {"x": 3},
    "level.add_platform": lambda game: {"rect": (1, 0, 2, 0.5), "between": ((2, 0.25), (5, 0.25))},
    "Marker": lambda game: {"layer": "a"},
    "Spawn": lambda game: {"kind": "x", "at": (1, 1)},
    "Sweep": lambda game: {"x": (1, 5)},
    "Walker": lambda game: {"size": (0.6, 0.8)},
    "Waves": lambda game: {"waves": [aggro.Spawn("G", at=(1, 1))]},
    "PlatformerBody": lambda game: {"size": (0.5, 0.5)},
    "Recorder": lambda game: {"subject": game.world},
    "check": lambda game: {"source": game.level},
    "draw": lambda game: {"on": pygame.Surface((40, 40)), "enemies": game.world},
    "load_enemies": lambda game: {"path": _file("a.toml", _ENEMIES)},
    "load_level": lambda game: {"path": _file("a.map", _MAP)},
    "load_state": lambda game: {"path": game.saved()},
    "make_noise": lambda game: {"where": game.world},
    "playtest": lambda game: {"scene": scene_of, "runs": 1, "seconds": 0.1, "jobs": 0},
    "read_map": lambda game: {"path": _file("a.map", _MAP)},
    "save_state": lambda game: {"what": game.world, "path": "b.save"},
    "Watch": lambda game: {"enemies": game.world},
    "level.from_mesh": lambda game: {
        "vertices": [(0, 0, 0), (2, 0, 0), (0, 0, 2)],
        "faces": [(0, 1, 2)],
    },
    "level.prepare": lambda game: {"kinds": GUARD},
    "lone.get": lambda game: {"name": "values"},
    "random.choice": lambda game: {"options": [1, 2]},
    "recorder.save": lambda game: {"path": "a.recording"},
    "runner.report_death": lambda game: {"ticket": game.runner.step(0.1)[1].ticket},
    "scene.run_until": lambda game: {"condition": lambda: True},
    "squad.add": lambda game: {"enemies": game.enemy},
    "squad.remove": lambda game: {"enemy": game.enemy},
    "monster.become": lambda game: {"kind": game.monster.kind},
    "walker.become": lambda game: {"kind": game.walker_kind},
    "walker_kind.inspect": lambda game: {"enemy": game.walker},
}


def sound_arguments(game, name, needed):
    own = {"level": game.level, "world": game.world}
    given = {each: own.get(each, _SOUND.get(each, 2)) for each in needed}
    if name.endswith(".restore") and name not in ALWAYS_REFUSED:
        given["snapshot"] = getattr(game, name.partition(".")[0]).snapshot()
    return given | _SPECIAL.get(name, lambda game: {})(game)


def put_to_work(game, thing):
    """Run what a call made, in a world of its own, because a brain's error stops each step."""
    if isinstance(thing, aggro.Level) and ground_of(thing).has_floors:
        GUARD.spawn(thing, (0.5, 0, 0.5)).update(0.25, (1, 0, 0.5))
        return None
    world = thing if isinstance(thing, aggro.World) else aggro.World(_level_for(game, thing))
    if (kind := _kind_with(thing)) is not None:
        route = thing if isinstance(thing, aggro.Route) else [(1.5, 1.5), (5, 0.5)]
        world.spawn(kind, (1.5, 1.5), route=route)
    elif isinstance(thing, aggro.Spawn):
        world.start_waves(aggro.Waves([thing], kinds={"x": GUARD}))
    elif isinstance(thing, aggro.Waves):
        world.start_waves(thing)
    elif isinstance(thing, aggro.Squad):
        thing.add(world.spawn(GUARD, (1.5, 1.5)), world.spawn(GUARD, (5.5, 1.5)))
    else:
        return _use(game, thing)
    player = world.add_target((2.4, 1.5), radius=0.3, health=9)
    world.step(0.25)
    world.step(0.25)
    player.position = (4.5, 1.6)
    for enemy in world.enemies[:3]:
        enemy.hurt(1, player)
        enemy.why()
    world.step(0.25)
    return world.checksum()


def _level_for(game, thing):
    return thing if isinstance(thing, aggro.Level) else game.level


def _kind_with(part):
    wrappers = [
        (aggro.Bullet, lambda bullet: aggro.Aimed(5, bullet=bullet)),
        (aggro.Pattern, aggro.Fire),
        (aggro.State, aggro.Brain),
        (
            aggro.Pace | aggro.Roam | aggro.Hop | aggro.Crawl,
            lambda way: aggro.Walker(LEGS, size=(0.6, 0.8), wander=way),
        ),
        (aggro.Behavior, lambda brain: aggro.EnemyType(brain=brain, speed=2, radius=0.3)),
        (aggro.Cone | aggro.Circle | aggro.Strip, lambda sight: aggro.Guard(2, sight=sight)),
        (aggro.Meter, lambda meter: aggro.Guard(2, reaction=meter)),
        (aggro.Stats, lambda stats: aggro.Guard(2, stats=stats, attack=aggro.Melee(1))),
        (aggro.Legs, lambda legs: aggro.Walker(legs, size=(0.6, 0.8))),
        (aggro.Dive, lambda dive: aggro.Phase("a", dive=dive)),
        (aggro.Phase, lambda phase: aggro.Boss(health=5, speed=2, phases=[phase])),
        (aggro.Route | aggro.Level | aggro.World, lambda _: GUARD),
    ]
    for kind, wrap in wrappers:
        part = wrap(part) if isinstance(part, kind) else part
    return part if isinstance(part, aggro.EnemyType) else None


def _use(game, thing):
    if isinstance(thing, aggro.Shot):
        game.bullets.add(thing)
    elif isinstance(thing, aggro.Bullets):
        thing.add(_SOUND["shots"])
        thing.step(0.1)
    elif isinstance(thing, aggro.Gun):
        game.bullets.add(thing.fire(0.25, (1, 1)))
    elif isinstance(thing, aggro.PlatformerBody):
        thing.update(0.25, move=1, jump=True)
    elif isinstance(thing, aggro.WaveRunner):
        thing.step(0.25)
    elif isinstance(thing, aggro.Enemy) and thing not in game.world.enemies:
        thing.update(0.25, (4.5, 1.5))
    elif isinstance(thing, aggro.Recorder):
        with thing:
            thing.capture(game.world.step(0.1))
    elif isinstance(thing, testing.Scene):
        thing.run(0.1, "hide")
    elif isinstance(thing, testing.Move):
        game.scene.step(thing)
    repr(thing)
