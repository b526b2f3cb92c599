// What the page fetches over HTTP: which server this is, the catalogue and the ticket.

/**
 * @import { Identity } from "./identity.js"
 *
 * @typedef {{ name: string, title: string, help?: string, difficulty?: string }} Entry
 * @typedef {object} Catalogue
 * @property {Entry[]} rule_sets
 * @property {(Entry & { rule_sets: string[], ship_names: string[], excludes: string[] })[]} house_rules
 * @property {(Entry & { rule_sets: string[] })[]} ship_names
 * @property {{ every: number, title: string, help: string }[]} head_starts
 * @property {Entry[]} levels
 * @property {string[]} colours
 * @property {string[]} emblems
 * @property {string[]} reactions
 * @property {{ max_seconds: number }} limits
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
    this.retry = 0;
  }

  /**
   * Await this before sending a secret. If another server has taken the address, or this one has
   * been upgraded, it fails, and the page is loaded afresh.
   */
  async checkServer() {
    const server = await bodyOf(await fetchInTime("health", { cache: "no-store" })).json();
    if (!this.identity.server) this.identity.load(server);
    const { version = server.page_version } = document.documentElement.dataset;
    const isSameServer = server.identity === this.identity.server?.identity;
    if (isSameServer && server.page_version === version) return;
    if (!isSameServer) history.replaceState(history.state, "", location.pathname);
    location.reload();
    throw new Error("This page does not belong to the server that answered.");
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
