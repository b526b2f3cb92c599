// A chart as a picture, ten units to a cell. board.css gives it its colours and motion.

import { locate, ROWS } from "./cells.js";
import { h } from "./dom.js";
import { shipArt } from "./ships.js";

/**
 * @import { Chart, ChartedShip, Peg } from "./chart.js"
 * @import { Content } from "./dom.js"
 */

/** The side of a cell, in the picture's units. */
export const CELL = 10;

const BURST =
  "M0-4 1-1.9 3-3 2.1-.9 4.1.2 2 1.1 2.9 3.2.8 2.2-.2 4.1-1.1 2-3.2 2.9-2.2.8-4.1-.3-2-1.1-2.9-3.1-.9-2.1z";
export const CLOCK_FACE = h(
  "g",
  { class: "clock-face" },
  h("circle", { r: 1.7 }),
  h("path", { d: "M0-1.1V0h.9" }),
);
export const SIGHT = h("path", {
  class: "sight",
  d: "M-4.6-2v-2.6H-2M2-4.6h2.6V-2M4.6 2v2.6H2M-2 4.6h-2.6V2",
});

/**
 * @param {Chart} chart
 * @param {object} [options]
 * @param {string} [options.label] What a screen reader says. With none, it skips the picture.
 * @param {number} [options.gutter] Room for the coordinates, in percent of the sea's side; 0 for none.
 * @param {boolean} [options.sights] Whether to frame the latest volley.
 * @param {Content} [options.under] Drawn on the water, below the ships.
 * @param {Content} [options.over] Drawn above the pegs.
 */
export function board(chart, { label, gutter = 6, sights = true, under, over } = {}) {
  const { size } = chart;
  const side = CELL * size;
  const margin = (gutter * side) / 100;
  const viewBox = `${-margin} ${-margin} ${side + margin} ${side + margin}`;
  const pegs = chart.pegs.map((each) => peg(each, sights && each.isLast));
  const access = label ? { role: "img", "aria-label": label } : { "aria-hidden": true };
  return h(
    "svg",
    { class: "board", viewBox, ...access },
    sea(size),
    margin > 0 && coordinates(size, margin),
    h("g", {}, under),
    h("g", {}, chart.ships.map(ship)),
    h("g", {}, pegs),
    h("g", {}, over),
  );
}

/**
 * The `transform` that puts a drawing's origin at the middle of a cell.
 * @param {string} cell
 */
export function centredOn(cell) {
  const { row, column } = locate(cell);
  return `translate(${CELL * column + 5} ${CELL * row + 5})`;
}

/**
 * The box round a block of cells, as a `rect` takes it.
 * @param {string} first Its top-left cell.
 * @param {string} last Its bottom-right cell.
 */
export function boxAround(first, last = first) {
  const [from, to] = [locate(first), locate(last)];
  const [columns, rows] = [to.column - from.column + 1, to.row - from.row + 1];
  return { x: CELL * from.column, y: CELL * from.row, width: CELL * columns, height: CELL * rows };
}

/**
 * Each mark has a shape of its own, for those who cannot tell the colours apart.
 * @param {string} mark
 * @param {number} count
 * @returns {Content}
 */
export function pegArt(mark, count) {
  if (mark === "miss") return [h("circle", { class: "ripple", r: 2.9 }), h("circle", { r: 1.3 })];
  if (mark === "hit") return [h("path", { d: BURST }), h("circle", { r: 1.3 })];
  if (mark === "sunk") return h("path", { d: "M-1.9-1.9 1.9 1.9M-1.9 1.9 1.9-1.9" });
  return [h("circle", { r: 3.7 }), h("text", { y: 1.8 }, mark === "called" ? count : "?")];
}

/**
 * @param {Peg} peg
 * @param {boolean} isSighted
 */
function peg({ cell, mark, count, isClocks }, isSighted) {
  const data = { "data-cell": cell, "data-mark": mark, "data-count": mark === "called" && count };
  return h(
    "g",
    { key: cell, transform: centredOn(cell), "data-last": isSighted, ...data },
    isSighted && h("circle", { class: "splash", r: 5 }),
    h("g", { key: mark, class: `peg ${mark}` }, pegArt(mark, count)),
    isClocks && h("g", { key: "clock", transform: "translate(3 -3)" }, CLOCK_FACE),
    isSighted && SIGHT,
  );
}

/**
 * @param {ChartedShip} charted
 * @param {number} index
 */
function ship(charted, index) {
  const { at, direction } = charted.placement;
  const { row, column } = locate(at);
  const turned = direction === "down" ? " rotate(90 5 5)" : "";
  const transform = `translate(${CELL * column} ${CELL * row})${turned}`;
  const data = { "data-sunk": charted.sunk, "data-clashing": charted.isClashing };
  return h("g", { key: charted.name + index, class: "ship", transform, ...data }, shipArt(charted));
}

/** @param {number} size */
function sea(size) {
  const side = CELL * size;
  const lines = Array.from({ length: size - 1 }, (_, i) => CELL * (i + 1));
  return [
    h("rect", { class: "sea", width: side, height: side, rx: side / 50 }),
    h("path", { class: "grid", d: lines.map((at) => `M${at} 0v${side}M0 ${at}h${side}`).join("") }),
  ];
}

/**
 * @param {number} size
 * @param {number} margin
 */
function coordinates(size, margin) {
  const labels = Array.from(ROWS.slice(0, size), (letter, i) => [
    h("text", { x: -0.55 * margin, y: CELL * (i + 0.5) + 0.24 * margin }, letter),
    h("text", { x: CELL * (i + 0.5), y: -0.28 * margin }, i + 1),
  ]);
  return h("g", { class: "coordinates", "font-size": 0.66 * margin }, labels);
}
