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
from aggro.demos import runner  # noqa: E402
from aggro.demos.patrol import museum  # noqa: E402
from aggro.level.level import space_of  # noqa: E402
from aggro.state.declaration import is_thing  # noqa: E402

OBJECTS = {"drone": museum.DRONE}  # The patrol demo tells this kind by its identity.


def new_runner(level, target):
    made = runner.Runner.__new__(runner.Runner)
    made._target, made._body = target, runner.Body(runner._TURNING, space_of(level))
    made._body.mask = int(runner.Layer.SOLID) | runner.EDGE
    made._body.resize(*[target.size.x / 2] * 3)
    return made


def put_away(scene, path):
    held = {id(scene.world): (0, scene.world)}

    class Pickler(pickle.Pickler):
        def persistent_id(self, value):
            if value is space_of(scene.world.level).cells:  # The scenery is drawn from them.
                return "cells"
            if is_thing(value):
                return held.setdefault(id(value), (len(held), value))[0]
            return None

        def reducer_override(self, value):
            if isinstance(value, runner.Runner):
                return new_runner, (scene.world.level, value._target)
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
            return space_of(held[0].level).cells if number == "cells" else held[number]

        def find_class(self, module, name):
            return new_runner if name == "new_runner" else super().find_class(module, name)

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
