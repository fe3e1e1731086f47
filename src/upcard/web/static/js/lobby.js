/** The first page: a tile for each game and tool, and the saved tables. */
import { GAME_CARDS, savedTables } from "./saved.js";
import { fan } from "./ui/cards.js";
import { h, render } from "./ui/dom.js";

const GAMES = [
  {
    name: "Blackjack",
    cards: GAME_CARDS.blackjack,
    pitch: "Any casino's rules, and a coach that knows what each move is worth, to the cent.",
  },
  {
    name: "Pot",
    cards: GAME_CARDS.pot,
    pitch: "Twenty-one between the players, with every card face up. Play friends, bots or both.",
  },
  {
    name: "Judgement",
    cards: GAME_CARDS.judgement,
    pitch: "Bid your tricks, then take exactly that many. Also known as Oh Hell and Kachuful.",
  },
];
const STUDIES = [
  { name: "Drills", pitch: "Learn basic strategy and the count. What you miss comes back." },
  { name: "Lab", pitch: "Change a rule and see the exact edge. Simulate, count, and race bots." },
];

/** @param {{name: string, pitch: string, cards?: string[]}} page */
function tile({ name, pitch, cards }) {
  return h(
    "a.tile",
    { href: `/${name.toLowerCase()}` },
    cards && fan(cards),
    h("h2", name),
    h("p", pitch),
  );
}

/** @param {HTMLElement} main */
export async function show(main) {
  render(
    main,
    h(
      "div.lobby",
      h(
        "div.hero",
        h("h1", "Play the hand. ", h("em", "Know the odds.")),
        h("p", "Three card games, solved and simulated on your own machine."),
      ),
      h("div.tiles", GAMES.map(tile)),
      h("div.tiles", STUDIES.map(tile)),
      savedTables(),
    ),
  );
}
