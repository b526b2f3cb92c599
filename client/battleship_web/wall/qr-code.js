// The QR code that opens the game on a phone.

import { h } from "../common/dom.js";

/**
 * The server draws the code, with no ticket in it. The ticket only lets this page fetch it.
 * @param {string} ticket
 * @param {string} edition Changes whenever the picture should be fetched again.
 */
export function qrCode(ticket, edition) {
  const src = `api/qr?${new URLSearchParams({ ticket, edition })}`;
  return h("img", { class: "qr", src, alt: "A QR code that opens the game on a phone" });
}
