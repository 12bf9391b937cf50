// The moment and the actor that every part shows, and the controls that change them.

class App {
  constructor(recording) {
    this.recording = recording;
    this.frame = 0;
    this.time = recording.times[0]; // While it plays, this is a little past the frame's own.
    this.playing = false;
    this.chosen = recording.cast[0];
    this.showSummary();
    this.map = new MapView(this);
    this.timeline = new Timeline(this);
    this.events = new EventList(this);
    this.panel = new ChosenPanel(this);
    this.address = new Address(this);
    this.addControls();
    this.address.read();
  }

  showSummary() {
    const { title, enemies, times, complete } = this.recording;
    document.title = `${title} · aggro inspector`;
    byId("title").textContent = byId("title").title = title;
    byId("summary").textContent = [
      plural(enemies.length, "enemy", "enemies"), `${clock(times[0], 0)} to ${clock(times.at(-1), 0)}`,
      plural(times.length, "frame"),
    ].join(" · ");
    byId("cut").hidden = complete;
  }

  addControls() {
    byId("scrub").max = this.recording.last;
    byId("scrub").oninput = (event) => this.seek(event.target.valueAsNumber);
    byId("play").onclick = () => this.togglePlay();
    byId("back").onclick = () => this.seek(this.frame - 1);
    byId("forward").onclick = () => this.seek(this.frame + 1);
    byId("help-button").onclick = () => byId("help").showModal();
    new ResizeObserver(() => this.redraw()).observe(byId("stage"));
    addKeys(this);
  }

  /** Go to a frame, and pause there. */
  seek(frame) {
    this.frame = clamp(frame, 0, this.recording.last);
    this.time = this.recording.times[this.frame];
    this.playing = false;
    this.redraw();
  }

  choose(actor) {
    this.chosen = actor;
    this.timeline.reveal(actor);
    if (this.events.only) this.events.filter();
    this.redraw();
  }

  /** Choose an actor, and bring it into view on the map. */
  show(actor) {
    this.choose(actor);
    this.map.reveal(actor);
  }

  chooseNext(direction) {
    const { cast } = this.recording;
    if (cast.length) this.show(cast.at((cast.indexOf(this.chosen) + direction) % cast.length));
  }

  togglePlay() {
    const start = !this.playing;
    this.seek(start && this.frame === this.recording.last ? 0 : this.frame);
    [this.playing, this.lastTick] = [start, null];
  }

  /** Draw everything before the screen's next refresh, however often this is called. */
  redraw() {
    this.request ??= requestAnimationFrame((now) => {
      this.request = null;
      if (this.playing) this.advance(now);
      this.draw();
    });
  }

  advance(now) {
    const seconds = Math.min((now - (this.lastTick ?? now)) / 1000, 0.25);
    this.lastTick = now;
    this.time += seconds * Number(byId("speed").value);
    this.frame = this.recording.frameAt(this.time);
    if (this.frame === this.recording.last) this.seek(this.frame);
    this.redraw();
  }

  draw() {
    const { times } = this.recording;
    byId("play").textContent = this.playing ? "Pause" : "Play";
    byId("now").value = `${clock(times[this.frame])} / ${clock(times.at(-1))}`;
    byId("scrub").value = this.frame;
    byId("scrub").ariaValueText = clock(times[this.frame]);
    for (const part of [this.map, this.panel, this.timeline, this.events]) part.draw();
    this.address.update();
  }
}

async function start() {
  try {
    window.app = new App(await Recording.open(JSON.parse(byId("recording").textContent)));
    byId("notice").hidden = true;
    document.body.dataset.ready = "";
  } catch (error) {
    byId("notice").textContent = `This recording can't be shown: ${error.message}`;
    throw error;
  }
}

start();
