// The panel about the chosen actor: its numbers, its states and its reasons.

class ChosenPanel {
  constructor(app) {
    this.app = app;
    this.recording = app.recording;
    this.diagram = new Diagram(byId("diagram"));
    this.menu = byId("actors");
    for (const actor of this.recording.cast) this.menu.add(new Option(actor.name, actor.number));
    this.menu.hidden = !this.recording.cast.length;
    this.menu.onchange = () => app.choose(this.recording.actors.get(Number(this.menu.value)));
  }

  draw() {
    const { chosen: actor, frame } = this.app;
    if (!actor || (actor === this.actor && frame === this.frame)) return;
    [this.actor, this.frame] = [actor, frame];
    this.menu.value = actor.number;
    const index = lastAtMost(actor.spans, frame, (span) => span.from), span = actor.spans[index];
    const nearest = span ? Math.min(frame, span.to - 1) : actor.spans[0].from;
    const pose = this.recording.posesAt(nearest, actor).get(actor), here = nearest === frame;
    const state = pose.dead && span ? "dead" : here ? pose.state ?? "target" : span ? "gone" : "not here yet";
    byId("state").textContent = state;
    byId("state").style.background = here && pose.state ? stateColor(state) : COLORS.quiet;
    byId("facts").replaceChildren(...(here ? this.facts(pose, span) : []).map(
      ([name, value]) => element("div", "", element("dt", "", name), element("dd", "", value)),
    ));
    this.diagram.show(pose.kind, here ? pose.state : undefined, actor.spans[index - 1]?.state);
    this.drawReasons(actor, frame);
  }

  facts(pose, span) {
    const { level } = this.app.map.terrain, { times } = this.recording;
    const place = level.y === "height" ? [pose.x, pose.z, pose.y] : [pose.x, pose.y, ...(pose.z ? [pose.z] : [])];
    const angle = Math.round((pose.facing * (level.y === "down" ? -360 : 360)) / TAU);
    const sight = pose.sees ? "sees it" : pose.remembers ? "remembers it"
      : pose.awareness ? `${Math.round(100 * pose.awareness)}% aware` : "none";
    return [
      ["position", place.map(brief).join(", ")],
      pose.state && ["angle", `${angle}°`],
      pose.state && ["in state", `${span.from ? "" : "≥ "}${(times[this.frame] - times[span.from]).toFixed(2)} s`],
      pose.max_health && ["health", `${brief(pose.health ?? 0)} of ${brief(pose.max_health)}`],
      pose.state && ["target", sight],
      pose.stunned && ["now", "stunned"],
    ].filter(Boolean);
  }

  drawReasons(actor, frame) {
    const { times } = this.recording, box = byId("reasons");
    const reason = actor.reasons[lastAtMost(actor.reasons, frame, (each) => each.frame)];
    const age = reason ? times[frame] - times[reason.frame] : 0;
    const when = !reason ? "not asked yet" : age ? `asked ${age.toFixed(2)} s earlier` : "asked in this frame";
    byId("asked").replaceChildren(...(actor.role === "enemy" ? ["Why", element("span", "quiet", when)] : []));
    box.classList.toggle("stale", age > 1);
    if (reason === this.reason) return; // Leave it alone, so that it can be selected and copied.
    this.reason = reason;
    box.replaceChildren(...(reason?.words.split("\n") ?? []).map((line) => {
      // The odd parts are what the pattern caught: each verdict, such as [no, gap is 12].
      const parts = line.trim().split(/(\[(?:yes|no)\b[^\]]*\])/).map(
        (part, index) => (index % 2 ? element("span", part[1] === "y" ? "yes" : "no", part) : part),
      );
      const row = element("div", "", ...parts);
      row.style.paddingLeft = `${line.length - line.trimStart().length + 2}ch`;
      return row;
    }));
  }
}
