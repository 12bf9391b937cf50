import json
import multiprocessing
import os
import signal
import subprocess
import sys
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from html.parser import HTMLParser
from pathlib import Path

import playtest_scenes as scenes
import pytest
from playtest_scenes import TAG, stands, turret, unlucky, walled_in, yard

import aggro
from aggro.testing import Run
from aggro.tools.playtests.causes import causes_of
from aggro.tools.playtests.coverage import WALL, CoverageJob
from aggro.tools.playtests.results import Finding, RunGroup, row_of
from aggro.tools.playtests.trial import Trial
from aggro.tools.playtests.workers import run_jobs

SHORT = {"runs": 6, "seconds": 3}


@pytest.fixture(scope="module")
def alone():
    return aggro.playtest(yard, **SHORT, jobs=0)


def test_seeds_take_the_bots_in_turn_and_any_run_repeats_by_itself(alone):
    assert [(run.seed, run.bot) for run in alone.runs] == list(
        enumerate(["rush", "sneak", "fight", "hide", "kite", "strafe"])
    )
    assert len({run.checksum for run in alone.runs}) == 6 and not alone.findings
    assert aggro.playtest(yard, runs=1, seconds=3, seed=3, jobs=0).runs == (alone.runs[3],)


@pytest.mark.parametrize("jobs", [1, 3])
def test_the_workers_change_nothing(alone, jobs):
    assert aggro.playtest(yard, **SHORT, jobs=jobs) == alone
    assert not multiprocessing.active_children()


def test_any_executor_will_do_and_is_left_open(alone):
    spawning = ProcessPoolExecutor(1, multiprocessing.get_context("spawn"))
    for executor in (ThreadPoolExecutor(2), spawning):
        with executor:
            assert aggro.playtest(yard, **SHORT, executor=executor) == alone
            assert executor.submit(abs, -1).result() == 1


def test_a_dask_cluster_gives_the_same_runs_and_outlives_a_worker(alone, tmp_path):
    from distributed import Client, LocalCluster

    cluster = LocalCluster(
        n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None,
        local_directory=str(tmp_path), silence_logs=50,
        # Its status pages can't be switched off, so they take a free port on loopback too.
        scheduler_kwargs={"dashboard_address": "127.0.0.1:0", "allowed_failures": 0},
    )  # fmt: skip
    with cluster, Client(cluster) as client:
        executor = client.get_executor(pure=False)
        assert aggro.playtest(yard, **SHORT, executor=executor) == alone
        report = aggro.playtest(unlucky, runs=1, seed=3, executor=executor)
        assert [each.message.partition(":")[0] for each in report.findings] == ["KilledWorker"]
        assert aggro.playtest(yard, **SHORT, executor=executor) == alone


@pytest.mark.parametrize("own_pool", [False, True])
def test_runs_that_raise_or_die_are_reported_and_the_rest_go_on(alone, own_pool):
    with ProcessPoolExecutor(2, multiprocessing.get_context("spawn")) as pool:
        report = aggro.playtest(unlucky, **SHORT, jobs=2, executor=pool if own_pool else None)
    assert [run.outcome == "error" for run in report.runs] == [0, 1, 1, 1, 0, 0]
    assert [report.runs[seed] for seed in (0, 4, 5)] == [alone.runs[seed] for seed in (0, 4, 5)]
    early, middle, dead = report.findings
    assert (early.seed, early.message) == (1, "KeyError: 'no such level'")
    assert middle.time == pytest.approx(1, abs=0.02) and "in trips" in middle.why
    assert dead.seed == 3 and "process ended" in dead.message


def test_a_death_is_survived_in_a_game_that_catches_sigterm(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    before = signal.signal(signal.SIGTERM, lambda *_: None)  # As pygame.init() does.
    try:
        report = aggro.playtest(scenes.dies_beside_a_sleeper, runs=2, seconds=1, jobs=2)
    finally:
        signal.signal(signal.SIGTERM, before or signal.SIG_DFL)
    assert [run.outcome == "error" for run in report.runs] == [False, True]
    assert not Path("woke").exists() and not multiprocessing.active_children()


@pytest.mark.parametrize("jobs", [0, 2])
def test_ctrl_c_keeps_the_runs_that_have_finished(alone, jobs):
    def progress(done, total):
        assert total == 6
        if done == 2:
            raise KeyboardInterrupt

    report = aggro.playtest(yard, **SHORT, jobs=jobs, progress=progress)
    assert report.interrupted and len(report.runs) == 2
    assert all(run == alone.runs[run.seed] for run in report.runs)


def test_the_figures_of_a_run():
    lost, won = aggro.playtest(turret, runs=2, seconds=4, bots=stands, jobs=0).runs
    assert (lost.outcome, won.outcome, won.damage) == ("lost", "won", {})
    assert lost.seconds == pytest.approx(2.3, abs=0.02) and lost.time_to_kill == 2
    assert lost.time_to_detection == round(1 / 60, 3)
    assert (lost.damage, lost.deaths) == ({TAG: 30}, (("player", 3.5, 0.5),))
    assert lost.states == {"attack": lost.seconds}
    assert aggro.playtest(turret, runs=1, seconds=2, bots=[], jobs=0).runs[0].outcome == "timeout"


@pytest.mark.parametrize(("won", "games"), [(0, 10), (7, 20), (81, 263), (5, 5)])
def test_the_interval_holds_each_rate_that_a_score_test_would_accept(won, games):
    outcomes = ["won"] * won + ["lost"] * (games - won) + ["error"]
    rate, *ends = RunGroup("", [Run(0, None, {}, each) for each in outcomes]).win_rate()
    rates = [step / 10_000 for step in range(10_001)]
    accepted = [p for p in rates if abs(won / games - p) <= 1.96 * (p * (1 - p) / games) ** 0.5]
    assert rate == won / games and ends == pytest.approx([accepted[0], accepted[-1]], abs=2e-4)


def test_a_crash_does_not_water_down_the_damage_and_only_crashes_give_no_figures():
    hurt, crash = Run(0, None, {}, "timeout", damage={"orc": 8}), Run(1, None, {}, "error")
    assert RunGroup("", [hurt, crash]).damage() == {"orc": 8}
    assert row_of(RunGroup("", [crash])) == ["1", "1", *"------"]


def test_vary_plays_each_setting_on_the_same_seeds():
    vary = {"guard.sight.range": [2, 4], "guard.attack.damage": [1, 5]}
    runs = aggro.playtest(turret, runs=1, seconds=1, bots=stands, vary=vary, jobs=0).runs
    assert [(*run.setting.values(), sum(run.damage.values())) for run in runs] == [
        (2, 1, 0), (2, 5, 0), (4, 1, 1), (4, 5, 5),
    ]  # fmt: skip


def test_a_setting_inside_a_part_that_is_varied_too_is_still_used():
    vary = {"guard.sight.range": [2, 4], "guard.sight": [aggro.Circle(50)]}
    near, far = aggro.playtest(turret, runs=1, seconds=0.1, bots=stands, vary=vary, jobs=0).runs
    assert near.time_to_detection is None and far.time_to_detection is not None


NOTEBOOK = """
import multiprocessing, aggro
multiprocessing.set_start_method("spawn")
def duel(seed):
    world = aggro.World(aggro.Level.empty(), seed=seed)
    world.add_target((0, 0), health=1 + 99 * seed)
    world.spawn(aggro.Guard(0, sight=aggro.Circle(5), attack=aggro.Melee(5)), (1, 0))
    return world
print(*[run.outcome for run in aggro.playtest(duel, runs=2, seconds=1, bots=[], jobs=2).runs])
"""


@pytest.mark.parametrize("words", [["-c", NOTEBOOK], ["-"]], ids=["no file", "no such file"])
def test_a_scene_that_a_spawned_worker_cannot_import_still_gives_real_results(words):
    env = os.environ | {"PYTHONPATH": str(Path(aggro.__file__).parents[1])}
    command = [sys.executable, *words]
    done = subprocess.run(command, input=NOTEBOOK, env=env, capture_output=True, text=True)
    assert done.stdout == "lost timeout\n"


def test_spawned_workers_still_get_a_scene_that_they_can_import():
    before = multiprocessing.get_start_method()
    multiprocessing.set_start_method("spawn", force=True)
    try:
        assert list(run_jobs([os.getpid], 1, None)) not in ([], [(0, os.getpid())])
    finally:
        multiprocessing.set_start_method(before, force=True)


def test_findings_share_a_cause_if_they_differ_only_in_their_numbers():
    def crash(message, line):
        return Finding(
            "error", message, why=f'  File "a.py", line 1\n  File "b.py", line {line}', seed=0
        )

    stuck = [
        Finding("stuck", f"stood for {seconds} s at -1.5", enemy=enemy, seed=seed)
        for seconds, enemy, seed in [
            (9, "big rat 1", 0),
            (10.5, "big rat 2", 0),
            (3, "big rat 1", 1),
            (3, "orc 3", 1),
        ]
    ]
    causes = causes_of(
        [crash("KeyError: 1", 7), crash("KeyError: 2", 7), crash("KeyError: 1", 8), *stuck]
    )
    assert [(str(cause), cause.tally) for cause in causes] == [
        ("stuck: big rat stood for 3 to 10.5 s at -1.5", "3 findings in 2 runs"),
        ("error: KeyError: 1 to 2", "2 findings in 1 run"),
        ("error: KeyError: 1", "1 finding in 1 run"),
        ("stuck: orc stood for 3 s at -1.5", "1 finding in 1 run"),
    ]


def test_vary_reaches_enemies_that_come_later():
    vary = {"bat.sight.range": [2, 4]}
    near, far = aggro.playtest(scenes.waves, runs=1, seconds=1, bots=[], vary=vary, jobs=0).runs
    assert near.time_to_detection is None and far.time_to_detection == pytest.approx(0.5, abs=0.05)


def test_a_finding_has_its_seed_its_recording_and_the_call_that_repeats_it(tmp_path):
    from aggro.tools.recording.container import read_recording

    report = aggro.playtest(walled_in, runs=3, seconds=9, bots="hide", jobs=0, out=tmp_path)
    (finding,) = report.findings
    assert (finding.watcher, finding.seed, finding.enemy) == ("stuck", 1, f"{TAG} 0")
    assert "patrol" in finding.why
    (again,) = eval(finding.command, {"aggro": aggro, "walled_in": walled_in}).findings
    assert (again.time, again.why) == (finding.time, finding.why)
    assert sorted(tmp_path.iterdir()) == [
        tmp_path / name for name in ("report.html", "seed-1.aggro", "seed-1.html")
    ]
    assert read_recording(Path(finding.recording))
    assert json.loads(json.dumps(report.as_dict()))["findings"][0]["seed"] == 1
    assert not aggro.playtest(walled_in, runs=2, seconds=5, ignore="stuck", jobs=0).findings
    assert f"{TAG} 0" in Page(tmp_path).text and "b" not in Page(tmp_path).tags


class Page(HTMLParser):
    def __init__(self, folder):
        super().__init__()
        self.tags, self.pictures, self.text = set(), {}, ""
        self.feed((folder / "report.html").read_text(encoding="utf-8"))

    def handle_starttag(self, tag, attrs):
        self.tags.add(tag)
        if tag == "img":
            self.pictures[dict(attrs)["alt"]] = dict(attrs)["src"]

    def handle_data(self, data):
        self.text += data


def test_the_page_has_every_plot_within_it(tmp_path):
    aggro.playtest(turret, runs=2, seconds=3, bots=stands, jobs=0, out=tmp_path / "a" / "b")
    page = Page(tmp_path / "a" / "b")
    starts = [
        "Win rate",
        "Outcomes",
        "Time to detection",
        "Time to kill",
        "Damage",
        "Enemies' time",
    ]
    starts += ["Where the player died", "Ground that no patrol ever sees"]
    assert all(title.startswith(start) for title, start in zip(page.pictures, starts, strict=True))
    assert all(source.startswith("data:image/png") for source in page.pictures.values())
    assert "50%" in page.text and "No findings in 2 runs" in page.text


def test_the_survey_maps_what_is_seen():
    for row in CoverageJob(Trial(turret, 0, 1))().rows:
        # The turret is at x = 0.5 and sees 5 all round. A square is half a tile.
        assert row == [1.0] * 11 + [0.0] + [WALL] * 2 + [0.0] * 2


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"scene": yard(0)}, "scene must be a function"),
        ({"scene": str}, "returned '0'. It must return a World"),
        ({"scene": lambda seed: yard(seed), "jobs": 1}, "top of a module, or pass jobs=0"),
        ({"runs": 0}, "runs must be 1 or more"),
        ({"runs": 10**8}, "Ask for fewer"),
        ({"jobs": -1}, "jobs must be from 0"),
        ({"bots": ["rush", "sneek"]}, "Did you mean 'sneak'"),
        ({"executor": 2}, "type Executor"),
        ({"vary": {"speed": [1]}}, "name a kind first"),
        ({"vary": {"guard.speed": 1}}, "must be a list"),
        ({"vary": {"guard.speed": [1, 1]}}, "some that differ"),
        ({"vary": {"gaurd.speed": [1]}}, "Did you mean 'guard'"),
        ({"vary": {"guard.sped": [1]}, "jobs": 1}, "Did you mean 'speed'"),
        ({"vary": {"guard.speed": [-1]}}, "guard.speed=-1: .* negative"),
        ({"vary": {"guard.speed": [1], "enemy.speed": [2]}}, "are the same setting"),
        ({"out": __file__}, "can't be put in"),
    ],
)
def test_bad_input(settings, message):
    with pytest.raises(aggro.AggroError, match=message):
        aggro.playtest(**{"scene": yard, "runs": 2, "seconds": 0.1, "jobs": 0, **settings})


def spider_behind_a_door(seed):
    level = aggro.Level.from_rows(["....#."], tile=32)
    level.add_door((128, 0, 32, 32))
    world = aggro.World(level, seed=seed)
    world.add_target((16, 16), radius=8, health=12)
    attacks = [aggro.Melee(10, damage=5, name="bite"), aggro.Ranged(90, damage=2, name="web")]
    world.spawn(aggro.Guard(60, radius=8, attack=attacks, tag="spider"), (110, 16))
    return world


def test_named_attacks_share_out_the_damage_and_a_shut_door_is_not_unseen_ground():
    (run,) = aggro.playtest(spider_behind_a_door, runs=1, seconds=6, bots=stands, jobs=0).runs
    assert list(run.damage_by_attack) == ["spider: bite", "spider: web"]
    assert sum(run.damage_by_attack.values()) == run.damage["spider"] == 12
    # Of the five tiles of ground, only the one beyond the door is hidden.
    assert CoverageJob(Trial(spider_behind_a_door, 0, 0.1))().unseen() == 1 / 5


def test_another_enemys_id_is_not_given_as_a_range():
    messages = ["has been merged with enemy 4 for 3.0 s", "has been merged with enemy 9 for 3.5 s"]
    (cause,) = causes_of(Finding("merged", each, enemy="rat 1") for each in messages)
    assert str(cause) == "merged: rat has been merged with another enemy for 3.0 to 3.5 s"
