/** Fingers, the mouse and the keyboard on the map. */

/** @import {Camera, Point} from "./camera.js" */

/**
 * Each is given a point of the picture.
 * @typedef {object} Gestures
 * @property {(at: Point) => void} tap
 * @property {(at: Point) => void} hold A long press, a right click or the I key.
 * @property {(at: Point | null) => void} hover
 */

/** How far a tap may slip before it is a drag, in pixels. */
const SLIP = 8;
const HOLD_MS = 500;
const KEY_STEP = 40;
export const ZOOM_STEP = 1.5;

/** @type {(event: MouseEvent) => Point} */
const pointOf = (event) => ({ x: event.clientX, y: event.clientY });

/** @type {(a: Point, b: Point) => number} */
export const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

/** @type {(window: HTMLElement, camera: Camera, gestures: Gestures) => void} */
export function listen(window, camera, gestures) {
  followPointers(window, camera, gestures);
  followKeys(window, camera, gestures);
  window.addEventListener(
    "wheel",
    (event) => {
      event.preventDefault();
      // A pinch on a touchpad arrives as small turns of the wheel, with Ctrl.
      const turn = Math.max(-100, Math.min(100, event.deltaY * (event.ctrlKey ? 5 : 1)));
      camera.zoom(Math.exp(-turn / 400), camera.under(pointOf(event)));
    },
    { passive: false },
  );
}

/** @type {typeof listen} */
function followPointers(window, camera, { tap, hold, hover }) {
  /** @type {Map<number, Point>} */
  const fingers = new Map();
  let tapping = false;
  let holding = 0;
  const giveUpTap = () => {
    tapping = false;
    clearTimeout(holding);
  };

  window.addEventListener("pointerdown", (event) => {
    const at = pointOf(event);
    giveUpTap();
    if (event.button === 2) hold(camera.under(at));
    if (event.button) return;
    window.setPointerCapture(event.pointerId);
    fingers.set(event.pointerId, at);
    if (fingers.size > 1) return;
    tapping = true;
    if (event.pointerType === "mouse") return;
    holding = setTimeout(() => {
      giveUpTap();
      hold(camera.under(at));
    }, HOLD_MS);
  });

  window.addEventListener("pointermove", (event) => {
    const [was, at] = [fingers.get(event.pointerId), pointOf(event)];
    if (!was) return hover(camera.under(at));
    if (tapping && distance(was, at) < SLIP) return;
    giveUpTap();
    fingers.set(event.pointerId, at);
    const other = [...fingers.values()].find((finger) => finger !== at);
    if (other) {
      const between = camera.under({ x: (was.x + other.x) / 2, y: (was.y + other.y) / 2 });
      camera.zoom(distance(at, other) / (distance(was, other) || 1), between);
    }
    camera.drag((at.x - was.x) / fingers.size, (at.y - was.y) / fingers.size);
  });

  // Acting on the click, and not on the lifted finger, keeps it from landing on what the tap opens.
  window.addEventListener("click", (event) => {
    if (tapping) tap(camera.under(pointOf(event)));
    giveUpTap();
  });

  for (const type of /** @type {const} */ (["pointerup", "pointercancel"])) {
    window.addEventListener(type, (event) => {
      fingers.delete(event.pointerId);
      clearTimeout(holding);
    });
  }
  window.addEventListener("pointerleave", () => hover(null));
  window.addEventListener("contextmenu", (event) => event.preventDefault());
}

/** @type {typeof listen} */
function followKeys(window, camera, { tap, hold, hover }) {
  /** @type {Record<string, () => void>} */
  const keys = {
    ArrowLeft: () => camera.drag(KEY_STEP, 0),
    ArrowRight: () => camera.drag(-KEY_STEP, 0),
    ArrowUp: () => camera.drag(0, KEY_STEP),
    ArrowDown: () => camera.drag(0, -KEY_STEP),
    "+": () => camera.zoom(ZOOM_STEP),
    "=": () => camera.zoom(ZOOM_STEP),
    "-": () => camera.zoom(1 / ZOOM_STEP),
    0: () => camera.showAll(),
    Enter: () => tap(camera.centre),
    i: () => hold(camera.centre),
  };
  window.addEventListener("keydown", (event) => {
    const act = keys[event.key];
    if (!act || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    act();
    hover(camera.centre);
  });
}
