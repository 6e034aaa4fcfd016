/** The sides' colours, which the content security policy keeps out of `style` attributes. */

import { all } from "./dom.js";

/** @param {ParentNode} within */
export function colour(within) {
  for (const element of all("[data-colour]", within)) {
    // A shade darker than on the map, so that white lettering reads on the lightest.
    const shade = `color-mix(in srgb, ${element.dataset.colour || "var(--faded)"} 86%, black)`;
    element.style.setProperty("--side", shade);
  }
}

colour(document);
