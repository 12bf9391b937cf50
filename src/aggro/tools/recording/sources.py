"""What a recorder watches: a ``World``, or enemies that the game runs itself."""

from __future__ import annotations

from collections.abc import Collection, Mapping
from typing import Any, NamedTuple

from aggro.base.errors import AggroError, show
from aggro.brain.agent import Agent, agent_of
from aggro.brain.why.sight import targets_of
from aggro.combat.actor import Actor
from aggro.combat.bullets.bullets import Bullets
from aggro.crowd.crowd import Crowd
from aggro.enemy.enemy import Enemy
from aggro.perception.perception import Candidate
from aggro.world.world import World


class Moment(NamedTuple):
    """Who is there now. ``others`` are the game's own targets: its points, rects and sprites."""

    crowd: Crowd
    actors: tuple[Actor, ...]
    others: list[Candidate]
    bullets: Bullets | None


class WorldSource:
    def __init__(self, world: World) -> None:
        self._world = world

    def clocks(self) -> dict[Any, float]:
        """The time that each part of the game has been given."""
        return {self._world: self._world.time}

    def moment(self) -> Moment | None:
        world = self._world
        return Moment(world._crowd, (*world.enemies, *world.targets), [], world.bullets)


class ListSource:
    """It reads the game's own list each time, and so follows enemies that come and go."""

    def __init__(self, enemies: Collection[Enemy], bullets: Bullets | None) -> None:
        if isinstance(enemies, str | Mapping) or not isinstance(enemies, Collection):
            raise AggroError(
                f"A Recorder takes a World, an enemy or a list of enemies, not {show(enemies)}."
            )
        self._enemies, self._bullets = enemies, bullets
        self._living: list[Enemy] = []
        self._clocks: dict[Any, float] = {}
        self._thinkers: list[Agent] = []  # The last to have thought. Others' targets are stale.
        self._read()

    def _read(self) -> list[Enemy]:
        living = []
        for each in self._enemies:
            if not isinstance(each, Enemy):
                raise AggroError(f"A Recorder's list holds what spawn returns, not {show(each)}.")
            if each.alive:
                living.append(each)
                if agent_of(each).crowd.level is not agent_of(living[0]).crowd.level:
                    raise AggroError(
                        f"{living[0]!r} and {each!r} are on different levels. "
                        "Use a Recorder for each."
                    )
        return living

    def clocks(self) -> dict[Any, float]:
        living = self._living = self._read()
        before, clocks = self._clocks, {enemy: agent_of(enemy).clock for enemy in living}
        thinkers = [agent_of(each) for each, now in clocks.items() if now != before.get(each)]
        self._thinkers, self._clocks = thinkers or self._thinkers, clocks
        return clocks

    def moment(self) -> Moment | None:
        if not self._thinkers:
            return None  # Only an enemy can tell it the level.
        actors: list[Actor] = [*self._living]
        others: dict[tuple[float, ...], Candidate] = {}
        # Most enemies were given the same ``target`` argument, which need be read only once.
        for agent in {id(each.shown): each for each in self._thinkers}.values():
            for target in targets_of(agent):
                if target.lasting:
                    actors.append(target.thing)
                else:  # By place, because `rect.center` is a new tuple for each enemy.
                    others.setdefault((target.x, target.y, target.z), target)
        return Moment(self._thinkers[0].crowd, tuple(actors), [*others.values()], self._bullets)
