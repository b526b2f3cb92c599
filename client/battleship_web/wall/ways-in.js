// The ways in that need nothing installed: the QR code, and SSH.

import { h } from "../common/dom.js";

/** @import { SshDoor } from "protocol" */

/**
 * The server draws the code, with no ticket in it. The ticket only lets this page fetch it.
 * @param {string} ticket
 * @param {string} edition Changes whenever the picture should be fetched again.
 */
export function qrCode(ticket, edition) {
  const src = `api/qr?${new URLSearchParams({ ticket, edition })}`;
  return h("img", { class: "qr", src, alt: "A QR code that opens the game on a phone" });
}

/**
 * A server in a container may know no address but loopback. This page has reached it by a better.
 * @param {SshDoor | null} door
 */
export function sshDoor(door) {
  const host = location.hostname.replace(/^\[|\]$/g, "");
  return door && h("code", {}, door.command.replace(/@127\.0\.0\.1$/, `@${host}`));
}
