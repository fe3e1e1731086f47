/** The end of a game: who won, and how everyone finished. */
import { h } from "./dom.js";
import { listed } from "./words.js";

/**
 * `Ann wins with 120 kopecs.`, `Ann and Bob share the win with 100 kopecs each.`
 * @param {string[]} names @param {string} score
 */
export function winnersSentence(names, score) {
  if (names.length > 1) return `${listed(names)} share the win with ${score} each.`;
  return `${names[0]} ${names[0] === "You" ? "win" : "wins"} with ${score}.`;
}

/**
 * Everyone, best first. Equal scores share a place.
 * @param {{name: string, score: number}[]} players @param {(score: number) => string} format
 */
export function finalStandings(players, format) {
  const rows = [...players]
    .sort((a, b) => b.score - a.score)
    .map(({ name, score }) => {
      const place = 1 + players.filter((other) => other.score > score).length;
      const parts = [h("small", `${place}. `), h("span", name), " ", h("b", format(score))];
      return h("li", { class: place === 1 && "first" }, parts);
    });
  return h("ol.final-standings", { "aria-label": "Final standings" }, rows);
}

/** It takes no focus: one Enter too many would leave the result unread. @param {string} game */
export const newTableLink = (game) => h("a.button.move.primary", { href: `/${game}` }, "New table");
