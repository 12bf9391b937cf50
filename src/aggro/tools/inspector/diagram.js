// A kind's states round an oval, with the live one lit, the way it came in and its ways out.

const NODE_HEIGHT = 22, DIAGRAM_WIDTH = 400, LONGEST_LABEL = 16;

function shape(tag, attributes, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

class Diagram {
  constructor(svg) {
    this.svg = svg;
    this.nodes = new Map(); // By state. That of null stands for any state.
    this.edges = [];
  }

  show(kind, state, previous) {
    const key = JSON.stringify([kind?.number, state, previous]);
    if (key === this.key) return;
    if (kind !== this.kind) this.build(kind);
    [this.key, this.kind] = [key, kind];
    for (const [name, node] of this.nodes) node.group.classList.toggle("live", name === state);
    const direct = this.edges.some(({ from, to }) => from === previous && to === state);
    for (const { from, to, group } of this.edges) {
      const open = this.nodes.has(state) && (from === state || (from === null && to !== state));
      const taken = previous !== undefined && to === state && from === (direct ? previous : null);
      group.setAttribute("class", taken ? "edge taken" : open ? "edge open" : "edge");
      if (open || taken) this.arrows.append(group); // Over the faint ones.
    }
  }

  build(kind) {
    this.nodes.clear();
    this.edges = [];
    this.svg.replaceChildren();
    if (!kind) return;
    const names = [...kind.states, ...(kind.transitions.some(([from]) => from === null) ? [null] : [])];
    const height = names.length < 3 ? 76 : Math.max(130, 46 + 54 * Math.floor(names.length / 2));
    this.svg.setAttribute("viewBox", `0 0 ${DIAGRAM_WIDTH} ${height}`);
    this.svg.append((this.arrows = shape("g", {})));
    names.forEach((name, index) => this.addNode(name, ...spot(index, names.length, height)));
    const pairs = new Map();
    for (const [from, to, when] of kind.transitions) {
      const pair = JSON.stringify([from, to]);
      pairs.set(pair, [...(pairs.get(pair) ?? []), when]);
    }
    for (const [pair, whens] of pairs) this.addEdge(...JSON.parse(pair), whens.join("\nor "));
  }

  addNode(name, x, y) {
    const whole = name ?? "any state", letters = [...whole];
    const label = letters.length > LONGEST_LABEL ? `${letters.slice(0, LONGEST_LABEL - 1).join("")}…` : whole;
    const text = shape("text", { x, y }, label);
    const group = shape("g", { class: name === null ? "node any" : "node" }, shape("title", {}, whole), text);
    this.svg.append(group);
    const width = 1.1 * text.getComputedTextLength() + 18;
    text.before(shape("rect", { x: x - width / 2, y: y - NODE_HEIGHT / 2, width, height: NODE_HEIGHT, rx: 11 }));
    if (name !== null) group.style.setProperty("--color", stateColor(name));
    this.nodes.set(name, { x, y, width, group });
  }

  addEdge(from, to, when) {
    const a = this.nodes.get(from), b = this.nodes.get(to);
    // Each bends to its own left, so that there and back don't overlap.
    const length = Math.hypot(b.x - a.x, b.y - a.y), bend = length < 90 ? 7 / length : 16 / length;
    const via = length ? [(a.x + b.x) / 2 + (b.y - a.y) * bend, (a.y + b.y) / 2 - (b.x - a.x) * bend] : [a.x, a.y - 40];
    const start = length ? rim(a, via) : [a.x - 9, a.y - 12], end = length ? rim(b, via) : [a.x + 9, a.y - 12];
    const d = `M${start} Q${via} ${end}`, angle = (Math.atan2(end[1] - via[1], end[0] - via[0]) * 360) / TAU;
    const group = shape(
      "g", {}, shape("title", {}, `${from ?? "any state"} → ${to}: ${when}`),
      shape("path", { class: "reach", d }), shape("path", { class: "shaft", d }),
      shape("path", { class: "tip", d: "M1 0L-7 3.5V-3.5Z", transform: `translate(${end}) rotate(${angle})` }),
    );
    this.arrows.append(group);
    this.edges.push({ from, to, group });
  }
}

/** Where a node goes: down the right side of an oval and back up its left, evenly in height. */
function spot(index, count, height) {
  if (count < 3) return [(DIAGRAM_WIDTH * (index + 0.5)) / count, height / 2];
  const levels = Math.floor(count / 2), level = Math.min(index, count - index);
  const alone = index === 0 || 2 * index === count, share = level / levels;
  const out = alone ? 0 : 0.3 + 0.7 * Math.sin((Math.PI * level) / (count / 2));
  return [DIAGRAM_WIDTH / 2 + (index <= levels ? 1 : -1) * out * 142, 30 + share * (height - 46)];
}

/** The point just outside a node, on the way from its center to another point. */
function rim({ x, y, width }, [toX, toY]) {
  const share = Math.min((width / 2 + 2) / Math.abs(toX - x), (NODE_HEIGHT / 2 + 3) / Math.abs(toY - y), 1);
  return [x + (toX - x) * share, y + (toY - y) * share];
}
