/** Labelled form controls. */
import { h, render } from "./dom.js";
import { clearFaults } from "./faults.js";
import { problem } from "./notices.js";

/** A value and its label. @typedef {[string | number, string]} Choice */

/** @param {string} label @param {HTMLElement} control */
export function field(label, control) {
  return h("label.field", h("span", label), control);
}

/** @param {Choice[]} choices @param {string | number} [value] @param {Props} [props] */
export function select(choices, value, props = {}) {
  const options = choices.map(([each, label]) => h("option", { value: each }, label));
  const control = h("select", props, options);
  if (value !== undefined) fillIn(control, `${value}`);
  return control;
}

/** @param {string | number} value @param {Props} [props] */
export function input(value, props = {}) {
  return h("input", { type: "text", value, autocomplete: "off", spellcheck: "false" }, props);
}

/** @param {string} label @param {HTMLInputElement} box */
export function toggle(label, box) {
  return h("label.toggle", box, h("span", label));
}

/** @param {boolean} checked @param {Props} [props] */
export function checkbox(checked, props = {}) {
  return h("input", { type: "checkbox", checked }, props);
}

/** Whole numbers to choose from. @param {number} low @param {number} high @returns {Choice[]} */
export function range(low, high) {
  return Array.from({ length: high - low + 1 }, (_, at) => [low + at, `${low + at}`]);
}

/** @typedef {HTMLInputElement | HTMLSelectElement} Control */

/** @param {Control} control @returns {control is HTMLInputElement & {type: "checkbox"}} */
const isBox = (control) => control.type === "checkbox";

/** @param {Control} control */
export const readOut = (control) => (isBox(control) ? `${control.checked}` : control.value.trim());

/** Sets a control. A list gains a value that it lacks. @param {Control} control @param {string} text */
export function fillIn(control, text) {
  if (isBox(control)) {
    control.checked = text === "true";
    return;
  }
  control.value = text;
  control.dataset.last = text;
  if (control instanceof HTMLSelectElement && control.value !== text) {
    control.append(h("option", { value: text, selected: true }, text));
  }
}

/** A number, null for nothing, or else the text, for the server to refuse. @param {Control} control */
export function wholeNumber(control) {
  // Only thousands are separated: 2,5 is not 25, and 0,500 is not 500.
  const text = control.value.trim().replace(/(?<=^[1-9].*)[\s,_](?=\d{3}(\D|$))/g, "");
  if (!text) return null;
  return Number.isSafeInteger(Number(text)) ? Number(text) : text;
}

export const seedInput = () =>
  input("", { name: "seed", inputmode: "numeric", placeholder: "Random" });

/** @param {string} legend @param {...Child} fields */
export function fieldset(legend, ...fields) {
  return h("fieldset", h("legend", legend), h("div.fields", fields));
}

/**
 * A form that runs `submit`, one at a time, and shows its refusal above the button until the next edit.
 * @param {string} label @param {() => Promise<unknown>} submit @param {...Child} children
 */
export function form(label, submit, ...children) {
  const refusal = h("div.refusal");
  let busy = false;
  function clear() {
    render(refusal);
    clearFaults();
  }
  /** @param {SubmitEvent} event */
  async function onsubmit(event) {
    event.preventDefault();
    if (busy) return;
    busy = true;
    clear();
    await submit().catch((error) => {
      render(refusal, problem(error));
      /** @type {HTMLElement | null} */ (document.querySelector("[name][aria-invalid]"))?.focus();
    });
    busy = false;
  }
  return h(
    "form.stack",
    { onsubmit, oninput: clear },
    children,
    h("div.submit", refusal, h("button.button.primary", label)),
  );
}
