/** The GM overrules a roll from its place in the story. */

import { on, one } from "./dom.js";
import { command } from "./live.js";
import { suggest } from "./server.js";

const dialog = one("#overrule", HTMLDialogElement);
const form = one("form", HTMLFormElement, dialog);
const outcomes = one("select", HTMLSelectElement, form);
const faces = one("[name=faces]", HTMLInputElement, form);
const reason = one("[name=reason]", HTMLInputElement, form);
let opening = "";

on("click", "[data-roll]", async (roll) => {
  opening = `/gm roll ${roll.dataset.roll}`;
  const options = (await suggest(`${opening} outcome: `)).map((o) => new Option(o.label, o.line));
  outcomes.replaceChildren(new Option("By the faces below", ""), ...options);
  one("#overruled", HTMLElement).textContent = roll.textContent;
  form.reset();
  faces.required = true;
  faces.disabled = false;
  dialog.showModal();
});

outcomes.addEventListener("change", () => {
  faces.disabled = Boolean(outcomes.value);
});

form.addEventListener("submit", ({ submitter }) => {
  if (submitter?.getAttribute("value") !== "preview") return;
  const line = outcomes.value || `${opening} faces: ${faces.value}`;
  command(reason.value ? `${line} reason: ${reason.value}` : line);
});
