"""Tiled's XML, rewritten in the form of its JSON so that one reader serves both."""

from __future__ import annotations

from functools import lru_cache
from pathlib import Path
from typing import Any
from xml.parsers import expat

from aggro.base.errors import FileError, hint
from aggro.formats import limits
from aggro.formats.records import LINE, Record, check_amount, parse_json

_Element = dict[str, Any]
_LAYERS = {"layer": "tilelayer", **{tag: tag for tag in ("objectgroup", "imagelayer", "group")}}
_LISTS = {
    ("map", "tileset"): "tilesets",
    ("tileset", "tile"): "tiles",
    ("objectgroup", "object"): "objects",
    ("data", "chunk"): "chunks",
}
_SINGLES = {
    ("template", "tileset"), ("template", "object"), ("tile", "objectgroup"),
    ("tileset", "tileoffset"), ("tileset", "grid"),
}  # fmt: skip
_MARKS = ("ellipse", "point", "text", "capsule")
_SPELLINGS = (*_LAYERS, "tileset", "object", "properties", "property", "polygon", "polyline")


def parse(path: Path, text: str) -> Record:
    """A Tiled file in either syntax. Its first character tells which, whatever it is called."""
    if not text.lstrip().startswith("<"):
        return parse_json(path, text)
    if len(text) > limits.ELEMENTS:  # Counting is far quicker than parsing.
        layers = sum(text.count(f"<{tag}") for tag in ("layer", "imagelayer", "group"))
        check_amount(path, "tags", text.count("<"), limits.ELEMENTS)
        check_amount(path, "layers", layers, limits.LAYERS)
        check_amount(path, "objects", text.count("<object"), limits.OBJECTS)
    return Record(_Rewriter(path).run(text), path)


class _Rewriter:
    def __init__(self, path: Path) -> None:
        self._path = path
        self._open: list[tuple[str, _Element, list[str]]] = []
        self._root: _Element = {}
        self._skipped = 0  # Blank lines before the declaration, which expat would refuse.
        self._points = 0
        self._parser = expat.ParserCreate()

    def run(self, text: str) -> _Element:
        parser, body = self._parser, text.lstrip()
        self._skipped = text.count("\n", 0, len(text) - len(body))
        parser.buffer_text, parser.buffer_size = True, 1 << 16
        parser.StartElementHandler = self._start
        parser.EndElementHandler = self._end
        parser.CharacterDataHandler = lambda data: self._open[-1][2].append(data)
        parser.EntityDeclHandler = parser.AttlistDeclHandler = self._refuse_declaration
        try:
            parser.Parse(body, True)
        except expat.ExpatError as error:
            raise self._error(f"this is not valid XML ({expat.ErrorString(error.code)}).") from None
        except UnicodeError:
            raise self._error("this is not text. A map is saved as UTF-8.") from None
        finally:
            del self._parser  # Its handlers refer back to this object.
        return self._root

    def _error(self, message: str) -> FileError:
        line = self._parser.CurrentLineNumber + self._skipped
        return FileError(f"{self._path}, line {line}: {message}")

    def _refuse_declaration(self, *_: Any) -> None:
        raise self._error("XML entities and defaults are not read. Tiled never declares them.")

    def _start(self, tag: str, attributes: _Element) -> None:
        if len(self._open) > limits.NESTING:
            raise self._error(f"this nests deeper than the limit of {limits.NESTING}.")
        attributes[LINE] = self._parser.CurrentLineNumber + self._skipped
        self._points += attributes.get("points", "").count(",")
        if self._points > limits.ALL_POINTS:
            raise self._error(f"its shapes have more points than the limit, {limits.ALL_POINTS:,}.")
        self._open.append((tag, attributes, []))

    def _end(self, _: str) -> None:
        tag, element, texts = self._open.pop()
        if not self._open:
            self._root = {**element, "type": tag}
            return
        outer, parent, _texts = self._open[-1]
        if tag == "tile" and outer in ("data", "chunk"):
            _append(parent, "data", element.get("gid", "0"))
        elif tag in ("data", "chunk", "property", "item"):
            _take_text(tag, element, "".join(texts))
            _attach(outer, parent, tag, element)
        elif not _attach(outer, parent, tag, element) and (near := _misspelling(outer, tag)):
            raise Record(element, self._path).error(f"Tiled has no <{tag}>. {near}")


def _take_text(tag: str, element: _Element, text: str) -> None:
    if tag in ("property", "item"):
        element.setdefault("value", text)
    elif "chunks" not in element:
        element.setdefault("data", text)


def _attach(outer: str, parent: _Element, tag: str, element: _Element) -> bool:
    """Put an element where JSON has it. Returns whether it means anything here."""
    if (outer, tag) in _LISTS:
        _append(parent, _LISTS[outer, tag], element)
    elif (outer, tag) in _SINGLES:
        parent[tag] = element
    elif tag in _LAYERS and outer in ("map", "group"):
        _append(parent, "layers", {**element, "type": _LAYERS[tag]})
    elif tag == "data" and outer == "layer":
        parent.update(element)
    elif tag == "property":
        _append(parent, "properties", element)
    elif tag == "item":
        _append(parent, "items", element)
    elif tag == "properties":
        parent["properties"] = element.get("properties")
    elif tag == "image" and outer == "tile":
        parent.update(
            {f"image{key}": element[key] for key in ("width", "height") if key in element}
        )
    elif tag in ("polygon", "polyline"):
        listed = str(element.get("points", "")).split(maxsplit=limits.POINTS)  # Refused later.
        pairs = (pair.partition(",") for pair in listed)
        parent[tag] = [{"x": x, "y": y, LINE: element[LINE]} for x, _, y in pairs]
    elif tag in _MARKS:
        parent[tag] = True
    else:
        return False
    return True


def _append(parent: _Element, key: str, value: Any) -> None:
    if not isinstance(parent.get(key), list):
        parent[key] = []
    parent[key].append(value)


@lru_cache(maxsize=64)
def _misspelling(outer: str, tag: str) -> str:
    """Later versions add tags, so an unknown one is a mistake only if it is nearly a known one."""
    matters = outer in ("map", "group", "objectgroup", "object", "properties")
    if not matters or tag in (*_SPELLINGS, "editorsettings"):
        return ""
    return hint(tag.lower(), [known for known in _SPELLINGS if abs(len(known) - len(tag)) < 2])
