/** The lab: one set of rules at the side, and a tab for each kind of question. */

import { bindRules } from "../address.js";
import { options } from "../api.js";
import { blackjackRules } from "../blackjack/rules.js";
import { h, render } from "../ui/dom.js";
import { handTab } from "./hand.js";
import { simulateTab } from "./simulate.js";
import { strategyTab } from "./strategy.js";
import { chartTab, studyTab } from "./studies.js";
import { tournamentTab } from "./tournament.js";

/** @type {Record<string, [string, (lab: import("./live.js").Lab) => Child]>} */
const TABS = {
  strategy: ["Strategy", strategyTab],
  hand: ["Hand", handTab],
  dealer: ["Dealer", studyTab("dealer")],
  double: ["Doubling", studyTab("double")],
  chart: ["Your chart", chartTab],
  simulate: ["Simulate", simulateTab],
  tournament: ["Tournament", tournamentTab],
};

/** @param {HTMLElement} main @param {string} chosen */
export async function show(main, chosen) {
  const name = chosen || "strategy";
  if (!Object.hasOwn(TABS, name)) throw new Error("the lab has no such tab.");
  const all = await options();
  const { form: rules, fields } = blackjackRules(all.blackjack);
  const tabs = Object.entries(TABS).map(([key, [title]]) =>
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
  const tab = h("div.stage", TABS[name][1]({ options: all, rules, onRules }));
  const notice = await bindRules(rules);
  side.dispatchEvent(new Event("change"));
  render(
    main,
    h("div.page-head", h("div", h("h1", "Lab"), h("p", about))),
    h("nav.tabs", { "aria-label": "Lab" }, tabs),
    name === "tournament" ? tab : [notice, h("div.lab", side, tab)],
  );
}
