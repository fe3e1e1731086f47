/** Buttons that make moves, and their keys. A double click or a held key makes one move. */
import { h } from "./dom.js";

/** A click listener that ignores the second click of a double click. @param {() => unknown} act */
export const singleClick = (act) => (/** @type {MouseEvent} */ event) => event.detail < 2 && act();

/**
 * @param {Child} label @param {() => unknown} act
 * @param {{id: string, key?: string, first?: boolean, disabled?: boolean, kind?: string}} how
 */
export function moveButton(label, act, { id, key, first, disabled, kind }) {
  return h(
    "button.button.move",
    { type: "button", class: kind, disabled, onclick: singleClick(act) },
    { "data-key": id, "data-first": first, "aria-keyshortcuts": key },
    label,
    key && h("kbd", { "aria-hidden": true }, key),
  );
}

/** Lets a key press the button that names it, unless it is being typed into a field. */
export function listenForKeys() {
  document.addEventListener("keydown", (event) => {
    const { key, target } = event;
    const typing = target instanceof Element && target.matches("input[type=text], select");
    if (event.repeat && ["Enter", " "].includes(key)) event.preventDefault();
    if (event.repeat || typing || event.ctrlKey || event.metaKey || event.altKey) return;
    const button = document.querySelector(`[aria-keyshortcuts="${CSS.escape(key)}" i]`);
    if (button instanceof HTMLElement) {
      event.preventDefault();
      button.click();
    }
  });
}

/**
 * A listener that moves the focus among buttons with the arrow keys.
 * @param {number} [columns] How many make a row, if they lie in a grid.
 */
export function arrowKeys(columns = 1) {
  /** @type {Record<string, number>} */
  const steps = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -columns, ArrowDown: columns };
  return (/** @type {KeyboardEvent & {currentTarget: HTMLElement}} */ event) => {
    if (!(event.key in steps)) return;
    event.preventDefault();
    const buttons = [...event.currentTarget.querySelectorAll("button")].filter((b) => !b.disabled);
    const at = buttons.indexOf(/** @type {HTMLButtonElement} */ (event.target));
    buttons[at + steps[event.key]]?.focus();
  };
}
