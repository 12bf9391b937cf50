"""Putting a demo scene away and taking it out again. Run as a script, it is the other build.

aggro's objects go into a save. The scene's own state is pickled beside it, with a gap for each.
"""

import json
import pickle
import sys
from importlib.machinery import FileFinder, SourceFileLoader
from importlib.util import find_spec
from pathlib import Path


def hide_the_binaries():
    package = find_spec("aggro").submodule_search_locations[0]

    def sources_only(folder):
        if not folder.startswith(package):
            raise ImportError
        return FileFinder(folder, (SourceFileLoader, [".py"]))

    sys.path_hooks.insert(0, sources_only)


if __name__ == "__main__":
    hide_the_binaries()

import aggro  # noqa: E402
from aggro.base.random import Random  # noqa: E402
from aggro.demos.patrol import museum  # noqa: E402
from aggro.demos.shared.player_mover import PlayerMover, player_body  # noqa: E402
from aggro.state.declaration import is_thing  # noqa: E402

OBJECTS = {"drone": museum.DRONE}  # The patrol demo tells this kind by its identity.


def new_mover(level, target):
    """The constructor would also move the target out of any wall."""
    made = PlayerMover.__new__(PlayerMover)
    made._target, made._body = target, player_body(level, target)
    return made


def put_away(scene, path):
    held = {id(scene.world): (0, scene.world)}

    class Pickler(pickle.Pickler):
        def persistent_id(self, value):
            if is_thing(value):
                return held.setdefault(id(value), (len(held), value))[0]
            return None

        def reducer_override(self, value):
            if isinstance(value, PlayerMover):
                return new_mover, (scene.world.level, value._target)
            if isinstance(value, Random):
                return Random, (0,), (None, {"state": value.state})
            return NotImplemented

    with open(f"{path}.scene", "wb") as file:
        Pickler(file).dump(scene)
    aggro.save_state([value for _, value in held.values()], path, objects=OBJECTS, strict=True)


def take_out(path):
    held = aggro.load_state(path, [museum.charge, museum.keep_the_corridor], objects=OBJECTS)

    class Unpickler(pickle.Unpickler):
        def persistent_load(self, number):
            return held[number]

        def find_class(self, module, name):
            return new_mover if name == "new_mover" else super().find_class(module, name)

    with open(f"{path}.scene", "rb") as file:
        return Unpickler(file).load()


def play(scene, steps=50):
    for _ in range(steps):
        scene.update(scene.bot())
    return scene.checksum()


if __name__ == "__main__":
    checksums = []
    for path in map(Path, sys.argv[1:]):
        scene = take_out(path)
        checksums.append(play(scene))
        put_away(scene, path)
    print(json.dumps({"compiled": aggro.compiled, "checksums": checksums}))
