// The view as the end of the page's address, so that copying the address shares it.

const ADDRESS_DELAY = 150; // Milliseconds. Browsers refuse to rewrite an address at every frame.

class Address {
  constructor(app) {
    this.app = app;
    addEventListener("hashchange", () => this.read());
  }

  /** Show what the address says. Whatever is missing or makes no sense is as it was at the start. */
  read() {
    const { app } = this, { recording, map, timeline, events } = app;
    const fields = new URLSearchParams(location.hash.slice(1));
    const number = (name) => (fields.get(name)?.trim() ? Number(fields.get(name)) : NaN);
    app.seek(recording.frameNearest(secondsIn(fields.get("t") ?? "")));
    app.choose(recording.actorCalled(fields.get("who"), app.frame) ?? recording.cast[0]);
    events.search(fields.get("find") ?? "");
    timeline.showSeconds(number("span") > 0 ? number("span") : Infinity);
    map.fit();
    if (number("zoom") > 0) map.camera.zoom(number("zoom"));
    const center = [number("x"), number("y")];
    if (center.every((n) => Math.abs(n) < 1e12)) [map.camera.x, map.camera.y] = center;
    else if (fields.has("who")) map.reveal(app.chosen);
    map.follow(fields.has("follow"));
    app.draw();
    this.written = this.fields();
  }

  /** Call this after each change. While it plays, the address waits for the pause. */
  update() {
    this.timer ??= setTimeout(() => {
      this.timer = null;
      const fields = this.fields();
      if (fields === this.written || this.app.playing) return;
      history.replaceState(null, "", `#${(this.written = fields)}`);
    }, ADDRESS_DELAY);
  }

  fields() {
    const { chosen, map, timeline, events } = this.app, { x, y, scale, fitted } = map.camera;
    const digits = clamp(Math.ceil(Math.log10(scale)) + 1, 0, 12); // To a tenth of a pixel.
    const fields = new URLSearchParams({ t: this.time() });
    if (chosen) fields.set("who", chosen.name);
    if (!map.camera.isFitted) {
      fields.set("x", Number(x.toFixed(digits)));
      fields.set("y", Number(y.toFixed(digits)));
      fields.set("zoom", Number((scale / fitted).toPrecision(4)));
    }
    if (map.following) fields.set("follow", 1);
    if (timeline.span < timeline.whole) fields.set("span", brief(timeline.span));
    if (events.query) fields.set("find", events.query);
    return String(fields).replaceAll("%3A", ":");
  }

  /** The time as the page shows it, with more digits only if a neighboring frame would be nearer. */
  time() {
    const { recording, frame } = this.app;
    const choices = [2, 3, 6].map((digits) => clock(recording.times[frame], digits));
    return choices.find((words) => recording.frameNearest(secondsIn(words)) === frame) ?? choices[0];
  }
}

/** The seconds in "44.63", "0:44.63" or "1:00:44", or 0 if it is no time. */
function secondsIn(words) {
  if (!/^(\d+:){0,2}(\d+\.?\d*|\.\d+)s?$/.test(words.trim())) return 0;
  return words.split(":").reduce((total, part) => 60 * total + parseFloat(part), 0);
}
