/** A seat's own hints during a shared game, and its review after one. */
import { get } from "../api.js";
import { cardTag } from "../ui/cards.js";
import { figures, h, panel, render } from "../ui/dom.js";
import { meters } from "../ui/meters.js";
import { moveButton } from "../ui/moves.js";
import { problem } from "../ui/notices.js";
import { plainly } from "./client.js";
import { GAMES } from "./games.js";

/** @typedef {import("./client.js").SharedClient} Client */

const MOST_OPTIONS = 8;

/**
 * The button lies with the moves. On a phone the panel is out of sight, so the best move is also
 * marked, and named in the prompt.
 * @param {Client} client @param {import("../ui/table-view.js").TableView} view
 */
export function hints(client, view) {
  const box = h("div.slot");
  /** @param {Api["SeatHint"]} hint */
  function show({ options, why, note }) {
    const { game, table } = client.state;
    const label = (/** @type {string} */ move) => GAMES[game].moveLabel(move, table);
    const rows = options.slice(0, MOST_OPTIONS).map(({ move, value, text }, at) => {
      return { label: label(move), value, text, best: at === 0 };
    });
    render(box, panel("Hint", meters(rows), h("p.muted", note)));
    const [best] = options;
    const words = best ? [label(best.move), ` (${why})`] : note;
    view.box.querySelector(".hint-line")?.remove();
    view.box
      .querySelector(".prompt")
      ?.append(h("span.hint-line", { role: "status" }, " Hint: ", words));
    const move = CSS.escape(best?.move ?? "");
    const marked = `[data-card="${move}"], [data-key="bid ${move}"], [data-key="${move}"]`;
    if (best) view.box.querySelector(marked)?.classList.add("hinted");
  }
  async function ask() {
    render(box, panel("Hint", h("p.muted", "Thinking…")));
    try {
      /** @type {Api["SeatHint"]} */
      const hint = await get(`${client.path}/hint`);
      if (hint.step === client.state.table?.step) show(hint);
    } catch (error) {
      render(box, panel("Hint", problem(plainly(error))));
    }
  }
  return { box, button: () => moveButton("Hint", ask, { id: "hint", kind: "quiet" }) };
}

/** @param {Api["Mistake"]} mistake */
function mistakeRow({ when, cards, verdict }) {
  const seen = Object.entries(cards).map(([label, codes]) =>
    h("div", h("dt", label), h("dd", codes.map(cardTag))),
  );
  return h("li", h("h3", when), h("dl", seen), h("p", verdict));
}

/** @param {HTMLElement} place @param {Client} client */
export async function showReview(place, client) {
  const body = h("div.stack", h("p.muted", "Going through your moves…"));
  render(place, panel("Your review", body));
  place.scrollIntoView({ block: "nearest" });
  try {
    /** @type {Api["SeatReview"]} */
    const review = await get(`${client.path}/review`);
    const note = review.mistakes.length
      ? "The costliest first. Each is judged on what you could see, not on how the cards lay."
      : "No clear mistake was found in your play.";
    const mistakes = h("ol.mistakes", review.mistakes.map(mistakeRow));
    render(body, figures(Object.entries(review.figures)), h("p.muted", note), mistakes);
    place.scrollIntoView({ block: "start" });
  } catch (error) {
    render(body, problem(plainly(error)));
  }
}
