import runpy
from pathlib import Path

import pytest

EXAMPLE = runpy.run_path(str(Path(__file__).parents[2] / "examples" / "pygame_platformer.py"))


def game_with_only(*, imp):
    game = EXAMPLE["Game"]()
    game.monsters.remove([each for each in game.monsters if each.is_imp != imp])
    return game, game.monsters.sprites()


@pytest.mark.parametrize("gem", EXAMPLE["tiles"]("o"), ids=str)
def test_the_imp_reaches_a_player_at_any_gem_and_keeps_off_the_spikes(gem):
    game, (imp,) = game_with_only(imp=True)
    game.player.rect.midbottom = gem.midbottom
    for _ in range(60 * 60):
        game.update()
        assert imp.rect.collidelist(EXAMPLE["SPIKES"] + EXAMPLE["WALLS"]) == -1
        if game.lives < 3:
            break
    assert game.lives == 2 and len(game.gems) == 6
    assert imp.rect.inflate(20, 20).colliderect(game.player.rect)


def test_slimes_pace_their_platforms_from_end_to_end():
    game, slimes = game_with_only(imp=False)
    ranges = {160: [], 448: []}
    for _ in range(20 * 60):
        game.update()
        for slime in slimes:
            ranges[slime.rect.bottom].append(slime.rect.centerx)
    ends = [end for xs in ranges.values() for end in (min(xs), max(xs))]
    assert ends == pytest.approx([288, 608, 352, 704], abs=20)


def test_a_slime_hurts_from_the_side_and_is_squashed_from_above():
    game, (upper, lower) = game_with_only(imp=False)
    game.player.rect.midbottom = upper.rect.move(0, -20).midtop
    for _ in range(12):
        game.update()
    assert not upper.alive() and game.lives == 3
    game.player.rect.midbottom, game.player.vy = lower.rect.midbottom, 0
    game.update()
    assert lower.alive() and game.lives == 2


def test_a_stomp_dazes_the_imp_for_two_seconds():
    game, (imp,) = game_with_only(imp=True)
    game.player.rect.midbottom, game.player.vy = imp.rect.midtop, 5
    game.update()
    game.player.rect.midbottom, start, places = (640, 448), imp.rect.x, []
    for _ in range(150):
        game.update()
        places.append(imp.rect.x)
    assert set(places[:118]) == {start} and places[-1] < start - 40
