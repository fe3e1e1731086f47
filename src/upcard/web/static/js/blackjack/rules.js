/** Blackjack's rules as a form, for the table, the drills and the lab. */
import { RulesForm } from "../ui/rules.js";

/** @param {Api["BlackjackOptions"]} options @param {{money?: boolean}} [parts] */
export function blackjackRules(options, { money = false } = {}) {
  const form = new RulesForm(options, { without: money ? "" : "Money" });
  return { form, fields: form.fieldsets("Rules") };
}
