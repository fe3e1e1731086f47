/** The page's link to one table. It sends moves, asks for the bots' moves, and follows other tabs. */
import { get, onServerChange, pause, post, Refusal, serverIsDown } from "./api.js";
import { confirmed } from "./ui/confirm.js";
import { h, panel, render } from "./ui/dom.js";
import { toggle } from "./ui/fields.js";
import { guardAgainstRepeat, listenForKeys } from "./ui/moves.js";
import { announce, clearComplaint, complain } from "./ui/notices.js";
import { remembered } from "./ui/preferences.js";

const STALE = 409;
const QUICK_FACTOR = 0.15;

/** @typedef {{action: string} & Record<string, unknown>} Move */
/** Sends a move, and resolves to its refusal if it has one. @typedef {(move: Move) => Promise<Refusal | undefined>} SendMove */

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
    listenForKeys();
    addEventListener("focus", () => this.#refresh());
    onServerChange(() => serverIsDown() || this.#refresh(true));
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
      h(
        "div.page-head.table-head",
        h("div", h("h1", title), h("p", about)),
        h("div.tools", pace, leave),
      ),
      h("div.columns", h("div.stage", stage), h("div.side", side)),
    );
  }

  /**
   * A button for a move that ends someone's game. It asks first, since that cannot be undone.
   * @param {string} label @param {string} question @param {string} detail @param {Move} move
   */
  exitButton(label, question, detail, move) {
    const onclick = async () => {
      if (!(await confirmed(question, detail, label))) return;
      await this.move(move);
      scrollTo(0, 0); // On a phone the button lies below the table.
    };
    return h("button.button.quiet", { type: "button", onclick }, `${label}…`);
  }

  /** Shows the table after the move, or why it was refused. @type {SendMove} */
  move = async (move) => {
    if (this.#busy) return;
    this.#busy = true;
    const byPerson = move.action !== "bot";
    try {
      const state = await post(`${this.path}/moves`, { step: this.state.step, ...move });
      if (byPerson) {
        clearComplaint();
        guardAgainstRepeat();
      }
      this.#show(state, this.state);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      if (error.status === STALE) this.#refresh(true);
      // A server that is down has a notice of its own. A bot's stale move was made by another tab.
      if (!serverIsDown() && (byPerson || error.status !== STALE)) complain(error);
      return error;
    } finally {
      this.#busy = false;
    }
  };

  /** @param {boolean} redraw Whether to draw the table even if no move has been made. */
  async #refresh(redraw = false) {
    /** @type {State | null} */
    const state = await get(this.path).catch(() => null);
    if (!state) return;
    const ahead = state.step - this.state.step;
    if (ahead > 0 || (redraw && ahead === 0)) this.#show(state, null);
  }

  /** @param {State} state @param {State | null} before */
  #show(state, before) {
    this.state = state;
    announce(state.news.join(" "));
    this.#screen?.draw(state, before);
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
