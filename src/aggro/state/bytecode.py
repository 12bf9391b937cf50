"""Where a generator's code can pause, and a copy of the code that goes straight to such a place.

This is the part of ``generators`` that depends on CPython's instructions. It trusts nothing about
a saved frame, since the interpreter checks neither its stack nor, from 3.12 on, its locals.
"""

from __future__ import annotations

import dis
import opcode
import sys
from collections.abc import Iterator
from functools import lru_cache
from types import CodeType
from typing import Any, NamedTuple

Stack = tuple[str, ...]
"""What each slot of a stack holds: "value", or something that the code relies on.

That is "null", "iterator", "function", "list", "set", "dict", "tuple", "exception", or "outer" for
the exception that was being handled before this one. A method that waits for its arguments takes
two slots, ".its_name" and "self". A slot that can't be filled again is "unknown".
"""

_NULL_FIRST = sys.version_info < (3, 13)  # Whether a call's empty slot is under the callable.
JUMPS = frozenset(dis.hasjrel)
_ENDS = ("RETURN_VALUE", "RETURN_CONST", "RAISE_", "RERAISE", "JUMP_FORWARD", "JUMP_BACKWARD")
_NO_RESULT = (
    *("POP_", "STORE_", "DELETE_", "JUMP", "NOP", "NOT_TAKEN", "RESUME", "EXTENDED_ARG", "END_FOR"),
    *("KW_NAMES", "MAKE_CELL", "LIST_APPEND", "LIST_EXTEND", "SET_ADD", "SET_UPDATE", "MAP_ADD"),
    *("DICT_UPDATE", "DICT_MERGE"),
)
_PLAIN = {"value", "function", "list", "set", "dict", "tuple"}
_REPLACES_TOP = ("UNPACK_", "BEFORE_WITH")
_RESULTS = {
    "PUSH_NULL": "null",
    "GET_ITER": "iterator",
    "GET_YIELD_FROM_ITER": "iterator",
    "MAKE_FUNCTION": "function",
    "SET_FUNCTION_ATTRIBUTE": "function",
    "BUILD_LIST": "list",
    "BUILD_SET": "set",
    "BUILD_TUPLE": "tuple",
    "BUILD_MAP": "dict",
    "BUILD_CONST_KEY_MAP": "dict",
    "BUILD_INTERPOLATION": "unknown",
    "CHECK_EG_MATCH": "unknown",
}


class YieldPoint(NamedTuple):
    """One ``yield`` instruction."""

    offset: int
    ordinal: int
    """Which ``yield`` of the source it is. A compiler repeats those in a ``finally``."""
    stack: Stack

    @property
    def held(self) -> Stack:
        """The slots that have a value of their own, which are the same on every Python."""
        return tuple(slot for slot in self.stack if slot not in ("null", "self"))


class Flow:
    """The paths through one code object, and the places where it pauses."""

    def __init__(self, code: CodeType) -> None:
        self.code = code
        listing = list(dis.get_instructions(code))
        self.at = {each.offset: each for each in listing}
        self.after = dict(zip(self.at, list(self.at)[1:], strict=False))
        self.start = self.after[next(each.offset for each in listing if each.opname == "RESUME")]
        self.table: list[Any] = dis.Bytecode(code).exception_entries  # type: ignore[attr-defined]
        self.handlers = {at: row for row in self.table for at in range(row.start, row.end, 2)}
        self.slots = tuple(dict.fromkeys(code.co_varnames + code.co_cellvars))
        self.pauses = self._find_pauses()
        # A paused frame points at its yield, or on a later Python at the next instruction.
        self.paused_at = {at: p for p in self.pauses for at in (p.offset, self.after[p.offset])}

    def _find_pauses(self) -> list[YieldPoint]:
        stacks, usual = self._stacks(raising=True), self._stacks(raising=False)
        yields = [at for at in stacks if self.at[at].opname == "YIELD_VALUE"]
        # Some versions move the handlers to the end, so the order is made the same on all.
        yields.sort(key=lambda at: (at not in usual, at))
        places = {at: tuple(n or 0 for n in self.at[at].positions or ()) for at in yields}
        order = sorted(set(places.values()), key=lambda place: (place[::2], place))
        return [YieldPoint(at, order.index(places[at]), stacks[at][:-1]) for at in yields]

    def _next(self, at: int) -> Iterator[tuple[int, bool]]:
        """Where an instruction leads if it doesn't raise, and whether that is by a jump."""
        instruction = self.at[at]
        if instruction.opcode in JUMPS:
            yield instruction.argval, True
        if not instruction.opname.startswith(_ENDS) and at in self.after:
            yield self.after[at], False

    def _stacks(self, raising: bool) -> dict[int, Stack]:
        stacks: dict[int, Stack] = {}
        work: list[tuple[int, Stack]] = [(self.start, ())]
        while work:
            at, stack = work.pop()
            if at in stacks:
                stack = tuple(map(_either, stacks[at], stack))
                if stack == stacks[at]:
                    continue
            stacks[at] = stack
            if raising and (row := self.handlers.get(at)):
                work.append((row.target, stack[: row.depth] + ("unknown",) * (1 + row.lasti)))
            work += [(to, _step(self.at[at], stack, jump)) for to, jump in self._next(at)]
        return stacks

    def assumes_bound(self, name: str, pause: YieldPoint) -> bool:
        """Whether the code may go on to read a local without checking that it has a value."""
        work, seen = [pause.offset] if sys.version_info >= (3, 12) else [], set()
        while work:
            if (at := work.pop()) in seen:
                continue
            seen.add(at)
            use = _use_of(name, self.at[at])
            if use == "read":
                return True
            if at in self.handlers:
                work.append(self.handlers[at].target)
            if use is None:
                work += [to for to, _ in self._next(at)]
        return False


def flow_of(code: CodeType) -> Flow:
    return _flow_of(code, id(code))  # Equal code objects may come from different files.


@lru_cache(maxsize=1024)
def _flow_of(code: CodeType, _identity: int) -> Flow:
    return Flow(code)


def _use_of(name: str, instruction: dis.Instruction) -> str | None:
    op, names = instruction.opname, instruction.argval
    if "_FAST" not in op:
        return None
    names = names if type(names) is tuple else (names,)
    if name not in names:
        return None
    if op == "STORE_FAST_LOAD_FAST":
        return "set" if names[0] == name else "read"
    unchecked = op.startswith("LOAD") and not op.endswith(("_CHECK", "_AND_CLEAR"))
    return "read" if unchecked else "set"


def _either(one: str, other: str) -> str:
    if one == other:
        return one
    return "value" if {one, other} <= _PLAIN else "unknown"


def _step(instruction: dis.Instruction, stack: Stack, jump: bool) -> Stack:
    """The stack after an instruction."""
    op, arg = instruction.opname, instruction.arg or 0
    effect = dis.stack_effect(instruction.opcode, instruction.arg, jump=jump)
    slots = list(stack)
    if op == "SWAP":
        slots[-1], slots[-arg] = slots[-arg], slots[-1]
        return tuple(slots)
    if op == "FOR_ITER":
        slots[-1] = "iterator"
    elif op.startswith(_REPLACES_TOP):
        slots[-1] = "value"
    slots = (slots + ["value"] * effect)[: len(stack) + effect]
    if results := _results(instruction, effect):
        slots[-len(results) :] = results
    return tuple(slots)


def _results(instruction: dis.Instruction, effect: int) -> Stack:
    op = instruction.opname
    if op.startswith(_NO_RESULT + _REPLACES_TOP) or op == "FOR_ITER":
        return ()
    if op == "PUSH_EXC_INFO":
        return "outer", "exception"
    if op == "LOAD_GLOBAL" and effect == 2:
        return ("null", "value") if _NULL_FIRST else ("value", "null")
    if op == "LOAD_SPECIAL":
        return f".{instruction.argrepr}", "self"
    if (op, effect) in (("LOAD_METHOD", 1), ("LOAD_ATTR", 1), ("LOAD_SUPER_ATTR", -1)):
        return f".{instruction.argval}", "self"
    if op == "LOAD_CONST" and type(instruction.argval) is tuple:
        return ("tuple",)
    return (_RESULTS.get(op, "value"),)


@lru_cache(maxsize=4096)
def shortcut(flow: Flow, pause: YieldPoint, bound: tuple[str, ...]) -> CodeType:
    """A copy of the code that yields once, unpacks what it is sent, and jumps to the pause.

    It is sent nested pairs: ``(value, rest)`` for each of the ``bound`` locals and then for the
    exception being handled, if there is one, and ``(rest, value)`` for each slot that is held.
    """
    code = flow.code
    for name in flow.slots:
        if name not in bound and flow.assumes_bound(name, pause):
            raise ValueError(f"its local {name} has no value")
    prologue = code.co_code[: flow.start] + b"".join(_prologue(flow, pause, bound))
    units = len(prologue) // 2
    return code.replace(
        co_code=prologue + code.co_code,
        co_consts=(*code.co_consts, None),
        co_stacksize=code.co_stacksize + 4,
        co_linetable=b"\xe8\x00" * units + code.co_linetable,  # Each is on the first line.
        co_exceptiontable=b"".join(_table_row(row, units) for row in flow.table),
    )


def _prologue(flow: Flow, pause: YieldPoint, bound: tuple[str, ...]) -> Iterator[bytes]:
    none, unpack = _op("LOAD_CONST", len(flow.code.co_consts)), _op("UNPACK_SEQUENCE", 2)
    yield none + _op("YIELD_VALUE") + _op("RESUME", 1)
    for index, name in enumerate(flow.slots):
        if name in bound:
            yield unpack + _op("STORE_FAST", index)
        else:  # It may be an argument, which the call has filled.
            yield none + _op("STORE_FAST", index) + _op("DELETE_FAST", index)
    if "outer" in pause.stack:
        yield unpack + _op("PUSH_EXC_INFO") + _op("POP_TOP") * 2
    null = _op("PUSH_NULL") + _op("SWAP", 2)
    for slot in pause.stack:
        if slot.startswith("."):
            yield null + unpack if _NULL_FIRST else unpack + null
        elif slot != "self":
            yield null if slot == "null" else unpack
    yield _op("JUMP_FORWARD", pause.offset // 2)


def _op(name: str, arg: int = 0) -> bytes:
    number = dis.opmap[name]
    sizes = vars(opcode)["_inline_cache_entries"]
    caches = sizes.get(name, 0) if isinstance(sizes, dict) else sizes[number]
    prefix = [bytes((dis.EXTENDED_ARG, arg >> bits & 255)) for bits in (24, 16, 8) if arg >> bits]
    return b"".join(prefix) + bytes((number, arg & 255)) + bytes(2 * caches)


def _table_row(row: Any, shift: int) -> bytes:
    start, size = row.start // 2 + shift, (row.end - row.start) // 2
    numbers = start, size, row.target // 2 + shift, row.depth << 1 | row.lasti
    encoded = bytearray()
    for number in numbers:
        encoded.extend(number >> bits & 63 | 64 for bits in (24, 18, 12, 6) if number >> bits)
        encoded.append(number & 63)
    encoded[0] |= 128
    return bytes(encoded)
