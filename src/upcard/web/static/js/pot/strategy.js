/** Chooses a Pot bot's drawing or betting strategy, and its setting. */
import { h } from "../ui/dom.js";
import { field, input, select } from "../ui/fields.js";

/** @param {string} label @param {Api["BotOption"][]} strategies @param {string} first */
export function strategyPicker(label, strategies, first) {
  const names = select(
    strategies.map(({ name }) => [name, name]),
    first,
  );
  const setting = input("", { inputmode: "decimal" });
  const settingName = h("span");
  const settingField = h("label.field", settingName, setting);
  const summary = h("p.muted");
  function describe() {
    const strategy = strategies[names.selectedIndex];
    summary.textContent = strategy.summary;
    const [letter, usual] = strategy.setting ?? ["", ""];
    settingName.textContent = letter;
    setting.value = `${usual}`;
    settingField.hidden = strategy.setting === null;
  }
  names.addEventListener("change", describe);
  describe();
  return {
    box: h("div.strategy", field(label, names), settingField, summary),
    setting,
    spec: () => [names.value, setting.value.trim()].filter(Boolean).join(":"),
  };
}
