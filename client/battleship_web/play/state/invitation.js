// What the guest came for: a link's game or code, or their name back. It is kept until they are in.

import { erase, recall, remember } from "./storage.js";

/** @typedef {{ game?: string, link?: string, host?: string, reclaim?: boolean }} Invitation */

/** By next month's night, a game's code means nothing. */
const KEPT_MS = 60 * 60 * 1000;

/**
 * @param {string} text An address, or a message with one in it.
 * @returns {Invitation}
 */
export function invitationIn(text) {
  const found = Array.from(text.matchAll(/[?&](game|link|host)=([\w-]+)/gi));
  return Object.fromEntries(found.map(([, key, code]) => [key.toLowerCase(), code.toUpperCase()]));
}

/**
 * @param {string} prefix The server's.
 * @returns {Invitation}
 */
export function savedInvitation(prefix) {
  const { at, ...invitation } = recall(`${prefix}invitation`, { at: 0 });
  return Date.now() - at < KEPT_MS ? invitation : {};
}

/**
 * A link code is left out, as the identity keeps it.
 * @param {string} prefix
 * @param {Invitation} invitation
 */
export function saveInvitation(prefix, { game, host, reclaim }) {
  if (game || host || reclaim)
    remember(`${prefix}invitation`, { game, host, reclaim, at: Date.now() });
  else erase(`${prefix}invitation`);
}
