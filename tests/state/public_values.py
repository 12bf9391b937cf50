"""All that the public API tells of one of aggro's objects, as JSON data.

Plans and paths are left out, since a load may make them again. So is the wording of ``why()``.
Stored fixtures hold these values: a key may be added here, but none may change its meaning.
"""

import dataclasses
import enum
import hashlib
import math
import re
from collections import deque
from collections.abc import Mapping

import aggro

ACTOR = (
    "id alive tag team position facing angle size health max_health invulnerable blinked_out "
    "stunned pose blow data"
)
ENEMY = (
    f"{ACTOR} state alertness awareness blocked distance gap home last_seen remembers_target "
    "sees_target target"
)
INTENT = (
    "angle blow climb direction drop events facing heading hit hold jump pitch pose shots state "
    "step step_px target velocity"
)
BODY = (
    "position velocity facing size left right top bottom pose grounded climbing fall_height "
    "fell_out in_hazard landing_speed legs"
)
KIND = "speed chase_speed radius health team tag give_up_after leash hearing"
LAYERS = "WALL FENCE SMOKE ITEM ONE_WAY LADDER HAZARD USER_1 USER_2 USER_3 USER_4"
# The numbers that why() gives for these tell of a plan, or of a line of code.
PLANNED = {"Chase", "GoTo", "Return", "Patrol", "Flee", "FindShot", "Roam", "Pace"}


def public_values(thing):
    """Of a world, an enemy and so on, or of lists and dicts of them."""
    for kind, read in READERS.items():
        if isinstance(thing, kind):
            return read(thing)
    if type(thing) is dict:
        return {str(key): public_values(each) for key, each in thing.items()}
    if type(thing) in (list, tuple):
        return [public_values(each) for each in thing]
    return plain(thing)


def plain(value):
    """A value that something holds. An enemy or a target in it is only named."""
    if isinstance(value, enum.Enum):
        return f"{type(value).__name__} {value.value}"
    if isinstance(value, float) and not math.isfinite(value):
        return str(value)
    if value is None or isinstance(value, bool | int | float | str):
        return value
    if isinstance(value, aggro.Enemy | aggro.Target):
        return f"{'Enemy' if isinstance(value, aggro.Enemy) else 'Target'} {value.id}"
    if isinstance(value, aggro.Vec):
        return list(value)
    if isinstance(value, tuple) and hasattr(value, "_fields"):
        return {"is": type(value).__name__, **read(value, " ".join(value._fields))}
    if isinstance(value, memoryview):
        return value.tolist() if value.nbytes else []
    if isinstance(value, Mapping):
        return {str(key): plain(each) for key, each in value.items()}
    if isinstance(value, list | tuple | deque):
        return [plain(each) for each in value]
    if isinstance(value, set | frozenset):
        return sorted((plain(each) for each in value), key=str)
    if isinstance(value, bytes):
        return value.hex()
    if dataclasses.is_dataclass(value):
        names = [field.name for field in dataclasses.fields(value) if field.name[0] != "_"]
        return {"is": type(value).__name__, **read(value, " ".join(names))}
    return {"is": type(value).__name__}


def read(thing, names):
    return {name: plain(getattr(thing, name)) for name in names.split()}


def numbers_in(text):
    return re.findall(r"-?\d+(?:\.\d+)?", text)


def of_stay(stay):
    names = {
        name: plain(value)
        for way in stay.exits
        for part in way.parts
        for name, value in part.values
    }
    return read(stay, "state seconds previous through") | {"names": names}


def of_doing(doing):
    if doing is None:
        return None
    is_planned = doing.name in PLANNED or not doing.name[0].isupper()
    return {
        "name": doing.name,
        "numbers": [] if is_planned else numbers_in(doing.text),
        "parts": [of_doing(part) for part in doing.parts],
    }


def of_enemy(enemy):
    why, brain = enemy.why(), enemy.kind.brain
    is_brain = isinstance(brain, aggro.Brain)
    return read(enemy, ENEMY) | {
        "kind": {"is": type(enemy.kind).__name__, **read(enemy.kind, KIND)},
        "states": [state.name for state in brain.states] if is_brain else [],
        "params": {name: plain(enemy.get(name)) for name, _ in brain.params} if is_brain else {},
        "was_at": plain(enemy.position_at(0)),
        "intent": read(enemy.intent, INTENT),
        "squad": None if enemy.squad is None else of_squad(enemy.squad),
        "in_a_world": enemy.world is not None,
        "stays": [of_stay(stay) for stay in (why, *why.inner)],
        "doing": of_doing(why.doing),
        "memory": [why.memory.code, *numbers_in(why.memory.text)],
        "attack": [why.attack.code, *numbers_in(why.attack.text)],
    }


def of_target(target):
    return read(target, f"{ACTOR} knockback visibility") | {"was_at": plain(target.position_at(0))}


def of_level(level):
    """The terrain is sampled at up to 24 by 24 places, on each layer that one of them is on."""
    left, top, right, bottom = level.edges or (0, 0, 24 * level.tile, 24 * level.tile)
    shares = [(index + 0.43) / 24 for index in range(24)]
    flat = [(left + (right - left) * x, top + (bottom - top) * y) for y in shares for x in shares]
    places = [(x, 0, y) for x, y in flat] if level.y == "height" else flat
    places = [at for at in places if level.solid_at(at, layers=aggro.Layer.ALL)]
    terrain = {}
    for name in LAYERS.split():
        if found := [at for at in places if level.solid_at(at, layers=aggro.Layer[name])]:
            text = repr([[round(each * 1000) for each in at] for at in found])
            terrain[name] = [len(found), hashlib.sha256(text.encode()).hexdigest()[:12]]
    return read(level, "tile y edges markers") | {"terrain": terrain}


def of_squad(squad):
    return read(squad, "members attacking") | {"count": len(squad)}


def of_bullets(bullets):
    return read(bullets, "positions velocities images heights dropped") | {"count": len(bullets)}


def of_world(world):
    return read(world, "time blend positions facings") | {
        "states": [world.state_names[index] for index in world.states],
        "level": of_level(world.level),
        "enemies": public_values(world.enemies),
        "targets": public_values(world.targets),
        "bullets": of_bullets(world.bullets),
        "waves": public_values(world.waves),
    }


READERS = {
    aggro.World: of_world,
    aggro.Enemy: of_enemy,
    aggro.Target: of_target,
    aggro.Level: of_level,
    aggro.Squad: of_squad,
    aggro.Bullets: of_bullets,
    aggro.WaveRunner: lambda runner: read(runner, "number alive remaining done"),
    aggro.Gun: lambda gun: read(gun, "angle done shooter team"),
    aggro.PlatformerBody: lambda body: read(body, BODY),
    aggro.EnemyType: lambda kind: {"is": type(kind).__name__, **read(kind, KIND)},
}


def differences(found, expected, within=0.0, path=""):
    """A line for each place where two such values differ. ``found`` may have gained keys."""
    if isinstance(found, dict) and isinstance(expected, dict):
        pairs = [(f"{path}.{key}", found.get(key, "missing"), expected[key]) for key in expected]
    elif isinstance(found, list) and isinstance(expected, list) and len(found) == len(expected):
        pairs = [(f"{path}[{at}]", found[at], each) for at, each in enumerate(expected)]
    else:
        are_numbers = {type(found), type(expected)} <= {int, float}
        is_same = abs(found - expected) <= within if are_numbers else found == expected
        return [] if is_same else [f"{path}: {found!r:.200}, not {expected!r:.200}"]
    return [line for at, one, other in pairs for line in differences(one, other, within, at)]
