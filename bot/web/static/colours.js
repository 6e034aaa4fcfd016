/** The sides' colours, which the content security policy keeps out of `style` attributes. */

import { all } from "./dom.js";

/** @param {ParentNode} within */
export function colour(within) {
  for (const element of all("[data-colour]", within)) {
    element.style.setProperty("--side", element.dataset.colour ?? "");
  }
}

colour(document);
