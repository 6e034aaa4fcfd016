/** Which part of the picture is in the window, and how large. */

/** @typedef {{x: number, y: number}} Point */

const CLOSEST = 1.5;

/** @type {(value: number, least: number, most: number) => number} */
const clamp = (value, least, most) => Math.min(Math.max(value, least), most);

/** @param {Point[]} points */
function bounds(points) {
  const [across, down] = [points.map(({ x }) => x), points.map(({ y }) => y)];
  const [left, right] = [Math.min(...across), Math.max(...across)];
  return { left, right, top: Math.min(...down), bottom: Math.max(...down) };
}

export class Camera {
  /** The point of the picture that is in the middle of the window. */
  centre = { x: 0, y: 0 };
  /** Pixels of the screen to one of the picture. */
  scale = 0;
  #size = { width: 1, height: 1 };
  #window;
  #sheet;

  /**
   * @param {HTMLElement} window
   * @param {HTMLElement} sheet What is moved behind the window.
   */
  constructor(window, sheet) {
    this.#window = window;
    this.#sheet = sheet;
    new ResizeObserver(() => this.#look(this.centre, this.scale)).observe(window);
  }

  /** @param {{width: number, height: number}} size */
  resize(size) {
    this.#size = size;
    this.#sheet.style.width = `${size.width}px`;
    this.#sheet.style.height = `${size.height}px`;
  }

  /**
   * The point of the picture under a point of the screen.
   * @param {Point} screen
   */
  under(screen) {
    // While it glides, the sheet is not yet where `centre` says.
    const { left, top, width } = this.#sheet.getBoundingClientRect();
    const scale = width / this.#size.width;
    return { x: (screen.x - left) / scale, y: (screen.y - top) / scale };
  }

  /** @type {(right: number, down: number) => void} */
  drag(right, down) {
    const { centre, scale } = this;
    this.#look({ x: centre.x - right / scale, y: centre.y - down / scale }, scale);
  }

  /**
   * @param {number} factor
   * @param {Point} [about] The point of the picture that stays put.
   */
  zoom(factor, about) {
    const scale = clamp(this.scale * factor, this.#farthest, CLOSEST);
    const { x, y } = about ?? this.centre;
    const kept = this.scale / scale;
    const centre = { x: x + (this.centre.x - x) * kept, y: y + (this.centre.y - y) * kept };
    this.#look(centre, scale, !about);
  }

  showAll() {
    this.#look(this.centre, 0, true);
  }

  /**
   * Bring points into the window, moving no more than it must. Those that come first matter most.
   * @param {Point[]} points
   * @param {number} margin Room around each, in the picture's pixels.
   * @param {number} useful The smallest scale at which they are still of use.
   * @param {number} covered How much of the window's top is hidden.
   */
  frame(points, margin, useful, covered) {
    const clientWidth = this.#window.clientWidth;
    const clientHeight = this.#window.clientHeight - covered;
    const opening = !this.scale;
    // The picture's whole width is worth a little of that.
    const whole = clientWidth / this.#size.width;
    const least = whole > useful * 0.8 ? Math.min(whole, useful) : useful;
    const [first = { x: this.#size.width / 2, y: this.#size.height / 2 }] = points;
    const shown = [first];
    for (const point of points) {
      if (this.fitting([...shown, point], margin, covered) >= least) shown.push(point);
    }
    const { left, right, top, bottom } = bounds(shown);
    const scale = clamp(this.scale, least, Math.max(least, this.fitting(shown, margin, covered)));
    const [reachX, reachY] = [clientWidth / 2 / scale - margin, clientHeight / 2 / scale - margin];
    const shift = covered / 2 / scale;
    const [x, y] = [this.centre.x, this.centre.y + shift];
    const middle = { x: (left + right) / 2, y: (top + bottom) / 2 - shift };
    // What is partly in sight is only nudged, so that the next tap lands where it was aimed.
    const near =
      Math.abs(middle.x - x) <= reachX + margin &&
      Math.abs(middle.y + shift - y) <= reachY + margin;
    const nudged = {
      x: clamp(x, right - reachX, left + reachX),
      y: clamp(y, bottom - reachY, top + reachY) - shift,
    };
    this.#look(near && !opening ? nudged : middle, scale, !opening);
  }

  /**
   * The largest scale at which all of some points are in the window.
   * @type {(points: Point[], margin: number, covered: number) => number}
   */
  fitting(points, margin, covered) {
    const { left, right, top, bottom } = bounds(points);
    return Math.min(
      this.#window.clientWidth / (right - left + 2 * margin),
      (this.#window.clientHeight - covered) / (bottom - top + 2 * margin),
    );
  }

  get #farthest() {
    const { clientWidth, clientHeight } = this.#window;
    return Math.min(clientWidth / this.#size.width, clientHeight / this.#size.height);
  }

  /**
   * @param {Point} centre
   * @param {number} scale
   */
  #look(centre, scale, gliding = false) {
    const { clientWidth, clientHeight } = this.#window;
    if (!clientWidth || !clientHeight) return;
    this.scale = clamp(scale, this.#farthest, CLOSEST);
    /** @type {(at: number, seen: number, whole: number) => number} */
    const within = (at, seen, whole) => {
      const half = Math.min(seen / this.scale, whole) / 2;
      return clamp(at, half, whole - half);
    };
    this.centre = {
      x: within(centre.x, clientWidth, this.#size.width),
      y: within(centre.y, clientHeight, this.#size.height),
    };
    const left = clientWidth / 2 - this.centre.x * this.scale;
    const top = clientHeight / 2 - this.centre.y * this.scale;
    this.#sheet.classList.toggle("gliding", gliding);
    this.#sheet.style.transform = `translate(${left}px, ${top}px) scale(${this.scale})`;
  }
}
