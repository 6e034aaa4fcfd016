/** What only the browser can do for the server's HTML. */

import { colour } from "./colours.js";
import { all } from "./dom.js";

/** @param {ParentNode} within */
export function finish(within) {
  colour(within);
  for (const time of all("time", within)) {
    const moment = new Date(time.getAttribute("datetime") ?? "");
    time.textContent = moment.toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
  }
  for (const code of all(".prose code", within)) {
    if (!/^\/[a-z]/.test(code.textContent)) continue;
    const link = document.createElement("button");
    link.type = "button";
    link.className = "link";
    link.dataset.typed = code.textContent;
    code.replaceWith(link);
    link.append(code);
  }
}
