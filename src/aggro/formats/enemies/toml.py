"""Parsing TOML within limits, and finding the line that a key is on."""

from __future__ import annotations

import re
import tomllib
from bisect import bisect_left
from contextlib import suppress
from pathlib import Path
from typing import Any

from aggro.base.errors import FileError, show
from aggro.definitions.budget import NESTING
from aggro.definitions.faults import Keys

_KEY_PART = r"""\.[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+"""
_DEEP_KEY = re.compile(f"(?:{_KEY_PART}){{{NESTING}}}")
# What may be needed to close a value that runs over several lines, if it is cut short.
_ENDINGS = ("", "]", '"""', "'" * 3, "]}", "]]", "]}]", "]}}")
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
    if deep := _DEEP_KEY.search(text):  # The parser would take quadratic time over it.
        line = text.count("\n", 0, deep.start()) + 1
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


def line_of(text: str, keys: Keys) -> int:
    """The line on which a key is set, or else the nearest table that would hold it.

    The parser keeps no places, so this finds the shortest start of the text that has the key.
    """
    lines = text.split("\n")

    def keys_set_by(count: int) -> int:
        for ending in _ENDINGS:
            with suppress(tomllib.TOMLDecodeError):
                return _keys_found(tomllib.loads("\n".join([*lines[:count], ending])), keys)
        return 0

    return bisect_left(range(len(lines)), keys_set_by(len(lines)), lo=1, key=keys_set_by)


def _keys_found(value: Any, keys: Keys) -> int:
    for count, key in enumerate(keys):
        value = dict(enumerate(value)) if isinstance(value, list) else value
        if not isinstance(value, dict) or key not in value:
            return count
        value = value[key]
    return len(keys)
