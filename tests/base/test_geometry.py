import copy
import math
import pickle
import random

import pygame
import pytest

from aggro import AggroError, Vec
from aggro.base import trig


def test_trigonometry_agrees_with_the_platforms():
    rng = random.Random(0)
    for _ in range(2000):
        angle, x, y = rng.uniform(-800, 800), rng.uniform(-9, 9), rng.uniform(-9, 9)
        assert trig.sin(angle) == pytest.approx(math.sin(math.radians(angle)), abs=1e-14)
        assert trig.cos(angle) == pytest.approx(math.cos(math.radians(angle)), abs=1e-14)
        assert trig.atan2(y, x) == pytest.approx(math.degrees(math.atan2(y, x)), abs=1e-12)
        assert trig.decay(abs(x)) == pytest.approx(math.exp(-abs(x)), rel=1e-14)


def test_right_angles_are_exact():
    assert [trig.sin(a) for a in (0, 90, 180, 270, -90)] == [0, 1, 0, -1, -1]
    assert [trig.atan2(y, x) for x, y in [(1, 0), (0, 1), (-1, 0), (0, -1)]] == [0, 90, 180, -90]


def test_a_vector_does_arithmetic_from_either_side():
    v = Vec(3, 4)
    assert v + (1, 1) == (1, 1) + v == (4, 5)  # noqa: RUF005
    assert (5, 5) - v == (2, 1) and v - (5, 5) == (-2, -1)
    assert 2 * v == v * 2 == (6, 8) and v / 2 == (1.5, 2) and -v == (-3, -4)
    assert (v.x, v.y, v.length, v.normalized(), v.distance_to((0, 0))) == (3, 4, 5, (0.6, 0.8), 5)
    assert not Vec(0, 0) and Vec(0, 0).normalized() == (0, 0)
    assert Vec(1, 2, 3) + Vec(1, 1, 1) == (2, 3, 4)


def test_a_vector_is_immutable_and_survives_copying():
    v = Vec(1, 2, 3)
    with pytest.raises(AttributeError):
        v.x = 5
    assert pickle.loads(pickle.dumps(v)).z == copy.deepcopy(v).z == 3


def test_pygame_accepts_a_vector():
    assert pygame.Vector2(1, 1) + Vec(2, 3) == pygame.Vector2(3, 4)
    assert pygame.Rect(0, 0, 2, 2).move(Vec(2, 3)).topleft == (2, 3)


def test_vectors_of_different_sizes_do_not_combine():
    with pytest.raises(AggroError, match="2 numbers"):
        Vec(1, 2) + Vec(1, 2, 3)
