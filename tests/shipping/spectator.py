"""Frozen into the pygame example, this runs first. It watches a second of play, and then quits."""


def watch():
    import json
    import math
    import sys

    import pygame

    flip, places = pygame.display.flip, []

    def flip_and_look():
        flip()
        game = sys._getframe(1).f_locals["game"]
        places.append([sentry.rect.center for sentry in game.sentries])
        if len(places) == 60:
            screen, player = pygame.display.get_surface(), game.player
            middle = player.image.get_rect().center
            seen = {
                "compiled": sys.modules["aggro"].compiled,
                "walked": [
                    max(math.dist(way[0], at) for at in way) for way in zip(*places, strict=True)
                ],
                "drawn": screen.get_at(player.rect.center) == player.image.get_at(middle),
            }
            print(json.dumps(seen))
            pygame.event.post(pygame.event.Event(pygame.QUIT))

    pygame.display.flip = flip_and_look


watch()
