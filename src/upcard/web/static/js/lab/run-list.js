/** The lab's runs of one kind, the newest first, each a link to its own address. */
import { get, latest, pause } from "../api.js";
import { h, render } from "../ui/dom.js";
import { sentence } from "../ui/words.js";
import { isRunning, startTime } from "./job.js";

const POLL = 1000;

/** @param {Api["RunListing"]} run @param {string} shown */
function row(run, shown) {
  const status = run.status === "done" ? "" : sentence(run.status);
  const title = [status, run.result].filter(Boolean).join(". ");
  const settings = run.settings.map(([label, value]) => `${label}: ${value}`).join(" · ");
  const props = { href: `?run=${run.id}`, "data-key": run.id, "aria-current": run.id === shown };
  return h("li", h("a", props, h("b", title), h("small", startTime(run)), h("span", settings)));
}

/** @param {string} kind @param {() => string} shownRun The id of the run on the page. */
export function runList(kind, shownRun) {
  const place = h("div");
  const [title, rows] = [h("summary"), h("ul.runs")];
  const box = h("details.panel", title, rows);
  const refresh = latest(async () => {
    /** @type {Api["RunListing"][] | null} */
    const all = await get("jobs").catch(() => null);
    const runs = all?.filter((run) => run.kind === kind).reverse() ?? [];
    if (runs.length) {
      const running = runs.filter(isRunning).length;
      render(title, `Your runs: ${runs.length}`, running > 0 && `, ${running} running`);
      render(
        rows,
        runs.map((run) => row(run, shownRun())),
      );
      if (!box.parentElement) {
        box.open = !shownRun();
        place.append(box);
      }
    }
    if (!all || runs.some(isRunning)) await pause(POLL).then(refresh);
  });
  // Another tab of the browser may have started one.
  addEventListener("focus", refresh);
  return { place, refresh };
}
