"""raylib's structs, which cffi makes. The shipping tests use raylib itself."""

from types import SimpleNamespace

import cffi
import pytest

import aggro

FFI = cffi.FFI()
FFI.cdef("""
    typedef struct { float x, y; } Vector2;
    typedef struct { float x, y, z; } Vector3;
    typedef struct { float x, y, z, w; } Vector4;
    typedef struct { float x, y, width, height; } Rectangle;
    typedef struct { int id, width, height; } Texture;
""")


def struct(name, *values):
    return FFI.new(f"{name} *", values)[0]


def step(at, target, y="down"):
    kind = aggro.Guard(60, radius=2, reaction=0, sight=aggro.Circle(99))
    enemy = kind.spawn(aggro.Level.empty(y=y), at=at)
    acts = [enemy.think(0.1, at, target=target) for _ in range(5)]
    assert acts[-1].step.length > 0
    return enemy.position, acts[-1].step


def test_a_rectangle_starts_at_its_corner_even_after_a_vector_of_the_same_python_type():
    wanted = step((5, 10), (40, 50))
    rect, sprite = struct("Rectangle", 0, 0, 10, 20), SimpleNamespace()
    sprite.rect = rect
    for at in struct("Vector2", 5, 10), rect, sprite:
        for target in struct("Vector2", 40, 50), [struct("Vector2", 40, 50)]:
            assert step(at, target) == wanted
    level = aggro.Level.from_rects([rect], tile=4)
    assert [level.solid_at(struct("Vector2", 9, y)) for y in (19, 21)] == [True, False]


def test_a_vector_of_three():
    at, target = (1, 2, 3), (30, 2, 9)
    given = step(struct("Vector3", *at), struct("Vector3", *target), "height")
    assert given == step(at, target, "height")


@pytest.mark.parametrize(
    "thing",
    [struct("Texture", 1, 2, 3), struct("Vector4", 1, 2, 3, 4), struct("Vector2", float("nan"), 0)],
)
def test_other_structs_are_refused(thing):
    with pytest.raises(aggro.AggroError, match="point"):
        aggro.Level.empty().solid_at(thing)
