"""Small 3D levels for the tests, with y up, and slow but obvious geometry to check them by."""

import math
from itertools import pairwise, product

import aggro

# Its faces point outward, and a floor's upward, by the left hand.
_BOX = ((2, 3, 1, 0), (4, 5, 7, 6), (0, 1, 5, 4), (6, 7, 3, 2), (4, 6, 2, 0), (1, 3, 7, 5))


def box(low, high):
    corners = list(product(*zip(low, high, strict=True)))
    return [[corners[at] for at in face] for face in _BOX]


def floor(x0, z0, x1, z1, y=0.0, to_y=None):
    """A rectangle, which climbs along x if it has a ``to_y``."""
    to_y = y if to_y is None else to_y
    return [[(x0, y, z0), (x1, to_y, z0), (x1, to_y, z1), (x0, y, z1)]]


def level_of(*parts, **settings):
    faces = [face for part in parts for face in part]
    numbers = iter(range(10**9))
    indexes = [[next(numbers) for _ in face] for face in faces]
    vertices = [corner for face in faces for corner in face]
    return aggro.Level.from_mesh(vertices, indexes, **{"cell": 0.2, **settings})


# A yard, with a ramp along one side that leads up to a balcony over its far end, and a low wall.
YARD = floor(0, 0, 16, 12)
RAMP = floor(4, 0, 10, 3, 0, 3)
BALCONY = box((10, 2.8, 0), (16, 3, 12))
LOW_WALL = box((4, 0, 6), (4.4, 1.2, 10))
HOUSE = [*YARD, *RAMP, *BALCONY, *LOW_WALL]


def hills(side=20):
    def at(x, z):
        return (x, math.sin(x / 2) * math.cos(z / 3) * 1.5, z)

    squares = [
        (at(x, z), at(x + 1, z), at(x + 1, z + 1), at(x, z + 1))
        for x, z in product(range(side), repeat=2)
    ]
    return [face for a, b, c, d in squares for face in ([a, b, c], [a, c, d])]


def triangles_of(faces):
    return [(face[0], b, c) for face in faces for b, c in pairwise(face[1:])]


def _minus(a, b):
    return a[0] - b[0], a[1] - b[1], a[2] - b[2]


def _volume(a, b, c):
    return (
        a[0] * (b[1] * c[2] - b[2] * c[1])
        - a[1] * (b[0] * c[2] - b[2] * c[0])
        + a[2] * (b[0] * c[1] - b[1] * c[0])
    )


def first_hit(triangles, start, end):
    """The share of a segment that comes before any triangle, by Cramer's rule, or None."""
    back, shares = _minus(start, end), []
    for a, b, c in triangles:
        u, v, offset = _minus(b, a), _minus(c, a), _minus(start, a)
        if abs(whole := _volume(u, v, back)) > 1e-12:
            s, t = _volume(offset, v, back) / whole, _volume(u, offset, back) / whole
            share = _volume(u, v, offset) / whole
            if s >= -1e-9 and t >= -1e-9 and s + t <= 1 + 1e-9 and 0 < share < 1:
                shares.append(share)
    return min(shares, default=None)


def height_over(triangles, point, most=5.0):
    """How far a point is above the ground, or infinity."""
    x, y, z = point
    share = first_hit(triangles, (x, y + 0.01, z), (x, y + 0.01 - most, z))
    return math.inf if share is None else share * most - 0.01
