"""``Enemy``: one living enemy, as the game drives it."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from aggro.base import checks
from aggro.base.errors import AggroError
from aggro.base.events import Spotted
from aggro.base.intent import Intent
from aggro.base.numeric import INFINITY, floor
from aggro.base.place import Place, place_of
from aggro.base.prefetch import prefetch
from aggro.base.status import INSTANT
from aggro.base.tuples import new_tuple
from aggro.bodies.body import Body
from aggro.brain.agent import Agent
from aggro.brain.flags import ALERTED, LEASHED, REMEMBERS, SEES, TRIGGERED
from aggro.brain.machine import Machine
from aggro.combat.stats import Stats
from aggro.combat.vitals import Vitals
from aggro.crowd.crowd import Crowd
from aggro.perception.awareness import Awareness, Candidate

if TYPE_CHECKING:
    from aggro.brain.why import Why

_PATIENCE_SECONDS = 1.5


class Enemy(Agent):
    """One enemy in play, made by ``kind.spawn`` or ``world.spawn``."""

    __slots__ = (
        "_carry_x", "_carry_y", "_ever_moved", "_frame", "_leash", "_machine", "_max_dt",
        "_mind", "_offset_x", "_offset_y", "_own_size", "_shown",
    )  # fmt: skip

    def __init__(
        self, kind: Any, crowd: Crowd, body: Body, eyes: Awareness, seed: int, machine: Machine
    ) -> None:
        super().__init__(kind, crowd, body, eyes, seed)
        self._machine = machine
        self._mind = machine.new_memory()
        self._leash = INFINITY if kind.leash is None else kind.leash
        self._max_dt = kind.max_dt
        self._own_size = False  # Whether its kind has a size, which then beats a rect's.
        self._ever_moved = False
        self._frame = 0.0  # The length of its last tick.
        self._carry_x = self._carry_y = 0.0  # The part of a pixel that is owed.
        self._offset_x = self._offset_y = 0.0
        self._shown: Any = None  # The last `target` argument, for `why` to account for.

    @property
    def state(self) -> str:
        """The name of its brain's state, or "dead"."""
        return self._state_name()

    @property
    def intent(self) -> Intent:
        """Its latest move in a ``World``, or from ``update``. The events come from those calls."""
        body, events = self._body, self._events
        pixels_x = floor(body.x + 0.5) - floor(body.x - body.step_x + 0.5)
        pixels_y = floor(body.y + 0.5) - floor(body.y - body.step_y + 0.5)
        self._events = None
        act = self._intent(self._frame, pixels_x, pixels_y)
        self._events = events
        return act

    def _state_name(self) -> str:
        stage = self._machine.stages[self._mind.index]
        return "dead" if self._dead else stage.name

    def think(
        self, dt: float, at: Any, target: Any = None, grounded: bool | None = None,
        health: float | None = None, offset: Any = None,
    ) -> Intent:  # fmt: skip
        """Sense and decide, for a body that the game moves. ``dt`` is in seconds.

        ``at`` is where the body is now: a point, rect or sprite. ``target`` is one of those, a
        list of them, or None. ``grounded`` tells a walker whether it is standing on something.
        ``health`` is the game's own count of it. ``offset`` is added to
        ``at`` and ``target`` in a game that scrolls by shifting its rects.
        """
        crowd, body = self._crowd, self._body
        prefetch(body, self._eyes, self._mind)
        seconds = self._frame_time(dt)
        if offset is not None:
            shift = place_of(offset, self._axes, "offset")
            self._offset_x, self._offset_y = shift.x, shift.y
        else:
            self._offset_x = self._offset_y = 0.0
        sized = crowd.read(crowd.place, at, "at", self._offset_x, self._offset_y)
        targets = self._read_targets(target)
        if not self._ever_moved:
            self._check_it_moves(crowd.place)
        body.grounded = None if grounded is None else bool(grounded)
        body.put(crowd.place, sized and not self._own_size, seconds)
        prefetch(self, self._route, self._mind.child)
        if health is not None:
            self._take_health(checks.number("health", health))
        self._run_tick(seconds, targets)
        owed_x, owed_y = self._carry_x + body.step_x, self._carry_y + body.step_y
        pixels_x, pixels_y = floor(owed_x + 0.5), floor(owed_y + 0.5)
        self._carry_x, self._carry_y = owed_x - pixels_x, owed_y - pixels_y
        return self._intent(seconds, pixels_x, pixels_y)

    def update(self, dt: float, target: Any = None) -> Intent:
        """``think``, and then move with aggro's own body. ``dt`` is in seconds."""
        body = self._body
        seconds = self._frame_time(dt)
        self._offset_x = self._offset_y = 0.0
        targets = self._read_targets(target)
        if not body.owned:
            body.owned, body.stalled = True, 0.0
            body.settle()
        x, y = floor(body.x + 0.5), floor(body.y + 0.5)
        self._run_tick(seconds, targets)
        return self._intent(seconds, floor(body.x + 0.5) - x, floor(body.y + 0.5) - y)

    def why(self) -> Why:
        """Why it is doing what it is: print the answer, or read the same facts from its fields."""
        from aggro.brain.why import explain  # Loaded only when it is asked for.

        return explain(self)

    def snapshot(self, *, strict: bool = False) -> object:
        """All of its state, to ``restore`` later. See ``World.snapshot`` for ``strict``."""
        from aggro.enemy.rollback import Snapshot  # Most games never load it.

        self._check_is_alone()
        return Snapshot(self, [self], [], strict)

    def restore(self, snapshot: object) -> None:
        """Go back, or forward, to one of its snapshots. The game puts its own rect back."""
        from aggro.enemy.rollback import snapshot_of

        self._check_is_alone()
        snapshot_of(self, snapshot).restore_alone()

    def _check_is_alone(self) -> None:
        check_is_at_rest(self, self._busy)
        if self._crowd.world is not None:
            raise AggroError(
                f"{self!r} is in a World, and can't go back in time without it. Use "
                "world.snapshot() and world.restore()."
            )

    def _read_targets(self, target: Any) -> list[Candidate]:
        self._shown = target
        tagged = self._eyes.sight.tags is not None
        return self._crowd.read_targets(target, tagged, self._offset_x, self._offset_y)

    def _frame_time(self, dt: Any) -> float:
        if self._busy:
            raise AggroError("An enemy can't think from inside one of its own behaviors.")
        if self._crowd.world is not None:
            raise AggroError(
                "This enemy belongs to a World, so world.step moves it, and enemy.intent tells "
                "how. For one that you drive yourself, use kind.spawn(level, ...)."
            )
        return self._crowd.frame_time(dt, self._max_dt)

    def _check_it_moves(self, at: Place) -> None:
        body = self._body
        if self._clock > 0.0 and (at.x != body.x or at.y != body.y or at.z != body.z):
            self._ever_moved = True
        elif body.stalled > _PATIENCE_SECONDS:
            self._ever_moved = True
            self._crowd.warn_once(
                "never moved",
                "An enemy keeps asking to move, but `at` never changes. Apply act.step to its "
                "position, or act.step_px to a pygame.Rect, which drops fractions. To have aggro "
                "move it, call update() in place of think().",
            )

    def _take_health(self, health: float) -> None:
        """Follow the game's own count, as far as gates and invulnerable time allow."""
        if self._vitals is None:
            self._vitals = Vitals(Stats(health if health > 0.0 else 1.0))
        elif health > self._vitals.stats.health:
            self._outgrow(self._vitals, health)
        change = health - self._vitals.health
        if change < 0.0:
            self._suffer(-change, None, None, 0.0, "blow")
        elif change > 0.0:
            self._vitals.heal(change)

    def _outgrow(self, vitals: Vitals, health: float) -> None:
        if self._kind._stats is None:
            vitals.stats = Stats(health)
        else:
            self._crowd.warn_once(
                "too much health",
                f"health is {health:g}, but this kind was declared with {vitals.stats.health:g}, "
                "which is the most that it can have. Declare the game's own number.",
            )

    def _locate(self, thing: Any, name: str) -> Place:
        place = Agent._locate(self, thing, name)
        if not isinstance(place, Body):
            place.x += self._offset_x
            place.y += self._offset_y
        return place

    def _run_tick(self, dt: float, targets: list[Candidate]) -> None:
        try:
            self._tick(dt, targets)
        except BaseException as error:
            self._recover(error, dt)
            raise

    def _tick(self, dt: float, targets: list[Candidate]) -> None:
        """One step of the one engine: sense, decide, move. If it raises, call ``_recover``."""
        if self._dead or self._removed:
            return
        body, eyes = self._body, self._eyes
        self._clock += dt
        self._frame = dt
        body.begin()
        if self._wits is not None:
            targets = self._wits.sense(self, targets, dt)
        if eyes.look(body, targets, dt):
            self._note_senses()
        if self._leash < INFINITY and self._strayed() > self._leash:
            self._flags |= LEASHED
        awake = self._clock - self._stunned_until
        if awake > INSTANT or self._stunned_until == 0.0:
            dt_awake = dt if dt < awake + INSTANT else awake
            self._switched, self._busy = False, True
            if self._flags & (ALERTED | TRIGGERED):
                self._decide_on_one_shots(dt_awake)
            else:
                self._machine.update(self, self._mind, dt_awake)
            self._busy = False
        body.finish(dt)
        if self._dead or self._removed:
            self._shut_down()
        elif body.harmed:
            self._take_harm()

    def _take_harm(self) -> None:
        for amount, cause in self._body.take_harm():
            if amount > 0.0:
                self._suffer(min(amount, checks.LARGEST), None, None, 0.0, cause)
            if amount == INFINITY and not (self._dead or self._removed):
                self._die(None)  # Neither a shield nor having no health saves it from a pit.

    def _recover(self, error: BaseException, dt: float) -> None:
        """Finish a tick that raised an error, so that the enemy stays usable."""
        error.add_note(f"This was in state {self._state_name()!r} of {self!r}.")
        if self._busy:
            self._busy = False
            self._body.finish(dt)
            if self._dead or self._removed:
                self._shut_down()

    def _decide_on_one_shots(self, dt: float) -> None:
        """Run the brain, and drop the one-shots that it ignored, so that none fires much later."""
        shown, clue = set(self._triggers or ()), self._clue
        self._machine.update(self, self._mind, dt)
        if self._switched:
            return  # They may have lost only to another transition, so they get another turn.
        if self._clue is clue:
            self._flags &= ~ALERTED
        self._triggers = sorted(set(self._triggers or ()) - shown) or None
        if self._triggers is None:
            self._flags &= ~TRIGGERED

    def _note_senses(self) -> None:
        eyes = self._eyes
        if eyes.sees and not self._flags & REMEMBERS:
            self._emit(new_tuple(Spotted, (self, eyes.thing)))
        self._flags &= ~(SEES | REMEMBERS)
        self._flags |= (SEES if eyes.sees else 0) | (REMEMBERS if eyes.remembers else 0)

    def _shut_down(self) -> None:
        Agent._shut_down(self)
        if not self._busy:  # Otherwise a behavior is running, and its exit must wait for it.
            self._busy = True
            try:
                self._machine.exit(self, self._mind)
            finally:
                self._busy = False

    def _intent(self, dt: float, pixels_x: int, pixels_y: int) -> Intent:
        body = self._body
        act = Intent.__new__(Intent)
        act._axes, act._spatial, act._dt = self._axes, body.spatial, dt
        act._state, act._pose, act._target = self._state_name(), self._pose(), self._eyes.thing
        act._blow = 0 if self._swing is None else self._swing.blow
        act._step_x, act._step_y, act._step_z = body.step_x, body.step_y, body.step_z
        act._pixels_x, act._pixels_y = pixels_x, pixels_y
        act._buttons = 0 if self._dead or self._removed else body.buttons
        act._way_x, act._way_y, act._way_z = body.way_x, body.way_y, body.way_z
        act._facing_x, act._facing_y, act._pitch = body.facing_x, body.facing_y, body.pitch
        act._events = () if self._events is None else tuple(self._events)
        self._events = None
        return act

    def __repr__(self) -> str:
        where = ", ".join([f"{part:.6g}" for part in self.position])
        return f"<{type(self._kind).__name__} {self._id} {self._state_name()} at ({where})>"


def check_is_at_rest(owner: object, is_busy: bool) -> None:
    if is_busy:
        raise AggroError(
            f"{owner!r} is in the middle of a step, so it can't be saved or restored. Do that "
            "between steps, and not from inside a behavior."
        )
