// An anonymous spectator's socket, which notices silence and comes back by itself.

const QUIET_MS = 3000;
const ANSWER_MS = 5000;
const RETRY_MS = 1000;
// Slow enough that a stale ticket never uses up the password guesses of this address.
const REFUSED_RETRY_MS = 10000;

export class Link {
  /** `onMessage` gets every frame. `onLost` gets the server's refusal, if there was one. */
  constructor(hello, onMessage, onLost) {
    Object.assign(this, { hello, onMessage, onLost, lastId: 0 });
    this.connect();
  }

  /** Returns the id that the answer will carry. */
  send(type, fields = {}) {
    const id = ++this.lastId;
    if (this.welcomed) this.socket.send(JSON.stringify({ type, id, ...fields }));
    return id;
  }

  connect() {
    const { origin, pathname } = new URL("ws", location.href);
    this.socket = new WebSocket(origin.replace("http", "ws") + pathname);
    this.socket.onopen = () => this.socket.send(JSON.stringify({ type: "hello", ...this.hello }));
    this.socket.onmessage = (event) => this.receive(JSON.parse(event.data));
    this.socket.onclose = () => this.drop();
    this.after(ANSWER_MS, () => this.drop());
  }

  receive(message) {
    if (!this.welcomed && message.type === "error") return this.drop(message);
    this.welcomed = true;
    this.after(QUIET_MS, () => this.probe());
    this.onMessage(message);
  }

  /** A page cannot see WebSocket pings, so only a command shows whether the link still works. */
  probe() {
    this.send("standings");
    this.after(ANSWER_MS, () => this.drop());
  }

  drop(refusal) {
    // Over a cut link, closing takes a long time. The old socket is not waited for.
    this.socket.onopen = this.socket.onmessage = this.socket.onclose = null;
    this.socket.close();
    this.welcomed = false;
    this.after(refusal ? REFUSED_RETRY_MS : RETRY_MS, () => this.connect());
    this.onLost(refusal);
  }

  /** The link only ever waits for one thing. */
  after(delay, action) {
    clearTimeout(this.timer);
    this.timer = setTimeout(action, delay);
  }
}
