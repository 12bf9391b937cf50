"""Parsing TOML within limits, and finding the line that a key is on."""

from __future__ import annotations

import re
import tomllib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from aggro.base.errors import FileError, show
from aggro.definitions.budget import NESTING, WORK
from aggro.definitions.faults import Keys

_TOKEN = re.compile(
    r'''"""(?:[^\\]|\\.)*?(?:"{3,5}|\\?\Z)'''
    r"""|'''.*?(?:'{3,5}|\Z)|"(?:[^"\\\n]|\\[^\n])*"?|'[^'\n]*'?"""
    r"""|\#[^\n]*|[^\s"'\#=.,\[\]{}]+|[\n=.,\[\]{}]""",
    re.DOTALL,
)
# What people write for TOML when they are used to something else, and the advice to give.
_HABITS = (
    (r"[\u2018\u2019\u201c\u201d]", 'Use straight quotes, ".'),
    (r"[\xa0\u3000\uff1d\uff0c]", "It has a wide or unbreakable space, comma or equals sign."),
    (r"=\s*(True|False)\b", "Write true and false in small letters."),
    (r"=\s*(None|null|nil)\b", "For none, write false."),
    (r"=\s*-?\.\d|=\s*-?\d+\.(?!\d)", "A number needs a digit on each side of its point."),
    (r"^[^{\[]*=\s*-?\d+,\d", "A number takes a point, not a comma."),
    (r"=\s*\(", "A list goes in square brackets."),
    (r"=\s*[A-Z]\w*\(", 'Write a part as a table, such as { type = "Cone", range = 9 }.'),
    (r"\{[^}]*$", "A table in braces must fit on one line. Use dotted keys, or a [header]."),
    (r"^\s*[\w.]+\s*:|\{\s*\"?\w+\"?\s*:", "Put = between a key and its value."),
    (r"=\s*(?!true|false)[^\W\d]", "Put text in quotes."),
    (r"\\", "Double each backslash, or use single quotes."),
    (r"^\s*\[?[\w.]*[^\x00-\x7f]", "Put a name in quotes if it has letters beyond A to Z."),
)


def parse_toml(path: Path, text: str) -> dict[str, Any]:
    for count, (keys, line) in enumerate(_places(text)):
        if count > WORK:
            raise FileError(f"{path}, line {line}: This is past the limit of {WORK:,} values.")
        if len(keys) > NESTING:  # The parser would take quadratic time over a deep key.
            raise FileError(f"{path}, line {line}: This nests deeper than the limit of {NESTING}.")
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise _invalid(path, text, str(error)) from None
    except RecursionError:
        raise FileError(f"{path}: It nests deeper than the limit of {NESTING}.") from None
    except ValueError:
        raise FileError(f"{path}: It holds a number with thousands of digits.") from None


def _invalid(path: Path, text: str, message: str) -> FileError:
    lines = text.rstrip().split("\n")
    place = re.search(r"\(at line (\d+), column \d+\)$", message)
    number = min(int(place[1]), len(lines)) if place else len(lines)
    line, reason = lines[number - 1].strip()[:400], message.rpartition(" (at ")[0][:200]
    mend = next((mend for habit, mend in _HABITS if re.search(habit, line)), "")
    if reason.startswith("Cannot"):
        mend = "A key or a table can be set only once, and one in braces can't be added to."
    return FileError(
        f"{path}, line {number}: {show(line)} is not valid TOML ({reason}). {mend}".rstrip()
    )


def line_of(text: str, keys: Keys) -> int | None:
    """The line on which a key is set, or else the nearest table that would hold it."""
    best, most = None, 0
    for found, line in _places(text):
        shared = next(
            (n for n, (a, b) in enumerate(zip(found, keys, strict=False)) if a != b), None
        )
        shared = min(len(found), len(keys)) if shared is None else shared
        if shared > most:
            best, most = line, shared
    return best


def _places(text: str) -> Iterator[tuple[Keys, int]]:
    """The keys of each header, key and item in turn, with its line. Any text is accepted."""
    line, table = 1, tuple[str | int]()
    counts: dict[Keys, int] = {}  # How many tables each [[header]] has begun.
    around: list[tuple[str, Keys]] = []  # Each open bracket or brace, with the keys at its start.
    keys: Keys = ()
    mode = "start"
    for match in _TOKEN.finditer(text):
        token, before = match[0], keys
        if token == "\n" and not around:
            if mode in ("header", "headers"):
                counts[keys] = counts.get(keys, 0) + (mode == "headers")
                table = (*keys, counts[keys] - 1) if mode == "headers" else keys
                yield table, line
            mode, keys = "start", table
        elif token == "[" and mode in ("start", "header"):
            mode, keys = "header" if mode == "start" else "headers", ()
        elif token in ("[", "{"):
            around.append((token, keys))
            mode, keys = ("value", (*keys, 0)) if token == "[" else ("key", keys)
        elif token in ("]", "}") and around:
            mode, keys = "value", around.pop()[1]
        elif token == "," and around:
            bracket, outer = around[-1]
            number = keys[-1] + 1 if keys and isinstance(keys[-1], int) else 0
            mode, keys = ("value", (*outer, number)) if bracket == "[" else ("key", outer)
        elif token == "=":
            mode = "value"
        elif token[0] not in "\n#.,]}" and mode != "value":
            if mode in ("header", "headers") and counts.get(keys):
                keys = (*keys, counts[keys] - 1)
            mode, keys = "key" if mode == "start" else mode, (*keys, _unquoted(token))
        if token[0] not in "\n#,]}.=":
            yield before if token in ("[", "{") else keys, line
        line += token.count("\n")


def _unquoted(token: str) -> str:
    return token[1:-1] if token[0] in "\"'" else token
