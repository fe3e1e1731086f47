/** Ranks tables for the player's money, and gives the bets for each. */
import { systemChoices } from "../blackjack/count.js";
import { h } from "../ui/dom.js";
import { checkbox, field, fieldset, input, range, select, toggle } from "../ui/fields.js";
import { habitFields } from "./habits.js";
import { requestFrom, runTab, tabControls } from "./tab-forms.js";

const TABLES = 4;
const DECIMAL = { inputmode: "decimal" };
const FIRST_CHOICES = ["own", "double-deck"];

/** One table's controls, and the box that holds them. @param {import("./live.js").Lab} lab @param {number} at */
function tableFields(lab, at) {
  const presets = Object.keys(lab.options.blackjack.presets);
  /** @type {import("../ui/fields.js").Choice[]} */
  const choices = [
    ["", "None"],
    ["own", "As on this page"],
    ...presets.map((name) => /** @type {[string, string]} */ ([name, name])),
  ];
  /** @param {string} key */
  const named = (key) => ({ name: `tables.${at}.${key}` });
  const own = {
    table: select(choices, FIRST_CHOICES[at] ?? "", named("rules")),
    min: input("$10", { ...DECIMAL, ...named("min_bet") }),
    max: input("", { ...DECIMAL, ...named("max_bet"), placeholder: "No limit" }),
    cut: input("", { ...named("penetration"), placeholder: "As its rules" }),
    seats: select(range(1, 7), 1, { ...named("players"), inputmode: "numeric" }),
    pace: input(100, { ...named("rounds_an_hour"), inputmode: "numeric" }),
    entry: checkbox(true, named("mid_shoe_entry")),
  };
  const numbered = Object.entries(own).map(([key, control]) => [`${key}${at + 1}`, control]);
  const controls = tabControls(lab, Object.fromEntries(numbered));
  const details = [
    field("Minimum", own.min),
    field("Maximum", own.max),
    field("Share dealt", own.cut),
    field("Seats in use", own.seats),
    field("Rounds an hour", own.pace),
    toggle("Mid-shoe entry", own.entry),
  ];
  function showWhatApplies() {
    for (const box of details) box.hidden = !own.table.value;
  }
  own.table.addEventListener("change", showWhatApplies);
  showWhatApplies();
  return { controls, box: fieldset(`Table ${at + 1}`, field("Rules", own.table), details) };
}

/** @param {import("./live.js").Lab} lab */
export function planTab(lab) {
  const systems = systemChoices(lab.options.blackjack.systems);
  const set = tabControls(lab, {
    count: select([["", "None"], ...systems], "hi-lo"),
    money: input("$10,000", DECIMAL),
    risk: input("", { placeholder: "5%" }),
    kelly: input("", { placeholder: "In place of a risk" }),
    chip: input("$5", DECIMAL),
    spread: input("1-12"),
    play_from: input("", { placeholder: "Every count", "data-whole": true }),
    trip_hours: input(16, DECIMAL),
    indices: input(18, { inputmode: "numeric" }),
    risk_averse: checkbox(false),
  });
  const habits = habitFields(lab, set.count, ["mid_shoe_entry"]);
  const tables = Array.from({ length: TABLES }, (_, at) => tableFields(lab, at));
  const forCounters = [
    field("Risk of ruin", set.risk),
    field("Kelly fraction", set.kelly),
    field("Spread", set.spread),
    field("Play from count", set.play_from),
    field("Index plays to learn", set.indices),
  ];
  const averse = toggle("Risk-averse indices", set.risk_averse);
  function showWhatApplies() {
    for (const box of [...forCounters, averse]) box.hidden = !set.count.value;
    for (const control of [
      set.risk,
      set.kelly,
      set.spread,
      set.play_from,
      set.indices,
      set.risk_averse,
    ]) {
      control.disabled = !set.count.value;
    }
  }
  set.count.addEventListener("change", showWhatApplies);
  showWhatApplies();

  const you = fieldset(
    "You",
    field("Count", set.count),
    field("Your money", set.money),
    forCounters,
    field("Chip", set.chip),
    field("Hours a trip", set.trip_hours),
    averse,
  );
  const hint = "Each table is dealt once. After that, other money or risk is answered at once.";
  return runTab(lab, {
    kind: "plan",
    title: "Which table, and what to bet",
    button: "Rank the tables",
    fields: [you, habits.box, tables.map(({ box }) => box), h("p.muted", hint)],
    request: () => ({
      rules: lab.rules.settings,
      ...requestFrom(
        Object.assign(habits.changed(), set, ...tables.map(({ controls }) => controls)),
      ),
    }),
  });
}
