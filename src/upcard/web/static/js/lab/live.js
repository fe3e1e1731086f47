/** A result that follows the settings as they change. */
import { latest, onServerChange, serverIsDown } from "../api.js";
import { compiled } from "../compiling.js";
import { render } from "../ui/dom.js";
import { clearFaults } from "../ui/faults.js";
import { problem } from "../ui/notices.js";

/**
 * What each tab of the lab is given.
 * @typedef {object} Lab
 * @property {Api["Options"]} options
 * @property {import("../ui/rules.js").RulesForm} rules
 * @property {(listener: () => unknown) => void} onRules Called once they are read, and as they change.
 * @property {Api["JobState"] | null} run The run that the address names.
 */

/**
 * Gives a function that works the result out anew. The old one stays, dimmed, meanwhile.
 * @param {HTMLElement} place @param {() => Promise<Child>} work
 */
export function live(place, work) {
  place.classList.add("live");
  const update = latest(async () => {
    place.setAttribute("aria-busy", "true");
    await compiled("blackjack");
    clearFaults();
    render(place, await work().catch(problem));
    place.removeAttribute("aria-busy");
  });
  onServerChange(() => serverIsDown() || update());
  // The server forgets a report when it stops. Working it out again gives the file a new address.
  place.addEventListener("report-forgotten", async (event) => {
    event.preventDefault();
    await update();
    const again = place.querySelector(`[data-kind="${/** @type {CustomEvent} */ (event).detail}"]`);
    again?.dispatchEvent(new CustomEvent("click", { detail: "retry", cancelable: true }));
  });
  return update;
}
