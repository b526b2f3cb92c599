// Shells, bursts, smoke and callers' names over a board. effects.css moves them.

import { locate } from "../../common/cells.js";
import { h, name } from "../../common/dom.js";

/**
 * @import { Volley } from "protocol"
 * @import { Chart } from "../../common/chart.js"
 */

/** The coordinates take this much of a board's picture, in percent. */
const GUTTER = 5.66;
const MOST_ZOOM = 2.6;

/**
 * @param {Chart} chart
 * @param {Volley} [landing] The volley that is landing now.
 */
export function effects({ size, pegs }, landing) {
  /** @param {string} cell */
  const at = (cell) => {
    const { row, column } = locate(cell);
    return { "--row": row, "--column": column };
  };
  const smoke = pegs
    .filter(({ mark }) => mark === "sunk")
    .map(({ cell }) => h("i", { key: cell, class: "smoke", ...at(cell) }));
  const shells = landing?.cells.map((cell, index) => {
    const isHit = pegs.some((peg) => peg.cell === cell && ["hit", "sunk"].includes(peg.mark));
    const caller = isHit && landing.callers?.[index];
    const shell = { key: `shell/${cell}`, class: "shell", "data-hit": isHit, ...at(cell) };
    return h("i", shell, caller && name(caller));
  });
  return h("div", { class: "effects", "aria-hidden": true, "--size": size }, smoke, shells);
}

/**
 * How to enlarge a board so that it shows what a volley did: the ships that it sank or hit, or
 * else its splashes.
 * @param {Chart} chart
 * @param {Volley} volley
 */
export function closeUp({ size, pegs }, volley) {
  const fired = pegs.filter(({ cell }) => volley.cells.includes(cell));
  const struck = pegs.filter(({ ship }) => ship && fired.some((peg) => peg.ship === ship));
  const places = (struck.length > 0 ? struck : fired).map(({ cell }) => locate(cell));
  const spans = [places.map(({ column }) => column), places.map(({ row }) => row)].map((lines) => ({
    from: Math.min(...lines),
    to: Math.max(...lines) + 1,
  }));
  const widest = Math.max(...spans.map(({ from, to }) => to - from));
  const zoom = Math.min(Math.max(size / (widest + 1), 1), MOST_ZOOM);
  const [x, y] = spans.map(({ from, to }) => {
    const middle = GUTTER + ((100 - GUTTER) * (from + to)) / 2 / size;
    return Math.min(Math.max(50 - zoom * middle, 100 - 100 * zoom), 0);
  });
  return { "--close-up": `translate(${x}%, ${y}%) scale(${zoom})` };
}
