/** A guest's page: from the invitation to a seat, and back to that seat after any interruption. */
import { get, pause, post, Refusal } from "../api.js";
import { h, panel, render } from "../ui/dom.js";
import { field, form, input } from "../ui/fields.js";
import { listed } from "../ui/words.js";
import { plainly, SharedClient } from "./client.js";
import { banner, button, deadEnd, howToPlay } from "./parts.js";
import { showShared } from "./screen.js";

const NOT_FOUND = 404;
const RETRY_MS = 1500;
const NAME_LETTERS = 20;

const main = /** @type {HTMLElement} */ (document.getElementById("main"));
const [, purpose, invitation = ""] = location.pathname.split("/");
// The key stays out of the address, so that passing the address on gives away no seat.
const keyName = `seat at ${invitation.split("-")[0]}`;

/** Storage may be switched off. The host can then give a new link. @param {string} name */
function recall(name) {
  try {
    return localStorage.getItem(name);
  } catch {
    return null;
  }
}

/** @param {string} name @param {string} value */
function remember(name, value) {
  try {
    localStorage.setItem(name, value);
  } catch {}
}

/**
 * The table, or null if the key or the invitation does not work. It waits for a silent server.
 * @param {string} path @returns {Promise<SharedClient | null>}
 */
async function open(path) {
  for (;;) {
    try {
      return new SharedClient(path, await get(path));
    } catch (error) {
      if (error instanceof Refusal && error.status === NOT_FOUND) return null;
      render(main, deadEnd("Looking for the table…", h("p", "Are you on the host's Wi-Fi?")));
      await pause(RETRY_MS);
    }
  }
}

const noInvitation = () =>
  deadEnd("This link does not lead to a table", h("p", "Ask the host for a new link or QR code."));

/** @param {string} key */
async function sitDown(key) {
  const client = await open(`seats/${encodeURIComponent(key)}`);
  if (!client) return false;
  remember(keyName, key);
  showShared(main, client, (why) => {
    const again = button("Play here", () => location.reload(), "primary");
    const replaced = deadEnd("Your seat is open somewhere else", again);
    const gone = deadEnd(
      "You are no longer at this table",
      h("p", "Ask the host to let you back."),
    );
    render(main, why === "replaced" ? replaced : gone);
  });
  return true;
}

/** @param {SharedClient} client */
function watch(client) {
  document.body.classList.add("television");
  showShared(main, client, (why) => {
    const full = deadEnd("This table has all the spectators that it can take");
    render(main, why === "too many" ? full : noInvitation());
  });
}

/** @param {SharedClient} client */
function offerSeat({ path, state }) {
  const name = input(recall("name") ?? "", {
    required: true,
    maxlength: NAME_LETTERS,
    autocomplete: "given-name",
    autocapitalize: "words",
    enterkeyhint: "go",
  });
  async function join() {
    const { key } = await post(`${path}/seats`, { name: name.value }).catch((error) => {
      throw plainly(error);
    });
    remember("name", name.value);
    remember(keyName, key);
    await sitDown(key);
  }
  const names = state.players.map((player) => player.name);
  const company = names.length > 0 && h("p.muted", `At the table: ${listed(names)}.`);
  const open = state.stage === "seating" && names.length < state.most_seats;
  const why = state.stage === "seating" ? "Every seat is taken" : "The game has started";
  const lost = "If you had a seat on another phone or browser, ask the host for a link to it.";
  const watching = { href: `/watch/${invitation}`, class: open ? "quiet" : "primary" };
  const offer = open
    ? panel("You are invited", form("Take a seat", join, field("Your name", name)), company)
    : panel(why, company, h("p.muted", lost));
  offer.append(h("a.button", watching, open ? "Just watch" : "Watch"));
  render(main, h("div.invited", banner(state), offer, howToPlay(state)));
  name.focus();
}

async function start() {
  const keys = [location.hash.slice(1), recall(keyName)];
  history.replaceState(null, "", location.pathname);
  for (const key of purpose === "join" ? keys : []) {
    if (key && (await sitDown(key))) return;
  }
  const client = invitation ? await open(`invitations/${invitation}`) : null;
  if (!client) render(main, noInvitation());
  else if (purpose === "watch") watch(client);
  else offerSeat(client);
}

// A link to a seat differs from this page's address only after the #, which loads nothing.
addEventListener("hashchange", () => location.reload());
await start();
