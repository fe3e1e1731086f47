/** A page's settings live in its address, so that it can be bookmarked. */
import { fillIn, readOut } from "./ui/fields.js";
import { keep, recall } from "./ui/preferences.js";

const query = () => new URLSearchParams(location.search);

/** The keys that the page has asked for. All the others name rules. */
const claimed = new Set();
let pageName = "";

/** @param {string} key */
export function given(key) {
  claimed.add(key);
  return query().get(key);
}

export const givenRules = () => Object.fromEntries([...query()].filter(([k]) => !claimed.has(k)));

/** Sets keys of the address. An empty value takes its key out. @param {Record<string, string>} changes */
export function note(changes) {
  const search = query();
  for (const [key, value] of Object.entries(changes)) {
    if (value) search.set(key, value);
    else search.delete(key);
  }
  history.replaceState(null, "", `?${search}`.replaceAll("%2C", ",").replaceAll("%3A", ":"));
  // A run brings its own rules, so a page never goes back to one unasked.
  const own = [...search].filter(([key]) => claimed.has(key) && key !== "run");
  if (pageName) keep(pageName, Object.fromEntries(own));
}

/**
 * Has the page open as it was left, unless its address has settings of its own.
 * @param {string} name @param {{key: string}[]} rules The settings that are not the page's own.
 */
export function rememberPage(name, rules) {
  const ruleKeys = ["preset", ...rules.map(({ key }) => key)];
  const plain = [...query().keys()].every((key) => ruleKeys.includes(key));
  const kept = recall(`page ${name}`);
  if (plain && kept) note(kept);
  pageName = `page ${name}`;
}

/**
 * Fills controls from the address, and keeps it up to date with them.
 * @template {Record<string, import("./ui/fields.js").Control>} Controls
 * @param {Controls} controls By their keys in the address. A key is also the default `name`.
 */
export function bound(controls) {
  for (const [key, control] of Object.entries(controls)) {
    const text = given(key);
    if (text !== null) fillIn(control, text);
    control.name ||= key;
    control.addEventListener("change", () => note({ [key]: readOut(control) }));
  }
  return controls;
}
