"""Making the document of a save: its facts, and the exact state that only this version reads."""

from __future__ import annotations

from collections.abc import Mapping
from itertools import chain
from typing import Any

from aggro.base.errors import AggroError, show
from aggro.base.public import public_class
from aggro.base.random import Random
from aggro.base.version import VERSION
from aggro.definitions.plain_data import to_data
from aggro.definitions.supplied import Behaviors, by_name
from aggro.level.level import Path, RayHit
from aggro.state import things
from aggro.state.codecs import CODECS
from aggro.state.declaration import OwnName, Theirs, declared, is_thing
from aggro.state.encoding import Encoder, Refusal, tagged
from aggro.state.engines import is_sprite
from aggro.state.paused import claim_yielded, is_definition


def class_name(cls: type) -> str:
    """What a save calls a class. A game's class can move between modules, and keep its name."""
    if cls.__module__.startswith("aggro."):
        return f"aggro.{cls.__name__}"
    return cls.__qualname__.rpartition("<locals>.")[2]


class SaveWriter(Encoder):
    def __init__(self, behaviors: Behaviors, objects: Mapping[str, Any], strict: bool) -> None:
        super().__init__(CODECS)
        self.strict, self.supplied = strict, by_name(behaviors)
        self._behaviors = behaviors
        self._names = {id(thing): name for name, thing in objects.items()}
        self._numbers: dict[int, int] = {}  # By id, the place of each thing or definition.
        self._things: list[Any] = []
        self._holders: list[Any] = []  # For each thing, the one that first referred to it, or None.
        self._definitions: list[tuple[Any, Any]] = []
        self._classes: dict[str, type] = {}
        self._needed: dict[str, None] = {}  # The classes that a load must be given.
        self._holder: Any = None
        self._wrapper: Theirs | None = None  # It wraps the game's value that is being encoded.
        self._sought: Any = None

    def write(self, what: Any) -> dict[str, Any]:
        try:
            root = self.encode(what)
            rows = [self._row(thing) for thing in self._things]  # The list grows meanwhile.
        except Refusal as refusal:
            refusal.path = self._path_to(self._holder, what) + refusal.path
            raise AggroError(str(refusal)) from None
        except RecursionError:
            raise AggroError("What is being saved is nested too deeply.") from None
        exact = [self.encode(things.exact_of(thing)) for thing in self._things]
        (root, rows, exact), shared = self.finish([root, rows, exact])
        facts = {
            "root": root, "things": rows, "shared": shared, "classes": list(self._needed),
            "definitions": [data for _, data in self._definitions],
        }  # fmt: skip
        stamp = things.layout_stamp(self._things, VERSION)
        return {"facts": facts, "exact": {"stamp": stamp, "things": exact}}

    def _row(self, thing: Any) -> dict[str, Any]:
        self._holder, declaration, facts = thing, declared(thing), things.facts_of(thing)
        row = {"class": declaration.name}
        if type(thing) is not declaration.cls:
            is_needed = "attributes" in facts  # With none of its own, aggro's class will do.
            row["subclass"] = (self.name_class if is_needed else class_name)(type(thing))
        return {**row, **self.encode(facts)}

    def _path_to(self, thing: Any, root: Any) -> str:
        """The path to a thing, for an error. Its holder is encoded again, stopping at the thing."""
        if thing is None:
            return ""
        holder = self._holders[self._numbers[id(thing)]]
        self._sought, self._seen, path = thing, {}, ""
        try:
            self.encode(root if holder is None else things.facts_of(holder))
        except Refusal as refusal:
            path = refusal.path
        return self._path_to(holder, root) + path

    def theirs(self, wrapped: Theirs) -> Any:
        outer, self._wrapper = self._wrapper, wrapped
        try:
            return self.encode(wrapped.value)
        finally:
            self._wrapper = outer

    def claim(self, value: Any) -> Any:
        if id(value) in self._names:
            return tagged("named", self._names[id(value)])
        if is_thing(value):
            return self._thing(value)
        if type(value) is Random:
            return tagged("random_of", self._thing(self._owner_of(value)))
        if type(value) is OwnName:
            return tagged("own", str(value))
        if is_definition(value) and not isinstance(value, Path | RayHit):
            return self._definition(value)
        if self._wrapper is not None and self._wrapper.is_link and is_sprite(value):
            return self.foreign(value)  # A copy of the player's rect would never move.
        return None

    def _owner_of(self, random: Random) -> Any:
        for thing in chain([self._holder], self._things):
            if getattr(thing, "random", None) is random:
                return thing
        raise Refusal("is an enemy's random generator. Keep the enemy, and use its random.")

    def _thing(self, thing: Any) -> Any:
        if thing is self._sought:
            raise Refusal("")
        if id(thing) not in self._numbers:
            self._numbers[id(thing)] = len(self._things)
            self._things.append(thing)
            self._holders.append(self._holder)
        return tagged("thing", self._numbers[id(thing)])

    def _definition(self, definition: Any) -> Any:
        if self.is_in_script:
            if self.is_linked(definition) or not type(definition).__module__.startswith("aggro."):
                return None
            if data := claim_yielded(self, definition):
                return data
        if id(definition) not in self._numbers:
            self._definitions.append((definition, self._written(definition)))
            self._numbers[id(definition)] = len(self._definitions) - 1
        return tagged("definition", self._numbers[id(definition)])

    def _written(self, definition: Any) -> Any:
        whole = type(definition).__name__
        mend = f'name the whole {whole}: objects={{"its_name": ...}}.'
        try:
            data = to_data(definition, self._behaviors)
        except AggroError as error:
            raise Refusal(f"can't be saved. {error} Or {mend}") from None
        if "use" in data and type(definition).__module__.startswith("aggro."):
            raise Refusal(
                f"is {show(definition)}, which can't be saved. Keep its values, or {mend}"
            )
        return data

    def foreign(self, value: Any) -> Any:
        """Refuse an object of the game's, unless it is a link or a sprite that may load as None."""
        wrapper = self._wrapper
        if wrapper is not None and not self.strict and (wrapper.is_link or is_sprite(value)):
            return tagged("link", None)
        if is_sprite(value):
            raise Refusal(f"is the sprite {show(value)}. Name it in objects={{...}}.")
        raise Refusal(
            f"is {show(value)}, and no {type(value).__name__} can be saved. Use plain data or a "
            "dataclass, or name it in objects={...}."
        )

    def name_class(self, cls: type) -> str:
        name = class_name(cls)
        if name.startswith("aggro."):
            if public_class(cls.__name__) is not cls:
                raise Refusal(f"is a {cls.__name__}, which can't be saved. Keep its values.")
        elif self._classes.setdefault(name, cls) is not cls:
            raise Refusal(
                f"is of a second class called {name}, so a load couldn't tell. Rename one."
            )
        elif not self.is_in_script:
            self._needed[name] = None
        return name
