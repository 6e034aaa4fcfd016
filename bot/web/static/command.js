/** The command line, and its suggestions. */

import { all, on, one } from "./dom.js";
import { command, state } from "./live.js";
import { closeAnswer, openPane } from "./panes.js";
import { suggest } from "./server.js";

const PAUSE_MS = 120;

const box = one("#line", HTMLInputElement);
const list = one("#suggestions", HTMLElement);
let waiting = 0;

/** @param {{label: string, line: string}[]} suggestions */
function offer(suggestions) {
  const options = suggestions.map(({ label, line }, index) => {
    const option = document.createElement("div");
    Object.assign(option, { id: `suggestion-${index}`, role: "option", textContent: label });
    option.dataset.typed = line;
    return option;
  });
  list.replaceChildren(...options);
  list.hidden = !options.length;
  box.ariaExpanded = String(!list.hidden);
  box.removeAttribute("aria-activedescendant");
}

function offerSoon() {
  clearTimeout(waiting);
  waiting = setTimeout(async () => {
    const typed = box.value;
    const suggestions = await suggest(typed);
    if (typed === box.value && document.activeElement === box) offer(suggestions);
  }, PAUSE_MS);
}

/** @param {string} line */
function fill(line) {
  openPane("command");
  box.value = line;
  box.focus();
  offer([]);
  offerSoon();
}

const selected = () => all("[aria-selected]", list)[0];

/** @param {1 | -1} step */
function select(step) {
  const [options, was] = [all("*", list), selected()];
  const next = options.at((was ? options.indexOf(was) + step : Math.min(step, 0)) % options.length);
  if (!next) return offerSoon();
  was?.removeAttribute("aria-selected");
  next.ariaSelected = "true";
  next.scrollIntoView({ block: "nearest" });
  box.setAttribute("aria-activedescendant", next.id);
}

box.addEventListener("keydown", (event) => {
  const line = selected()?.dataset.typed;
  if (event.key === "ArrowDown") select(1);
  else if (event.key === "ArrowUp") select(-1);
  else if (event.key === "Escape") offer([]);
  else if (line && (event.key === "Enter" || event.key === "Tab")) fill(line);
  else return;
  event.preventDefault();
});
box.addEventListener("input", () => {
  closeAnswer();
  selected()?.removeAttribute("aria-selected");
  offerSoon();
});
box.addEventListener("click", offerSoon);
box.addEventListener("blur", () => offer([]));
// The box keeps the focus, and a phone its keyboard, while a suggestion is tapped.
list.addEventListener("mousedown", (event) => event.preventDefault());

on("submit", "#command form", async (_, event) => {
  event.preventDefault();
  clearTimeout(waiting);
  offer([]);
  // What was refused stays, to be put right.
  if (box.value.trim() && (await command(box.value))) box.value = "";
});
document.addEventListener("panelchanged", () => {
  // The next player is not to see what the last one asked or typed.
  if (!("handover" in state())) return;
  box.value = "";
  box.blur();
  openPane("move");
});
on("click", "[data-typed]", (link) => fill(link.dataset.typed ?? ""));
on("click", "[data-pane=command]", () => fill(box.value));
on("keydown", "body", (_, event) => {
  if (event.key !== "/" || event.target instanceof HTMLInputElement) return;
  event.preventDefault();
  fill("/");
});
