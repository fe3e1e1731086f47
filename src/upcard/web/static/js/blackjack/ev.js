/** The expected value (EV) of each action, as bars, best first. */
import { meters } from "../ui/meters.js";
import { percent, sentence } from "../ui/words.js";

/**
 * @param {Record<string, number>} ev For each unit of the bet. @param {string} best
 * @param {Record<string, string>} [names] The plays that go by another name.
 */
export function evMeters(ev, best, names = {}) {
  const rows = Object.entries(ev).map(([action, value]) => ({
    label: sentence(names[action] ?? action),
    value,
    text: percent(value, 2, true),
    best: action === best,
  }));
  return meters(
    rows.sort((a, b) => b.value - a.value),
    { centred: true },
  );
}
