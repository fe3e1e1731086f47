/** A drill's question on the felt, and the means to answer it. */
import { actionButtons } from "../blackjack/controls.js";
import { countText } from "../blackjack/count.js";
import { handOf } from "../blackjack/felt.js";
import { card } from "../ui/cards.js";
import { h } from "../ui/dom.js";
import { field, input } from "../ui/fields.js";
import { moveButton } from "../ui/moves.js";
import { counted } from "../ui/words.js";

/** @typedef {Api["Question"]} Question */

/** @param {string} label @param {string} value */
const sign = (label, value) => h("p.sign", h("small", label), h("b", value));

/** @param {Question} question @param {boolean} lost Whether the last count has to be told. */
export function questionFelt({ cards, up, count, running, decks, fresh_shoe }, lost) {
  const dealt = cards.map((code, at) => card(code, { class: "dealt", style: { "--order": at } }));
  if (up) {
    return [
      count !== null && h("div.signs", sign("Count", countText(count))),
      h("div", { role: "group", "aria-label": "Dealer" }, handOf([card(up), card(null)], null)),
      h("p.felt-text", "Your play"),
      h("div", { role: "group", "aria-label": "Your hand" }, handOf(dealt, null)),
    ];
  }
  const before = sign(fresh_shoe ? "A fresh shoe" : "Running count", countText(running ?? 0));
  if (decks !== null)
    return h("div.givens", before, sign("Left in the shoe", counted(decks, "deck")));
  const start = lost || fresh_shoe ? h("div.givens", before) : h("p.felt-text", "Keep counting");
  return [start, h("div.spread", dealt)];
}

/** @param {Question} question */
export function questionWords({ choices, decks }) {
  if (choices.length) return choices.includes("insure") ? "Insurance?" : "What is the right play?";
  return decks === null
    ? "What is the running count now?"
    : "What is the true count, rounded down?";
}

/** @param {Question} question @param {(answer: string) => unknown} answer */
export function answerControls({ choices }, answer) {
  if (choices.length) return actionButtons(choices, answer);
  const box = input("", { "data-first": true, required: true });
  /** @param {SubmitEvent} event */
  function onsubmit(event) {
    event.preventDefault();
    answer(box.value);
  }
  const check = moveButton("Check", () => form.requestSubmit(), { id: "check", kind: "primary" });
  const form = h("form.bet-form", { onsubmit }, field("Count", box), check);
  return form;
}
