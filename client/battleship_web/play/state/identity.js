// Who this browser signs in as. One address may have many servers over time, so each has its own.

import { erase, recall, remember } from "./storage.js";

/**
 * @typedef {object} Player
 * @property {string} name
 * @property {string} token
 * @property {boolean} [isUnconfirmed] The server has not welcomed them yet.
 * @property {object} [seat] Their fleet, aim and pencil marks, while someone else has the device.
 *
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

  /** Everyone who has played on this server from this device, the latest first. */
  get players() {
    return playersUnder(this.prefix)
      .filter((player) => !player.isUnconfirmed)
      .reverse();
  }

  /** The hello's secrets. It has no name, so that reconnecting never registers one. */
  hello() {
    const { token, password, link } = this;
    return { token, password: password || null, link: link || null };
  }

  /**
   * Become that player. The token is saved before it is sent, so a lost welcome locks no name.
   * @param {string} name
   */
  useName(name) {
    const known = find(name, playersUnder(this.prefix));
    const player = known ?? { name, token: freshToken(), isUnconfirmed: true };
    this.list(player);
    Object.assign(this, { name: player.name, token: player.token, link: "" });
    this.save();
  }

  /**
   * Sign in by a link code. Whoever was here before stays on the device's list.
   * @param {string} link
   */
  useLink(link) {
    const code = link.replace(/[\s-]/g, "");
    this.putSeatAway();
    if (code !== this.link) this.token = freshToken();
    this.link = code;
    this.save();
  }

  /** Go back to whoever was here before a link that has failed. */
  dropLink() {
    if (find(this.name, this.players)) this.useName(this.name);
    else this.signOut();
  }

  /**
   * The server has called this device's player by that name.
   * @param {string} name
   * @param {string} token
   */
  keep(name, token = this.token) {
    Object.assign(this, { name, token, link: "" });
    const seat = playersUnder(this.prefix).find((it) => isSame(it, { name, token }))?.seat;
    if (seat) remember("seat", seat);
    this.list({ name, token });
    this.save();
  }

  signOut() {
    this.putSeatAway();
    Object.assign(this, { name: "", token: "", link: "" });
    this.save();
  }

  /**
   * Keep nothing of a player on this server's list.
   * @param {string} token
   */
  drop(token) {
    if (token === this.token) this.signOut();
    unlist(this.prefix, token);
  }

  /**
   * The server has forgotten this token's player, so even what the first release saved can go.
   * @param {string} token
   */
  forget(token) {
    this.drop(token);
    if (recall("token", "") === token) for (const key of ["name", "token"]) erase(key);
    unlist("", token);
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

  /**
   * @private
   * @param {Player} player
   */
  list(player) {
    const others = playersUnder(this.prefix).filter((it) => !isSame(it, player));
    remember(`${this.prefix}players`, [...others, player]);
  }

  /** @private */
  putSeatAway() {
    const player = this.players.find(({ token }) => token === this.token);
    if (!player || player.seat) return;
    this.list({ ...player, seat: recall("seat", {}) });
    erase("seat");
  }

  /** What this server's keys in the storage start with. */
  get prefix() {
    return `${this.server?.identity}.`;
  }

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
 * @param {string} prefix
 * @param {string} token
 */
function unlist(prefix, token) {
  const others = playersUnder(prefix).filter((player) => player.token !== token);
  remember(`${prefix}players`, others);
}

/**
 * @param {Player} one
 * @param {Player} other
 */
function isSame(one, other) {
  return one.token === other.token || isSameName(one.name, other.name);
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
  const key = (name) =>
    name
      .replace(/\p{Bidi_Control}/gu, "")
      .normalize("NFKC")
      .toLowerCase()
      .trim()
      .replace(/\s+/g, " ");
  return key(one) === key(other);
}

function freshToken() {
  const bytes = crypto.getRandomValues(new Uint8Array(24));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}
