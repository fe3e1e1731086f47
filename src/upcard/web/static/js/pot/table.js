/** A Pot table in play. */
import { get, latest } from "../api.js";
import { compiled } from "../compiling.js";
import { moveLog, TableClient } from "../table-client.js";
import { DealAnimator } from "../ui/cards.js";
import { grid, h, panel, render } from "../ui/dom.js";
import { field, input, toggle, wholeNumber } from "../ui/fields.js";
import { meters } from "../ui/meters.js";
import { moveButton } from "../ui/moves.js";
import { announce, problem } from "../ui/notices.js";
import { remembered } from "../ui/preferences.js";
import { counted, listed, number, percent } from "../ui/words.js";
import { potFelt } from "./felt.js";

/** @typedef {Api["PotState"]} State */

const BOT_DELAY = 750;
/** @type {Record<string, string>} */
const MOVES = { draw: "Draw", stop: "Stop", ace1: "Ace as 1", ace11: "Ace as 11" };

/** @param {State} state */
const personToAct = ({ seats, to_act }) =>
  to_act === null || seats[to_act].bot ? null : seats[to_act];

/** @param {State} state */
function prompt(state) {
  const person = personToAct(state);
  if (state.over)
    return `${state.seats[state.ranking[0]].name} ends the match with the most kopecs.`;
  if (state.to_act === null) {
    const leaders = listed(state.leaders.map((seat) => state.seats[seat].name));
    return `${counted(state.played, "game")} played.${leaders ? ` In the lead: ${leaders}.` : ""}`;
  }
  if (!person) return `${state.seats[state.to_act].name} is thinking…`;
  const opening = `${person.name}, you have ${person.total}.`;
  if (state.phase === "bet") return `${opening} Bet 1 to ${number(state.largest_bet)}.`;
  if (state.phase === "turn") return `${opening} Draw or stop?`;
  return `${opening} Is your ace 1 or 11?${state.eleven_busts ? " 11 would put you out." : ""}`;
}

/** @param {TableClient<State>} client */
function betForm(client) {
  const amount = input(Math.min(10, client.state.largest_bet), {
    inputmode: "numeric",
    "data-first": true,
    onfocus: () => amount.select(),
  });
  /** @param {SubmitEvent} event */
  function onsubmit(event) {
    event.preventDefault();
    client.move({ action: "bet", amount: wholeNumber(amount) });
  }
  const send = moveButton("Bet", () => box.requestSubmit(), { id: "bet", kind: "primary" });
  const box = h("form.bet-form", { onsubmit }, field("Kopecs", amount), send);
  return box;
}

/** @param {TableClient<State>} client */
function buttons(client) {
  const { state } = client;
  /** @param {string} action @param {string} key @param {boolean} [first] */
  const button = (action, key, first) =>
    moveButton(MOVES[action], () => client.move({ action }), { id: action, key, first });
  if (state.over) return h("a.button.primary", { href: "/pot", "data-first": true }, "New table");
  if (state.to_act === null) {
    const how = { id: "deal", key: "N", first: true, kind: "primary" };
    const leavers = state.seats.map(({ name, may_leave }, seat) => {
      const leave = () => client.move({ action: "leave", seat });
      return (
        may_leave && moveButton(`${name} leaves`, leave, { id: `leave ${seat}`, kind: "quiet" })
      );
    });
    return [moveButton("Next game", () => client.move({ action: "deal" }), how), leavers];
  }
  if (!personToAct(state)) return null;
  if (state.phase === "bet") return betForm(client);
  if (state.phase === "ace") return [button("ace1", "L", true), button("ace11", "H")];
  return [button("draw", "D", true), button("stop", "S")];
}

/** @param {State} state */
function standings({ seats, ranking, mode }) {
  const rows = ranking.map((at) => {
    const { name, bot, victories, bank, standing } = seats[at];
    const note = standing === "in" ? (mode === "kopecs" ? bot : bot?.split("+")[0]) : standing;
    const cells = [[name, h("small", note)], number(victories, { maximumFractionDigits: 2 })];
    return mode === "kopecs" ? [...cells, number(bank)] : cells;
  });
  return grid("Standings", ["Seat", "Wins", "Kopecs"].slice(0, rows[0].length), rows);
}

/** The chances of the person who is to act. @param {TableClient<State>} client */
function oddsPanel(client) {
  const shown = remembered("pot odds", false);
  const body = h("div.stack");
  const update = latest(async () => {
    const waiting = shown.checked && h("p.muted", "They appear on a person's turn.");
    render(body, waiting);
    if (!shown.checked || !personToAct(client.state)) return;
    await compiled("pot");
    try {
      /** @type {Api["PotOdds"]} */
      const { step, winning, bust } = await get(`${client.path}/odds`);
      if (step !== client.state.step) return;
      const top = Math.max(...Object.values(winning));
      const rows = Object.entries(winning).map(([move, value]) => {
        return { label: MOVES[move] ?? "Now", value, text: percent(value, 1), best: value === top };
      });
      const risk =
        bust !== null && h("p.muted", `The next card puts you out ${percent(bust)} of the time.`);
      render(
        body,
        h("p.muted", "Your chance of winning, with the best play after:"),
        meters(rows),
        risk,
      );
    } catch (error) {
      render(body, problem(error));
    }
  });
  shown.addEventListener("change", update);
  return { box: panel("Odds", toggle("Show my chances", shown), body), update };
}

/** @param {HTMLElement} main @param {string} id */
export async function showTable(main, id) {
  /** @type {TableClient<State>} */
  const client = await TableClient.open("pot", id);
  const { mode, stakes } = client.state;
  const [felt, controls, table] = [h("div.felt.pot"), h("div.controls"), h("div")];
  const [animator, news, odds] = [new DealAnimator(), moveLog(), oddsPanel(client)];
  const about = `For ${mode}${mode === "kopecs" && stakes === "matched" ? ", matched stakes" : ""}`;
  const side = [panel("Standings", table), odds.box, news.box];
  client.layOut(main, "Pot", about, [felt, controls], side);
  client.start({
    draw(state) {
      render(felt, potFelt(state, animator));
      felt.style.setProperty("--dealt", `${animator.finish()}`);
      render(controls, h("p.prompt", prompt(state)), h("div.moves", buttons(client)));
      render(table, standings(state));
      if (state.to_act === null || personToAct(state)) announce(prompt(state));
      news.add(state.news);
      odds.update();
    },
    bot(state) {
      const bot = state.to_act !== null && state.seats[state.to_act].bot;
      if (!bot) return null;
      const solver = state.needs_solver && compiled("pot");
      return Promise.all([client.botDelay(BOT_DELAY), solver]);
    },
  });
}
