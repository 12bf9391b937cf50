"""Walls, noises, meters and hit zones, as a canvas of the game's own is given them."""

import itertools
import math
import random

import pytest
from support import DT, run, step

import aggro
from aggro.tools.canvas import Canvas


class Notes:
    scale = 1.0

    def __init__(self, who, parts, view=(-1e3, -1e3, 1e3, 1e3)):
        self.view, self.lines, self.polygons, self.dots = view, [], [], []
        aggro.draw(self, who, parts=parts)

    def line(self, points, color, width=1):
        self.lines += [(tuple(a), tuple(b), color) for a, b in itertools.pairwise(points)]

    def polygon(self, points, color):
        self.polygons.append((points, color))

    def dot(self, center, pixels, color):
        self.dots.append((tuple(center), pixels, color))

    def text(self, at, words, color, rise=0):
        pass


def unit_sides(lines):
    """Each side of a cell that the lines cover, by its middle."""
    sides = []
    for (x0, y0), (x1, y1), _ in lines:
        count = round(abs(x1 - x0) + abs(y1 - y0))
        shares = [(n + 0.5) / count for n in range(count)]
        sides += [(round(x0 + (x1 - x0) * s, 1), round(y0 + (y1 - y0) * s, 1)) for s in shares]
    return sorted(sides)


def borders(cells):
    ways = (1, 0), (-1, 0), (0, 1), (0, -1)
    return sorted(
        (x + 0.5 + dx / 2, y + 0.5 + dy / 2)
        for x, y in cells
        for dx, dy in ways
        if (x + dx, y + dy) not in cells
    )


@pytest.mark.parametrize("side", [1, 15, 16, 17, 32, 40])
def test_walls_are_the_borders_of_the_solid_cells_and_follow_an_edit(side):
    chance = random.Random(side)
    cells = {(x - 7, y - 3) for x in range(side) for y in range(side) if chance.random() < 0.6}
    cells |= {(-7, -3), (side - 8, side - 4)}
    level = aggro.Level.from_cells(cells, tile=1)
    assert isinstance(Notes(level, "walls"), Canvas)
    assert unit_sides(Notes(level, "walls").lines) == borders(cells)
    level.remove((-7, -3, 1, 1))
    assert unit_sides(Notes(level, "walls").lines) == borders(cells - {(-7, -3)})


def test_only_walls_near_the_view_are_drawn_and_pieces_keep_their_shape():
    level = aggro.Level.from_cells([(0, 0), (200, 0)], tile=1, fence=[(2, 0)])
    level.add_polygon([(4.25, 0.25), (4.75, 0.5)], closed=False)
    lines = Notes(level, "walls", view=(-5, -5, 5, 5)).lines
    colors = {start: color for start, _, color in lines}
    assert max(x for x, _ in colors) < 5
    assert colors[0, 0] == colors[4.25, 0.25] == colors[4.75, 0.5] != colors[2, 0]


def test_a_noise_is_a_ring_as_wide_as_it_carries_and_the_latest_is_brightest():
    level = aggro.Level.empty()
    for x in range(8):
        aggro.make_noise(level, (100 * x, 0), 20)
    notes = Notes(level, "noises")
    assert [at for at, *_ in notes.dots] == [(100 * x, 0) for x in range(3, 8)]
    assert [sum(color) for *_, color in notes.dots] == sorted({sum(c) for *_, c in notes.dots})
    assert {round(math.dist(a, (round(a[0], -2), 0)), 6) for a, *_ in notes.lines} == {20}


def test_a_meter_is_as_long_as_the_awareness():
    kind = aggro.Guard(speed=0, reaction=aggro.Meter(2, far=1, suspicious=0.75))
    enemy = kind.spawn(aggro.Level.empty(), (0, 0))
    run(enemy, 0.5, (10, 0))
    track, fill, notch = Notes(enemy, "meters").lines
    share = [(end[0] - track[0][0]) / (track[1][0] - track[0][0]) for _, end, _ in (fill, notch)]
    assert share == pytest.approx([0.25, 0.75])
    assert Notes(aggro.Guard(speed=0).spawn(enemy.level, (0, 0)), "meters").lines == []


@pytest.mark.parametrize(
    "limits", [{}, {"degrees": 100}, {"width": 12}, {"degrees": 60, "width": 9}]
)
@pytest.mark.parametrize("radius", [None, 6])
def test_a_blow_lands_just_inside_its_hit_zone_and_not_just_outside(limits, radius):
    from pygame import Rect

    attack = aggro.Melee(10, windup=0, **limits)
    kind = aggro.EnemyType(brain=attack, speed=0, turn_rate=0, radius=radius)

    def spawn():
        return kind.spawn(aggro.Level.empty(), Rect(-8, -4, 16, 8), facing=25)

    (((_, *rim), _),) = Notes(spawn(), "hit_zones").polygons
    assert len(rim) > 10
    for x, y in rim[1:-1:2]:
        hits = [spawn().update(DT, (x * out, y * out)).hit is not None for out in (0.99, 1.01)]
        assert hits == [True, False]


def test_a_hit_zone_brightens_for_the_swing_even_in_a_script():
    def brawl(me):
        yield aggro.Melee(10, windup=1)

    enemy = aggro.EnemyType(brain=brawl, speed=0).spawn(aggro.Level.empty(), (0, 0))
    alphas = []
    for target in (50, 0), (5, 0):
        enemy.update(DT, target)
        alphas += [color[3] for _, color in Notes(enemy, "hit_zones").polygons]
    assert len(alphas) == 2 and alphas[0] < alphas[1]


def test_a_worlds_bullets_and_a_thinkers_target_are_shown_as_aggro_has_them():
    world = aggro.World(aggro.Level.empty())
    world.bullets.add(aggro.Shot((0, 0), (60, 0), bullet=aggro.Bullet(radius=7)))
    step(world, 0.5)
    ((at, pixels, _),) = Notes(world, "hit_zones").dots
    assert (at, pixels) == (pytest.approx((30, 0)), 7)
    enemy = aggro.Guard(speed=0).spawn(world.level, (0, 0))
    enemy.think(DT, (0, 0), target=(40, 5), offset=(100, 0))
    assert {at for at, *_ in Notes(enemy, "bodies").dots} == {(100, 0), (140, 5)}


@pytest.mark.parametrize("goal", [(110, 32), (110, -200)], ids=["a way", "no way"])
def test_drawing_or_asking_a_walker_just_after_an_edit_changes_nothing(goal):
    def play(look):
        world = aggro.World(aggro.Level.from_rows(["......", "......", "##.###"], tile=20))
        kind = aggro.Walker(aggro.Legs(100, 400, 1500), size=(12, 16), brain=aggro.Chase())
        world.spawn(kind, at=(10, 32))
        world.add_target(at=goal)
        world.level.add((100, -190, 20, 10))
        step(world, 0.1)
        world.level.add((0, 30, 40, 10))
        look(world)
        before = world.checksum()
        step(world, 1)
        return before, world.checksum()

    assert play(lambda world: (Notes(world, None), world.enemies[0].why())) == play(id)
