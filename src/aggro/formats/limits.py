"""How much a map may ask for. Each limit is far above real maps, and is checked before the work."""

from aggro.space.grid.cells import MAX_CELLS

BYTES = 64 * 2**20  # Of a map and all the files that it refers to.
ELEMENTS = 2_000_000  # XML tags, or JSON lists and objects, in one file.
VALUES = 8_000_000  # Numbers and words in one JSON file.
NESTING = 64
CELLS = MAX_CELLS  # In the map, or in one layer.
TILES = 2 * CELLS  # In all the layers together.
LAYERS = 1_000
LAYER_CELLS = 16 * CELLS  # The map's cells times its layers, which may each be compared with it.
OBJECTS = 100_000
POINTS = 2_000  # In one polygon or line.
ALL_POINTS = 500_000  # In all the objects together, each property counting as one.
SHAPE_CELLS = 2_000_000  # Cells crossed by collision shapes, counted once for each shape.
PAIRINGS = 20_000_000  # Enemies times route points, when each enemy seeks its nearest route.
