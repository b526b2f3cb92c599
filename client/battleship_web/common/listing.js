// Something that the server sends only when asked, such as past games, kept true while on show.

import { Refusal } from "./connection.js";

/**
 * @import { Command, Lobby, Ok } from "protocol"
 * @import { Connection } from "./connection.js"
 * @typedef {(command: Command) => Promise<Ok>} Ask
 *
 * @typedef {object} Source
 * @property {Connection} connection
 * @property {Lobby | null} lobby
 * @property {() => void} onChange
 */

const RETRY_MS = 2000;

/**
 * Whoever shows one calls `refresh` after every change, and it asks only when it must.
 * @template Value
 */
export class Listing {
  /**
   * @param {Source} source
   * @param {(ask: Ask) => Promise<Value>} load
   * @param {() => unknown} [version] A change in this, or a reconnect, puts it out of date.
   */
  constructor(source, load, version = () => source.lobby && source.lobby.revision) {
    this.source = source;
    this.load = load;
    this.version = version;
    /** @type {Value | null} The old one stays until the new one has come. */
    this.value = null;
    /** Why the server refused, if it did. */
    this.problem = "";
    /** @type {string | null} */
    this.loadedVersion = null;
    this.isLoading = false;
  }

  /** Ask again if the value is out of date. */
  async refresh() {
    const { connection, lobby, onChange } = this.source;
    const version = `${connection.welcomedAt} ${this.version()}`;
    if (this.isLoading || version === this.loadedVersion) return;
    if (connection.state !== "online" || !lobby) return;
    Object.assign(this, { isLoading: true, loadedVersion: version, problem: "" });
    try {
      this.value = await this.load((command) => connection.ask(command));
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      this.problem = error.message;
      if (error.code === "rate_limited") setTimeout(() => this.reload(), RETRY_MS);
    }
    this.isLoading = false;
    onChange();
  }

  /** Treat the value as out of date. */
  reload() {
    this.loadedVersion = null;
    this.source.onChange();
  }
}

/**
 * @template Row
 * @typedef {{ rows: Row[], hasOlder: boolean }} Pages
 */

/**
 * Rows that come a page at a time, newest first.
 * @template Row
 * @extends {Listing<Pages<Row>>}
 */
export class PagedListing extends Listing {
  /**
   * @param {Source} source
   * @param {number} pageSize
   * @param {(ask: Ask, last: Row | undefined) => Promise<Row[] | null | undefined>} loadPage
   */
  constructor(source, pageSize, loadPage) {
    super(source, async (ask) => {
      /** @type {Row[]} */
      const rows = [];
      for (let page = 1; page <= this.pages; page++) {
        rows.push(...((await loadPage(ask, rows[rows.length - 1])) || []));
        if (rows.length < page * pageSize) return { rows, hasOlder: false };
      }
      return { rows, hasOlder: true };
    });
    this.pages = 1;
  }

  showOlder() {
    this.pages++;
    this.reload();
  }
}
