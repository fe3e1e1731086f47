/** Talks to the server. */

export class Refusal extends Error {
  /**
   * @param {string} message @param {number} status 0 if the server did not answer.
   * @param {{fields?: string[], template?: string}} [blame] As in the API's `Refusal`.
   */
  constructor(message, status, { fields = [], template = "" } = {}) {
    super(message);
    this.status = status;
    this.fields = fields;
    this.template = template;
  }
}

const RETRY_MS = 1000;
const SECOND_TRY_MS = 400;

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
 * Gives the server's response, or throws its refusal.
 * @param {string} method @param {string} url @param {object} [body]
 */
export async function send(method, url, body) {
  const headers = { "Content-Type": "application/json" };
  const sent = body ? { method, headers, body: JSON.stringify(body) } : { method };
  const response = await fetch(url, sent)
    .catch(async (error) => {
      // One lost request is not a dead server. Only a GET is safe to make twice.
      if (method !== "GET" || down) throw error;
      await pause(SECOND_TRY_MS);
      return fetch(url, sent);
    })
    .catch(() => {
      setDown(true);
      throw new Refusal("the server is not answering. Start it again: your tables are saved.", 0);
    });
  setDown(false);
  if (response.ok) return response;
  const answer = await response.json().catch(() => ({}));
  throw new Refusal(answer.detail ?? response.statusText, response.status, answer);
}

/**
 * @param {string} method @param {string} path @param {object} [body]
 * @returns {Promise<any>}
 */
async function ask(method, path, body) {
  const response = await send(method, `/api/${path}`, body);
  return response.status === 204 ? null : response.json();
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
