/** A side bet's exact odds, and whether it can be beaten. */
import { note } from "../address.js";
import { h } from "../ui/dom.js";
import { field, input, select } from "../ui/fields.js";
import { reportTab, requestFrom, tabControls } from "./tab-forms.js";

/** @param {import("./live.js").Lab} lab */
export function sideBetTab(lab) {
  const usualPays = lab.options.blackjack.side_bet_pays;
  const set = tabControls(lab, {
    bet: select(Object.keys(usualPays).map((name) => [name, name])),
    pays: input(""),
    removed: input("", { placeholder: "None, or as QH 5S" }),
  });
  set.pays.placeholder = usualPays[set.bet.value] ?? "";
  set.bet.addEventListener("change", () => {
    // One bet's pays mean nothing to another.
    set.pays.value = "";
    set.pays.placeholder = usualPays[set.bet.value];
    note({ pays: "" });
  });
  const fields = h(
    "div.fields",
    field("Side bet", set.bet),
    field("Pays to 1, best first", set.pays),
    field("Cards gone", set.removed),
  );
  const request = () => requestFrom(set);
  return reportTab(lab, { path: "lab/side-bet", title: "Side bets", fields, request });
}
