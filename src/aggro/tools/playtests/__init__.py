"""``playtest``: many games of one scene, played by bots and watched for faults."""

from aggro.tools.playtests.runner import playtest

__all__ = ["playtest"]
