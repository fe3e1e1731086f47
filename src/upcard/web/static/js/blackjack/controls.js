/** Under the blackjack felt: chips and the deal, or the moves that are open. */
import { betForm, markRefused } from "../ui/bet-form.js";
import { CHIPS } from "../ui/chips.js";
import { h } from "../ui/dom.js";
import { finalStandings, newTableLink, winnersSentence } from "../ui/ending.js";
import { field, input } from "../ui/fields.js";
import { moveButton } from "../ui/moves.js";
import { waiting } from "../ui/waiting.js";
import { counted, dollars, money, sentence, wholeCents } from "../ui/words.js";

/** @typedef {Api["BlackjackState"]} State */
/** @typedef {import("../table-client.js").SendMove} SendMove */

const USUAL_BET = 10;
const MOST_RESULTS_IN_WORDS = 2;
const UNPROCESSABLE = 422;
/** @type {Api["Action"][]} */
const PLAYS = ["hit", "stand", "double", "split", "surrender"];
/** @type {Record<Api["Action"], string>} */
const KEYS = {
  hit: "H",
  stand: "S",
  double: "D",
  split: "P",
  surrender: "R",
  insure: "Y",
  "even money": "Y",
  decline: "N",
};

/**
 * The five plays keep their places, legal or not, so that a button never moves under a finger.
 * @param {Api["Action"][]} legal @param {(action: Api["Action"]) => unknown} act
 */
export function actionButtons(legal, act) {
  const asked = legal.includes("decline");
  return (asked ? legal : PLAYS).map((action) =>
    moveButton(sentence(action), () => act(action), {
      id: action,
      key: KEYS[action],
      disabled: !legal.includes(action),
    }),
  );
}

/** How the round ended. With many people, the felt says it better. @param {State} state */
function results({ seats }) {
  const people = seats.filter(({ bot, net }) => !bot && net !== null);
  if (people.length > MOST_RESULTS_IN_WORDS) return [];
  return people.map(({ name, net }) => {
    if (!net) return `${name} broke even.`;
    return `${name} ${net > 0 ? "won" : "lost"} ${dollars(Math.abs(wholeCents(net)))}.`;
  });
}

/** @param {State} state */
function ending({ seats, round }) {
  const broke = !seats.some((seat) => !seat.bot && seat.can_bet);
  const reason = broke ? "The money is gone." : `Game over after ${counted(round, "round")}.`;
  const most = Math.max(...seats.map((seat) => seat.bank));
  if (seats.length === 1) return broke ? reason : `${reason} You finish with ${money(most)}.`;
  const winners = seats.filter((seat) => seat.bank === most).map((seat) => seat.name);
  return most > 0 ? `${reason} ${winnersSentence(winners, money(most))}` : reason;
}

/** @param {State} state */
export function prompt(state) {
  const { phase, seats, to_act, legal, round, rounds } = state;
  if (state.over) return ending(state);
  const next = `Round ${round + 1}${rounds ? ` of ${rounds}` : ""}: place a bet.`;
  if (to_act === null) return [...results(state), next].join(" ");
  const { name, bot, hands } = seats[to_act];
  if (bot) return waiting(`${name} is playing…`);
  const ask = (/** @type {string} */ words) =>
    name === "You" ? sentence(words) : `${name}, ${words}`;
  if (phase === "early surrender") return ask("surrender before the dealer peeks?");
  if (phase === "insurance") {
    const offer = legal.includes("insure") ? "Insurance" : "Even money";
    return ask(`the dealer shows an ace. ${offer}?`);
  }
  const at = hands.findIndex((hand) => hand.active);
  const which = hands.length > 1 ? `hand ${at + 1} of ${hands.length} is` : "you have";
  return ask(`${which} ${hands[at].soft ? "soft " : ""}${hands[at].total}.`);
}

/**
 * A bet as typed, with a decimal comma made a point: `2,5` is $2.50, and `2,500` stays as it is.
 * Many phones' number pads have only the comma.
 * @param {HTMLInputElement} box
 */
const typedBet = (box) => box.value.trim().replace(/^(\$?\d+),(\d\d?)$/, "$1.$2");

/** Chips that add to a bet. @param {() => HTMLInputElement} chosenBox */
function chipRack(chosenBox) {
  let touched = false;
  /** @param {number} value @param {MouseEvent} click */
  function add(value, click) {
    // The second half of a double click on the round's last move is not meant for a chip.
    touched ||= click.detail < 2;
    if (!touched) return;
    const typed = Number(typedBet(chosenBox()).replace(/\$|(?<=[1-9].*),(?=\d{3}\b)/g, "")) || 0;
    chosenBox().value = `${wholeCents(typed + value)}`;
  }
  function clear() {
    chosenBox().value = "";
  }
  const chips = CHIPS.map((value) => {
    const props = { type: "button", "data-value": value, "aria-label": `Add ${dollars(value)}` };
    return h("button.chip", props, { onclick: (click) => add(value, click) }, value);
  });
  const clearButton = h("button.button.quiet", { type: "button", onclick: clear }, "Clear");
  return h("div.rack", chips, clearButton);
}

/** @param {State} state @param {SendMove} move */
export function dealForm({ seats, min_bet, max_bet }, move, label = "Deal") {
  const people = seats.filter((seat) => !seat.bot);
  const boxes = people.map(({ name, bank, last_bet, can_bet }) => {
    const usual = Math.min(last_bet ?? Math.max(USUAL_BET, min_bet), max_bet ?? bank, bank);
    const box = input(can_bet ? wholeCents(usual) : "", {
      inputmode: "decimal",
      disabled: !can_bet,
      placeholder: people.length > 1 ? "Sits out" : "0",
      "data-key": `bet ${name}`,
      onfocus: () => {
        chosen = box;
      },
    });
    return box;
  });
  let chosen = boxes.find((box) => !box.disabled) ?? boxes[0];
  async function deal() {
    const bets = boxes.map((box) => typedBet(box) || null);
    const refusal = await move({ action: "deal", bets });
    if (refusal?.status !== UNPROCESSABLE) return;
    const named = people.findIndex(({ name }) => refusal.message.startsWith(`${name}:`));
    markRefused(boxes[named] ?? chosen);
  }
  const fields = boxes.map((box, at) => field(people.length > 1 ? people[at].name : "Bet", box));
  const rack = chipRack(() => chosen);
  return betForm(label, deal, rack, fields);
}

/** @param {State} state @param {SendMove} move */
export function controlsFor(state, move) {
  const { seats, to_act, legal } = state;
  if (state.over) {
    const banks = seats.map(({ name, bank }) => ({ name, score: bank }));
    return [seats.length > 1 && finalStandings(banks, money), newTableLink("blackjack")];
  }
  if (to_act === null) return dealForm(state, move);
  return actionButtons(seats[to_act].bot ? [] : legal, (action) => move({ action }));
}
