/** Shows the page that the address names. Links load afresh, so no page has to be torn down. */
import { h, render } from "./ui/dom.js";
import { reason } from "./ui/notices.js";
import { useStyles } from "./ui/styles.js";

/** @typedef {{show: (main: HTMLElement, rest: string) => Promise<void>}} Page */

/** Each page's script, and its sheets in `css/pages/`. @type {Record<string, [() => Promise<Page>, string[]]>} */
const PAGES = {
  "": [() => import("./lobby.js"), ["lobby"]],
  blackjack: [() => import("./blackjack/page.js"), ["lobby", "table", "blackjack"]],
  pot: [() => import("./pot/page.js"), ["lobby", "table", "pot"]],
  judgement: [() => import("./judgement/page.js"), ["lobby", "table", "judgement"]],
  drills: [() => import("./drills/page.js"), ["table", "blackjack", "drills"]],
  lab: [() => import("./lab/page.js"), ["lab", "report", "chart"]],
  share: [() => import("./share/page.js"), ["lobby", "table", "share"]],
};

const [, room, rest = ""] = location.pathname.split("/");
const main = /** @type {HTMLElement} */ (document.getElementById("main"));
const link = document.querySelector(`nav a[href="/${CSS.escape(room)}"]`);
link?.setAttribute("aria-current", "page");
document.title = link ? `${link.textContent} · upcard` : "upcard";
document.body.dataset.room = room;

try {
  if (!Object.hasOwn(PAGES, room)) throw new Error("there is nothing at this address.");
  const [load, styles] = PAGES[room];
  const [page] = await Promise.all([load(), useStyles(...styles)]);
  await page.show(main, rest);
} catch (error) {
  render(
    main,
    h(
      "div.dead-end",
      h("h1", "This page cannot be shown"),
      h("p", reason(error)),
      h("a.button.primary", { href: "/" }, "Back to the lobby"),
    ),
  );
}
