// The wall's line to its server: the socket, and the few things that it fetches with its ticket.

import { Connection } from "../../common/connection.js";

/**
 * @import { Message } from "protocol"
 * @typedef {{ colours: string[], emblems: string[] }} Catalogue
 */

// Slow enough that a stale ticket never uses up the password guesses of this address.
const REFUSED_RETRY_MS = 10000;
/** @type {{ [code: string]: string }} */
const RELOAD = {
  wrong_password: "The password has changed. Reload this page.",
  bad_protocol: "The game has been upgraded. Reload this page.",
};

const page = document.body.dataset;

export class Line {
  /**
   * @param {(message: Message) => void} onMessage
   * @param {() => void} onChange
   */
  constructor(onMessage, onChange) {
    this.onChange = onChange;
    /** The identity of the server that gave this page its ticket. */
    this.issuer = "";
    /** Empty while another server has the address. */
    this.ticket = "";
    /** The one for guests to type. */
    this.address = "";
    /** The URL of the QR code's picture, once it has come. */
    this.qr = "";
    /** @type {Catalogue | null} */
    this.catalogue = null;
    this.fetchedFor = "";
    this.connection = new Connection({
      hello: () => this.hello(),
      onMessage: (message) => {
        // Never put off: it sends the ticket, and later another server may answer.
        if (message.type === "lobby") this.fetchFor(page.address || message.address);
        onMessage(message);
      },
      onState: () => {
        const { connection } = this;
        if (connection.state === "refused") setTimeout(() => connection.open(), REFUSED_RETRY_MS);
        onChange();
      },
    });
  }

  /** Why the picture stands still, or nothing while it is live. */
  get trouble() {
    const { state, refusal } = this.connection;
    if (state === "online") return "";
    if (state === "stopped") return "The host has stopped the game.";
    if (state === "connecting") return "Connecting…";
    const why = refusal ? RELOAD[refusal.code] || refusal.message : page.advice || "Reconnecting…";
    return `Offline. ${why}`;
  }

  /**
   * The ticket is only for the server that gave it, and another may have taken its address.
   * @private
   */
  async hello() {
    if (!page.ticket) return {};
    const { identity } = await (await fetch("health", { cache: "no-store" })).json();
    this.issuer = this.issuer || identity;
    this.ticket = identity === this.issuer ? page.ticket : "";
    // A reload would send the one in the page's address.
    if (!this.ticket) history.replaceState(null, "", location.pathname);
    return { password: this.ticket || null };
  }

  /**
   * The QR code is fetched rather than linked. A browser loads a link again whenever it likes, and
   * would then hand the ticket to whichever server had taken the address.
   * @private
   * @param {string} address
   */
  async fetchFor(address) {
    const edition = `${this.connection.welcomedAt} ${address}`;
    if (edition === this.fetchedFor) return;
    this.fetchedFor = edition;
    this.address = address.includes("://") ? address : `http://${address}`;
    try {
      const [picture, catalogue] = await Promise.all([
        this.get("api/qr").then((answer) => answer.blob()),
        this.get("api/catalogue").then((answer) => answer.json()),
      ]);
      if (edition !== this.fetchedFor) return;
      URL.revokeObjectURL(this.qr);
      this.qr = URL.createObjectURL(picture);
      this.catalogue = catalogue;
      this.onChange();
    } catch {
      // The next lobby tries again.
      this.fetchedFor = "";
    }
  }

  /**
   * @private
   * @param {string} path
   */
  async get(path) {
    const answer = await fetch(`${path}?${new URLSearchParams({ ticket: this.ticket })}`);
    if (!answer.ok) throw new Error(answer.statusText);
    return answer;
  }
}
