/** What this browser remembers between visits. One that stores nothing starts afresh each time. */
import { checkbox } from "./fields.js";

/** What `keep` last kept under this name, or else null. @param {string} name */
export function recall(name) {
  try {
    return JSON.parse(localStorage.getItem(name) ?? "null");
  } catch {
    return null;
  }
}

/** @param {string} name @param {unknown} value */
export function keep(name, value) {
  try {
    // Removed first, so that a value too large to store does not leave the old one behind.
    localStorage.removeItem(name);
    localStorage.setItem(name, JSON.stringify(value));
  } catch {}
}

/** A checkbox that keeps its state between visits. @param {string} name @param {boolean} usual */
export function remembered(name, usual) {
  const box = checkbox(recall(name) ?? usual);
  box.addEventListener("change", () => keep(name, box.checked));
  return box;
}

/** Has a game's rules form open as it was left. @param {string} game @param {import("./rules.js").RulesForm} form */
export function rememberRules(game, form) {
  const kept = recall(`${game} rules`);
  if (Object.hasOwn(form.presets, kept?.preset)) form.load(kept);
  form.onChange(() => keep(`${game} rules`, form.settings));
}
