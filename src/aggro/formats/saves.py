"""``save_state`` and ``load_state``."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from os import PathLike
from pathlib import Path
from typing import Any

from aggro import checks
from aggro.brain.enemy import Enemy
from aggro.brain.script import ScriptMemory
from aggro.crowd.squad import Squad
from aggro.errors import AggroError, FileError, show
from aggro.formats import envelope
from aggro.formats.definitions import from_data, to_data
from aggro.saving.catalog import ATOMS, form_of
from aggro.saving.copying import is_definition
from aggro.saving.form import Misfit
from aggro.saving.packing import Packer
from aggro.saving.snapshots import report_scripts
from aggro.saving.squads import settle
from aggro.saving.unpacking import Unpacker
from aggro.tables.supplied import Behaviors

Document = dict[str, Any]

MIGRATIONS: tuple[Callable[[Document], None], ...] = ()
"""The first turns a document of format 1 into one of format 2, in place, and so on."""

# What a file that has a true digest, but that aggro didn't write, can cause.
_FAULTS = (
    ArithmeticError, AttributeError, BufferError, LookupError, MemoryError, RecursionError,
    TypeError, ValueError,
)  # fmt: skip


def save_state(
    what: Any, path: str | PathLike[str], *, behaviors: Behaviors = None,
    objects: Mapping[str, Any] | None = None, strict: bool = False,
) -> None:  # fmt: skip
    """Write a world, an enemy, or a list or dict of those and plain data, with their level.

    ``objects`` names things of the game's own that enemies refer to, such as the player, for
    ``load_state`` to be given again. ``strict`` refuses a running script, which would restart.
    """
    file, strict = _as_path(path), checks.flag("strict", strict)
    names = {id(thing): name for name, thing in _as_objects(objects).items()}
    numbers: dict[int, int] = {}
    definitions: list[Any] = []

    def outside(value: Any) -> Document | None:
        if id(value) in names:
            return {"named": names[id(value)]}
        if not is_definition(value):
            return None
        if id(value) not in numbers:
            numbers[id(value)] = len(definitions)
            definitions.append(value)
        return {"definition": numbers[id(value)]}

    packer = Packer(outside)
    document = {"root": packer.pack(what, "What is being saved"), "objects": packer.rows()}
    document["definitions"] = [_written(each, behaviors) for each in definitions]
    report_scripts([each for each in packer.owners if isinstance(each, ScriptMemory)], strict)
    envelope.write(file, len(MIGRATIONS) + 1, document)


def _written(definition: Any, behaviors: Behaviors) -> Any:
    try:
        data = to_data(definition, behaviors)
        if "use" in data and type(definition).__module__.startswith("aggro."):
            raise AggroError(f"{show(definition)} can't be saved. Keep its facts as plain data.")
        return data
    except AggroError as error:
        whole = type(definition).__name__
        raise AggroError(
            f'{error} Or name the whole {whole}: objects={{"its_name": ...}}.'
        ) from None


def load_state(
    path: str | PathLike[str], behaviors: Behaviors = None, *,
    objects: Mapping[str, Any] | None = None,
) -> Any:  # fmt: skip
    """What ``save_state`` was given, made anew, on a level of its own. Nothing else is touched.

    ``behaviors`` is a list or a dict of the game's own behaviors, scripts and conditions.
    """
    file, named = _as_path(path), _as_objects(objects)
    version, document = envelope.read(file, len(MIGRATIONS) + 1)
    try:
        for migrate in MIGRATIONS[version - 1 :]:
            migrate(document)
        return _unpacked(document, behaviors, named)
    except Misfit as error:
        raise FileError(f"{file}: this save can't be used, because {error}.") from None
    except AggroError as error:
        raise FileError(f"{file}: {error}") from None
    except _FAULTS as error:
        raise FileError(f"{file}: this save isn't as aggro writes them ({show(error)}).") from error


def _unpacked(document: Document, behaviors: Behaviors, objects: Mapping[str, Any]) -> Any:
    def named(name: str) -> Any:
        if name not in objects:
            raise AggroError(
                f"it needs the game's own {show(name)}. Pass objects={{{show(name)}: ...}}."
            )
        return objects[name]

    definitions = [from_data(each, behaviors) for each in document["definitions"]]
    unpacker = Unpacker(
        document["objects"], {"named": named, "definition": definitions.__getitem__}
    )
    unpacker.fill()
    # A member that wasn't saved would hold its squad's turn for ever.
    squads: Any = {each: {} for each in unpacker.owners if isinstance(each, Squad)}
    settle(squads, [each for each in unpacker.owners if isinstance(each, Enemy)])
    return unpacker.value(document["root"])


def _as_path(path: Any) -> Path:
    if not isinstance(path, str | PathLike):
        raise AggroError(f"path must be the name of a file, not {show(path)}.")
    return Path(path)


def _as_objects(objects: Any) -> Mapping[str, Any]:
    if objects is None:
        return {}
    checked: Mapping[str, Any] = checks.instance_of(Mapping)("objects", objects)
    for name, thing in checked.items():
        checks.text("Each name in objects", name)
        if type(thing) in ATOMS or form_of(thing) is not None:
            raise AggroError(
                f"objects is for the game's own, but {name!r} is {show(thing)}, which a save can "
                "hold. Save it beside the rest, in a list or a dict."
            )
    return checked
