/** Fields for a player's count and ramp, and for a table's side bets. Both are remembered. */
import { h } from "../ui/dom.js";
import { checkbox, field, input, readOut, select, toggle } from "../ui/fields.js";
import { keep, recall } from "../ui/preferences.js";
import { systemChoices } from "./count.js";

/**
 * The table, the drills and the leaks share one count, ramp and unit.
 * @param {object} systems @param {string} noRamp What an empty ramp stands for.
 */
export function betFields(systems, noRamp) {
  const kept = recall("blackjack bets") ?? {};
  const controls = {
    count: select(systemChoices(systems), kept.count ?? "hi-lo", { name: "count" }),
    ramp: input(kept.ramp ?? "", { name: "ramp", placeholder: noRamp }),
    unit: input(kept.unit ?? "", { name: "unit", inputmode: "decimal", placeholder: "$10" }),
  };
  const read = () => ({
    count: controls.count.value,
    ramp: readOut(controls.ramp) || null,
    unit: readOut(controls.unit) || null,
  });
  for (const control of Object.values(controls)) {
    control.addEventListener("change", () => keep("blackjack bets", read()));
  }
  const fields = [
    field("Count", controls.count),
    field("Ramp", controls.ramp),
    field("Unit", controls.unit),
    h("small.muted.whole-row", "A ramp is count:units, as 0:1,2:4,3:8, or a spread such as 1-12."),
  ];
  return { controls, fields, read };
}

/**
 * A folded group with a switch for each side bet. Its pays can be changed once it is on.
 * @param {Record<string, string>} usualPays
 */
export function sideBetFields(usualPays) {
  const kept = recall("blackjack side bets") ?? {};
  const bets = Object.entries(usualPays).map(([name, placeholder]) => {
    const offered = checkbox(Object.hasOwn(kept, name));
    const pays = input(kept[name] ?? "", { name: `side_bets.${name}`, placeholder });
    return { name, offered, pays, paysField: field(`Pays for ${name}`, pays) };
  });
  const read = () =>
    Object.fromEntries(
      bets.filter(({ offered }) => offered.checked).map((b) => [b.name, readOut(b.pays) || null]),
    );
  function onchange() {
    for (const { offered, paysField } of bets) paysField.hidden = !offered.checked;
    keep("blackjack side bets", read());
  }
  onchange();
  const switches = bets.map(({ name, offered }) => toggle(name, offered));
  const box = h(
    "details.group",
    { open: Object.keys(kept).length > 0, onchange },
    h("summary", "Side bets"),
    h("div.fields", switches),
    h(
      "div.fields",
      bets.map(({ paysField }) => paysField),
    ),
  );
  return { box, read };
}
