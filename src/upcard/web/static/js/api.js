/** Talks to the server. */

export class Refusal extends Error {
  /** @param {string} message @param {number} status 0 if the server did not answer. */
  constructor(message, status) {
    super(message);
    this.status = status;
  }
}

const RETRY_MS = 1000;

let down = false;
/** @type {(() => unknown)[]} */
const serverListeners = [];

export const serverIsDown = () => down;

/** Calls `listener` when the server goes down or comes back. @param {() => unknown} listener */
export const onServerChange = (listener) => serverListeners.push(listener);

/** @param {boolean} nowDown */
function setDown(nowDown) {
  if (nowDown === down) return;
  down = nowDown;
  for (const listener of serverListeners) listener();
  if (down) waitForServer();
}

async function waitForServer() {
  while (down) {
    await pause(RETRY_MS);
    await options().catch(() => null);
  }
}

/**
 * @param {string} method @param {string} path @param {object} [body]
 * @returns {Promise<any>}
 */
async function ask(method, path, body) {
  const headers = { "Content-Type": "application/json" };
  const sent = body ? { method, headers, body: JSON.stringify(body) } : { method };
  const response = await fetch(`/api/${path}`, sent).catch(() => {
    setDown(true);
    throw new Refusal("the server is not answering. Start it again: your tables are saved.", 0);
  });
  setDown(false);
  const answer = await response.json().catch(() => null);
  if (!response.ok) throw new Refusal(answer?.detail ?? response.statusText, response.status);
  return answer;
}

/** @param {string} path */
export const get = (path) => ask("GET", path);
/** @param {string} path @param {object} body */
export const post = (path, body) => ask("POST", path, body);
/** @param {string} path */
export const remove = (path) => ask("DELETE", path);

/** @returns {Promise<Api["Options"]>} */
export const options = () => get("options");

/** @param {number} milliseconds @returns {Promise<void>} */
export const pause = (milliseconds) => new Promise((done) => setTimeout(done, milliseconds));

/**
 * Wraps `work` so that one call runs at a time, and of those that wait only the last is made.
 * A slow answer then never lands on top of a newer one.
 * @param {() => Promise<unknown>} work
 */
export function latest(work) {
  let running = false;
  let wanted = false;
  return async () => {
    wanted = true;
    if (running) return;
    running = true;
    try {
      while (wanted) {
        wanted = false;
        await work();
      }
    } finally {
      running = false;
    }
  };
}
