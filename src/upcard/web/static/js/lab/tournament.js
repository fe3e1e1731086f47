/** Tournaments of the built-in bots, in Judgement or Pot. */

import { bound } from "../address.js";
import { h, panel, render } from "../ui/dom.js";
import { field, form, input, range, seedInput, select, wholeNumber } from "../ui/fields.js";
import { titled } from "../ui/words.js";
import { jobView } from "./job.js";

/** @type {Record<string, {bots: string, games: number}>} */
const USUAL = {
  judgement: { bots: "judge:easy planner conservative random", games: 200 },
  pot: { bots: "optimal table threshold:17 coin", games: 20000 },
};
/** @type {Record<string, Settings>} */
const POT_RULES = {
  victories: {},
  kopecs: { mode: "kopecs" },
  "matched-kopecs": { mode: "kopecs", stakes: "matched" },
};

/** @param {import("./live.js").Lab} lab */
export function tournamentTab({ options }) {
  /** @param {object} named @returns {import("../ui/fields.js").Choice[]} */
  const choices = (named) => Object.keys(named).map((name) => [name, titled(name)]);
  const { game } = bound({ game: select(choices(USUAL)) });
  const usual = () => USUAL[game.value] ?? USUAL.judgement;
  const set = bound({
    bots: input(usual().bots, { required: true }),
    games: input(usual().games, { inputmode: "numeric" }),
    table: select([["", "All the bots"], ...range(2, options.pot.max_seats)]),
    house: select(choices(options.judgement.presets)),
    mode: select(choices(POT_RULES)),
    seed: seedInput(),
  });
  const [house, mode, roster] = [
    field("Rules", set.house),
    field("Play for", set.mode),
    h("div.row"),
  ];

  /** @param {HTMLInputElement} box @param {string | number} value */
  function change(box, value) {
    box.value = `${value}`;
    box.dispatchEvent(new Event("change"));
  }

  function offer() {
    const pot = game.value === "pot";
    [house.hidden, mode.hidden] = [pot, !pot];
    const buttons = (pot ? options.pot.drawing : options.judgement.bots).map(
      ({ name, summary }) => {
        const onclick = () => change(set.bots, `${set.bots.value.trim()} ${name}`.trim());
        return h("button.button.small", { type: "button", title: summary, onclick }, `+ ${name}`);
      },
    );
    const betting = options.pot.betting.map(({ name }) => name).join(", ");
    render(
      roster,
      buttons,
      pot && h("p.muted", `Add a way to bet, as in table+kelly: ${betting}.`),
    );
  }
  game.addEventListener("change", () => {
    change(set.bots, usual().bots);
    change(set.games, usual().games);
    offer();
  });
  offer();

  const job = jobView("tournament");
  const run = () =>
    job.start({
      game: game.value,
      bots: set.bots.value.split(/[\s,]+/).filter(Boolean),
      games: wholeNumber(set.games),
      table: wholeNumber(set.table),
      rules: game.value === "pot" ? POT_RULES[set.mode.value] : { preset: set.house.value },
      seed: wholeNumber(set.seed),
    });
  const sizes = [field("Games", set.games), field("Seats at a table", set.table)];
  const basics = h("div.fields", field("Game", game), house, mode, sizes, field("Seed", set.seed));
  const fields = [basics, field("Bots", set.bots), roster];
  return [panel("A tournament of bots", form("Run the tournament", run, fields)), job.place];
}
