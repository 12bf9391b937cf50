import itertools

import pytest
from support import DT, events, of_kind, run, states, step

import aggro
from aggro import Guard, Level, Ranged, Search

GUN = Ranged(reach=220, cooldown=1)


def stops(frames, state):
    """Where it stood still in a state."""
    runs = itertools.groupby(frames, lambda frame: frame[0].state == state and frame[0].pose)
    return [next(group)[1] for pose, group in runs if pose == "idle"]


def vanishing(time):
    """Runs along +y, and is gone at the origin."""
    return (0, 100 * time - 50) if time < 0.5 else None


def searcher(level, search, **settings):
    kind = Guard(60, radius=8, sight=aggro.Circle(300), search=search, **settings)
    return kind.spawn(level, (-50, 0))


def test_a_search_goes_to_the_last_place_then_onward_then_to_hidden_places():
    level = Level.from_rects([(64, -32, 32, 64), (-128, -32, 32, 64)], tile=32)
    frames = run(searcher(level, Search(places=2, radius=150), give_up_after=1), 40, vanishing)
    assert states(frames) == ["chase", "search", "return", "idle"]
    assert min(at.distance_to((0, 0)) for _, at in frames) < 18
    onward, *hidden = stops(frames, "search")
    assert onward.distance_to((0, 150)) < 20
    assert sorted(at.x > 0 for at in hidden) == [False, True]
    assert not any(level.line_of_sight((0, 0), at) for at in hidden)


def test_a_search_finds_a_target_behind_a_pillar_that_a_plain_guard_misses():
    level = Level.from_rects([(64, -48, 32, 96)], tile=32)

    def hider(time):
        return (0, 0) if time < 0.3 else (112, 0)

    assert "chase" not in states(run(searcher(level, None), 15, hider))[1:]
    assert states(run(searcher(level, Search(places=2)), 15, hider))[:3] == [
        "chase",
        "search",
        "chase",
    ]


def test_it_does_not_try_for_a_place_that_is_sealed_off():
    box = [(-96, -64, 192, 32), (-96, 32, 192, 32), (-96, -32, 32, 64), (64, -32, 32, 64)]
    enemy = searcher(Level.from_rects(box, tile=32), Search(places=3, seconds=1))
    frames = run(enemy, 5, lambda time: (0, 0) if time < 0.2 else None)
    assert (len(stops(frames, "search")), enemy.state) == (1, "idle")


@pytest.mark.parametrize("share", [0, 0.15])
def test_a_search_ends_even_if_the_game_holds_it_back(share):
    enemy, at = searcher(Level.empty(), Search(places=1, seconds=1)), aggro.Vec(-50, 0)
    for frame in range(60 * 11):
        act = enemy.think(DT, at, (0, 0) if frame < 50 else None)
        at += act.step * (1 if frame < 60 else share)
    assert enemy.state in ("return", "idle")


@pytest.mark.parametrize("fps", [20, 144])
def test_frame_rate_does_not_change_a_search(fps):
    def seconds(dt):
        level = Level.from_rects([(64, -32, 32, 64)], tile=32)
        enemy = searcher(level, Search(places=2))
        frames = run(enemy, 25, lambda time: (0, 0) if time < 0.2 else None, dt)
        assert enemy.state in ("return", "idle")
        return dt * sum(act.state == "search" for act, _ in frames)

    assert seconds(1 / fps) == pytest.approx(seconds(DT), abs=0.3)


def shootout(tactic, level, count=1):
    world = aggro.World(level)
    hero = world.add_target((200, 0), radius=8, health=100)
    kind = Guard(90, radius=10, sight=aggro.Cone(300, 90), attack=GUN, tactic=tactic)
    return world, hero, [world.spawn(kind, (0, 2 * n), facing=(1, 0)) for n in range(count)]


def test_a_shooter_steps_out_from_behind_a_crate_and_keeps_its_distance():
    level = Level.from_rects([], item=[(64, -32, 32, 64)], tile=32)
    world, hero, (enemy,) = shootout("clear_shot", level)
    changes = of_kind(step(world, 6), aggro.StateChanged)
    assert hero.health <= 96
    assert enemy.distance > 130
    assert [change.new for change in changes] == ["chase", "attack"]


def test_a_shooter_hides_between_shots():
    level = Level.from_rects([(32, 32, 32, 64)], tile=32)
    world, hero, (enemy,) = shootout("cover", level)
    log = []
    for _ in range(900):
        shots = of_kind(world.step(DT), aggro.Shot)
        if shots or not level.line_of_sight(hero.position, enemy.position):
            log.append("shot" if shots else "hidden")
    runs = [(what, len(list(group))) for what, group in itertools.groupby(log)]
    assert [what for what, _ in runs[:8]] == ["shot", "hidden"] * 4
    assert all(n == 1 if what == "shot" else n >= 60 for what, n in runs[:8])
    assert hero.health <= 96


def test_with_no_cover_it_stands_and_shoots_in_a_game_that_thinks():
    enemy = Guard(90, attack=GUN, tactic="cover").spawn(Level.empty(), (0, 0))
    frames = [(enemy.think(DT, (0, 0), (100, 0)), None) for _ in range(300)]
    assert len(events(frames, aggro.Shot)) == 5


def test_squad_mates_pick_different_cover():
    level = Level.from_rects([(32, 32, 32, 64), (32, -96, 32, 64)], tile=32)
    world, hero, _ = shootout(None, level, 0)
    kind = aggro.EnemyType(
        speed=90, radius=10,
        brain=aggro.Brain(
            aggro.State("wait", to={"hide": "sees_target"}),
            aggro.State("hide", aggro.TakeCover(seconds=9)),
        ),
    )  # fmt: skip
    gang = [world.spawn(kind, (0, 5)) for _ in range(2)]
    aggro.Squad().add(*gang)
    step(world, 3)
    assert not any(level.line_of_sight(hero.position, enemy.position) for enemy in gang)
    assert gang[0].position.distance_to(gang[1].position) > 26


@pytest.mark.parametrize(
    ("make", "words"),
    [
        (lambda: Guard(1, tactic="cover"), "attack=Ranged"),
        (lambda: Guard(1, attack=GUN, tactic="covr"), "cover"),
        (lambda: Guard(1, search="long"), "search must be a number"),
        (lambda: Search(places=-1), "places can't be negative"),
        (lambda: aggro.TakeCover(radius=0), "radius must be more than 0"),
    ],
)
def test_bad_settings_are_named(make, words):
    with pytest.raises(aggro.AggroError, match=words):
        make()
