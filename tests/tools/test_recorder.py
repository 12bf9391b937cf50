"""What a recording holds."""

import itertools
import math
import random
from dataclasses import dataclass

import pygame
import pytest
from playback import Playback
from skirmish import GUARD, ROWS, fight, play
from support import DT

import aggro
from aggro.demos.boss import BossScene
from aggro.demos.platformer.hills import PlatformerScene


@pytest.fixture
def path(tmp_path):
    return tmp_path / "game.aggro"


def test_every_frame_of_a_world_is_what_the_game_saw(path):
    (world, hero), seen = fight(), []
    with aggro.Recorder(world, path, title="A fight") as recorder:
        for frame in range(300):
            hero.position = (330 - frame / 3, 40)
            events = world.step(DT)
            recorder.capture(events)
            cast = [
                (e.position, e.facing, e.state, e.sees_target, e.awareness, e.last_seen)
                for e in world.enemies
            ]
            seen.append((world.time, hero.position, hero.health, cast, events))
    found = Playback(path)
    assert found.complete and found.records[0]["title"] == "A fight"
    for frame, (time, at, health, cast, events) in zip(found.frames, seen, strict=True):
        assert frame["time"] == pytest.approx(time, abs=1e-6)
        player = frame["actors"]["player 0"]
        assert math.dist((player["x"], player["y"]), at) < 0.09 and player["health"] == health
        assert [name for name, _ in frame["events"]] == [type(e).__name__ for e in events]
        for number, (at, facing, state, sees, awareness, last_seen) in enumerate(cast, 1):
            row = frame["actors"][f"Guard {number}"]
            angle = math.radians(row["facing"])
            assert math.dist((row["x"], row["y"]), at) < 0.09
            assert math.dist((math.cos(angle), math.sin(angle)), facing) < 0.001
            assert (row["state"], row["sees"], row["size"]) == (state, sees, [20, 20])
            assert row["awareness"] == pytest.approx(awareness, abs=0.006)
            assert math.dist((row["seen_x"], row["seen_y"]), last_seen or (0, 0)) < 0.09
    hit = next(facts for name, facts in found.events if name == "Hit")
    assert hit["victim"] == "player 0" and hit["attacker"].startswith("Guard")


def test_recording_changes_nothing_in_the_game(path):
    (watched, _), (alone, _) = fight(), fight()
    with aggro.Recorder(watched, path, reasons_every=0) as recorder:
        play(watched, recorder, 200)
    for _ in range(200):
        alone.step(DT)
    assert watched.checksum() == alone.checksum()


@pytest.mark.parametrize("make", [PlatformerScene, lambda: BossScene(wave=5)])
def test_nor_does_reading_a_walkers_arcs_or_a_bosss_conditions(path, make):
    watched, alone = make(), make()
    with aggro.Recorder(watched.world, path) as recorder:
        for _ in range(240):
            recorder.capture(list(watched.update(watched.bot())))
            alone.update(alone.bot())
    assert watched.world.checksum() == alone.world.checksum()


def test_a_twenty_first_enemy_hardly_thins_out_the_reasons(path):
    counts = []
    for guards in (19, 21):
        world = aggro.World(aggro.Level.empty())
        for number in range(guards):
            world.spawn(GUARD, (50 * number, 0))
        with aggro.Recorder(world, path) as recorder:
            play(world, recorder, 90)
        counts.append(sum(len(frame["reasons"]) for frame in Playback(path).frames))
    assert counts[1] > 0.85 * counts[0] > 60


def test_enemies_come_and_go_and_the_dead_get_a_last_frame(path):
    world, _ = fight()
    first, second = world.enemies
    with aggro.Recorder(world, path) as recorder:
        play(world, recorder, 60)  # So that they go just as a block begins.
        first.hurt(99)
        second.remove()
        play(world, recorder, 10)
        world.spawn(GUARD, at=(40, 100))
        play(world, recorder, 10)
    frames = Playback(path).frames

    def present(name):
        return [index for index, frame in enumerate(frames) if name in frame["actors"]]

    assert present("Guard 1") == list(range(61)) and present("Guard 2") == list(range(60))
    assert present("Guard 3") == list(range(70, 80))
    assert frames[60]["actors"]["Guard 1"]["state"] == "dead"


def test_think_enemies_with_a_scrolling_rect_target_and_the_games_bullets(path):
    level = aggro.Level.from_rows(ROWS, tile=32)
    shooter = aggro.Guard(speed=0, attack=aggro.Ranged(300, bullet_speed=120, cooldown=0.3))
    enemies, bullets, seen = [], aggro.Bullets(level), []
    rect, player = pygame.Rect(-70, 30, 20, 20), pygame.Rect(100, 30, 16, 24)
    with aggro.Recorder(enemies, path, bullets=bullets) as recorder:
        recorder.capture()  # Nobody has spawned yet.
        enemies.append(shooter.spawn(level, at=(40, 40)))
        for _ in range(90):
            act = enemies[0].think(1 / 30, rect, player, offset=(100, 0))
            bullets.add(act.shots)
            bullets.step(1 / 30)
            recorder.capture(act.events)
            seen.append(bullets.positions.tolist())
    found = Playback(path)
    assert found.times == pytest.approx([n / 30 for n in range(1, 91)], abs=1e-5)
    target = found.frames[-1]["actors"]["target"]
    assert (target["x"], target["y"], target["size"]) == (208, 42, [16, 24])
    assert ("Spotted", {"who": "Guard 0", "target": "target"}) in found.events
    assert max(map(len, seen)) > 3
    for frame, places in zip(found.frames, seen, strict=True):
        assert all(
            math.dist(a[:2], b) < 0.09 for a, b in zip(frame["bullets"], places, strict=True)
        )


def test_a_pause_adds_no_frames_and_loses_no_events(path):
    world, hero = fight()
    with aggro.Recorder(world, path) as recorder:
        play(world, recorder, 2)
        hero.hurt(1)
        for _ in range(5):
            recorder.capture(world.step(0))
        play(world, recorder, 1)
        hero.hurt(2)
        recorder.capture(world.step(0))
    frames = Playback(path).frames
    assert [[facts["damage"] for _, facts in f["events"]] for f in frames] == [[], [], [1], [2]]


def test_time_goes_on_after_the_last_think_enemy_dies(path):
    enemy = GUARD.spawn(aggro.Level.empty(), at=(0, 0))
    with aggro.Recorder(enemy, path) as recorder:
        for frame in range(6):
            if frame == 3:
                enemy.hurt(99)
            recorder.capture(enemy.update(0.1, (frame, 0)).events)
    found = Playback(path)
    assert found.times == pytest.approx([0.1, 0.2, 0.3, 0.4, 0.5, 0.6])
    assert found.frames[3]["actors"]["Guard 0"]["dead"]
    assert list(found.frames[5]["actors"]) == ["target"]


@pytest.mark.parametrize("last", [None, 1])
def test_the_level_is_right_in_every_frame_through_random_edits(path, last):
    rng, level = random.Random(4), aggro.Level.from_rects([(0, 0, 20, 10)], tile=10)
    world, truths = aggro.World(level), []
    places = [(col, row) for col in range(-8, 9) for row in range(-8, 9)]
    with aggro.Recorder(world, path, last_seconds=last) as recorder:
        for frame in range(150):
            for _ in range(300 if frame == 40 else rng.randrange(3)):
                rect = [10 * rng.randint(-8, 5) for _ in "xy"] + [10 * rng.randint(1, 3)] * 2
                rng.choice([level.add, level.remove])(rect)
            play(world, recorder, 1)
            truths.append({c for c in places if level.solid_at((10 * c[0] + 5, 10 * c[1] + 5))})
    frames = Playback(path).frames
    assert [set(frame["cells"]) for frame in frames] == truths[-len(frames) :]


def test_parts_of_cells_keep_their_outlines(path):
    world = aggro.World(aggro.Level.empty(tile=10))
    with aggro.Recorder(world, path) as recorder:
        play(world, recorder, 1)
        world.level.add((12, 0, 3, 10), layer="fence")
        play(world, recorder, 1)
    before, after = (frame["cells"] for frame in Playback(path).frames)
    ((full, ((layers, *outline),)),) = after.values()
    assert before == {} and list(after) == [(1, 0)] and (full, layers) == (0, aggro.Layer.FENCE)
    corners = set(zip(outline[::2], outline[1::2], strict=True))
    assert corners == {(12, 0), (15, 0), (15, 10), (12, 10)}


def test_noises_and_a_games_own_events_are_kept_as_plain_data(path):
    @dataclass
    class Taunt:
        who: object
        words: str
        volume: float

    world, hero = fight()
    with aggro.Recorder(world, path) as recorder:
        play(world, recorder, 1)
        aggro.make_noise(world, hero, 50)
        recorder.capture([*world.step(DT), Taunt(hero, "<b>\ud800", math.nan), {1}])
    assert Playback(path).events == [
        ("Noise", {"position": [330, 40], "loudness": 50, "source": "player 0"}),
        ("Taunt", {"who": "player 0", "words": "<b>\ud800", "volume": "nan"}),
        ("set", {"value": "{1}"}),
    ]


@pytest.mark.parametrize(
    ("guards", "every", "stride"), [(39, None, 1), (100, None, 3), (100, 0, 1), (2, 0.1, 6)]
)
def test_frames_may_be_left_out_but_no_event_is_and_nor_is_the_end(path, guards, every, stride):
    (world, hero), names = fight(guards), []
    hero.position = (100, 50)
    with aggro.Recorder(world, path, frames_every=every) as recorder:
        for _ in range(32):
            events = world.step(DT)
            recorder.capture(events)
            names += [type(event).__name__ for event in events]
    found = Playback(path)
    assert [round(time / DT) for time in found.times] == sorted({*range(1, 33, stride), 32})
    assert [name for name, _ in found.events] == names != []


def test_an_enemy_that_sees_at_once_and_forgets_keeps_its_columns_in_step(path):
    enemy = aggro.Guard(speed=0, sight=aggro.Circle(50), give_up_after=0.5).spawn(
        aggro.Level.empty(), at=(0, 0)
    )
    seen = []
    with aggro.Recorder(enemy, path) as recorder:
        for frame in range(420):
            target = (frame % 40, 5) if frame % 180 in range(60, 80) or frame == 170 else None
            recorder.capture(enemy.update(DT, target).events)
            seen.append((enemy.awareness, *(enemy.last_seen or (0, 0))))
    rows = [frame["actors"]["Guard 0"] for frame in Playback(path).frames]
    assert [(row["awareness"], row["seen_x"], row["seen_y"]) for row in rows] == seen


def test_reasons_are_what_why_said_in_that_frame(path):
    (world, _), said = fight(), []
    with aggro.Recorder(world, path, reasons_every=0) as recorder:
        for _ in range(40):
            play(world, recorder, 1)
            said.append({f"Guard {enemy.id}": str(enemy.why()) for enemy in world.enemies})
    assert [frame["reasons"] for frame in Playback(path).frames] == said


def test_each_change_of_state_has_its_reasons_and_everyone_has_turns(path):
    world, _ = fight(4)
    with aggro.Recorder(world, path) as recorder:
        play(world, recorder, 300)
    frames = Playback(path).frames
    changes = [(f, e) for f in frames for name, e in f["events"] if name == "StateChanged"]
    assert len(changes) >= 4
    assert all(f"{e['who']}: {e['new']} for" in f["reasons"][e["who"]] for f, e in changes)
    for name in frames[0]["reasons"]:
        asked = [frame["time"] for frame in frames if name in frame["reasons"]]
        assert max(b - a for a, b in zip(asked, [*asked[1:], 5], strict=True)) < 0.2
    assert len(frames[0]["reasons"]) == 4 and sum(len(f["reasons"]) for f in frames) < 300


def test_think_enemies_that_are_shown_the_same_place_share_one_target(path):
    level, player = aggro.Level.empty(), pygame.Rect(100, 0, 10, 10)
    enemies = [GUARD.spawn(level, at=(0, y)) for y in (0, 30, 60)]
    with aggro.Recorder(enemies, path) as recorder:
        for thinkers in (enemies, enemies[1:]):  # The first is then left with a stale place.
            player.x += 10
            recorder.capture(
                [e for each in thinkers for e in each.update(DT, player.center).events]
            )
    for frame, x in zip(Playback(path).frames, (115, 125), strict=True):
        assert {n: a["x"] for n, a in frame["actors"].items() if "target" in n} == {"target": x}


def test_a_rollback_shows_as_a_jump_while_time_runs_on(path):
    world, _ = fight()
    taken = world.snapshot()
    with aggro.Recorder(world, path) as recorder:
        play(world, recorder, 10)
        world.level.add((0, 96, 32, 32))
        world.enemies[0].hurt(99)
        play(world, recorder, 10)
        world.restore(taken)
        world.level.add((32, 96, 32, 32))  # The same count of edits, but another level.
        play(world, recorder, 10)
    found = Playback(path)
    assert found.times == pytest.approx([n * DT for n in range(1, 31)], abs=1e-5)
    for frame, name in itertools.product((0, 20), ("Guard 1", "Guard 2")):
        (stay,) = found.frames[frame]["actors"][name].pop("stays")
        assert stay["since"] == pytest.approx(frame * DT, abs=1e-4)
    assert found.frames[20]["actors"] == found.frames[0]["actors"] != found.frames[19]["actors"]
    walls = [set(found.frames[n]["cells"]) - {(4, 2), (5, 2)} for n in (9, 19, 20)]
    assert walls == [set(), {(0, 3)}, {(1, 3)}]


def test_in_3d_places_lie_in_the_ground_plane(path):
    enemy = aggro.Guard(speed=1, health=5).spawn(aggro.Level.empty(y="height"), at=(1, 2, 3))
    with aggro.Recorder(enemy, path) as recorder:
        enemy.hurt(1)
        for height in (2, 2.5):
            recorder.capture(enemy.think(DT, (1, height, 3), (7, 8, 9)).events)
    found = Playback(path)
    places = [(a["x"], a["y"], a["z"]) for f in found.frames for a in f["actors"].values()]
    assert places == [(1, 3, 2), (7, 9, 8), (1, 3, 2.5), (7, 9, 8)]
    assert found.events[0][1]["position"] == [1, 3]
