/** Keeping the page in step with the game, and sending what the visitor does. */

import { all, announce, on, one } from "./dom.js";
import { closeAnswer, openPane, showAnswer } from "./panes.js";
import { finish } from "./prose.js";
import { report, request } from "./server.js";
import { catchUp } from "./story.js";

const RETRY_MS = 2000;
const move = one("#move", HTMLElement);

// Whatever is fetched comes finished, and would else differ from a part that has not changed.
finish(document);
/** Each part as the server last sent it, so that one that has not changed is left as it is. */
const sent = new Map(all("[id]").map((part) => [part.id, part.outerHTML]));
/** Requests go one at a time, so that an older answer never covers a newer. */
let queue = Promise.resolve();
/** @type {EventSource | undefined} */
let stream;
let retry = 0;

export const state = () => one("#state", HTMLElement).dataset;

/**
 * @param {HTMLElement} live
 * @returns {boolean} Whether the move pane changed.
 */
function swapIn(live) {
  const focused = document.activeElement;
  const fresh = all(":scope > :not(#said)", live).filter((p) => sent.get(p.id) !== p.outerHTML);
  for (const part of fresh) {
    sent.set(part.id, part.outerHTML);
    const old = document.getElementById(part.id);
    const hadFocus = old?.contains(focused);
    old?.replaceWith(part);
    if (hadFocus) all("h2, summary", part)[0]?.focus({ preventScroll: true });
  }
  const moved = fresh.some((part) => part.id === "panel");
  document.dispatchEvent(new Event("gamechanged"));
  if (moved) {
    document.dispatchEvent(new Event("panelchanged"));
    for (const words of all("h2, [data-asked]", move)) announce(words.textContent);
  }
  return moved;
}

/**
 * @param {string} address
 * @param {string[][]} fields
 * @param {boolean} [quietly] Show the answer only if it is a refusal.
 * @returns {Promise<boolean>} Whether the table took it.
 */
export async function send(address, fields, quietly = false) {
  // A second tap, made before the first is answered, was meant for a panel that is going.
  if (move.ariaBusy) return false;
  move.ariaBusy = "true";
  const answered = queue.then(async () => {
    const live = await request(address, fields);
    move.ariaBusy = null;
    if (!live) return false;
    const [said] = all("#said", live);
    if (said?.dataset.goes) {
      location.assign(said.dataset.goes);
      return true;
    }
    const refused = said?.hasAttribute("data-refused");
    const offered = all("#offers")[0]?.dataset.control;
    const moved = swapIn(live);
    if ("sandbox" in state()) await catchUp();
    if ((quietly && !refused) || (moved && "handover" in state())) return true;
    // A refused tap leaves the offers in sight, for him to put right.
    const onMove = moved || (refused && fields.some(([, value]) => value === offered));
    if (said && !(onMove && said.hasAttribute("data-brief"))) showAnswer(said);
    else if (onMove || address === "command") noteOnMove(said);
    else closeAnswer();
    return !refused;
  });
  queue = answered.then(() => {}, reportError);
  return answered;
}

/** @param {HTMLElement} [said] */
function noteOnMove(said) {
  openPane("move");
  if (!said) return;
  all("#note")[0]?.remove();
  said.id = "note";
  const scroller = one(".scroll", HTMLElement, move);
  scroller.prepend(said);
  scroller.scrollTop = 0;
  announce(said.textContent);
}

/** @param {string} [version] The latest, if it is known. */
function follow(version) {
  queue = queue
    .then(async () => {
      const live = version === state().version ? undefined : await request("live");
      if (live) swapIn(live);
      const lost = live === null || !(await catchUp());
      if (lost && !("sandbox" in state())) reconnect();
    })
    .catch(reportError);
}

function reconnect() {
  stream?.close();
  report("The connection is lost. Trying again…");
  clearTimeout(retry);
  retry = setTimeout(connect, RETRY_MS);
}

/** A hidden tab gives up its stream, since a browser allows only a few. A sandbox needs none. */
export function connect() {
  stream?.close();
  clearTimeout(retry);
  if (document.hidden || "sandbox" in state()) return;
  const opened = new EventSource("events");
  opened.addEventListener("message", ({ data }) => follow(data));
  opened.addEventListener("gone", () => location.reload());
  opened.addEventListener("error", async () => {
    const refused = opened.readyState === EventSource.CLOSED;
    reconnect();
    const status = refused && (await fetch("live").catch(() => null))?.status;
    if (status === 403 || status === 404) location.reload();
  });
  stream = opened;
}

/** @type {(control: HTMLElement, values: string[]) => Promise<boolean>} */
export const press = ({ dataset: { control = "" } }, values) =>
  send("press", [["control", control], ...values.map((value) => ["value", value])]);

/** @type {(line: string, quietly?: boolean) => Promise<boolean>} */
export const command = (line, quietly) => send("command", [["line", line]], quietly);

on("click", "button[data-control]", (button) => press(button, []));
on("click", "fieldset[data-control]", (list, { target }) => {
  const choice = target instanceof Element && target.closest("button");
  if (choice) press(list, [choice.value]);
});
on("click", "[data-line]", (button) => command(button.dataset.line ?? ""));
on("click", "[data-order]", (button) => command(button.dataset.order ?? "", true));
on("click", "[data-post]", (button) => send(button.dataset.post ?? "", []));
document.addEventListener("visibilitychange", connect);
// The game may have moved on while a sandbox was out of sight.
document.addEventListener("visibilitychange", () => {
  if (!document.hidden && "sandbox" in state()) follow();
});
addEventListener("offline", reconnect);
