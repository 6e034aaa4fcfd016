/** The picture, and the spaces or hexes that are laid over it. */

import { Camera } from "./camera.js";
import { one } from "./dom.js";
import { distance } from "./gestures.js";

/** @import {Point} from "./camera.js" */
/** @typedef {Point & {place: string, name: string, radius: number, mark: SVGElement}} Area */
/** @typedef {"faint" | "lit" | "target" | "chosen"} Light */

/** The least distance between neighbours on the screen, at which a thumb can tell them apart. */
const THUMB = 40;
/** The least scale at which the names of spaces can be read. A hex has a larger one. */
const LEGIBLE = 0.42;
/** How much of the least scale is kept, to show a long route whole. */
const FOR_A_ROUTE = 0.6;

export const mapWindow = one("#window", HTMLElement);
export const camera = new Camera(mapWindow, one("#sheet", HTMLElement));

const picture = one("#picture", HTMLImageElement);
const overlay = one("#areas", SVGSVGElement);
const caption = one("#caption", HTMLElement);
camera.resize(overlay.viewBox.baseVal);

/** @type {Area[]} */
const areas = [...overlay.querySelectorAll("g")]
  .filter((mark) => mark.matches(".area"))
  .map((mark) => {
    const { place = "", name = "", x, y, radius } = mark.dataset;
    return { place, name, x: Number(x), y: Number(y), radius: Number(radius), mark };
  });
const byPlace = new Map(areas.map((area) => [area.place, area]));

/** How far apart neighbours usually are, in the picture. */
const spacing =
  areas
    .map((area) => Math.min(...areas.map((other) => distance(area, other) || Infinity)))
    .sort((a, b) => a - b)[areas.length >> 1] ?? 100;

const leastScale = Math.max(THUMB / spacing, overlay.querySelector("circle") ? LEGIBLE : 0);

/** @param {DOMStringMap} shown An element's `data-picture` and `data-alt`. */
export function showPicture({ picture: address, alt = "" }) {
  if (address && address !== picture.getAttribute("src")) picture.src = address;
  picture.alt = alt;
}

/**
 * The area meant by a tap: the one under it, or else the nearest in a thumb's reach, lit if any is.
 * @param {Point} at
 */
export function areaAt(at) {
  const near = areas
    .filter((area) => distance(area, at) <= Math.max(area.radius, (THUMB * 0.7) / camera.scale))
    .sort((a, b) => distance(a, at) - distance(b, at));
  const [nearest] = near;
  if (nearest && distance(nearest, at) <= nearest.radius) return nearest;
  return near.find((area) => area.mark.dataset.light) ?? nearest;
}

/** @param {Area} area */
function outline({ x, y, radius, mark }) {
  const corners = mark.firstElementChild?.getAttribute("points");
  return corners ? `M${corners}z` : `M${x} ${y - radius}a${radius} ${radius} 0 1 0 0.01 0z`;
}

/** @param {Map<string, Light>} lights By place. Every other is put out. */
export function light(lights) {
  for (const { place, mark } of areas) {
    const shade = lights.get(place);
    if (shade) mark.dataset.light = shade;
    else delete mark.dataset.light;
  }
  // Gold hardly shows on sand or on Boeotia, so the rest is dimmed, unless most of it is lit.
  const lit = areas.filter((area) => lights.has(area.place));
  const holes = lit.length < areas.length / 3 ? lit.map(outline) : [];
  const { width, height } = overlay.viewBox.baseVal;
  const veil = holes.length ? `M0 0H${width}V${height}H0z${holes.join("")}` : "";
  one("#veil", SVGElement).setAttribute("d", veil);
}

/**
 * Single out the places that the pointer or the focus is on.
 * @param {string[]} places
 */
export function point(places, words = "") {
  for (const { place, mark } of areas) mark.classList.toggle("pointed", places.includes(place));
  caption.textContent = words;
}

/** @param {string[][]} trails The draft's routes, moves and blows, each as the places passed. */
export function drawTrails(trails) {
  const lines = trails.flatMap((trail) => {
    const stops = trail.flatMap((place) => byPlace.get(place) ?? []);
    return stops.slice(1).map((end, index) => arrow(stops[index] ?? end, end));
  });
  one("#trails", SVGElement).replaceChildren(...lines.flat());
}

/**
 * It stops short of both ends, so as to hide nothing that stands there.
 * @param {Area} start
 * @param {Area} end
 */
function arrow(start, end) {
  const length = distance(start, end);
  if (!length) return [];
  /** @param {number} share */
  const along = (share) =>
    `${start.x + (end.x - start.x) * share} ${start.y + (end.y - start.y) * share}`;
  const gap = Math.min((end.radius * 0.6) / length, 0.3);
  return ["edge", "light"].map((name) => {
    const line = document.createElementNS(overlay.namespaceURI, "path");
    line.setAttribute("class", name);
    line.setAttribute("d", `M${along(gap)}L${along(1 - gap * 1.4)}`);
    return line;
  });
}

/**
 * @param {string[]} places The first matter most, if they cannot all be seen at once.
 * @param {string[]} [route] It comes before them, and is worth drawing back for.
 */
export function frame(places, route = []) {
  /** @param {string[]} some */
  const pointsOf = (some) => some.flatMap((place) => byPlace.get(place) ?? []);
  const points = pointsOf([...route, ...places]);
  const [margin, covered] = [spacing * 0.7, one(".notices", HTMLElement).offsetHeight];
  const whole = route.length ? camera.fitting(pointsOf(route), margin, covered) : leastScale;
  const useful = Math.max(Math.min(whole, leastScale), leastScale * FOR_A_ROUTE);
  if (points.length || !camera.scale) camera.frame(points, margin, useful, covered);
}

/** @param {string | undefined} attribute Places, with `|` between them. */
export const placesIn = (attribute) => attribute?.split("|").filter(Boolean) ?? [];
