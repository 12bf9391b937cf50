"""Give wrong types and wild numbers to every parameter of every public call.

Each call is first made with sound arguments, and then with one of them replaced. Whatever it
makes is put to work in a world. The calls happen in a child process with limits on its time and
memory, and a crash or a hang is a failure. So is a world that can't go on afterwards.

Usage: python tests/wild.py [--every N] [--errors] [PART_OF_A_NAME]

--every N tries one value in N on each parameter. --errors lists what isn't an AggroError.
"""

import argparse
import ast
import inspect
import mmap
import os
import resource
import signal
import sys
import tempfile
import warnings
from pathlib import Path

from wild_calls import (
    ALWAYS_REFUSED,
    LONG_WHEN_ASKED,
    OWNERS,
    Game,
    publics,
    put_to_work,
    sound_arguments,
)

import aggro

CPU_SECONDS, MEMORY = 10 if aggro.compiled else 60, 3 << 30
NAN, INF = float("nan"), float("inf")


def values(game):
    loop = []
    loop.append(loop)
    return [
        None, True, "", "x", "\0", b"x", -1, 0, 0.5, 10**9, -(10**9), 2**31, 2**63, 10**400, 1e-320,
        1e-9, 1e308, NAN, INF, -INF, 1j, (), [None], (1,), (NAN, NAN), (4e8, -4e8), (1e-320, 0),
        (1, 2, 3), (0, 0, 1e9, 1e9), [(0, 0), (9e8, 0), (0, 9e8)], [[]], {}, {"x": None}, loop,
        object(), int, lambda *_: None, game.level, game.world, game.enemy, game.kind,
    ]  # fmt: skip


def parameters(function):
    """Each parameter's name, whether it is needed, and whether it is a ``*``."""
    if isinstance(function, type) and not hasattr(function.__init__, "__code__"):
        found = _read_from_source(function)
        if found is not None:
            return found
    return [
        (each.name, each.default is each.empty, each.kind is each.VAR_POSITIONAL)
        for each in inspect.signature(function).parameters.values()
        if each.kind is not each.VAR_KEYWORD or function.__name__ == "set"
    ]


def _read_from_source(kind):
    """A compiled class doesn't tell its signature."""
    module = Path(sys.modules[kind.__module__].__file__)
    tree = ast.parse(module.with_name(module.name.split(".")[0] + ".py").read_text("utf-8"))
    for node in ast.walk(tree):
        if isinstance(node, ast.ClassDef) and node.name == kind.__name__:
            for each in node.body:
                if getattr(each, "name", "") == "__init__":
                    plain, defaults = each.args.args[1:], each.args.defaults
                    needed = [at < len(plain) - len(defaults) for at in range(len(plain))]
                    needed += [default is None for default in each.args.kw_defaults]
                    names = [arg.arg for arg in plain + each.args.kwonlyargs]
                    return [(name, need, False) for name, need in zip(names, needed, strict=True)]
            return [] if kind.__base__ is object else None
    return None


def calls():
    """A name for each public call, and how to get it from a game."""
    for name, thing in publics().items():
        yield name, lambda game, thing=thing: thing
    sample = Game()
    for owner in OWNERS:
        kind = type(getattr(sample, owner))
        for name in (name for name in dir(kind) if name[0] != "_" and not hasattr(tuple, name)):
            if callable(getattr(kind, name)):
                yield f"{owner}.{name}", lambda game, a=owner, b=name: getattr(getattr(game, a), b)
            elif inspect.isdatadescriptor(inspect.getattr_static(kind, name)):
                yield f"{owner}.{name}=", lambda game, a=owner, b=name: _setter(getattr(game, a), b)


def _setter(owner, name):
    def assign(value=...):
        if value is not ...:
            setattr(owner, name, value)
        return getattr(owner, name)

    return assign


def cases(part, every):
    sample, turn = Game(), 0
    for name, get in calls():
        if part in name and _is_callable_from_outside(name, get(sample)):
            yield name, get, None, None
            for parameter, _, _ in parameters(get(sample)):
                turn += 7
                for number in range(turn % every, len(values(sample)), every):
                    yield name, get, parameter, number


def _is_callable_from_outside(name, function):
    if name.endswith("="):
        try:
            function(function())
        except AttributeError:
            return False  # It is read-only.
    return True


def attempt(name, get, parameter, number):
    """Returns a complaint if the error is no AggroError. Raises if the case is a failure."""
    game = Game()
    function = get(game)
    wanted = parameters(function)
    given = sound_arguments(game, name, [each for each, needed, _ in wanted if needed])
    complaint = None
    if parameter is not None:
        wild = values(game)[number]
        if (name, parameter) in LONG_WHEN_ASKED and wild == 10**9:
            return None
        given[parameter] = wild
    if name.partition(".")[2] in ("face", "move", "move_to"):
        function = game.from_inside(*name.split("."))
    stars = [given.pop(each) for each, _, is_star in wanted if is_star]
    try:
        put_to_work(game, function(*stars, **given))
    except Exception as error:
        if isinstance(error, MemoryError) or (parameter is None and name not in ALWAYS_REFUSED):
            raise
        if not isinstance(error, aggro.AggroError | AssertionError):
            complaint = f"{type(error).__name__}: {error}"
    game.go_on()
    return complaint


def describe(name, _, parameter, number):
    value = "" if parameter is None else f"{parameter}={values(Game())[number]!r:.40}"
    return f"{name}({value})"


def work(todo, first, progress, lists_errors):
    resource.setrlimit(resource.RLIMIT_AS, (MEMORY, MEMORY))
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    for index in range(first, len(todo)):
        progress[:] = index.to_bytes(8)
        signal.setitimer(signal.ITIMER_VIRTUAL, CPU_SECONDS)  # Unhandled, it ends the process.
        try:
            complaint = attempt(*todo[index])
        except BaseException as error:
            print(f"{describe(*todo[index])} raised {error!r:.200}", flush=True)
            os._exit(1)
        if complaint and lists_errors:
            print(f"note: {describe(*todo[index])}: {complaint:.100}", flush=True)
    os._exit(0)


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("part", nargs="?", default="")
    parser.add_argument("--every", type=int, default=1)
    parser.add_argument("--errors", action="store_true")
    arguments = parser.parse_args()
    warnings.simplefilter("ignore")
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        todo = list(cases(arguments.part, arguments.every))
        progress, first, failures = mmap.mmap(-1, 8), 0, 0
        while first < len(todo):
            if not (child := os.fork()):
                work(todo, first, progress, arguments.errors)
            status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
            if not status:
                break
            first, failures = int.from_bytes(progress[:]) + 1, failures + 1
            if status < 0:
                fate = "hung" if status == -signal.SIGVTALRM else f"crashed with signal {-status}"
                print(describe(*todo[first - 1]), fate, flush=True)
    count = len({name for name, *_ in todo})
    print(f"{failures} failures in {len(todo)} cases of {count} calls, compiled={aggro.compiled}")
    return int(failures > 0)


if __name__ == "__main__":
    sys.exit(main())
