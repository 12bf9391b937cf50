// The recording, unpacked and indexed. Frames are numbered from the first one that it holds.

const COLUMNS = ["x", "y", "z", "facing", "seen_x", "seen_y", "awareness"];
const MOVERS = { bullets: 4, platforms: 8, springs: 4 }; // How many numbers each one has.
const INFINITE = 1e12; // In a condition's values, this stands for infinity.
// Every status begins as a copy of this. Objects of one shape are many times quicker to copy and read.
const BLANK_STATUS = {
  size: [0, 0], round: false, health: 0, max_health: 0, attacking: false, stunned: false, dead: false,
  kind: undefined, state: undefined, stays: undefined, sees: false, remembers: false,
  path: [], arcs: [], motion: "", blocked: false, no_way: "", interruption: "",
  attack: "", speed_change: 0, team: "", turned: false, target: 0,
};

async function unpack(base64) {
  const text = atob(base64), bytes = new Uint8Array(text.length);
  for (let index = 0; index < text.length; index++) bytes[index] = text.charCodeAt(index);
  return new Response(new Response(bytes).body.pipeThrough(new DecompressionStream("deflate"))).json();
}

/** A column that never changes has only its first value, and one of zeros may be missing. */
const valueAt = (column, row) => (column ? column[Math.min(row, column.length - 1)] ?? 0 : 0);

class Recording {
  static async open({ name, chunks }) {
    const recording = new Recording(name);
    for (let start = 0; start < chunks.length; start += 32) {
      const records = await Promise.all(chunks.slice(start, start + 32).map(unpack));
      for (const record of records) recording.add(record);
    }
    recording.finish();
    return recording;
  }

  constructor(title) {
    this.title = title;
    this.complete = false;
    this.kinds = new Map();
    this.brains = new Map();
    this.actors = new Map();
    this.terrain = [];
    this.blocks = [];
    this.times = [];
    this.events = [];
    this.box = [Infinity, Infinity, -Infinity, -Infinity]; // Round everywhere that anyone went.
  }

  add(record) {
    if (record.type === "head") this.title = record.title ?? this.title;
    else if (record.type === "entries") record.entries.forEach((entry) => this.addEntry(entry));
    else if (record.type === "frames") this.addBlock(record);
    else if (record.type === "end") this.complete = true;
  }

  addEntry(entry) {
    if (entry.type === "kind" || entry.type === "brain") {
      (entry.type === "kind" ? this.kinds : this.brains).set(entry.number, entry);
      entry.states.forEach(stateColor);
    } else if (entry.type === "actor") {
      this.actors.set(entry.number, { ...entry, spans: [], reasons: [] });
    } else if (entry.type === "level" || entry.type === "edit") {
      this.terrain.push(entry);
    }
  }

  addBlock(block) {
    const start = (block.start = this.times.length);
    this.blocks.push(block);
    this.times.push(...block.times);
    for (const track of block.tracks) this.addTrack(track, start + track.first, block.unit);
    for (const [offset, actor, words] of block.reasons) {
      this.actors.get(actor).reasons.push({ frame: start + offset, words });
    }
    for (const [offset, type, facts] of block.events) {
      this.events.push({ frame: start + offset, type, facts });
    }
    for (const name in MOVERS) {
      block[name] = new Map(block[name]);
      for (const [offset, row] of block[name]) {
        const before = block[name].get(offset - 1) ?? [];
        for (let i = 0; i < Math.min(row.length, before.length); i++) row[i] += before[i];
      }
    }
  }

  /** Turn its steps into values and its changes into whole statuses, in place. */
  addTrack(track, start, unit) {
    for (const name of COLUMNS) {
      const column = track[name] ?? [];
      for (let row = 1; row < column.length; row++) column[row] += column[row - 1];
    }
    ["x", "y"].forEach((name, axis) => {
      this.box[axis] = Math.min(this.box[axis], unit * Math.min(...(track[name] ?? [0])));
      this.box[axis + 2] = Math.max(this.box[axis + 2], unit * Math.max(...(track[name] ?? [0])));
    });
    const spans = this.actors.get(track.actor).spans;
    let status = BLANK_STATUS;
    track.status.forEach((change, index) => {
      status = change[1] = { ...status, ...change[1] };
      const from = start + change[0], to = start + (track.status[index + 1]?.[0] ?? track.count);
      const last = spans.at(-1);
      if (last?.to === from && last.state === status.state) last.to = to;
      else spans.push({ from, to, state: status.state, kind: status.kind });
    });
  }

  finish() {
    this.last = this.times.length - 1;
    for (const entry of this.terrain) entry.frame -= this.blocks[0].first;
    const shown = [...this.actors.values()].filter((actor) => actor.spans.length);
    shown.sort((a, b) => a.number - b.number);
    this.enemies = shown.filter((actor) => actor.role === "enemy");
    this.cast = [...this.enemies, ...shown.filter((actor) => actor.role !== "enemy")];
    splitAtReentries(this);
    placeDoorEvents(this);
    this.events = [...this.events, ...levelEdits(this), ...phaseStarts(this)].sort((a, b) => a.frame - b.frame);
  }

  frameAt(time) {
    return Math.max(0, lastAtMost(this.times, time + 1e-6));
  }

  /** The page writes times rounded, so one that it wrote may be just before its frame. */
  frameNearest(time) {
    const frame = this.frameAt(time);
    return this.times[frame + 1] - time < time - this.times[frame] ? frame + 1 : frame;
  }

  /** By its name or its id in the game. After a rollback two may share one, so who is there wins. */
  actorCalled(name, frame) {
    const called = this.cast.filter((actor) => actor.name === name || (actor.id !== null && String(actor.id) === name));
    return called.find((actor) => this.poseOf(actor, frame)) ?? called[0];
  }

  blockOf(frame) {
    return this.blocks[lastAtMost(this.blocks, frame, (block) => block.start)];
  }

  /** Everyone who is there in a frame, as a map from actor to pose. */
  posesAt(frame) {
    if (this.latest?.frame !== frame) this.latest = { frame, poses: this.readPoses(frame) };
    return this.latest.poses;
  }

  readPoses(frame) {
    const block = this.blockOf(frame), poses = new Map();
    for (const track of block.tracks) {
      const pose = this.poseIn(block, track, frame);
      if (pose) poses.set(pose.actor, pose);
    }
    return poses;
  }

  poseOf(actor, frame) {
    const block = this.blockOf(frame), tracks = block.tracks.filter((track) => track.actor === actor.number);
    return tracks.map((track) => this.poseIn(block, track, frame)).find(Boolean);
  }

  /** Its pose in a frame or, if it isn't there, its last before that or else its first. */
  nearestPose(actor, frame) {
    const span = actor.spans[lastAtMost(actor.spans, frame, (each) => each.from)];
    return this.poseOf(actor, span ? Math.min(frame, span.to - 1) : actor.spans[0].from);
  }

  poseIn({ start, unit }, track, frame) {
    const row = frame - start - track.first;
    if (row < 0 || row >= track.count) return undefined;
    const { x, y, z, seen_x, seen_y, facing, awareness } = track;
    const status = track.status[lastAtMost(track.status, row, (change) => change[0])][1];
    const pose = { ...status };
    pose.actor = this.actors.get(track.actor);
    pose.kind = this.kinds.get(status.kind);
    [pose.frame, pose.track, pose.row] = [frame, track, row];
    pose.x = unit * valueAt(x, row);
    pose.y = unit * valueAt(y, row);
    pose.z = unit * valueAt(z, row);
    pose.seen = [unit * valueAt(seen_x, row), unit * valueAt(seen_y, row)];
    pose.facing = (valueAt(facing, row) * TAU) / 3600;
    pose.awareness = valueAt(awareness, row) / 100;
    return pose;
  }

  /** The same between two frames, so that slow motion and sparse frames play smoothly. */
  posesAtTime(time) {
    const frame = this.frameAt(time);
    if (frame === this.last || time <= this.times[frame]) return this.posesAt(frame);
    const poses = this.readPoses(frame);
    const share = (time - this.times[frame]) / (this.times[frame + 1] - this.times[frame]);
    for (const [actor, next] of this.readPoses(frame + 1)) {
      const pose = poses.get(actor);
      if (!pose) continue;
      const turn = next.facing - pose.facing;
      pose.x += (next.x - pose.x) * share;
      pose.y += (next.y - pose.y) * share;
      pose.facing += (turn - TAU * Math.round(turn / TAU)) * share;
    }
    return poses;
  }

  /** The numbers of each bullet, platform or spring in a frame, as lengths. */
  moversAt(name, frame) {
    const block = this.blockOf(frame), row = block[name].get(frame - block.start) ?? [], found = [];
    for (let i = 0; i < row.length; i += MOVERS[name]) found.push(row.slice(i, i + MOVERS[name]).map((n) => n * block.unit));
    return found;
  }

  bulletsAt(frame) {
    const { unit } = this.blockOf(frame);
    return this.moversAt("bullets", frame).map(([x, y, radius, look]) => ({ x, y, radius, look: look / unit }));
  }

  /** Between two frames they glide, as their riders do. */
  platformsAtTime(time) {
    const frame = this.frameAt(time), now = this.moversAt("platforms", frame);
    const next = frame < this.last ? this.moversAt("platforms", frame + 1) : [];
    if (next.length !== now.length) return now;
    const share = Math.max(time - this.times[frame], 0) / (this.times[frame + 1] - this.times[frame]);
    return now.map((numbers, n) => numbers.map((value, i) => value + (next[n][i] - value) * share));
  }

  /** The actors that an event names, in the order of its fields. */
  actorsIn(event) {
    return Object.values(event.facts).map((value) => this.actors.get(value?.actor)).filter((actor) => actor?.spans.length);
  }
}
