// A tournament's table, in rows as tall as its panel allows.

import { h } from "../common/dom.js";
import { inTurn } from "./programme.js";
import { standingRow } from "./standing.js";

/** @import { Placing } from "protocol" */

// In rem. A row has two lines where there is room for them.
const SHORTEST_ROW = 1.3;
const TWO_LINE_ROW = 2.6;
const TALLEST_ROW = 4;
const NARROWEST_COLUMN = 33;

/**
 * @param {Placing[]} placings
 * @param {{ width: number, height: number }} room In rem.
 * @param {number} turn
 */
export function table(placings, { width, height }, turn) {
  const isTooLong = placings.length * TWO_LINE_ROW > height;
  const columns = isTooLong && width >= 2 * NARROWEST_COLUMN ? 2 : 1;
  const shown = onThisTurn(placings, columns * Math.floor(height / SHORTEST_ROW), turn);
  const rows = Math.ceil(shown.length / columns);
  const tall = Math.min(TALLEST_ROW, height / rows);
  const layout = { "--rows": rows, "--row": `${tall}rem`, "data-roomy": tall >= TWO_LINE_ROW };
  return h("ol", { class: "table", ...layout }, shown.map(standingRow));
}

/**
 * If there are too many, the leaders stay and the rest take turns.
 * @param {Placing[]} placings
 * @param {number} room
 * @param {number} turn
 */
function onThisTurn(placings, room, turn) {
  if (placings.length <= room) return placings;
  const size = Math.ceil(room / 2);
  const leaders = placings.slice(0, room - size);
  const pages = Math.ceil((placings.length - leaders.length) / size);
  const starts = Array.from({ length: pages }, (_, page) => leaders.length + page * size);
  const start = Math.min(inTurn(starts, turn), placings.length - size);
  return [...leaders, ...placings.slice(start, start + size)];
}
