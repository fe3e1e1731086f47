/** Shows any of the server's reports: its headlines, pictures, tables and files. */
import { grid, h } from "../ui/dom.js";
import { cardView } from "./card.js";
import { downloads } from "./downloads.js";
import { plotView } from "./plot.js";

// Longer tables start folded.
const OPEN_ROWS = 14;
const PHONE = "(width < 600px)";

/** @param {Api["FactView"][]} facts */
export function headlines(facts) {
  const items = facts.map(({ label, value, error }) =>
    h("div", h("dt", label), h("dd", value, error && h("small", ` ± ${error}`))),
  );
  return items.length > 0 && h("dl.headlines", items);
}

/** @param {Api["TableView"]} table */
function numbers({ title, columns, rows, numeric }) {
  const box = grid(title, columns, rows, numeric);
  box.style.setProperty("--columns", `${columns.length}`);
  return box;
}

/** @param {Api["FigureView"]} figure @param {string} heading That of its section. */
function picture({ title, url, numbers: table, card, plot }, heading) {
  if (card) return cardView(title === heading ? "" : title, card);
  const alt = `${title}. ${table?.note ?? ""}`;
  const image = () =>
    h(
      "a",
      { href: `${url}?alone=true`, target: "_blank", title: "Open at full size" },
      h(
        "picture",
        h("source", { media: PHONE, srcset: `${url}?narrow=true` }),
        h("img", { src: url, alt }),
      ),
    );
  return h(
    "figure.panel.picture",
    plot ? [h("h3", title), h("p.muted", table?.note), plotView(plot, alt)] : image(),
    table && h("details", h("summary", "The numbers"), numbers(table)),
  );
}

/** @param {Api["TableView"]} table */
function tableBox(table, open = table.rows.length <= OPEN_ROWS) {
  const body = [numbers(table), table.note && h("p.muted", table.note)];
  if (!table.title) return h("div.panel.stack", body);
  return h("details.panel", { open }, h("summary", table.title), body);
}

/** @param {Api["PartView"]} part @param {Child} files */
function partView({ title, notes, facts, tables, figures }, files) {
  const words =
    notes.length > 0 &&
    h(
      "div",
      notes.map((note) => h("p.muted", note)),
    );
  // The first table is part of the answer, such as the bets, so it goes above the pictures.
  const [first, ...rest] = tables;
  const pictures = figures.map((figure) => picture(figure, title));
  // A curve stands beside it, where both can be watched as the settings move.
  const style = { "--columns": first?.columns.length };
  const paired =
    first &&
    figures[0]?.plot &&
    h("div.paired", { style }, tableBox(first, true), pictures.shift());
  return h(
    "section.stack.report",
    h("div.report-head", h("h2", title), files),
    paired
      ? [paired, words, headlines(facts)]
      : [words, headlines(facts), first && tableBox(first)],
    pictures.length > 0 && h("div.pictures", pictures),
    rest.map((table) => tableBox(table)),
  );
}

/** @param {Api["ReportView"]} report */
export const reportView = ({ parts, files }) =>
  parts.map((part, at) => partView(part, at === 0 && downloads(files)));
