/** The bank against its expectation, and how much of the result was luck. */
import { get, latest, pause } from "../api.js";
import { compiled } from "../compiling.js";
import { figures, h, panel, render } from "../ui/dom.js";
import { field, select } from "../ui/fields.js";
import { problem } from "../ui/notices.js";
import { waiting } from "../ui/waiting.js";
import { dollars, tone } from "../ui/words.js";
import { bankGraph } from "./graph.js";

const ASK_AGAIN_AFTER = 400;

/** @param {Api["Account"]} account @param {Api["BlackjackState"]} state */
function accountView({ graph, result, edge, mistakes, luck, side_bets, betting }, state) {
  if (graph.length < 2) return h("p.muted", "After a round, see how much of the result was luck.");
  const money = (/** @type {number} */ amount) =>
    h("span", { class: tone(amount) }, dollars(amount, true));
  /** @type {[string, number, unknown][]} */
  const parts = [
    ["Result", result, true],
    ["Edge", edge - side_bets, true],
    ["Side bets", side_bets, state.side_bets.length],
    ["Mistakes", mistakes - betting, true],
    ["Betting", betting, state.ramp],
    ["Luck", luck, true],
  ];
  const shown = parts.filter(([, , applies]) => applies);
  return [bankGraph(graph), figures(shown.map(([label, amount]) => [label, money(amount)]))];
}

/** @param {import("../table-client.js").TableClient<Api["BlackjackState"]>} client */
export function bankPanel(client) {
  const people = client.state.seats.filter((seat) => !seat.bot);
  const whose = select(people.map(({ name }, at) => [at, name]));
  const body = h("div.stack", h("p.muted", waiting("Working out what was to be expected…")));
  const update = latest(async () => {
    await compiled("blackjack");
    try {
      /** @type {Api["Accounts"]} */
      const { accounts } = await get(`${client.path}/accounts`);
      if (accounts) return render(body, accountView(accounts[whose.selectedIndex], client.state));
      await pause(ASK_AGAIN_AFTER);
      update();
    } catch (error) {
      render(body, problem(error));
    }
  });
  whose.addEventListener("change", update);
  return { box: panel("Bank", people.length > 1 && field("Whose", whose), body), update };
}
