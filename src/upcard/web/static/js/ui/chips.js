/** Chips are decoration: the amount is always written beside them. */
import { h } from "./dom.js";

export const CHIPS = [1, 5, 25, 100, 500];
const TALLEST = 7;

/** @param {number} amount @param {string} label */
export function stake(amount, label) {
  const values = [];
  let left = Math.max(amount, 1);
  for (const value of [...CHIPS].reverse()) {
    for (; left >= value && values.length < TALLEST; left -= value) values.push(value);
  }
  const pile = values.map((value, at) =>
    h("span.chip", { "data-value": value, style: { "--height": at } }),
  );
  return h("span.stake", h("span.pile", { "aria-hidden": true }, pile), label);
}
