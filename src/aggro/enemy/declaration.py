"""The declaration of an enemy's state, and how one is made again from its facts."""

from __future__ import annotations

from typing import Any

from aggro.base.errors import AggroError, show
from aggro.base.place import Place
from aggro.brain import flags, memories
from aggro.combat.vitals import Vitals
from aggro.crowd.crowd import Crowd
from aggro.enemy import swapping
from aggro.enemy.enemy import Enemy, check_is_at_rest
from aggro.level.route_progress import RouteProgress
from aggro.perception.awareness import Awareness
from aggro.state.declaration import Fact, Facts, declare
from aggro.state.facts import Inline, Nested, blank, flag, given, items, point, slots


def _make(cls: type, crowd: Crowd, kind: Any, body: Facts) -> Enemy:
    if not hasattr(kind, "_machine"):
        raise AggroError(f"An enemy's kind must be an EnemyType, not {show(kind)}.")
    model = kind._make_body(crowd.level, crowd)
    model.take_saved_size(*body.get("ground_size", body["half_size"]))
    return Enemy(kind, crowd, model, Awareness(kind._sight), 0, kind._machine)


class _EnemysVitals(Nested):
    """The kind's stats are left out, since a load takes them from the kind as it is then."""

    def add_to(self, facts: dict[str, Any], name: str, owner: Any) -> None:
        super().add_to(facts, name, owner)
        if facts[name] is not None and facts[name]["stats"] is owner.kind._stats:
            facts[name]["stats"] = None


def _read_brain(enemy: Enemy) -> Facts:
    check_is_at_rest(enemy, enemy._busy)
    return memories.facts_of(enemy._machine, enemy._mind, enemy)


def _read_parameters(enemy: Enemy) -> dict[str, Any]:
    return {name: each for name, each in (enemy._params or {}).items() if name != flags.TOUCHING}


def _read_touching(enemy: Enemy) -> list[int]:
    return list((enemy._params or {}).get(flags.TOUCHING, ()))


def _fit_to_kind(enemy: Enemy, facts: Facts) -> None:
    kind, was, eyes = enemy.kind, facts.get("kind_was", {}), enemy._eyes
    touching = {flags.TOUCHING: tuple(facts["touching"])} if facts["touching"] else {}
    enemy._params = facts["parameters"] | touching
    enemy._flags |= (flags.SEES if eyes.sees else 0) | (flags.REMEMBERS if eyes.remembers else 0)
    enemy._flags |= flags.TRIGGERED if enemy._triggers else 0
    if enemy.alive:
        swapping.check_route(enemy, kind, facts["brain"]["state"], was)
    swapping.refit(enemy, kind, kind._make_body(enemy.level, enemy._crowd))
    swapping.take_settings(enemy, was)
    # Pickle may give an enemy its state twice, when it is reached again through its own world.
    memories.drop_scripts(enemy._machine, enemy._mind)
    enemy._mind = memories.load(enemy._machine, facts["brain"], enemy)


def _finish(enemy: Enemy, facts: Facts) -> None:
    if (squad := enemy.squad) is not None:
        squad._crowd, squad._enemies[enemy.id] = enemy._crowd, enemy
    swapping.take_up(enemy, facts["brain"], facts.get("kind_was", {}))


declare(
    Enemy,
    {
        "kind": given("_kind"),
        "kind_was": Fact(swapping.outline_of),
        "vitals": _EnemysVitals("_vitals", blank(Vitals)),
        "perception": Nested("_eyes"),
        "clue": Nested("_clue", blank(Place)),
        "clue_is_faint": flag("_flags", flags.FAINT),
        "alerted": flag("_flags", flags.ALERTED),
        "suspicious": flag("_flags", flags.SUSPICIOUS),
        "informed": flag("_flags", flags.INFORMED),
        "meter": Inline("_wits", lambda enemy: enemy._use_wits()),
        "route": Nested("_route", blank(RouteProgress)),
        "has_route": flag("_flags", flags.HAS_ROUTE),
        "home": point("_home"),
        "left_post_at": point("_anchor"),
        "away": "_away",
        "leashed": flag("_flags", flags.LEASHED),
        "attacking": flag("_flags", flags.ATTACKING),
        "parameters": Fact(_read_parameters),
        "touching": Fact(_read_touching),
        "triggers": items("_triggers"),
        "frame": "_frame",
        "pixels_owed": slots("_carry_x", "_carry_y"),
        "offset": slots("_offset_x", "_offset_y"),
        "has_moved": "_ever_moved",
        "brain": Fact(_read_brain, covers=["_mind"]),
    },
    name="Enemy",
    make=_make,
    given=("crowd", "kind", "body"),
    exact_key=lambda enemy: enemy.kind._digest,
    loaded=_fit_to_kind,
    finish=_finish,
    not_state=("_kind", "_machine", "_shown"),
    shallow=("_anchor", "_home"),
)
