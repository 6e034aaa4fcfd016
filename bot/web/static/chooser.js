/** Asking which is meant, when a tap on the map could mean several things or cannot be undone. */

import { all, on, one } from "./dom.js";

const chooser = one("#chooser", HTMLElement);

export function closeChooser() {
  if (chooser.contains(document.activeElement)) one("#window", HTMLElement).focus();
  chooser.hidden = true;
}

/**
 * @param {string} title
 * @param {HTMLElement[]} offers Controls of the panel.
 * @param {() => void} [pickUp] If the tap could also be meant for the piece that stands there.
 */
export function choose(title, offers, pickUp) {
  one("h2", HTMLElement, chooser).textContent = title;
  const groups = offers.map(groupOf);
  const mixed = new Set(groups).size > 1 || pickUp;
  const buttons = offers.map((offer, index) => {
    const [label = offer, detail] = all("b, small", offer);
    const group = (mixed && groups[index] !== groups[index - 1] && groups[index]) || "";
    const lines = [group, label.textContent, detail?.textContent ?? ""];
    const button = choice(lines, () => offer.click());
    if (offer.matches("label")) button.ariaPressed = String(offer.matches(":has(:checked)"));
    return button;
  });
  if (pickUp) buttons.unshift(choice(["", `Pick up the piece in ${title}`], pickUp));
  one(".choices", HTMLElement, chooser).replaceChildren(...buttons);
  chooser.hidden = false;
  buttons[0]?.focus();
}

/**
 * @param {string[]} lines What comes above the label, the label, and what comes under it.
 * @param {() => void} act
 */
function choice(lines, act) {
  const button = Object.assign(document.createElement("button"), { className: "choice" });
  for (const [index, textContent] of lines.entries()) {
    const line = document.createElement(index === 1 ? "b" : "small");
    if (textContent) button.append(Object.assign(line, { textContent }));
  }
  button.addEventListener("click", () => {
    closeChooser();
    act();
  });
  return button;
}

/** @param {HTMLElement} offer */
function groupOf(offer) {
  return offer.closest("details, fieldset")?.querySelector("legend, b")?.textContent ?? "";
}

on("click", "#chooser .close", closeChooser);
on("keydown", "#chooser", (_, { key }) => key === "Escape" && closeChooser());
