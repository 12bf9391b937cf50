import pygame
import pytest

import aggro
from aggro.demos.shared.scenery import Camera, Scenery


@pytest.mark.parametrize("side", [True, False])
@pytest.mark.parametrize("solid", ["wall", "fence", "item"])
def test_a_hazard_that_is_solid_too_looks_like_a_hazard(side, solid):
    level = aggro.Level.empty(tile=32)
    level.add((0, 32, 128, 32), layer=solid)
    level.add((64, 32, 64, 32), layer="hazard")
    screen = pygame.Surface((128, 64))
    Scenery(level, side=side).draw(screen, Camera(screen.get_size()))

    def is_red(x, y):
        red, green, blue, _ = screen.get_at((x, y))
        return red > 1.8 * max(green, blue)

    assert all(is_red(x, y) for x in range(66, 126) for y in range(33, 63))
    assert not any(is_red(x, y) for x in range(62) for y in range(64))
