"""Whether a condition can ever be the first of several to hold.

It tries every case that matters: each flag both ways, and each number at, between and beyond the
constants that it is compared with. Anything that it can't analyze may have any value, so an
answer of "never" is certain.
"""

from __future__ import annotations

import ast
import operator
from collections.abc import Callable, Mapping, Sequence
from itertools import pairwise, product
from math import prod
from typing import Any

from aggro.brain.conditions import FLAGS, parse

_MOST_CASES = 2_000
_COMPARISONS: dict[type, Callable[[float, float], bool]] = {
    ast.Lt: operator.lt, ast.LtE: operator.le, ast.Gt: operator.gt, ast.GtE: operator.ge,
    ast.Eq: operator.eq, ast.NotEq: operator.ne,
}  # fmt: skip
_NEVER_NEGATIVE = ("distance", "gap", "elapsed", "unseen", "strayed")
_Case = Mapping[str, float]
_Value = Callable[[_Case], float]


class Formula:
    """A condition over named unknowns. ``known`` gives the facts that never change."""

    def __init__(self, condition: Any, known: _Case) -> None:
        self._known = {"true": 1.0, "false": 0.0, **known}
        self.unknowns: dict[str, set[float]] = {}  # Each with the constants that matter to it.
        self.holds: _Value
        if isinstance(condition, str):
            self.holds = self._truth(parse(condition))
        elif callable(condition):  # It may answer differently each time that it is asked.
            self.holds = self._unknown(f"function {id(self)}", 0.0)
        else:
            self.holds = lambda _: condition

    def _unknown(self, name: str, constant: float) -> _Value:
        self.unknowns.setdefault(name, set()).add(constant)
        return operator.itemgetter(name)

    def _truth(self, node: ast.expr) -> _Value:
        match node:
            case ast.BoolOp(op=op, values=values):
                parts, join = [*map(self._truth, values)], all if isinstance(op, ast.And) else any
                return lambda case: join(part(case) for part in parts)
            case ast.UnaryOp(op=ast.Not(), operand=operand):
                part = self._truth(operand)
                return lambda case: not part(case)
            case ast.Compare(left=left, ops=ops, comparators=rest):
                sides = pairwise([left, *rest])
                links = [self._compare(a, op, b) for op, (a, b) in zip(ops, sides, strict=True)]
                return lambda case: all(link(case) for link in links)
        return self._compare(node, ast.NotEq(), ast.Constant(0))

    def _compare(self, left: ast.expr, op: ast.cmpop, right: ast.expr) -> _Value:
        test, a, b = _COMPARISONS[type(op)], self._constant(left), self._constant(right)
        if a is not None and b is not None:
            return lambda _: test(a, b)
        if b is not None:
            value = self._unknown(ast.unparse(left), b)
            return lambda case: test(value(case), b)
        if a is not None:
            value = self._unknown(ast.unparse(right), a)
            return lambda case: test(a, value(case))
        return self._unknown(ast.unparse(ast.Compare(left, [op], [right])), 0.0)

    def _constant(self, node: ast.expr) -> float | None:
        match node:
            case ast.Constant(value=int() | float() as number):
                return float(number)
            case ast.Name(id=name):
                return self._known.get(name)
        return None


def can_win(formula: Formula, earlier: Sequence[Formula]) -> bool:
    """Whether it can hold while none of the earlier ones does."""
    related = [each for each in earlier if each.unknowns.keys() <= formula.unknowns.keys()]
    for rivals in (earlier, related):  # Leaving some out can only make it seem more possible.
        marks: dict[str, set[float]] = {}
        for each in (formula, *rivals):
            for name, constants in each.unknowns.items():
                marks.setdefault(name, set()).update(constants)
        values = [_cases(name, constants) for name, constants in marks.items()]
        if prod(map(len, values)) <= _MOST_CASES:
            cases = (dict(zip(marks, each, strict=True)) for each in product(*values))
            return any(formula.holds(c) and not any(r.holds(c) for r in rivals) for c in cases)
    return True


def _cases(name: str, constants: set[float]) -> list[float]:
    if name in FLAGS:
        return [0.0, 1.0]
    marks = sorted(constants)
    values = [marks[0] - 1, *marks, *((a + b) / 2 for a, b in pairwise(marks)), marks[-1] + 1]
    return [max(value, 0.0) for value in values] if name in _NEVER_NEGATIVE else values
