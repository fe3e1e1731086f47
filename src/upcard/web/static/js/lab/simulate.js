/** Simulates the table, by basic strategy or with a count. */
import { systemChoices } from "../blackjack/count.js";
import { h } from "../ui/dom.js";
import { checkbox, field, input, range, seedInput, select, toggle } from "../ui/fields.js";
import { requestFrom, runTab, tabControls } from "./tab-forms.js";

/** @type {import("../ui/fields.js").Choice[]} */
const ROUNDS = [
  [1e6, "1 million"],
  [1e7, "10 million"],
  [1e8, "100 million"],
  [1e9, "1 billion"],
  [1e10, "10 billion"],
];
const WHOLE = { inputmode: "numeric" };

/** @param {import("./live.js").Lab} lab */
export function simulateTab(lab) {
  const systems = systemChoices(lab.options.blackjack.systems);
  const set = tabControls(lab, {
    rounds: select(ROUNDS, 1e8, WHOLE),
    players: select(range(1, 7), 1, WHOLE),
    count: select([["", "None"], ...systems], "", { name: "counting.system" }),
    seed: seedInput(),
    low: input(1, { ...WHOLE, name: "counting.spread.0" }),
    high: input(12, { ...WHOLE, name: "counting.spread.1" }),
    unit: input("$10", { inputmode: "decimal", name: "counting.unit" }),
    bankroll: input(1000, { "data-whole": true, name: "counting.bankroll" }),
    play_from: input("", {
      name: "counting.play_from",
      placeholder: "Every count",
      "data-whole": true,
    }),
    ramp: input("", { name: "counting.ramp", placeholder: "Find the best" }),
    indices: checkbox(true, { name: "counting.indices" }),
  });
  const basics = h(
    "div.fields",
    field("Rounds", set.rounds),
    field("Players", set.players),
    field("Count", set.count),
    field("Seed", set.seed),
  );
  const spread = [field("Smallest bet, units", set.low), field("Largest bet, units", set.high)];
  const byRamp = h("p.muted", "Your ramp sets the bets. Clear it to give a spread instead.");
  const counting = h(
    "div.fields",
    field("Ramp, as 0:1,2:4", set.ramp),
    spread,
    field("One unit", set.unit),
    field("Bankroll, units or $", set.bankroll),
    field("Play from count", set.play_from),
    toggle("Index plays", set.indices),
  );

  function showWhatApplies() {
    const hasRamp = set.ramp.value.trim() !== "";
    counting.hidden = !set.count.value;
    byRamp.hidden = counting.hidden || !hasRamp;
    for (const box of spread) box.hidden = hasRamp;
    for (const bet of [set.low, set.high]) bet.disabled = hasRamp;
  }
  set.count.addEventListener("change", showWhatApplies);
  set.ramp.addEventListener("input", showWhatApplies);
  showWhatApplies();

  return runTab(lab, {
    kind: "simulation",
    title: "Simulate",
    button: "Run the simulation",
    fields: [basics, counting, byRamp],
    request: () => ({
      rules: lab.rules.settings,
      ...requestFrom(set),
      ...(!set.count.value && { counting: null }),
    }),
  });
}
