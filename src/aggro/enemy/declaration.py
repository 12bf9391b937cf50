"""The declaration of an enemy's state, and how one is made again from its facts."""

from __future__ import annotations

from typing import Any

from aggro.base import flags
from aggro.base.errors import AggroError, show
from aggro.brain import memories
from aggro.brain.agent import Agent, agent_of
from aggro.brain.mind import Mind
from aggro.combat.vitals import Vitals
from aggro.crowd.crowd import Crowd
from aggro.crowd.membership import Membership
from aggro.enemy import swapping
from aggro.enemy.blueprint import blueprint_of
from aggro.enemy.enemy import Enemy
from aggro.level.route_progress import RouteProgress
from aggro.perception.perception import BESIDE_PERCEPTION
from aggro.state.declaration import Fact, Facts, check_is_at_rest, declare, slot
from aggro.state.facts import Inline, Nested, blank, flag, given, items, link, point, slots


def _make(cls: type, crowd: Crowd, kind: Any, body: Facts) -> Enemy:
    if not hasattr(kind, "spawn"):
        raise AggroError(f"An enemy's kind must be an EnemyType, not {show(kind)}.")
    navigator = blueprint_of(kind).new_navigator(crowd.level)
    navigator.take_saved_size(*body.get("ground_size", body["half_size"]))
    return blueprint_of(kind).assemble(crowd, navigator, 0)


class _EnemyVitals(Nested):
    """The kind's stats are left out, since a load takes them from the kind as it is then."""

    def add_to(self, facts: dict[str, Any], name: str, owner: Any) -> None:
        super().add_to(facts, name, owner)
        if facts[name] is not None and facts[name]["stats"] is blueprint_of(owner.kind).stats:
            facts[name]["stats"] = None


def _read_id(me: Agent) -> int:
    """This is the first fact to be read, so the others and its exact part are up to date."""
    me.catch_up()
    return me.id


def _read_brain(me: Agent) -> Facts:
    check_is_at_rest(me.actor, me.mind.busy)
    return swapping.brain_facts(me)


def _read_parameters(mind: Mind) -> dict[str, Any]:
    return {name: each for name, each in (mind.params or {}).items() if name != flags.TOUCHING}


def _touches(mind: Mind) -> dict[int, float]:
    return dict((mind.params or {}).get(flags.TOUCHING, ()))


def _fit_to_kind(me: Agent, facts: Facts) -> None:
    blueprint, was = blueprint_of(me.kind), facts.get("kind_was", {})
    times = facts.get("touched_at") or [me.clock] * len(facts["touching"])
    touches = tuple(zip(facts["touching"], times, strict=True))
    me.mind.params = facts["parameters"] | ({flags.TOUCHING: touches} if touches else {})
    me.flags |= flags.TRIGGERED if me.mind.triggers else 0
    swapping.refit(me, blueprint, facts["brain"]["state"], was if me.alive else {})
    # Pickle may give an enemy its state twice, when it is reached again through its own world.
    memories.drop_scripts(me.mind.machine, me.mind.memory)
    swapping.take_kind(me, blueprint, facts["brain"], was)


def _finish(enemy: Enemy, facts: Facts) -> None:
    me = agent_of(enemy)
    if me.squad is not None:
        me.membership.roster().enemies[me.id] = enemy
    swapping.restart_edited(me, facts["brain"], facts.get("kind_was", {}))


declare(
    Mind,
    {
        "parameters": Fact(_read_parameters, covers=["memory"]),
        "touching": Fact(lambda mind: list(_touches(mind))),
        "touched_at": Fact(lambda mind: list(_touches(mind).values())),
        "triggers": items("triggers"),
    },
    not_state=("delegate", "later", "machine"),
)
declare(
    Agent,
    {
        "id": Fact(_read_id, slot("id").write, ["id"]),
        "crowd": given("crowd"),
        "kind": given("kind"),
        "kind_was": Fact(swapping.kind_facts),
        "body": Nested("navigator"),
        "vitals": _EnemyVitals("vitals", blank(Vitals)),
        "perception": Nested("perception", beside=BESIDE_PERCEPTION),
        "squad": Inline("membership", lambda me: Membership(me.id)),
        "route": Nested("route", blank(RouteProgress)),
        "has_route": flag("flags", flags.HAS_ROUTE),
        "made_way": Inline("crowd_body", Agent.in_crowd),
        "speed_scale": "speed_scale",
        "leader": link("leader"),
        "door": "door",
        "door_opens_at": "opens_at",
        "home": point("home"),
        "left_post_at": point("anchor"),
        "away": "away",
        "leashed": flag("flags", flags.LEASHED),
        "attacking": flag("flags", flags.ATTACKING),
        "frame": "frame",
        "pixels_owed": slots("carry_x", "carry_y"),
        "offset": slots("offset_x", "offset_y"),
        "has_moved": "has_moved",
        "parameters": Inline("mind"),
        "brain": Fact(_read_brain),
    },
    loaded=_fit_to_kind,
    not_state=("body", "crowd", "kind", "shown"),  # Its body is reached through its navigator.
    not_summed=("door", "leader"),
    shallow=("anchor", "door", "home", "leader"),
    parts=("mind", "navigator", "perception"),
)
declare(
    Enemy,
    name="Enemy",
    make=_make,
    given=("crowd", "kind", "body"),
    exact_key=lambda enemy: blueprint_of(enemy.kind).digest,
    finish=_finish,
    not_state=("_agent",),
)
