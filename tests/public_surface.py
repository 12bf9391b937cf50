"""Finds the public API. Run this file to rewrite ``public_api.txt`` beside it.

The API is the ``__all__`` of each of ``MODULES``, the classes in ``HANDED_OUT``, their members, and
the command's flags. A member is public unless its name begins with ``_`` or is in ``INTERNAL``.

Members are read from the source, which both builds ship: a compiled class doesn't keep its
constructor's signature or its attributes' docstrings.
"""

import argparse
import ast
import inspect
import re
import sys
from enum import Enum
from functools import cache
from importlib import import_module
from itertools import zip_longest
from pathlib import Path
from typing import NamedTuple

import aggro
from aggro.cli.main import _parser
from aggro.formats.enemies.schema import schema_text

LIST = Path(__file__).with_name("public_api.txt")
MODULES = [
    "aggro",
    "aggro.brain.why",
    "aggro.classics",
    "aggro.formats.enemies",
    "aggro.formats.maps",
    "aggro.testing",
    "aggro.tools.canvas",
    "aggro.tools.checker",
]
# Public members return these. Their own members are public, but where they live is not.
HANDED_OUT = {"aggro.base.random": ["Random"], "aggro.kinds.walker_view": ["Ray", "WalkerView"]}
# The declarations that saving reads, and what compiled modules need of the generator.
INTERNAL = {"Random.bits", "Random.state"}
# aggro makes these, so their constructors are not public.
MADE_BY_AGGRO = {"Enemy", "Intent", "Random", "Ray", "Target", "WalkerView", "WaveRunner"}
# The special methods that a user's code can lean on. Python's manual is their documentation.
SPECIAL = re.compile(r"__(r?(add|sub|mul|truediv)|neg|len|iter|getitem|contains|bool|enter|exit)__")


class Entry(NamedTuple):
    name: str
    shape: str
    doc: str | None
    owner: type | None = None


def exported():
    """Each public object, with its name."""
    for path in MODULES:
        module = import_module(path)
        for name in sorted(module.__all__):
            yield f"{path}.{name}", getattr(module, name)
    for path, names in HANDED_OUT.items():
        for name in names:
            yield name, getattr(import_module(path), name)


def entries():
    first_names = {}
    classes = [thing for _, thing in exported() if isinstance(thing, type)]
    for name, thing in exported():
        if not (isinstance(thing, type) or inspect.isfunction(thing)):
            yield Entry(name, "", _constant_doc(name, thing))
        elif first_names.setdefault(thing, name) != name:
            yield Entry(name, f" is {first_names[thing]}", thing.__doc__)
        elif isinstance(thing, type):
            yield from _class_entries(name, thing, classes)
        else:
            yield Entry(name, _signature(_definition(thing), thing), thing.__doc__)


def _constant_doc(name, value):
    """The docstring under it, or else that of its enum, or of a module of nothing but constants."""
    path, _, short = name.rpartition(".")
    if isinstance(value, Enum):
        return type(value).__doc__
    if isinstance(value, Path):
        return sys.modules[path].__doc__
    return next((doc for found, _, doc in _assignments(_tree(path).body) if found == short), None)


def _class_entries(name, kind, classes):
    """What it inherits from a public class is listed there, and the rest is listed here."""
    bases = [base for base in kind.__mro__[1:] if base in classes or not _is_ours(base)]
    nearest = bases[0]
    own = [each for each in kind.__mro__ if _is_ours(each) and each not in nearest.__mro__]
    said = " ".join(ast.get_docstring(_definition(each)) or "" for each in own)
    parent = "" if nearest is object else f" extends {nearest.__name__}"
    yield Entry(name, _constructor(kind) + parent, ast.get_docstring(_definition(kind)))
    members = {}
    for each in reversed(own):
        for member, shape, doc in _members(each):
            if SPECIAL.fullmatch(member):
                doc = "A special method."
            elif hasattr(nearest, member) and each.__name__ in ("BuiltIn", "SightShape"):
                continue  # Each of a large family would repeat what its public base says.
            elif member.startswith("_") or INTERNAL & {member, f"{each.__name__}.{member}"}:
                continue
            elif f"``{member}``" in said and not shape.startswith("("):
                doc = doc or said  # A class's docstring may tell of its fields.
            members[member] = Entry(
                f"{name}.{member}", shape, doc or _inherited(kind, member), kind
            )
    yield from sorted(members.values())


def _inherited(kind, member):
    bases = filter(_is_ours, kind.__mro__)
    return next(
        (doc for b in bases for name, _, doc in _members(b) if name == member and doc), None
    )


def _constructor(kind):
    if kind.__name__ in MADE_BY_AGGRO or issubclass(kind, Enum):
        return ""
    for each in filter(_is_ours, kind.__mro__):
        for node in _definition(each).body:
            if isinstance(node, ast.FunctionDef) and node.name in ("__init__", "__new__"):
                return _signature(node, each).partition(" -> ")[0]
        if "__init__" in vars(each) or "_fields" in vars(each):  # A dataclass or a named tuple.
            made = inspect.signature(each)
            bare = [p.replace(annotation=p.empty) for p in made.parameters.values()]
            return str(made.replace(parameters=bare, return_annotation=made.empty))
    return ""


@cache
def _members(kind):
    """The name, shape and docstring of all that a class's own body defines."""
    body = _definition(kind).body
    found = {}
    for node in body:
        if isinstance(node, ast.FunctionDef) and node.name == "__init__":
            found |= {name: (shape, doc) for name, shape, doc in _assignments(node.body, "self.")}
    for name, shape, doc in _assignments(body):
        is_member = issubclass(kind, Enum) and name in kind.__members__
        found[name] = (f" = {kind[name].value}" if is_member else shape, doc)
    for node in body:
        if not isinstance(node, ast.FunctionDef):
            continue
        marks, doc = [ast.unparse(mark) for mark in node.decorator_list], ast.get_docstring(node)
        if f"{node.name}.setter" in marks:
            shape, doc = found[node.name]
            found[node.name] = (shape.removesuffix(", read-only"), doc)
        elif "property" in marks:
            found[node.name] = (f": {ast.unparse(node.returns)}, read-only", doc)
        else:
            found[node.name] = (
                _signature(node, kind) + ", on the class" * ("classmethod" in marks),
                doc,
            )
    return [(name, *rest) for name, rest in found.items()]


def _assignments(body, prefix=""):
    for node, below in zip_longest(body, body[1:]):
        is_doc = isinstance(below, ast.Expr) and isinstance(below.value, ast.Constant)
        is_typed = isinstance(node, ast.AnnAssign)
        for target in [node.target] if is_typed else getattr(node, "targets", ()):
            for text in map(ast.unparse, getattr(target, "elts", [target])):
                if text.startswith(prefix) and text.removeprefix(prefix).isidentifier():
                    shape = f": {ast.unparse(node.annotation)}" if is_typed else ""
                    yield text.removeprefix(prefix), shape, below.value.value if is_doc else None


def _signature(function, owner):
    """A default that is a named constant is shown as its value, so that a change to it shows."""
    arguments = ast.parse(ast.unparse(function)).body[0].args
    names = vars(sys.modules[owner.__module__])
    for defaults in arguments.defaults, arguments.kw_defaults:
        for index, default in enumerate(defaults):
            if isinstance(default, ast.Name):
                defaults[index] = ast.Name(repr(names[default.id]))
    if isinstance(owner, type):
        del (arguments.posonlyargs or arguments.args)[0]
    return f"({ast.unparse(arguments)}) -> {ast.unparse(function.returns)}"


def _is_ours(kind):
    return kind.__module__.startswith("aggro.")


def _definition(thing):
    body = _tree(thing.__module__).body
    return next(node for node in body if getattr(node, "name", None) == thing.__name__)


@cache
def _tree(module):
    path = Path(aggro.__file__).parents[1].joinpath(*module.split("."))
    source = path / "__init__.py" if path.is_dir() else path.with_suffix(".py")
    return ast.parse(source.read_text("utf-8"))


def flags(parser=None):
    """Each argument of each command. They aren't read from --help, which varies with Python."""
    parser = parser or _parser()
    for action in parser._actions:
        if isinstance(action, argparse._SubParsersAction):
            for _, command in sorted(action.choices.items()):
                yield from flags(command)
        elif action.dest != "help":
            shape = "/".join(action.option_strings) or f"<{action.dest}>"
            if action.choices:
                shape += f" {{{','.join(map(str, action.choices))}}}"
            elif action.option_strings and action.nargs != 0:
                shape += " VALUE"
            shape += f" nargs={action.nargs}" if action.nargs else ""
            shape += " repeats" if isinstance(action, argparse._AppendAction) else ""
            if action.nargs != 0 and action.default is not None:
                shape += f" = {action.default!r}"
            (group,) = (each for each in parser._action_groups if action in each._group_actions)
            yield Entry(f"$ {parser.prog} ", shape, action.help or group.description)


def listing():
    head = "# The public API. To change it on purpose, run: python tests/public_surface.py"
    return [head, *(entry.name + entry.shape for entry in [*entries(), *flags()])]


if __name__ == "__main__":
    LIST.write_text("\n".join(listing()) + "\n", "utf-8", newline="\n")
    schema = Path(aggro.__file__).parent / "formats/enemies.schema.json"
    schema.write_text(schema_text(), "utf-8", newline="\n")
