"""Enemy files: kinds, and the parts that they are made of, written in TOML."""

from __future__ import annotations

import os
import unicodedata
from collections.abc import Iterator, Mapping
from pathlib import Path
from types import MappingProxyType
from typing import Any

from aggro.base.errors import FileError, show, warn
from aggro.base.text_files import read_text
from aggro.brain.behavior import BuiltIn, Trait, all_in, has_trait
from aggro.crowd.squad import Squad
from aggro.definitions.faults import SettingError, dotted, nearest
from aggro.definitions.origins import Origin, set_origin
from aggro.definitions.reading import Own, Reader
from aggro.definitions.supplied import Behaviors, by_name
from aggro.enemy.enemy_type import EnemyType
from aggro.formats.enemies.reloading import (
    Updater,
    copy_settings,
    keep_unchanged,
    living_in,
    retune,
)
from aggro.formats.enemies.toml import line_of, parse_toml
from aggro.formats.files import as_path
from aggro.kinds.walker import Walker

__all__ = ["EnemyFile", "load_enemies"]

MOST_BYTES = 256 * 2**10


def load_enemies(path: str | os.PathLike[str], behaviors: Behaviors = None) -> EnemyFile:
    """The kinds in a TOML file, by name.

    ``behaviors`` holds the game's own scripts, conditions and behaviors, for the file to name: a
    dict, or a list of functions and classes that go by their own names.
    """
    return EnemyFile(path, behaviors)


class MissingName(KeyError, FileError):
    """It is a ``KeyError`` too, so that ``in`` and ``get`` work."""

    __str__ = FileError.__str__


class EnemyFile(Mapping[str, EnemyType]):
    """A file's kinds by name, as of the last time that it was read without fault.

    ``path`` is the file. ``error`` is the fault in its latest edit, or None.
    """

    def __init__(self, path: str | os.PathLike[str], behaviors: Behaviors = None) -> None:
        self.path = as_path(path)
        self.error: FileError | None = None
        """What is wrong with the file as ``reload`` last found it, if anything."""
        self._full_path = self.path.absolute()  # The game may change its folder later.
        self._supplied = by_name(behaviors)
        self._names: dict[str, Any] = {}  # Shared with each kind's origin.
        self._defined: tuple[str, ...] = ()
        self._instances: Own = {}
        self._squads: dict[str, Squad] = {}  # Each as it is written, with no members.
        self._kinds: dict[str, EnemyType] = {}
        self._updater = Updater(str(self._full_path))
        self._text: str | None = _text_of(self.path)
        self._adopt(self._text)

    @property
    def parts(self) -> Mapping[str, Any]:
        """All that the file defines besides kinds, by name: waves, routes, patterns, squads."""
        return MappingProxyType({n: self._names[n] for n in self._defined if n not in self._kinds})

    def reload(self, *living: Any) -> bool:
        """Read the file again if it has changed, and bring the living up to date with it.

        Pass worlds, enemies, wave runners, or lists of them. It is cheap enough for every frame.
        Returns whether it took in an edit. A broken one changes nothing: it is warned of once, and
        stays in ``error`` until it is mended.
        """
        things = living_in(living)
        is_new = self._read_again()
        for name, model in self._squads.items():  # A restore may have undone an edit.
            retune(self._names[name], model)
        for fault in self._updater.update(things):
            warn(f"{self.path}: {fault}")
        return is_new

    def _read_again(self) -> bool:
        # Comparing text, not times, catches two saves within one tick of a coarse clock.
        text = None
        try:
            cwd_changed = self.path.absolute() != self._full_path
            text = _text_of(self._full_path if cwd_changed else self.path)
            if text == self._text:
                return False
            self._adopt(text)
        except FileError as error:
            is_news = text is not None or str(error) != str(self.error)
            self._text, self.error = text, error
            if is_news:
                warn(f"{error} The old definitions stay.")
            return False
        self._text, self.error = text, None
        return True

    def _adopt(self, text: str) -> None:
        old = {name: self._names[name] for name in self._defined}
        new = _read(self.path, text, self._supplied, self._instances)
        for name, each in new.items():
            if isinstance(each, EnemyType):
                set_origin(each, Origin(str(self._full_path), name, each, {}, self._names))
        self._squads = {
            n: copy_settings(each) for n, each in new.items() if isinstance(each, Squad)
        }
        keep_unchanged(old, new)
        self._updater.note_edit(old, new)
        self._names.clear()
        self._names.update({**self._supplied, **new})
        self._defined = tuple(new)
        self._kinds = {name: each for name, each in new.items() if isinstance(each, EnemyType)}

    def __getitem__(self, name: str) -> EnemyType:
        if name not in self._kinds:
            mend = "It is in parts." if name in self._defined else nearest(str(name), self._kinds)
            raise MissingName(f"{self.path} has no kind {show(name)}. {mend}".rstrip())
        return self._kinds[name]

    def __contains__(self, name: object) -> bool:
        return name in self._kinds

    def __iter__(self) -> Iterator[str]:
        return iter(self._kinds)

    def __len__(self) -> int:
        return len(self._kinds)

    def __repr__(self) -> str:
        return f"<EnemyFile {str(self.path)!r} of {', '.join(self._kinds) or 'no kinds'}>"


def _text_of(path: Path) -> str:
    limit = f"an enemy file may hold {MOST_BYTES // 2**10} KB, and this is more. Split it."
    return unicodedata.normalize("NFC", read_text(path, MOST_BYTES, limit))


def _read(path: Path, text: str, supplied: dict[str, Any], own: Own) -> dict[str, Any]:
    tables = parse_toml(path, text)
    if not tables:
        raise FileError(f"{path}: it defines nothing. Begin a kind with a header, such as [guard].")
    try:
        for name, table in tables.items():
            if not isinstance(table, dict):
                raise SettingError(
                    (name,), "Each definition begins with its name in single brackets, as [guard]."
                )
        found = Reader(tables, supplied, own).definitions()
        for name, each in found.items():
            if isinstance(each, EnemyType):
                _check_behaviors(name, each)
    except SettingError as error:
        place = f"line {line_of(text, error.keys)}, at {dotted(error.keys)}"
        raise FileError(f"{path}, {place}: {error.reason}") from None
    return found


def _check_behaviors(name: str, kind: EnemyType) -> None:
    """Refuse now what would otherwise raise in mid-game, as an edit must never crash a game."""
    if isinstance(kind, Walker):
        return
    for part in all_in(kind.brain):
        what = type(part).__name__
        if has_trait(part, Trait.SIDE_VIEW):
            raise SettingError((name,), f"Its {what} is for a Walker. From above, use Wander.")
        moves = isinstance(part, BuiltIn) and not has_trait(part, Trait.ATTACKS)
        needs_one = moves and getattr(part, "speed", 0) is None
        given = kind.chase_speed if has_trait(part, Trait.HURRIES) else None
        if needs_one and kind.speed is None and given is None:
            raise SettingError((name,), f"Its {what} has no speed. Give it one, or the kind.")
