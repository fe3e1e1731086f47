/** Ties a refusal to the controls at fault. A control's `name` is its field in the request. */
import { Refusal } from "../api.js";
import { listed } from "./words.js";

/** The field `spread` has the controls `spread.0` and `spread.1`. @param {string} field */
function controlsOf(field) {
  const controls = /** @type {NodeListOf<import("./fields.js").Control>} */ (
    document.querySelectorAll("input[name], select[name]")
  );
  const path = field.replace(/^rules\./, "");
  return [...controls].filter(
    ({ name }) => name === path || name.startsWith(`${path}.`) || path.startsWith(`${name}.`),
  );
}

/** `data-label` tells apart controls that have the same label. @param {import("./fields.js").Control} control */
const labelOf = (control) =>
  control.dataset.label ?? control.closest("label")?.querySelector("span")?.textContent ?? "";

/** The refusal's words, with each field called by the label on the page. @param {Refusal} refusal */
export function withLabels({ message, template, fields }) {
  const labels = fields.map((field) => controlsOf(field).map((c) => `“${labelOf(c)}”`));
  if (!labels.flat().length) return message;
  if (!template.includes(`{${fields[0]}}`)) {
    // "The betting unit must be…" names the field in the server's words, which the label replaces.
    const demand = message.match(/^(?:[a-z']+ ){1,4}?(must be .*)/is)?.[1];
    const named = listed(labels.flat());
    return demand && labels.flat().length === 1 ? `${named} ${demand}` : `${named}: ${message}`;
  }
  return fields.reduce(
    (words, field, at) => words.replace(`{${field}}`, () => listed(labels[at]) || field),
    template,
  );
}

/** Marks the controls that `error` blames, and gives them. @param {unknown} error */
export function markFaults(error) {
  const controls = error instanceof Refusal ? error.fields.flatMap(controlsOf) : [];
  for (const control of controls) {
    control.setAttribute("aria-invalid", "true");
    let folded = control.closest("details");
    for (; folded; folded = folded.parentElement?.closest("details") ?? null) folded.open = true;
  }
  return controls;
}

export function clearFaults() {
  for (const control of document.querySelectorAll("[name][aria-invalid]")) {
    control.removeAttribute("aria-invalid");
  }
}
