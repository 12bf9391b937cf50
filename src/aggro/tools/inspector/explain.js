// Why an enemy does what it does in one frame, worked out from its track. It reads as why() does.

const TARGETS_LISTED = 3;
const STAGES = ["range", "shape", "wall", "own", "view"]; // From the farthest from being seen to the nearest.

const INTERRUPTIONS = new Map(Object.entries({
  knocked_back: "it is being knocked back", opening: "it is opening a door",
  making_way: "it is making way for another, or stepping back from that",
}));

const amount = (n) => (Math.abs(n) >= INFINITE ? "infinite" : Math.abs(n) >= 1000 ? n.toFixed(0) : Number(n.toPrecision(4)));
const lasting = (seconds) => `${Number(Math.max(seconds, 0).toFixed(2))} s`;

class Explanation {
  /** `terrain` must be at `frame`, and the enemy must be there. */
  constructor(recording, terrain, actor, frame) {
    Object.assign(this, { recording, terrain, actor, frame });
    this.poses = recording.posesAt(frame);
    this.pose = this.poses.get(actor);
    this.stays = staysOf(recording, this.pose);
  }

  get text() {
    const { actor, pose, stays } = this;
    if (pose.dead) return `${actor.name}: it is dead`;
    const inner = stays.slice(1).flatMap((stay) => this.stayLines(stay, "inside"));
    const behavior = stays.at(-1).behavior;
    const rest = [
      ...inner, ...(behavior ? [`doing: ${behavior}`] : []), ...this.looks().map((look) => `sight: ${look}`),
      ...(pose.remembers && !pose.sees ? [`memory: it last knew of a target at ${this.place(...pose.seen)}`] : []),
      `movement: ${this.movement()}`, `attack: ${this.attack()}`,
    ];
    return [...this.stayLines(stays[0], actor.name), ...rest.map((line) => `  ${line}`)].join("\n");
  }

  stayLines(stay, label) {
    const through = stay.through === undefined ? "" : ` (${stay.through})`;
    const came = stay.previous === undefined ? "from the start" : `from ${stay.previous}${through}`;
    const firstTimer = stay.exits.find((exit) => "seconds" in exit); // Only it can ever run out.
    const exits = stay.exits.filter((exit) => exit === firstTimer || !("seconds" in exit));
    return [
      `${label}: ${stay.state} for ${lasting(stay.seconds)}, ${came}`,
      ...exits.map((exit) => `  to ${exit.to}: ${this.condition(exit, stay)}`),
    ];
  }

  condition({ condition, seconds, pieces }, stay) {
    if (seconds !== undefined) return `${condition} [${lasting(seconds - stay.seconds)} left]`;
    return pieces?.map((piece) => (Array.isArray(piece) ? this.part(...piece, stay) : piece)).join("") ?? condition;
  }

  part(words, names, { values }) {
    const value = (name) => values.get(name) ?? 0;
    const isPlain = (name) => [name, `not ${name}`].includes(words) && [0, 1].includes(value(name));
    const notes = names.filter((name) => !isPlain(name)).map((name) => `${name} is ${amount(value(name))}`);
    return `${words} [${[value(words) ? "yes" : "no", ...notes].join(", ")}]`;
  }

  place(x, y, z = this.pose.z) {
    return `(${this.terrain.coordinates(x, y, z).map(amount).join(", ")})`;
  }

  /** The target that it sees comes first, and then the nearest. */
  looks() {
    const { pose } = this, from = (point) => (a, b) => gap([a.x, a.y], point) - gap([b.x, b.y], point);
    if (!pose.kind.senses.length) return ["it has no sight"];
    const targets = [...this.poses.values()].filter((each) => !each.dead && (each.actor.role === "target" || this.isRival(each)));
    const named = pose.target ? targets.filter((each) => each.actor.number === pose.target) : targets;
    const watched = pose.sees ? [...named].sort(from(pose.seen))[0] : undefined;
    const others = targets.filter((each) => each !== watched).sort(from([pose.x, pose.y]));
    const looks = (watched ? [watched, ...others] : others).slice(0, TARGETS_LISTED).map(
      (target) => `${target.actor.name} at ${this.place(target.x, target.y, target.z)} is ${this.verdict(target, watched)}`,
    );
    if (targets.length > TARGETS_LISTED) looks.push(`and ${targets.length - TARGETS_LISTED} more, farther off`);
    return looks.length ? looks : [pose.sees ? `it sees a target at ${this.place(...pose.seen)}` : "it has no living target"];
  }

  /** Whether it would fight another enemy. One that has changed sides goes by teams alone. */
  isRival(other) {
    const { pose } = this, tags = pose.kind.looks_for;
    if (other === pose) return false;
    if (other.actor.number === pose.target) return true;
    return tags && !pose.turned ? tags.includes(other.actor.tag) : other.team !== pose.team && (pose.turned || other.turned);
  }

  verdict(target, watched) {
    const { pose } = this, { senses, looks_for: tags } = pose.kind, { tag } = target.actor;
    const distance = Math.hypot(target.x - pose.x, target.y - pose.y, target.z - pose.z);
    if (target === watched) return `seen: ${amount(distance)} away`;
    if (target.actor.number !== pose.target) {
      const byTeam = pose.turned || !tags;
      if (byTeam && target.team && target.team === pose.team) return `ignored: it is on the same team, ${pose.team}`;
      if (!byTeam && tag !== undefined && !tags.includes(tag)) return `ignored: it doesn't look for the tag ${tag}`;
    }
    const [stage, words] = senses.map((sense) => this.through(sense, target, distance))
      .reduce((best, next) => (STAGES.indexOf(next[0]) > STAGES.indexOf(best[0]) ? next : best));
    if (stage !== "view") return words;
    if (pose.sees) return `${words}, but it is watching another`;
    return `${words}, but ${pose.awareness && !pose.remembers ? `it is only ${Math.round(100 * pose.awareness)}% aware` : "it hasn't noticed yet"}`;
  }

  /** The first of a sense's tests that a target fails, and that in words. */
  through(sense, target, distance) {
    const { x, y, facing } = this.pose, dx = target.x - x, dy = target.y - y, flat = Math.hypot(dx, dy);
    const ahead = dx * Math.cos(facing) + dy * Math.sin(facing);
    const aside = Math.abs(dx * Math.sin(facing) - dy * Math.cos(facing));
    const off = (Math.atan2(aside, ahead) * 360) / TAU, half = (sense.width ?? 0) / 2;
    if (distance > Math.hypot(sense.range, half) || (half && ahead > sense.range)) {
      return ["range", `out of range: ${amount(distance)} away, and it sees ${amount(sense.range)}`];
    }
    if (sense.own) return ["own", `in range of ${sense.own}, which is the game's own sense`];
    if (off > sense.degrees / 2) {
      return ["shape", `in range, outside the cone: ${off.toFixed(1)} degrees off its facing, and it sees ${amount(sense.degrees / 2)} each way`];
    }
    if (half && (ahead < 0 || aside > half)) {
      const where = ahead < 0 ? "behind it" : `${amount(aside)} to the side, and it sees ${amount(half)} each way`;
      return ["shape", `in range, outside the strip: ${where}`];
    }
    if (this.terrain.floors && !this.pose.sees && !this.pose.awareness) { // The page has no triangles to test.
      return ["wall", "in range, but hidden by the level, or above or below its view"];
    }
    const run = flat && this.terrain.ray(x, y, dx / flat, dy / flat, flat, sense.blocked_by);
    if (run < flat) {
      const at = [x + (dx * run) / flat, y + (dy * run) / flat];
      return ["wall", `in range, blocked ${this.terrain.isShutDoorAt(...at) ? "by a door " : ""}at ${this.place(...at)}`];
    }
    return ["view", "in range, with nothing in the way"];
  }

  movement() {
    const { pose, stays } = this, speed = this.speed(), pressing = this.neighbors();
    if (INTERRUPTIONS.has(pose.interruption)) return INTERRUPTIONS.get(pose.interruption);
    if (pose.stunned) return "it is stunned";
    if (pose.no_way && !pose.attacking && !stays.at(-1).isStaying) return `it has no way to its goal: ${pose.no_way}`;
    if (pose.motion === "jump" || pose.motion === "fall") return `it is ${pose.motion}ing`;
    const notes = (pressing ? `, with ${plural(pressing, "other")} pressed against it` : "")
      + (pose.speed_change ? `, with a speed_scale of ${amount(1 + pose.speed_change)}` : "");
    if (pose.motion && pose.blocked) return `it is blocked, and moving at ${amount(speed)} a second${notes}`;
    if (pose.motion || (speed && !pose.stays)) return `it is moving at ${amount(speed)} a second${notes}`;
    return `it is standing${pose.attacking ? " to attack" : ""}${notes}`;
  }

  /** Over the last fifth of a second, because one far from every target moves only now and then. */
  speed() {
    const { recording, actor, pose, frame } = this, { times } = recording;
    const earlier = Math.max(Math.min(recording.frameAt(times[frame] - 0.2), frame - 1), actor.spans[0].from);
    const before = recording.poseOf(actor, earlier), seconds = times[frame] - times[earlier];
    return before && seconds ? Number((gap([before.x, before.y], [pose.x, pose.y]) / seconds).toPrecision(3)) : 0;
  }

  neighbors() {
    const { pose } = this, touches = (other) =>
      gap([other.x, other.y], [pose.x, pose.y]) < 0.55 * (other.size[0] + pose.size[0]);
    return [...this.poses.values()].filter((other) => other !== pose && other.state && touches(other)).length;
  }

  attack() {
    const { pose } = this, states = this.stays[0].brain.attack_states;
    if (pose.attacking) return `it is attacking${pose.attack && ` with ${pose.attack}`}`;
    if (states?.length && !states.includes(pose.state)) return `it attacks only in the state ${states.join(" or ")}`;
    return "it isn't attacking at this moment";
  }
}
