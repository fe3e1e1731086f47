/** Shows any of the server's reports: its headlines, pictures, tables and files. */
import { grid, h } from "../ui/dom.js";
import { downloads } from "./downloads.js";

// Longer tables start folded.
const OPEN_ROWS = 14;
const PHONE = "(width < 600px)";
const PHONE_CHARACTERS = 42;

/** @param {Api["FactView"][]} facts */
export function headlines(facts) {
  const items = facts.map(({ label, value, error }) =>
    h("div", h("dt", label), h("dd", value, error && h("small", ` ± ${error}`))),
  );
  return items.length > 0 && h("dl.headlines", items);
}

/**
 * The places of a table's columns, in blocks that each fit across a phone beside the first column.
 * @param {Api["TableView"]} table
 */
function columnBlocks({ columns, rows }) {
  const widths = columns.map((title, at) => {
    const texts = [...title.split(" "), ...rows.map((row) => row[at])];
    return 1 + Math.max(...texts.map((text) => text.length));
  });
  const blocks = [[0]];
  for (let at = 1; at < columns.length; at += 1) {
    const block = blocks[blocks.length - 1];
    const width = [...block, at].reduce((sum, place) => sum + widths[place], 0);
    if (width > PHONE_CHARACTERS && block.length > 1) blocks.push([0, at]);
    else block.push(at);
  }
  return blocks;
}

/** On a phone, a wide table of figures goes on below, and not off the side. @param {Api["TableView"]} table */
function numbers(table) {
  const { title, columns, rows, numeric } = table;
  if (!matchMedia(PHONE).matches || numeric.slice(1).includes(false)) {
    return grid(title, columns, rows, numeric);
  }
  return columnBlocks(table).map((places, block) => {
    /** @template T @param {T[]} cells */
    const pick = (cells) => places.map((at) => cells[at]);
    return grid(block ? "More columns" : title, pick(columns), rows.map(pick), pick(numeric));
  });
}

/** @param {Api["FigureView"]} figure */
function picture({ title, url, numbers: table }) {
  const image = h(
    "picture",
    h("source", { media: PHONE, srcset: `${url}?narrow=true` }),
    h("img", { src: url, alt: `${title}. ${table?.note ?? ""}` }),
  );
  return h(
    "figure.panel.picture",
    h("a", { href: url, target: "_blank", title: "Open at full size" }, image),
    table && h("details", h("summary", "The numbers"), numbers(table)),
  );
}

/** @param {Api["TableView"]} table */
function tableBox(table) {
  return h(
    "details.panel",
    { open: table.rows.length <= OPEN_ROWS },
    h("summary", table.title),
    numbers(table),
    table.note && h("p.muted", table.note),
  );
}

/** @param {Api["ReportView"]} report */
export function reportView({ parts, files }) {
  return parts.map((part, at) =>
    h(
      "section.stack.report",
      h("div.report-head", h("h2", part.title), at === 0 && downloads(files)),
      part.notes.length > 0 &&
        h(
          "div",
          part.notes.map((note) => h("p.muted", note)),
        ),
      headlines(part.facts),
      // The first table is part of the answer, such as the bets, so it goes above the pictures.
      part.tables.slice(0, 1).map(tableBox),
      part.figures.length > 0 && h("div.pictures", part.figures.map(picture)),
      part.tables.slice(1).map(tableBox),
    ),
  );
}
