/** The lab: one set of rules at the side, and a bench for each kind of question. */

import { bindRules } from "../address.js";
import { options } from "../api.js";
import { blackjackRules } from "../blackjack/rules.js";
import { h, render } from "../ui/dom.js";
import { handBench } from "./hand.js";
import { simulateBench } from "./simulate.js";
import { strategyBench } from "./strategy.js";
import { chartBench, studyBench } from "./studies.js";
import { tournamentBench } from "./tournament.js";

/** @type {Record<string, [string, (lab: import("./live.js").Lab) => Child]>} */
const BENCHES = {
  strategy: ["Strategy", strategyBench],
  hand: ["Hand", handBench],
  dealer: ["Dealer", studyBench("dealer")],
  double: ["Doubling", studyBench("double")],
  chart: ["Your chart", chartBench],
  simulate: ["Simulate", simulateBench],
  tournament: ["Tournament", tournamentBench],
};

/** @param {HTMLElement} main @param {string} chosen */
export async function show(main, chosen) {
  const name = chosen || "strategy";
  if (!Object.hasOwn(BENCHES, name)) throw new Error("the lab has no such bench.");
  const all = await options();
  const { form: rules, fields } = blackjackRules(all.blackjack);
  const tabs = Object.entries(BENCHES).map(([key, [title]]) =>
    h("a", { href: `/lab/${key}`, "aria-current": key === name && "page" }, title),
  );
  const play = h("a.button", { href: "/blackjack" }, "Play these rules");
  const wide = matchMedia("(min-width: 900px)").matches;
  const side = h("details.panel.rules", { open: wide }, h("summary", "Table rules"), fields, play);

  /** Calls `listener` once the rules are read, and as they change. @param {() => unknown} listener */
  const onRules = (listener) => side.addEventListener("change", listener);
  onRules(() => {
    for (const link of [...tabs, play]) link.search = `${new URLSearchParams(rules.texts)}`;
  });
  const about = "Exact where it can be, simulated where it must be. Bookmark any setting.";
  const bench = h("div.stage", BENCHES[name][1]({ options: all, rules, onRules }));
  const notice = await bindRules(rules);
  side.dispatchEvent(new Event("change"));
  render(
    main,
    h("div.page-head", h("div", h("h1", "Lab"), h("p", about))),
    h("nav.tabs", { "aria-label": "Benches" }, tabs),
    name === "tournament" ? bench : [notice, h("div.lab", side, bench)],
  );
}
