"""``save_state`` and ``load_state``."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from os import PathLike
from typing import Any

from aggro.base import checks
from aggro.base.errors import AggroError, FileError, show
from aggro.definitions.supplied import Behaviors
from aggro.formats.files import as_path
from aggro.formats.saves import envelope
from aggro.formats.saves.format1 import to_format_2
from aggro.formats.saves.reading import SaveReader
from aggro.formats.saves.writing import SaveWriter, class_name
from aggro.state.declaration import is_thing

FORMAT = 2
# What a file that has a true digest, but that aggro didn't write, can cause.
_FAULTS = (
    ArithmeticError, AttributeError, BufferError, LookupError, MemoryError, RecursionError,
    TypeError, ValueError,
)  # fmt: skip


def save_state(
    what: Any, path: str | PathLike[str], *, behaviors: Behaviors = None,
    objects: Mapping[str, Any] | None = None, strict: bool = False,
) -> None:  # fmt: skip
    """Write a world, an enemy, or a list or dict of those and the game's data, with their level.

    ``objects`` names things of the game's own that enemies refer to, such as the player, for
    ``load_state`` to be given again. ``strict`` refuses a sprite that isn't named there, which
    would load as None. A value that can't be kept is refused, and any old file stays as it was.
    """
    file, strict = as_path(path), checks.flag("strict", strict)
    envelope.write(file, FORMAT, SaveWriter(behaviors, _as_objects(objects), strict).write(what))


def load_state(
    path: str | PathLike[str], behaviors: Behaviors = None, *,
    objects: Mapping[str, Any] | None = None,
    classes: Iterable[type] | Mapping[str, type] = (),
) -> Any:  # fmt: skip
    """What ``save_state`` was given, made anew, on a level of its own. Nothing else is touched.

    ``behaviors`` is a list or a dict of the game's own behaviors, scripts and conditions, and
    ``classes`` of its enums, dataclasses and named tuples. A dict gives them their saved names.
    """
    file, named, known = as_path(path), _as_objects(objects), _as_classes(classes)
    version, document = envelope.read(file, FORMAT)
    try:
        document = to_format_2(document) if version == 1 else document
        return SaveReader(document, behaviors, named, known).read()
    except AggroError as error:
        raise FileError(f"{file}: {error}") from None
    except _FAULTS as error:
        raise FileError(f"{file}: this save isn't as aggro writes them ({show(error)}).") from error


def _as_objects(objects: Any) -> Mapping[str, Any]:
    if objects is None:
        return {}
    checked: Mapping[str, Any] = checks.instance_of(Mapping)("objects", objects)
    for name, thing in checked.items():
        checks.text("Each name in objects", name)
        if type(thing) in (type(None), bool, int, float, str) or is_thing(thing):
            raise AggroError(
                f"objects is for the game's own, but {name!r} is {show(thing)}, which a save can "
                "hold. Save it beside the rest, in a list or a dict."
            )
    return checked


def _as_classes(classes: Any) -> dict[str, type]:
    if isinstance(classes, type):  # An enum can be iterated, so this would pass for a list.
        raise AggroError(f"classes must be a list: classes=[{classes.__name__}].")
    given = classes if isinstance(classes, Mapping) else {}
    known: dict[str, type] = {}
    for cls in given.values() if given else checks.items("classes", classes):
        name = class_name(checks.instance_of(type)("Each of classes", cls))
        if known.setdefault(name, cls) is not cls and not given:
            raise AggroError(f"classes has two called {name}. Pass a dict, with a name for each.")
    return known | {checks.text("Each name in classes", name): cls for name, cls in given.items()}
