// A mesh level, seen from above and cut away to one floor at a time.

const GROUND_LOW = [36, 43, 68], GROUND_HIGH = [88, 102, 142], BRINK = [15, 17, 28];

class Floors {
  /** `slabs` has five numbers for each: its first column and row, its size in cells, and its height. */
  constructor({ origin, cell, size, step, cuts, slabs }) {
    Object.assign(this, { origin, cell, size, step, cuts, slabs });
    this.shown = cuts.length - 1;
    this.grids = new Map();
    this.pictures = new Map();
  }

  get box() {
    return [...this.origin, ...this.origin.map((n, axis) => n + this.size[axis] * this.cell)];
  }

  /** For each cell, the height of the top ground that is under one cut, or NaN. */
  heights(floor) {
    if (!this.grids.has(floor)) {
      const { slabs, size: [cols, rows] } = this, grid = new Float32Array(cols * rows).fill(NaN);
      for (let i = 0; i < slabs.length && slabs[i + 4] <= this.cuts[floor]; i += 5) {
        const [col, row, wide, deep, z] = slabs.slice(i, i + 5);
        for (let line = row; line < Math.min(row + deep, rows); line++) {
          grid.fill(z, line * cols + col, line * cols + col + wide);
        }
      }
      this.grids.set(floor, grid);
    }
    return this.grids.get(floor);
  }

  heightAt(x, y, floor = this.shown) {
    const [col, row] = [x, y].map((n, axis) => Math.floor((n - this.origin[axis]) / this.cell));
    const isOn = col >= 0 && col < this.size[0] && row >= 0 && row < this.size[1];
    return isOn ? this.heights(floor)[row * this.size[0] + col] : NaN;
  }

  /** Whether someone is under a floor's cut, with none of its ground over them. */
  shows({ x, y, z }, floor = this.shown) {
    const isUnder = floor === this.cuts.length - 1 || z <= this.cuts[floor];
    return isUnder && !(this.heightAt(x, y, floor) > z + 1.5 * this.step);
  }

  /** The floor to see someone on. It stays with the present one for as long as that will do. */
  floorOf(pose) {
    return this.shows(pose) ? this.shown : Math.max(this.cuts.findLastIndex((_, n) => this.shows(pose, n)), 0);
  }

  /** A pixel for each cell. The higher, the lighter, and the edge of a ledge or a wall is dark. */
  picture() {
    if (!this.pictures.has(this.shown)) {
      const [cols, rows] = this.size, grid = this.heights(this.shown), image = new ImageData(cols, rows);
      const low = this.slabs[4], span = this.slabs.at(-1) - low || 1, brink = 4 * this.cell + this.step;
      grid.forEach((z, at) => {
        if (Number.isNaN(z)) return;
        const isBrink = Math.abs(grid[at + 1] - z) > brink || Math.abs(grid[at + cols] - z) > brink;
        for (let part = 0; part < 3; part++) {
          const shade = GROUND_LOW[part] + ((GROUND_HIGH[part] - GROUND_LOW[part]) * (z - low)) / span;
          image.data[4 * at + part] = isBrink ? BRINK[part] : shade;
        }
        image.data[4 * at + 3] = 255;
      });
      const canvas = Object.assign(document.createElement("canvas"), { width: cols, height: rows });
      canvas.getContext("2d").putImageData(image, 0, 0);
      this.pictures.set(this.shown, canvas);
    }
    return this.pictures.get(this.shown);
  }

  paint(context, blocks) {
    const [x0, y0, x1, y1] = this.box;
    context.imageSmoothingEnabled = false;
    context.drawImage(this.picture(), x0, y0, x1 - x0, y1 - y0);
    for (const [left, low, z0, right, high, z1, layers, isDoor] of blocks) {
      const isCovered = this.heightAt((left + right) / 2, (low + high) / 2) >= z1 - this.step / 2;
      if (z0 > this.cuts[this.shown] || isCovered) continue;
      context.fillStyle = isDoor ? DOOR_COLOR : MATERIALS.findLast(([mask]) => mask & layers)?.[1];
      context.fillRect(left, low, right - left, high - low);
    }
  }

  /** About how far a level ray gets from a pose: to ground that is over its head, or to none. */
  ray({ x, y, z }, dx, dy, limit) {
    const stride = Math.max(this.cell, limit / 400);
    for (let run = stride; run < limit; run += stride) {
      if (!(this.heightAt(x + dx * run, y + dy * run) <= z + 3 * this.step)) return run;
    }
    return limit;
  }
}
