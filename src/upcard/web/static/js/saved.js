/** The list of saved tables, and the page on which a new one is set up. */
import { get, post, remove } from "./api.js";
import { fan } from "./ui/cards.js";
import { focusOn, h, panel, render } from "./ui/dom.js";
import { form } from "./ui/fields.js";
import { announce, complain } from "./ui/notices.js";
import { sentence } from "./ui/words.js";

/** @type {Record<string, string[]>} */
export const GAME_CARDS = {
  blackjack: ["AS", "KH"],
  pot: ["7C", "7H", "7S"],
  judgement: ["9C", "TD", "JS", "QH", "AS"],
};

/** @param {string} [game] Only this game's tables. */
export async function savedTables(game) {
  /** @type {Api["Listing"][]} */
  const all = await get("tables");
  const tables = all.filter((table) => !game || table.game === game);
  return tables.length > 0 && panel("Your tables", h("ul.saved", tables.map(row)));
}

/** @param {Api["Listing"]} table */
function row({ id, game, title, played }) {
  const when = new Date(played).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
  async function onclick() {
    if (!confirm(`Delete this table and its record?\n\n${title}`)) return;
    await remove(`tables/${id}`).then(() => {
      focusOn(item.parentElement);
      item.remove();
      announce("The table is deleted.");
    }, complain);
  }
  const item = h(
    "li",
    h("a", { href: `/${game}/${id}` }, h("b", sentence(game)), h("span", title), h("small", when)),
    h("button.button.quiet", { "aria-label": `Delete ${title}`, onclick }, "Delete"),
  );
  return item;
}

/**
 * @param {HTMLElement} main
 * @param {{game: string, about: string, howTo: string[], fields: Child, setup: () => object}} page
 */
export async function showSetup(main, { game, about, howTo, fields, setup }) {
  async function create() {
    const { id } = await post(`${game}/tables`, setup());
    location.assign(`/${game}/${id}`);
    // The form stays busy while the page changes, so a second click opens no second table.
    await new Promise((done) => addEventListener("pageshow", done, { once: true }));
  }
  const steps = howTo.map((step) => h("li", step));
  render(
    main,
    h("div.banner", h("div", h("h1", sentence(game)), h("p", about)), fan(GAME_CARDS[game])),
    h(
      "div.columns",
      h("div.stage.setup", panel("A new table", form("Take a seat", create, fields))),
      h("div.side", await savedTables(game), panel("How to play", h("ul.how-to", steps))),
    ),
  );
  focusOn(main.querySelector(".submit .primary"));
}
