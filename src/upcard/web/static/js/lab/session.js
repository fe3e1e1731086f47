/** A night out: the player's money and time, under one betting system or several. */
import { bound, note } from "../address.js";
import { h } from "../ui/dom.js";
import { checkbox, field, fieldset, input, seedInput, toggle } from "../ui/fields.js";
import { requestFrom, runTab, tabControls } from "./tab-forms.js";

const DECIMAL = { inputmode: "decimal" };

/** A box for each system, and the names of those that are ticked. @param {import("./live.js").Lab} lab */
function systemFields({ options, run }) {
  const described = Object.entries(options.blackjack.betting_systems);
  const boxes = bound(
    Object.fromEntries(described.map(([name]) => [name, checkbox(name === "flat")])),
  );
  const ofRun = run?.request.systems;
  if (Array.isArray(ofRun)) {
    for (const [name, box] of Object.entries(boxes)) {
      box.checked = ofRun.includes(name);
      note({ [name]: `${box.checked}` });
    }
  }
  const rows = described.map(([name, how]) =>
    h("div", toggle(name, boxes[name]), h("p.muted", how)),
  );
  return {
    box: h("fieldset", h("legend", "Betting systems, side by side"), h("div.systems", rows)),
    chosen: () => Object.keys(boxes).filter((name) => boxes[name].checked),
  };
}

/** @param {import("./live.js").Lab} lab */
export function sessionTab(lab) {
  const set = tabControls(lab, {
    money: input("$500", { ...DECIMAL, name: "bank" }),
    bet: input("$10", DECIMAL),
    hours: input(4, DECIMAL),
    pace: input(100, { ...DECIMAL, name: "rounds_an_hour" }),
    stop_win: input("", { placeholder: "Play on" }),
    stop_loss: input("", { placeholder: "Play on" }),
    limit: input("", { ...DECIMAL, name: "max_bet", placeholder: "No limit" }),
    sessions: input("", { inputmode: "numeric", placeholder: "Up to 100,000" }),
    seed: seedInput(),
  });
  const systems = systemFields(lab);
  const you = fieldset(
    "You",
    field("Your money", set.money),
    field("Base bet", set.bet),
    field("Hours", set.hours),
    field("Leave when up by", set.stop_win),
    field("Leave when down by", set.stop_loss),
  );
  const table = fieldset(
    "The table and the run",
    field("Table limit", set.limit),
    field("Rounds an hour", set.pace),
    field("Sessions", set.sessions),
    field("Seed", set.seed),
  );
  return runTab(lab, {
    kind: "session",
    title: "A night out",
    button: "Play the sessions",
    fields: [you, systems.box, table],
    request: () => ({ rules: lab.rules.settings, ...requestFrom(set), systems: systems.chosen() }),
  });
}
