/** The answer of a tab that starts runs: its button, one run, and a list of them all. */
import { note } from "../address.js";
import { get, latest } from "../api.js";
import { h, render, update } from "../ui/dom.js";
import { clearFaults } from "../ui/faults.js";
import { problem } from "../ui/notices.js";
import { keep, recall } from "../ui/preferences.js";
import { retryDownload } from "./downloads.js";
import { jobView } from "./job.js";
import { reportView } from "./report.js";
import { runList } from "./run-list.js";

const CHANGED = "The settings have changed since the answer below.";
const UNDEALT =
  "Each table is dealt once. After that, the answer follows the settings as you move them.";
const UNRUN = "The answer will come here, and is kept.";

/**
 * @param {import("./live.js").Lab} lab
 * @param {object} tab
 * @param {string} tab.kind What the server calls its runs.
 * @param {string} tab.button
 * @param {() => object} tab.request
 * @param {() => Promise<Api["JobState"]>} tab.start
 * @param {() => Promise<Api["ReportView"] | null>} [tab.atOnce] The answer, if it needs no run.
 */
export function runs(lab, { kind, button, request, start, atOnce }) {
  const formNow = () => JSON.stringify(request());
  /** The run on the page, and what the form held for it. */
  let shown = { id: "", form: "" };
  let failed = false;
  const list = runList(kind, () => shown.id);
  const job = jobView((report) => {
    list.refresh();
    failed = !report;
    if (failed) bar.hidden = false;
    if (!job.place.hidden) lab.tell(report?.parts[0].title);
  });
  const [refusal, status] = [h("div.refusal"), h("p.muted", { role: "status" })];
  const quick = h("div.at-once");
  const starter = h("button.button.primary", { type: "button", onclick: submit }, button);
  const bar = h("div.submit", refusal, h("div.row", starter, status));
  const answer = h("div.stack.outcome", job.place, quick);

  /** The address names the run only while the form is the run's own. */
  const follow = latest(async () => {
    const form = formNow();
    const same = form === shown.form;
    note({ run: same ? shown.id : null });
    clearFaults();
    render(refusal);
    const report = same ? null : await atOnce?.().catch(refuse);
    if (same || report) {
      update(quick, report && reportView(report));
      job.place.hidden = !same;
    }
    if (!same) lab.tell(report?.parts[0].title);
    const stale = !same && !report && Boolean(shown.id || quick.hasChildNodes());
    answer.classList.toggle("stale", stale);
    // An answer that follows its form has nothing left to deal, unless its run went wrong.
    bar.hidden = Boolean(report) || Boolean(same && atOnce && !failed);
    render(status, stale ? CHANGED : !same && (atOnce ? UNDEALT : UNRUN));
  });
  // The server forgets a quick answer when it stops, and has to work it out again.
  quick.addEventListener("report-forgotten", (event) => retryDownload(event, quick, follow));

  /** @param {unknown} error */
  function refuse(error) {
    render(refusal, problem(error));
    return null;
  }

  /** @param {Api["JobState"]} run @param {string} form */
  function show(run, form) {
    shown = { id: run.id, form };
    failed = false;
    follow();
    job.show(run);
    list.refresh();
  }

  let busy = false;
  async function submit() {
    if (busy) return;
    busy = true;
    const form = formNow();
    const run = await start().catch(refuse);
    busy = false;
    if (!run)
      return /** @type {HTMLElement | null} */ (
        document.querySelector("[name][aria-invalid]")
      )?.focus();
    keep(`last ${kind}`, { id: run.id, form });
    show(run, form);
    bar.scrollIntoView({ block: "nearest" });
  }

  /** Coming back to the tab brings back its last run, if the form is still the same. */
  async function open() {
    if (lab.run) return show(lab.run, formNow());
    const last = recall(`last ${kind}`);
    const run = last?.form === formNow() && (await get(`jobs/${last.id}`).catch(() => null));
    if (run && !shown.id) return show(run, last.form);
    follow();
    list.refresh();
  }

  let opened = false;
  lab.onChange(() => {
    if (opened) follow();
    else open();
    opened = true;
  });
  // Where the answer follows the form, Enter only ends an edit.
  if (!atOnce) lab.onEnter(submit);
  return [bar, answer, list.place];
}
