"""Making a game again from the document of a save. Nothing that the file names is imported."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from aggro.base.errors import AggroError, show
from aggro.base.public import public_class
from aggro.base.version import VERSION
from aggro.brain.agent import agent_of
from aggro.combat.bullets.bullets import Bullets
from aggro.combat.patterns.gun import Gun
from aggro.crowd.crowd import Crowd
from aggro.crowd.roster import roster_of
from aggro.crowd.squad import Squad, settle
from aggro.definitions.origins import origin_of
from aggro.definitions.plain_data import from_data
from aggro.definitions.supplied import Behaviors, by_name
from aggro.enemy.enemy import Enemy
from aggro.enemy.enemy_type import EnemyType
from aggro.formats.saves.writing import class_name
from aggro.level.door import Door
from aggro.level.level import Level
from aggro.level.markers import Marker
from aggro.level.mesh_level import MeshDoor, MeshLevel
from aggro.level.platform import Platform
from aggro.state import things
from aggro.state.codecs import CODECS
from aggro.state.declaration import Facts, declaration_of
from aggro.state.encoding import Decoder
from aggro.state.scripts import script_classes
from aggro.world.platformer_body import PlatformerBody
from aggro.world.target import Target
from aggro.world.waves import WaveRunner
from aggro.world.world import World

_CLASSES = (
    Bullets, Crowd, Door, Enemy, Gun, Level, Marker, MeshDoor, MeshLevel, Platform, PlatformerBody,
    Squad, Target, WaveRunner, World,
)  # fmt: skip
_THINGS = {each.name: each for each in map(declaration_of, _CLASSES) if each is not None}


class SaveReader(Decoder):
    def __init__(
        self, document: dict[str, Any], behaviors: Behaviors, objects: Mapping[str, Any],
        classes: Mapping[str, type],
    ) -> None:  # fmt: skip
        self._facts, self._exact = document["facts"], document.get("exact")
        super().__init__(CODECS, self._facts["shared"])
        self.supplied, self._objects = by_name(behaviors), objects
        self._classes = {n: each for n, each in self.supplied.items() if isinstance(each, type)}
        self._classes |= classes
        if missing := [name for name in self._facts["classes"] if name not in self._classes]:
            raise _needs(missing)
        kinds = {name: cls for name, cls in classes.items() if issubclass(cls, EnemyType)}
        code = {**kinds, **self.supplied} if kinds else behaviors
        self._definitions = [from_data(each, code) for each in self._facts["definitions"]]
        self._rows = self._facts["things"]
        self._made: dict[int, tuple[Any, Facts]] = {}  # Each thing, and what it was given.
        self.readers |= {
            "thing": lambda _, number: self._thing(number),
            "definition": lambda _, number: self._definitions[number],
            "named": lambda _, name: self._named(name),
            "own": lambda _, name: getattr(self._classes.get(name), "__name__", name),
            "random_of": lambda _, enemy: self.decode(enemy).random,
            "link": lambda _, nothing: None,
        }

    def read(self) -> Any:
        made = [self._thing(number) for number in range(len(self._rows))]
        facts = [self._load(number) for number in range(len(made))]
        exact = self._exact
        if exact is not None and exact["stamp"] == things.layout_stamp(made, VERSION):
            for thing, data in zip(made, exact["things"], strict=True):
                things.load_exact(thing, self.decode(data))
        # A member that wasn't saved would hold its squad's turn for ever.
        squads: Any = {roster_of(each): {} for each in made if isinstance(each, Squad)}
        settle(squads, [agent_of(each) for each in made if isinstance(each, Enemy)])
        for number, thing in enumerate(made):
            with self._blaming(number):
                things.finish(thing, facts[number])
        return self.decode(self._facts["root"])

    def _thing(self, number: int) -> Any:
        if number not in self._made:
            row = self._rows[number]
            if row["class"] not in _THINGS:
                raise AggroError(
                    f"{show(row['class'])} is none of the classes that a save can hold."
                )
            declaration = _THINGS[row["class"]]
            cls = self._classes.get(row.get("subclass"), declaration.cls)
            if not issubclass(cls, declaration.cls):
                raise AggroError(
                    f"{cls.__name__} was saved as a {declaration.name}, but isn't one."
                )
            given = Facts({name: self.decode(row[name]) for name in declaration.given})
            with self._blaming(number):
                self._made[number] = things.make(declaration, cls, given), given
        return self._made[number][0]

    def _load(self, number: int) -> Facts:
        thing, facts = self._made[number]
        facts |= {n: self.decode(data) for n, data in self._rows[number].items() if n not in facts}
        with self._blaming(number):
            things.load_facts(thing, facts)
        return facts

    @contextmanager
    def _blaming(self, number: int) -> Iterator[None]:
        """Say which enemy an error is about, and which kind."""
        row = self._rows[number]
        try:
            yield
        except AggroError as error:
            if row["class"] != "Enemy":
                raise
            kind = self.decode(row["kind"])
            origin = origin_of(kind) if isinstance(kind, EnemyType) else None
            name = row["kind"].get("$named") or (origin and origin.name) or type(kind).__name__
            raise AggroError(f"enemy {row['id']}, of the kind {show(name)}: {error}") from None

    def _named(self, name: str) -> Any:
        if name not in self._objects:
            raise AggroError(
                f"it needs the game's own {show(name)}. Pass objects={{{show(name)}: ...}}."
            )
        return self._objects[name]

    def find_class(self, name: Any) -> Any:
        own = name.removeprefix("aggro.")
        found = (own != name and public_class(own)) or self._classes.get(name)
        found = found or next((c for c in script_classes(self) if class_name(c) == name), None)
        if found is None:
            raise _needs([name])
        return found


def _needs(names: list[str]) -> AggroError:
    listed = ", ".join(names)
    return AggroError(f"it holds the game's own {listed}. Pass classes=[{listed}].")
