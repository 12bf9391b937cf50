"""What the side-view tests share."""

import sys
from pathlib import Path

import aggro

sys.path.append(str(Path(__file__).resolve().parents[1] / "benchmarks"))

LEGS = aggro.Legs(run=150, jump=600, gravity=1800)
CLASSIC = aggro.Legs(10, 20, 9.81, air_control=0.5, quick_fall=75, held_jump=12)
SIZE = (24, 32)  # As tall as a tile, so that a marker is where it stands.
DT = 1 / 60


def drawn(rows, y="down", **symbols):
    """A level of 32-pixel tiles, and where each of its letters is."""
    level = aggro.Level.from_rows(rows, tile=32, y=y, **symbols)
    return level, {marker.name: marker.position for marker in level.markers}


def walker(legs=LEGS, **settings):
    return aggro.Walker(legs, **{"size": SIZE, **settings})


def going_to(point, legs=LEGS, **settings):
    return walker(legs, brain=aggro.GoTo(point), **settings)


def run(enemy, seconds, target=None, dt=DT):
    """Each frame's position and intent."""
    frames = []
    for _ in range(round(seconds / dt)):
        act = enemy.update(dt, target)
        frames.append((enemy.position, act))
    return frames


def jumps(frames):
    return sum(act.jump for _, act in frames)


def turns(frames):
    sides = [act.facing.x for _, act in frames]
    return [n for n in range(1, len(sides)) if sides[n] != sides[n - 1]]
