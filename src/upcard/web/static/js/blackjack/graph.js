/** The bank, round by round, against what it was expected to be. */
import { h, svg } from "../ui/dom.js";
import { dollars, money } from "../ui/words.js";

const [WIDTH, HEIGHT, TOP, BOTTOM, RIGHT] = [300, 112, 8, 8, 6];

/** Round levels that take in all the values. @param {number[]} values */
function levels(values) {
  const [low, high] = [Math.min(...values), Math.max(...values)];
  const rough = Math.max(high - low, 2) / 3;
  const unit = 10 ** Math.floor(Math.log10(rough));
  const step = unit * ([1, 2, 5].find((times) => times * unit >= rough) ?? 10);
  const first = Math.floor(low / step);
  const count = Math.max(1, Math.ceil(high / step) - first) + 1;
  return Array.from({ length: count }, (_, at) => (first + at) * step);
}

/** @param {Api["Point"][]} points At least two. */
export function bankGraph(points) {
  const last = points[points.length - 1];
  const ticks = levels(points.flatMap((point) => [point.bank, point.expected]));
  const [low, high] = [ticks[0], ticks[ticks.length - 1]];
  const left = 10 + 6 * dollars(high).length;
  const x = (/** @type {number} */ round) => left + ((WIDTH - left - RIGHT) * round) / last.round;
  const y = (/** @type {number} */ amount) =>
    TOP + ((HEIGHT - TOP - BOTTOM) * (high - amount)) / (high - low);
  const line = (/** @type {"bank" | "expected"} */ key) =>
    svg("polyline", {
      class: key,
      points: points.map((p) => `${x(p.round)},${y(p[key])}`).join(" "),
    });
  const words =
    `After round ${last.round} the bank is ${money(last.bank)}, ` +
    `where ${dollars(last.expected)} was to be expected.`;
  return h(
    "figure.graph",
    svg(
      "svg",
      { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": words },
      ticks.map((tick) => [
        svg("line", { x1: left, x2: WIDTH, y1: y(tick), y2: y(tick) }),
        svg("text", { x: left - 6, y: y(tick) + 3.5 }, dollars(tick)),
      ]),
      line("expected"),
      line("bank"),
      svg("circle", { cx: x(last.round), cy: y(last.bank), r: 3 }),
    ),
    h("figcaption", h("span.bank", "Bank"), h("span.expected", "Expected, as played")),
  );
}
