// The picture of one moment: the level, what each enemy senses and intends, targets and bullets.

const LAYERS = ["senses", "routes", "paths", "trail", "bullets", "events", "labels"];
const BULLET_COLORS = ["#ffd65c", "#5cdcf0", "#f58ad0", "#ff9840", "#60e294", "#be88ff"];
const MANY = 40; // With more than this in view, only the chosen one has its route, path and label.
const HORDE = 300; // With more than this, the others have no senses and are plain dots.
const TRAIL_SECONDS = 3, RIPPLE_SECONDS = 0.5;

const mood = (pose) => (pose.sees ? COLORS.alarmed : pose.remembers ? COLORS.wary : COLORS.calm);

class MapView {
  constructor(app) {
    this.app = app;
    this.recording = app.recording;
    this.canvas = byId("map");
    this.terrain = new Terrain(app.recording.terrain);
    this.backdrop = document.createElement("canvas");
    this.layers = new Set(LAYERS);
    this.following = false;
    this.poses = new Map();
    this.camera = new Camera(this.canvas, {
      moved: (away) => this.follow(this.following && !away),
      clicked: (at) => this.pick(at),
    });
    this.addControls();
  }

  addControls() {
    for (const name of LAYERS) {
      byId("layers").append(toggle(element("button", "", name), true, (on) => {
        this.layers[on ? "add" : "delete"](name);
        this.app.redraw();
      }));
    }
    toggle(byId("follow"), false, (on) => this.follow(on));
    byId("floor").onchange = () => this.app.redraw();
    byId("fit").onclick = () => this.fit();
    byId("zoom-in").onclick = () => this.camera.zoom(1.5);
    byId("zoom-out").onclick = () => this.camera.zoom(1 / 1.5);
    this.canvas.addEventListener("pointermove", (event) => {
      const at = this.camera.toLevel([event.offsetX, event.offsetY]);
      const cell = at.map((n) => Math.floor(n / this.terrain.level.tile));
      byId("pointer").value = `${at.map(brief).join(", ")}   cell ${cell.join(", ")}`;
    });
  }

  fit() {
    this.terrain.seek(0); // The same at any time, so that a zoom in an address means one thing.
    const { box, level } = this.terrain, went = this.recording.box;
    const all = level.edges ?? (went[0] <= went[2] ? around(box, went) : box) ?? [0, 0, 0, 0];
    const margin = level.edges ? 0 : Math.max(level.tile, 0.04 * (all[2] - all[0]));
    this.camera.down = level.y === "down" ? 1 : -1;
    this.diagonal = gap(all, all.slice(2)) + 40 * level.tile;
    this.camera.fit(all.map((n, i) => (i < 2 ? n - margin : n + margin)));
  }

  follow(on) {
    byId("follow").ariaPressed = this.following = on;
    this.app.redraw();
  }

  reveal(actor) {
    const pose = actor?.spans.length && this.recording.nearestPose(actor, this.app.frame);
    if (pose) this.camera.reveal(pose.x, pose.y);
  }

  pick(at) {
    let best = null, nearest = 14;
    for (const pose of this.poses.values()) {
      const away = gap(at, this.camera.toScreen(pose.x, pose.y)) - Math.min(...this.halfSize(pose));
      if (away < nearest) [best, nearest] = [pose.actor, away];
    }
    if (best) this.app.choose(best);
  }

  /** In pixels. Even a body with no size gets some. */
  halfSize(pose) {
    return pose.size.map((length) => Math.max((length * this.camera.scale) / 2, 4));
  }

  draw() {
    const { app, camera } = this;
    camera.measure();
    this.terrain.seek(app.frame);
    camera.down = this.terrain.level.y === "down" ? 1 : -1;
    this.poses = this.recording.posesAtTime(app.time);
    this.keepToOneFloor(this.poses.get(app.chosen));
    const chosen = this.poses.get(app.chosen);
    if (chosen && this.following) [camera.x, camera.y] = [chosen.x, chosen.y];
    const context = (this.context = freshContext(this.canvas));
    context.drawImage(this.paintedBackdrop(), 0, 0, ...camera.size);
    this.drawFixtures();
    const seen = [...this.poses.values()].filter((pose) => this.inView(pose, Math.max(...pose.size)));
    const few = seen.length <= MANY ? seen : [];
    const detailed = new Set(chosen ? [chosen, ...few] : few);
    const when = (layer, paint) => this.layers.has(layer) && paint();
    when("routes", () => detailed.forEach((pose) => this.drawRoute(pose.actor)));
    when("senses", () => this.drawAllSenses(chosen));
    when("trail", () => chosen && this.drawTrail(chosen));
    when("paths", () => detailed.forEach((pose) => this.drawPath(pose)));
    for (const pose of seen) {
      if (seen.length > HORDE && pose.state && pose !== chosen) this.drawDot(pose);
      else this.drawBody(pose, pose === chosen);
    }
    when("bullets", () => this.drawBullets());
    when("events", () => this.drawRipples());
    this.labels = []; // The box of each that has been drawn.
    when("labels", () => detailed.forEach((pose) => this.drawLabel(pose, pose === chosen)));
  }

  /** On a mesh, choose the floor to show, and leave out those who are on others. */
  keepToOneFloor(chosen) {
    const { floors } = this.terrain, menu = byId("floor");
    menu.hidden = !(floors?.cuts.length > 1);
    if (!floors) return;
    if (menu.length !== floors.cuts.length + 1) {
      menu.replaceChildren(new Option("Chosen one's floor", ""), ...floors.cuts.map((_, n) => new Option(`Floor ${n + 1}`, n)));
    }
    if (menu.value) floors.shown = Number(menu.value);
    else if (chosen) floors.shown = floors.floorOf(chosen);
    this.poses = new Map([...this.poses].filter(([, pose]) => floors.shows(pose)));
  }

  paintedBackdrop() {
    const { camera, terrain } = this;
    const key = [...camera.view, ...camera.size, terrain.applied, terrain.floors?.shown, devicePixelRatio].join();
    if (key !== this.backdropKey) {
      const context = freshContext(this.backdrop, ...camera.size);
      camera.enter(context);
      terrain.paint(context, camera.view, 1 / camera.scale);
      this.backdropKey = key;
    }
    return this.backdrop;
  }

  inView(pose, margin) {
    const [x0, y0, x1, y1] = this.camera.view;
    return pose.x > x0 - margin && pose.x < x1 + margin && pose.y > y0 - margin && pose.y < y1 + margin;
  }

  line(points, color, width = 1, dashes = []) {
    const { context } = this;
    context.beginPath();
    for (const [x, y] of points) context.lineTo(...this.camera.toScreen(x, y));
    Object.assign(context, { strokeStyle: color, lineWidth: width, lineJoin: "round" });
    context.setLineDash(dashes);
    context.stroke();
    context.setLineDash([]);
  }

  /** A dot or, with a `width`, a ring. Its radius is in pixels. */
  circle([x, y], radius, color, width = 0, share = 1) {
    const { context } = this;
    context.beginPath();
    context.arc(...this.camera.toScreen(x, y), radius, -TAU / 4, TAU * (share - 0.25));
    Object.assign(context, { fillStyle: color, strokeStyle: color, lineWidth: width || 1 });
    context[width ? "stroke" : "fill"]();
  }

  /** Each spring, and each moving platform with its track. */
  drawFixtures() {
    const { recording, app, context } = this;
    const box = (x0, y0, x1, y1, fill) => {
      this.line([[x0, y0], [x1, y0], [x1, y1], [x0, y1], [x0, y0]], COLORS.fixture, 1.5);
      context.fillStyle = fill;
      context.fill();
    };
    for (const edges of recording.moversAt("springs", app.frame)) box(...edges, `${COLORS.fixture}60`);
    for (const [x, y, w, h, ...ends] of recording.platformsAtTime(app.time)) {
      this.line([ends.slice(0, 2), ends.slice(2)], COLORS.route, 1, [3, 3]);
      box(x - w, y - h, x + w, y + h, COLORS.fixture);
    }
  }

  drawRoute({ route = [], legs = [] }) {
    for (const [from, to] of legs) this.line([route[from], route[to]], `${COLORS.route}70`);
    for (const point of route) this.circle(point, 2, COLORS.route);
  }

  drawAllSenses(chosen) {
    const watchers = [...this.poses.values()].filter(
      (pose) => !pose.dead && pose.kind?.senses.some((sense) => this.inView(pose, sense.range)),
    );
    const shade = watchers.length > MANY ? "0c" : "1c";
    for (const pose of watchers) {
      if (pose !== chosen && watchers.length > HORDE) continue;
      for (const sense of pose.kind.senses) {
        // One that reaches everywhere would only tint the whole picture.
        if ("degrees" in sense || "width" in sense || sense.range < this.diagonal) {
          this.drawSense(pose, sense, ...(pose === chosen ? ["34", "90"] : [shade, "30"]));
        }
      }
    }
  }

  drawSense(pose, sense, fillAlpha, edgeAlpha) {
    const [x0, y0, x1, y1] = this.camera.view;
    const farthest = Math.hypot(Math.max(pose.x - x0, x1 - pose.x), Math.max(pose.y - y0, y1 - pose.y));
    const half = "width" in sense ? TAU / 4 : ((sense.degrees ?? 360) * TAU) / 720;
    const count = clamp(Math.ceil((half * sense.range * this.camera.scale) / 1.5), 8, 360);
    const rim = half < TAU / 2 ? [[pose.x, pose.y]] : [];
    for (let step = 0; step <= count; step++) {
      const angle = half * ((2 * step) / count - 1);
      const dx = Math.cos(pose.facing + angle), dy = Math.sin(pose.facing + angle);
      const extent = "width" in sense
        ? Math.min(sense.range / Math.abs(Math.cos(angle)), Math.abs(sense.width / 2 / Math.sin(angle)) || 0)
        : sense.range;
      const limit = Math.min(extent, farthest), floors = sense.blocked_by & 1 ? this.terrain.floors : null;
      const run = floors?.ray(pose, dx, dy, limit) ?? this.terrain.ray(pose.x, pose.y, dx, dy, limit, sense.blocked_by);
      rim.push([pose.x + dx * run, pose.y + dy * run]);
    }
    this.line([...rim, rim[0]], mood(pose) + edgeAlpha);
    this.context.fillStyle = mood(pose) + fillAlpha;
    this.context.fill();
  }

  drawTrail(pose) {
    const { recording, app } = this, points = [];
    for (let frame = recording.frameAt(app.time - TRAIL_SECONDS); frame <= app.frame; frame++) {
      const then = recording.poseOf(pose.actor, frame);
      if (then) points.push([then.x, then.y]);
    }
    this.line([...points, [pose.x, pose.y]], `${COLORS.accent}a0`, 1.5, [2, 4]);
  }

  drawPath(pose) {
    const here = [pose.x, pose.y];
    if (pose.dead) return;
    if (pose.path.length) this.line([here, ...pose.path], COLORS.path, 1.5);
    for (const arc of pose.arcs) {
      this.line(arc, COLORS.path, 2);
      this.circle(arc.at(-1), 3, COLORS.path);
    }
    if (pose.sees) this.line([here, pose.seen], `${COLORS.alarmed}c0`);
    else if (pose.remembers) this.circle(pose.seen, 5, COLORS.wary, 1.5);
  }

  drawDot(pose) {
    const [x, y] = this.camera.toScreen(pose.x, pose.y);
    const side = Math.max(0.8 * pose.size[0] * this.camera.scale, 3);
    this.context.fillStyle = stateColor(pose.state);
    this.context.fillRect(x - side / 2, y - side / 2, side, side);
  }

  drawBody(pose, isChosen) {
    const { context, camera } = this, here = [pose.x, pose.y];
    const [x, y] = camera.toScreen(...here), [w, h] = this.halfSize(pose), reach = Math.max(w, h);
    const isEnemy = pose.actor.role === "enemy";
    context.beginPath();
    context.roundRect(x - w, y - h, 2 * w, 2 * h, pose.round || !pose.size[0] ? reach : 2);
    context.fillStyle = isEnemy ? stateColor(pose.state) : pose.dead ? stateColor("dead") : COLORS.target;
    Object.assign(context, { strokeStyle: pose.attacking ? "#fff" : COLORS.night, lineWidth: 1.5 });
    context.fill();
    context.stroke();
    if (isEnemy) {
      const nose = [Math.cos(pose.facing) * w, Math.sin(pose.facing) * h];
      this.line([here, here.map((n, axis) => n + nose[axis] / camera.scale)], COLORS.night, 2);
    } else {
      this.circle(here, 2, COLORS.night);
    }
    if (pose.awareness > 0 && pose.awareness < 1) this.circle(here, reach + 3, COLORS.calm, 2.5, pose.awareness);
    if (isChosen) this.circle(here, (pose.round ? reach : Math.hypot(w, h)) + 6, COLORS.accent, 1.5);
    if (pose.health < pose.max_health) {
      const width = Math.max(2 * w, 20);
      context.fillStyle = "#343a52";
      context.fillRect(x - width / 2, y + h + 4, width, 3);
      context.fillStyle = COLORS.path;
      context.fillRect(x - width / 2, y + h + 4, (width * pose.health) / pose.max_health, 3);
    }
  }

  drawLabel(pose, isChosen) {
    const { context } = this, [x, y] = this.camera.toScreen(pose.x, pose.y);
    const words = pose.state && isChosen ? `${pose.actor.name} · ${pose.state}` : pose.state ?? pose.actor.name;
    const top = y - this.halfSize(pose)[1] - (isChosen ? 13 : 6);
    const half = Math.min(context.measureText(words).width, 220) / 2;
    if (this.labels.some((old) => Math.abs(old.x - x) < old.half + half && Math.abs(old.top - top) < 11)) return;
    this.labels.push({ x, top, half });
    Object.assign(context, { textAlign: "center", lineWidth: 3, strokeStyle: COLORS.night });
    context.fillStyle = isChosen ? COLORS.accent : COLORS.text;
    context.strokeText(words, x, top, 220);
    context.fillText(words, x, top, 220);
  }

  drawBullets() {
    for (const { x, y, radius, look } of this.recording.bulletsAt(this.app.frame)) {
      const color = BULLET_COLORS.at(look % BULLET_COLORS.length);
      this.circle([x, y], Math.max(radius * this.camera.scale, 2), color);
    }
  }

  /** A fading ring where each recent event was, and a frame round each recent edit. */
  drawRipples() {
    const { recording, app, context } = this, { events, terrain, times } = recording;
    const age = (item) => (item.frame < 0 ? 1 : (app.time - times[item.frame]) / RIPPLE_SECONDS);
    const recent = function* (items) {
      const last = lastAtMost(items, app.frame, (item) => item.frame);
      for (let i = last; i >= Math.max(0, last - 200) && age(items[i]) < 1; i--) yield items[i];
    };
    for (const event of recent(events)) {
      const { position, loudness } = event.facts, grown = age(event);
      if (!Array.isArray(position) || event.type === "Shot") continue;
      context.globalAlpha = 0.7 * (1 - grown);
      const radius = loudness > 0 ? loudness * this.camera.scale : 8 + 14 * grown;
      this.circle(position, radius, eventColor(event.type), loudness > 0 ? 1 : 2);
    }
    for (const edit of recent(terrain)) {
      if (edit.type !== "edit" || edit.blocks) continue;
      const [x, y, w, h] = edit.window.map((cells) => cells * this.terrain.level.tile);
      context.globalAlpha = 1 - age(edit);
      this.line([[x, y], [x + w, y], [x + w, y + h], [x, y + h], [x, y]], COLORS.accent, 1, [4, 3]);
    }
    context.globalAlpha = 1;
  }
}
