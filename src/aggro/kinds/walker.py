"""``Walker``: the side-scroller enemy. It has a guard's brain, and legs."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass, field, replace
from typing import Any, Literal

from aggro.base import checks
from aggro.base.errors import AggroError, show
from aggro.base.place import place_of
from aggro.base.protocols import PlaceLike
from aggro.behaviors.attacks import Attack
from aggro.behaviors.contact import Contact
from aggro.behaviors.crawl import Crawl
from aggro.behaviors.hop import HOPPER_ROAM, NO_JUMP, Hop
from aggro.behaviors.roam import Roam
from aggro.behaviors.search import Search
from aggro.behaviors.wait import Idle
from aggro.bodies.side.body import SideBody
from aggro.bodies.side.footing import BLOCKED_BY, as_size, set_down
from aggro.bodies.side.legs import Legs
from aggro.bodies.turning import Turning
from aggro.brain.behavior import Behavior, Runnable, all_in
from aggro.brain.brain import Brain, State
from aggro.enemy.enemy import Enemy
from aggro.kinds import walker_view
from aggro.kinds.guard import ReadyMade, as_attacks, guard_brain, rest_state
from aggro.kinds.walker_view import WalkerView
from aggro.level.level import Level, Path, ground_of, navigation_of, space_of
from aggro.navigation.navigator import Navigator
from aggro.navigation.platform import graphs  # noqa: F401  Its first spawn mustn't wait for this.
from aggro.navigation.platform.navigator import PlatformNavigator
from aggro.space.layers import Layers

_BRIEF_SEARCH = Search(seconds=2.0)


@dataclass(frozen=True, repr=False)
class Walker(ReadyMade):
    """Roams or patrols, and chases what it sees over any platforms that its legs can reach.

    It takes the settings of ``EnemyType`` too. ``speed`` is ``legs.run`` if it is not given.

    >>> SLIME = Walker(Legs(run=150, jump=600, gravity=1800), size=(24, 24), attack=Melee(reach=8))
    """

    legs: Legs
    """How it runs, jumps and falls."""
    _: KW_ONLY
    size: tuple[float, float] | None = None
    """Width and height, in the level's units. If not given, those of the rect it spawns at."""
    max_drop: float | None = None
    """It never jumps or drops to somewhere more than this many units below."""
    must_return: bool = False
    """Whether it refuses to go where it couldn't get back from."""
    attack: Attack | Contact | Sequence[Attack | Contact] | None = None
    """A ``Melee``, a ``Ranged`` or a ``Contact``, or a list of them. With none, it only chases."""
    wander: bool | Behavior = True
    """What it does with no route: True is ``Roam()``, False keeps its post, or give a behavior."""
    search: Search = _BRIEF_SEARCH
    """What it does where it last saw a target."""
    hazard_damage: float = 0.0
    """What a hazard does to it, each half second that they touch."""
    fall_damage: float = 0.0
    """What it loses for each unit that it falls beyond ``safe_fall``."""
    safe_fall: float | None = None
    """How many units it can fall unhurt: twice the height of its jump, if not given."""
    give_up_after: float = 20.0
    blocked_by: Layers = BLOCKED_BY
    avoids: Layers | None = field(default=None, init=False, repr=False)
    radius: float | None = field(default=None, init=False, repr=False)
    moving: Literal["snap"] = field(default="snap", init=False, repr=False)
    diagonal: bool = field(default=False, init=False, repr=False)
    turn_rate: float | None = field(default=None, init=False, repr=False)
    turn_ease: float | None = field(default=None, init=False, repr=False)

    def _make_brain(self) -> Brain | Runnable:
        amount, maybe = checks.not_negative, checks.optional(checks.not_negative)
        checks.fields(self, legs=checks.instance_of(Legs), size=checks.optional(as_size))
        checks.fields(self, max_drop=maybe, must_return=checks.flag)
        checks.fields(self, attack=checks.optional(as_attacks))
        checks.fields(self, wander=checks.instance_of(bool, Behavior))
        checks.fields(self, search=checks.instance_of(Search))
        checks.fields(self, hazard_damage=amount, fall_damage=amount, safe_fall=maybe)
        brain = self._given_or(self._usual_brain)
        hops = any(isinstance(part, Hop) for part in all_in(brain))
        if hops and not (self.legs.jump and self.legs.run and self.legs.air_control):
            raise AggroError(NO_JUMP)
        return brain

    def _usual_brain(self) -> Brain:
        wander: Any = self.wander
        if isinstance(wander, Hop):
            wander = wander.behavior or HOPPER_ROAM
        rest = rest_state(Roam() if wander is True else wander) if wander else State("idle", Idle())
        brain = guard_brain(
            rest, self.attack, None, search=self.search, roams=bool(wander),
            curious=bool(self.sight or self.hearing),
        )  # fmt: skip
        states = list(brain.states)
        if isinstance(self.wander, Hop):
            states = [
                replace(s, behavior=replace(self.wander, behavior=s.behavior)) for s in states
            ]
        elif isinstance(wander, Crawl):  # It keeps to its walls until it has dropped on someone.
            strikes = [way for way in dict(states[0].to).items() if way[0] == "attack"]
            states[0] = replace(states[0], to=[*strikes, ("chase", "done and remembers_target")])
        else:
            return brain
        return Brain(*states, start=brain.start)

    def _usual_speed(self) -> float:
        return self.legs.run

    def _make_navigator(self, level: Level, turning: Turning) -> Navigator:
        if ground_of(level).has_floors:
            raise AggroError("A Walker is for games seen from the side. On a mesh, use a Guard.")
        body = SideBody(turning, space_of(level), self)
        if self.size is not None:
            body.resize(self.size[0] / 2.0, self.size[1] / 2.0, 0.0)
        return PlatformNavigator(body, navigation_of(level).jump_graphs())

    def find_path(
        self, level: Level, start: PlaceLike, goal: PlaceLike, *, exact: bool = False
    ) -> Path | None:
        """The way that it would take, with the arc of each jump, or None if there is none.

        Each end stands for the floor or ladder that it is on or above. ``exact`` adds the jumps
        with no margin, which only ``update`` and a ``World`` make, and never ``think``.
        """
        checks.instance_of(Level)("level", level)
        axes = space_of(level).axes
        first, last = place_of(start, axes, "start"), place_of(goal, axes, "goal")
        width, height = self.size or (2.0 * first.half_w, 2.0 * first.half_h)
        follower = navigation_of(level).jump_graphs().follower(self, width / 2.0, height / 2.0)
        set_down(follower.mover, first.x, first.y)
        follower.set_exact(checks.flag("exact", exact))
        follower.head_for(last.x, last.y * axes.up, 0.0)
        return walker_view.path_of(follower)

    @staticmethod
    def inspect(enemy: Enemy) -> WalkerView:
        """What one of its enemies is feeling for and planning, as plain data to draw or test."""
        if not isinstance(getattr(enemy, "kind", None), Walker):
            raise AggroError(f"inspect needs an enemy that a Walker spawned, not {show(enemy)}.")
        wander = enemy.kind.wander
        return walker_view.view_of(enemy, wander if isinstance(wander, Roam) else Roam())
