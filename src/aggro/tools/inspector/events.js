// The list of events. Only the rows in sight are in the document, for there may be a million.

const EVENT_ROW = 22, TALLEST_LIST = 8e6; // Browsers can't make an element much taller.
const HIDDEN_AT_FIRST = ["Shot", "Noise"];
const EVENT_COLORS = new Map(Object.entries({
  Hit: "#ff8f98", Hurt: "#ff8f98", Died: "#ff8f98", Spotted: "#ffd65c", Heard: "#ffd65c",
  StateChanged: "#8fb0ff", AttackStarted: "#ff9840", Telegraphed: "#ff9840", Noise: "#aab4d0",
  WaveStarted: "#f58ad0", PhaseStarted: "#f58ad0", DoorOpened: "#ffcd82", DoorShut: "#ffcd82",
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
    this.query = "";
    this.current = null; // The event that was last gone to.
    this.addFilters();
    this.scroller.onscroll = () => app.redraw();
    this.scroller.onkeydown = (event) => this.press(event);
    this.filter();
  }

  addFilters() {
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
    byId("search").oninput = (event) => this.search(event.target.value);
    byId("search").onkeydown = (event) => {
      if (event.key === "Enter") this.skip(event.shiftKey ? -1 : 1, { wrap: true });
      if (event.key === "Escape") event.target.blur();
    };
  }

  search(query) {
    if (query === this.query) return;
    this.query = byId("search").value = query;
    this.filter();
  }

  /** A search looks through every kind of event, even those that are switched off. */
  filter() {
    const { recording, app } = this, words = searchPatterns(this.query);
    const matches = (event) => words.every((word) => word.test((event.text ??= `${event.type} ${this.describe(event)}`)));
    this.shown = recording.events.filter((event) =>
      (!this.only || recording.actorsIn(event).includes(app.chosen)) && (words.length ? matches(event) : this.types.has(event.type)));
    this.matches = words.length ? this.shown : [];
    this.list.style.height = `${Math.min(this.shown.length * EVENT_ROW, TALLEST_LIST)}px`;
    byId("event-count").textContent = this.shown.length.toLocaleString("en");
    this.scrolledFor = this.key = null;
    app.redraw();
  }

  /** The index of the event that was gone to, if that is in this frame, or else -1. */
  get currentIndex() {
    const { current, shown } = this;
    if (current?.frame !== this.app.frame) return -1;
    return shown.indexOf(current, lastAtMost(shown, current.frame - 1, (event) => event.frame) + 1);
  }

  /** Go to the previous (-1) or the next (1) event in the list. */
  skip(direction, { wrap = false } = {}) {
    const { shown, currentIndex } = this, before = lastAtMost(shown, this.app.frame - 1, (event) => event.frame);
    const index = currentIndex < 0 ? before + (direction > 0) : currentIndex + direction;
    const event = wrap ? shown.at(index % shown.length) : shown[index];
    if (event) this.jump(event);
  }

  /** The list is one stop for Tab, and the arrows move within it. */
  press(event) {
    const direction = { ArrowUp: -1, ArrowDown: 1 }[event.key];
    if (!direction) return;
    event.preventDefault();
    this.skip(direction);
  }

  /** Go to an event's moment, and bring its enemy, or else its place, into view. */
  jump(event) {
    const { app } = this, named = this.recording.actorsIn(event), { position } = event.facts;
    const actor = this.only ? app.chosen : named.find((each) => each.role === "enemy") ?? named[0];
    this.current = event;
    app.seek(event.frame);
    if (actor) app.show(actor);
    else if (Array.isArray(position)) app.map.camera.reveal(...position);
  }

  draw() {
    const { scroller, shown, app, currentIndex } = this;
    const height = scroller.clientHeight, length = shown.length * EVENT_ROW;
    const squeeze = length > TALLEST_LIST ? (length - height) / (TALLEST_LIST - height) : 1;
    const latest = currentIndex < 0 ? lastAtMost(shown, app.frame, (event) => event.frame) : currentIndex;
    const offset = latest * EVENT_ROW - scroller.scrollTop * squeeze;
    // A row that is in sight stays put, so that the list doesn't scroll from under the pointer.
    if (latest !== this.scrolledFor && (offset <= -EVENT_ROW || offset >= height || currentIndex < 0)) {
      scroller.scrollTop = (latest * EVENT_ROW - height / 2) / squeeze;
    }
    this.scrolledFor = latest;
    const top = scroller.scrollTop * squeeze, key = [top, height, latest].join();
    if (key === this.key) return;
    this.key = key;
    const first = Math.floor(top / EVENT_ROW);
    const rows = shown.slice(first, first + Math.ceil(height / EVENT_ROW) + 1).map((event, index) => {
      const row = this.row(event, first + index, latest);
      row.style.top = `${(first + index) * EVENT_ROW - top + scroller.scrollTop}px`;
      return row;
    });
    this.list.replaceChildren(...rows);
    scroller.ariaActiveDescendantElement = rows[latest - first] ?? null;
  }

  row(event, index, latest) {
    const type = element("b", event.type === "StateChanged" ? "implied" : "", event.type), words = this.describe(event);
    const time = element("time", "", clock(this.recording.times[event.frame]));
    const row = element("div", index > latest ? "event future" : "event", time, " ", type, " ", words);
    Object.assign(row, {
      title: words, role: "option", ariaSelected: index === latest, ariaPosInSet: index + 1, ariaSetSize: this.shown.length,
    });
    type.style.color = eventColor(event.type);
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
    const { who, attacker, victim, position, name, ...rest } = facts;
    const names = [who, attacker, victim].filter((each) => each !== undefined).map(say).join(" → ");
    const fields = Object.entries(rest).map(([field, value]) => `${field} ${say(value)}`);
    const details = type === "StateChanged" ? `${say(rest.old)} → ${say(rest.new)}`
      : milestone({ type, facts }) ?? [...(name ? [say(name)] : []), ...fields].join(", ");
    const where = position === undefined ? "" : ` at ${say(position)}`;
    return ([names, details].filter(Boolean).join(": ") + where).trim();
  }
}

/** What an event is called, if it begins a part of the fight, and so is marked on the timeline. */
function milestone({ type, facts }) {
  if (type === "WaveStarted") return `wave ${facts.number}${facts.boss ? ", boss" : ""}`;
  return type === "PhaseStarted" ? `phase ${facts.name}` : undefined;
}

/** A pattern for each word. A number must be whole and follow its word, so "wave 1" isn't wave 12. */
function searchPatterns(query) {
  return (query.match(/\S+(?:\s+\d+(?!\S))?/g) ?? []).map((word) => {
    const plain = word.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&").replace(/\s+/, " ");
    return new RegExp(plain + (/\d$/.test(word) ? "(?!\\d)" : ""), "i");
  });
}
