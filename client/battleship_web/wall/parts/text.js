// Text that is never cut short and never made smaller: where it must, it is drawn narrower.

import { h } from "../../common/dom.js";

const EM = 100;

const ruler = /** @type {CanvasRenderingContext2D} */ (
  document.createElement("canvas").getContext("2d")
);
ruler.font = `700 ${EM}px ${getComputedStyle(document.body).fontFamily}`;

/**
 * In bold, and in ems.
 * @param {string} text
 */
export function widthOf(text) {
  return ruler.measureText(text).width / EM;
}

/**
 * One bold line. It is a picture, so the browser squeezes it into whatever box it is given.
 * @param {string} text
 */
export function fitted(text) {
  const width = Math.ceil(EM * widthOf(text));
  const frame = { viewBox: `0 0 ${width} ${1.3 * EM}`, preserveAspectRatio: "none" };
  return h(
    "svg",
    { class: "fitted", "--width": width / EM, ...frame },
    h("text", { x: width / 2, y: EM }, text),
  );
}

/**
 * As many as there is room for, with the last place given to how many more there are.
 * @template Item
 * @param {Item[]} items
 * @param {number} room
 * @param {(item: Item) => import("../../common/dom.js").Content} draw Gives an `li`.
 * @param {number} [omitted] How many the server has left out already.
 */
export function atMost(items, room, draw, omitted = 0) {
  const shown = items.length + omitted > room ? items.slice(0, room - 1) : items;
  const more = items.length + omitted - shown.length;
  return [shown.map(draw), more > 0 && h("li", { key: "more", class: "more" }, `and ${more} more`)];
}
