// The panel about the chosen actor: its numbers, its states and its reasons.

class ChosenPanel {
  constructor(app) {
    this.app = app;
    this.recording = app.recording;
    this.diagrams = []; // The enemy's own brain, and then each that runs inside it.
    this.reasons = new Reasons(app);
    this.menu = byId("actors");
    for (const actor of this.recording.cast) this.menu.add(new Option(actor.name, actor.number));
    this.menu.hidden = !this.recording.cast.length;
    this.menu.onchange = () => app.show(this.recording.actors.get(Number(this.menu.value)));
  }

  draw() {
    const { chosen: actor, frame } = this.app;
    if (!actor || (actor === this.actor && frame === this.frame)) return;
    if (actor !== this.actor) this.menu.value = actor.number; // This is slow in a horde.
    [this.actor, this.frame] = [actor, frame];
    const pose = this.recording.nearestPose(actor, frame), here = pose.frame === frame, came = pose.frame <= frame;
    const state = pose.dead && came ? "dead" : here ? pose.state ?? "target" : came ? "gone" : "not here yet";
    const stays = pose.kind ? staysOf(this.recording, pose) : [];
    byId("state").textContent = state;
    byId("state").style.background = here && pose.state && !pose.dead ? stateColor(state) : COLORS.quiet;
    byId("facts").replaceChildren(...(here ? this.facts(pose, stays[0]) : []).map(
      ([name, value]) => element("div", "", element("dt", "", name), element("dd", "", value)),
    ));
    this.drawDiagrams(here ? stays : stays.slice(0, 1).map(({ brain }) => ({ brain })));
    this.reasons.draw(actor, here);
  }

  drawDiagrams(stays) {
    for (const diagram of this.diagrams.splice(stays.length)) diagram.remove();
    stays.forEach((stay, depth) => {
      this.diagrams[depth] ??= new Diagram(byId("diagrams"));
      this.diagrams[depth].show(stay, depth ? `Inside ${stays[depth - 1].state}` : "");
    });
  }

  facts(pose, stay) {
    const { terrain } = this.app.map;
    const angle = Math.round((pose.facing * (terrain.level.y === "down" ? -360 : 360)) / TAU);
    const target = this.recording.actors.get(pose.target)?.name ?? "it";
    const sight = pose.sees ? `sees ${target}` : pose.remembers ? `remembers ${target}`
      : pose.awareness ? `${Math.round(100 * pose.awareness)}% aware` : "none";
    return [
      ["position", terrain.coordinates(pose.x, pose.y, pose.z).map(brief).join(", ")],
      stay && ["angle", `${angle}°`],
      stay && ["in state", `${Math.max(stay.seconds, 0).toFixed(2)} s`],
      pose.max_health && ["health", `${brief(pose.health)} of ${brief(pose.max_health)}`],
      stay && ["target", sight],
      pose.turned && ["team", pose.team],
      pose.speed_change && ["speed scale", brief(1 + pose.speed_change)],
      pose.attack && ["attack", pose.attack],
      pose.stunned && ["now", "stunned"],
    ].filter(Boolean);
  }
}
