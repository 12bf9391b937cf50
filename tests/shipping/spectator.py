"""Frozen into the pygame example, this runs first. It watches a second of play, and then quits."""


def watch():
    import json
    import sys

    import pygame

    flip, pictures = pygame.display.flip, []

    def flip_and_look():
        flip()
        screen = pygame.display.get_surface()
        guards = pygame.mask.from_threshold(screen, "orange", (9, 9, 9)).get_bounding_rects()
        pictures.append([tuple(rect) for rect in guards])
        if len(pictures) == 60:
            compiled = sys.modules["aggro"].compiled
            print(json.dumps({"compiled": compiled, "first": pictures[0], "last": pictures[-1]}))
            pygame.event.post(pygame.event.Event(pygame.QUIT))

    pygame.display.flip = flip_and_look


watch()
