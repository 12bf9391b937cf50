// Which part of the level the map shows, and the dragging, pinching and scrolling that move it.

class Camera {
  /** `moved` is told of each change, and whether it was more than a zoom. `clicked` gets a place in pixels. */
  constructor(canvas, { moved, clicked }) {
    Object.assign(this, { canvas, moved, x: 0, y: 0, scale: 1, fitted: 1, down: 1, box: [0, 0, 1, 1] });
    this.measure();
    const fingers = new Map();
    let travel = 0;
    canvas.addEventListener("pointerdown", (event) => {
      canvas.setPointerCapture(event.pointerId);
      fingers.set(event.pointerId, [event.offsetX, event.offsetY]);
      travel = 0;
    });
    canvas.addEventListener("pointermove", (event) => {
      const from = fingers.get(event.pointerId), to = [event.offsetX, event.offsetY];
      if (!from) return;
      const other = [...fingers.values()].find((finger) => finger !== from);
      fingers.set(event.pointerId, to);
      travel += gap(from, to);
      if (other) this.zoom(gap(to, other) / Math.max(gap(from, other), 1), other);
      else if (travel > 4) this.pan(to[0] - from[0], to[1] - from[1]);
    });
    canvas.addEventListener("pointerup", (event) => {
      if (fingers.delete(event.pointerId) && travel <= 4) clicked([event.offsetX, event.offsetY]);
    });
    canvas.addEventListener("pointercancel", (event) => fingers.delete(event.pointerId));
    canvas.addEventListener("wheel", (event) => {
      event.preventDefault();
      this.zoom(Math.exp(-wheelPixels(event) / 400), [event.offsetX, event.offsetY]);
    }, { passive: false });
  }

  /** The zoom is kept as a multiple of the one that fits, so it means the same in any window. */
  measure() {
    this.size = [this.canvas.clientWidth, this.canvas.clientHeight];
    const [width, height] = this.size.map((pixels) => Math.max(pixels - 40, 40)), [x0, y0, x1, y1] = this.box;
    const fitted = Math.min(width / (x1 - x0), height / (y1 - y0));
    [this.scale, this.fitted] = [(this.scale / this.fitted) * fitted, fitted];
  }

  get isFitted() {
    const [x0, y0, x1, y1] = this.box;
    return this.scale === this.fitted && this.x === (x0 + x1) / 2 && this.y === (y0 + y1) / 2;
  }

  toScreen(x, y) {
    const [width, height] = this.size;
    return [width / 2 + (x - this.x) * this.scale, height / 2 + (y - this.y) * this.scale * this.down];
  }

  toLevel([across, down]) {
    const [width, height] = this.size;
    return [this.x + (across - width / 2) / this.scale, this.y + ((down - height / 2) / this.scale) * this.down];
  }

  /** The least x, least y, greatest x and greatest y that can be seen. */
  get view() {
    const [w, h] = this.size.map((pixels) => pixels / 2 / this.scale);
    return [this.x - w, this.y - h, this.x + w, this.y + h];
  }

  /** Make a context draw in the level's units. */
  enter(context) {
    context.transform(this.scale, 0, 0, this.scale * this.down, ...this.toScreen(0, 0));
  }

  fit(box) {
    [this.box, this.scale] = [box, this.fitted];
    [this.x, this.y] = [(box[0] + box[2]) / 2, (box[1] + box[3]) / 2];
    this.measure();
    this.moved(true);
  }

  /** Center on a place, unless it is well within view already. */
  reveal(x, y) {
    const isInside = (pixels, axis) => pixels > 16 && pixels < this.size[axis] - 16;
    if (!this.toScreen(x, y).every(isInside)) [this.x, this.y] = [x, y];
    this.moved(false);
  }

  pan(across, down) {
    this.x -= across / this.scale;
    this.y -= (down / this.scale) * this.down;
    this.moved(true);
  }

  zoom(factor, about = this.size.map((pixels) => pixels / 2)) {
    const [x, y] = this.toLevel(about);
    this.scale = clamp(this.scale * factor, this.fitted / 8, this.fitted * 4096);
    const [nowX, nowY] = this.toLevel(about);
    this.x += x - nowX;
    this.y += y - nowY;
    this.moved(false);
  }
}

const gap = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);
const wheelPixels = (event) => clamp(event.deltaY * (event.deltaMode ? 33 : 1), -200, 200);
