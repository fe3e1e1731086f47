/** A drill's question on the felt, and the means to answer it. */
import { actionButtons } from "../blackjack/controls.js";
import { countText } from "../blackjack/count.js";
import { handOf } from "../blackjack/felt.js";
import { card } from "../ui/cards.js";
import { h } from "../ui/dom.js";
import { field, input } from "../ui/fields.js";
import { arrowKeys, moveButton } from "../ui/moves.js";
import { counted } from "../ui/words.js";
import { discardTray } from "./tray.js";

/** @typedef {Api["Question"]} Question */

const NUMBER_QUESTIONS = {
  running: "What is the running count now?",
  true: "What is the true count, rounded down?",
  decks: "How many decks are left in the shoe?",
  bet: "What do you bet?",
};

/** @param {string} label @param {string} value */
const sign = (label, value) => h("p.sign", h("small", label), h("b", value));

/** @param {Question} question @param {Child[]} dealt */
function handToPlay({ up, count, free, doubled }, dealt) {
  const stake = doubled ? "You have doubled" : free ? "On a free stake" : "Your play";
  return [
    count !== null && h("div.signs", sign("Count", countText(count))),
    h("div", { role: "group", "aria-label": "Dealer" }, handOf([card(up), card(null)], null)),
    h("p.felt-text", stake),
    h("div", { role: "group", "aria-label": "Your hand" }, handOf(dealt, null)),
  ];
}

/** @param {Question} question @param {boolean} lost Whether the last count has to be told. */
export function questionFelt(question, lost) {
  const { kind, cards, count, running, decks, fresh_shoe, discards, shoe_size } = question;
  const dealt = cards.map((code, at) => card(code, { class: "dealt", style: { "--order": at } }));
  const before = sign(fresh_shoe ? "A fresh shoe" : "Running count", countText(running ?? 0));
  switch (kind) {
    case "play":
      return handToPlay(question, dealt);
    case "bet":
      return h("div.givens", sign("Count", countText(count ?? 0)));
    case "decks":
      return discardTray(discards ?? 0, shoe_size ?? 1);
    case "true":
      return h("div.givens", before, sign("Left in the shoe", counted(decks ?? 0, "deck")));
    default: {
      const told = lost || fresh_shoe;
      return [
        told ? h("div.givens", before) : h("p.felt-text", "Keep counting"),
        h("div.spread", dealt),
      ];
    }
  }
}

/** @param {Question} question */
export function questionWords({ kind, choices, doubled, free }) {
  if (kind !== "play") return NUMBER_QUESTIONS[kind];
  if (choices.includes("insure")) return "Insurance?";
  if (doubled) return "Stand on the double, or rescue it?";
  return `What is the right play${free ? " on a free stake" : ""}?`;
}

/** @param {Question} question @param {(answer: string) => unknown} answer */
export function answerControls({ kind, choices, names, options }, answer) {
  if (kind === "play") return actionButtons(choices, answer, names);
  if (kind === "decks") {
    const buttons = options.map((decks) =>
      moveButton(`${decks}`, () => answer(`${decks}`), { id: `decks ${decks}`, kind: "quiet" }),
    );
    return h("div.deck-choices", { onkeydown: arrowKeys() }, buttons);
  }
  const box = input("", { "data-first": true, required: true, name: "answer" });
  if (kind === "bet") box.inputMode = "decimal";
  /** @param {SubmitEvent} event */
  function onsubmit(event) {
    event.preventDefault();
    answer(box.value);
  }
  const check = moveButton("Check", () => form.requestSubmit(), { id: "check", kind: "primary" });
  const label = kind === "bet" ? "Dollars" : "Count";
  const form = h("form.bet-form", { onsubmit }, field(label, box), check);
  return form;
}
