"""``Enemy``: one living enemy, as the game and its own behaviors see it."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, Literal

from aggro.base import checks
from aggro.base.errors import AggroError
from aggro.base.flags import SUSPICIOUS, TRIGGERED
from aggro.base.intent import Intent
from aggro.base.numeric import INFINITY, floor
from aggro.base.place import Place, place_of
from aggro.base.protocols import PlaceLike, PointLike
from aggro.base.random import Random
from aggro.base.status import DONE, FAILED, Status
from aggro.base.vector import Vec
from aggro.brain.agent import Agent, agent_of
from aggro.combat.actor import Actor
from aggro.combat.fighter import Fighter
from aggro.combat.stats import Stats
from aggro.combat.vitals import Vitals
from aggro.enemy.prefetch import prefetch_parts
from aggro.enemy.tick import recover, tick
from aggro.perception.perception import Candidate

if TYPE_CHECKING:
    from aggro.brain.why import Why
    from aggro.crowd.squad import Squad
    from aggro.level.level import Level
    from aggro.level.route import Route
    from aggro.world.world import World

Targets = PlaceLike | Actor | Iterable[PlaceLike | Actor] | None
"""What an enemy may be shown: one target, several, or none."""

_PATIENCE_SECONDS = 1.5


class Enemy(Actor):
    """One enemy in play, made by ``kind.spawn`` or ``world.spawn``."""

    __slots__ = ("_agent",)

    def __init__(self, agent: Agent) -> None:
        super().__init__(agent)
        self._agent = agent

    @property
    def kind(self) -> Any:
        """The ``EnemyType`` that it was spawned from, with the settings of its subclass."""
        return self._agent.kind

    @property
    def level(self) -> Level:
        """The ``Level`` that it is on."""
        return self._agent.crowd.level

    @property
    def world(self) -> World | None:
        """The ``World`` that runs it, or None if the game does."""
        world: World | None = self._agent.crowd.world
        return world

    @property
    def squad(self) -> Squad | None:
        """The ``Squad`` that it is in, or None."""
        squad: Squad | None = self._agent.squad
        return squad

    @property
    def random(self) -> Random:
        """Its own random generator. Choices made with it repeat with the seed."""
        return self._agent.random

    @property
    def home(self) -> Vec:
        """Its post, which is where it spawned. Set it, and one with no route goes there."""
        me = self._agent
        return me.axes.vec(me.home[0], me.home[1], me.home[2], me.body.spatial)

    @home.setter
    def home(self, at: PlaceLike | Actor) -> None:
        _orders().set_home(agent_of(self), at)

    @property
    def route(self) -> Route | None:
        """The route that it patrols, or None. Set it to anything that ``spawn`` takes as one."""
        me = self._agent
        return None if me.route is None else me.route.as_route(me.axes, me.body.spatial)

    @route.setter
    def route(self, route: Route | Iterable[PlaceLike] | str | None) -> None:
        _orders().set_route(agent_of(self), route)

    @property
    def team(self) -> str:
        """Blows and bullets don't hurt their own team. Set it, and it fights for the new one."""
        return self._agent.team

    @team.setter
    def team(self, team: str) -> None:
        _orders().set_team(agent_of(self), checks.text("team", team))

    @property
    def speed_scale(self) -> float:
        """What all of its speeds are multiplied by: 1 at first. Set it for frost or haste."""
        return self._agent.speed_scale

    @speed_scale.setter
    def speed_scale(self, scale: float) -> None:
        if checks.number("speed_scale", scale) < 0.0:
            raise AggroError(f"speed_scale is {scale}. It can't be negative: use 0 to stop it.")
        self._agent.speed_scale = float(scale)
        self._agent.body.wake()

    @property
    def state(self) -> str:
        """The name of its brain's state, or "dead"."""
        return _state_of(self._agent)

    @property
    def sees_target(self) -> bool:
        """Whether it sees a target now."""
        return self._agent.perception.sees

    @property
    def remembers_target(self) -> bool:
        """Whether it sees a target, or did within ``give_up_after`` seconds."""
        return self._agent.perception.remembers

    @property
    def target(self) -> Any:
        """The target that it sees or still remembers, as the game passed it, or None.

        Set it, and it goes after that one alone until it has lost it. None makes it forget.
        """
        return self._agent.perception.thing

    @target.setter
    def target(self, target: PlaceLike | Actor | None) -> None:
        _orders().set_target(agent_of(self), target)

    @property
    def last_seen(self) -> Vec | None:
        """Where it last saw a target, or None if it never has."""
        me, seen = agent_of(self), self._agent.perception
        if seen.unseen == INFINITY:
            return None
        return me.axes.vec(seen.x, seen.y, seen.z, me.body.spatial)

    @property
    def distance(self) -> float:
        """From its center to the target's, in the level's units. Infinite if it sees none."""
        return agent_of(self).perception.distance

    @property
    def gap(self) -> float:
        """From its body to the target's, in the level's units. Infinite if it sees none."""
        return agent_of(self).perception.clearance

    @property
    def blocked(self) -> bool:
        """Whether its last move was stopped, by a wall or by the game."""
        return self._agent.body.blocked

    @property
    def awareness(self) -> float:
        """How near it is to noticing a target, from 0 to 1. It is 1 while it has one in mind."""
        return self._agent.perception.awareness()

    @property
    def alertness(self) -> Literal["unaware", "suspicious", "alert"]:
        """It is "alert" with a target in mind, and otherwise "suspicious" or "unaware"."""
        if self._agent.perception.remembers:
            return "alert"
        return "suspicious" if self._agent.perception.flags & SUSPICIOUS else "unaware"

    @property
    def intent(self) -> Intent:
        """Its move in the last ``world.step`` or ``update``. The events come from those calls."""
        me = self._agent
        events, me.events = me.events, None
        act = _intent_of(me, me.frame, 0, 0)
        me.events = events
        body, share = me.body, 1.0 if me.crowd.has_stepped else 0.0
        x, y = share * (body.step_x + body.earlier_x), share * (body.step_y + body.earlier_y)
        pixels_x = floor(body.x + 0.5) - floor(body.x - x + 0.5)
        pixels_y = floor(body.y + 0.5) - floor(body.y - y + 0.5)
        step = (x, y, share * (body.step_z + body.earlier_z))
        act._cover_whole_call(step, (pixels_x, pixels_y), body.earlier_buttons, share > 0.0)
        return act

    def think(
        self, dt: float, at: PlaceLike, target: Targets = None, grounded: bool | None = None,
        health: float | None = None, offset: PointLike | None = None,
    ) -> Intent:  # fmt: skip
        """Sense and decide, for a body that the game moves. ``dt`` is in seconds.

        ``at`` is where the body is now: a point, rect or sprite. ``target`` is one of those, a
        list of them, or None. ``grounded`` tells a walker whether it is standing on something.
        ``health`` is the game's own count of it. ``offset`` is added to
        ``at`` and ``target`` in a game that scrolls by shifting its rects.
        """
        me = self._agent
        prefetch_parts(me)
        crowd, body = me.crowd, me.body
        seconds = _frame_time(me, dt)
        if offset is not None:
            shift = place_of(offset, me.axes, "offset")
            me.offset_x, me.offset_y = shift.x, shift.y
        else:
            me.offset_x = me.offset_y = 0.0
        sized = crowd.read(crowd.place, at, "at", me.offset_x, me.offset_y)
        targets = _read_targets(me, target)
        if not me.has_moved:
            _check_it_moves(me, crowd.place)
        body.grounded = None if grounded is None else bool(grounded)
        me.navigator.observe(crowd.place, sized and not me.has_own_size, seconds)
        if health is not None:
            _take_health(me, checks.number("health", health))
        is_bent = _take_turn(me, seconds, targets)
        owed_x, owed_y = me.carry_x + body.step_x, me.carry_y + body.step_y
        pixels_x, pixels_y = floor(owed_x + 0.5), floor(owed_y + 0.5)
        me.carry_x, me.carry_y = owed_x - pixels_x, owed_y - pixels_y
        act = _intent_of(me, seconds, pixels_x, pixels_y)
        if is_bent:
            act._steer_along_step(me.chase_speed * me.speed_scale)
        return act

    def update(self, dt: float, target: Targets = None) -> Intent:
        """``think``, and then move with aggro's own body. ``dt`` is in seconds."""
        me, body = self._agent, self._agent.body
        seconds = _frame_time(me, dt)
        me.offset_x = me.offset_y = 0.0
        targets = _read_targets(me, target)
        if not body.owned:
            body.owned, body.stalled = True, 0.0
            me.navigator.settle()
        x, y = floor(body.x + 0.5), floor(body.y + 0.5)
        _take_turn(me, seconds, targets)
        return _intent_of(me, seconds, floor(body.x + 0.5) - x, floor(body.y + 0.5) - y)

    def take_turn(
        self, at: PlaceLike, target: Targets = None, *, health: float | None = None
    ) -> Intent:
        """One turn of a kind with ``moving="grid"``: one move, one blow or nothing.

        ``at`` and ``target`` are as for ``think``, and any point of a cell stands for that cell.
        ``act.step`` is one cell or nothing. A turn counts as one second for every timer.
        """
        from aggro.enemy.turns import begin_turn, navigator_for_turns  # Its kind has loaded these.

        me = self._agent
        navigator, crowd = navigator_for_turns(me), me.crowd
        _frame_time(me, 0.0)
        me.offset_x = me.offset_y = 0.0
        crowd.read(crowd.place, at, "at", 0.0, 0.0)
        begin_turn(navigator, crowd.place, _read_targets(me, target))
        crowd.forget_targets()
        if health is not None:
            _take_health(me, checks.number("health", health))
        _take_turn(me, 1.0, crowd.targets)
        return _intent_of(me, 1.0, floor(me.body.step_x + 0.5), floor(me.body.step_y + 0.5))

    def push(self, velocity: PointLike) -> None:
        """Throw it at ``velocity``, in units a second, as a blast or a bumper would.

        Seen from above, that lasts as long as a knock-back. A walker is thrown into the air, and
        steers for a landing once it stops rising. With ``think``, the game sets its upward speed.
        """
        way = place_of(velocity, self._agent.axes, "velocity")
        if self._agent.alive:
            self._agent.navigator.push(way.x, way.y)

    def become(self, kind: Any) -> None:
        """Change to another kind, such as for a boss's second form.

        It keeps its place, its share of its health, its route and its target, and its state if the
        new brain has one of that name. From one of its own behaviors, it changes as the tick ends.
        """
        _orders().become(agent_of(self), kind)

    def get(self, name: str) -> Any:
        """The value of one of its brain's parameters."""
        return self._agent.mind.get(name)

    def set(self, **values: float | bool) -> None:
        """Change its brain's parameters: ``enemy.set(alarm=True)``."""
        self._agent.mind.set(**values)

    def signal(self, name: str) -> None:
        """Fire one of its brain's triggers, or tell its attack of an animated "hit" or "done"."""
        me, known = self._agent, self._agent.mind.trigger_names()
        if name in known:
            me.mind.triggers = sorted({name, *(me.mind.triggers or ())})
            me.flags |= TRIGGERED
        me.body.wake()
        me.signal_swing(name, known)

    def move(self, direction: PointLike, speed: float | None = None) -> None:
        """In a behavior: walk in a direction for this update. Two moves in one update add up.

        ``speed`` is in units a second.
        """
        me = self._deciding("move")
        way = Fighter.locate(me, direction, "direction")
        me.navigator.move(way.x, way.y, _given_speed(me, speed), me.mind.dt)

    def move_to(
        self, place: PlaceLike | Actor, speed: float | None = None, *, within: float = 0.0
    ) -> Status | None:
        """In a behavior: go toward a place, round walls. Returns DONE or FAILED when it is over.

        ``speed`` is in units a second, and ``within`` in the level's units.
        """
        me = self._deciding("move_to")
        goal, within = me.goal(place), checks.not_negative("within", within)
        pace = _given_speed(me, speed)
        status = me.navigator.go_to(goal.x, goal.y, goal.z, pace, me.mind.dt, within)
        return Status.DONE if status == DONE else Status.FAILED if status == FAILED else None

    def face(self, place: PlaceLike | Actor) -> None:
        """In a behavior: turn toward a place for this update."""
        me = self._deciding("face")
        goal = me.goal(place)
        me.body.face(goal.x - me.body.x, goal.y - me.body.y, me.mind.dt)

    def emit(self, event: Any) -> None:
        """In a behavior: hand the game an event of your own."""
        self._agent.emit(event)

    def _deciding(self, method: str) -> Agent:
        if not self._agent.mind.busy:
            raise AggroError(
                f"{method}() is for an enemy's own behaviors and scripts. From the game, set its "
                "position or facing, or signal its brain."
            )
        return self._agent

    def why(self) -> Why:
        """Why it is doing what it is: print the answer, or read the same facts from its fields."""
        from aggro.brain.why import explain  # It is loaded only when it is asked for.

        return explain(agent_of(self))

    def snapshot(self, *, strict: bool = False) -> object:
        """All of its state, to ``restore`` later. See ``World.snapshot`` for ``strict``."""
        from aggro.enemy.rollback import Snapshot, check_is_alone  # Most games never load these.

        return Snapshot(self, check_is_alone(self._agent), [self._agent], [], strict)

    def restore(self, snapshot: object) -> None:
        """Go back, or forward, to one of its snapshots. The game puts its own rect back."""
        from aggro.enemy.rollback import check_is_alone, snapshot_of

        check_is_alone(self._agent)
        snapshot_of(self, snapshot).restore_alone(self._agent)

    def __repr__(self) -> str:
        where = ", ".join([f"{part:.6g}" for part in self.position])
        return f"<{type(self.kind).__name__} {self.id} {self.state} at ({where})>"


def _orders() -> Any:
    from aggro.enemy import orders  # It needs the kinds, which need this module.

    return orders


def _take_turn(me: Agent, dt: float, targets: list[Candidate]) -> bool:
    """Tick an enemy that is in no world. Returns whether the others on its level bent its step."""
    member, rounds = me.in_crowd(), me.crowd.rounds
    if rounds.enter(member, dt):
        me.crowd.begin_step(dt, len(rounds.members))
    try:
        tick(me, dt, targets)
    except BaseException as error:
        recover(me, error, dt)
        raise
    if me.dead or me.removed or not me.body.is_jostled():
        return False
    member.observe(me.perception, me.can_be_moved() and dt > 0.0, me.takes_turns(), dt)
    return rounds.keep_apart(member)


def _state_of(me: Agent) -> str:
    """This is ``me.state``, with types for the compiler, as every intent holds it."""
    machine, memory = me.mind.machine, me.mind.memory
    stage = machine.stages[memory.index]
    name: str = stage.name
    return "dead" if me.dead else name


def _given_speed(me: Agent, speed: float | None) -> float:
    return me.pace(-1.0 if speed is None else checks.not_negative("speed", speed), False)


def _read_targets(me: Agent, target: Any) -> list[Candidate]:
    me.shown = target
    return me.crowd.read_targets(target, me.perception.sight.reads_tags, me.offset_x, me.offset_y)


def _frame_time(me: Agent, dt: Any) -> float:
    if me.mind.busy:
        raise AggroError("An enemy can't think from inside one of its own behaviors.")
    if me.crowd.world is not None:
        raise AggroError(
            "This enemy belongs to a World, so world.step moves it, and enemy.intent tells "
            "how. For one that you drive yourself, use kind.spawn(level, ...)."
        )
    return me.crowd.frame_time(dt, me.max_dt)


def _check_it_moves(me: Agent, at: Place) -> None:
    body = me.body
    if me.clock > 0.0 and (at.x != body.x or at.y != body.y or at.z != body.z):
        me.has_moved = True
    elif body.stalled > _PATIENCE_SECONDS:
        me.has_moved = True
        me.crowd.warn_once(
            "never moved",
            "An enemy keeps asking to move, but `at` never changes. Apply act.step to its "
            "position, or act.step_px to a pygame.Rect, which drops fractions. To have aggro "
            "move it, call update() in place of think().",
        )


def _take_health(me: Agent, health: float) -> None:
    """Follow the game's own count, as far as gates and invulnerable time allow."""
    if me.vitals is None:
        me.vitals = Vitals(Stats(health if health > 0.0 else 1.0))
    elif health > me.vitals.stats.health and me.kind.health is None and me.kind.stats is None:
        me.vitals.stats = Stats(health)
    elif health > me.vitals.stats.health:
        me.crowd.warn_once(
            "too much health",
            f"health is {health:g}, but this kind was declared with {me.vitals.stats.health:g}, "
            "which is the most that it can have. Declare the game's own number.",
        )
    change = health - me.vitals.health
    if change < 0.0:
        me.suffer(-change, None, None, 0.0, "blow")
    elif change > 0.0:
        me.vitals.heal(change)


def _intent_of(me: Agent, dt: float, pixels_x: int, pixels_y: int) -> Intent:
    """An intent's fields are set one by one here, because a call would slow every think."""
    body, act = me.body, Intent.__new__(Intent)
    act._axes, act._spatial, act._dt, act._velocity = me.axes, body.spatial, dt, None
    act._state, act._pose, act._target = _state_of(me), me.pose(), me.perception.thing
    act._blow = 0 if me.swing is None else me.swing.blow
    act._step_x, act._step_y, act._step_z = body.step_x, body.step_y, body.step_z
    act._pixels_x, act._pixels_y = pixels_x, pixels_y
    act._buttons = 0 if me.dead or me.removed else body.buttons
    act._way_x, act._way_y, act._way_z = body.way_x, body.way_y, body.way_z
    act._facing_x, act._facing_y, act._pitch = body.facing_x, body.facing_y, body.pitch
    act._events = () if me.events is None else tuple(me.events)
    me.events = None
    return act
