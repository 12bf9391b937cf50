"""A level's moving platforms and springs, as floors for a side-view body of one size.

A platform has two forms. Its *deck* is the floor that bodies really stand on, which goes with it.
Its *stops* are fixed floors along its track, which only plans stand on. Plans are made between
stops once, so moving the platform costs nothing.
"""

from __future__ import annotations

from aggro.base.numeric import ceil, floor, sqrt
from aggro.base.polygon import Point
from aggro.bodies.side.constants import LEDGE
from aggro.bodies.side.surface import Span, Surface
from aggro.space.fixtures import Fixtures, Position, Track, share_of

STOP_TILES = 2.0  # Stops are no farther apart than this.
_COLUMN_TILES = 4.0
_NO_DECKS: list[Deck] = []


def flat_floor(left: float, right: float, h: float, platform: int) -> Surface:
    """A floor that isn't in the survey: a deck, or with no platform, ground that is unknown."""
    span = Span(left, right, h, 0.0, True, [])
    span.platform, span.center = platform, (left + right) * 0.5
    surface = Surface([span], 0.0, left, right)
    surface.moves, surface.low_end, surface.high_end = True, LEDGE, LEDGE
    return surface


class Deck:
    """One platform, in x and height. ``floor`` is what bodies stand on, and goes with it."""

    __slots__ = (
        "floor", "half_h", "half_w", "high", "is_parked", "left", "low", "position", "right",
        "rise", "run_h", "run_x", "share", "track",
    )  # fmt: skip

    def __init__(self, number: int) -> None:
        self.floor = flat_floor(0.0, 1.0, 0.0, number)
        self.share = self.rise = 0.0  # How far along its track it is, and how far it last rose.

    def take(self, track: Track, up: float, half_w: float, tile: float) -> None:
        (ax, ay), (bx, by) = track.a, track.b
        self.track, self.half_w, self.half_h = track, track.half_w, track.half_h
        self.position: Position | None = None  # The one that its floor was last moved to.
        self.run_x, self.run_h = bx - ax, (by - ay) * up  # From one end to the other.
        self.is_parked = track.parked is not None
        # It can't hold feet that are outside these bounds.
        wide = track.half_w + half_w + tile
        self.left, self.right = min(ax, bx) - wide, max(ax, bx) + wide
        self.low = min(ay * up, by * up) + track.half_h - tile
        self.high = max(ay * up, by * up) + track.half_h + tile


class Decks:
    __slots__ = ("_columns", "_decks", "_half_w", "_listed", "_sprung", "_tile", "_up", "fixtures")

    def __init__(self, fixtures: Fixtures, up: float, half_w: float, tile: float) -> None:
        self.fixtures, self._up, self._half_w, self._tile = fixtures, up, half_w, tile
        self._decks: list[Deck] = []
        self._listed: tuple[Track, ...] = ()
        self._columns: dict[int, list[Deck]] = {}
        self._sprung: tuple[object, set[int]] = (None, set())

    def has(self, number: int) -> bool:
        return number < len(self.fixtures.tracks) and not self.fixtures.tracks[number].inert

    def deck(self, number: int) -> Surface:
        """A platform's floor, where it is now. It is the same object each time."""
        return self.of(number).floor

    def of(self, number: int) -> Deck:
        if self._listed is not self.fixtures.tracks:
            self._list()
        deck = self._decks[number]
        self._placed(deck)
        return deck

    def _placed(self, deck: Deck) -> Surface:
        position = self.fixtures.positions[deck.floor.platform]
        if position is not deck.position:
            x, y, moved = deck.position = position
            deck.floor.move_to(x, deck.half_w + self._half_w, y * self._up + deck.half_h)
            deck.share, deck.rise = share_of(deck.track, x, y), moved * self._up
        return deck.floor

    def _column(self, x: float) -> list[Deck]:
        if self._listed is not self.fixtures.tracks:
            self._list()
        return self._columns.get(floor(x / self._tile / _COLUMN_TILES), _NO_DECKS)

    def near(self, x: float, low: float, high: float) -> list[Surface]:
        """The floors that are over or under ``x``, of those that may be between two heights."""
        found = []
        for deck in self._column(x):
            if deck.low <= high and low <= deck.high and deck.left <= x <= deck.right:
                surface = self._placed(deck)
                if surface.low <= x <= surface.high:
                    found.append(surface)
        return found

    def catching(self, x: float, before: float, h: float) -> Surface | None:
        """The highest floor that feet have come down onto, or that has just come up under them."""
        best = None
        for deck in self._column(x):
            if deck.low <= before and h <= deck.high and deck.left <= x <= deck.right:
                surface = self._placed(deck)
                # A game may have moved it several times since the body's last tick.
                highest = before + 3.0 * max(deck.rise, 0.0) + 1e-4 * self._tile
                is_met = surface.low <= x <= surface.high and h <= surface.top <= highest
                if is_met and (best is None or surface.top > best.top):
                    best = surface
        return best

    def tracks_between(self, left: float, right: float) -> list[int]:
        """The platforms that may pass between two places, in order."""
        width, found = self._tile * _COLUMN_TILES, set()
        for column in range(floor(left / width), floor(right / width) + 1):
            for deck in self._column((column + 0.5) * width):
                if deck.left <= right and left <= deck.right:
                    found.add(deck.floor.platform)
        return sorted(found)

    def _list(self) -> None:
        self._listed, self._columns = self.fixtures.tracks, {}
        width = self._tile * _COLUMN_TILES
        for number, track in enumerate(self._listed):
            if number == len(self._decks):
                self._decks.append(Deck(number))
            deck = self._decks[number]
            deck.take(track, self._up, self._half_w, self._tile)
            if not track.inert:
                for column in range(floor(deck.left / width), floor(deck.right / width) + 1):
                    self._columns.setdefault(column, []).append(deck)

    def has_spring(self, left: float, right: float) -> bool:
        """Whether there may be a spring between two places."""
        if self._sprung[0] is not self.fixtures.springs:
            spans = [(each.x0 / self._tile, each.x1 / self._tile) for each in self.fixtures.springs]
            columns = {col for a, b in spans for col in range(floor(a), floor(b) + 1)}
            self._sprung = self.fixtures.springs, columns
        near = range(floor(left / self._tile), floor(right / self._tile) + 1)
        return not self._sprung[1].isdisjoint(near)

    def stops_of(self, number: int) -> list[Point]:
        """The x of a platform's center and the height of its top, at each of its stops."""
        track = self.fixtures.tracks[number]
        dx, dy = track.b[0] - track.a[0], track.b[1] - track.a[1]
        gaps = ceil(sqrt(dx * dx + dy * dy) / (STOP_TILES * self._tile))
        places = [track.parked] if track.parked else [track.at(n / gaps) for n in range(gaps + 1)]
        return [] if track.inert else [(x, y * self._up + track.half_h) for x, y in places]

    def tops_between(self, left: float, right: float) -> list[Span]:
        """The stops and the tops of springs, cut to these bounds but not yet to the walls."""
        tops, wide = [], self._half_w
        for number, track in enumerate(self.fixtures.tracks):
            half = track.half_w + wide
            x0, x1 = min(track.a[0], track.b[0]), max(track.a[0], track.b[0])
            is_near = x0 - half - self._tile < right and x1 + half + self._tile > left
            for x, h in self.stops_of(number) if is_near else ():
                span = Span(max(x - half, left), min(x + half, right), h, 0.0, True, [])
                span.platform, span.center = number, x
                span.rim = min(2.0 * wide, track.half_w * 0.75)
                tops.append(span)
        for x0, y0, x1, y1, _ in self.fixtures.springs:
            h = max(y0 * self._up, y1 * self._up)
            tops.append(Span(max(x0 - wide, left), min(x1 + wide, right), h, 0.0, True, []))
        return [span for span in tops if span.x0 < span.x1]

    def split_at_springs(self, spans: list[Span], height: float) -> list[Span]:
        """The spans, with the parts where a body this tall touches a spring marked as such."""
        if not spans:
            return spans
        left, right = min(span.x0 for span in spans), max(span.x1 for span in spans)
        for x0, y0, x1, y1, speed in self.fixtures.springs:
            start, end = x0 - self._half_w, x1 + self._half_w
            if start < right and end > left:
                low, high = sorted((y0 * self._up, y1 * self._up))
                zone = (start, end, low - height, high + 1e-3 * self._tile)
                spans = [part for span in spans for part in _split(span, zone, speed)]
        return spans


def _split(span: Span, zone: tuple[float, float, float, float], speed: float) -> list[Span]:
    start, end = max(zone[0], span.x0), min(zone[1], span.x1)
    is_level = zone[2] < span.height((start + end) * 0.5) <= zone[3]
    if start >= end or not is_level or span.platform >= 0:
        return [span]
    parts = [span.part(span.x0, start), span.part(start, end), span.part(end, span.x1)]
    parts[1].bounce = speed
    return [part for part in parts if part.x0 < part.x1]
