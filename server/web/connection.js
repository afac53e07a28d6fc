// The websocket, and getting back into character when it drops.

const TOKEN = `resume ${location.pathname}`;
const FIRST_WAIT_MS = 500;
const LONGEST_WAIT_MS = 10_000;
const HUNG_UP = 1000;
// Cut here, a huge line is still refused as too long, but does not cost the connection.
const LONGEST_SENT = 4096;

// A browser that blocks storage throws on any use of it. The token then lasts until a reload.
function storage() {
  try {
    return sessionStorage;
  } catch {
    return null;
  }
}

export class Connection {
  #socket = null;
  #token = storage()?.getItem(TOKEN) ?? null;
  #dismissed = false;
  #wait = FIRST_WAIT_MS;
  #timer = 0;
  #greeting = null; // Held back from a player who is only coming back.
  #listener;

  /** The listener has opened(resuming), received(message) and closed(retrying). */
  constructor(listener) {
    this.#listener = listener;
    // A phone stops its timers while asleep, so do not sit out the rest of a wait on waking.
    const hurry = () => this.#timer && !document.hidden && this.open();
    addEventListener("online", hurry);
    document.addEventListener("visibilitychange", hurry);
  }

  open() {
    if (this.#socket) return;
    clearTimeout(this.#timer);
    this.#timer = 0;
    this.#dismissed = false;
    const address = new URL("socket", location.href);
    address.protocol = address.protocol.replace("http", "ws");
    this.#socket = new WebSocket(address);
    this.#socket.onopen = () => {
      this.#greeting = this.#token ? [] : null;
      this.#listener.opened(this.#token !== null);
      if (this.#token) this.send(`resume ${this.#token}`);
    };
    this.#socket.onmessage = (event) => JSON.parse(event.data).forEach((message) => this.#received(message));
    this.#socket.onclose = (event) => this.#closed(event.code);
  }

  /** Whether the line could be sent. */
  send(line) {
    if (this.#socket?.readyState !== WebSocket.OPEN) return false;
    this.#socket.send(line.slice(0, LONGEST_SENT));
    return true;
  }

  #received(message) {
    if (message.type === "lines" && this.#greeting) {
      this.#greeting.push(message);
      return;
    }
    if (message.type === "ready") {
      this.#greeting = null;
      this.#wait = FIRST_WAIT_MS;
    }
    if (message.package === "Client.Resume") {
      this.#token = message.body.token;
      this.#dismissed = this.#token === null;
      if (this.#dismissed) storage()?.removeItem(TOKEN);
      else storage()?.setItem(TOKEN, this.#token);
    }
    this.#listener.received(message);
  }

  #closed(code) {
    this.#socket = null;
    // What came before a hang-up was no greeting, but the reason for it.
    for (const message of this.#greeting?.splice(0) ?? []) this.#listener.received(message);
    const retrying = this.#token !== null || !(this.#dismissed || code === HUNG_UP);
    if (retrying) {
      // The random part keeps a whole tavern from coming back in the same instant.
      this.#timer = setTimeout(() => this.open(), this.#wait * (1 + Math.random() / 2));
      this.#wait = Math.min(this.#wait * 2, LONGEST_WAIT_MS);
    }
    this.#listener.closed(retrying);
  }
}
