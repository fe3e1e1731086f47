/** Under the Pot felt: the question, and the moves that are open. */
import { betForm, markRefused } from "../ui/bet-form.js";
import { finalStandings, newTableLink, winnersSentence } from "../ui/ending.js";
import { field, input, wholeNumber } from "../ui/fields.js";
import { moveButton } from "../ui/moves.js";
import { complain } from "../ui/notices.js";
import { waiting } from "../ui/waiting.js";
import { counted, listed, number } from "../ui/words.js";
import { totalText } from "./felt.js";

/** @typedef {Api["PotState"]} State */
/** @typedef {import("../table-client.js").SendMove} SendMove */

const USUAL_BET = 10;
/** @type {Record<string, string>} */
export const MOVES = { draw: "Draw", stop: "Stop", ace1: "Ace as 1", ace11: "Ace as 11" };

/** @param {State} state */
export const personToAct = ({ seats, to_act }) =>
  to_act === null || seats[to_act].bot ? null : seats[to_act];

/** What the match is decided by. @param {State} state @param {Api["PotSeat"]} seat */
const score = ({ mode }, seat) => (mode === "kopecs" ? seat.bank : seat.victories);

/** @param {State} state @param {number} amount */
const scoreText = ({ mode }, amount) =>
  mode === "kopecs" ? counted(amount, "kopec") : counted(amount, "victory", "victories");

/** @param {State} state */
function ending(state) {
  const seatsIn = state.seats.filter((seat) => seat.standing === "in");
  const opening =
    seatsIn.length === 1
      ? `The match is over: only ${seatsIn[0].name} is left.`
      : `The match is over after ${counted(state.played, "game")}.`;
  const leaders = state.leaders.map((seat) => state.seats[seat]);
  if (!leaders.length) return `${opening} Nobody won a game.`;
  const names = leaders.map((seat) => seat.name);
  return `${opening} ${winnersSentence(names, scoreText(state, score(state, leaders[0])))}`;
}

/** @param {State} state */
export function prompt(state) {
  if (state.over) return ending(state);
  if (state.to_act === null) {
    const leaders = listed(state.leaders.map((seat) => state.seats[seat].name));
    return `${counted(state.played, "game")} played.${leaders ? ` In the lead: ${leaders}.` : ""}`;
  }
  const person = personToAct(state);
  if (!person) return waiting(`${state.seats[state.to_act].name} is thinking…`);
  const opening = `${person.name === "You" ? "You" : `${person.name}, you`} have ${totalText(person)}.`;
  if (state.phase === "bet") return `${opening} Bet 1 to ${number(state.largest_bet)}.`;
  if (state.phase === "turn") return `${opening} Draw or stop?`;
  return `${opening} Is your ace 1 or 11?${state.eleven_busts ? " 11 would put you out." : ""}`;
}

/** @param {State} state @param {string} name @param {SendMove} move */
function kopecsForm({ largest_bet }, name, move) {
  const box = input(Math.min(USUAL_BET, largest_bet), {
    inputmode: "numeric",
    "data-first": true,
    "data-key": `bet ${name}`,
    onfocus: () => box.select(),
  });
  async function bet() {
    const amount = wholeNumber(box);
    if (typeof amount === "number" && amount >= 1 && amount <= largest_bet) {
      await move({ action: "bet", amount });
      return;
    }
    complain(`${name}: bet a whole number of kopecs, from 1 to ${number(largest_bet)}.`);
    markRefused(box);
  }
  return betForm("Bet", bet, field("Kopecs", box));
}

/** @param {State} state @param {SendMove} move */
export function controlsFor(state, move) {
  /** @param {string} action @param {string} key */
  const button = (action, key) =>
    moveButton(MOVES[action], () => move({ action }), { id: action, key });
  if (state.over) {
    const scores = state.seats.map((seat) => ({ name: seat.name, score: score(state, seat) }));
    return [finalStandings(scores, (amount) => scoreText(state, amount)), newTableLink("pot")];
  }
  if (state.to_act === null) {
    const how = { id: "deal", key: "N", first: true, kind: "primary" };
    return moveButton("Next game", () => move({ action: "deal" }), how);
  }
  const person = personToAct(state);
  if (!person) return null;
  if (state.phase === "bet") return kopecsForm(state, person.name, move);
  if (state.phase === "ace") return [button("ace1", "L"), button("ace11", "H")];
  return [button("draw", "D"), button("stop", "S")];
}
