// The chosen enemy's reasons: its own why() if that is fresh, or else what the page works out.

const FRESH_SECONDS = 0.25;

class Reasons {
  constructor(app) {
    this.app = app;
    this.recording = app.recording;
  }

  draw(actor, isHere) {
    const { recording, app: { frame, map } } = this;
    const index = lastAtMost(actor.reasons, frame, (each) => each.frame), reason = actor.reasons[index];
    const age = reason && recording.times[frame] - recording.times[reason.frame];
    const asked = age ? `asked ${age.toFixed(2)} s earlier` : "asked in this frame";
    const isWorkedOut = isHere && actor.role === "enemy" && !this.isFresh(actor, index);
    byId("why").hidden = !reason && !isWorkedOut;
    byId("asked").textContent = isWorkedOut ? "worked out for this frame" : asked;
    const own = reason ? this.renamed(actor, reason.words) : "";
    write(byId("reasons"), isWorkedOut ? new Explanation(recording, map.terrain, actor, frame).text : own);
    byId("earlier").hidden = !(reason && isWorkedOut);
    byId("earlier-asked").textContent = `Its own why(), ${asked}`;
    write(byId("earlier-reasons"), isWorkedOut ? own : "");
  }

  /** It goes by the gap between answers, not their age, so that the panel is steady while it plays. */
  isFresh({ reasons, spans }, index) {
    const { times, last } = this.recording, { frame } = this.app, reason = reasons[index];
    if (!reason || reason.frame < spans[lastAtMost(spans, frame, (span) => span.from)].from) return false;
    const next = reasons[index + 1]?.frame ?? Math.min(spans.at(-1).to, last);
    return reason.frame === frame || times[next] - times[reason.frame] <= FRESH_SECONDS;
  }

  /** why() has its own names for the enemy and its targets. These become those of the rest of the page. */
  renamed(actor, words) {
    const target = (whole, id) => this.recording.actorCalled(id, this.app.frame)?.name ?? whole;
    return words
      .replace(/(?<=^  sight: ).*? (\d+)(?= at \()/gm, target)
      .replace(/(?<=Follow.*\(behind ).*? (\d+)(?=, as \d+ of|\))/g, target)
      .replace(/(?<=turn is with.*)enemy (\d+)/g, target)
      .replace(/^.*? \d+(?=: )/, () => actor.name);
  }
}

/** Fill a box with lines, and color each verdict. Text that hasn't changed is left, to be copied. */
function write(box, text) {
  if (box.written === text) return;
  box.written = text;
  box.replaceChildren(...(text ? text.split("\n") : []).map((line) => {
    // The odd parts are what the pattern caught: each verdict, such as [no, gap is 12].
    const parts = line.trim().split(/(\[(?:yes|no)\b[^\]]*\])/).map(
      (part, index) => (index % 2 ? element("span", part[1] === "y" ? "yes" : "no", part) : part),
    );
    const row = element("div", "", ...parts);
    row.style.paddingLeft = `${line.length - line.trimStart().length + 2}ch`;
    return row;
  }));
}
