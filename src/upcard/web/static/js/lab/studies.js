/** The tabs that show one exact report: the dealer's odds, doubling, and your own chart. */
import { post } from "../api.js";
import { h, panel } from "../ui/dom.js";
import { field } from "../ui/fields.js";
import { live } from "./live.js";
import { reportView } from "./report.js";

/** @param {string} study */
export const studyTab = (study) => (/** @type {import("./live.js").Lab} */ lab) => {
  const place = h("div");
  const work = () => post(`lab/studies/${study}`, { rules: lab.rules.settings }).then(reportView);
  lab.onRules(live(place, work));
  return place;
};

/** @param {File} file @param {number} limit @returns {Promise<Api["Upload"]>} */
function upload(file, limit) {
  return new Promise((resolve, reject) => {
    if (file.size > limit) {
      throw new Error(
        `${file.name} is too large: the limit is ${limit.toLocaleString("en")} bytes.`,
      );
    }
    const reader = new FileReader();
    reader.onerror = () => reject(new Error(`${file.name} cannot be read. Choose it again.`));
    reader.onload = () =>
      resolve({ name: file.name, content: `${reader.result}`.split("base64,")[1] ?? "" });
    reader.readAsDataURL(file);
  });
}

/** @param {import("./live.js").Lab} lab */
export function chartTab({ options, rules, onRules }) {
  const chooser = h("input", {
    type: "file",
    multiple: true,
    accept: ".csv,.tsv,.txt,.xlsx,.json",
  });
  const place = h("div");
  /** Read once: a browser will not read a file again after it is edited.
   * @type {Promise<Api["Upload"][]>} */
  let chosen = Promise.resolve([]);
  const update = live(place, async () => {
    const files = await chosen;
    if (!files.length) return null;
    return reportView(await post("lab/chart", { rules: rules.settings, files }));
  });
  // Else choosing the same file again, to see what an edit did, would count as no change.
  chooser.addEventListener("click", () => {
    chooser.value = "";
  });
  chooser.addEventListener("change", () => {
    const files = [...(chooser.files ?? [])];
    chosen = Promise.all(files.map((file) => upload(file, options.blackjack.chart_bytes)));
    chosen.then(update, update);
  });
  onRules(update);
  const about =
    "See exactly what each departure from basic strategy costs. A chart may be CSV, TSV or xlsx, " +
    "in one file or several. For a start, download basic strategy from the Strategy tab and edit it.";
  return [panel("Your own chart", h("p.muted", about), field("Chart files", chooser)), place];
}
