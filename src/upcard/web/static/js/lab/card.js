/** A strategy card as text, which a phone can show at its own size. */
import { grid, h } from "../ui/dom.js";

/** The code that colours a cell: `S4` is S. @param {string} cell */
export const firstCode = (cell) => cell.replace(/\d.*/, "");

/** @param {string} text */
export const cellText = (text) =>
  text.length > 2 ? h("small", { style: { "--letters": text.length } }, text) : text;

/** @param {Record<string, string>} meanings @param {string[]} remarks */
export function legend(meanings, remarks) {
  const codes = Object.entries(meanings).map(([code, meaning]) =>
    h("li", h("b", { "data-code": code }, code), meaning),
  );
  return h(
    "ul.legend",
    codes,
    remarks.map((remark) => h("li", remark)),
  );
}

/** @param {string} title @param {string[]} ups @param {[string, Child[]][]} lines @param {Props} props */
export function chartTable(title, ups, lines, props) {
  const heads = ups.map((up) => h("th", { scope: "col" }, up));
  const body = lines.map(([label, cells]) =>
    h(
      "tr",
      h("th", { scope: "row" }, label),
      cells.map((cell) => h("td", cell)),
    ),
  );
  return h(
    "table.chart",
    props,
    h("caption", title),
    h("thead", h("tr", h("th", { scope: "col" }, h("span.unseen", "Hand")), heads)),
    h("tbody", body),
  );
}

/** @param {string} title @param {Api["CardView"]} card */
export function cardView(title, card) {
  const grids = card.grids.map(({ title, columns, rows }, at) => {
    const cell = (/** @type {string} */ text) =>
      h("span", { "data-code": firstCode(text) }, cellText(text));
    /** @type {[string, Child[]][]} */
    const lines = rows.map(([label, ...cells]) => [label, cells.map(cell)]);
    return chartTable(title, columns.slice(1), lines, { class: at > 2 && "further" });
  });
  const lists = card.lists.map(({ title, columns, rows, numeric }) =>
    h("div", h("h3", title), grid(title, columns, rows, numeric)),
  );
  return h(
    "div.panel.stack.carried",
    title && h("h3", title),
    h("p.muted", card.note),
    h("div.card-grids", grids),
    legend(card.legend, card.remarks),
    lists.length > 0 && h("div.card-lists", lists),
  );
}
