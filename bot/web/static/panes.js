/** Which pane is in front on a narrow screen, and the answer that lies over it. */

import { all, on, one } from "./dom.js";
import { request } from "./server.js";

const answer = one("#answer", HTMLElement);
const answerText = one(".scroll", HTMLElement, answer);
/** @type {Element | null} */
let asker = null;

/** @param {string} name */
export function openPane(name) {
  closeAnswer();
  for (const pane of all(".pane")) pane.classList.toggle("open", pane.id === name);
  for (const tab of all(".tabs button")) tab.ariaPressed = String(tab.dataset.pane === name);
  document.dispatchEvent(new Event("paneopened"));
}

/** @param {Element} said */
export function showAnswer(said) {
  if (answer.hidden) asker = document.activeElement;
  answer.hidden = false;
  answerText.replaceChildren(said);
  answerText.scrollTop = 0;
  answerText.focus();
}

export function closeAnswer() {
  if (answer.contains(document.activeElement) && asker instanceof HTMLElement) asker.focus();
  answer.hidden = true;
  answerText.replaceChildren();
}

/** @param {string} address A question that changes nothing. */
export async function ask(address) {
  const said = (await request(address))?.querySelector("#said");
  if (said) showAnswer(said);
}

on("click", "[data-pane]", (tab) => openPane(tab.dataset.pane ?? ""));
on("click", "[data-get]", async (button) => {
  const { textContent, dataset } = button;
  if (textContent === dataset.wait) return;
  button.textContent = dataset.wait ?? textContent;
  await ask(dataset.get ?? "");
  button.textContent = textContent;
});
on("click", "#answer .close", closeAnswer);
on("keydown", "body", (_, { key }) => key === "Escape" && closeAnswer());
