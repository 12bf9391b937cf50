"""Testing enemies: a scene from rows of text, bots to play it, and watchers as assertions."""

from aggro.tools.playtests.bots import Move
from aggro.tools.playtests.results import Finding, Report, Run
from aggro.tools.playtests.scene import Scene
from aggro.tools.playtests.watch import Watch

__all__ = ["Finding", "Move", "Report", "Run", "Scene", "Watch"]
