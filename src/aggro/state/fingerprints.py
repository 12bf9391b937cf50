"""Telling whether a function's code is what it was when a file was saved, on any Python."""

from __future__ import annotations

import ast
import dis
import linecache
import sys
import warnings
from bisect import bisect_left
from collections.abc import Iterator
from functools import lru_cache
from hashlib import sha256
from types import CodeType
from typing import Any, NamedTuple

from aggro.state.bytecode import JUMPS

_PADDING = ("NOP", "EXTENDED_ARG", "NOT_TAKEN")
_SCOPES = {ast.Lambda: "<lambda>", ast.GeneratorExp: "<genexpr>"}


class Fingerprint(NamedTuple):
    """Digests that leave out line numbers, comments and docstrings."""

    python: str
    instructions: str
    """This is exact, but only on the same version of Python."""
    source: str | None
    outline: str
    """The names, constants and operators that are used, for when the others can't be compared."""

    def likeness(self, other: Fingerprint) -> int:
        """0 if the code differs, and otherwise more for better evidence that it doesn't."""
        if self.source is not None and self.source == other.source:
            return 2
        if self.python == other.python:
            return 2 * (self.instructions == other.instructions)
        return int(None in (self.source, other.source) and self.outline == other.outline)


def fingerprint(code: CodeType) -> Fingerprint:
    return _fingerprint(code, code.co_filename)


@lru_cache(maxsize=1024)
def _fingerprint(code: CodeType, _filename: str) -> Fingerprint:
    python = "{}.{}".format(*sys.version_info)
    return Fingerprint(python, _instructions(code), _source(code), _digest(sorted({*_words(code)})))


def nested_code(code: CodeType) -> Iterator[CodeType]:
    """The code itself, and all that is defined inside it."""
    yield code
    for constant in code.co_consts:
        if type(constant) is CodeType:
            yield from nested_code(constant)


def _digest(value: Any) -> str:
    return sha256(ascii(value).encode()).hexdigest()[:16]


def _instructions(code: CodeType) -> str:
    listing = [each for each in dis.get_instructions(code) if each.opname not in _PADDING]
    offsets = [each.offset for each in listing]
    rows: list[Any] = [code.co_argcount, code.co_kwonlyargcount, code.co_varnames]
    for each in listing:
        if each.opcode in JUMPS:
            rows.append((each.opname, bisect_left(offsets, each.argval)))
        elif each.opcode in dis.hasconst:
            rows.append((each.opname, _constant(code.co_consts[each.arg or 0])))
        else:
            rows.append((each.opname, each.argrepr or each.arg))
    for row in dis.Bytecode(code).exception_entries:  # type: ignore[attr-defined]
        rows.append([bisect_left(offsets, at) for at in (row.start, row.end, row.target)])
    return _digest(rows)


def _constant(value: Any) -> Any:
    if type(value) is CodeType:
        return _instructions(value)
    return sorted(map(ascii, value)) if type(value) is frozenset else value


def _words(code: CodeType) -> Iterator[str]:
    for inner in nested_code(code):
        names = inner.co_names + inner.co_varnames + inner.co_cellvars + inner.co_freevars
        yield from (name for name in names if name != ".0")
        for each in dis.get_instructions(inner):
            if each.opcode in dis.hasconst:
                yield from _literals(inner.co_consts[each.arg or 0])
            elif each.opname == "LOAD_SMALL_INT":
                yield ascii(each.arg)
            elif each.opname in ("BINARY_OP", "COMPARE_OP") and each.argrepr != "[]":
                yield each.argrepr.removeprefix("bool(").removesuffix(")")


def _literals(value: Any) -> Iterator[str]:
    if type(value) is slice:
        value = value.start, value.stop, value.step
    if type(value) in (tuple, frozenset):
        for each in value:
            yield from _literals(each)
    elif type(value) in (int, float, complex, str, bytes):
        yield ascii(value)


def _source(code: CodeType) -> str | None:
    """A digest of the syntax, if the file still holds the source of the code that is running."""
    nodes, compiled = _parse("".join(linecache.getlines(code.co_filename)))
    key = code.co_name, code.co_firstlineno
    if len(nodes.get(key, ())) != 1 or key not in compiled:
        return None
    if _instructions(compiled[key]) != _instructions(code):
        return None
    return _digest(_syntax(nodes[key][0]))


@lru_cache(maxsize=8)
def _parse(text: str) -> tuple[dict[Any, list[ast.AST]], dict[Any, CodeType]]:
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(text)
            module = compile(tree, "<source>", "exec", dont_inherit=True)
    except (SyntaxError, ValueError):
        return {}, {}
    nodes: dict[Any, list[ast.AST]] = {}
    for node in ast.walk(tree):
        if isinstance(node, ast.FunctionDef):
            line = min([node.lineno, *(each.lineno for each in node.decorator_list)])
            nodes.setdefault((node.name, line), []).append(node)
        elif isinstance(node, ast.Lambda | ast.GeneratorExp):
            nodes.setdefault((_SCOPES[type(node)], node.lineno), []).append(node)
    return nodes, {(code.co_name, code.co_firstlineno): code for code in nested_code(module)}


def _syntax(node: Any) -> Any:
    """A tree as lists, without docstrings or the empty fields that later versions add."""
    if isinstance(node, list):
        return [_syntax(each) for each in node if not _says_nothing(each)]
    if not isinstance(node, ast.AST):
        return node
    if isinstance(node, ast.JoinedStr):  # Some versions leave empty strings among its parts.
        return ["f", [_syntax(each) for each in node.values if getattr(each, "value", 0) != ""]]
    fields = [(name, _syntax(value)) for name, value in sorted(ast.iter_fields(node))]
    return [type(node).__name__, [field for field in fields if field[1] not in (None, [])]]


def _says_nothing(node: Any) -> bool:
    return isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
