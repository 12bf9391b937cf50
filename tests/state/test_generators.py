"""A paused generator, written and made again, does what it would have done if left alone."""

# ruff: noqa: UP028 (A for loop and a yield from are paused in different ways.)

import contextlib
import functools
import gc
import itertools
import json
import linecache
import os
import random
import shutil
import subprocess
import sys
import traceback
import weakref
from collections import deque
from pathlib import Path

import pytest

from aggro.base.errors import AggroError
from aggro.state import generators
from aggro.state.containers import CONTAINERS
from aggro.state.encoding import Decoder, Encoder, Refusal
from aggro.state.generators import abandon
from aggro.state.scopes import ScriptChanged
from aggro.state.scripts import SCRIPT_CODECS, script_scope

CODECS = (*SCRIPT_CODECS, *CONTAINERS)
LOG = []
SCRIPTS = {}


class Pointing(Encoder):
    in_memory = True

    def foreign(self, value):
        return {"$pointer": lambda: value}


def save(value, function, in_memory=False, roots=None):
    encoder = (Pointing if in_memory else Encoder)(CODECS)
    with script_scope(encoder, function, roots=roots):
        saved = encoder.finish(encoder.encode(value))
    return saved if in_memory else json.loads(json.dumps(saved, allow_nan=False))


def load(saved, function, roots=None):
    decoder = Decoder(CODECS, saved[1])
    decoder.readers["pointer"] = lambda _, pointer: pointer()
    with script_scope(decoder, function, roots=roots):
        return decoder.decode(saved[0])


def again(generator, function, in_memory=False):
    saved = save(generator, function, in_memory)
    abandon(generator)
    return load(saved, function)


def play(function, between=lambda generator, step: generator):
    """All that a script yields, returns and logs, when each yield is answered with a number."""
    LOG.clear()
    generator, events = function(3), []
    for step in range(60):
        generator = between(generator, step)
        try:
            events.append(repr(generator.send(step % 4 if step else None)))
        except StopIteration as stop:
            events.append(f"returned {stop.value}")
            break
    generator.close()
    return [*events, repr(LOG)]


def paused(function, steps=1):
    generator = function(3)
    for _ in range(steps):
        next(generator)
    return generator


def script(function):
    SCRIPTS[function.__name__] = function
    return function


@script
def plain(n, *rest, flag=True, **more):
    a = yield n
    if a > 5:
        late = 1
    b = yield a, rest, flag, more
    del a
    yield b, "a" in locals(), "late" in locals()
    try:
        yield late
    except UnboundLocalError:
        return "unbound"


@script
def sequences(n):
    for items in ([1, 2], (3, 4), "ab", "éü", b"xy", deque([5, 6])):
        for item in items:
            yield item
        for item in reversed(items):
            yield item
    for index in range(10, n, -3):
        yield index
    growing = [1]
    for item in growing:
        if item < 4:
            growing.append(item + 1)
        yield item


@script
def mappings(n):
    table = {"a": 1, "b": 2, "c": 3}
    keys = table.keys()
    for key, value in table.items():
        table["c"] += yield key, value
    for value in reversed(table.values()):
        yield value
    table["d"] = 0
    for key in keys:
        yield key
    for item in {8, 1, 16, n}:
        yield item


@script
def wrappers(n):
    for index, (a, b) in enumerate(zip("abc", range(n), strict=True), 5):
        yield index, a, b
    for item in map(lambda x: x * n, filter(None, [0, 1, 2])):  # noqa: C417
        yield item
    yield from (x * y for x in range(n) for y in (1, 2) if x)


@script
def endless(n):
    counts, halves, turn = itertools.count(n), itertools.count(0.5, 2), itertools.cycle("abc")
    same = itertools.repeat([n])
    for item in itertools.chain([1, 2], itertools.repeat(7, 2), "wxyz"):
        yield item, next(counts), next(halves), next(turn), next(same)
    for item in itertools.chain.from_iterable([x, x] for x in "ab"):
        yield item


class Tally:
    def __init__(self):
        self.total = 0

    def __enter__(self):
        return self

    def __exit__(self, *_):
        LOG.append(("exit", self.total))

    def add(self, *amounts):
        self.total += sum(amounts)
        return self.total

    def count(self, n):
        for index in range(n):
            yield self.add(index)


@script
def expressions(n):
    items, words = [], {"join": "-".join}
    items.append(max(1, (yield "a"), (yield "b"), key=abs))
    items.extend([n, *items, (yield "c"), items.count((yield "d"))])
    if (yield "e") and (yield "f") or (yield "g"):  # noqa: RUF021
        items[0] += yield "h"
    yield f"{n}:{(yield 'i')}", {n, (yield "j")}, {n: 1, (yield "k"): 2}
    yield words["join"](["x", str((yield "l"))]), dict(**words, a=(yield "m"))["a"]
    yield 0 < (yield "n") < (yield "o"), items[1 : (yield "p")], functools.reduce(max, [(yield)])
    yield sum(x * n for x in [(yield "r")])
    while (yield "q"):
        items.append(n)
    return items


@script
def closures(n):
    total = 0

    def add(amount=1, *, times=2):
        nonlocal total
        total += amount * times

    def even(k):
        return k == 0 or odd(k - 1)

    def odd(k):
        return k != 0 and even(k - 1)

    def factorial(k):
        return k * factorial(k - 1) if k else 1

    def inner():
        add((yield total))
        yield later

    alias, bump, scale = add, functools.partial(add, times=5), 2
    for index in range(n):
        add((yield total, even(index), factorial(index), alias is add))
        bump()
        yield [scale * each for each in range(index)]
    later = "set"
    yield from inner()
    return total


def child(n):
    try:
        for index in range(n):
            LOG.append((yield index))
    finally:
        LOG.append("child ends")
    return n


def other(n):
    return (yield from child(n)) + 1


CHILDREN = [child, other]


@script
def nested(n):
    yield (yield from other(n))
    for item in child(2):
        yield item
    for each in CHILDREN:
        yield from each(1)
    held = child(2)
    yield from held
    yield list(held)
    yield from ()


class Hit(Exception):
    def __init__(self, amount):
        super().__init__(f"hit for {amount}")
        self.amount = amount


@script
def handlers(n):
    for index in range(4):
        try:
            try:
                yield "body"
                if index == 0:
                    raise KeyError(index)
                if index == 1:
                    continue
                if index == 3:
                    break
            except KeyError as error:
                yield error.args, sys.exception() is error
                try:
                    raise ValueError("inner")
                except ValueError:
                    yield repr(sys.exception())
                yield repr(sys.exception())
                raise
            finally:
                yield "finally"
                LOG.append(index)
        except LookupError:
            yield "outer"
        yield repr(sys.exception())
    try:
        return n
    finally:
        yield "last"


@contextlib.contextmanager
def shield(name):
    LOG.append(f"{name} up")
    try:
        yield name
    finally:
        LOG.append(f"{name} down")


@script
def blocks(n):
    with shield("a") as name, contextlib.suppress(KeyError):
        for index in range(n):
            with shield(index):
                yield name
        raise KeyError
    yield "out"


@script
def links(n):
    log, note = LOG, LOG.append
    for index in range(n):
        log.append((yield log is LOG))
        note(index)


def logged(function):
    @functools.wraps(function)
    def wrapper(n):
        LOG.append("start")
        return (yield from function(n))

    return wrapper


class Pattern:
    def __call__(self, n):
        yield from self.volley(n)

    def volley(self, n):
        yield from child(n)
        yield self is SCRIPTS["object"]


SCRIPTS["lambda"] = lambda n: other(n + 1)
SCRIPTS["partial"] = functools.partial(plain, flag=False, extra=[1])
SCRIPTS["decorated"] = logged(other)
SCRIPTS["object"] = Pattern()
SCRIPTS["method"] = SCRIPTS["object"].volley


def objects(n):
    with Tally() as tally:
        yield tally.add(1, (yield "a"))
        yield from tally.count(n)
        try:
            raise Hit(n)
        except Hit as hit:
            yield
            yield hit.amount, str(hit)


def sliced(n):
    for item in itertools.islice(itertools.count(), 1, 9, n):
        yield item, n


@pytest.mark.parametrize("in_memory", [False, True])
@pytest.mark.parametrize("name", SCRIPTS)
def test_a_script_made_again_at_every_step_does_the_same(name, in_memory):
    function = SCRIPTS[name]
    assert play(function, lambda each, _: again(each, function, in_memory)) == play(function)


@pytest.mark.parametrize("name", SCRIPTS)
def test_saving_leaves_a_script_as_it_was(name):
    function = SCRIPTS[name]
    assert play(function, lambda each, _: save(each, function) and each) == play(function)


def test_a_file_keeps_objects_of_classes_that_the_script_names():
    assert play(objects, lambda each, _: again(each, objects)) == play(objects)


def test_an_islice_is_kept_where_python_shows_its_place():
    if sys.version_info < (3, 14):
        assert play(sliced, lambda each, _: again(each, sliced)) == play(sliced)
    else:
        with pytest.raises(Refusal, match="islice"):
            save(paused(sliced), sliced)


def test_the_method_works_on_this_python():
    assert generators.is_checked()


def test_a_script_starts_again_where_the_method_does_not_work(monkeypatch):
    saved = save(paused(plain), plain)
    monkeypatch.setattr(generators, "is_checked", lambda: False)
    for each in (saved, save(paused(plain), plain)):
        with pytest.raises(ScriptChanged, match="version of Python"):
            load(each, plain)


def test_a_finished_generator_stays_finished():
    generator = child(0)
    list(generator)
    assert list(again(generator, child)) == []


def test_close_and_throw_work_and_the_traceback_has_the_right_line():
    def lines(generator):
        with pytest.raises(KeyError) as caught:
            generator.throw(KeyError())
        return [(row.name, row.lineno) for row in traceback.extract_tb(caught.tb)]

    assert lines(again(paused(other), other)) == lines(paused(other))
    generator = again(paused(other), other)
    LOG.clear()
    generator.close()
    assert LOG == ["child ends"]


@pytest.mark.parametrize("function", [nested, handlers, blocks])
@pytest.mark.parametrize("steps", range(1, 5))
def test_an_abandoned_script_runs_nothing_and_is_freed(function, steps):
    generator = paused(function, steps)
    copy = again(generator, function)
    abandon(copy)
    gone = weakref.ref(generator), weakref.ref(copy)
    LOG.clear()
    del generator, copy
    assert [each() for each in gone] == [None, None]
    gc.collect()
    assert LOG == []


def test_rolling_back_leaks_nothing():
    generator, counts = paused(blocks), []
    for _ in range(2):
        for _ in range(100):
            generator = again(generator, blocks, in_memory=True)
        gc.collect()
        counts.append(len(gc.get_objects()))
    assert counts[1] - counts[0] < 50
    generator.close()


@pytest.mark.parametrize("in_memory", [False, True])
def test_roots_and_outer_variables_stay_the_games(in_memory):
    data, calls, outer = {"bag": []}, 0, []

    def thief(data):
        nonlocal calls
        bag, mine, theirs = data["bag"], [], outer
        yield
        calls += 1
        for each in (bag, mine, theirs):
            each.append(1)
        yield mine

    generator = thief(data)
    next(generator)
    saved = save(generator, thief, in_memory, roots={"data": data})
    for turn in (1, 2):
        new = {"bag": []}
        assert next(load(saved, thief, roots={"data": new})) == [1]
        assert (new, calls, outer) == ({"bag": [1]}, turn, [1] * turn)


@pytest.mark.parametrize("in_memory", [False, True])
def test_a_yielded_function_shares_the_scripts_variables(in_memory):
    def outer(n):
        def inner(_):
            nonlocal n
            yield
            n += 1
            yield

        yield inner
        yield n

    generator = outer(3)
    inner = next(generator)
    encoder = (Pointing if in_memory else Encoder)(CODECS)
    with script_scope(encoder, outer):
        data = encoder.each([generator, inner])
        with script_scope(encoder, inner):
            data.append(encoder.encode(paused(inner)))
    generator, _, running = load(encoder.finish(data), outer)
    next(running)
    assert next(generator) == 4


def test_a_local_that_cannot_be_kept_is_named():
    def reader(_):
        with open(__file__) as notes:
            yield notes

    with pytest.raises(Refusal, match=r"script reader\)'s local notes is .*TextIOWrapper"):
        save(paused(reader), reader)


def test_a_generator_that_the_script_does_not_name_is_refused_in_a_file_only():
    def runner(function):
        yield from function(2)

    generator = runner(sequences)
    next(generator)
    assert next(load(save(generator, runner, in_memory=True), runner)) == 2
    with pytest.raises(Refusal, match="function"):
        save(generator, runner)


def test_a_running_script_is_refused():
    def eager():
        yield generators.read(generator)

    generator = eager()
    with pytest.raises(ValueError, match="it is running"):
        next(generator)


SOURCE = """
def boss(n):
    for index in range(n):
        yield index * 2
"""


@pytest.mark.parametrize("has_source", [False, True])
@pytest.mark.parametrize(
    ("old", "new", "is_change"),
    [
        ("def", "# A comment.\n\n\ndef", False),
        ("(n):\n    for", '(n):\n    """Words."""\n    # More.\n    for', False),
        ("* 2", "* 3", True),
        ("* 2", "+ 2", True),
        ("index * 2", "2 * index", True),
        ("def boss", "def renamed(n):\n    yield\nboss = renamed\ndef unused", True),
    ],
)
def test_only_an_edit_of_the_code_is_a_change(tmp_path, has_source, old, new, is_change):
    def define(name, text):
        if has_source:
            (tmp_path / name).write_text(text)
        exec(compile(text, str(tmp_path / name), "exec"), space := {"__name__": name})
        return space["boss"]

    before, after = define("before", SOURCE), define("after", SOURCE.replace(old, new))
    saved = save(paused(before), before)
    if is_change:
        with pytest.raises(ScriptChanged) as caught:
            load(saved, after)
        assert caught.value.name == after.__name__
    else:
        assert list(load(saved, after)) == [2, 4]
    linecache.clearcache()


def test_a_load_that_fails_runs_no_finally():
    generator = paused(other)
    saved = save(generator, other)
    saved[0]["$generator"][3][0] = 9
    LOG.clear()
    with pytest.raises(ScriptChanged):
        load(saved, other)
    gc.collect()
    assert LOG == []


def _lists(data):
    if isinstance(data, list) and data:
        yield data
    if isinstance(data, list | dict):
        for each in data.values() if isinstance(data, dict) else data:
            yield from _lists(each)


@pytest.mark.filterwarnings("ignore::pytest.PytestUnraisableExceptionWarning")
@pytest.mark.parametrize("name", ["expressions", "handlers", "wrappers", "closures", "blocks"])
def test_a_damaged_file_never_crashes_python(name):
    function, rng, texts = SCRIPTS[name], random.Random(1), []
    play(function, lambda each, _: texts.append(json.dumps(save(each, function))) or each)
    for _ in range(300):
        saved = json.loads(rng.choice(texts))
        items = rng.choice(list(_lists(saved)))
        at = rng.randrange(len(items))
        items[at : at + 1] = rng.choice([[], [None], [0], [1], [7], ["x"], [[]], [items[at]] * 2])
        with contextlib.suppress(Exception):
            generator = load(saved, function)
            try:
                for _ in range(5):
                    generator.send(1)
            finally:
                abandon(generator)


def test_a_file_cannot_pass_a_comprehension_something_that_is_no_iterator():
    def caller(n):
        act = lambda _: None  # noqa: E731
        yield sum(x for x in [(yield)])
        yield list(act(n))

    saved = save(paused(caller), caller)
    _, _, _, _, values, _, stack, _ = saved[0]["$generator"]
    values[-1][1] = stack[1]
    generator = load(saved, caller)
    generator.send(1)
    with pytest.raises(TypeError, match="not iterable"):
        next(generator)


def test_without_ctypes_an_abandoned_script_still_runs_nothing(monkeypatch):
    monkeypatch.setattr(generators, "_silencer", lambda: None)
    monkeypatch.setattr(generators, "_never_freed", kept := {})
    LOG.clear()
    abandon(paused(other))
    abandon(paused(sequences))
    assert (LOG, len(kept)) == ([], 2)
    kept.clear()


def test_a_part_of_a_script_is_refused_outside_one():
    with pytest.raises(AggroError, match="outside any script"):
        Decoder(CODECS, []).decode(save(paused(plain), plain)[0])


def saves_of_every_step():
    saves = {name: [] for name in SCRIPTS}
    for name, function in SCRIPTS.items():

        def keep(generator, _, name=name, function=function):
            saves[name].append(save(generator, function))
            return generator

        play(function, keep)
    return saves


def check_saves(saves):
    for name, function in SCRIPTS.items():

        def swap(generator, step, name=name, function=function):
            abandon(generator)
            return load(saves[name][step], function)

        assert play(function, swap) == play(function), name


# The other Python may have no pytest, and needs only its decorators.
EXCHANGE = """
import json, linecache, runpy, sys, unittest.mock
sys.modules["pytest"] = unittest.mock.MagicMock()
tests = runpy.run_path(sys.argv[1], run_name=sys.argv[2])
if sys.argv[3] == "False":
    linecache.getlines = lambda *_: []
tests["check_saves"](json.load(sys.stdin))
json.dump(tests["saves_of_every_step"](), sys.stdout)
"""


@pytest.mark.parametrize("has_source", [True, False])
@pytest.mark.parametrize("version", ["3.11", "3.12", "3.13", "3.14"])
def test_a_save_goes_on_under_another_python(version, has_source):
    python = shutil.which(f"python{version}")
    if python is None or subprocess.run([python, "-V"], capture_output=True).returncode:
        pytest.skip(f"There is no python{version} on the PATH.")
    done = subprocess.run(
        [python, "-B", "-c", EXCHANGE, __file__, __name__, str(has_source)],
        input=json.dumps(saves_of_every_step()),
        env=os.environ | {"PYTHONPATH": str(Path(generators.__file__).parents[2])},
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stderr
    check_saves(json.loads(done.stdout))
