/** What would surprise a player at this table: its unusual rules, and its side bets. */
import { h } from "../ui/dom.js";

/** @param {Api["BlackjackState"]} state */
export function houseRulesList({ house_rules, side_bets, ramp }) {
  const sentences = [
    ...house_rules,
    ...side_bets.map(({ about }) => `The side bet ${about}`),
    ...(ramp ? [`Your ramp: ${ramp}.`] : []),
  ];
  const items = sentences.map((words) => h("li", words));
  return items.length > 0 && h("ul.how-to", items);
}
