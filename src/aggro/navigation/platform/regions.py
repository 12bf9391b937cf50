"""``Regions``: all that one walker can get to, grouped by where it can get back from."""

from __future__ import annotations

from collections.abc import Callable

from aggro.bodies.side.surface import Link, Surface


class Regions:
    """It flies every link that it comes to at once, so it is for tools and not for play."""

    def __init__(self, start: Surface, exits: Callable[[Surface], list[Link]]) -> None:
        self._exits: dict[Surface, list[Link]] = {}
        self._regions: dict[Surface, Surface] = {}
        order = self._explore(start, exits)
        entries: dict[Surface, list[Surface]] = {surface: [] for surface in order}
        for surface in order:
            for link in self._exits[surface]:
                entries[link.dest].append(surface)
        # These are the strongly connected components, by Kosaraju's algorithm.
        for root in reversed(order):
            stack = [root]
            while stack:
                surface = stack.pop()
                if surface not in self._regions:
                    self._regions[surface] = root
                    stack += entries[surface]

    def _explore(self, start: Surface, exits: Callable[[Surface], list[Link]]) -> list[Surface]:
        """The surfaces in the order in which a depth-first search is finished with them."""
        order, stack = [], [(start, False)]
        while stack:
            surface, is_finished = stack.pop()
            if is_finished:
                order.append(surface)
            elif surface not in self._exits:
                self._exits[surface] = exits(surface)
                stack.append((surface, True))
                stack += [(link.dest, False) for link in self._exits[surface]]
        return order

    def links_from(self, surface: Surface) -> list[Link]:
        return self._exits[surface]

    def region_of(self, surface: Surface) -> Surface:
        """One surface that stands for all those that can be reached from this one, and back."""
        return self._regions[surface]

    def can_return(self, link: Link) -> bool:
        return self._regions[link.source] is self._regions[link.dest]
