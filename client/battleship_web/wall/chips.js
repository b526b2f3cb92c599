// A crowd of names, as many as a few lines hold.

import { h, name } from "../common/dom.js";

// In widths of the widest letter.
const ROOM = 165;
const PADDING = 2;

/**
 * @param {string[]} names
 * @param {number} [omitted] How many more there are that the server left out.
 * @param {number} [room]
 */
export function chips(names, omitted = 0, room = ROOM) {
  let used = 0;
  const shown = names.filter((each) => {
    used += each.length + PADDING;
    return used <= room;
  });
  const more = names.length - shown.length + omitted;
  return h(
    "ul",
    { class: "chips" },
    shown.map((each) => h("li", { key: each }, name(each))),
    more > 0 && h("li", { class: "quiet" }, `and ${more} more`),
  );
}
