/** The lab: one set of rules at the side, and a tab for each kind of question. */
import { given, rememberPage } from "../address.js";
import { get, options } from "../api.js";
import { blackjackRules } from "../blackjack/rules.js";
import { h, render } from "../ui/dom.js";
import { problem } from "../ui/notices.js";
import { chartTab } from "./chart.js";
import { handTab } from "./hand.js";
import { leaksTab } from "./leaks.js";
import { planTab } from "./plan.js";
import { sessionTab } from "./session.js";
import { sideBetTab } from "./side-bet.js";
import { simulateTab } from "./simulate.js";
import { strategyTab } from "./strategy.js";
import { reportTab } from "./tab-forms.js";
import { tournamentTab } from "./tournament.js";

/**
 * A tab that starts `runs` names their kind. One with `ownRules` has no use for the table's.
 * @typedef {object} Tab
 * @property {string} title
 * @property {(lab: import("./live.js").Lab) => Child} build
 * @property {string} [runs]
 * @property {boolean} [ownRules]
 */

/** @type {Record<string, Tab>} */
const TABS = {
  strategy: { title: "Strategy", build: strategyTab },
  hand: { title: "Hand", build: handTab },
  dealer: { title: "Dealer", build: (lab) => reportTab(lab, { path: "lab/studies/dealer" }) },
  double: { title: "Doubling", build: (lab) => reportTab(lab, { path: "lab/studies/double" }) },
  chart: { title: "Your chart", build: chartTab },
  "side-bets": { title: "Side bets", build: sideBetTab },
  session: { title: "Session", build: sessionTab, runs: "session" },
  plan: { title: "Plan", build: planTab, runs: "plan" },
  leaks: { title: "Your leaks", build: leaksTab },
  simulate: { title: "Simulate", build: simulateTab, runs: "simulation" },
  tournament: { title: "Tournament", build: tournamentTab, runs: "tournament", ownRules: true },
};

/**
 * The run that the address names, if any. Its settings take the place of those in the address.
 * @param {Tab} tab @returns {Promise<Api["JobState"] | null>}
 */
async function namedRun({ runs, ownRules }) {
  const id = given("run");
  if (!id || !runs) return null;
  const run = await get(`jobs/${encodeURIComponent(id)}`);
  if (run.kind !== runs) throw new Error(`that run is a ${run.kind}, and belongs to another tab.`);
  const rules = ownRules ? {} : { preset: "standard", ...run.request.rules };
  const texts = Object.entries(rules).map(([key, value]) => [key, `${value ?? "none"}`]);
  history.replaceState(null, "", `?${new URLSearchParams([...texts, ["run", id]])}`);
  return run;
}

/** @param {HTMLElement} main @param {string} chosen */
export async function show(main, chosen) {
  const name = chosen || "strategy";
  if (!Object.hasOwn(TABS, name)) throw new Error("the lab has no such tab.");
  const [all, tab, lost] = [await options(), TABS[name], h("div.refusal")];
  rememberPage(`lab ${name}`, all.blackjack.settings);
  const run = await namedRun(tab).catch((error) => {
    render(lost, problem(error));
    return null;
  });
  const rules = blackjackRules(all.blackjack);
  const links = Object.entries(TABS).map(([key, { title }]) =>
    h("a", { href: `/lab/${key}`, "aria-current": key === name && "page" }, title),
  );
  const play = h("a.button", { href: "/blackjack" }, "Play these rules");
  const wide = matchMedia("(min-width: 900px)").matches;
  const heading = h("summary", "Table rules", rules.summary);
  const side = h("details.panel.rules", { open: wide }, heading, rules.fields, play);

  /** @param {() => unknown} listener */
  const onRules = (listener) => side.addEventListener("change", listener);
  onRules(() => {
    for (const link of [...links, play]) link.search = `${new URLSearchParams(rules.form.texts)}`;
  });
  const about = "Exact where it can be, simulated where it must be. Bookmark any setting.";
  const stage = h("div.stage", tab.build({ options: all, rules: rules.form, onRules, run }));
  await rules.load();
  side.dispatchEvent(new Event("change"));
  render(
    main,
    h("div.page-head", h("div", h("h1", "Lab"), h("p", about))),
    h("nav.tabs", { "aria-label": "Lab" }, links),
    lost,
    tab.ownRules ? stage : [rules.notice, h("div.lab", side, stage)],
  );
}
