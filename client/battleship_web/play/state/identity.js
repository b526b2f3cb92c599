// Who this browser signs in as.

import { recall, remember } from "./storage.js";

export class Identity {
  constructor() {
    /** The player who was here last. */
    this.name = recall("name", "");
    this.token = recall("token", "");
    this.password = recall("password", "");
    /** A code from another device, until it has been used. */
    this.link = recall("link", "");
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
    const known = knownPlayers().find((player) => isSameName(player.name, name));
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
    const others = knownPlayers().filter((it) => it.token !== token && !isSameName(it.name, name));
    remember("players", [...others, { name, token }]);
    this.save();
  }

  signOut() {
    Object.assign(this, { name: "", token: "", link: "" });
    this.save();
  }

  /** @private */
  save() {
    const { name, token, password, link } = this;
    for (const [key, value] of Object.entries({ name, token, password, link }))
      remember(key, value);
  }
}

/** @returns {{ name: string, token: string }[]} */
function knownPlayers() {
  return recall("players", []);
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
