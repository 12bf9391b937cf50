"""What was decided about a map, in words for its maker."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from aggro.formats.maps.clues import is_bare_stamp, kind_of
from aggro.formats.maps.raw_map import TILE_ID, MapObject, MapPart

NAMED = "you named it"
_MOST_LABELS = 60
# What settles a doubt about each role. ``{0}`` stands for the selector of the parts in doubt.
IF_SOLID = "If it blocks, pass solid=[..., {0}]"
IF_ENEMY = "If it is an enemy, pass spawns=[..., {0}]"
IF_PLAYER = "If it is the player, pass player={0}"
_MENDS = {
    "solid": "If it doesn't block, name what does with solid=",
    "fence": "If it doesn't block, name what does with solid=",
    "not solid": IF_SOLID,
    "ignored": IF_SOLID,
    "one_way": "If it isn't one-way, name what is with one_way=",
    "ladder": "If it can't be climbed, name what can with ladder=",
    "hazard": "If it doesn't hurt, name what does with hazard=",
    "player": "If that is wrong, name the player with player=",
    "spawns": "If that is wrong, name the enemies with spawns=",
    "routes": "If that is wrong, name the routes with routes=",
}


@dataclass(frozen=True)
class Guess:
    """One thing that was decided about a map. If it isn't ``sure``, it deserves a look."""

    role: str
    """What was being decided, such as "solid" or "player", or "ignored"."""
    what: str
    """What was chosen for it."""
    why: str
    """The evidence, for a person to read. If it isn't sure, the keyword that settles it follows."""
    sure: bool = True

    def __str__(self) -> str:
        return f"{self.role}{'' if self.sure else ' (unsure)'}: {self.what}, because {self.why}."


class Finding(NamedTuple):
    """The role of one part. ``mend`` takes the place of the role's usual advice."""

    role: str
    part: MapPart
    why: str
    sure: bool = True
    mend: str = ""


def summarize(findings: Iterable[Finding]) -> list[Guess]:
    """Merge findings into one guess for each layer and reason."""
    groups: dict[tuple[str, str, str, bool, str], list[MapPart]] = {}
    sizes: Counter[str] = Counter()
    for role, part, why, sure, mend in findings:
        sizes[label_of(part)] += 1
        groups.setdefault((role, part.layer.path, why, sure, mend), []).append(part)
    guesses = []
    for (role, _, why, sure, mend), parts in groups.items():
        advice = "" if sure else f". {(mend or _MENDS[role]).format(_selector(parts, sizes))}"
        guesses.append(Guess(role, _describe(parts), why + advice, sure))
    return guesses


def listed(labels: Iterable[str]) -> str:
    unique = list(dict.fromkeys(labels))
    more = len(unique) - _MOST_LABELS
    return ", ".join(unique[:_MOST_LABELS]) + (f" and {more:,} more" if more > 0 else "")


def label_of(part: MapPart) -> str:
    """The name by which a keyword would pick it."""
    return kind_of(part) or part.name or part.layer.path


def _describe(parts: Sequence[MapPart]) -> str:
    """Describe some parts of one layer. Classes come first, since names may be very many."""
    labels = [repr(label) for label in (*map(kind_of, parts), *(p.name for p in parts)) if label]
    labels += [f"value {p.numbers[0]}" for p in parts if _is_bare_value(p)]
    labels += [f"tile {p.numbers[0] & TILE_ID}" for p in parts if is_bare_stamp(p)]
    what = "tiles"
    if isinstance(parts[0], MapObject):
        what = "1 object" if len(parts) == 1 else f"{len(parts)} objects"
    return f"{what}{f' ({listed(labels)})' if labels else ''} in layer {parts[0].layer.path!r}"


def _selector(parts: Sequence[MapPart], sizes: Counter[str]) -> str:
    """What picks these parts. If they have several names, the user must choose among them.

    ``sizes`` counts the whole map's parts by label, since a class may pick others as well.
    """
    picks = {_pick(part, is_shared=sizes[label_of(part)] > len(parts)) for part in parts}
    return picks.pop() if len(picks) == 1 else "its name"


def _pick(part: MapPart, *, is_shared: bool) -> str:
    if _is_bare_value(part):
        return str(part.numbers[0])
    return repr(part.name if is_shared and part.name else label_of(part))


def _is_bare_value(part: MapPart) -> bool:
    return part.layer.holds_values and not part.name
