// The list of events. Only the rows in sight are in the document, for there may be a million.

const EVENT_ROW = 22, TALLEST_LIST = 8e6; // Browsers can't make an element much taller.
const HIDDEN_AT_FIRST = ["Shot", "Noise"];
const EVENT_COLORS = new Map(Object.entries({
  Hit: "#ff7a84", Hurt: "#ff7a84", Died: "#ff5460", Spotted: "#ffd65c", Heard: "#ffd65c",
  StateChanged: "#8fb0ff", AttackStarted: "#ff9840", Telegraphed: "#ff9840", Noise: "#939db8",
}));
const eventColor = (type) => EVENT_COLORS.get(type) ?? COLORS.path;

class EventList {
  constructor(app) {
    this.app = app;
    this.recording = app.recording;
    this.scroller = byId("events");
    this.list = byId("events-length");
    this.types = new Set();
    this.only = false;
    for (const type of [...new Set(this.recording.events.map((event) => event.type))].sort()) {
      if (!HIDDEN_AT_FIRST.includes(type)) this.types.add(type);
      byId("event-types").append(toggle(element("button", "", type), this.types.has(type), (on) => {
        this.types[on ? "add" : "delete"](type);
        this.filter();
      }));
    }
    toggle(byId("only"), false, (on) => {
      this.only = on;
      this.filter();
    });
    this.scroller.onscroll = () => app.redraw();
    this.filter();
  }

  filter() {
    const { recording, app } = this;
    this.shown = recording.events.filter(
      (event) => this.types.has(event.type) && (!this.only || recording.actorsIn(event).includes(app.chosen)),
    );
    this.list.style.height = `${Math.min(this.shown.length * EVENT_ROW, TALLEST_LIST)}px`;
    byId("event-count").textContent = this.shown.length.toLocaleString("en");
    this.frame = this.key = null;
    app.redraw();
  }

  /** Go to the nearest frame before (-1) or after (1) this one that has an event in the list. */
  skip(direction) {
    const index = lastAtMost(this.shown, this.app.frame - (direction < 0), (event) => event.frame);
    const event = this.shown[index + (direction > 0)];
    if (event) this.app.seek(event.frame);
  }

  jump(event) {
    const named = this.recording.actorsIn(event);
    this.frame = event.frame; // So that the list doesn't scroll from under the pointer.
    this.app.seek(event.frame);
    if (named.length && !this.only) this.app.choose(named.find((actor) => actor.role === "enemy") ?? named[0]);
  }

  draw() {
    const { scroller, shown, app } = this, height = scroller.clientHeight, length = shown.length * EVENT_ROW;
    const squeeze = length > TALLEST_LIST ? (length - height) / (TALLEST_LIST - height) : 1;
    const latest = lastAtMost(shown, app.frame, (event) => event.frame);
    if (app.frame !== this.frame) scroller.scrollTop = (latest * EVENT_ROW - height / 2) / squeeze;
    this.frame = app.frame;
    const top = scroller.scrollTop * squeeze, key = [top, height, latest].join();
    if (key === this.key) return;
    this.key = key;
    const first = Math.floor(top / EVENT_ROW);
    const rows = shown.slice(first, first + Math.ceil(height / EVENT_ROW) + 1).map((event, index) => {
      const row = this.row(event, shown[latest]?.frame ?? -1);
      row.style.top = `${(first + index) * EVENT_ROW - top + scroller.scrollTop}px`;
      return row;
    });
    this.list.replaceChildren(...rows);
  }

  row(event, latest) {
    const type = element("b", "", event.type), words = this.describe(event);
    const when = event.frame > latest ? "future" : event.frame === latest ? "latest" : "past";
    const row = element("button", `event ${when}`, element("time", "", clock(this.recording.times[event.frame])), type, words);
    type.style.color = eventColor(event.type);
    row.title = words;
    // On the press, because while it plays the row may be replaced before the release.
    row.onpointerdown = (press) => press.pointerType === "mouse" && this.jump(event);
    row.onclick = () => this.jump(event);
    return row;
  }

  describe({ type, facts }) {
    const say = (value) =>
      Array.isArray(value) ? `(${value.map(say).join(", ")})`
      : typeof value === "number" ? brief(value)
      : this.recording.actors.get(value?.actor)?.name ?? String(value);
    const { who, attacker, victim, position, ...rest } = facts;
    const names = [who, attacker, victim].filter((each) => each !== undefined).map(say).join(" → ");
    const details = type === "StateChanged"
      ? `${say(rest.old)} → ${say(rest.new)}`
      : Object.entries(rest).map(([name, value]) => `${name} ${say(value)}`).join(", ");
    const where = position === undefined ? "" : ` at ${say(position)}`;
    return ([names, details].filter(Boolean).join(": ") + where).trim();
  }
}
