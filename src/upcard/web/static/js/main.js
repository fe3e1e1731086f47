/** Shows the page that the address names. Links load afresh, so no page has to be torn down. */
import { h, render } from "./ui/dom.js";
import { reason } from "./ui/notices.js";

/** @type {Record<string, () => Promise<{show: (main: HTMLElement, rest: string) => Promise<void>}>>} */
const PAGES = {
  "": () => import("./lobby.js"),
  blackjack: () => import("./blackjack/page.js"),
  pot: () => import("./pot/page.js"),
  judgement: () => import("./judgement/page.js"),
  drills: () => import("./drills/page.js"),
  lab: () => import("./lab/page.js"),
  share: () => import("./share/page.js"),
};

const [, room, rest = ""] = location.pathname.split("/");
const main = /** @type {HTMLElement} */ (document.getElementById("main"));
const link = document.querySelector(`nav a[href="/${CSS.escape(room)}"]`);
link?.setAttribute("aria-current", "page");
document.title = link ? `${link.textContent} · upcard` : "upcard";
document.body.dataset.room = room;

try {
  if (!Object.hasOwn(PAGES, room)) throw new Error("there is nothing at this address.");
  await (await PAGES[room]()).show(main, rest);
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
