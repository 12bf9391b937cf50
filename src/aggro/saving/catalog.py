"""The fixed list of the classes that a save can hold, each under a name that never changes."""

from __future__ import annotations

from array import array
from collections import deque
from functools import cache
from typing import Any

from aggro.behaviors import barrage_nodes, flying_nodes
from aggro.behaviors.composite_nodes import Branch
from aggro.behaviors.duty_nodes import Pause
from aggro.behaviors.hunt import Hunt
from aggro.behaviors.pursuit_nodes import Trail
from aggro.behaviors.roaming_nodes import Stroll
from aggro.behaviors.tactic_nodes import Post
from aggro.brain.behavior import OwnMemory
from aggro.brain.enemy import Enemy
from aggro.brain.machine import MachineMemory
from aggro.brain.node import Node, Progress
from aggro.brain.script import ScriptMemory
from aggro.brain.wits import Wits
from aggro.combat.bullets import Bullets
from aggro.combat.flight import Flight
from aggro.combat.gun import Gun
from aggro.combat.magazine import Magazine, Round
from aggro.combat.swing import Swing
from aggro.combat.vitals import Vitals
from aggro.combat.waves import WaveRunner
from aggro.core import events
from aggro.core.intent import Intent
from aggro.core.random import Random
from aggro.core.status import Status
from aggro.crowd import member, squad
from aggro.crowd.commons import Commons
from aggro.crowd.separation import Separation
from aggro.geometry.place import Place
from aggro.geometry.vector import Vec
from aggro.kinds.boss import _FlyingBody
from aggro.level.dispatch import Dispatch
from aggro.level.layers import Layer
from aggro.level.level import Level, Path, RayHit
from aggro.level.markers import Marker
from aggro.motion.body import Body
from aggro.motion.follower import Follower
from aggro.motion.itinerary import Itinerary
from aggro.motion.mover import Mover
from aggro.motion.pilot import Pilot
from aggro.motion.platformer import PlatformerBody
from aggro.motion.side_body import SideBody
from aggro.motion.surface import Link, Surface
from aggro.motion.travel import TopDownBody
from aggro.saving import actors, bullets, minds, paths, terrain, walkers
from aggro.saving.form import Form, Part, Record
from aggro.senses.awareness import Awareness
from aggro.senses.hearing import Heard, Noise, Noises
from aggro.world.pacing import Pacing
from aggro.world.target import Target
from aggro.world.waves import Spawner
from aggro.world.world import World

_ALL = (
    terrain.LevelForm("Level", Level),
    Record("Marker", Marker, theirs=("properties",), frozen=True),
    Record("Path", Path, frozen=True),
    Record("RayHit", RayHit, frozen=True),
    actors.WorldForm("World", World, theirs=("_events",)),
    Part("Commons", Commons),
    paths.DispatchForm("Dispatch", Dispatch),
    Form("Noises", Noises),
    Form("Noise", Noise, theirs=("source",), frozen=True),
    Form("Pacing", Pacing, frozen=True),
    actors.Constructed("Separation", Separation, frozen=True),
    actors.MemberForm("CrowdMember", member.Member),
    Form("Spawner", Spawner),
    actors.WaveRunnerForm("WaveRunner", WaveRunner),
    actors.Constructed("Squad", squad.Squad),
    Form("SquadMember", squad.Member),
    Form("Sighting", squad.Sighting, theirs=("thing",), frozen=True),
    # Enemies and targets.
    actors.EnemyForm("Enemy", Enemy, theirs=("_events", "data")),
    actors.TargetForm("Target", Target, theirs=("_events", "data")),
    Form("Random", Random),
    Form("Place", Place),
    Form("Vitals", Vitals),
    Form("Swing", Swing),
    Form("Wits", Wits),
    Form("Itinerary", Itinerary),
    Part("Awareness", Awareness, theirs=("thing",)),
    # Bodies.
    paths.BodyForm("Body", Body),
    paths.BodyForm("FlyingBody", _FlyingBody),
    walkers.SideBodyForm("SideBody", SideBody),
    paths.TopDownBodyForm("TopDownBody", TopDownBody),
    walkers.PlatformerBodyForm("PlatformerBody", PlatformerBody),
    walkers.FollowerForm("Follower", Follower),
    walkers.MoverForm("Mover", Mover),
    walkers.PilotForm("Pilot", Pilot),
    walkers.LinkForm("Link", Link),
    walkers.SurfaceForm("Surface", Surface, frozen=True),
    # Bullets.
    bullets.BulletsForm("Bullets", Bullets),
    Part("Flight", Flight),
    bullets.MagazineForm("Magazine", Magazine),
    Form("Round", Round, theirs=("shooter",), frozen=True),
    bullets.GunForm("Gun", Gun, theirs=("shooter",)),
    # The memories of behaviors.
    minds.MachineMemoryForm("MachineMemory", MachineMemory),
    minds.ScriptMemoryForm("ScriptMemory", ScriptMemory),
    Form("Label", minds.Label, frozen=True),
    Form("OwnMemory", minds.LooseMemory),
    Form("Progress", Progress),
    Form("Branch", Branch),
    Form("Pause", Pause),
    Form("Trail", Trail),
    Form("Hunt", Hunt),
    Form("Stroll", Stroll),
    Form("Post", Post),
    Form("Salvo", barrage_nodes.Salvo),
    Form("Brood", barrage_nodes.Brood),
    Form("Rota", barrage_nodes.Rota),
    Form("Leg", flying_nodes.Leg),
    Form("Arc", flying_nodes.Arc),
)
FORMS = {form.name: form for form in _ALL}
_BY_KIND = {form.kind: form for form in _ALL}

ATOMS = frozenset({type(None), bool, int, float, str})
COLLECTIONS: dict[str, Any] = {"tuple": tuple, "set": set, "frozenset": frozenset}
ENUMS: dict[str, Any] = {"Layer": Layer, "Status": Status}
EVENTS: dict[str, Any] = {
    kind.__name__: kind
    for kind in (*vars(events).values(), Heard, squad.Informed)
    if isinstance(kind, type) and hasattr(kind, "_fields")
}


def form_of(value: Any) -> Form | None:
    """None for what isn't state, such as a definition or one of the game's own objects."""
    return _form_for(value.__class__)


@cache
def _form_for(kind: type) -> Form | None:
    if kind in _BY_KIND:
        return _BY_KIND[kind]
    if issubclass(kind, OwnMemory):
        return minds.OwnMemoryForm(kind, _is_handled)
    if issubclass(kind, Node | Intent | tuple):
        return None
    for base in kind.__mro__[1:]:
        if base in _BY_KIND and hasattr(base, "__deepcopy__"):
            return _BY_KIND[base]  # A game's subclass of a World, say.
    is_own = kind.__module__.startswith("aggro.") and "__slots__" in vars(kind)
    return Form("", kind) if is_own else None


def _is_handled(kind: type) -> bool:
    """Whether a snapshot copies values of this type anyway."""
    plain = kind in ATOMS or kind in (list, tuple, dict, set, frozenset, deque, array, Vec)
    return plain or _form_for(kind) is not None
