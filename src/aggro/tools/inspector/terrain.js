// The level as it is in one frame: its cells, how they look, and how far a ray gets among them.

// Each layer's bit and color. Later ones are painted over earlier ones.
const MATERIALS = [
  [128 | 256 | 512 | 1024, "#be88ff40"], [2, "#2c6296"], [64, "#b23c4c"], [32, "#b08a4a88"],
  [16, "#b08a4a"], [4, "#4c9a6a88"], [8, "#8a6a44"], [1, "#414a6b"],
];
const ONE_WAY = 16, DOOR_COLOR = "#ffcd82";

class Terrain {
  constructor(entries) {
    this.entries = entries;
    this.applied = -1; // The index of the last entry that is in the grid.
  }

  seek(frame) {
    const wanted = Math.max(0, lastAtMost(this.entries, frame, (entry) => entry.frame));
    let whole = wanted;
    while (this.entries[whole].type !== "level") whole--;
    if (wanted < this.applied || whole > this.applied) this.restart(whole);
    while (this.applied < wanted) this.apply(this.entries[++this.applied]);
  }

  /** Make an empty grid with room for a whole level and all the edits that follow it. */
  restart(whole) {
    this.level = this.entries[whole];
    let box = null;
    for (let i = whole; i === whole || this.entries[i]?.type === "edit"; i++) {
      const [col, row, cols, rows] = this.entries[i].window;
      if (cols && rows) box = around(box, [col, row, col + cols, row + rows]);
    }
    [this.col0, this.row0] = box ??= [0, 0, 0, 0];
    [this.cols, this.rows] = [box[2] - box[0], box[3] - box[1]];
    this.full = new Uint16Array(this.cols * this.rows);
    this.pieces = new Map();
    this.doors = new Map();
    if (this.floors?.slabs !== this.level.floors?.slabs) this.floors = this.level.floors && new Floors(this.level.floors);
    this.applied = whole - 1;
  }

  apply({ window: [col, row, cols, rows], runs, pieces, doors = [], blocks = [] }) {
    this.blocks = blocks;
    for (const door of doors) this.doors.set(String(door.slice(0, 4)), door);
    const cell = (n) => (row + Math.floor(n / cols) - this.row0) * this.cols + col + (n % cols) - this.col0;
    for (let run = 0, n = 0; run < runs.length; run += 2) {
      for (const end = Math.min(n + runs[run + 1], cols * rows); n < end; n++) {
        this.full[cell(n)] = runs[run];
        if (this.pieces.size) this.pieces.delete(cell(n));
      }
    }
    for (const [n, layers, ...outline] of pieces) {
      this.pieces.set(cell(n), [...(this.pieces.get(cell(n)) ?? []), { layers, outline }]);
    }
  }

  /** Its edges, or else the box round its cells, or null if it has neither. */
  get box() {
    const cells = [this.col0, this.row0, this.col0 + this.cols, this.row0 + this.rows];
    return this.level.edges ?? this.floors?.box ?? (this.cols ? cells.map((n) => n * this.level.tile) : null);
  }

  /** A place as the game would write it. */
  coordinates(x, y, z) {
    return this.level.y === "height" ? [x, z, y] : [x, y, ...(z ? [z] : [])];
  }

  /** Paint what is within `view`. The context is in the level's units, and `pixel` is one's size. */
  paint(context, view, pixel) {
    if (this.floors) return this.floors.paint(context, this.blocks);
    const { tile, edges } = this.level, [x0, y0, x1, y1] = edges ?? view;
    context.fillStyle = "#171b2d";
    context.fillRect(x0, y0, x1 - x0, y1 - y0);
    if (tile > 9 * pixel) this.paintGrid(context, view, pixel);
    for (const [mask, color] of MATERIALS) {
      const solids = new Path2D(), lines = new Path2D();
      this.traceCells(solids, mask, view, Math.max(1, Math.floor(pixel / tile)));
      for (const pieces of this.pieces.values()) {
        for (const { layers, outline } of pieces) {
          if (layers & mask) trace(outline.length > 4 ? solids : lines, outline);
        }
      }
      context.fillStyle = context.strokeStyle = color;
      context.lineWidth = 2.5 * pixel;
      context.fill(solids);
      context.stroke(lines);
    }
    this.paintDoors(context, pixel);
  }

  /** One that is shut is filled, and one that is open is only a frame. */
  paintDoors(context, pixel) {
    Object.assign(context, { fillStyle: DOOR_COLOR, strokeStyle: `${DOOR_COLOR}90`, lineWidth: 1.5 * pixel });
    for (const [x, y, width, height, isOpen] of this.doors.values()) {
      context[isOpen ? "strokeRect" : "fillRect"](x, y, width, height);
    }
  }

  isShutDoorAt(x, y) {
    const slack = this.level.tile / 100, within = (n, low, length) => n > low - slack && n < low + length + slack;
    return [...this.doors.values()].some(([x0, y0, w, h, isOpen]) => !isOpen && within(x, x0, w) && within(y, y0, h));
  }

  paintGrid(context, view, pixel) {
    const { tile, edges } = this.level;
    const [x0, y0, x1, y1] = edges ? view.map((n, i) => clamp(n, edges[i % 2], edges[(i % 2) + 2])) : view;
    context.fillStyle = "#ffffff08";
    for (let x = Math.ceil(x0 / tile) * tile; x < x1; x += tile) context.fillRect(x, y0, pixel, y1 - y0);
    for (let y = Math.ceil(y0 / tile) * tile; y < y1; y += tile) context.fillRect(x0, y, x1 - x0, pixel);
  }

  /** Add a rect for each run of full cells. It looks only at every `stride`th, when they are tiny. */
  traceCells(path, mask, view, stride) {
    const { tile, y } = this.level;
    const [left, right] = [0, 2].map((i) => clamp(Math.floor(view[i] / tile) + i / 2 - this.col0, 0, this.cols));
    const [low, high] = [1, 3].map((i) => clamp(Math.floor(view[i] / tile) + (i - 1) / 2 - this.row0, 0, this.rows));
    const depth = mask === ONE_WAY ? 0.3 : stride, sink = mask === ONE_WAY && y !== "down" ? 0.7 : 0;
    for (let row = low; row < high; row += stride) {
      for (let col = left; col < right; col += stride) {
        const start = col;
        while (col < right && this.full[row * this.cols + col] & mask) col += stride;
        if (col === start) continue;
        path.rect((start + this.col0) * tile, (row + sink + this.row0) * tile, (col - start) * tile, depth * tile);
      }
    }
  }

  /** How far a ray gets. As in the game, a full cell that it starts in doesn't stop it. */
  ray(x, y, dx, dy, limit, mask) {
    const tile = this.level.tile;
    let col = Math.floor(x / tile), row = Math.floor(y / tile), inside = true;
    for (let run = 0, steps = 0; run < limit && steps < 8192 && this.cols; steps++) {
      const across = col - this.col0, down = row - this.row0;
      const stored = across >= 0 && across < this.cols && down >= 0 && down < this.rows;
      const index = stored ? down * this.cols + across : -1;
      const blocked = stored && this.full[index] & mask;
      if (blocked && !inside) return run;
      inside &&= blocked;
      let nearest = Infinity;
      for (const { layers, outline } of this.pieces.get(index) ?? []) {
        if (layers & mask) nearest = Math.min(nearest, crossing(outline, x, y, dx, dy));
      }
      if (nearest < Infinity) return Math.min(nearest, limit);
      const toCol = dx ? ((col + (dx > 0)) * tile - x) / dx : Infinity;
      const toRow = dy ? ((row + (dy > 0)) * tile - y) / dy : Infinity;
      run = Math.min(toCol, toRow);
      if (toCol < toRow) col += Math.sign(dx);
      else row += Math.sign(dy);
    }
    return limit;
  }
}

/** The box round two boxes, of which the first may be null. */
function around(a, b) {
  return b.map((n, i) => (i < 2 ? Math.min : Math.max)(n, a?.[i] ?? n));
}

/** Add a line through x, y, x, y... to a path. */
function trace(path, outline) {
  path.moveTo(outline[0], outline[1]);
  for (let i = 2; i < outline.length; i += 2) path.lineTo(outline[i], outline[i + 1]);
}

/** How far along a ray it first meets an outline, or Infinity. */
function crossing(outline, x, y, dx, dy) {
  let nearest = Infinity;
  for (let i = 0; i < outline.length; i += 2) {
    const ax = outline[i] - x, ay = outline[i + 1] - y, next = (i + 2) % outline.length;
    const ex = outline[next] - outline[i], ey = outline[next + 1] - outline[i + 1];
    const slant = dx * ey - dy * ex;
    const run = (ax * ey - ay * ex) / slant, along = (ax * dy - ay * dx) / slant;
    if (run > 0 && along >= 0 && along <= 1) nearest = Math.min(nearest, run);
  }
  return nearest;
}
