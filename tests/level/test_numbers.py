"""Levels from grids of numbers."""

import csv
import io
import random

import numpy as np
import pytest
from formats.making import picture

from aggro import AggroError, FileError, Level

GRID = [[-1, -1, 12], [3, -1, 12], [3, 3, 0]]
CSV = "-1,-1,12\n3,-1,12\n3,3,0\n"


def drawn(rows, **options):
    return picture(Level.from_rows(rows, tile=16, **options))


@pytest.mark.parametrize("y", ["down", "up"])
@pytest.mark.parametrize("seed", range(5))
def test_every_form_of_a_grid_gives_its_level(tmp_path, seed, y):
    rng = random.Random(seed)
    symbols = dict(zip(rng.sample(range(-1, 400), 7), ".#~%=H^", strict=True))
    cols, rows = rng.randint(2, 12), rng.randint(1, 9)
    grid = [[rng.choice(list(symbols)) for _ in range(cols)] for _ in range(rows)]
    roles = ("solid", "fence", "smoke", "one_way", "ladder", "hazard")
    options = dict(zip(roles, list(symbols)[1:], strict=True))
    text = "".join(",".join(map(str, row)) + "\n" for row in grid)
    path, saved = tmp_path / "grid.csv", tmp_path / "saved.txt"
    path.write_text(text)
    np.savetxt(saved, grid)
    arrays = [np.array(grid, dtype=kind) for kind in (np.int16, np.float32, str)]
    readers = [io.StringIO(text), csv.reader(io.StringIO(text)), map(tuple, grid)]
    expected = " ".join("".join(symbols[n] for n in row) for row in grid)
    for form in (grid, text, path, str(path), saved, *arrays, *readers):
        assert drawn(form, y=y, **options) == expected


@pytest.mark.parametrize(
    ("solid", "expected"),
    [
        (0, "... ... ..#"),
        (-1, "##. .#. ..."),
        ("12", "..# ..# ..."),
        ([0, 3], "... #.. ###"),
        (np.array([0, 3]), "... #.. ###"),
        (np.int64(3), "... #.. ##."),
        (range(1, 10**12), "..# #.# ##."),
        (lambda n: n >= 0, "..# #.# ###"),
        ([], "... ... ..."),
    ],
)
def test_ways_to_pick_the_walls(solid, expected):
    assert drawn(GRID, solid=solid) == drawn(CSV, solid=solid) == expected


def test_a_number_that_another_keyword_picks_is_not_solid():
    assert drawn(GRID, solid=range(100), ladder=12) == "..H #.H ###"


def test_truths_and_bare_digits():
    assert drawn(np.array(GRID) == 3, solid=True) == "... #.. ##."
    assert drawn(np.array(GRID) == 3, solid=False) == "### .## ..#"
    assert drawn(["102", "011"], solid=1) == drawn(["102", "011"], solid="1") == "#.. .##"


def test_symbols_stay_symbols_among_digits_commas_and_spaces():
    assert drawn(["111", "1 1"], solid="1") == "### #.#"
    assert drawn(["#,1,#", "#,,,#"]) == "#...# #...#"


@pytest.mark.parametrize("rows", [GRID, CSV, np.array(GRID), ["101"], [["1", "0"]], "1 0\n0 1"])
def test_numbers_need_solid(rows):
    with pytest.raises(AggroError, match="say which are walls"):
        Level.from_rows(rows, tile=16)


@pytest.mark.parametrize(
    "data",
    [
        CSV.encode("utf-8-sig"),
        CSV.encode("utf-16"),
        *(CSV.replace("\n", end).encode() for end in ("\r\n", "\r", "\r\r\n", ",\n", "\n\n")),
        *(CSV.replace(",", gap).encode() for gap in (";", "\t", "|", " ", ", ", " ;  ")),
        b"sep=;\n-1;-1;12\n3;-1;12\n3;3;0\n;;\n",
        b'"-1","-1","12"\n"3","-1","12"\n"3.0","+3","0"',
    ],
)
def test_ways_of_saving(tmp_path, data):
    (path := tmp_path / "关卡.csv").write_bytes(data)
    assert drawn(path, solid=3, ladder=12) == "..H #.H ##."


def test_a_byte_order_mark_that_the_game_left_in():
    for rows in ("\ufeff" + CSV, csv.reader(io.StringIO("\ufeff" + CSV))):
        assert drawn(rows, solid=-1) == "##. .#. ..."


@pytest.mark.parametrize(
    ("rows", "solid", "message"),
    [
        ("1,0\n1,0,1", 1, "Row 2 has 3 numbers, but row 1 has 2"),
        ("Level one\n1,0\n1,0", 1, "Row 1, column 1 is 'Level one', not a number"),
        (",0,1\n0,1,1", 1, "Row 1, column 1 is empty"),
        ("1;0\n1;1,024", 1, "column 2 is '1,024'"),
        ("1,0;0,0\n1,0;1,0", 1, "column 2 is '0;0'"),
        ('1,0\n1,"0', 1, "Row 2 can't be read as CSV"),
        ("1;1.024", 1, "Row 1: 1.024 may group thousands"),
        ([[1, None]], 1, "Row 1, column 2 is empty"),
        (np.array([[1, np.nan]]), 1, "column 2 is nan"),
        (np.zeros((2, 2, 3)), 1, r"column 1 is \[0.0, 0.0, 0.0\]"),
        (np.zeros(4), 1, "Row 1 must be text .* or a list of numbers"),
        (",,\n,,", 1, "no numbers"),
        (GRID, "#", "solid is '#'"),
        (["#."], 1, "give solid as text"),
        ([[0] * 5000] * 5000, 1, "5,000 by 5,000, and the limit"),
        pytest.param("1" + "\r" * 200_000 + "1", 1, "the limit", id="returns"),
        ("absent.csv", 1, "absent.csv: there is no such file"),
    ],
)
def test_bad_grids_are_named(rows, solid, message):
    with pytest.raises(AggroError, match=message):
        Level.from_rows(rows, tile=16, solid=solid)


def test_a_wrong_file_gives_its_name_and_line(tmp_path):
    (path := tmp_path / "cave.csv").write_text("\n1,0\n1,x\n")
    with pytest.raises(FileError, match=r"cave\.csv: Row 3, column 2 is 'x'"):
        Level.from_rows(path, tile=16, solid=1)
