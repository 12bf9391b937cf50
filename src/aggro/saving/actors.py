"""The forms of a world, and of those who are in one or on a level."""

from __future__ import annotations

from typing import Any

from aggro import checks
from aggro.brain.enemy import Enemy
from aggro.brain.enemy_type import EnemyType
from aggro.combat.actor import Actor
from aggro.combat.waves import WaveRunner
from aggro.crowd.commons import Commons, commons_of
from aggro.crowd.member import Member
from aggro.errors import AggroError
from aggro.motion.body import Body
from aggro.motion.side_body import SideBody
from aggro.saving.form import Form, Misfit, Values
from aggro.saving.minds import fitted, match_states
from aggro.senses.awareness import Awareness
from aggro.world.swapping import take_settings
from aggro.world.target import Target
from aggro.world.world import _TARGET_GAIT, World


def check_at_rest(owner: World | Enemy) -> None:
    if owner._stepping if isinstance(owner, World) else owner._busy:
        raise AggroError(
            f"{owner!r} is in the middle of a step, so it can't be saved or restored. Do that "
            "between steps, and not from inside a behavior."
        )


class Constructed(Form):
    """For a class whose constructor needs no arguments."""

    def make(self, given: Values) -> Any:
        return self.construct()


class EventfulForm(Form):
    """For one that holds events that the game has yet to be handed."""

    def read(self, owner: Any, portable: bool) -> Values:
        events = None if owner._events is None else tuple(owner._events)
        return super().read(owner, portable) | {"_events": events}

    def write(self, owner: Any, values: Values) -> None:
        if values["_events"] is not None:  # A save has None in place of the game's own.
            values["_events"] = [event for event in values["_events"] if event is not None]
        super().write(owner, values)


class WorldForm(EventfulForm):
    def given(self, owner: World) -> Values:
        return {"level": owner.level}

    def make(self, given: Values) -> Any:
        return self.construct(given["level"])

    def read(self, owner: World, portable: bool) -> Values:
        check_at_rest(owner)
        values = super().read(owner, portable)
        # A restore leaves these as they are, since the game was promised that none would move.
        return values | {"state_names": list(owner._state_numbers)} if portable else values

    def write(self, owner: World, values: Values) -> None:
        for name in values.pop("state_names", ()):
            owner._state_numbers.setdefault(name, len(owner._state_numbers))
        super().write(owner, values)

    def fit(self, owner: World, given: Values) -> None:
        World(owner.level, timestep=owner._timestep, max_dt=owner._max_dt)  # For its checks.
        if not owner._owed <= 1_000_000 * owner._timestep:
            raise Misfit("the world is too far behind to ever catch up")


class ActorForm(EventfulForm):
    """``data`` is the game's, so a restore leaves it as it is. A new object gets it too."""

    def read(self, owner: Any, portable: bool) -> Values:
        values = super().read(owner, portable)
        return values | {"data": owner.data} if portable else values

    def write(self, owner: Actor, values: Values) -> None:
        owner.data = values.pop("data", owner.data)
        super().write(owner, values)


def _home_of(commons: Commons) -> Any:
    return commons.level if commons.world is None else commons.world


def _commons_in(home: Any) -> Commons:
    return home._commons if isinstance(home, World) else commons_of(home)


class EnemyForm(ActorForm):
    def given(self, owner: Enemy) -> Values:
        states = [stage.name for stage in owner._machine.stages]
        given = {"home": _home_of(owner._commons), "kind": owner._kind, "states": states}
        if isinstance(owner._body, SideBody):
            ground = owner._body.mover.ground
            given["size"] = [ground.half_w, ground.half_h]
        return given

    def make(self, given: Values) -> Enemy:
        kind = checks.instance_of(EnemyType)("An enemy's kind", given["kind"])
        commons = _commons_in(given["home"])
        body = kind._make_body(commons.level, commons)
        if isinstance(body, SideBody):
            body.follower = body._graphs.follower(kind, *given["size"])
            body.mover = body.follower.mover
        return Enemy(kind, commons, body, Awareness(kind._sight), 0, kind._machine)

    def read(self, owner: Enemy, portable: bool) -> Values:
        check_at_rest(owner)
        return super().read(owner, portable)

    def mend(self, owner: Enemy) -> None:
        if owner._wits is not None and owner._wits.squad is not None:
            owner._wits.squad._commons = owner._commons

    def fit(self, owner: Enemy, given: Values) -> None:
        match_states(owner._machine, owner._mind, given["states"])
        owner._mind = fitted(owner._machine, owner._mind)
        take_settings(owner)


def give_back_kind(enemy: Enemy, kind: EnemyType) -> None:
    """Point it at a kind that it had before. Its state of that time must then be written."""
    enemy._kind, enemy._machine = kind, kind._machine
    enemy._eyes.sight, enemy._body.gait = kind._sight, kind._gait
    if isinstance(enemy._body, SideBody):
        enemy._body._kind = kind


class TargetForm(ActorForm):
    def given(self, owner: Target) -> Values:
        return {"home": _home_of(owner._commons), "attack": owner._melee}

    def make(self, given: Values) -> Target:
        commons = _commons_in(given["home"])
        body = Body(_TARGET_GAIT, commons.level._paths)
        return Target(commons, body, 0, None, "", "", given["attack"])


class MemberForm(Form):
    def given(self, owner: Member) -> Values:
        return {"actor": owner.actor}

    def make(self, given: Values) -> Member:
        return Member(given["actor"])


class WaveRunnerForm(Form):
    def given(self, owner: WaveRunner) -> Values:
        return {"waves": owner._waves}

    def make(self, given: Values) -> Any:
        return self.construct(given["waves"], 1, 0)
