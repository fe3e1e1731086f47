/** Words such as "Asha is thinking…", which are true only while the server is up. */
import { onServerChange, serverIsDown } from "../api.js";
import { h } from "./dom.js";

/** @param {HTMLElement} span */
function update(span) {
  span.textContent = serverIsDown() ? "Waiting for the server." : (span.dataset.waiting ?? "");
  return span;
}

/** @param {string} words What the server is busy with. */
export const waiting = (words) => update(h("span", { "data-waiting": words }));

onServerChange(() => {
  for (const span of document.querySelectorAll("[data-waiting]")) {
    update(/** @type {HTMLElement} */ (span));
  }
});
