/** Under the blackjack felt: chips and the deal, or the moves that are open. */
import { CHIPS } from "../ui/chips.js";
import { h } from "../ui/dom.js";
import { field, input } from "../ui/fields.js";
import { moveButton } from "../ui/moves.js";
import { dollars, sentence } from "../ui/words.js";

/** @typedef {Api["BlackjackState"]} State */
/** @typedef {import("../table-client.js").TableClient<State>} TableClient */

const USUAL_BET = 10;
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
      first: legal.length > 0 && action === (asked ? "decline" : "stand"),
      disabled: !legal.includes(action),
    }),
  );
}

/** @param {State["seats"]} seats */
const anyCanBet = (seats) => seats.some((seat) => !seat.bot && seat.can_bet);

/** How the round ended for the people who played it. @param {State["seats"]} seats */
function results(seats) {
  return seats.flatMap(({ name, bot, net }) => {
    if (bot || net === null) return [];
    if (!net) return `${name} broke even.`;
    return `${name} ${net > 0 ? "won" : "lost"} ${dollars(Math.abs(net))}.`;
  });
}

/** @param {State} state */
export function prompt({ phase, seats, to_act, legal, round }) {
  if (to_act === null) {
    const next = anyCanBet(seats) ? `Round ${round + 1}: place a bet.` : "The money is gone.";
    return [...results(seats), next].join(" ");
  }
  const { name, bot, hands } = seats[to_act];
  if (bot) return `${name} is playing…`;
  const who = name === "You" ? "" : `${name}: `;
  if (phase === "early surrender") return `${who}Surrender before the dealer peeks?`;
  if (phase === "insurance") {
    return `${who}The dealer shows an ace. ${legal.includes("insure") ? "Insurance?" : "Even money?"}`;
  }
  const at = hands.findIndex((hand) => hand.active);
  const which = hands.length > 1 ? `Hand ${at + 1} of ${hands.length} is` : "You have";
  return `${who}${which} ${hands[at].soft ? "soft " : ""}${hands[at].total}.`;
}

/** @param {TableClient} client */
function betForm(client) {
  const { seats, min_bet, max_bet } = client.state;
  const people = seats.filter((seat) => !seat.bot);
  const boxes = people.map(({ name, bank, last_bet, can_bet }) => {
    const usual = Math.min(last_bet ?? Math.max(USUAL_BET, min_bet), max_bet ?? bank, bank);
    const box = input(can_bet ? Math.floor(usual * 100 + 1e-6) / 100 : "", {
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
  let touched = false;
  /** @param {number} value @param {MouseEvent} click */
  function add(value, click) {
    // The second half of a double click on the round's last move is not meant for a chip.
    touched ||= click.detail < 2;
    if (!touched) return;
    const typed = Number(chosen.value.replace(/[$,]/g, "")) || 0;
    chosen.value = `${Math.round((typed + value) * 100) / 100}`;
  }
  const chips = CHIPS.map((value) => {
    const props = { type: "button", "data-value": value, "aria-label": `Add ${dollars(value)}` };
    return h("button.chip", props, { onclick: (click) => add(value, click) }, value);
  });
  const clear = h("button.button.quiet", { type: "button" }, "Clear");
  clear.addEventListener("click", () => {
    chosen.value = "";
  });
  /** @param {SubmitEvent} event */
  function onsubmit(event) {
    event.preventDefault();
    client.move({ action: "deal", bets: boxes.map((box) => box.value.trim() || null) });
  }
  const how = { id: "deal", first: true, kind: "primary" };
  const deal = moveButton("Deal", () => form.requestSubmit(), how);
  const form = h(
    "form.bet-form",
    { onsubmit },
    h("div.rack", chips, clear),
    boxes.map((box, at) => field(people.length > 1 ? people[at].name : "Bet", box)),
    deal,
  );
  return form;
}

/** @param {TableClient} client */
export function controlsFor(client) {
  const { seats, to_act, legal } = client.state;
  if (to_act !== null) {
    return actionButtons(seats[to_act].bot ? [] : legal, (action) => client.move({ action }));
  }
  if (anyCanBet(seats)) return betForm(client);
  return h("a.button.primary", { href: "/blackjack", "data-first": true }, "New table");
}
