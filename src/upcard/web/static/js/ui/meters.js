/** Moves side by side, each with a bar for what it is worth. */
import { h } from "./dom.js";

/** @typedef {{label: Child, value: number, text: string, best: boolean}} Meter */

/** Bars run from zero, which is in the middle if they are `centred`. @param {Meter[]} rows */
export function meters(rows, { centred = false } = {}) {
  const values = rows.map((row) => row.value);
  const high = Math.max(1, ...values.map(Math.abs));
  const low = centred || Math.min(...values) < 0 ? -high : 0;
  const place = (/** @type {number} */ value) => `${(100 * (value - low)) / (high - low)}%`;
  return h(
    "ul.meters",
    rows.map(({ label, value, text, best }) => {
      const style = {
        "--zero": place(0),
        "--from": place(Math.min(value, 0)),
        "--to": place(Math.max(value, 0)),
      };
      return h(
        "li",
        { class: best && "best" },
        h("span.label", label, best && h("span.unseen", " (best)")),
        h("span.track", { style, class: value < 0 && "below" }),
        h("span.value", text),
      );
    }),
  );
}
