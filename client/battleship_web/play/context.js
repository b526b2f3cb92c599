// What every page is handed: the night's state, and the means to act on it and speak of it.

import { Refusal } from "../common/connection.js";
import { act } from "./actions.js";
import { Api } from "./state/api.js";
import { Identity } from "./state/identity.js";
import { navigate } from "./state/route.js";
import { Seat } from "./state/seat.js";
import { Session } from "./state/session.js";

/**
 * @import { Command } from "protocol"
 * @import { Content } from "../common/dom.js"
 * @import { Listing } from "../common/listing.js"
 *
 * @typedef {object} Page
 * @property {() => Content} draw
 * @property {Listing<unknown>[]} [listings] Those that it shows now.
 * @property {(event: KeyboardEvent) => boolean} [onKey] True if the key was used.
 * @property {() => boolean} [onBack] True if the browser's Back was used, and the page stays.
 * @property {boolean} [hasStrip] It is fitted to the screen, and shows notices in a `Strip`.
 *
 * @typedef {object} Sheet
 * @property {string} title
 * @property {() => Content} draw
 * @property {Listing<unknown>[]} [listings]
 * @property {boolean} [closesWithPhase] It closes when the player's game enters another phase.
 */

const TOAST_MS = 4000;

export class Context {
  /** @param {() => void} redraw */
  constructor(redraw) {
    this.redraw = redraw;
    this.identity = new Identity();
    this.api = new Api(this.identity, redraw);
    this.session = new Session(this.api, redraw);
    /** @type {Seat | null} The player's latest game, and their work in it. */
    this.seat = null;
    /** @type {Sheet | null} */
    this.sheet = null;
    /** @type {{ text: string, id: number } | null} */
    this.toast = null;
    /** @type {{ text: string, id: number }[]} What a screen reader has lately been told. */
    this.spoken = [];
    /** @type {Map<string | null, string>} Half-written chat, by table. */
    this.unsent = new Map();
    /** @type {Set<string | null>} The tables with chat that has not been seen. */
    this.unread = new Set();
    this.lastId = 0;

    this.session.listeners.push(() => {
      const { game } = this.session;
      if (!game) this.seat = null;
      else if (game.code === this.seat?.record.code) this.seat.follow(game);
      else this.seat = new Seat(game, (action, choices) => act(this, action, choices));
    });
  }

  /** The time for a game's clock, which runs on without a phone but not without its server. */
  get now() {
    const { connection } = this.session;
    return connection.state === "offline" ? performance.now() : connection.now();
  }

  /**
   * Send a command. A refusal is shown to the player, and gives null.
   * @param {Command} command
   */
  async attempt(command) {
    try {
      return await this.session.connection.ask(command);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      this.notify(error.message);
      return null;
    } finally {
      this.redraw();
    }
  }

  /**
   * @param {string} path
   * @param {{ replace?: boolean }} [options]
   */
  go(path, options) {
    this.sheet = null;
    navigate(path, options);
    this.redraw();
  }

  /** @param {Sheet | null} sheet */
  show(sheet) {
    this.sheet = sheet;
    this.redraw();
  }

  switchPlayer() {
    this.identity.signOut();
    location.reload();
  }

  /**
   * Show a passing message.
   * @param {string} text
   */
  notify(text) {
    const toast = { text, id: ++this.lastId };
    this.toast = toast;
    this.speak(text);
    setTimeout(
      () => {
        if (this.toast === toast) this.toast = null;
        this.redraw();
      },
      TOAST_MS + 30 * text.length,
    );
  }

  /**
   * Tell a screen reader.
   * @param {string} text
   */
  speak(text) {
    this.spoken = [...this.spoken.slice(-4), { text, id: ++this.lastId }];
    this.redraw();
  }
}
