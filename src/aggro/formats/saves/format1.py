"""Turning the document of a save of format 1 into the facts of format 2.

This is frozen: it goes from JSON to JSON, and knows none of the engine's classes. Format 1 had a
row for each object, with its private slots. Each table below gives the slots that a fact is from.
"""

from __future__ import annotations

from typing import Any

Json = dict[str, Any]

_THINGS = {
    "Level", "Marker", "World", "Commons", "Enemy", "Target", "Squad", "Bullets", "WaveRunner",
    "Gun", "PlatformerBody",
}  # fmt: skip
_PLACE = "position=x,y,z is_3d=spatial half_size=half_w,half_h rounding"
_BODY = f"""{_PLACE} facing=facing_x,facing_y pitch step=step_x,step_y,step_z
    steering=way_x,way_y,way_z moved=moved_x,moved_y knockback=_shove_x,_shove_y,_shove_left
    blocked_by=mask moves_itself=owned blocked stalled"""
_ACTOR = """id=_id team=_team tag=_tag clock=_clock dead=_dead removed=_removed body=_body
    stunned_until=_stunned_until stuns=_interruptions vitals=_vitals swing=_swing events=_events
    data"""
_PAUSE = "elapsed stage=flags seconds point=x,y"
_FACTS = {
    "Place": _PLACE,
    "Level": "y markers crowd=_commons",
    "Marker": """name position type layer points size properties role=_role route=_route
        closed=_closed""",
    "World": """level enemies=_enemies targets=_targets crowd=_commons bullets=_bullets
        waves=_spawner timestep=_timestep max_dt=_max_dt steps=_steps owed=_owed far=_pacing
        members=_members events=_events state_names""",
    "Commons": "seed next_id=spawned noises",
    "Noises": "count latest",
    "Noise": f"{_PLACE} loudness source",
    "Pacing": "distance=_far steps=_period",
    "CrowdMember": "owed",
    "Spawner": "runner kinds living",
    "WaveRunner": """waves number done clock=_clock starts_at=_starts_at last_death_at=_freed_at
        spawned=_made due=_due tickets=_tickets""",
    "Squad": """range=_range delay=_delay attackers=_tokens standoff=_standoff attacking=_holders
        queue=_queue""",
    "SquadMember": "position=x,y inbox unready ring_place=place spots",
    "Sighting": f"{_PLACE} caller target=thing target_is_actor=lasting velocity",
    "Enemy": f"""{_ACTOR} kind perception=_eyes clue=_clue route=_itinerary home=_home
        left_post_at=_anchor away=_away triggers=_triggers frame=_frame has_moved=_ever_moved
        pixels_owed=_carry_x,_carry_y offset=_offset_x,_offset_y""",
    "Target": f"""{_ACTOR} attack combo=_combo blow_queued=_queued has_own_size=_own_size
        visibility=_visibility""",
    "Random": "random=state",
    "Vitals": "health stats gate=floor shielded safe_until flinch_until",
    "Swing": "blow due ready_at signaled_hit=signaled signaled_done=ended",
    "Wits": """next_noise=cursor meter=level glimpsing glimpsed_at=clued_at squad called_at saw_at
        wants_turn=engaged used_turn=swung turn_ends rests_until""",
    "Itinerary": "route index heading_for=x,y,z forward=_forward arrive",
    "Awareness": f"""{_PLACE} target=thing target_is_actor=_lasting targets_shown=_among sees
        remembers distance gap=clearance unseen watched noticing=_noticing
        velocity=velocity_x,velocity_y,velocity_z""",
    "Body": _BODY,
    "FlyingBody": _BODY,
    "TopDownBody": _BODY,
    "SideBody": f"{_BODY} grounded buttons game_physics=pilot hazard_pause=_safe_for",
    "Follower": "has_landing_place=steered",
    "Pilot": "run=velocity flown",
    "Mover": """feet=x,h rise=speed peak tick_from=from_x,from_h tick_move=dx,dh,next_speed
        tick_elapsed=elapsed ticks air_steering=aim,switch,then,pace drift holds_jump=held
        grabs_ladder=grab wedged in_hazard=harmed landing=fall,landing_speed""",
    "PlatformerBody": """level legs blocked_by=mask facing=_side staggered=_staggered
        velocity=_velocity""",
    "Bullets": "level limit=_limit dropped",
    "Flight": "bounds=x0,y0,x1,y1 blocked_by=_mask is_3d=spatial",
    "Round": "bullet damage shooter team=team_name team_index=team",
    "Gun": "level pattern team angle shooter seed=_seed clock=_clock last_target=_last_target",
    "MachineMemory": "elapsed running",
    "ScriptMemory": "restarts was_shielded=shielded",
    "OwnMemory": "fields",
    "Progress": "elapsed stage=flags",
    "Branch": "elapsed index count running passed ready_at",
    "Pause": _PAUSE,
    "Trail": f"{_PAUSE} speed hunt",
    "Hunt": "start heading places_left=left radius spots",
    "Stroll": """elapsed stage=flags walking standing leaping turn_in choice_for takes_ledges""",
    "Post": "spot target_at=target chosen_at waited aimed",
    "Salvo": "clock warning=wait difficulty seed stuns aim=mark aim_velocity=mark_velocity swing",
    "Brood": "minions",
    "Rota": "index attacking rested",
    "Leg": "index",
    "Arc": "angle circling",
}
_MEMORIES = {
    "MachineMemory": "brain", "ScriptMemory": "script", "OwnMemory": "own", "Swing": "swing",
    "Progress": "progress", "Branch": "composite", "Pause": "pause", "Trail": "search",
    "Stroll": "stroll", "Post": "post", "Salvo": "fire", "Brood": "summon", "Rota": "attacks",
    "Leg": "flight", "Arc": "orbit",
}  # fmt: skip
_FLAGS = {
    "alerted": 8, "leashed": 16, "has_route": 32, "attacking": 64, "suspicious": 1024,
    "informed": 2048, "clue_is_faint": 4096,
}  # fmt: skip
_OUTCOMES = {0: None, 256: "done", 768: "failed"}
_COLUMNS = ("positions", "velocities", "headings", "ages", "lates", "heights", "climbs", "images")
_TOUCHING = "(touching)"


def to_format_2(document: Json) -> Json:
    """Format 1's private slots belong to no later layout, so the result has no exact part."""
    old = _Rows(document["objects"])
    rows = [old.thing(number) for number in old.numbers]
    facts = {"root": old.value(document["root"]), "things": rows, "shared": [], "classes": []}
    return {"facts": facts | {"definitions": document["definitions"]}}


class _Rows:
    def __init__(self, rows: list[Json]) -> None:
        self._rows = rows
        kept = [number for number, row in enumerate(rows) if row["class"] in _THINGS]
        self.numbers = {old: new for new, old in enumerate(kept)}
        self._homes = {
            row["state"]["_commons"]["object"]: {"object": number}
            for number, row in enumerate(rows)
            if row["class"] in ("Level", "World")
        }

    def thing(self, number: int) -> Json:
        name = self._rows[number]["class"]
        return {"class": "Crowd" if name == "Commons" else name} | self._facts({"object": number})

    def value(self, data: Any) -> Any:
        if type(data) is list:
            return [self.value(each) for each in data]
        if type(data) is not dict:
            return data
        ((tag, inner),) = data.items()
        if tag == "object":
            return self._object(data)
        if tag == "event":
            return {"$record": [f"aggro.{inner[0]}", self._each(inner[1])]}
        if tag == "enum":
            return {"$enum": [f"aggro.{inner[0]}", inner[1]]}
        return {f"${tag}": self.value(inner)}

    def _each(self, fields: Json) -> Json:
        return {name: self.value(each) for name, each in fields.items()}

    def _object(self, reference: Json) -> Any:
        name = self._class(reference)
        if name in _THINGS:
            return {"$thing": self.numbers[reference["object"]]}
        if name in ("Path", "RayHit"):
            return {"$instance": [f"aggro.{name}", self._each(self._slots(reference))]}
        if name == "Random":
            owner = [row["state"].get("_random") for row in self._rows].index(reference)
            return {"$random_of": {"$thing": self.numbers[owner]}}
        return self._facts(reference)

    def _class(self, reference: Json) -> str:
        return str(self._rows[reference["object"]]["class"])

    def _slots(self, reference: Json) -> Json:
        row = self._rows[reference["object"]]
        return {**row["given"], **row["state"]}

    def _facts(self, reference: Json | None) -> Json:
        if reference is None:
            return {}
        name, slots = self._class(reference), self._slots(reference)
        if name not in _FACTS:
            raise ValueError(f"{name} is none of the classes that a save can hold")
        slots |= {"waves": slots["_waves"]} if "_waves" in slots else {}
        facts = {}
        for entry in _FACTS[name].split():
            fact, _, source = entry.partition("=")
            values = [self.value(slots[each]) for each in (source or fact).split(",")]
            facts[fact] = values if len(values) > 1 else values[0]
        rest = _REST.get(name)
        return facts if rest is None else facts | rest(self, slots, reference)

    def _level(self, slots: Json, _: Json) -> Json:
        cells = dict(slots["cells"]["dict"])
        terrain = {
            name: self.value(cells[name]) for name in ("tile", "layers", "full", "any", "pieces")
        }
        terrain["edges"] = (
            [cells[n] for n in ("x0", "y0", "x1", "y1")] if cells["bounded"] else None
        )
        terrain["window"] = [cells[name] for name in ("col0", "row0", "cols", "rows")]
        return {"terrain": terrain | self._each({n: slots[n] for n in ("has_tile", "costs")})}

    def _world(self, slots: Json, _: Json) -> Json:
        return {"separation": slots["_separation"] is not None}

    def _crowd(self, _: Json, reference: Json) -> Json:
        return {"home": self.value(self._homes[reference["object"]])}

    def _wave_runner(self, slots: Json, _: Json) -> Json:
        living = [ticket for ticket, _ in slots["_living"]["dict"]]
        return {"living": living} | self._facts(slots["_random"])

    def _squad(self, slots: Json, _: Json) -> Json:
        members = slots["_members"]["dict"]
        return {"members": [{"id": number} | self._facts(member) for number, member in members]}

    def _actor(self, slots: Json, _: Json) -> Json:
        crowd = self._slots(slots["home"])["_commons"]
        return {"crowd": self.value(crowd)} | self._facts(slots["_random"])

    def _enemy(self, slots: Json, reference: Json) -> Json:
        facts = self._actor(slots, reference) | self._facts(slots["_wits"])
        facts |= {name: bool(slots["_flags"] & bit) for name, bit in _FLAGS.items()}
        pairs = slots["_params"]["dict"] if slots["_params"] else []
        facts["parameters"] = self.value({"dict": [each for each in pairs if each[0] != _TOUCHING]})
        facts["touching"] = dict(pairs).get(_TOUCHING, {"tuple": []})["tuple"]
        facts["brain"] = self._memory(slots["_mind"], slots["_swing"], slots["states"])
        if "size" in slots:
            facts["body"] = self._facts(slots["_body"]) | {"ground_size": slots["size"]}
        return facts

    def _swing(self, slots: Json, _: Json) -> Json:
        return {"phase": ("ready", "winding_up", "recovering")[slots["phase"]]}

    def _wits(self, slots: Json, _: Json) -> Json:
        reports = [each["tuple"] for each in slots["reports"]]
        return {"reports": [{"sent_at": sent} | self._facts(seen) for sent, seen in reports]}

    def _itinerary(self, slots: Json, _: Json) -> Json:
        numbers = slots["numbers"]["array"][1]
        return {"points": [numbers[at : at + 3] for at in range(0, len(numbers), 3)]}

    def _side_body(self, slots: Json, _: Json) -> Json:
        return self._facts(slots["follower"]) | self._facts(self._slots(slots["follower"])["mover"])

    def _mover(self, slots: Json, _: Json) -> Json:
        if slots["surface"] is None:
            return {"footing": "air"}
        return {"footing": "floor" if self._slots(slots["surface"])["spans"] else "ladder"}

    def _platformer_body(self, slots: Json, _: Json) -> Json:
        return {"size": [2 * half for half in slots["size"]]} | self._facts(slots["_mover"])

    def _bullets(self, slots: Json, _: Json) -> Json:
        flight = self._slots(slots["_flight"])
        magazine = self._slots(flight["magazine"])
        rounds = [each["object"] for each in magazine["rounds"]]
        numbers = {old: new for new, old in enumerate(dict.fromkeys(rounds))}
        flying = {name: self.value(magazine[name]["array"][1]) for name in _COLUMNS}
        flying["shots"] = [self._facts({"object": number}) for number in numbers]
        flying["shot"] = [numbers[number] for number in rounds]
        facts = {"teams": [name for name, _ in slots["_teams"]["dict"]], "flying": flying}
        return facts | self._facts(slots["_flight"]) | self._facts(flight["random"])

    def _memory(self, reference: Json, swing: Json | None, names: list[str] | None = None) -> Json:
        name, slots = self._class(reference), self._slots(reference)
        facts = {"memory": _MEMORIES[name]} | self._facts(reference)
        if swing is not None and swing in (reference, slots.get("swing")):
            facts["is_swinging"] = True
        if name in ("MachineMemory", "Branch"):
            facts["outcome"] = _OUTCOMES[slots["flags"]]
        if name == "MachineMemory":
            return facts | self._states(slots, swing, names)
        if name == "ScriptMemory":
            earlier = [
                {"label": self._slots(label)["text"], "memory": self._memory(memory, None)}
                for label, _, memory in (each["tuple"] for each in slots["known"])
            ]
            return facts | {"paused": None, "awaited": None, "earlier": earlier}
        if "children" in slots:
            facts["children"] = [self._memory(child, swing) for child in slots["children"]]
        return facts

    def _states(self, slots: Json, swing: Json | None, names: list[str] | None) -> Json:
        """Only the outermost brain had the names of its states saved."""
        children = slots["children"]
        states: list[Any] = list(range(len(children))) if names is None else names
        way, source = divmod(slots["came_by"], len(children))
        entered = [pair for pair in zip(states, children, strict=True) if pair[1] is not None]
        return {
            "state": states[slots["index"]],
            "came_from": states[source] if slots["came_by"] >= 0 else None,
            "came_by": way,
            "states": {"$dict": [[state, self._memory(child, swing)] for state, child in entered]},
        }


# The facts of each class that are more than a slot under a new name.
_REST = {
    "Level": _Rows._level, "World": _Rows._world, "Commons": _Rows._crowd, "Squad": _Rows._squad,
    "WaveRunner": _Rows._wave_runner, "Target": _Rows._actor, "Enemy": _Rows._enemy,
    "Swing": _Rows._swing, "Wits": _Rows._wits, "Itinerary": _Rows._itinerary,
    "SideBody": _Rows._side_body, "Mover": _Rows._mover, "Bullets": _Rows._bullets,
    "PlatformerBody": _Rows._platformer_body,
}  # fmt: skip
