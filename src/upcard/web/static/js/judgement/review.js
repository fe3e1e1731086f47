/** After the game: the moves that the judge would have made differently, costliest first. */
import { get } from "../api.js";
import { compiled } from "../compiling.js";
import { cardTag, suitName } from "../ui/cards.js";
import { figures, h, panel, render } from "../ui/dom.js";
import { announce, problem } from "../ui/notices.js";
import { counted, percent } from "../ui/words.js";
import { moveTag } from "./panels.js";

/** @param {Api["Slip"]} slip */
function mistakeRow({ round, trick, trump, hand, board, bid, taken, played, best, cost }) {
  const when = trick === null ? "the bid" : `trick ${trick + 1}, with ${taken} of ${bid} taken`;
  const trumps = trump === "NT" ? "no trump" : `${suitName(trump)} trump`;
  /** @param {string} label @param {...Child} content */
  const line = (label, ...content) => h("div", h("dt", label), h("dd", content));
  /** @param {Api["Choice"]} choice */
  const outcome = ({ move, chance }) => [
    moveTag(move),
    h("small", `made ${percent(chance)} of the time`),
  ];
  return h(
    "li",
    h("h3", `Round ${round + 1}, ${when}, ${trumps}`, h("span.badge.loss", `−${cost.toFixed(1)}`)),
    h(
      "dl",
      line("Your hand", hand.map(cardTag)),
      board.length > 0 && line("On the table", board.map(cardTag)),
      line("You chose", outcome(played)),
      line("Better", outcome(best)),
    ),
  );
}

/**
 * Fills `place` with the review, a round at a time.
 * @param {HTMLElement} place @param {string} path @param {number} rounds
 */
export async function showReview(place, path, rounds) {
  const progress = h("progress", { max: rounds, value: 0, "aria-label": "Rounds reviewed" });
  const body = h("div.stack", progress);
  render(place, panel("Review", body));
  place.scrollIntoView({ block: "nearest" });
  await compiled("judgement");
  /** @type {Api["RoundReview"][]} */
  const reviews = [];
  try {
    for (; reviews.length < rounds; progress.value = reviews.length) {
      reviews.push(await get(`${path}/review/${reviews.length}`));
    }
  } catch (error) {
    render(body, problem(error));
    return;
  }
  const slips = reviews.flatMap((review) => review.slips).sort((a, b) => b.cost - a.cost);
  const summary = figures([
    ["Choices you had", reviews.reduce((sum, review) => sum + review.choices, 0)],
    ["Clear mistakes", slips.length],
    ["Points they cost", slips.reduce((sum, slip) => sum + slip.cost, 0).toFixed(1)],
  ]);
  const note = slips.length
    ? "Each is judged on what you could see at the time, not on how the cards lay."
    : "The judge finds no fault with your play.";
  render(body, summary, h("p.muted", note), h("ol.mistakes", slips.map(mistakeRow)));
  announce(`The review found ${counted(slips.length, "mistake")}.`);
}
