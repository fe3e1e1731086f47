/** A page's settings live in its address, so that it can be bookmarked. */
import { post } from "./api.js";
import { h, render } from "./ui/dom.js";
import { fillIn, readOut } from "./ui/fields.js";
import { problem, reason } from "./ui/notices.js";

const query = () => new URLSearchParams(location.search);

/** The keys that the page has asked for. All the others name rules. */
const claimed = new Set();

/** @param {string} key */
export function given(key) {
  claimed.add(key);
  return query().get(key);
}

const givenRules = () => [...query()].filter(([key]) => !claimed.has(key));

/** Sets keys of the address. An empty value takes its key out. @param {Record<string, string>} changes */
export function note(changes) {
  const search = query();
  for (const [key, value] of Object.entries(changes)) {
    if (value) search.set(key, value);
    else search.delete(key);
  }
  history.replaceState(null, "", `?${search}`.replaceAll("%2C", ",").replaceAll("%3A", ":"));
}

/**
 * Fills controls from the address, and keeps it up to date with them.
 * @template {Record<string, import("./ui/fields.js").Control>} Controls
 * @param {Controls} controls By their keys in the address.
 */
export function bound(controls) {
  for (const [key, control] of Object.entries(controls)) {
    const text = given(key);
    if (text !== null) fillIn(control, text);
    control.addEventListener("change", () => note({ [key]: readOut(control) }));
  }
  return controls;
}

/**
 * Does the same for blackjack's rules, once the page has asked for its own keys. The server reads
 * them, so any spelling of a rules file will do. Gives a place that tells if it refused them.
 * @param {import("./ui/rules.js").RulesForm} form
 */
export async function bindRules(form) {
  const notice = h("div.refusal");
  const rules = Object.fromEntries(givenRules());
  try {
    if (Object.keys(rules).length) {
      const spelt = await post("blackjack/rules", { rules });
      form.load({ preset: spelt.preset, ...spelt.rules });
    }
  } catch (error) {
    render(notice, problem(`The rules in the address were not used. ${reason(error)}`));
  }
  function update() {
    note({ ...Object.fromEntries(givenRules().map(([key]) => [key, ""])), ...form.texts });
    render(notice);
  }
  for (const control of [form.preset, ...Object.values(form.controls)]) {
    control.addEventListener("change", update);
  }
  return notice;
}
