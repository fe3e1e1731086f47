/** One run of questions. A right answer goes straight on; a wrong one stays until it has been read. */
import { post, Refusal } from "../api.js";
import { compiled } from "../compiling.js";
import { cardName } from "../ui/cards.js";
import { figures, focusOn, h, render } from "../ui/dom.js";
import { moveButton } from "../ui/moves.js";
import { announce, clearComplaint, complain, problem } from "../ui/notices.js";
import { counted, listed, number } from "../ui/words.js";
import { countdown } from "./clock.js";
import { answerControls, questionFelt, questionWords } from "./question.js";

/** @typedef {Api["DrillState"]} State */

// No such drill, or its question is answered already.
const LOST = [404, 409];

const freshTally = () => ({ right: 0, asked: 0, streak: 0, seconds: 0 });

export class DrillRun {
  felt = h("div.felt.drill");
  controls = h("div.controls");
  score = h("div");
  clock = countdown();
  /** @type {import("./clock.js").Timing} */
  #timing = { seconds: null, minutes: null };
  #tally = freshTally();
  /** The question that waits for an answer. @type {State | null} */
  #open = null;
  #askedAt = 0;
  /** Counts the runs, so that an answer to an earlier one is dropped. */
  #run = 0;
  #onMark;
  #restart;

  /** @param {() => unknown} onMark @param {() => unknown} restart */
  constructor(onMark, restart) {
    this.#onMark = onMark;
    this.#restart = restart;
    this.#showScore();
  }

  /** A timed run waits to be started. @param {State} state @param {import("./clock.js").Timing} timing */
  begin(state, timing) {
    this.#halt();
    this.#timing = timing;
    const { seconds, minutes } = timing;
    this.clock.bar.hidden = !(seconds || minutes);
    if (!(seconds || minutes)) return this.#ask(state);
    const words = minutes
      ? `Answer as many as you can in ${counted(minutes, "minute")}.`
      : `You have ${counted(seconds ?? 0, "second")} for each answer.`;
    this.clock.bar.value = 1;
    render(this.felt, h("p.felt-text", "Ready?"));
    this.#pause(words, "Start", () => {
      this.#tally = freshTally();
      this.#showScore();
      if (minutes) this.clock.start(60 * minutes, () => this.#endSprint());
      this.#ask(state);
    });
  }

  /** @param {unknown} error */
  fail(error) {
    this.#halt();
    render(this.felt);
    render(this.controls, problem(error));
  }

  #halt() {
    this.clock.stop();
    this.#run += 1;
    this.#open = null;
  }

  /** @param {string} words @param {string} label @param {() => unknown} goOn @param {Child} [more] */
  #pause(words, label, goOn, more) {
    const button = moveButton(label, goOn, { id: "next", key: "N", first: true, kind: "primary" });
    render(this.controls, h("p.prompt", words), h("div.moves", button), more);
  }

  #showScore() {
    const { right, asked, streak, seconds } = this.#tally;
    const pace = asked ? `${number(seconds / asked, { maximumFractionDigits: 1 })} s` : "–";
    render(
      this.score,
      figures([
        ["Right", `${right} of ${asked}`],
        ["In a row", streak],
        ["An answer", pace],
      ]),
    );
  }

  /** @param {State} state */
  #ask(state) {
    const { question, mark } = state;
    const buttons = answerControls(question, (answer) => this.#send(answer));
    const praise = mark?.right && h("p.verdict.gain", `Right. ${mark.comment}`);
    const prompt = h("p.prompt", questionWords(question));
    render(this.felt, questionFelt(question, !mark?.right));
    render(this.controls, prompt, h("div.moves", buttons), praise);
    const against = question.up ? ` against the ${cardName(question.up)}` : "";
    const signs = [...this.felt.querySelectorAll(".sign > *, .discard-tray")].map(
      (part) => part.ariaLabel ?? part.textContent,
    );
    const cards = listed(question.cards.map(cardName));
    announce(`${signs.join(" ")} ${cards}${against}. ${questionWords(question)}`);
    this.#open = state;
    this.#askedAt = performance.now();
    if (this.#timing.seconds) this.clock.start(this.#timing.seconds, () => this.#send(null));
  }

  #endSprint() {
    const { right, asked } = this.#tally;
    const words = `Time is up: ${right} of ${asked} right.`;
    this.#halt();
    render(this.felt, h("p.felt-text", words));
    this.#pause(words, "Again", this.#restart);
    focusOn(this.controls.querySelector(".prompt"));
    announce(words);
  }

  /** The server forgets a question when it stops. @param {unknown} error */
  #recover(error) {
    const lost = error instanceof Refusal && LOST.includes(error.status);
    complain(lost ? "that question had lapsed, so here is another. Your progress is kept." : error);
    if (lost) this.#restart();
  }

  /** @param {string | null} answer Null when the time has run out. */
  async #send(answer) {
    const [asked, run] = [this.#open, this.#run];
    if (!asked) return;
    this.#open = null;
    const seconds = (performance.now() - this.#askedAt) / 1000;
    /** @type {State | void} */
    const state = await compiled("blackjack")
      .then(() => post(`drills/${asked.id}/answers`, { step: asked.step, answer, seconds }))
      .catch((error) => this.#recover(error));
    if (run !== this.#run) return;
    if (state?.mark) this.#showMark(state, state.mark, seconds);
    else this.#open = asked;
  }

  /** @param {State} state @param {Api["Mark"]} mark @param {number} seconds */
  #showMark(state, { right, late, comment }, seconds) {
    const tally = this.#tally;
    if (this.#timing.seconds) this.clock.stop();
    clearComplaint();
    tally.asked += 1;
    tally.right += Number(right);
    tally.streak = right ? tally.streak + 1 : 0;
    tally.seconds += seconds;
    this.#showScore();
    this.#onMark();
    const words = late ? "Too slow." : "Not quite.";
    announce(right ? "Right." : `${words} ${comment}`);
    if (right) this.#ask(state);
    else this.#pause(words, "Next", () => this.#ask(state), h("p.verdict.loss", comment));
  }
}
