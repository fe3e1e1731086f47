/** The page's link to one table. It sends moves, asks for the bots' moves, and follows other tabs. */
import { get, pause, post, Refusal } from "./api.js";
import { focusOn, h, panel, render } from "./ui/dom.js";
import { toggle } from "./ui/fields.js";
import { listenForKeys } from "./ui/moves.js";
import { announce, complain } from "./ui/notices.js";
import { remembered } from "./ui/preferences.js";

const STALE = 409;
const RETRY_AFTER = 1500;
const QUICK_FACTOR = 0.15;

/**
 * How one game shows its table.
 * @template State
 * @typedef {object} Screen
 * @property {(state: State, before: State | null) => void} draw
 * @property {(state: State) => Promise<unknown> | null} bot Resolves when a bot should move.
 *   It is null if no bot is to act.
 */

/** @template {{step: number, news: string[], seats: {bot: unknown}[]}} State */
export class TableClient {
  #busy = false;
  #quick = remembered("quick bots", false);
  /** @type {Screen<State> | null} */
  #screen = null;

  /** @param {string} path @param {State} state */
  constructor(path, state) {
    this.path = path;
    this.state = state;
  }

  /** @param {string} game @param {string} id @returns {Promise<TableClient<any>>} */
  static async open(game, id) {
    const path = `${game}/tables/${id}`;
    return new TableClient(path, await get(path));
  }

  /** @param {Screen<State>} screen */
  start(screen) {
    this.#screen = screen;
    this.#show(this.state, null);
    focusOn(document.querySelector("[data-first]") ?? document.querySelector(".controls"));
    listenForKeys();
    addEventListener("focus", () => this.#refresh());
  }

  /** A wait before a bot moves, so that people can follow the play. @param {number} milliseconds */
  botDelay(milliseconds) {
    return pause(milliseconds * (this.#quick.checked ? QUICK_FACTOR : 1));
  }

  /**
   * The frame of every table: a heading, the felt over its controls, and panels at the side.
   * @param {HTMLElement} main @param {string} title @param {Child} about
   * @param {Child} stage @param {Child} side
   */
  layOut(main, title, about, stage, side) {
    const pace = this.state.seats.some((seat) => seat.bot) && toggle("Quick bots", this.#quick);
    const leave = h("a.button.quiet", { href: `/${title.toLowerCase()}` }, "New table");
    render(
      main,
      h("div.page-head", h("div", h("h1", title), h("p", about)), h("div.tools", pace, leave)),
      h("div.columns", h("div.stage", stage), h("div.side", side)),
    );
  }

  /** @param {{action: string} & Record<string, unknown>} move */
  async move(move) {
    if (this.#busy) return;
    this.#busy = true;
    try {
      const state = await post(`${this.path}/moves`, { step: this.state.step, ...move });
      this.#show(state, this.state);
    } catch (error) {
      const status = error instanceof Refusal ? error.status : null;
      if (status !== STALE || move.action !== "bot") complain(error);
      if (status === STALE || status === 0) this.#refresh(true);
    } finally {
      this.#busy = false;
    }
  }

  /** @param {boolean} retry Whether to try until the server answers, and to draw in any case. */
  async #refresh(retry = false) {
    try {
      /** @type {State} */
      const state = await get(this.path);
      const ahead = state.step - this.state.step;
      if (ahead > 0 || (retry && ahead === 0)) this.#show(state, null);
    } catch (error) {
      const silent = error instanceof Refusal && error.status === 0;
      if (retry && silent) setTimeout(() => this.#refresh(true), RETRY_AFTER);
    }
  }

  /** @param {State} state @param {State | null} before */
  #show(state, before) {
    this.state = state;
    announce(state.news.join(" "));
    this.#screen?.draw(state, before);
    // On a small screen, follow the turn round the table, unless the person is looking elsewhere.
    if (document.activeElement?.closest(".controls")) {
      document.querySelector(".felt .active")?.scrollIntoView({ block: "nearest" });
    }
    this.scheduleBot();
  }

  async scheduleBot() {
    const { state } = this;
    const due = this.#screen?.bot(state);
    if (!due) return;
    await due;
    if (this.state === state) this.move({ action: "bot" });
  }
}

/** A panel of what has happened since the page was opened, the latest first. */
export function moveLog() {
  const list = h("ol.move-log");
  const empty = h("p.muted", "Moves appear here as they are made.");
  const box = panel("Play by play", empty, list);
  /** @param {string[]} news */
  function add(news) {
    if (!news.length) return;
    empty.remove();
    list.prepend(h("li", news.join(" ")));
    list.children[5]?.remove();
  }
  return { box, add };
}
