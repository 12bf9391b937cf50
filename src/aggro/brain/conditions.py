"""Conditions: a callable, or a small expression that is checked and never run as code."""

from __future__ import annotations

import ast
import re
from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import Any

from aggro.base import checks, flags
from aggro.base.errors import BrainError, show, suggest
from aggro.brain import expressions
from aggro.brain.expressions import AllOf, AnyOf, Arithmetic, Call, Comparison, Constant, Term

Condition = str | Callable[[Any], Any] | bool
# A brain's parameters with their first values. A trigger's is None.
Scope = Mapping[str, Any]

FLAGS = {
    "sees_target": flags.SEES,
    "remembers_target": flags.REMEMBERS,
    "alerted": flags.ALERTED,
    "suspicious": flags.SUSPICIOUS,
    "informed": flags.INFORMED,
    "leashed": flags.LEASHED,
    "has_route": flags.HAS_ROUTE,
    "attacking": flags.ATTACKING,
    "done": flags.FINISHED,
    "failed": flags.FAULTED,
}
FACTS = (*FLAGS, *expressions.NUMBERS, "true", "false")

_LONGEST = 400
_DEEPEST = 64  # Far below the depth at which walking it would overflow the stack.
_COMPARISONS = {
    ast.Lt: "<",
    ast.LtE: "<=",
    ast.Gt: ">",
    ast.GtE: ">=",
    ast.Eq: "==",
    ast.NotEq: "!=",
}
_SIGNS = {ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/"}


def as_condition(name: str, value: Any) -> Any:
    """Check its form. Its names are checked later, by the brain that knows its parameters."""
    if isinstance(value, str):
        parse(value)
    elif not (callable(value) or isinstance(value, bool)):
        raise BrainError(
            f"{name} must be an expression in quotes or a function, not {show(value)}."
        )
    return value


def lower_condition(condition: Condition, scope: Scope) -> Term:
    if isinstance(condition, str):
        return Lowering(condition, scope).term(parse(condition))
    return Call(condition) if callable(condition) else Constant(float(condition))


def lower_score(score: Any, scope: Scope) -> Callable[[Any, Any], float]:
    """A function that gives the value of a score, which is an expression, function or number."""
    if callable(score):
        return lambda me, _: float(checks.number("A score", score(me.actor)))
    if isinstance(score, str):
        return lower_condition(score, scope).value
    return Constant(score).value


def names_in(condition: Condition) -> set[str]:
    if not isinstance(condition, str):
        return set()
    return set(_names_in(condition))


@lru_cache(maxsize=1024)
def _names_in(text: str) -> frozenset[str]:
    return frozenset(node.id for node in ast.walk(parse(text)) if isinstance(node, ast.Name))


def in_words(when: Any) -> str:
    """A condition or a timer, as ``why`` and a diagram show it."""
    if isinstance(when, str):
        return _tidied(when) or "always"
    if isinstance(when, bool):
        return "always" if when else "never"
    if not callable(when):
        return f"after {when:g} s"
    name = getattr(when, "__name__", None) or type(when).__name__
    if name == "<lambda>" and hasattr(when, "__code__"):
        return f"the lambda at line {when.__code__.co_firstlineno}"
    return f"{name}()"


def _tidied(text: str) -> str:
    """On one line, with 12.0 as 12 and 14.399999999999999 as 14.4."""
    decimal = r"(?<![\w.])\d+\.\d+(?![\w.])"
    return re.sub(decimal, lambda found: f"{float(found[0]):.9g}", " ".join(text.split()))


@lru_cache(maxsize=1024)  # A kind's first spawn reads its conditions again, within a frame.
def parse(text: str) -> ast.expr:
    if len(text) > _LONGEST:
        raise BrainError(f"The condition {show(text)} is too long. Use a function instead.")
    try:
        tree = ast.parse(" ".join(text.split()) or "True", mode="eval").body
    except (SyntaxError, ValueError, MemoryError, RecursionError) as error:
        reason = getattr(error, "msg", "it is too complex")
        raise BrainError(f"The condition {text!r} can't be read: {reason}.") from None
    if len(text) > _DEEPEST and _depth(tree) > _DEEPEST:
        raise BrainError(f"The condition {show(text)} nests too deeply. Use a function instead.")
    return tree


def _depth(tree: ast.AST) -> int:
    depth, nodes = 0, [tree]
    while nodes := [child for node in nodes for child in ast.iter_child_nodes(node)]:
        depth += 1
    return depth


class Lowering:
    """Turns the syntax tree of a condition into terms that can be run."""

    def __init__(self, text: str, scope: Scope) -> None:
        self.text, self.scope = text, scope

    def term(self, node: ast.expr) -> Term:
        match node:
            case ast.Constant(value=int() | float() as number):
                return Constant(checks.number(f"Each number in {self.text!r}", number + 0))
            case ast.Name(id=name):
                return self._name(name)
            case ast.BoolOp(op=op, values=parts):
                return _joined(AllOf if isinstance(op, ast.And) else AnyOf, self._each(parts))
            case ast.UnaryOp(op=ast.Not(), operand=operand):
                return _negated(self.term(operand))
            case ast.UnaryOp(op=ast.USub(), operand=operand):
                return Arithmetic(Constant(0.0), "-", self.term(operand))
            case ast.BinOp(left=left, op=op, right=right) if type(op) in _SIGNS:
                return Arithmetic(self.term(left), _SIGNS[type(op)], self.term(right))
            case ast.Compare(ops=ops) if all(type(op) in _COMPARISONS for op in ops):
                sides = self._each([node.left, *node.comparators])
                links: list[Term] = [
                    Comparison(sides[at], _COMPARISONS[type(op)], sides[at + 1])
                    for at, op in enumerate(ops)
                ]
                return links[0] if len(links) == 1 else AllOf(0, 0, links)
        raise BrainError(
            f"The condition {self.text!r} can't use {ast.unparse(node)!r}. It may have names, "
            "numbers, comparisons, + - * /, and, or and not. For anything else, use a function."
        )

    def _each(self, nodes: list[ast.expr]) -> list[Term]:
        return [self.term(node) for node in nodes]

    def _name(self, name: str) -> Term:
        if name in FLAGS:
            return AllOf(FLAGS[name], 0, [])
        if name in expressions.NUMBERS:
            return expressions.Number(name)
        if name in ("true", "false"):
            return Constant(float(name == "true"))
        if name in self.scope:
            is_trigger = self.scope[name] is None
            return expressions.Trigger(name) if is_trigger else expressions.Parameter(name)
        raise BrainError(
            f"The condition {self.text!r} names {name!r}, which is neither a fact nor one of the "
            f"brain's params or triggers. {suggest(name, [*FACTS, *self.scope])}"
        )


def _as_flag(term: Term) -> tuple[int, int]:
    """The bits that a lone flag, or its negation, needs set and clear. Zeros for anything else."""
    if isinstance(term, AllOf) and not term.others:
        raised, clear = term.raised, term.clear
        if raised.bit_count() + clear.bit_count() == 1:
            return raised, clear
    return 0, 0


def _joined(join: Callable[[int, int, list[Term]], Term], parts: list[Term]) -> Term:
    raised = clear = 0
    for part in parts:
        part_raised, part_clear = _as_flag(part)
        raised, clear = raised | part_raised, clear | part_clear
    return join(raised, clear, [part for part in parts if not any(_as_flag(part))])


def _negated(term: Term) -> Term:
    raised, clear = _as_flag(term)
    if raised or clear:
        return AllOf(clear, raised, [])
    return Comparison(term, "==", Constant(0.0))
