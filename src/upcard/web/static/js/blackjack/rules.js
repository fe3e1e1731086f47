/** The player's blackjack rules. The table, the drills and the lab share one set. */
import { givenRules, note } from "../address.js";
import { latest, post } from "../api.js";
import { h, render } from "../ui/dom.js";
import { problem } from "../ui/notices.js";
import { keep, recall } from "../ui/preferences.js";
import { RulesForm } from "../ui/rules.js";
import { sentence } from "../ui/words.js";

const MONEY = "Money";

/** @param {Settings} rules @returns {Promise<Api["ResolvedRules"]>} */
const resolve = (rules) => post("blackjack/rules", { rules, skip_bad: true });

/**
 * Gives the `form`, its `fields`, a `summary` of the rules in a line, and a place for a `notice`.
 * Call `load` once the page has asked for its own keys of the address.
 * @param {Api["BlackjackOptions"]} options @param {{money?: boolean}} [parts]
 */
export function blackjackRules(options, { money = false } = {}) {
  const form = new RulesForm(options, { without: money ? "" : MONEY, lasting: MONEY });
  const [summary, notice] = [h("span.rules-summary"), h("div.refusal")];
  const moneyKeys = options.settings.filter(({ group }) => group === MONEY).map(({ key }) => key);
  /** @param {Settings} rules @param {boolean} isMoney */
  const part = (rules, isMoney) =>
    Object.fromEntries(Object.entries(rules).filter(([k]) => moneyKeys.includes(k) === isMoney));

  function save() {
    const cleared = Object.keys(givenRules()).map((key) => [key, ""]);
    note({ ...Object.fromEntries(cleared), ...form.texts });
    keep("blackjack rules", part(form.settings, false));
    if (money) keep("blackjack money", part(form.settings, true));
  }

  const describe = latest(async () => {
    const read = await resolve(form.settings).catch(() => null);
    render(summary, read && (read.skipped.length ? "A rule needs correcting" : read.summary));
  });

  /** The address comes first, in any spelling that a rules file allows. Else the last rules used. */
  async function load() {
    const given = givenRules();
    const rules = Object.keys(given).length ? given : recall("blackjack rules");
    const read = await resolve({ ...(money && recall("blackjack money")), ...rules });
    form.load({ preset: read.preset, ...read.rules });
    render(summary, read.summary);
    const faults = read.skipped.map((why) => `${sentence(why)} That rule was left out.`);
    render(notice, faults.map(problem));
    save();
  }

  form.onChange(() => {
    save();
    render(notice);
    describe();
  });
  return { form, fields: form.fieldsets("Rules"), summary, notice, load };
}
