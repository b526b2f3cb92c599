// How to join: the QR code, and the address for those who would rather type.

import { h } from "../../common/dom.js";
import { fitted } from "./text.js";

/**
 * @param {import("../state/line.js").Line} line
 * @param {string} words
 */
export function invitation({ qr, address, ticket }, words) {
  const picture = qr && h("img", { src: qr, alt: "A QR code that opens the game on a phone" });
  return h(
    "section",
    { class: "invitation", "aria-label": "How to join" },
    h("div", { class: "qr" }, picture),
    h("h2", {}, words, ticket && h("small", {}, "Ask for the password")),
    h("a", { href: "play", "data-join": address }, fitted(address.replace("http://", ""))),
  );
}
