/** A first game's hints, one at a time, each once. */

import { all, on } from "./dom.js";

/** @param {HTMLElement} hint */
const keyOf = (hint) => `hint:${hint.dataset.hint}`;

/** @param {HTMLElement} hint */
function retire(hint) {
  localStorage.setItem(keyOf(hint), "seen");
  hint.remove();
}

export function hint() {
  for (const shown of all(".hint:not([hidden])")) retire(shown);
  const next = all(".hint").find(
    (each) => !localStorage.getItem(keyOf(each)) && document.querySelector(each.dataset.when ?? ""),
  );
  if (next) next.hidden = false;
}

on("click", ".hint", retire);
