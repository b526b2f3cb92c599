// What the marks on a board mean.

import { CLOCK_FACE, pegArt, SIGHT } from "../../common/board.js";
import { h } from "../../common/dom.js";

/**
 * @import { Rules } from "protocol"
 * @import { Content } from "../../common/dom.js"
 */

/**
 * List items for the marks which these rules can put on a board, and no others.
 * @param {Rules} rules
 * @param {{ hasClock: boolean }} options
 */
export function legend({ marks_cells }, { hasClock }) {
  /** @type {(words: string, mark: string, picture?: Content) => Content} */
  const entry = (words, mark, picture = pegArt(mark, 2)) => {
    const frame = { class: "board", viewBox: "-6 -6 12 12", "aria-hidden": true };
    const water = h("rect", { class: "sea", x: -6, y: -6, width: 12, height: 12, rx: 2 });
    return h("li", {}, h("svg", frame, water, h("g", { class: mark }, picture)), words);
  };
  return [
    marks_cells
      ? [entry("Miss", "miss"), entry("Hit", "hit"), entry("Sunk", "sunk")]
      : entry("2 of the shots fired with this one hit", "called"),
    entry("Last shot", "last", SIGHT),
    hasClock && entry("Chosen by the clock", "", h("g", { transform: "scale(2)" }, CLOCK_FACE)),
  ];
}
