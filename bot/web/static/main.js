/** The board page: the map, kept in step with the panel and the story. */

import {
  areaAt,
  camera,
  drawTrails,
  frame,
  light,
  mapWindow,
  placesIn,
  point,
  showPicture,
} from "./board.js";
import { choose, closeChooser } from "./chooser.js";
import "./command.js";
import { all, on, one } from "./dom.js";
import { listen, ZOOM_STEP } from "./gestures.js";
import { hint } from "./hints.js";
import { connect, state } from "./live.js";
import { hold, holdsPiece, isHeld, lights, offersAt } from "./offers.js";
import "./overrule.js";
import { ask, openPane } from "./panes.js";
import { show, shownPost } from "./story.js";

/** @import {Point} from "./camera.js" */

const inspecting = one("#inspecting", HTMLElement);

/** @returns {string[][]} */
const trails = () => JSON.parse(all("#offers")[0]?.dataset.trails ?? "[]");

/** The past has nothing to tap. */
function draw() {
  const now = !shownPost();
  if (now) showPicture(state());
  light(now ? lights() : new Map());
  drawTrails(now ? trails() : []);
}

/** The places that a player would look at first. */
function bright() {
  return [...lights()].flatMap(([place, shade]) => (shade === "faint" ? [] : place));
}

function lookAtMove() {
  closeChooser();
  point([]);
  draw();
  if (shownPost()) return;
  const drafted = trails().flat().reverse();
  const [lit, latest] = [bright(), placesIn(state().action)];
  // With room for where the pieces can go, picking one up does not move the map again.
  const goals = all("#offers [data-origin]").flatMap(({ dataset }) => dataset.place ?? []);
  if (all("#offers[data-complete], [data-glimpse]").length) frame(lit, drafted);
  else if (all("#panel [value=back]").length) frame([...lit, ...drafted, ...goals]);
  // With all Greece to choose from, what has just happened is the better start.
  else frame(all("#offers [name=region]").length ? [...latest, ...lit] : [...lit, ...latest]);
}

/** @param {Point} at */
async function inspect(at) {
  const area = areaAt(at);
  inspecting.ariaPressed = "false";
  if (!area) return;
  show();
  point([area.place]);
  await ask(`inspect?${new URLSearchParams({ subject: area.name })}`);
  frame([area.place]);
}

/** @param {Point} at */
function tap(at) {
  const area = areaAt(at);
  closeChooser();
  if (!area) return;
  if (inspecting.ariaPressed === "true" || !area.mark.dataset.light) return inspect(at);
  const { place, name } = area;
  const offers = offersAt(place);
  const [first] = offers;
  const pickUp = holdsPiece(place) ? () => hold(isHeld(place) ? "" : place) : undefined;
  if (!first && !pickUp) return inspect(at);
  openPane("move");
  if (!first) pickUp?.();
  else if (offers.length === 1 && !pickUp && !first.hasAttribute("data-commits")) first.click();
  else choose(name, offers, pickUp);
}

/** @param {Point | null} at */
function hover(at) {
  const area = at && areaAt(at);
  const offers = area?.mark.dataset.light ? offersAt(area.place) : [];
  const details =
    offers.length === 1 ? all("small", offers[0]).map((each) => each.textContent) : [];
  mapWindow.classList.toggle("pointing", Boolean(area));
  point(area ? [area.place] : [], area ? [area.name, ...details].join(" · ") : "");
}

/** @param {HTMLElement} offer */
const placesOf = ({ dataset: { place, origin } }) => [place ?? [], origin ?? []].flat();

listen(mapWindow, camera, { tap, hold: inspect, hover });
on("click", "[data-zoom=in]", () => camera.zoom(ZOOM_STEP));
on("click", "[data-zoom=out]", () => camera.zoom(1 / ZOOM_STEP));
on("click", "[data-zoom=all]", () => camera.showAll());
on("click", "#inspecting", () => {
  const asking = inspecting.ariaPressed !== "true";
  inspecting.ariaPressed = String(asking);
  point([], asking ? "Tap any place to inspect it." : "");
});

on("pointerover", "#move [data-place], #move", (offer) => point(placesOf(offer)));
on("focusin", "#move [data-place]:is(:focus-visible, :has(:focus-visible))", (offer) => {
  point(placesOf(offer));
  frame(placesOf(offer));
});
on("click", "#move button, #move .choice", () => show());
on("change", "#move", draw);
document.addEventListener(
  "toggle",
  ({ target }) => {
    if (!(target instanceof HTMLDetailsElement && target.closest("#offers"))) return;
    draw();
    if (target.open) frame(bright());
  },
  { capture: true },
);

document.addEventListener("gamechanged", draw);
document.addEventListener("offerschanged", () => {
  draw();
  frame(bright());
});
document.addEventListener("mapcovered", () => frame([...bright(), ...placesIn(state().action)]));
document.addEventListener("momentchanged", lookAtMove);
document.addEventListener("panelchanged", hint);
document.addEventListener("panelchanged", lookAtMove);

hint();
lookAtMove();
connect();
