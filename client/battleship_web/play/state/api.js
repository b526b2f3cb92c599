// What the page fetches over HTTP: which server this is, the catalogue, QR codes and the ticket.

/**
 * @import { Identity } from "./identity.js"
 *
 * @typedef {{ name: string, title: string, help?: string }} Entry
 * @typedef {object} Catalogue
 * @property {Entry[]} rule_sets
 * @property {(Entry & { rule_sets: string[], ship_names: string[], excludes: string[] })[]} house_rules
 * @property {(Entry & { rule_sets: string[] })[]} ship_names
 * @property {{ every: number, title: string, help: string }[]} head_starts
 * @property {Entry[]} levels
 * @property {{ min_seconds: number, max_seconds: number }} limits
 */

const PATIENCE_MS = 10000;
const RETRY_MS = 3000;

export class Api {
  /**
   * @param {Identity} identity
   * @param {() => void} onLoad
   */
  constructor(identity, onLoad) {
    this.identity = identity;
    this.onLoad = onLoad;
    /** @type {Catalogue | null} */
    this.catalogue = null;
    this.needsPassword = false;
    /** Stands in for the password in a link, which cannot carry a header. */
    this.ticket = "";
    /** The server has another version of this page now. */
    this.isOutdated = false;
    /** @type {Map<string, string | null>} */
    this.pictures = new Map();
    this.retry = 0;
  }

  /**
   * Await this before sending a secret. If another server has taken the address, it fails, and the
   * page starts afresh with that one.
   */
  async checkServer() {
    const server = await bodyOf(await fetchInTime("health", { cache: "no-store" })).json();
    if (!this.identity.server) this.identity.load(server);
    this.isOutdated = server.page_version !== document.documentElement.dataset.version;
    if (server.identity === this.identity.server?.identity) return;
    history.replaceState(history.state, "", location.pathname);
    location.reload();
    throw new Error("Another server has this address now.");
  }

  async loadCatalogue() {
    clearTimeout(this.retry);
    try {
      const answer = await this.get("api/catalogue");
      this.needsPassword = answer.status === 401;
      if (!this.needsPassword) this.catalogue = await bodyOf(answer).json();
      if (!this.needsPassword && this.identity.password) await this.loadTicket();
    } catch {
      this.retry = setTimeout(() => this.loadCatalogue(), RETRY_MS);
    }
    this.onLoad();
  }

  /** Gives why it was refused, or nothing. */
  async loadTicket() {
    const { ticket = "", detail = "" } = await (await this.get("ticket")).json();
    this.ticket = ticket;
    return String(detail);
  }

  /**
   * An address that a plain link can open, password or not.
   * @param {string} path
   * @param {Record<string, string>} query
   */
  href(path, query = {}) {
    const { ticket } = this;
    return `${path}?${new URLSearchParams(ticket ? { ...query, ticket } : query)}`;
  }

  /**
   * The URL of a QR code for this page with that query, or null until it has come.
   * @param {string} query
   */
  qr(query) {
    if (!this.pictures.has(query)) {
      this.pictures.set(query, null);
      this.get(`api/qr${query}`)
        .then((answer) => bodyOf(answer).blob())
        .then((picture) => this.pictures.set(query, URL.createObjectURL(picture)))
        .then(this.onLoad, () => setTimeout(() => this.pictures.delete(query), RETRY_MS));
    }
    return this.pictures.get(query) ?? null;
  }

  /** @param {string} path */
  async get(path) {
    // This header asks the server not to set off the browser's own password prompt.
    const headers = new Headers({ "X-Requested-With": "fetch" });
    if (this.identity.password) {
      await this.checkServer();
      const bytes = new TextEncoder().encode(`:${this.identity.password}`);
      headers.set("Authorization", `Basic ${btoa(String.fromCharCode(...bytes))}`);
    }
    return fetchInTime(path, { headers });
  }
}

/**
 * @param {string} path
 * @param {RequestInit} options
 */
function fetchInTime(path, options) {
  const request = new AbortController();
  setTimeout(() => request.abort(), PATIENCE_MS);
  return fetch(path, { ...options, signal: request.signal });
}

/** @param {Response} answer */
function bodyOf(answer) {
  if (!answer.ok) throw new Error(answer.statusText);
  return answer;
}
