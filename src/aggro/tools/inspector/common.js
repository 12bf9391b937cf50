// Small things that every part of the page uses. All words reach the page as text, never as HTML.

const COLORS = {
  night: "#0d0f1a", panel: "#151929", line: "#2a3049", text: "#e6ebf7", quiet: "#939db8",
  accent: "#5cdcf0", calm: "#ffe26e", wary: "#ff9840", alarmed: "#ff4050", path: "#60e294",
  route: "#707ea8", target: "#f4f7ff", fixture: "#f0be5a",
};
const FONT = '11px system-ui, "Segoe UI", Roboto, "Liberation Sans", sans-serif';
const TAU = 2 * Math.PI;

const byId = (id) => document.getElementById(id);
const clamp = (value, least, most) => Math.max(least, Math.min(value, most));
const plural = (count, one, many = `${one}s`) =>
  `${count.toLocaleString("en")} ${count === 1 ? one : many}`;
const brief = (number) => String(Number(number.toFixed(Math.abs(number) < 100 ? 2 : 1)));

function element(tag, className = "", ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

/** Make a button a switch, and tell `changed` each time that it is pressed. */
function toggle(button, on, changed) {
  button.ariaPressed = on;
  button.addEventListener("click", () => {
    button.ariaPressed = button.ariaPressed !== "true";
    changed(button.ariaPressed === "true");
  });
  return button;
}

/** The index of the last item whose key is at most `value`, or -1. The items are in order. */
function lastAtMost(items, value, key = (item) => item) {
  let low = 0, high = items.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (key(items[middle]) <= value) low = middle + 1;
    else high = middle;
  }
  return low - 1;
}

function clock(seconds, digits = 2) {
  const scale = 10 ** digits, ticks = Math.round(seconds * scale);
  const rest = ((ticks % (60 * scale)) / scale).toFixed(digits);
  return `${Math.floor(ticks / (60 * scale))}:${rest.padStart(digits ? digits + 3 : 2, "0")}`;
}

/** Size a canvas to the screen's own pixels, clear it, and return its context in CSS pixels. */
function freshContext(canvas, width = canvas.clientWidth, height = canvas.clientHeight) {
  const [across, down] = [width, height].map((n) => Math.max(1, Math.round(n * devicePixelRatio)));
  if (canvas.width !== across || canvas.height !== down) {
    [canvas.width, canvas.height] = [across, down];
  }
  const context = canvas.getContext("2d");
  context.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
  context.clearRect(0, 0, width + 1, height + 1);
  context.font = FONT;
  return context;
}

// The built-in states run from cool to hot. Any other name takes the next spare color.
const STATE_COLORS = new Map(Object.entries({
  idle: "#8591b3", patrol: "#6896ff", wander: "#4fc3b0", roam: "#4fc3b0", return: "#be88ff",
  investigate: "#ffd65c", search: "#c5d96a", chase: "#ff9840", attack: "#ff5460", dead: "#5b627a",
}));
const SPARE_COLORS = ["#f58ad0", "#60e294", "#7fd0ff", "#e8b98a", "#a5a0ff", "#ff8f7a", "#d9e8a0"];

function stateColor(name) {
  if (!STATE_COLORS.has(name)) {
    STATE_COLORS.set(name, SPARE_COLORS[STATE_COLORS.size % SPARE_COLORS.length]);
  }
  return STATE_COLORS.get(name);
}
