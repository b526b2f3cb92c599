// The head of a tournament's table, in rows as tall as its panel allows.

import { h } from "../common/dom.js";
import { standingRow } from "./standing.js";

/** @import { Bracket } from "protocol" */

// In rem. A row has two lines where there is room for them.
const SHORTEST_ROW = 1.3;
const TWO_LINE_ROW = 2.6;
const TALLEST_ROW = 4;
const NARROWEST_COLUMN = 33;

/**
 * @param {Bracket} bracket
 * @param {{ width: number, height: number }} room In rem.
 */
export function table({ table: placings }, { width, height }) {
  const isTooLong = placings.length * TWO_LINE_ROW > height;
  const columns = isTooLong && width >= 2 * NARROWEST_COLUMN ? 2 : 1;
  const shown = placings.slice(0, columns * Math.floor(height / SHORTEST_ROW));
  const rows = Math.ceil(shown.length / columns);
  const tall = Math.min(TALLEST_ROW, height / rows);
  const layout = { "--rows": rows, "--row": `${tall}rem`, "data-roomy": tall >= TWO_LINE_ROW };
  return h("ol", { class: "table", ...layout }, shown.map(standingRow));
}
