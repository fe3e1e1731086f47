/** A result that follows the settings as they change. */
import { latest } from "../api.js";
import { compiled } from "../compiling.js";
import { render } from "../ui/dom.js";
import { problem } from "../ui/notices.js";

/**
 * What each tab of the lab is given.
 * @typedef {object} Lab
 * @property {Api["Options"]} options
 * @property {import("../ui/rules.js").RulesForm} rules
 * @property {(listener: () => unknown) => void} onRules
 */

/**
 * Gives a function that works the result out anew. The old one stays, dimmed, meanwhile.
 * @param {HTMLElement} place @param {() => Promise<Child>} work
 */
export function live(place, work) {
  place.classList.add("live");
  return latest(async () => {
    place.setAttribute("aria-busy", "true");
    await compiled("blackjack");
    render(place, await work().catch(problem));
    place.removeAttribute("aria-busy");
  });
}
