// What every page is handed: the night's state, and the means to act on it and speak of it.

import { Refusal } from "../common/connection.js";
import { Api } from "./state/api.js";
import { Identity } from "./state/identity.js";
import { navigate } from "./state/route.js";
import { Seat } from "./state/seat.js";
import { Session } from "./state/session.js";
import { TeamSeat } from "./state/team-seat.js";

/**
 * @import { Command, Volley } from "protocol"
 * @import { Content } from "../common/dom.js"
 * @import { GameRecord } from "../common/record.js"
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
    /** @type {{ text: string, id: number, isAside: boolean } | null} */
    this.toast = null;
    /** @type {{ text: string, id: number }[]} What a screen reader has lately been told. */
    this.spoken = [];
    /** @type {Map<string | null, string>} Half-written chat, by table. */
    this.unsent = new Map();
    /** @type {Set<string | null>} The tables with chat that has not been seen. */
    this.unread = new Set();
    /** @type {Set<Volley | string>} See `beginMoment`. A reload has none, so replays none. */
    this.moments = new Set();
    this.lastId = 0;

    this.session.listeners.push(() => {
      const { game } = this.session;
      if (!game) this.seat = null;
      else if (this.seat?.isFor(game)) this.seat.follow(game);
      else this.seat = new (game.view.teams ? TeamSeat : Seat)(game, this);
      this.seat?.save();
    });
  }

  /** The time for countdowns. */
  get now() {
    return this.session.connection.now();
  }

  get isOnline() {
    return this.session.connection.state === "online";
  }

  /**
   * Let a volley or a result be shown as happening now, for a moment.
   * @param {Volley | string} moment A volley, or the code of a game that has ended.
   * @param {number} seconds
   */
  beginMoment(moment, seconds) {
    this.moments.add(moment);
    setTimeout(() => this.moments.delete(moment) && this.redraw(), 1000 * seconds);
  }

  /**
   * The volley that is landing on that seat's waters now, if one is.
   * @param {GameRecord} record
   * @param {number} seat
   */
  landingOn(record, seat) {
    const volley = record.volleysBy(1 - seat).pop();
    return volley && this.moments.has(volley) ? volley : undefined;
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
    Object.assign(this, { sheet: null, toast: null });
    this.moments.clear();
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
   * Show a passing message, until the page changes.
   * @param {string} text
   * @param {{ isAside?: boolean }} [options] An aside, such as chat, covers nothing urgent.
   */
  notify(text, { isAside = false } = {}) {
    const toast = { text, id: ++this.lastId, isAside };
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
