/** Playing cards, drawn in SVG. A card is written as the server writes it: `AH`, `TC`. */
import { h, svg } from "./dom.js";

/** Each shape fills a box of 100 around the origin. @type {Record<string, [string, string]>} */
const SUITS = {
  S: [
    "spades",
    "M0-50C-12-28-46-12-46 13c0 24 30 30 42 10-1 14-6 21-14 27h36C10 44 5 37 4 23c12 20 42 14 42-10C46-12 12-28 0-50z",
  ],
  H: ["hearts", "M0 48C-12 26-47 6-47-20c0-32 40-36 47-6 7-30 47-26 47 6C47 6 12 26 0 48z"],
  D: ["diamonds", "M0-52Q17-23 40 0 17 23 0 52-17 23-40 0-17-23 0-52z"],
  C: [
    "clubs",
    "M-11-7A22 22 0 1 1 11-7 22 22 0 1 1 4 20C5 36 10 44 18 50h-36C-10 44-5 36-4 20A22 22 0 1 1-11-7z",
  ],
};
/** @type {Record<string, string>} */
const RANKS = { A: "ace", T: "10", J: "jack", Q: "queen", K: "king" };
/** What each court card wears. @type {Record<string, string>} */
const HEADWEAR = {
  K: "M35 62l-2-21 10 10 7-13 7 13 10-10-2 21zM48.5 26h3v3h3v3h-3v4h-3v-4h-3v-3h3z",
  Q: "M37 62l-4-16 8 7 1-13 5 10 3-15 3 15 5-10 1 13 8-7-4 16zM50 27a3 3 0 1 0 .01 0z",
  J: "M50 26c9 11 6 22 2 36h-4c-4-14-7-25 2-36zM54 62c0-20 15-19 13-7-4-4-8-1-8 7zM46 62c0-20-15-19-13-7 4-4 8-1 8 7z",
};

/** The rows of pips that come in pairs, and those in the middle. @type {Record<string, number[][]>} */
const PIPS = {
  2: [[], [32, 108]],
  3: [[], [32, 70, 108]],
  4: [[32, 108], []],
  5: [[32, 108], [70]],
  6: [[32, 70, 108], []],
  7: [[32, 70, 108], [51]],
  8: [
    [32, 70, 108],
    [51, 89],
  ],
  9: [[28, 56, 84, 112], [70]],
  T: [
    [28, 56, 84, 112],
    [42, 98],
  ],
};
const UPSIDE_DOWN = { transform: "rotate(180 50 70)" };

/** Blackjack's cards by value, in the order that the server lists them. */
export const VALUES = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10"];

/** @param {string} suit */
export const suitName = (suit) => SUITS[suit]?.[0] ?? "no trump";

/** @param {string} code */
export const cardName = (code) => `${RANKS[code[0]] ?? code[0]} of ${suitName(code[1])}`;

/** @param {string} code */
const index = (code) => (code[0] === "T" ? "10" : code[0]);

/** @param {string} suit @param {number} x @param {number} y @param {number} size */
function pip(suit, x, y, size) {
  const transform = `translate(${x} ${y}) scale(${size / 100} ${(y > 70 ? -size : size) / 100})`;
  return svg("path", { d: SUITS[suit][1], transform });
}

/** @param {string} code */
function middle([rank, suit]) {
  if (rank === "A") return pip(suit, 50, 70, 46);
  if (rank in HEADWEAR) {
    const half = () => [
      svg("path", { d: HEADWEAR[rank] }),
      svg("rect.band", { x: 35, y: 64, width: 30, height: 3.5, rx: 1 }),
    ];
    const frame = svg("rect.frame", { x: 29, y: 20, width: 42, height: 100, rx: 5 });
    return [frame, half(), svg("g", UPSIDE_DOWN, half())];
  }
  const [pairs, singles] = PIPS[rank];
  const size = [22, 22, 18, 17, 15][pairs.length];
  return [
    pairs.map((y) => [pip(suit, 37.5, y, size), pip(suit, 62.5, y, size)]),
    singles.map((y) => pip(suit, 50, y, size)),
  ];
}

/** A card, or with null its back. @param {string | null} code @param {Props} [props] */
export function card(code, props = {}) {
  if (!code) return h("span.card.back", { role: "img", "aria-label": "face-down card" }, props);
  const corner = () => [
    svg("text", { x: 15, y: 28, class: code[0] === "T" && "ten" }, index(code)),
    pip(code[1], 15, 43, 18),
  ];
  return h(
    "span.card",
    { role: "img", "aria-label": cardName(code), "data-suit": code[1] },
    props,
    svg("svg", { viewBox: "0 0 100 140" }, corner(), svg("g", UPSIDE_DOWN, corner()), middle(code)),
  );
}

/** Cards spread as in a hand, for show. @param {string[]} codes */
export function fan(codes) {
  const lean = (/** @type {number} */ at) => ({ "--lean": at - (codes.length - 1) / 2 });
  const cards = codes.map((code, at) => card(code, { style: lean(at) }));
  return h("div.fan", { "aria-hidden": true }, cards);
}

/** A suit's shape, at the size of the text around it. @param {string} suit */
export function suitMark(suit) {
  const shape = svg("path", { d: SUITS[suit][1] });
  return svg("svg.suit", { viewBox: "-52 -52 104 104", "aria-hidden": true }, shape);
}

/** A card small enough for a line of text. @param {string} code */
export function cardTag(code) {
  const props = { role: "img", "aria-label": cardName(code), "data-suit": code[1] };
  return h("span.card-tag", props, index(code), suitMark(code[1]));
}

/** Remembers which cards lie on the felt, so that only new cards are animated. */
export class DealAnimator {
  /** @type {Set<string> | null} */
  #before = null;
  /** @type {Set<string>} */
  #now = new Set();
  /** How many cards are new in this drawing. */
  count = 0;

  /** @param {string} place @param {string | null} code */
  card(place, code) {
    const key = `${place} ${code}`;
    this.#now.add(key);
    if (!this.#before || this.#before.has(key)) return card(code);
    const motion = this.#before.has(`${place} null`) ? "turned" : "dealt";
    return card(code, { class: motion, style: { "--order": this.count++ } });
  }

  /** Ends a drawing. @returns {number} How many cards were new in it. */
  finish() {
    const { count } = this;
    [this.#before, this.#now, this.count] = [this.#now, new Set(), 0];
    return count;
  }
}
