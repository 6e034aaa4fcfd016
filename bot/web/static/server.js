/** Requests, and saying so when they fail. */

import { one } from "./dom.js";
import { finish } from "./prose.js";

const PATIENCE_MS = 30_000;
const connection = one("#connection", HTMLElement);

/** @param {string} words Empty once all is well. */
export function report(words) {
  if (connection.textContent !== words) connection.textContent = words;
}

/**
 * Some HTML from the server, or null if it could not be had.
 * @param {string} address
 * @param {string[][]} [fields] With these, it is a POST.
 */
export async function request(address, fields) {
  try {
    const response = await fetch(address, {
      signal: AbortSignal.timeout(PATIENCE_MS),
      ...(fields && { method: "POST", body: new URLSearchParams(fields) }),
    });
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    if (response.ok) {
      finish(page);
      report("");
      return page.body;
    }
    report(page.querySelector("#refusal")?.textContent ?? "Keryx did not answer. Try again.");
  } catch {
    report("Keryx cannot be reached. Check the board once it is back, and try again.");
  }
  return null;
}

/**
 * How a line could go on.
 * @param {string} line
 * @returns {Promise<{label: string, line: string}[]>}
 */
export function suggest(line) {
  return fetch(`suggest?${new URLSearchParams({ line })}`)
    .then((response) => response.json())
    .catch(() => []);
}
