/** Simulates the table, by basic strategy or with a count. */

import { bound } from "../address.js";
import { systemChoices } from "../blackjack/count.js";
import { h, panel } from "../ui/dom.js";
import {
  checkbox,
  field,
  form,
  input,
  range,
  seedInput,
  select,
  toggle,
  wholeNumber,
} from "../ui/fields.js";
import { jobView } from "./job.js";

/** @param {import("./live.js").Lab} lab */
export function simulateTab({ options, rules }) {
  const whole = { inputmode: "numeric" };
  const set = bound({
    rounds: select(
      [
        [1e6, "1 million"],
        [1e7, "10 million"],
        [1e8, "100 million"],
        [1e9, "1 billion"],
        [1e10, "10 billion"],
      ],
      1e8,
    ),
    players: select(range(1, 7)),
    count: select([["", "None"], ...systemChoices(options.blackjack.systems)]),
    seed: seedInput(),
    low: input(1, whole),
    high: input(12, whole),
    bankroll: input(1000, whole),
    play_from: input("", { placeholder: "Every count" }),
    ramp: input("", { placeholder: "Find the best" }),
    indices: checkbox(true),
  });
  const counting = h(
    "div.fields",
    { hidden: !set.count.value },
    field("Smallest bet, units", set.low),
    field("Largest bet, units", set.high),
    field("Bankroll, units", set.bankroll),
    field("Play from count", set.play_from),
    field("Ramp, as 0:1,2:4", set.ramp),
    toggle("Index plays", set.indices),
  );
  set.count.addEventListener("change", () => counting.toggleAttribute("hidden", !set.count.value));
  const plan = () => ({
    system: set.count.value,
    spread: [wholeNumber(set.low), wholeNumber(set.high)],
    bankroll: wholeNumber(set.bankroll),
    play_from: wholeNumber(set.play_from),
    ramp: set.ramp.value.trim() || null,
    indices: set.indices.checked,
  });
  const job = jobView("simulation");
  const run = () =>
    job.start({
      rules: rules.settings,
      rounds: wholeNumber(set.rounds),
      players: wholeNumber(set.players),
      seed: wholeNumber(set.seed),
      counting: set.count.value ? plan() : null,
    });
  const basics = h(
    "div.fields",
    field("Rounds", set.rounds),
    field("Players", set.players),
    field("Count", set.count),
    field("Seed", set.seed),
  );
  return [panel("Simulate", form("Run the simulation", run, basics, counting)), job.place];
}
