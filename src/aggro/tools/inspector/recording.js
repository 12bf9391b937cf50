// The recording, unpacked and indexed. Frames are numbered from the first one that it holds.

const COLUMNS = ["x", "y", "z", "facing", "seen_x", "seen_y", "awareness"];

async function unpack(base64) {
  const text = atob(base64), bytes = new Uint8Array(text.length);
  for (let index = 0; index < text.length; index++) bytes[index] = text.charCodeAt(index);
  return new Response(new Response(bytes).body.pipeThrough(new DecompressionStream("deflate"))).json();
}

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
    if (entry.type === "kind") {
      this.kinds.set(entry.number, entry);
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
    block.bullets = new Map(block.bullets);
    for (const [offset, row] of block.bullets) {
      const before = block.bullets.get(offset - 1) ?? [];
      for (let i = 0; i < Math.min(row.length, before.length); i++) row[i] += before[i];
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
    let status = {};
    track.status.forEach((change, index) => {
      status = change[1] = { ...status, ...change[1] };
      const from = start + change[0], to = start + (track.status[index + 1]?.[0] ?? track.count);
      const last = spans.at(-1);
      if (last?.to === from && last.state === status.state) last.to = to;
      else spans.push({ from, to, state: status.state });
    });
  }

  finish() {
    this.last = this.times.length - 1;
    for (const entry of this.terrain) entry.frame -= this.blocks[0].first;
    const edits = new Set(this.terrain.map((entry) => entry.frame).filter((frame) => frame > 0));
    for (const frame of edits) this.events.push({ frame, type: "LevelEdited", facts: {} });
    this.events.sort((a, b) => a.frame - b.frame);
    const shown = [...this.actors.values()].filter((actor) => actor.spans.length);
    shown.sort((a, b) => a.number - b.number);
    this.enemies = shown.filter((actor) => actor.role === "enemy");
    this.cast = [...this.enemies, ...shown.filter((actor) => actor.role !== "enemy")];
  }

  frameAt(time) {
    return Math.max(0, lastAtMost(this.times, time + 1e-6));
  }

  blockOf(frame) {
    return this.blocks[lastAtMost(this.blocks, frame, (block) => block.start)];
  }

  /** Everyone who is there in a frame, or only one actor, as a map from actor to pose. */
  posesAt(frame, only = null) {
    const block = this.blockOf(frame), poses = new Map();
    for (const track of block.tracks) {
      const row = frame - block.start - track.first;
      if (row < 0 || row >= track.count || (only && only.number !== track.actor)) continue;
      const value = (name) => track[name]?.[row] ?? track[name]?.[0] ?? 0;
      const length = (name) => value(name) * block.unit;
      const status = track.status[lastAtMost(track.status, row, (change) => change[0])][1];
      const actor = this.actors.get(track.actor);
      poses.set(actor, {
        ...status, actor, kind: this.kinds.get(status.kind),
        x: length("x"), y: length("y"), z: length("z"), seen: [length("seen_x"), length("seen_y")],
        facing: (value("facing") * TAU) / 3600, awareness: value("awareness") / 100,
      });
    }
    return poses;
  }

  /** The same between two frames, so that slow motion and sparse frames play smoothly. */
  posesAtTime(time) {
    const frame = this.frameAt(time), poses = this.posesAt(frame);
    if (frame === this.last || time <= this.times[frame]) return poses;
    const share = (time - this.times[frame]) / (this.times[frame + 1] - this.times[frame]);
    for (const [actor, next] of this.posesAt(frame + 1)) {
      const pose = poses.get(actor);
      if (!pose) continue;
      const turn = next.facing - pose.facing;
      pose.x += (next.x - pose.x) * share;
      pose.y += (next.y - pose.y) * share;
      pose.facing += (turn - TAU * Math.round(turn / TAU)) * share;
    }
    return poses;
  }

  bulletsAt(frame) {
    const { bullets, start, unit } = this.blockOf(frame);
    const row = bullets.get(frame - start) ?? [], found = [];
    for (let i = 0; i < row.length; i += 4) {
      found.push({ x: row[i] * unit, y: row[i + 1] * unit, radius: row[i + 2] * unit, look: row[i + 3] });
    }
    return found;
  }

  /** The actors that an event names, in the order of its fields. */
  actorsIn(event) {
    return Object.values(event.facts).map((value) => this.actors.get(value?.actor)).filter(Boolean);
  }
}
