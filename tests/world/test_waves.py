from dataclasses import replace

import pygame
import pytest
from pytest import approx

from aggro import AggroError, Spawn, SpawnDue, WaveCleared, Waves, WaveStarted

KINDS = ["bat", "rat", "ogre"]
HERE = (0, 0)
OGRE = Spawn("ogre", at=HERE)


def play(waves, seconds, lifetime=None, fps=60, **options):
    """Each event with its time. Every enemy dies ``lifetime`` seconds after it comes."""
    run, log, deaths = waves.start(**options), [], {}
    for frame in range(1, round(seconds * fps) + 1):
        for event in run.step(1 / fps):
            log.append((frame / fps, event))
            if isinstance(event, SpawnDue) and lifetime is not None:
                deaths.setdefault(frame + round(lifetime * fps), []).append(event.ticket)
        for ticket in deaths.pop(frame, []):
            run.report_death(ticket)
    return log


def only(kind, log):
    return [(time, event) for time, event in log if isinstance(event, kind)]


def rosters(log):
    found = []
    for _, event in log:
        if isinstance(event, WaveStarted):
            found.append("")
        elif isinstance(event, SpawnDue):
            found[-1] += event.kind[0]
    return found


def test_groups_keep_their_spacing_and_take_points_in_turn():
    bats = Spawn("bat", 3, at=[(1, 1), (2, 2)], every=0.5, after=1)
    log = only(
        SpawnDue, play(Waves([[bats, Spawn("rat", at=(5, 6, 7), after=1.2)]], kinds=KINDS), 9)
    )
    assert [time for time, _ in log] == approx([1, 1.2, 1.5, 2])
    assert [event[:2] for _, event in log] == [
        ("bat", (1, 1)), ("rat", (5, 6, 7)), ("bat", (2, 2)), ("bat", (1, 1)),
    ]  # fmt: skip


def test_an_area_is_filled_by_the_seed():
    waves = Waves([Spawn("bat", 300, area=pygame.Rect(10, 20, 100, 50))], kinds=KINDS)
    xs, ys = zip(*(event.position for _, event in only(SpawnDue, play(waves, 1))), strict=True)
    assert (min(xs), max(xs), min(ys), max(ys)) == approx((10, 110, 20, 70), abs=2)
    assert play(waves, 1, seed=1) == play(waves, 1, seed=1) != play(waves, 1, seed=2)


@pytest.mark.parametrize("fps", [20, 60, 144])
def test_the_next_wave_starts_once_a_gap_after_the_last_kill(fps):
    run, starts = Waves([Spawn("bat", 3, at=HERE)] * 2, kinds=KINDS, rest=2).start(), []
    kills = {5 * fps: 1, 9 * fps: 2, 20 * fps: 3}
    for frame in range(1, 30 * fps):
        starts += [(frame / fps, e.number) for e in run.step(1 / fps) if isinstance(e, WaveStarted)]
        if frame in kills:
            run.report_death(kills[frame])
    assert starts == [(1 / fps, 1), (22, 2)]


def test_one_death_reported_twice_counts_once():
    run = Waves([Spawn("bat", 2, at=HERE)], kinds=KINDS).start()
    ticket = run.step(0)[1].ticket
    run.report_death(ticket)
    run.report_death(ticket)
    assert (run.alive, run.remaining, run.step(0.1)) == (1, 1, [])
    with pytest.raises(AggroError, match="No enemy has the ticket 3"):
        run.report_death(3)
    run.report_death(2)
    assert (run.step(0.1), run.done, run.step(0.25)) == ([WaveCleared(1, True)], True, [])


def test_a_wave_is_not_cleared_while_some_are_still_to_come():
    log = play(Waves([Spawn("bat", 2, at=HERE, every=5)], kinds=KINDS), 9, lifetime=1)
    assert [time for time, _ in only(WaveCleared, log)] == approx([6], abs=0.02)


def test_the_cap_holds_enemies_back_and_they_keep_their_spacing():
    waves = Waves([Spawn("bat", 4, at=HERE, every=0.5)], kinds=KINDS, max_alive=2)
    run = waves.start()
    for _ in range(40):
        run.step(0.25)
    assert (run.alive, run.remaining) == (2, 4)
    run.report_death(1)
    run.report_death(2)
    assert [len(run.step(0.2)) for _ in range(3)] == [1, 0, 1]


def test_the_boss_comes_on_its_wave():
    waves = Waves([Spawn("bat", n, at=HERE) for n in (1, 2, 3, 4)], kinds=KINDS, boss=OGRE, rest=0)
    log = play(waves, 3, lifetime=0.1)
    assert rosters(log) == ["b", "bb", "bbb", "bbbb", "o"]
    assert [event.number for _, event in only(WaveStarted, log) if event.boss] == [5]
    assert [event.last for _, event in only(WaveCleared, log)] == [False] * 4 + [True]
    assert rosters(play(replace(waves, boss_wave=2), 3, 0.1)) == ["b", "o", "bb", "bbb", "bbbb"]
    assert rosters(play(waves, 3, 0.1, wave=4)) == ["bbbb", "o"]


def test_endless_waves_grow_each_time_round():
    groups = [Spawn("bat", 2, at=HERE), Spawn("rat", 4, at=HERE)]
    log = play(Waves(groups, kinds=KINDS, boss=OGRE, growth=0.5, rest=0), 3, lifetime=0.1)
    assert rosters(log)[:8] == ["bb", "rrrr", "o", "bbb", "rrrrrr", "o", "bbbb", "rrrrrrrr"]


@pytest.mark.parametrize(
    ("build", "message"),
    [
        (lambda: Waves([OGRE, Spawn("batt", at=HERE)], kinds=KINDS), "Wave 2 .*'batt'.*mean 'bat'"),
        (lambda: Waves([OGRE], kinds=KINDS, boss=Spawn("imp", at=HERE)), "Wave 2 .* kind 'imp'"),
        (lambda: Waves([OGRE, []], kinds=KINDS), "number 2 of Waves's waves is empty"),
        (lambda: Waves([OGRE, "bat"], kinds=KINDS), "number 2 of Waves's waves must be"),
        (lambda: Waves([OGRE], kinds=KINDS, boss=OGRE, boss_wave=5), "Use 2 or less"),
        (lambda: Waves([OGRE], kinds=KINDS, boss_wave=1), "no boss"),
        (lambda: Waves([OGRE], kinds=KINDS).start(wave=2), "no wave 2"),
        (lambda: Spawn("bat"), "either at= or area="),
        (lambda: Spawn("bat", 0, at=HERE), "count must be 1 or more"),
        (lambda: Spawn("bat", 10**8, at=HERE), "100,000 or fewer"),
        (lambda: Spawn("bat", area=(0, 0, -1, 5)), "area must be a rect"),
    ],
)
def test_bad_waves_are_refused_when_built(build, message):
    with pytest.raises(AggroError, match=message):
        build()
