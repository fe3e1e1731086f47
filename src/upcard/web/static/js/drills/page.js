/** The drills. A right answer goes straight on; a wrong one stays until it has been read. */
import { bound, rememberPage } from "../address.js";
import { get, latest, onServerChange, options, post, Refusal, serverIsDown } from "../api.js";
import { countText, systemChoices } from "../blackjack/count.js";
import { blackjackRules } from "../blackjack/rules.js";
import { compiled } from "../compiling.js";
import { cardName, VALUES } from "../ui/cards.js";
import { figures, focusOn, grid, h, panel, render } from "../ui/dom.js";
import { clearFaults } from "../ui/faults.js";
import { field, select } from "../ui/fields.js";
import { listenForKeys, moveButton } from "../ui/moves.js";
import { announce, clearComplaint, complain, problem } from "../ui/notices.js";
import { listed, number, percent, sentence } from "../ui/words.js";
import { answerControls, questionFelt, questionWords } from "./question.js";

// No such drill, or its question is answered already.
const LOST = [404, 409];

/** @type {Record<string, string>} */
const TITLES = { strategy: "All hands", running: "Running count", true: "True count" };
const title = (/** @type {string} */ drill) => TITLES[drill] ?? sentence(drill);

/** @param {HTMLElement} place */
async function showProgress(place) {
  /** @type {Api["DrillProgress"]} */
  const { drills, weakest, warnings } = await get("drills/progress");
  const rows = drills.map(({ name, asked, missed }) => [
    title(name),
    number(asked),
    percent(1 - missed / asked),
  ]);
  const weak = weakest.map(({ name, asked, missed }) => [sentence(name), `${missed} of ${asked}`]);
  render(
    place,
    rows.length > 0 && grid("Progress by drill", ["Drill", "Asked", "Right"], rows),
    weak.length > 0 && grid("Weak spots", ["Coming back soon", "Missed"], weak),
    h("p.muted", "Kept between visits, and shared with ", h("code", "upcard blackjack train"), "."),
    warnings.map(problem),
  );
}

/**
 * The felt and the controls of one run of questions.
 * @param {() => unknown} onMark @param {() => unknown} restart
 */
function drillTable(onMark, restart) {
  const [felt, controls, score] = [h("div.felt.drill"), h("div.controls"), h("div")];
  const tally = { right: 0, asked: 0, streak: 0 };
  let busy = false;

  function showScore() {
    const right = `${tally.right} of ${tally.asked}`;
    render(
      score,
      figures([
        ["Right", right],
        ["In a row", tally.streak],
      ]),
    );
  }

  /** @param {Api["DrillState"]} state */
  function ask(state) {
    const { question, mark } = state;
    const buttons = answerControls(question, (answer) => send(state, answer));
    const praise = mark?.right && h("p.verdict.gain", `Right. ${mark.comment}`);
    render(felt, questionFelt(question, !mark?.right));
    render(controls, h("p.prompt", questionWords(question)), h("div.moves", buttons), praise);
    const against = question.up ? ` against the ${cardName(question.up)}` : "";
    const signs = [...felt.querySelectorAll(".sign > *")].map((part) => part.textContent);
    const cards = listed(question.cards.map(cardName));
    announce(`${signs.join(" ")} ${cards}${against}. ${questionWords(question)}`);
  }

  /** The server forgets a question when it stops. @param {unknown} error */
  function recover(error) {
    const lost = error instanceof Refusal && LOST.includes(error.status);
    complain(lost ? "that question had lapsed, so here is another. Your progress is kept." : error);
    if (lost) restart();
  }

  /** @param {Api["DrillState"]} asked @param {string} answer */
  async function send({ id, step }, answer) {
    if (busy) return;
    busy = true;
    /** @type {Api["DrillState"] | void} */
    const state = await compiled("blackjack")
      .then(() => post(`drills/${id}/answers`, { step, answer }))
      .catch(recover);
    busy = false;
    if (!state?.mark) return;
    clearComplaint();
    const { right, comment } = state.mark;
    tally.asked += 1;
    tally.right += Number(right);
    tally.streak = right ? tally.streak + 1 : 0;
    showScore();
    onMark();
    announce(right ? "Right." : `No. ${comment}`);
    if (right) return ask(state);
    const how = { id: "next", key: "N", first: true, kind: "primary" };
    const next = moveButton("Next", () => ask(state), how);
    const words = [h("p.prompt", "Not quite."), h("p.verdict.loss", comment)];
    render(controls, words[0], h("div.moves", next), words[1]);
  }

  showScore();
  return { felt, controls, score, ask };
}

/** @param {HTMLElement} main @param {string} chosen */
export async function show(main, chosen) {
  const { blackjack } = await options();
  const drill = chosen || "strategy";
  rememberPage("drills", blackjack.settings);
  const rules = blackjackRules(blackjack);
  const { count: system } = bound({ count: select(systemChoices(blackjack.systems)) });
  await rules.load();
  const [progress, tags] = [h("div.stack"), h("div")];
  const refresh = () => showProgress(progress).catch((error) => render(progress, problem(error)));
  const start = latest(askFirst);
  const table = drillTable(refresh, start);
  const systemName = h("span");
  const tabs = Object.keys(blackjack.drills).map((name) =>
    h("a", { href: `/drills/${name}`, "aria-current": name === drill && "page" }, title(name)),
  );

  async function askFirst() {
    clearFaults();
    render(systemName, ` · ${system.selectedOptions[0].text}`);
    const search = new URLSearchParams({ ...rules.form.texts, count: system.value });
    for (const tab of tabs) tab.search = `${search}`;
    const values = blackjack.systems[system.value] ?? [];
    render(tags, figures(values.map((tag, at) => [VALUES[at], countText(tag)])));
    const ready = compiled("blackjack");
    if (drill === "indices") await ready;
    await post("drills", { drill, rules: rules.form.settings, count: system.value }).then(
      table.ask,
      (error) => [render(table.felt), render(table.controls, problem(error))],
    );
  }

  const settings = h("div.stack", { onchange: start }, field("Count", system), rules.fields);
  const side = h("details.panel", h("summary", "Rules and count"), settings);
  function onclick() {
    side.open = true;
    rules.form.preset.focus();
  }
  const change = h("button.button.small", { onclick, "aria-label": "Change the rules" }, "Change");
  const counts = ["running", "true", "indices"].includes(drill);
  const inForce = h("p.rules-in-force", h("span", rules.summary, counts && systemName), change);
  // With no question on the felt, there is nothing to answer that would bring the next one.
  onServerChange(() => serverIsDown() || table.felt.hasChildNodes() || start());
  render(
    main,
    h("div.page-head", h("div", h("h1", "Drills"), h("p", blackjack.drills[drill]))),
    h("nav.tabs", { "aria-label": "Drills" }, tabs),
    h(
      "div.columns",
      h("div.stage", rules.notice, table.felt, table.controls, inForce),
      h(
        "div.side",
        panel("This visit", table.score),
        drill === "running" && h("details.panel", h("summary", "The tags"), tags),
        panel("Progress", progress),
        side,
      ),
    ),
  );
  listenForKeys();
  await Promise.all([start(), refresh()]);
  focusOn(main.querySelector("[data-first]"));
}
