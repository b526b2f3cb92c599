// Who this browser signs in as. One address may have many servers over time, so each has its own.

import { recall, remember } from "./storage.js";

/**
 * @typedef {{ name: string, token: string }} Player
 * @typedef {{ identity: string, name: string }} Server
 * @typedef {ReturnType<typeof savedUnder> & { players: Player[] }} Unclaimed
 */

const KEPT = /** @type {const} */ (["name", "token", "password", "link"]);

export class Identity {
  constructor() {
    /** @type {Server | null} Whose secrets these are. There are none until it is known. */
    this.server = null;
    /** The player who was here last. */
    this.name = "";
    this.token = "";
    this.password = "";
    /** A code from another device, until it has been used. */
    this.link = "";
  }

  /** @param {Server} server */
  load(server) {
    this.server = server;
    Object.assign(this, savedUnder(this.prefix));
  }

  get canSignIn() {
    return Boolean(this.token && (this.name || this.link));
  }

  hello() {
    const { name, token, password, link } = this;
    return { token, password: password || null, ...(link ? { link } : { name }) };
  }

  /**
   * The token is saved before it is sent, so that a lost welcome cannot lock the name.
   * @param {string} name
   */
  useName(name) {
    const known = find(name, playersUnder(this.prefix));
    this.keep(name, known?.token ?? freshToken());
  }

  /**
   * Whoever was here before is not forgotten: typing their name brings their seat back.
   * @param {string} link
   */
  useLink(link) {
    const code = link.replace(/[\s-]/g, "");
    if (code !== this.link) this.token = freshToken();
    this.link = code;
    this.save();
  }

  /**
   * @param {string} name
   * @param {string} token
   */
  keep(name, token = this.token) {
    Object.assign(this, { name, token, link: "" });
    const isOther = (/** @type {Player} */ it) => it.token !== token && !isSameName(it.name, name);
    const others = playersUnder(this.prefix).filter(isOther);
    remember(`${this.prefix}players`, [...others, { name, token }]);
    this.save();
  }

  signOut() {
    Object.assign(this, { name: "", token: "", link: "" });
    this.save();
  }

  /**
   * The first release saved its secrets without saying whose they were, so only the player can.
   * They are on offer until a server has been given them. In case that was the wrong one they are
   * never deleted, and are offered again wherever one of their names turns out to be taken.
   * @param {boolean} isNameTaken
   * @returns {Unclaimed | null}
   */
  unclaimed(isNameTaken) {
    const saved = { ...savedUnder(""), players: playersUnder("") };
    const namesake = isNameTaken && find(this.name, saved.players);
    if (namesake && namesake.token !== this.token) {
      return { ...saved, ...namesake, password: this.password, link: "" };
    }
    return (saved.token || saved.players.length > 0) && !recall("claimed", false) ? saved : null;
  }

  /** @param {Unclaimed} unclaimed */
  claim({ players, ...signIn }) {
    const known = playersUnder(this.prefix);
    const others = players.filter(({ name }) => !find(name, known));
    remember(`${this.prefix}players`, [...others, ...known]);
    remember("claimed", true);
    Object.assign(this, signIn);
    this.save();
  }

  /** @private */
  get prefix() {
    return `${this.server?.identity}.`;
  }

  /** @private */
  save() {
    for (const key of KEPT) remember(this.prefix + key, this[key]);
  }
}

/** @param {string} prefix */
function savedUnder(prefix) {
  const [name, token, password, link] = KEPT.map((key) => recall(prefix + key, ""));
  return { name, token, password, link };
}

/**
 * @param {string} prefix
 * @returns {Player[]}
 */
function playersUnder(prefix) {
  return recall(`${prefix}players`, []);
}

/**
 * @param {string} name
 * @param {Player[]} players
 */
function find(name, players) {
  return players.find((player) => isSameName(player.name, name));
}

/**
 * @param {string} one
 * @param {string} other
 */
function isSameName(one, other) {
  /** @param {string} name */
  const key = (name) => name.normalize("NFKC").toLowerCase().trim().replace(/\s+/g, " ");
  return key(one) === key(other);
}

function freshToken() {
  const bytes = crypto.getRandomValues(new Uint8Array(24));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}
