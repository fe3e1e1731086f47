/** Sets up a game of Judgement: the bots, and the house rules. */
import { options } from "../api.js";
import { compiled } from "../compiling.js";
import { showSetup } from "../saved.js";
import { h } from "../ui/dom.js";
import { field, fieldset, range, seedInput, select, wholeNumber } from "../ui/fields.js";
import { rememberRules } from "../ui/preferences.js";
import { RulesForm } from "../ui/rules.js";
import { rulesPreview } from "./house-rules.js";

const HOW_TO = [
  "Look at your hand and the trump, and bid how many tricks you will take.",
  "Follow the suit led if you can. The highest trump takes the trick, or else the highest card of the suit led.",
  "Take exactly your bid to score. One trick too many is as bad as one too few.",
  "Stuck? Ask for a hint. After the game, the review shows where points slipped away.",
];

/** @param {HTMLElement} main */
export async function showJudgementSetup(main) {
  const { judgement } = await options();
  compiled("judgement");
  const rules = new RulesForm(judgement);
  rememberRules("judgement", rules);
  const seed = seedInput();
  const count = select(range(1, judgement.names.length), 3);
  const seats = judgement.names.map((name) => {
    const bot = select(
      judgement.bots.map((each) => [each.name, each.name]),
      "judge:normal",
    );
    return { bot, box: field(name, bot) };
  });
  const about = h("p.muted");
  /** @param {HTMLSelectElement} bot */
  function describe(bot) {
    const { name, summary } = judgement.bots[bot.selectedIndex];
    about.textContent = `${name}: ${summary}`;
  }
  function seat() {
    for (const [at, { box }] of seats.entries()) box.hidden = at >= Number(count.value);
  }
  for (const { bot } of seats) bot.addEventListener("change", () => describe(bot));
  count.addEventListener("change", seat);
  describe(seats[0].bot);
  seat();
  const boxes = seats.map(({ box }) => box);
  await showSetup(main, {
    game: "judgement",
    about: "Also known as Oh Hell and Kachuful.",
    howTo: HOW_TO,
    fields: [
      fieldset("Opponents", field("How many", count), boxes),
      about,
      rules.fieldsets("House rules", field("Seed", seed)),
      rulesPreview(rules),
    ],
    setup: () => ({
      bots: seats.slice(0, Number(count.value)).map(({ bot }) => bot.value),
      rules: rules.settings,
      seed: wholeNumber(seed),
    }),
  });
}
