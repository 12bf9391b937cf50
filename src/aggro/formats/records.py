"""Named values from JSON or XML, checked as they are taken, with errors that say where."""

from __future__ import annotations

import json
import re
from collections.abc import Collection, Iterator
from math import nan
from pathlib import Path
from typing import Any

from aggro.base import checks
from aggro.base.errors import FileError, hint, show, suggest
from aggro.formats import limits

LINE = "@line"  # The key under which a record made from XML keeps its line number.
_NUMBER = re.compile(r"[-+]?(0|[1-9][0-9]{0,14})(\.[0-9]+)?")
_REQUIRED: Any = object()  # The default of a key that must be present.


def check_amount(path: Path, what: str, count: int, limit: int) -> None:
    if count > limit:
        raise FileError(
            f"{path}: it has {count:,} {what}, and the limit is {limit:,}. "
            "Split the map, or compress its tile layers."
        )


def parse_json(path: Path, text: str) -> Record:
    if len(text) > limits.ELEMENTS:
        check_amount(path, "lists and objects", text.count("{") + text.count("["), limits.ELEMENTS)
    if len(text) > limits.VALUES:
        check_amount(path, "values", text.count(","), limits.VALUES)
    try:
        data = json.loads(text)
    except json.JSONDecodeError as error:
        raise FileError(
            f"{path}, line {error.lineno}, column {error.colno}: this is not valid JSON "
            f"({error.msg})."
        ) from None
    except RecursionError:
        raise FileError(f"{path}: it nests deeper than the limit of {limits.NESTING}.") from None
    except ValueError:
        raise FileError(f"{path}: it holds a number with thousands of digits.") from None
    return Record(data, path)


def parse_value(value: Any) -> Any:
    """Turn text that spells a number or a boolean into one. Any other value is unchanged."""
    if not isinstance(value, str):
        return value
    text = value.strip()
    if match := _NUMBER.fullmatch(text):
        return float(text) if match[2] else int(text)
    return {"true": True, "false": False}.get(text.lower(), value)


class Record:
    """A JSON object or an XML element. Each getter checks its value, and errors give its place."""

    __slots__ = ("data", "depth", "key", "path")

    def __init__(self, data: Any, path: Path, key: str = "", depth: int = 0) -> None:
        self.data: dict[str, Any] = data if isinstance(data, dict) else {}
        self.path, self.key, self.depth = path, key, depth
        if not isinstance(data, dict):
            raise self.error(f"expected names and values in braces, not {show(data)}.")
        if depth > limits.NESTING:
            raise self.error(f"this nests deeper than the limit of {limits.NESTING}.")

    def error(self, message: str) -> FileError:
        line = self.data.get(LINE)
        place = f", line {line}" if line else f", at {self.key}" if self.key else ""
        return FileError(f"{self.path}{place}: {message}")

    def has(self, key: str) -> bool:
        return self.data.get(key) is not None

    def get(self, key: str, default: Any = _REQUIRED) -> Any:
        value = self.data.get(key)
        if value is not None:
            return value
        if default is _REQUIRED:
            alike = [
                other for other in self.data if other != key and abs(len(other) - len(key)) < 2
            ]
            near = hint(key, alike).removeprefix("Did you mean ")
            state = "null" if key in self.data else "missing"
            raise self.error(f"{key!r} is {state}." + (near and f" Is it misspelled as {near}"))
        return default

    def text(self, key: str, default: Any = _REQUIRED) -> str:
        value = self.data.get(key, default)
        if type(value) is str:
            return value
        value = self.get(key, default)
        if isinstance(value, list | dict):
            raise self.error(f"{key!r} must be text, not {show(value)}.")
        return str(value)

    def choice(self, key: str, options: Collection[str], default: Any = _REQUIRED) -> str:
        value = self.text(key, default).strip().lower()
        if value not in options:
            raise self.error(f"{key!r} can't be {show(value)}. {suggest(value, options)}")
        return value

    def flag(self, key: str) -> bool:
        return key in self.data and str(self.get(key, "")).strip().lower() in ("true", "1")

    def number(self, key: str, default: Any = _REQUIRED, *, most: float = checks.LARGEST) -> float:
        value = self.data.get(key, default)  # A null is no number, and doesn't get the default.
        kind = type(value)
        if (kind is int or kind is float) and -most <= value <= most:
            return float(value)
        return self.as_number(key, self.get(key) if value is _REQUIRED else value, most)

    def as_number(self, key: str, value: Any, most: float = checks.LARGEST) -> float:
        try:
            number = float(value)
        except (TypeError, ValueError, OverflowError):
            number = nan
        if -most <= number <= most and not isinstance(value, bool):
            return number
        raise self.error(f"{key!r} must be a number within ±{most:,.0f}, not {show(value)}.")

    def whole(
        self, key: str, default: Any = _REQUIRED, *, least: float = -checks.LARGEST,
        most: float = checks.LARGEST,
    ) -> int:  # fmt: skip
        number = self.number(key, default, most=most)
        if not number.is_integer():
            raise self.error(f"{key!r} must be a whole number, not {number:g}.")
        if number < least:
            raise self.error(f"{key!r} must be {least:g} or more, not {number:g}.")
        return int(number)

    def items(self, key: str, default: Any = _REQUIRED) -> list[Any]:
        value = self.get(key, default)
        if not isinstance(value, list):
            raise self.error(f"{key!r} must be a list, not {show(value)}.")
        return value

    def pair(self, key: str, default: Any = _REQUIRED) -> tuple[float, float]:
        value = self.items(key, default)
        if len(value) != 2:
            raise self.error(f"{key!r} must be two numbers, not {show(value)}.")
        return self.as_number(key, value[0]), self.as_number(key, value[1])

    def record(self, key: str, default: Any = _REQUIRED) -> Record:
        return self.child(key, self.get(key, default))

    def records(self, key: str, default: Any = _REQUIRED) -> Iterator[Record]:
        for index, each in enumerate(self.items(key, default)):
            yield self.child(f"{key}[{index}]", each)

    def child(self, key: str, data: Any) -> Record:
        return Record(data, self.path, f"{self.key}.{key}" if self.key else key, self.depth + 1)

    def within(self, what: str, count: int, limit: int) -> None:
        """Raise an error if the file asks for more of something than its limit allows."""
        if count > limit:
            raise self.error(f"that makes {count:,} {what}, and the limit is {limit:,}.")
