/** The seats of a Pot table, around the pot. */
import { stake } from "../ui/chips.js";
import { h } from "../ui/dom.js";
import { counted, listed, number, signed, tone } from "../ui/words.js";

/** @typedef {Api["PotState"]} State */
/** @typedef {import("../ui/cards.js").DealAnimator} DealAnimator */

/** @param {Api["PotSeat"]} seat */
function badge({ won, status, standing, gain }) {
  const change = gain ? ` ${signed(gain)}` : "";
  if (won) return h("span.badge.gain", `Wins${change}`);
  if (status === "away") return h("span.badge", standing === "left" ? "Has left" : "Eliminated");
  if (status === "bust") return h("span.badge.loss", `Out${change}`);
  if (gain) return h("span.badge", { class: tone(gain) }, change);
  return status === "stopped" && h("span.badge", "Stopped");
}

/** @param {State} state @param {number} at @param {DealAnimator} animator */
function seatView(state, at, animator) {
  const seat = state.seats[at];
  const game = state.played - Number(state.phase === "over");
  const cards = seat.cards.map((code, place) => animator.card(`${game} ${at} ${place}`, code));
  const money = state.mode === "kopecs";
  return h(
    "div.pot-seat",
    { role: "group", "aria-label": seat.name, "data-status": seat.status },
    { class: at === state.to_act && "active" },
    h(
      "div.hand",
      h("div.cards", { style: { "--count": cards.length } }, cards),
      cards.length > 0 && h("span.total", seat.total, seat.undecided_aces > 0 && " + ace?"),
    ),
    h("div.tags", seat.bet > 0 && stake(seat.bet, number(seat.bet)), badge(seat)),
    h(
      "div.plate",
      h("b", seat.name),
      h("small", money ? counted(seat.bank, "kopec") : counted(seat.victories, "win")),
    ),
  );
}

/** @param {State} state */
function middle(state) {
  const winners = state.seats.filter((seat) => seat.won).map((seat) => seat.name);
  const pot = state.seats.reduce((sum, seat) => sum + seat.bet, 0);
  if (state.phase !== "over") {
    const prize = pot > 0 && stake(pot, `${counted(pot, "kopec")} in the pot`);
    return h("div.pot-middle", h("p.felt-text", `Game ${state.played + 1}`), prize);
  }
  const verb = winners.length > 1 ? "share the win" : "wins";
  const result = winners.length ? `${listed(winners)} ${verb}` : "All are out";
  return h("div.pot-middle", h("p.felt-text.result", result));
}

/** The first seats lie along the near side, and the rest go on round the far one.
 * @param {State} state @param {DealAnimator} animator */
export function potFelt(state, animator) {
  const spots = state.seats.map((_, at) => seatView(state, at, animator));
  const near = Math.floor(spots.length / 2);
  return [
    h("div.pot-row", spots.slice(near)),
    middle(state),
    h("div.pot-row.near", spots.slice(0, near)),
  ];
}
