/** Words for the person: news for screen readers, and refusals for everyone. */
import { onServerChange, Refusal, serverIsDown } from "../api.js";
import { h, render } from "./dom.js";
import { markFaults, withLabels } from "./faults.js";
import { sentence } from "./words.js";

const KEPT_NEWS = 12;
const TOAST_LASTS = 6000;
let fading = 0;

/** Has a screen reader say this. @param {string} text */
export function announce(text) {
  const log = /** @type {HTMLElement} */ (document.getElementById("news"));
  if (text) log.append(h("p", text));
  if (log.childElementCount > KEPT_NEWS) log.firstElementChild?.remove();
}

/** @param {unknown} error */
export function reason(error) {
  const plain = error instanceof Error ? error.message : `${error}`;
  const words = error instanceof Refusal ? withLabels(error) : plain;
  // The name of a file or of a setting keeps its case.
  return /^\S+[._]\S/.test(words) ? words : sentence(words);
}

/** Shows what went wrong, for a while. @param {unknown} error */
export function complain(error) {
  const toast = /** @type {HTMLElement} */ (document.getElementById("toast"));
  render(toast, h("p", reason(error)));
  clearTimeout(fading);
  fading = setTimeout(() => render(toast), TOAST_LASTS);
}

/** Takes down the last complaint, once it no longer holds. */
export function clearComplaint() {
  render(/** @type {HTMLElement} */ (document.getElementById("toast")));
}

onServerChange(() => {
  const words = "The server is not answering. Run upcard serve again: your tables are saved.";
  const banner = /** @type {HTMLElement} */ (document.getElementById("server-down"));
  render(banner, serverIsDown() && h("p", words));
});

/**
 * What went wrong, to stay in the place of a result. It marks the fields at fault.
 * @param {unknown} error
 */
export function problem(error) {
  markFaults(error);
  return h("p.problem", { role: "alert" }, reason(error));
}
