"""Recordings as `aggro inspect` reads them: old, cut, altered, foreign and newer."""

import copy
import pickle
import re
from pathlib import Path

import pytest
from playback import Playback, chunks, written

from aggro import FileError
from aggro.cli.main import main
from aggro.tools.recording.container import read_recording

# Every later version must open this file. Never record it again.
FORMAT_1 = Path(__file__).parents[1] / "fixtures" / "format-1.aggro"
DATA = FORMAT_1.read_bytes()
CHUNKS = list(chunks(DATA))


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def read(data):
    Path("game.aggro").write_bytes(data)
    return read_recording(Path("game.aggro"))


def test_the_format_1_fixture_opens(capsys):
    assert main(["inspect", str(FORMAT_1), "--out", "page.html"]) == 0
    printed = capsys.readouterr()
    assert "240 frames" in printed.out and Path("page.html").resolve().as_uri() in printed.out
    assert printed.err == ""
    guard = Playback(FORMAT_1).frames[29]["actors"]["Guard 1"]
    assert (guard["x"], guard["y"], guard["state"]) == (48 + 40 / 2, 80, "patrol")


@pytest.mark.parametrize("padding", [b"", bytes(8192)], ids=["crash", "power cut"])
def test_a_file_cut_anywhere_opens_up_to_the_cut(padding):
    near_joins = {start + offset for start, _, _ in CHUNKS for offset in range(-2, 14)}
    for cut in sorted({*range(18, len(DATA), 97), *near_joins} - {16, 17}):
        frames = sum(len(record.get("times", ())) for _, end, record in CHUNKS if end <= cut)
        if frames:
            found = read(DATA[:cut] + padding)
            assert (found.frames, found.complete) == (frames, False)
        else:
            with pytest.raises(FileError, match="has no frames"):
                read(DATA[:cut] + padding)


def test_the_command_says_where_the_cut_is(capsys):
    Path("game.aggro").write_bytes(DATA[: CHUNKS[-2][0] + 50])
    assert main(["inspect", "game.aggro"]) == 0 and Path("game.html").exists()
    assert "cut short. The page shows it up to the cut, at 3.00 s." in capsys.readouterr().err


def test_any_altered_byte_is_caught_and_the_mend_works():
    for start, end, _ in CHUNKS:
        for at in (*range(start, start + 13), (start + end) // 2, end - 1):
            with pytest.raises(FileError, match=f"at byte {start}: .* altered") as caught:
                read(DATA[:at] + bytes([DATA[at] ^ 16]) + DATA[at + 1 :])
    keep = int(re.search(r"first (\d+) bytes", str(caught.value))[1])
    assert read(DATA[:keep]).frames == 240


def test_a_dropped_chunk_is_caught():
    start, end, _ = CHUNKS[-3]
    with pytest.raises(FileError, match="altered"):
        read(DATA[:start] + DATA[end:])


@pytest.mark.parametrize(
    ("data", "words", "message"),
    [
        (b"", "game.aggro", "the file is empty"),
        (pickle.dumps({"frames": []}), "game.aggro", "not an aggro recording"),
        (b"aggro save 1 abc\n", "game.aggro", "not an aggro recording"),
        (DATA.replace(b"ing 1", b"ing 2", 1), "game.aggro", "in format 2.*--upgrade aggro"),
        (DATA.replace(b"\n", b"\r\n"), "game.aggro", "line endings were changed"),
        (written([{"type": "head"}, {"type": "end"}]), "game.aggro", "no frames. Call capture"),
        (DATA, "gane.aggro", "no such file. Did you mean 'game.aggro'"),
        (DATA, ".", "this is a folder"),
        (DATA, "game.aggro --out game.aggro", "End its name with .html"),
        (DATA, "game.aggro --out nowhere/a.html", "there is no nowhere"),
    ],
    ids=range(10),
)
def test_bad_input_is_one_line_and_writes_nothing(capsys, data, words, message):
    Path("game.aggro").write_bytes(data)
    assert main(["inspect", *words.split()]) == 2
    assert re.fullmatch(f"aggro: error: .*{message}.*\n", capsys.readouterr().err)
    assert [path.read_bytes() for path in Path().iterdir()] == [data]


def test_a_page_never_replaces_its_own_recording(capsys):
    Path("game.html").write_bytes(DATA)
    assert main(["inspect", "game.html"]) == 2 and Path("game.html").read_bytes() == DATA
    assert "would replace the recording" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("keys", "value", "message"),
    [
        (["times", 3], "soon", "'times' must hold only numbers"),
        (["times", 3], 99, "don't follow"),
        (["tracks", 0, "actor"], 77, "describes the actor 77"),
        (["tracks", 0, "count"], 61, "runs past its frames"),
        (["tracks", 0, "x", 0], float("nan"), "'x' must hold only numbers"),
        (["tracks", 0, "status"], [], "must begin at row 0"),
        (["reasons", 0], [0, 1], "'reasons' can't hold"),
        (["events"], [[60, "Hit", {}]], "in no frame"),
    ],
)
def test_frames_that_another_program_wrote_wrongly_are_named(keys, value, message):
    records = copy.deepcopy([record for _, _, record in CHUNKS])
    part = next(record for record in records if record["type"] == "frames")
    for key in keys[:-1]:
        part = part[key]
    part[keys[-1]] = value
    with pytest.raises(FileError, match=rf"game.aggro, at byte \d+.*{message}"):
        read(written(records))


def test_chunks_and_fields_that_a_later_version_adds_are_let_through():
    records = [record | {"mood": 1} for _, _, record in CHUNKS]
    assert read(written([records[0], {"type": "weather"}, *records[1:]])).frames == 240
