/** The player's own mistakes, from the drills and the tables, by their cost an hour. */
import { betFields } from "../blackjack/bet-fields.js";
import { h } from "../ui/dom.js";
import { checkbox, field, input, toggle } from "../ui/fields.js";
import { reportTab, requestFrom, tabControls } from "./tab-forms.js";

/** @param {import("./live.js").Lab} lab */
export function leaksTab(lab) {
  const bets = betFields(lab.options.blackjack.systems, "As last played");
  const set = tabControls(lab, {
    rounds_an_hour: input("", { inputmode: "numeric", placeholder: "100" }),
    indices: checkbox(false),
  });
  const drills = h("a", { href: "/drills" }, "drills");
  const tables = h("a", { href: "/blackjack" }, "tables");
  const fields = [
    h("p.muted", "From your ", drills, ", and the ", tables, " at which you played alone."),
    h(
      "div.fields",
      bets.fields,
      field("Rounds an hour", set.rounds_an_hour),
      toggle("I play the indices", set.indices),
    ),
  ];
  const request = () => ({ ...bets.read(), ...requestFrom(set) });
  const tab = reportTab(lab, { path: "lab/leaks", title: "Your leaks", fields, request });
  return h("div.stack.leaks", tab);
}
