/** A Judgement table as its person sees it: the bots, the trick, and the hand. */
import { card, suitMark, suitName } from "../ui/cards.js";
import { h } from "../ui/dom.js";
import { arrowKeys, singleClick } from "../ui/moves.js";
import { counted, sentence } from "../ui/words.js";

/** @typedef {Api["JudgementState"]} State */

const CARDS_A_ROW = 13;

/** One mark for each trick bid, filled singleClick it is taken. @param {number} bid @param {number} taken */
function tally(bid, taken) {
  const marks = Array.from({ length: Math.max(bid, taken) }, (_, at) =>
    h("i", { class: at >= bid ? "over" : at < taken && "taken" }),
  );
  return h("span.tally", { "aria-hidden": true }, marks);
}

/** @param {State} state @param {number} at */
export function plate(state, at) {
  const { name, bot, bid, taken, cards_held } = state.seats[at];
  const backs = Array.from({ length: Math.min(cards_held, 8) }, () => card(null));
  const words =
    state.phase === "bid" ? (bid === null ? "…" : `Bid ${bid}`) : `Took ${taken} of ${bid}`;
  return h(
    "div.player",
    { role: "group", "aria-label": name, title: bot, class: at === state.to_act && "active" },
    at > 0 && h("div.backs", { "aria-hidden": true }, backs),
    h("div.plate", h("b", name), h("small", words), tally(bid ?? 0, taken)),
  );
}

/** @param {State} state */
export function trumpSign({ trump, turned, round, rounds, cards }) {
  const shape = trump !== "NT" && h("span.card-tag", { "data-suit": trump }, suitMark(trump));
  return h(
    "div.signs",
    h("p.sign", h("small", `Round ${round + 1} of ${rounds}`), h("b", counted(cards, "card"))),
    h(
      "div.sign.trump",
      h("p", h("small", "Trump"), h("b", trump === "NT" ? "None" : sentence(suitName(trump)))),
      turned ? card(turned) : shape,
    ),
  );
}

/**
 * Each card lies towards the seat that played it.
 * @param {State} state @param {Api["Played"][]} cards @param {number | null} winner
 * @param {import("../ui/cards.js").DealAnimator} animator
 */
export function trick(state, cards, winner, animator) {
  const bots = state.seats.length - 1;
  const laid = cards.map(({ seat, card: code }) => {
    const across = seat && (seat - (bots + 1) / 2) / Math.max(bots, 4);
    const down = seat ? Math.abs(across) * 1.3 - 0.5 : 0.5;
    const style = { "--x": across, "--y": down, "z-index": seat || bots + 1 };
    return h(
      "div.laid",
      { style, class: seat === winner && "taker" },
      h("small", h("span", { class: !seat && "unseen" }, state.seats[seat].name)),
      animator.card("trick", code),
    );
  });
  return h("div.trick", { role: "group", "aria-label": "The trick" }, laid);
}

/**
 * @param {State} state @param {(code: string) => void} play
 * @param {import("../ui/cards.js").DealAnimator} animator
 */
export function ownHand(state, play, animator) {
  const choosing = state.phase === "play" && state.to_act === 0;
  const first = state.hand.find((code) => state.legal.includes(code));
  const cards = state.hand.map((code) => {
    const legal = state.legal.includes(code);
    return h(
      "button",
      { type: "button", disabled: !legal, class: choosing && !legal && "dimmed" },
      { "data-card": code, "data-first": code === first },
      { onclick: singleClick(() => play(code)) },
      animator.card(`hand ${state.round}`, code),
    );
  });
  const rows = Math.ceil(cards.length / CARDS_A_ROW);
  const across = rows ? Math.ceil(cards.length / rows) : 1;
  const over = state.phase === "over" ? "Game over" : state.to_act === null && "Round over";
  const end = h("p.felt-text.result", over);
  const props = { role: "group", "aria-label": "Your hand", onkeydown: arrowKeys() };
  return h("div.own-hand", props, { style: { "--across": across } }, cards.length ? cards : end);
}
