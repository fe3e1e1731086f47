/** The two kinds of tab with a form: one whose answer follows the form, and one that starts runs. */
import { bound, note } from "../address.js";
import { get, post } from "../api.js";
import { h, panel } from "../ui/dom.js";
import { fillIn, form, readOut, wholeNumber } from "../ui/fields.js";
import { keep, recall } from "../ui/preferences.js";
import { jobView } from "./job.js";
import { live } from "./live.js";
import { reportView } from "./report.js";
import { runList } from "./run-list.js";

/** @typedef {import("../ui/fields.js").Control} Control */
/** @typedef {import("./live.js").Lab} Lab */

/**
 * A tab's controls, filled from the address or from the run that it names.
 * A control's `name` is its field in the request, as in `counting.spread.0`. Default: its key.
 * @template {Record<string, Control>} Controls
 * @param {Lab} lab @param {Controls} controls By their keys in the address.
 */
export function tabControls({ run }, controls) {
  bound(controls);
  for (const [key, control] of Object.entries(controls)) {
    /** @type {any} */
    let value = run?.request;
    for (const step of control.name.split(".")) value = value?.[step];
    if (value === undefined || (value === null && cannotBeEmpty(control))) continue;
    fillIn(control, Array.isArray(value) ? value.join(" ") : `${value ?? ""}`);
    note({ [key]: readOut(control) });
  }
  return controls;
}

/** @param {Control} control */
const cannotBeEmpty = (control) =>
  control instanceof HTMLSelectElement
    ? [...control.options].every(({ value }) => value)
    : control.type === "checkbox";

/** @param {Control} control */
function requestValue(control) {
  const text = readOut(control);
  if (control.type === "checkbox") return text === "true";
  const whole = control.inputMode === "numeric" || "whole" in control.dataset;
  return whole ? wholeNumber(control) : text || null;
}

/**
 * The request that controls spell. One with `inputmode: "numeric"` gives a whole number, and so
 * does `data-whole`, for one that needs a minus key. An empty one gives null, and a disabled one is
 * left out.
 * @param {Record<string, Control>} controls
 */
export function requestFrom(controls) {
  /** @type {Record<string, any>} */
  const request = {};
  for (const control of Object.values(controls).filter(({ disabled }) => !disabled)) {
    const path = control.name.split(".");
    let part = request;
    for (const [at, step] of path.slice(0, -1).entries()) {
      part[step] ??= /^\d+$/.test(path[at + 1]) ? [] : {};
      part = part[step];
    }
    part[path[path.length - 1]] = requestValue(control);
  }
  return request;
}

/**
 * A tab that shows the report at `/api/PATH`, anew whenever the rules or its fields change.
 * @param {Lab} lab @param {{path: string, title?: string, fields?: Child, request?: () => object}} tab
 */
export function reportTab(lab, { path, title = "", fields, request = () => ({}) }) {
  const place = h("div");
  const work = () => post(path, { rules: lab.rules.settings, ...request() }).then(reportView);
  const update = live(place, work);
  lab.onRules(update);
  return [fields && panel(title, h("div.stack", { onchange: update }, fields)), place];
}

/**
 * A tab whose form starts runs at `/api/lab/KINDs`. It shows one run, and lists them all.
 * @param {Lab} lab
 * @param {{kind: string, title: string, button: string, fields: Child, request: () => object}} tab
 */
export function runTab(lab, { kind, title, button, fields, request }) {
  const formNow = () => JSON.stringify(request());
  /** The run on the page, and what the form held for it. */
  let shown = { id: "", form: "" };
  const list = runList(kind, () => shown.id);
  const job = jobView(list.refresh);
  const words = "The form has changed. The run below was made with the settings at its head.";
  const changed = h("p.verdict.changed-form", { hidden: true, role: "status" }, words);

  /** The address names the run only while the form is the run's own. */
  function compare() {
    const same = formNow() === shown.form;
    changed.hidden = same || !shown.id;
    note({ run: same ? shown.id : "" });
  }

  /** @param {Api["JobState"]} run @param {string} form */
  function show(run, form) {
    shown = { id: run.id, form };
    keep(`last ${kind}`, shown);
    compare();
    job.show(run);
    list.refresh();
  }

  /** Coming back to the tab brings back its last run, if the form is still the same. */
  function open() {
    const last = recall(`last ${kind}`);
    if (lab.run) return show(lab.run, formNow());
    if (last?.form !== formNow()) return list.refresh();
    get(`jobs/${last.id}`).then((run) => shown.id || show(run, last.form), list.refresh);
  }

  async function start() {
    const form = formNow();
    show(await post(`lab/${kind}s`, request()), form);
    job.place.scrollIntoView({ block: "nearest" });
  }

  let opened = false;
  lab.onRules(() => {
    if (opened) compare();
    else open();
    opened = true;
  });
  const box = panel(title, form(button, start, fields));
  box.addEventListener("change", compare);
  return [box, list.place, changed, job.place];
}
