/**
 * What the panel offers, place by place. A tap on the map only works one of the panel's own
 * controls, so the two cannot disagree, and the keyboard can do all that a finger can.
 */

import { all, on, one } from "./dom.js";
import { press } from "./live.js";

/** @import {Light} from "./board.js" */

/** Where the piece stands that has been picked up, if several could move or fight. */
let held = "";

const placed = () => all("#panel [data-place]:not(summary)");
const ticked = () => all("#offers :checked");
const origins = () => new Set(placed().flatMap((offer) => offer.dataset.origin ?? []));

/** @param {HTMLElement} offer */
const isOpen = (offer) => !offer.closest("[hidden]") && !offer.querySelector(":disabled");

/**
 * Whether a tap here would pick a piece up, or put it down.
 * @param {string} place
 */
export const holdsPiece = (place) => origins().size > 1 && origins().has(place);

/** @param {string} place */
export const isHeld = (place) => place === held;

/**
 * Narrow the map and the panel to one piece's moves and targets.
 * @param {string} place Nothing, to widen them again.
 */
export function hold(place) {
  held = place;
  for (const offer of placed()) offer.hidden = !["", offer.dataset.origin ?? held].includes(held);
  for (const group of all("#offers :is(fieldset, details):has([data-origin])")) {
    group.hidden = !group.querySelector(".choice:not(summary, [hidden])");
    if (group instanceof HTMLDetailsElement) group.open = Boolean(held) && !group.hidden;
  }
  one("#put-down", HTMLElement).hidden = !held;
  document.dispatchEvent(new Event("offerschanged"));
}

/** @returns {Map<string, Light>} What matters most comes first. */
export function lights() {
  const pieces = origins();
  const undecided = pieces.size > 1 && !held;
  const folder = all("#offers details[open]:has([data-place]):not(:has([data-origin]))")[0];
  /** @type {Record<Light, string[]>} */
  const shades = { chosen: [], lit: [], target: [], faint: [] };
  if (undecided) shades.lit.push(...pieces);
  else shades.chosen.push(...(held ? [held] : pieces));
  for (const offer of placed().filter(isOpen)) {
    const { place = "", origin } = offer.dataset;
    const aside = folder ? !folder.contains(offer) : offer.closest("[name=region]:not([open])");
    if (offer.matches(":has(:checked)")) shades.chosen.push(place);
    else if (offer.matches("[data-strikes]")) shades.target.push(place);
    else if (!(origin && undecided)) shades[aside ? "faint" : "lit"].push(place);
  }
  if (held) shades.faint.push(...pieces);
  /** @type {Map<string, Light>} */
  const lit = new Map();
  for (const shade of /** @type {Light[]} */ (Object.keys(shades))) {
    for (const place of shades[shade]) if (!lit.has(place)) lit.set(place, shade);
  }
  return lit;
}

/**
 * The offers about a place, each once, though a likely objective is in its region too.
 * @param {string} place
 */
export function offersAt(place) {
  if (!held && holdsPiece(place)) return [];
  const here = placed().filter((offer) => offer.dataset.place === place && isOpen(offer));
  const likely = here.filter((offer) => !offer.closest("details")).map((o) => o.textContent);
  return here.filter((offer) => !(offer.closest("details") && likely.includes(offer.textContent)));
}

/** @param {string[]} values */
const tap = (values) => press(one("#offers", HTMLElement), values);

/** @param {HTMLElement} element */
const tokenOf = (element) => element.getAttribute("value") ?? "";

on("click", "#panel button[value]:not(#note *)", (button, { detail: clicks }) => {
  // The second half of a double click must not play what the first half drafted.
  if (clicks < 2 || !button.matches(".go, [data-commits]")) tap([tokenOf(button)]);
});
on("click", "#done", () => tap(ticked().map(tokenOf)));
on("click", "#put-down", () => {
  hold("");
  one("#panel h2", HTMLElement).focus();
});
on("click", "#offers summary[data-place]", ({ dataset: { place = "" } }, event) => {
  if (!holdsPiece(place) || isHeld(place)) return;
  event.preventDefault();
  hold(place);
});
on("change", "[data-most]", (list) => {
  for (const box of ticked()) {
    if (box instanceof HTMLInputElement && !list.contains(box)) box.checked = false;
  }
  const [count, most] = [ticked().length, Number(list.dataset.most)];
  for (const box of all("#offers input")) {
    const spare = list.contains(box) && !box.matches(":checked");
    box.toggleAttribute("disabled", spare && count >= most);
  }
  const done = one("#done", HTMLElement);
  done.hidden = !count;
  done.textContent = `Done: ${count} picked`;
});
document.addEventListener("panelchanged", () => {
  held = "";
});
