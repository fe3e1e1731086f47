/** Simulates the table, by basic strategy or with a count. */
import { systemChoices } from "../blackjack/count.js";
import { h } from "../ui/dom.js";
import { checkbox, field, input, range, seedInput, select, toggle } from "../ui/fields.js";
import { habitFields } from "./habits.js";
import { requestFrom, runTab, tabControls } from "./tab-forms.js";

/** @type {import("../ui/fields.js").Choice[]} */
const ROUNDS = [
  ["", "As many as needed"],
  [1e6, "1 million"],
  [1e7, "10 million"],
  [1e8, "100 million"],
  [1e9, "1 billion"],
  [1e10, "10 billion"],
];
/** @type {import("../ui/fields.js").Choice[]} */
const ROUNDINGS = [
  ["floor", "Down"],
  ["truncate", "Toward zero"],
  ["nearest", "To the nearest"],
];
/** @type {import("../ui/fields.js").Choice[]} */
const ESTIMATES = [
  ["exact", "Exactly"],
  ["quarter", "To a quarter deck"],
  ["half", "To half a deck"],
  ["whole", "To a whole deck"],
];
const WHOLE = { inputmode: "numeric" };

/** @param {import("./live.js").Lab} lab */
export function simulateTab(lab) {
  const systems = systemChoices(lab.options.blackjack.systems);
  const usualPays = lab.options.blackjack.side_bet_pays;
  /** @type {import("../ui/fields.js").Choice[]} */
  const sideBets = Object.keys(usualPays).map((name) => [name, name]);
  const set = tabControls(lab, {
    rounds: select(ROUNDS, "", WHOLE),
    players: select(range(1, 7), 1, WHOLE),
    others: select(range(0, 6), 0, { ...WHOLE, name: "habits.others" }),
    count: select([["", "None"], ...systems], "", { name: "counting.system" }),
    seed: seedInput(),
    low: input(1, { ...WHOLE, name: "counting.spread.0" }),
    high: input(12, { ...WHOLE, name: "counting.spread.1" }),
    unit: input("", { inputmode: "decimal", placeholder: "$10" }),
    rounds_an_hour: input("", { ...WHOLE, placeholder: "100" }),
    trip_hours: input("", { inputmode: "decimal", placeholder: "100" }),
    side_bet: select([["", "None"], ...sideBets], ""),
    side_bet_pays: input(""),
    bankroll: input(1000, { "data-whole": true, name: "counting.bankroll" }),
    play_from: input("", {
      name: "counting.play_from",
      placeholder: "Every count",
      "data-whole": true,
    }),
    ramp: input("", { name: "counting.ramp", placeholder: "Find the best" }),
    indices: checkbox(true, { name: "counting.indices" }),
    risk_averse: checkbox(false, { name: "counting.risk_averse" }),
    rounding: select(ROUNDINGS, "floor", { name: "counting.rounding" }),
    estimate: select(ESTIMATES, "exact", { name: "counting.estimate" }),
  });
  const habits = habitFields(lab, set.count);
  const pays = field("Its pays, best first", set.side_bet_pays);
  const basics = h(
    "div.fields",
    field("Rounds", set.rounds),
    field("Players", set.players),
    field("Other seats", set.others),
    field("Count", set.count),
    field("One unit", set.unit),
    field("Rounds an hour", set.rounds_an_hour),
    field("Hours a trip", set.trip_hours),
    field("Side bet", set.side_bet),
    pays,
    field("Seed", set.seed),
  );
  const spread = [field("Smallest bet, units", set.low), field("Largest bet, units", set.high)];
  const byRamp = h("p.muted", "Your ramp sets the bets. Clear it to give a spread instead.");
  const counting = h(
    "div.fields",
    field("Ramp, as 0:1,2:4", set.ramp),
    spread,
    field("Bankroll, units or $", set.bankroll),
    field("Play from count", set.play_from),
    field("True count rounded", set.rounding),
    field("Deck estimate", set.estimate),
    toggle("Index plays", set.indices),
    toggle("Risk-averse indices", set.risk_averse),
  );

  function showWhatApplies() {
    const hasRamp = set.ramp.value.trim() !== "";
    counting.hidden = !set.count.value;
    byRamp.hidden = counting.hidden || !hasRamp;
    for (const box of spread) box.hidden = hasRamp;
    for (const bet of [set.low, set.high]) bet.disabled = hasRamp;
    pays.hidden = set.side_bet_pays.disabled = !set.side_bet.value;
    set.side_bet_pays.placeholder = usualPays[set.side_bet.value] ?? "";
  }
  set.side_bet.addEventListener("change", showWhatApplies);
  set.count.addEventListener("change", showWhatApplies);
  set.ramp.addEventListener("input", showWhatApplies);
  showWhatApplies();

  return runTab(lab, {
    kind: "simulation",
    title: "Simulate",
    button: "Run the simulation",
    fields: [basics, counting, byRamp, habits.box],
    request: () => ({
      rules: lab.rules.settings,
      ...requestFrom({ ...set, ...habits.changed() }),
      ...(!set.count.value && { counting: null }),
    }),
  });
}
