// A brain's states round an oval, with the live one lit, the way it came in and its ways out.

// It is drawn at its true size, and never shrunk to fit, so that its text can be read.
const NODE_HEIGHT = 22, DIAGRAM_WIDTH = 370, LONGEST_LABEL = 16;

function shape(tag, attributes, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

class Diagram {
  constructor(parent) {
    this.caption = element("figcaption", "quiet");
    this.svg = shape("svg", { role: "img", width: DIAGRAM_WIDTH });
    this.figure = parent.appendChild(element("figure", "diagram", this.caption, this.svg));
    this.nodes = new Map(); // By state. That of null stands for any state.
    this.edges = [];
  }

  remove() {
    this.figure.remove();
  }

  show({ brain, state, previous }, caption) {
    const key = JSON.stringify([brain.number, state, previous, caption]);
    if (key === this.key) return;
    if (brain !== this.brain) this.build(brain);
    [this.key, this.brain] = [key, brain];
    this.caption.textContent = caption;
    this.svg.ariaLabel = `The states ${brain.states.join(", ")}. ${state === undefined ? "" : `It is in ${state}.`}`;
    for (const [name, node] of this.nodes) node.group.classList.toggle("live", name === state);
    const direct = this.edges.some(({ from, to }) => from === previous && to === state);
    for (const { from, to, group } of this.edges) {
      const open = this.nodes.has(state) && (from === state || (from === null && to !== state));
      const taken = previous !== undefined && to === state && from === (direct ? previous : null);
      group.setAttribute("class", taken ? "edge taken" : open ? "edge open" : "edge");
      if (open || taken) this.arrows.append(group); // Over the faint ones.
    }
  }

  build(brain) {
    this.nodes.clear();
    this.edges = [];
    this.svg.replaceChildren();
    const names = [...brain.states, ...(brain.transitions.some(([from]) => from === null) ? [null] : [])];
    const height = names.length < 3 ? 64 : Math.max(126, 50 + 50 * Math.floor(names.length / 2));
    this.svg.setAttribute("height", height);
    this.svg.append((this.arrows = shape("g", {})));
    names.forEach((name, index) => this.addNode(name, ...spot(index, names.length, height)));
    const pairs = new Map();
    for (const [from, to, when] of brain.transitions) {
      const pair = JSON.stringify([from, to]);
      pairs.set(pair, [...(pairs.get(pair) ?? []), when]);
    }
    for (const [pair, whens] of pairs) this.addEdge(...JSON.parse(pair), whens.join("\nor "));
  }

  addNode(name, spotX, y) {
    const whole = name ?? "any state", letters = [...whole];
    const label = letters.length > LONGEST_LABEL ? `${letters.slice(0, LONGEST_LABEL - 1).join("")}…` : whole;
    const text = shape("text", { y }, label);
    const group = shape("g", { class: name === null ? "node any" : "node" }, shape("title", {}, whole), text);
    this.svg.append(group);
    const width = 1.1 * text.getComputedTextLength() + 18;
    const x = clamp(spotX, width / 2 + 4, DIAGRAM_WIDTH - width / 2 - 4);
    text.setAttribute("x", x);
    text.before(shape("rect", { x: x - width / 2, y: y - NODE_HEIGHT / 2, width, height: NODE_HEIGHT, rx: 11 }));
    if (name !== null) group.style.setProperty("--color", stateColor(name));
    this.nodes.set(name, { x, y, width, group });
  }

  addEdge(from, to, when) {
    const a = this.nodes.get(from), b = this.nodes.get(to);
    const points = a === b ? loop(a) : bow(a, b), [via, end] = points.slice(-2);
    const d = `M${points[0]} ${a === b ? "C" : "Q"}${points.slice(1).join(" ")}`;
    const angle = (Math.atan2(end[1] - via[1], end[0] - via[0]) * 360) / TAU;
    const group = shape(
      "g", {}, shape("title", {}, `${from ?? "any state"} → ${to}: ${when}`),
      shape("path", { class: "reach", d }), shape("path", { class: "shaft", d }),
      shape("path", { class: "tip", d: "M1 0L-7 3.5V-3.5Z", transform: `translate(${end}) rotate(${angle})` }),
    );
    this.arrows.append(group);
    this.edges.push({ from, to, group });
  }
}

/** The points of a curve between two nodes. It bends to its own left, so there and back don't overlap. */
function bow(a, b) {
  const length = Math.hypot(b.x - a.x, b.y - a.y), bend = (length < 90 ? 7 : 16) / length;
  const via = [(a.x + b.x) / 2 + (b.y - a.y) * bend, (a.y + b.y) / 2 - (b.x - a.x) * bend];
  return [rim(a, via), via, rim(b, via)];
}

/** The points of a curve that leaves the top of a node and comes back to it. */
function loop({ x, y }) {
  const top = y - NODE_HEIGHT / 2 - 1;
  return [[x - 8, top], [x - 22, top - 26], [x + 22, top - 26], [x + 8, top]];
}

/** Where a node goes: down the right side of an oval and back up its left, evenly in height. */
function spot(index, count, height) {
  if (count < 3) return [(DIAGRAM_WIDTH * (index + 0.5)) / count, height - 24];
  const levels = Math.floor(count / 2), level = Math.min(index, count - index);
  const alone = index === 0 || 2 * index === count, share = level / levels;
  const out = alone ? 0 : 0.3 + 0.7 * Math.sin((Math.PI * level) / (count / 2));
  return [DIAGRAM_WIDTH / 2 + (index <= levels ? 1 : -1) * out * 135, 34 + share * (height - 50)];
}

/** The point just outside a node, on the way from its center to another point. */
function rim({ x, y, width }, [toX, toY]) {
  const share = Math.min((width / 2 + 2) / Math.abs(toX - x), (NODE_HEIGHT / 2 + 3) / Math.abs(toY - y), 1);
  return [x + (toX - x) * share, y + (toY - y) * share];
}
