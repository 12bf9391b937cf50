"""Levels from text and from spreadsheets, as editors save them."""

import csv
import io

import pytest
from formats.making import FLIP_DIAGONAL, FLIP_X, FLIP_Y, picture, save

from aggro import AggroError, FileError, Level

SHEET = [["#", "#", "#", "#"], ["#", "P", "", "~"], ["", "", "", ""], ["#", "", "H", ""]]


def exported(**dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(SHEET)
    return text.getvalue()


@pytest.mark.parametrize("y", ["down", "up"])
@pytest.mark.parametrize("delimiter", ",;\t|")
@pytest.mark.parametrize("quoting", [csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
def test_a_spreadsheet_of_symbols_is_a_grid(tmp_path, y, delimiter, quoting):
    text = exported(delimiter=delimiter, quoting=quoting)
    files = [save(tmp_path / name, text.encode("utf-8-sig")) for name in ("a.csv", "a.txt")]
    for rows in (*files, text, SHEET, csv.reader(io.StringIO(text), delimiter=delimiter)):
        level = Level.from_rows(rows, tile=2, y=y)
        assert picture(level) == "#### #..~ .... #.H."
        assert [(m.name, m.position) for m in level.markers] == [
            ("P", (3, 3 if y == "down" else 5))
        ]


def test_a_comma_that_is_terrain_or_drawn_is_a_symbol():
    assert picture(Level.from_rows(["#,#", ",#."], tile=1)) == "#.# .#."
    assert picture(Level.from_rows(["#,#", "#,#"], tile=1, smoke=",")) == "#%# #%#"


def test_a_word_in_a_spreadsheet_is_named(tmp_path):
    with pytest.raises(FileError, match=r"a\.csv: Row 2, column 2 is 'wall'"):
        Level.from_rows(save(tmp_path / "a.csv", "#,#\n#,wall\n"), tile=1)
    with pytest.raises(AggroError, match="Every cell is empty"):
        Level.from_rows(",,\n,,", tile=1)


@pytest.mark.parametrize("ending", ["", "\n", "\n ", "\n   ", "\n\t\n  \n", "\r\n \r\n\x1a"])
def test_blank_lines_at_the_end_shift_nothing(tmp_path, ending):
    text = "P..\n###" + ending
    for rows in (text, save(tmp_path / "a.txt", text)):
        level = Level.from_rows(rows, tile=2, y="up")
        assert (level.edges, level.markers[0].position) == ((0, 0, 6, 4), (1, 3))


@pytest.mark.parametrize(
    ("name", "text", "wanted"),
    [
        ("a.csv", "#,,\n  \n,,\n#,#,#", "#.. ... ###"),
        ("a.tsv", "#\t\t\n  \n\t\t\n#\t#\t#", "#.. ... ###"),
        ("a.txt", "#.  \n## ", "#. ##"),
        ("a.txt", "#  \n## ", "#.. ##."),
    ],
)
def test_stray_spaces_add_no_cells(tmp_path, name, text, wanted):
    assert picture(Level.from_rows(save(tmp_path / name, text), tile=1)) == wanted


def test_a_list_keeps_a_whole_row_of_spaces_but_not_a_files_last_line():
    assert Level.from_rows(["###", "   "], tile=1).edges == (0, 0, 3, 2)
    assert Level.from_rows(io.StringIO("###\n \n\n"), tile=1).edges == (0, 0, 3, 1)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32"])
def test_symbols_beyond_ascii(tmp_path, encoding):
    level = Level.from_rows(save(tmp_path / "a.txt", "§§\n§É".encode(encoding)), tile=2, solid="§")
    assert (picture(level), level.markers[0].name) == ("## #.", "É")


@pytest.mark.parametrize("encoding", ["cp1252", "cp437", "mac-roman"])
def test_a_file_that_is_not_unicode_is_refused(tmp_path, encoding):
    with pytest.raises(FileError, match=r"a\.txt, line 2: .* save it with the encoding UTF-8"):
        Level.from_rows(save(tmp_path / "a.txt", "##\n#É".encode(encoding)), tile=1)


@pytest.mark.parametrize("flips", [FLIP_X, FLIP_Y, FLIP_X | FLIP_DIAGONAL, FLIP_Y | FLIP_DIAGONAL])
def test_a_flipped_tile_in_tileds_export_is_that_tile(flips):
    signed = [(n | flips) - (2**32 if flips & FLIP_X else 0) for n in (0, 7)]
    for row in ([-1, *signed], [-1, flips, 7 | flips]):
        for rows in ([row], ",".join(map(str, row))):
            assert picture(Level.from_rows(rows, tile=1, solid=0, ladder=7)) == ".#H"
            assert picture(Level.from_rows(rows, tile=1, solid=lambda n: n >= 0)) == ".##"


def test_other_large_or_negative_numbers_stay_as_they_are():
    numbers, seen = [-2, -1000, 0xFF0000FF, 10**9, 2**32], []
    Level.from_rows([numbers], tile=1, solid=seen.append)
    assert seen == numbers
