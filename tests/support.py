"""Small ways to run enemies, shared by the tests."""

import itertools

DT = 1 / 60


def run(enemy, seconds, target=None, dt=DT):
    """Update for a time. Returns each frame's intent and the position after it."""
    frames = []
    for frame in range(round(seconds / dt)):
        act = enemy.update(dt, target(frame * dt) if callable(target) else target)
        frames.append((act, enemy.position))
    return frames


def step(world, seconds, dt=DT):
    """Step a world for a time. Returns the events."""
    return [event for _ in range(round(seconds / dt)) for event in world.step(dt)]


def states(frames):
    """The states passed through, without repeats."""
    return [state for state, _ in itertools.groupby(act.state for act, _ in frames)]


def events(frames, kind):
    return [event for act, _ in frames for event in act.events if isinstance(event, kind)]


def of_kind(all_events, kind):
    return [event for event in all_events if isinstance(event, kind)]


def visits(frames, points, within):
    """The indexes of the points that it came near, in order."""
    near = (
        next((i for i, point in enumerate(points) if at.distance_to(point) <= within), None)
        for _, at in frames
    )
    return [index for index, _ in itertools.groupby(near) if index is not None]
