// The QR code that opens the game on a phone.

import { h } from "../common/dom.js";

/**
 * The picture is fetched rather than linked. A browser loads a link again whenever it likes, and
 * would then hand the ticket to whichever server had taken the address.
 */
export class QrCode {
  /** @param {() => void} onLoad */
  constructor(onLoad) {
    this.onLoad = onLoad;
    this.edition = "";
    this.src = "";
  }

  /**
   * @param {string} ticket Lets this page fetch the picture, which does not hold it.
   * @param {string} edition Changes whenever the picture should be fetched again.
   */
  async refresh(ticket, edition) {
    if (edition === this.edition) return;
    this.edition = edition;
    const picture = await fetch(`api/qr?${new URLSearchParams({ ticket })}`)
      .then((answer) => (answer.ok ? answer.blob() : null))
      .catch(() => null);
    if (edition !== this.edition) return;
    if (!picture) {
      this.edition = "";
      return;
    }
    URL.revokeObjectURL(this.src);
    this.src = URL.createObjectURL(picture);
    this.onLoad();
  }

  draw() {
    const alt = "A QR code that opens the game on a phone";
    return this.src && h("img", { class: "qr", src: this.src, alt });
  }
}
