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

/** @param {Api["Account"]} account */
function accountView({ graph, result, edge, mistakes, luck }) {
  if (graph.length < 2) return h("p.muted", "After a round, see how much of the result was luck.");
  const money = (/** @type {number} */ amount) =>
    h("span", { class: tone(amount) }, dollars(amount, true));
  return [
    bankGraph(graph),
    figures([
      ["Result", money(result)],
      ["Edge", money(edge)],
      ["Mistakes", money(mistakes)],
      ["Luck", money(luck)],
    ]),
  ];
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
      if (accounts) return render(body, accountView(accounts[whose.selectedIndex]));
      await pause(ASK_AGAIN_AFTER);
      update();
    } catch (error) {
      render(body, problem(error));
    }
  });
  whose.addEventListener("change", update);
  return { box: panel("Bank", people.length > 1 && field("Whose", whose), body), update };
}
