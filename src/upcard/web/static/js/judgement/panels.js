/** The panels beside a Judgement table: the score sheet, the last trick and the hints. */
import { get } from "../api.js";
import { compiled } from "../compiling.js";
import { cardName, cardTag, suitMark, suitName } from "../ui/cards.js";
import { grid, h, panel, render } from "../ui/dom.js";
import { meters } from "../ui/meters.js";
import { moveButton } from "../ui/moves.js";
import { announce, problem } from "../ui/notices.js";
import { waiting } from "../ui/waiting.js";
import { number, percent } from "../ui/words.js";

/** @typedef {Api["JudgementState"]} State */

const isBid = (/** @type {string} */ move) => /^\d+$/.test(move);

/** A bid or a card. @param {string} move */
export const moveTag = (move) => (isBid(move) ? `Bid ${move}` : cardTag(move));

/** @param {string} trump */
function trumpTag(trump) {
  const props = { role: "img", "aria-label": suitName(trump), title: suitName(trump) };
  return h("span.muted", props, trump === "NT" ? "–" : suitMark(trump));
}

/** @param {State} state */
export function scoreSheet({ seats, sheet, target }) {
  const rows = sheet.map(({ trump, bids, taken, scores }, round) => [
    [round + 1, " ", trumpTag(trump)],
    ...scores.map((score, seat) => [
      h("span", { class: bids[seat] === taken[seat] ? "gain" : "muted" }, number(score)),
      h("small", `${taken[seat]}/${bids[seat]}`),
    ]),
  ]);
  const totals = ["Total", ...seats.map(({ score }) => h("b", number(score)))];
  const toGo = target
    ? [["To go", ...seats.map(({ score }) => number(Math.max(target - score, 0)))]]
    : [];
  const columns = ["Round", ...seats.map(({ name }) => name)];
  const key = rows.length > 0 && h("p.muted", "Under each score: tricks taken / tricks bid.");
  return h(
    "div.score-sheet",
    grid("Score sheet", columns, [totals, ...toGo, ...rows.reverse()]),
    key,
  );
}

/** @param {State} state */
export function lastTrick({ seats, last_trick: trick }) {
  if (!trick || !seats.some((seat) => seat.taken))
    return h("p.muted", "No trick has been taken this round.");
  const cards = trick.cards.map(({ seat, card }) => {
    const won = seat === trick.winner;
    const name = h("small", seats[seat].name, won && h("span.unseen", " took it"));
    return h("li", { class: won && "taker" }, cardTag(card), name);
  });
  return h("ol.last-trick", cards);
}

/** @param {import("../table-client.js").TableClient<State>} client */
export function hintPanel(client) {
  const body = h("div.stack");
  async function ask() {
    const { step } = client.state;
    render(body, h("p.muted", waiting("The judge is thinking…")));
    await compiled("judgement");
    try {
      /** @type {Api["Hint"]} */
      const hint = await get(`${client.path}/hint`);
      if (hint.step !== client.state.step) return;
      const rows = hint.options.slice(0, 8).map(({ move, score, chance }, at) => {
        const text = `${number(score, { maximumFractionDigits: 1, minimumFractionDigits: 1 })} · ${percent(chance)}`;
        return { label: moveTag(move), value: score, text, best: at === 0 };
      });
      render(body, meters(rows), h("p.muted", "Points to expect · chance of making the bid"));
      const { move } = hint.options[0];
      announce(`The judge would ${isBid(move) ? `bid ${move}` : `play the ${cardName(move)}`}.`);
      document
        .querySelector(`[data-card="${move}"], [data-key="bid ${move}"]`)
        ?.classList.add("hinted");
    } catch (error) {
      if (step === client.state.step) render(body, problem(error));
    }
  }
  const button = moveButton("Ask the judge", ask, { id: "hint", key: "H", kind: "quiet" });
  /** @param {boolean} mayAsk */
  function reset(mayAsk) {
    button.disabled = !mayAsk;
    render(body);
  }
  return { box: panel("Hint", button, body), reset };
}
