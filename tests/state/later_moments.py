"""The moments of what format 1 couldn't hold. As with the others, add to them and change none."""

from dataclasses import replace

from state.moments import DT, LEGS, X_RAY, Moment, after, first, step_world

import aggro
from aggro import EnemyType, GoTo, Guard, Melee, Walker

FAR_BANK = (500, 304)
PASSENGER = Walker(LEGS, size=(24, 32), brain=GoTo(FAR_BANK), sight=None)


def river():
    level = aggro.Level.from_rects([(0, 320, 128, 64), (448, 320, 128, 64)], tile=32)
    level.add_platform((128, 320, 96, 16), between=((176, 328), (400, 328)))
    return level


def move_ferry(level, step):
    level.platforms[0].position = (400 - abs((2 * step + 400) % 448 - 224), 328)


def ferry():
    world = aggro.World(river(), seed=20)
    world.spawn(PASSENGER, (96, 304))
    return {"world": world}


def play_ferry(game, step):
    move_ferry(game["world"].level, step)
    return step_world(game, step)


def passenger():
    level = river()
    body = aggro.PlatformerBody(level, LEGS, at=(96, 304), size=(24, 32))
    return {"level": level, "body": body, "enemies": [PASSENGER.spawn(level, body, seed=1)]}


def play_passenger(game, step):
    body = game["body"]
    move_ferry(game["level"], step)
    act = first(game).think(DT, body, grounded=body.grounded)
    body.update(DT, move=act.velocity.x / LEGS.run, jump=act.jump, hold=act.hold, drop=act.drop)
    return act.events


def is_aboard(game, step):
    return first(game).position.x > 260


def critters():
    level = aggro.Level.from_rects([(0, 288, 640, 32), (384, 96, 256, 192)], tile=32)
    level.add_spring((320, 280, 32, 8), speed=1000)
    world, small = aggro.World(level, seed=21), Walker(LEGS, size=(16, 16), sight=None)
    world.spawn(replace(small, brain=GoTo((620, 88))), (250, 280))
    world.spawn(replace(small, speed=80, wander=aggro.Hop()), (60, 280))
    world.spawn(replace(small, speed=60, wander=aggro.Crawl(drop=True)), (365, 280), facing=0)
    return {"world": world}


MAZE = ["........", ".####.#.", ".#....#.", ".#.####.", "........"]
GHOST = Guard(2, moving="grid", sight=X_RAY, attack=Melee(0.5))


def ghosts():
    world = aggro.World(aggro.Level.from_rows(MAZE, tile=1), seed=22)
    world.add_target((7.5, 4.5))
    for cell in ((0, 0), (1, 0), (3, 2)):
        world.spawn(GHOST, cell)
    return {"world": world}


def turns():
    level, cells = aggro.Level.from_rows(MAZE, tile=1), [[0, 0], [1, 0], [3, 2]]
    kind = replace(GHOST, speed=0.5, chase_speed=0.5)
    return {"enemies": [kind.spawn(level, cell, seed=1) for cell in cells], "cells": cells}


def play_turns(game, step):
    events = []
    for enemy, cell in zip(game["enemies"], game["cells"], strict=True):
        act = enemy.take_turn(cell, target=(7, 4))
        cell[:] = cell[0] + act.step_px.x, cell[1] + act.step_px.y
        events += act.events
    return events


def loft():
    corners = [(0, 0, 0), (6, 0, 0), (6, 0, 6), (0, 0, 6)]
    corners += [(x + 6, 3, z) for x, _, z in corners]
    level = aggro.Level.from_mesh(corners, [(0, 1, 2, 3), (4, 5, 6, 7)], cell=0.25)
    level.add_link((5, 0, 3), (7, 3, 3), name="ladder")
    level.add_door([(9, 3, 0), (9.2, 5, 2)])
    world = aggro.World(level, seed=23)
    world.add_target((11, 4, 5), radius=0.4, height=2)
    world.spawn(Guard(2, radius=0.4, height=2, origin="feet", sight=X_RAY), (3, 0, 3))
    return {"world": world}


def tactics():
    level = aggro.Level.from_rows(["....#.....", "..........", "....#....."], tile=32)
    level.add_door((128, 32, 32, 32))
    world = aggro.World(level, seed=24)
    world.add_target((290, 48), radius=8)
    kind = EnemyType(brain=aggro.Flank(), speed=60, radius=8, sight=X_RAY)
    world.spawn(kind, (180, 48)).speed_scale = 0.5
    leader = world.spawn(Guard(60, radius=8, sight=X_RAY, opens_doors=True), (100, 48))
    world.spawn(replace(kind, brain=aggro.Follow(leader)), (20, 16))
    world.spawn(replace(kind, brain=aggro.Dodge()), (200, 16))
    return {"world": world}


MOMENTS = {
    "ferry": Moment(ferry, play_ferry, is_aboard, steady_for=0),
    "passenger": Moment(passenger, play_passenger, is_aboard, steady_for=0),
    "critters": Moment(critters, step_world, after(50), steady_for=0),
    "ghosts": Moment(ghosts, step_world, after(70)),
    "turns": Moment(turns, play_turns, after(3), steady_for=10),
    "loft": Moment(loft, step_world, lambda game, step: first(game).position.y > 1, steady_for=12),
    "tactics": Moment(tactics, step_world, after(25), steady_for=0),
}
