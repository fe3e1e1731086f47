/** The seats of a Pot table, around the pot. */
import { stake } from "../ui/chips.js";
import { h } from "../ui/dom.js";
import { counted, listed, number, signed, tone } from "../ui/words.js";

/** @typedef {Api["PotState"]} State */
/** @typedef {import("../ui/cards.js").DealAnimator} DealAnimator */

const ACE_BONUS = 10;
const BEST_TOTAL = 21;

/** `17`, or `11 or 21` while an ace may still be either. @param {Api["PotSeat"]} seat */
export function totalText({ total, undecided_aces }) {
  const high = total + ACE_BONUS;
  return undecided_aces > 0 && high <= BEST_TOTAL ? `${total} or ${high}` : `${total}`;
}

/** A seat's bank, less what it has in the pot. @param {State} state @param {Api["PotSeat"]} seat */
export const kopecsInHand = ({ phase }, { bank, bet }) => (phase === "over" ? bank : bank - bet);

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
      cards.length > 0 && h("span.total", totalText(seat)),
    ),
    h("div.tags", seat.bet > 0 && stake(seat.bet, number(seat.bet)), badge(seat)),
    h(
      "div.plate",
      h("b", seat.name),
      h(
        "small",
        money ? counted(kopecsInHand(state, seat), "kopec") : counted(seat.victories, "win"),
      ),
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
  if (state.over) return h("div.pot-middle", h("p.felt-text.result", "Match over"));
  const wins = winners[0] === "You" ? "win" : "wins";
  const verb = winners.length > 1 ? "share the win" : wins;
  const result = winners.length ? `${listed(winners)} ${verb}` : "All are out";
  return h("div.pot-middle", h("p.felt-text.result", result));
}

/**
 * The viewer's seat lies on the near side, and the others go on round the table from it.
 * @param {State} state @param {DealAnimator} animator @param {number} [viewer]
 */
export function potFelt(state, animator, viewer = 0) {
  const count = state.seats.length;
  const seats = state.seats.map((_, at) => seatView(state, (viewer + at) % count, animator));
  const near = Math.floor(count / 2);
  const crowded = { class: count > 4 && "crowded" };
  return [
    h("div.pot-row", crowded, seats.slice(near)),
    middle(state),
    h("div.pot-row.near", crowded, seats.slice(0, near)),
  ];
}
