"""The points, rects and sprites that aggro takes from any engine, for type checkers."""

from __future__ import annotations

from typing import Protocol, SupportsFloat


class PointLike(Protocol):
    """Two or three numbers: a tuple, a list, or any engine's vector."""

    def __len__(self) -> int: ...
    def __getitem__(self, index: int, /) -> SupportsFloat: ...


class RectLike(Protocol):
    """Anything with four edges, such as a pygame ``Rect`` or an Arcade ``Sprite``."""

    @property
    def left(self) -> float: ...
    @property
    def right(self) -> float: ...
    @property
    def top(self) -> float: ...
    @property
    def bottom(self) -> float: ...


class StructLike(Protocol):
    """raylib's ``Vector2``, ``Vector3`` or ``Rectangle``."""

    @property
    def x(self) -> float: ...
    @property
    def y(self) -> float: ...


class SpriteLike(Protocol):
    """Anything with a ``rect``. pygame's own sprite says that it may have none."""

    @property
    def rect(self) -> RectLike | StructLike | None: ...


class NodeLike(Protocol):
    """A Panda3D ``NodePath`` or an Ursina ``Entity``, which stands for its place in the world."""

    def get_net_transform(self) -> object: ...


PlaceLike = PointLike | RectLike | StructLike | SpriteLike | NodeLike
"""A point, a rect, a sprite or a node. Four numbers, where taken, are x, y, width and height."""
