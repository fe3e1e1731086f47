/** The WebSocket on which the server pushes a shared table. It reconnects by itself. */

// The server sends a heartbeat every five seconds.
const SILENCE_MS = 12_000;
const FIRST_RETRY_MS = 300;
const LONGEST_RETRY_MS = 3000;

/** The server's reasons to close for good, by their codes. @type {Record<number, Farewell>} */
const FAREWELLS = { 4404: "not welcome", 4409: "replaced", 4429: "too many" };

/** @typedef {"not welcome" | "replaced" | "too many"} Farewell */

/**
 * @typedef {object} Listener
 * @property {(state: Api["SharedState"]) => void} onState
 * @property {(connected: boolean) => void} onConnection
 * @property {(why: Farewell) => void} onFarewell
 */

/** @param {string} path The table's path under /api. @param {Listener} listener */
export function follow(path, { onState, onConnection, onFarewell }) {
  const url = `${location.protocol.replace("http", "ws")}//${location.host}/api/${path}/live`;
  /** @type {WebSocket | null} */
  let socket = null;
  let timer = 0;
  let retryAfter = FIRST_RETRY_MS;
  let sentAway = false;

  /** @param {() => void} next @param {number} milliseconds */
  function later(next, milliseconds) {
    clearTimeout(timer);
    timer = setTimeout(next, milliseconds);
  }

  /** A dead socket can take minutes to notice, so it is dropped without waiting for that. */
  function drop() {
    if (!socket) return;
    socket.onmessage = socket.onclose = null;
    socket.close();
    socket = null;
  }

  function lost() {
    if (sentAway) return;
    drop();
    onConnection(false);
    later(connect, retryAfter);
    retryAfter = Math.min(2 * retryAfter, LONGEST_RETRY_MS);
  }

  function connect() {
    if (sentAway) return;
    drop();
    socket = new WebSocket(url);
    later(lost, SILENCE_MS);
    socket.onmessage = ({ data }) => {
      later(lost, SILENCE_MS);
      retryAfter = FIRST_RETRY_MS;
      onConnection(true);
      const state = JSON.parse(data);
      if (state.id) onState(state);
    };
    socket.onclose = ({ code }) => {
      if (!(code in FAREWELLS)) return lost();
      sentAway = true;
      clearTimeout(timer);
      onFarewell(FAREWELLS[code]);
    };
  }

  // A phone that wakes, or finds its network again, does not wait for the next try.
  document.addEventListener("visibilitychange", () => document.hidden || connect());
  addEventListener("online", connect);
  addEventListener("offline", lost);
  connect();
  return { reconnect: connect };
}
