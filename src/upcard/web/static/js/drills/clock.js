/** The timed modes: a limit for each answer, or a sprint of some minutes. */
import { h } from "../ui/dom.js";

/** @typedef {{seconds: number | null, minutes: number | null}} Timing */

/** @type {import("../ui/fields.js").Choice[]} */
export const TIMINGS = [
  ["", "Untimed"],
  ["10s", "10 seconds an answer"],
  ["5s", "5 seconds an answer"],
  ["3s", "3 seconds an answer"],
  ["2s", "2 seconds an answer"],
  ["1m", "1-minute sprint"],
  ["3m", "3-minute sprint"],
];

/** Reads `5s` or `1m`. Anything else is untimed. @param {string} text @returns {Timing} */
export function readTiming(text) {
  const amount = Number(text.slice(0, -1)) || null;
  return {
    seconds: text.endsWith("s") ? amount : null,
    minutes: text.endsWith("m") ? amount : null,
  };
}

const TICK_MS = 50;

/** A bar that runs down, and calls back when it is empty. */
export function countdown() {
  const bar = h("progress.clock", { hidden: true, max: 1, "aria-label": "Time left" });
  let timer = 0;
  const stop = () => clearInterval(timer);

  /** @param {number} seconds @param {() => unknown} onEnd */
  function start(seconds, onEnd) {
    stop();
    const ends = performance.now() + 1000 * seconds;
    bar.value = 1;
    timer = setInterval(() => {
      bar.value = Math.max(0, ends - performance.now()) / (1000 * seconds);
      if (bar.value > 0) return;
      stop();
      onEnd();
    }, TICK_MS);
  }
  return { bar, start, stop };
}
