// A line to the server that signs in, notices silence, mends itself and resends what is safe to.

/** @import { AwaitingAdmission, Command, ErrorMessage, Hello, Message, Ok } from "protocol" */

/**
 * `offline` and `stopped` (by the host, on purpose) mend themselves. The last four wait for `open`.
 * @typedef {"connecting" | "online" | "offline" | "stopped"
 *   | "closed" | "refused" | "replaced" | "removed"} State
 *
 * @typedef {object} Question
 * @property {Command} command
 * @property {(ok: Ok) => void} resolve
 * @property {(refusal: Refusal) => void} reject
 * @property {number} [timer]
 */

const PROTOCOL = 1;
const QUIET_MS = 2000;
const PROBE_MS = 4000;
const WAKING_PROBE_MS = 1500;
const WELCOME_MS = 8000;
const POLL_MS = 1800;
const RETRY_MS = 300;
const BUSY_RETRY_MS = 3000;
const ANSWER_MS = 20000;
const REVIEW_MS = 180000;

const WORTH_A_RETRY = [
  "rate_limited",
  "limit_reached",
  "storage_failed",
  "server_error",
  "bad_message",
];
/** @type {{ [closeCode: number]: State }} */
const FINAL = { 4001: "replaced", 4002: "removed" };
/** @type {{ [code: string]: State }} */
const REFUSED_AS = { removed: "removed", playing_elsewhere: "replaced" };
/** A shot names its turn and a fleet its game, so neither can mean something else later. */
const MAY_WAIT = ["fire", "place"];
const SAFE_TO_RESEND = [...MAY_WAIT, "review", "watch"];
/** One failure may be chance, and asking why writes to the host's log. */
const FAILURES_TO_EXPLAIN = 2;

/** Something was asked for and not done. The message is for people. */
export class Refusal extends Error {
  /**
   * @param {string} code
   * @param {string} message
   */
  constructor(code, message) {
    super(message);
    this.code = code;
  }
}

export class Connection {
  /**
   * Nothing happens until `open`.
   * @param {object} owner
   * @param {() => Partial<Hello> | Promise<Partial<Hello>>} owner.hello What to sign in with,
   *   asked once each socket is open. If it fails, the attempt does.
   * @param {(message: Message) => void} owner.onMessage Gets all but the answers to commands.
   * @param {() => void} owner.onState Called when `state` or `refusal` may have changed.
   */
  constructor(owner) {
    this.owner = owner;
    /** @type {State} */
    this.state = "connecting";
    /** @type {ErrorMessage | null} Why the latest hello or socket was turned away. */
    this.refusal = null;
    /** @type {AwaitingAdmission | null} Set while the hello waits for someone's word. */
    this.admission = null;
    /** Sockets in a row that never opened, though the server answers plain requests. */
    this.socketFailures = 0;
    /** @type {WebSocket | null} */
    this.socket = null;
    /** @type {Map<number, Question>} */
    this.pending = new Map();
    this.lastId = 0;
    this.heardAt = 0;
    this.welcomedAt = 0;
    this.timer = 0;
    this.attempt = 0;
    this.isStopping = false;

    // A sleeping phone's socket often dies with no `close`.
    document.addEventListener("visibilitychange", () => document.hidden || this.wake());
    for (const event of ["pageshow", "online", "offline"]) {
      window.addEventListener(event, () => this.wake());
    }
  }

  /** Sign in afresh. */
  open() {
    this.hangUp();
    this.refusal = null;
    this.setState("connecting");
    this.dial();
  }

  /** Stay away until the next `open`. */
  close() {
    this.refusal = null;
    this.end("closed");
  }

  /** The time for countdowns. It stands still while the server, whose clock decides, is away. */
  now() {
    return this.state === "online" ? performance.now() : this.heardAt;
  }

  /**
   * A shot or a fleet waits out any break. Offline, anything else is refused.
   * @param {Command} command
   * @returns {Promise<Ok>} Rejects with a `Refusal`.
   */
  ask(command) {
    return new Promise((resolve, reject) => {
      if (this.state !== "online" && !MAY_WAIT.includes(command.type)) {
        throw new Refusal(
          "offline",
          "There is no connection, so that was not sent. Try again shortly.",
        );
      }
      const id = ++this.lastId;
      const question = { command, resolve, reject };
      this.pending.set(id, question);
      if (this.state === "online") this.sendQuestion(id, question);
    });
  }

  /** @private */
  get isWaiting() {
    return !this.socket && (this.state === "offline" || this.state === "stopped");
  }

  /** @private */
  dial() {
    const { origin, pathname } = new URL("ws", location.href);
    const socket = new WebSocket(origin.replace("http", "ws") + pathname);
    this.socket = socket;
    this.socketFailures++;
    socket.onopen = async () => {
      this.clearSocketFailures();
      try {
        const hello = await this.owner.hello();
        if (socket === this.socket) this.send({ type: "hello", protocol: PROTOCOL, ...hello });
      } catch {
        socket.close();
      }
    };
    socket.onmessage = (event) => this.receive(JSON.parse(event.data));
    socket.onclose = (event) => (FINAL[event.code] ? this.end(FINAL[event.code]) : this.retry());
    this.after(WELCOME_MS, () => this.retry());
  }

  /**
   * Wait for the server with plain requests, since browsers delay a new WebSocket by up to five
   * seconds after a run of failed ones.
   * @private
   */
  pollHealth() {
    const attempt = ++this.attempt;
    const request = new AbortController();
    this.after(POLL_MS, () => {
      this.pollHealth();
      // Left open a little longer, so that a slow network's answer still counts.
      setTimeout(() => request.abort(), 2 * POLL_MS);
    });
    const pollAgain = () => {
      if (!this.isWaiting || attempt !== this.attempt) return;
      this.clearSocketFailures();
      this.after(RETRY_MS, () => this.pollHealth());
    };
    fetch("health", { cache: "no-store", signal: request.signal }).then(
      (answer) => (answer.ok && this.isWaiting ? this.dial() : pollAgain()),
      pollAgain,
    );
  }

  /**
   * A page cannot see why its socket failed, but the server can tell.
   * @private
   */
  async askWhyNoSocket() {
    try {
      const query = `origin=${encodeURIComponent(location.origin)}`;
      const answer = await fetch(`why-no-socket?${query}`, { cache: "no-store" });
      const { message } = await answer.json();
      if (!message || this.socketFailures < FAILURES_TO_EXPLAIN) return;
      this.refusal = { type: "error", id: null, code: "no_socket", message };
    } catch {
      this.clearSocketFailures();
    }
    this.owner.onState();
  }

  /** @private */
  clearSocketFailures() {
    this.socketFailures = 0;
    if (this.refusal && this.refusal.code === "no_socket") this.refusal = null;
  }

  /**
   * @private
   * @param {Message} message
   */
  receive(message) {
    if (message.type === "error" && (this.state !== "online" || message.code === "forgotten")) {
      return this.turnedAway(message);
    }
    if (message.type === "waiting") return this.awaitAdmission(message);
    this.heardAt = performance.now();
    this.after(QUIET_MS, () => this.probe(PROBE_MS));
    if (message.type === "ok" || message.type === "error") return this.takeAnswer(message);
    // Not from a timer: a hidden page's timers slow down, but only a frozen page stops hearing.
    if (message.type === "probe") return this.send({ type: "here", id: ++this.lastId });
    if (message.type === "stopping") this.isStopping = true;
    if (message.type !== "welcome") return this.owner.onMessage(message);

    const unanswered = Array.from(this.pending);
    this.state = "online";
    this.welcomedAt = this.heardAt;
    this.refusal = null;
    this.admission = null;
    this.isStopping = false;
    this.owner.onMessage(message);
    for (const [id, question] of unanswered) this.sendQuestion(id, question);
    this.owner.onState();
  }

  /**
   * @private
   * @param {ErrorMessage} refusal
   */
  turnedAway(refusal) {
    this.refusal = refusal;
    if (WORTH_A_RETRY.includes(refusal.code)) this.retry(BUSY_RETRY_MS);
    else this.end(REFUSED_AS[refusal.code] || "refused");
  }

  /**
   * Wait to be let in. Meanwhile the server ignores all frames, so the line cannot be probed.
   * @private
   * @param {AwaitingAdmission} admission
   */
  awaitAdmission(admission) {
    this.admission = admission;
    this.refusal = null;
    this.after(1000 * admission.time_left + WELCOME_MS, () => this.retry());
    this.setState("connecting");
  }

  /**
   * @private
   * @param {number} id
   * @param {Question} question
   */
  sendQuestion(id, question) {
    const patience = question.command.type === "review" ? REVIEW_MS : ANSWER_MS;
    const silence = "The host's computer did not answer. Check whether that went through.";
    question.timer = setTimeout(() => this.fail(id, silence), patience);
    this.send({ ...question.command, id });
  }

  /**
   * @private
   * @param {Ok | ErrorMessage} answer
   */
  takeAnswer(answer) {
    const question = this.pending.get(Number(answer.id));
    if (!question) return;
    this.pending.delete(Number(answer.id));
    clearTimeout(question.timer);
    if (answer.type === "ok") question.resolve(answer);
    else question.reject(new Refusal(answer.code, answer.message));
  }

  /**
   * @private
   * @param {number} id
   * @param {string} message
   */
  fail(id, message) {
    this.takeAnswer({ type: "error", id, code: "unanswered", message });
  }

  /** @private */
  wake() {
    if (this.state === "online") this.probe(WAKING_PROBE_MS);
    else if (this.isWaiting) this.pollHealth();
  }

  /**
   * A page cannot see WebSocket pings, so only a command shows whether the line still works.
   * @private
   * @param {number} patience
   */
  probe(patience) {
    this.send({ type: "here", id: ++this.lastId });
    this.after(patience, () => this.retry(0));
  }

  /** @private */
  retry(pause = RETRY_MS) {
    this.hangUp();
    const isObstructed = this.socketFailures >= FAILURES_TO_EXPLAIN;
    if (isObstructed) this.askWhyNoSocket();
    this.after(isObstructed ? BUSY_RETRY_MS : pause, () => this.pollHealth());
    this.setState(this.isStopping ? "stopped" : "offline");
  }

  /**
   * Stop until the next `open`. That may be for someone else, so nothing is kept to resend.
   * @private
   * @param {State} state
   */
  end(state) {
    this.hangUp();
    for (const id of this.pending.keys()) this.fail(id, "You are no longer signed in here.");
    this.setState(state);
  }

  /** @private */
  hangUp() {
    clearTimeout(this.timer);
    if (this.socket) {
      // Over a cut line closing takes a long time, so it is not waited for. Even one that is still
      // connecting is closed, or Chrome would hold up the next for four minutes.
      Object.assign(this.socket, { onopen: null, onmessage: null, onclose: null }).close();
    }
    this.socket = null;
    this.admission = null;
    for (const [id, { command, timer }] of this.pending) {
      clearTimeout(timer);
      if (SAFE_TO_RESEND.includes(command.type)) continue;
      this.fail(id, "The connection dropped just then. Check whether that went through.");
    }
  }

  /**
   * @private
   * @param {State} state
   */
  setState(state) {
    this.state = state;
    this.owner.onState();
  }

  /**
   * @private
   * @param {object} frame
   */
  send(frame) {
    if (this.socket) this.socket.send(JSON.stringify(frame));
  }

  /**
   * Set the connection's one timer.
   * @private
   * @param {number} delay
   * @param {() => void} action
   */
  after(delay, action) {
    clearTimeout(this.timer);
    this.timer = setTimeout(action, delay);
  }
}
