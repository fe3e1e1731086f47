/** A game of Judgement in play. */
import { compiled } from "../compiling.js";
import { TableClient } from "../table-client.js";
import { cardName, DealAnimator, suitName } from "../ui/cards.js";
import { focusOn, h, panel, render } from "../ui/dom.js";
import { arrowKeys, moveButton } from "../ui/moves.js";
import { announce } from "../ui/notices.js";
import { counted, listed, sentence } from "../ui/words.js";
import { ownHand, plate, trick, trumpSign } from "./felt.js";
import { hintPanel, lastTrick, scoreSheet } from "./panels.js";
import { showReview } from "./review.js";

/** @typedef {Api["JudgementState"]} State */

const BOT_DELAY = 600;
const TRICK_DELAY = 1400;

/** Whether the last move took a trick, which then stays in view. @param {State} state */
const trickTaken = ({ phase, board, seats }) =>
  phase !== "bid" && !board.length && seats.some((seat) => seat.taken > 0);

/**
 * The table as the last round left it. The server has by then dealt the next.
 * @param {State} state @param {State} before @returns {State}
 */
function roundsEnd(state, before) {
  const { taken } = state.sheet[before.round];
  const seats = before.seats.map((seat, at) => ({ ...seat, taken: taken[at], cards_held: 0 }));
  const { last_trick } = state;
  return { ...before, seats, last_trick, to_act: null, hand: [], legal: [], board: [] };
}

/** @param {State} state */
const allBids = ({ cards }) => Array.from({ length: cards + 1 }, (_, bid) => `${bid}`);

/** What someone who cannot see the felt needs to bid. @param {State} state */
function dealWords({ round, trump, hand }) {
  const trumps = trump === "NT" ? "no trump" : `${suitName(trump)} are trump`;
  return `Round ${round + 1}: ${trumps}. You hold the ${listed(hand.map(cardName))}.`;
}

/** @param {State} state */
function prompt(state) {
  const { seats, to_act, winners, board } = state;
  if (state.phase === "over") {
    const verb = winners.length > 1 ? "share the win" : winners[0] ? "wins" : "win";
    const names = listed(winners.map((seat) => seats[seat].name));
    return `${names} ${verb} with ${counted(seats[winners[0]].score, "point")}.`;
  }
  if (to_act) return `${seats[to_act].name} is thinking…`;
  if (state.phase === "bid") {
    const barred = allBids(state).find((bid) => !state.legal.includes(bid));
    const hook = barred ? ` The hook rules out ${barred}.` : "";
    return `How many tricks will you take, out of ${state.cards}?${hook}`;
  }
  return board.length ? `Your turn. The suit led is ${suitName(board[0].card[1])}.` : "Your lead.";
}

/** @param {TableClient<State>} client */
function bidButtons(client) {
  const { legal } = client.state;
  return allBids(client.state).map((action, bid) => {
    const button = moveButton(action, () => client.move({ action }), {
      id: `bid ${bid}`,
      first: action === legal[0],
      disabled: !legal.includes(action),
      kind: "bid",
    });
    button.setAttribute("aria-label", `Bid ${bid}`);
    if (bid < 10) button.setAttribute("aria-keyshortcuts", action);
    return button;
  });
}

/** @param {HTMLElement} main @param {string} id */
export async function showTable(main, id) {
  /** @type {TableClient<State>} */
  const client = await TableClient.open("judgement", id);
  const [play, review, sheet, last] = [h("div.play"), h("div"), h("div"), h("div")];
  const [animator, hints] = [new DealAnimator(), hintPanel(client)];
  let betweenRounds = false;

  /** @param {State} shown @param {string} words @param {Child} buttons */
  function drawTable(shown, words, buttons) {
    const [you, ...bots] = shown.seats.map((_, at) => plate(shown, at));
    const taken = trickTaken(shown) ? shown.last_trick : null;
    const felt = h(
      "div.felt.judgement",
      trumpSign(shown),
      h("div.bots", bots),
      trick(shown, taken?.cards ?? shown.board, taken?.winner ?? null, animator),
      you,
      ownHand(shown, (action) => client.move({ action }), animator),
    );
    animator.finish();
    const moves = h("div.moves", { onkeydown: arrowKeys() }, buttons);
    const idle = !document.activeElement?.matches("a, input, button:enabled, .scroll");
    render(play, felt, h("div.controls", h("p.prompt", words), moves));
    if (idle) focusOn(play.querySelector("[data-first]") ?? play);
    render(last, lastTrick(shown));
    hints.reset(shown.to_act === 0);
  }

  function drawNow() {
    const { state } = client;
    const how = { id: "review", key: "R", first: true, kind: "primary" };
    const ask = () => showReview(review, client.path, state.rounds);
    const bidding = state.phase === "bid" && state.to_act === 0;
    const buttons = state.phase === "over" && moveButton("Review my game", ask, how);
    betweenRounds = false;
    drawTable(state, prompt(state), bidding ? bidButtons(client) : buttons);
    if (bidding) announce(dealWords(state));
    if (!state.to_act) announce(prompt(state));
  }

  function nextRound() {
    drawNow();
    client.scheduleBot();
  }

  const bots = new Set(client.state.seats.flatMap(({ bot }) => bot ?? []));
  const about = `${sentence(client.state.rules)}. Bots: ${listed([...bots])}.`;
  const side = [hints.box, panel("Last trick", last), panel("Score sheet", sheet)];
  client.layOut(main, "Judgement", about, [play, review], side);
  client.start({
    draw(state, before) {
      render(sheet, scoreSheet(state));
      if (!before || before.round === state.round) return drawNow();
      betweenRounds = true;
      const how = { id: "next", key: "N", first: true, kind: "primary" };
      const next = moveButton("Next round", nextRound, how);
      drawTable(roundsEnd(state, before), state.news.at(-1) ?? "", next);
    },
    bot(state) {
      if (!state.to_act || betweenRounds) return null;
      const delay = client.botDelay(trickTaken(state) ? TRICK_DELAY : BOT_DELAY);
      return Promise.all([delay, state.needs_solver && compiled("judgement")]);
    },
  });
}
