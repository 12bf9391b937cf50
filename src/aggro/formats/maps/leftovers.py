"""Accounting for whatever in a map got no role, so that nothing is passed over in silence."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property

from aggro.formats.maps import words as w
from aggro.formats.maps.choices import Choices
from aggro.formats.maps.clues import hazard, is_text, kind_of, layer_words, own_words
from aggro.formats.maps.footprint import Footprint
from aggro.formats.maps.raw_map import MapObject, MapPart, RawMap, by_layer
from aggro.formats.maps.report import (
    IF_ENEMY,
    IF_PLAYER,
    IF_SOLID,
    Finding,
    Guess,
    label_of,
    listed,
)

_NO_ROLE = w.PICKUP | w.EVENT | w.ART | w.ROUTE | w.MOVING


def empty_layers(raw: RawMap, parts: Iterable[MapPart]) -> list[Guess]:
    used = {each.path for layer in {part.layer for part in parts} for each in layer.lineage()}
    names = listed(repr(layer.path) for layer in raw.layers if layer.path not in used)
    return [Guess("ignored", f"layer {names}", "there are no tiles or objects")] if names else []


def reason_to_ignore(part: MapPart, *, trust_layer: bool = True) -> str:
    """What shows that a part is neither terrain nor an enemy, or "" if nothing does."""
    own, layer = own_words(part), layer_words(part.layer)
    if is_text(part):
        return "it is text"
    if isinstance(part, MapObject) and not part.shapes and hazard(part):
        return "it is only a point, and a hazard needs an area"
    # An "enemy patrol" may be the enemy itself, and a "spawn back" is no background.
    weak = {"patrol"} | w.ART if own & (w.ENEMY | w.START) else set()
    if said := own & (_NO_ROLE | w.PLAYER) - weak:
        return f"of the word {min(said)!r}"
    # A bare shape among the pickups may be the block that holds one.
    is_bare = isinstance(part, MapObject) and part.shapes and not (own or part.tile)
    if trust_layer and (said := layer & (_NO_ROLE - w.PICKUP if is_bare else _NO_ROLE)):
        return f"its layer says {min(said)!r}"
    return "its layer scrolls at its own speed" if part.layer.parallax else ""


class Leftovers:
    """Says why each part with no role has none. That is sure only if something shows it."""

    def __init__(
        self, raw: RawMap, solid: Sequence[MapPart], choices: Choices, *, has_player: bool
    ) -> None:
        self._raw, self._solid, self._choices = raw, solid, choices
        self._seeks_player = not has_player and "player" not in choices

    def findings(self, parts: Iterable[MapPart], enemies: Sequence[MapObject]) -> Iterator[Finding]:
        # A layer called "triggers" that holds walls or enemies isn't what its name says.
        mixed = {p.layer for p in (*self._solid, *enemies) if isinstance(p, MapObject)}
        for layer, group in by_layer(parts).items():
            reasons = {p: reason_to_ignore(p, trust_layer=layer not in mixed) for p in group}
            pictures = [p for p in group if not (isinstance(p, MapObject) or layer.holds_values)]
            unexplained = {part for part in group if not reasons[part]}
            as_art = self._why_art(pictures) if unexplained.intersection(pictures) else ""
            for part in group:
                if part in unexplained:
                    yield self._unexplained(part, as_art)
                else:
                    yield Finding("ignored", part, reasons[part])

    def _unexplained(self, part: MapPart, as_art: str) -> Finding:
        is_object = isinstance(part, MapObject)
        # A tile has properties because the game does something with it.
        is_art = as_art and not part.properties
        may_block = bool(part.shapes) if isinstance(part, MapObject) else not is_art
        may_be_enemy = is_object or bool(kind_of(part) or part.name)
        mends = [IF_SOLID] if may_block and "solid" not in self._choices else []
        mends += [IF_ENEMY] if may_be_enemy and "spawns" not in self._choices else []
        if is_object and self._seeks_player and self._labels[label_of(part)] == 1:
            mends.append(IF_PLAYER)
        if mends:
            return Finding("ignored", part, "nothing says what it is", False, ". ".join(mends))
        return Finding("ignored", part, as_art or "you didn't name it")

    def _why_art(self, tiles: Sequence[MapPart]) -> str:
        """What shows that a layer's tiles are only pictures, or "" if nothing does."""
        if not self._solid or "solid" in self._choices:
            return ""
        if any(part.tile and part.tile.shapes for part in self._solid):
            return "the map's solid tiles have collision shapes, and these have none"
        cells = Footprint.of(self._raw, tiles)
        if cells.share >= 0.9 and self._walls.share >= 0.02:
            return "it fills the map, as a floor or a backdrop does"
        covered = 2 * len(cells & self._walls) > min(len(cells), len(self._walls))
        return "it is art for what is solid in another layer" if covered else ""

    @cached_property
    def _walls(self) -> Footprint:
        return Footprint.of(self._raw, self._solid)

    @cached_property
    def _labels(self) -> Counter[str]:
        return Counter(map(label_of, self._raw.objects))
