"""A playtest's report, in a real Chromium."""

import json
import shlex
import shutil
import sys
from contextlib import chdir, redirect_stdout
from io import StringIO
from pathlib import Path
from unittest.mock import patch

import playtest_scenes
import pytest
from browsing import serious_findings
from matplotlib.figure import Figure
from playtest_scenes import TAG
from playwright.sync_api import expect

from aggro.cli.main import main

SETTING = "guard.attack.damage"


def run(folder, words):
    with chdir(folder), patch.object(sys, "path", sys.path[:]), redirect_stdout(StringIO()) as out:
        assert main([*words, "--json", "--jobs", "0"]) == 1
    return json.loads(out.getvalue())


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    """The folder, the JSON, and the title and the label of each plot's axes."""
    folder, labels, save = tmp_path_factory.mktemp("playtest"), [], Figure.savefig
    shutil.copy(playtest_scenes.__file__, folder / "my scenes.py")

    def note_and_save(figure, *args, **options):
        labels.append((figure.axes[0].get_title("left"), figure.axes[0].get_xlabel()))
        save(figure, *args, **options | {"dpi": 20})

    words = ["playtest", "my scenes.py:troubled", "--bot", "my scenes.py:stands", "--runs", "8"]
    words += ["--seconds", "4.5", "--out", "it's out", "--vary", f"{SETTING}=10"]
    with patch.object(Figure, "savefig", note_and_save):
        return folder, run(folder, [*words, "--vary", f"{SETTING}=1,10"]), labels


@pytest.fixture
def report(page, played):
    page.goto((played[0] / "it's out" / "report.html").as_uri())
    return page


def test_a_finding_opens_its_replay_at_that_enemy_and_second(report, played):
    finding = played[1]["findings"][1]
    report.locator(".cause a").nth(1).click()
    expect(report.locator("#actors option:checked")).to_have_text(finding["enemy"])
    expect(report.locator("#now")).to_contain_text(f"0:{2 + finding['time']:05.2f} /")
    expect(report.locator("#reasons")).to_contain_text(f"{finding['enemy']}: patrol for")
    assert finding["why"].startswith(f"{finding['enemy']}: ")
    assert finding["enemy"] != played[1]["findings"][0]["enemy"]


def test_its_command_plays_that_one_run_again_and_leaves_the_report(report, played, monkeypatch):
    monkeypatch.setattr("aggro.tools.playtests.page.plots", lambda *_: [])
    folder, whole, _ = played
    files = [each for each in Path(folder, "it's out").iterdir() if each.is_file()]
    before = [each.read_bytes() for each in files]
    report.get_by_text("Why, and how to repeat it").first.click()
    again = run(folder, shlex.split(report.locator(".cause code").first.inner_text())[1:])
    assert again["runs"] == [whole["runs"][2]]
    assert [each["why"] for each in again["findings"]] == [f["why"] for f in whole["findings"][:2]]
    assert [each.read_bytes() for each in files] == before


def test_crashes_are_in_no_figure_and_timeouts_are_in_all(report):
    rows = [row.locator("th, td").all_inner_texts() for row in report.locator("tr").all()]
    assert dict(zip(rows[0], rows[1], strict=True)) == {
        SETTING: "10", "Runs": "8", "Crashed": "2", "Won": "33%", "95% interval": "10% to 70%",
        "Lost": "33%", "Timed out": "33%", "Detected in": "0.0 s (4 of 6)",
        "Killed in": "2.0 s (2 of 6)",
    }  # fmt: skip
    report.get_by_text("The seeds of each outcome").click()
    expect(report.locator("#seeds li").nth(2)).to_have_text("10, timed out: 2, 6")
    expect(report.locator("#seeds li").nth(3)).to_have_text("10, crashed: 3, 7")


def test_a_setting_that_is_varied_twice_takes_the_values_of_both(report):
    expect(report.locator("td:first-child")).to_have_text(["10", "1"])


def test_findings_are_counted_by_cause_and_plots_name_the_setting(report, played):
    stuck, error = report.locator(".cause h3").all_inner_texts()
    assert stuck.startswith(f"stuck: {TAG} has had") and error == "error: ValueError: no such sword"
    each = f"2 with {SETTING}=1; 2 with {SETTING}=10"
    tallies = [f"8 findings in 4 runs: {each}", f"4 findings in 4 runs: {each}"]
    expect(report.locator(".tally")).to_have_text(tallies)
    captions = report.locator("figcaption").all_inner_texts()
    assert len(captions) == 9 and all(SETTING in caption for caption in captions)
    assert [title for title, _ in played[2]] == [SETTING] * 6 + [""] * 3
    assert all(label for _, label in played[2])
    assert report.locator("b").count() == 0


def test_it_is_accessible_with_everything_open(report):
    report.evaluate("document.querySelectorAll('details').forEach((each) => (each.open = true))")
    assert serious_findings(report) == []
    assert report.evaluate("document.documentElement.scrollWidth <= innerWidth")
