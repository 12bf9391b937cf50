// A row for each actor, with its states along the time. Only the rows in sight are painted.

const ROW = 20, SCALE = 20, MARKS = 18, GUTTER = 116;
const TICK_SECONDS = [0.05, 0.1, 0.2, 0.5, 1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 1800, 3600];

class Timeline {
  constructor(app) {
    this.app = app;
    this.times = app.recording.times;
    this.rows = app.recording.cast;
    this.canvas = byId("timeline");
    this.scroller = byId("tracks");
    this.whole = Math.max(this.times.at(-1) - this.times[0], 0.01);
    this.start = this.times[0];
    this.span = this.whole;
    this.milestones = app.recording.events.filter(milestone);
    this.marks = []; // Each milestone in sight, with the left and right of its flag.
    this.header = SCALE + (this.milestones.length ? MARKS : 0);
    byId("tracks-length").style.cssText = `height: ${this.header + ROW * this.rows.length}px; min-height: 100%`;
    byId("wider").onclick = () => this.zoom(2);
    byId("narrower").onclick = () => this.zoom(0.5);
    this.scroller.onscroll = () => app.redraw();
    this.canvas.onpointerdown = (event) => this.press(event);
    this.canvas.onpointermove = (event) => this.move(event);
    this.canvas.addEventListener("wheel", (event) => {
      if (!event.ctrlKey) return;
      event.preventDefault();
      this.zoom(Math.exp(wheelPixels(event) / 200));
    }, { passive: false });
  }

  get width() {
    return Math.max(this.scroller.clientWidth - GUTTER - 12, 1);
  }

  rowAt(y) {
    return y < this.header ? undefined : this.rows[Math.floor((y - this.header + this.scroller.scrollTop) / ROW)];
  }

  frameAt(x) {
    return this.app.recording.frameAt(this.start + clamp((x - GUTTER) / this.width, 0, 1) * this.span);
  }

  markAt({ offsetX: x, offsetY: y }) {
    return y >= SCALE && y < this.header ? this.marks.findLast((mark) => mark.left - 3 <= x && x <= mark.right) : undefined;
  }

  press(event) {
    const actor = this.rowAt(event.offsetY), mark = this.markAt(event);
    if (mark) return this.app.events.jump(mark.event);
    if (actor) this.app.choose(actor);
    if (event.offsetX < GUTTER) return;
    this.canvas.setPointerCapture(event.pointerId);
    this.app.seek(this.frameAt(event.offsetX));
  }

  move(event) {
    const frame = this.frameAt(event.offsetX), actor = this.rowAt(event.offsetY);
    if (this.canvas.hasPointerCapture(event.pointerId)) this.app.seek(frame);
    const span = actor?.spans[lastAtMost(actor.spans, frame, (each) => each.from)];
    const state = span?.state && frame < span.to && event.offsetX >= GUTTER;
    this.canvas.title = state ? `${span.state} from ${clock(this.times[span.from])}` : actor?.name ?? this.markAt(event)?.label ?? "";
  }

  zoom(factor) {
    this.showSeconds(this.span * factor);
  }

  showSeconds(seconds) {
    const share = clamp((this.app.time - this.start) / this.span, 0, 1);
    this.span = clamp(seconds, Math.min(0.5, this.whole), this.whole);
    this.start = this.app.time - share * this.span;
    this.app.redraw();
  }

  reveal(actor) {
    const top = this.rows.indexOf(actor) * ROW, room = this.scroller.clientHeight - this.header - ROW;
    this.scroller.scrollTop = clamp(this.scroller.scrollTop, top - room, top);
  }

  draw() {
    const { app, times, width } = this, { clientHeight: height, scrollTop } = this.scroller;
    const slack = this.span / 100;
    if (app.time < this.start - slack || app.time > this.start + this.span) this.start = app.time - this.span / 4;
    this.start = clamp(this.start, times[0], times[0] + this.whole - this.span);
    this.toX = (time) => GUTTER + clamp((time - this.start) / this.span, 0, 1) * width;
    this.canvas.style.height = `${height}px`;
    const context = freshContext(this.canvas);
    context.textBaseline = "middle";
    const end = Math.min(this.rows.length, (scrollTop + height) / ROW);
    for (let row = Math.floor(scrollTop / ROW); row < end; row++) {
      this.drawRow(context, this.rows[row], this.header + row * ROW - scrollTop);
    }
    this.drawRuler(context);
    this.drawMatches(context);
    this.drawMarks(context);
    context.fillStyle = "#fff";
    context.fillRect(this.toX(app.time) - 1, 4, 2, height);
  }

  drawRow(context, actor, top) {
    const { times } = this, isChosen = actor === this.app.chosen;
    if (isChosen) {
      context.fillStyle = "#1d4050";
      context.fillRect(0, top, this.scroller.clientWidth, ROW);
    }
    context.fillStyle = isChosen ? COLORS.text : COLORS.quiet;
    context.fillText(actor.name.slice(0, 24), 12, top + ROW / 2, GUTTER - 18);
    const first = lastAtMost(actor.spans, this.start, (span) => times[span.from]);
    for (const { from, to, state } of actor.spans.slice(Math.max(first, 0))) {
      const ended = times[to] ?? Infinity;
      if (times[from] > this.start + this.span) break;
      if (ended <= this.start) continue;
      const left = this.toX(times[from]), length = this.toX(ended) - left;
      context.fillStyle = state ? stateColor(state) + (isChosen ? "" : "c0") : COLORS.line;
      context.fillRect(left, top + 3, Math.max(length - (length > 6), 1), ROW - 6);
      if (state && length > 24 && context.measureText(state).width < length - 8) {
        context.fillStyle = COLORS.night;
        context.fillText(state, left + 4, top + ROW / 2 + 0.5);
      }
    }
  }

  drawRuler(context) {
    const least = (70 * this.span) / this.width;
    const step = TICK_SECONDS.find((seconds) => seconds >= least) ?? least;
    context.fillStyle = COLORS.panel;
    context.fillRect(0, 0, this.scroller.clientWidth, this.header);
    context.fillStyle = COLORS.quiet;
    for (let tick = Math.ceil(this.start / step); tick * step <= this.start + this.span; tick++) {
      const x = this.toX(tick * step);
      context.fillRect(x, SCALE - 12, 1, 10);
      if (x < GUTTER + this.width - 30) context.fillText(clock(tick * step, step < 1 ? 2 : 0), x + 4, SCALE - 8);
    }
  }

  /** Those of some events that are within the time shown. */
  within(events) {
    const last = (time) => lastAtMost(events, time, (event) => this.times[event.frame]);
    return events.slice(last(this.start - 1e-6) + 1, last(this.start + this.span + 1e-6) + 1);
  }

  /** A tick for each event that the search has found. */
  drawMatches(context) {
    const places = this.within(this.app.events.matches).map((event) => Math.round(this.toX(this.times[event.frame])));
    context.fillStyle = COLORS.calm;
    for (const x of new Set(places)) context.fillRect(x - 1, 0, 2, 6);
  }

  /** A flag for each wave and phase. Its label is cut short where the next one begins. */
  drawMarks(context) {
    const events = this.within(this.milestones), lefts = events.map((event) => this.toX(this.times[event.frame]));
    this.marks = events.map((event, index) => {
      const label = milestone(event), left = lefts[index], end = lefts[index + 1] ?? this.scroller.clientWidth;
      return { event, label, left, right: Math.min(left + context.measureText(label).width + 8, end) };
    });
    for (const { event, label, left } of this.marks) {
      context.fillStyle = COLORS.panel;
      context.fillRect(left - 2, SCALE, this.scroller.clientWidth, MARKS);
      context.fillStyle = eventColor(event.type);
      context.fillRect(left, SCALE + 2, 2, MARKS - 2);
      context.fillText(label, left + 5, SCALE + MARKS / 2);
    }
  }
}
