// The opponent's waters as the shooter works on them: the aim, the pencil, and a button a cell.

import { board, boxAround, CELL, centredOn, pegArt } from "../../common/board.js";
import { cellAt, locate } from "../../common/cells.js";
import { h } from "../../common/dom.js";
import { memoise } from "./memoise.js";
import { cellButtons, chartOf, describePeg } from "./waters.js";

/**
 * @import { Chart, Peg } from "../../common/chart.js"
 * @import { Seat } from "../state/seat.js"
 */

const CROSSHAIR = [h("circle", { r: 3.4 }), h("path", { d: "M0-5v3M0 5V2M-5 0h3M5 0H2" })];

const pictureOf = memoise((/** @type {Chart} */ chart) =>
  board(chart, { over: chart.pegs.map(initial) }),
);

/**
 * @param {Seat} seat
 * @param {(cell: string) => void} onTap
 */
export function targetGrid(seat, onTap) {
  const { record, aim, pencil } = seat;
  const chart = chartOf(record, record.far);
  const pegs = new Map(chart.pegs.map((peg) => [peg.cell, peg]));
  const ruledOut = pencil.ruledOut(record.volleysBy(record.near));

  /** @param {string} cell */
  const describe = (cell) => {
    const [peg, guess] = [pegs.get(cell), pencil.guesses[cell]];
    const parts = [cell, peg ? describePeg(peg) : "open", guess && `pencilled ${guess}`];
    return {
      "aria-label": [...parts, ruledOut.includes(cell) && "ruled out"].filter(Boolean).join(", "),
      "aria-pressed": peg ? null : aim.picks.includes(cell),
      tabindex: cell === aim.cursor ? 0 : -1,
    };
  };
  const guesses = Object.entries(pencil.guesses).map(([cell, guess]) =>
    h(
      "g",
      { class: "guess", transform: centredOn(cell), "data-ruled-out": ruledOut.includes(cell) },
      h("rect", { x: -4.6, y: -4.6, width: 9.2, height: 9.2, rx: 1.5 }),
      h("g", { class: guess }, pegArt(guess, 0)),
      h("text", { x: 3.2, y: 4.2 }, pegs.get(cell)?.count),
    ),
  );
  const crosshairs = aim.picks.map((cell) =>
    h("g", { key: cell, transform: centredOn(cell) }, h("g", { class: "crosshair" }, CROSSHAIR)),
  );
  const side = CELL * record.view.rules.size;
  // The aim has a layer of its own, so that a tap repaints nothing else.
  const layer = { class: "board aim", viewBox: `0 0 ${side} ${side}`, "aria-hidden": true };
  return [
    pictureOf(chart),
    h("svg", layer, h("g", {}, highlights(seat, pegs)), guesses, crosshairs),
    cellButtons(record.view.rules.size, { "aria-label": "Target grid" }, describe, onTap),
  ];
}

/**
 * The row and column of a single aim, or the cells that were fired along with the cursor's.
 * @param {Seat} seat
 * @param {Map<string, Peg>} pegs
 */
function highlights({ aim, record }, pegs) {
  const inspected = pegs.get(aim.cursor);
  if (inspected?.mark === "called") {
    return [...pegs.values()]
      .filter((peg) => peg.volley === inspected.volley)
      .map((peg) => h("rect", { class: "same-salvo", ...boxAround(peg.cell) }));
  }
  if (!aim.picks.includes(aim.cursor)) return null;
  const { row, column } = locate(aim.cursor);
  const last = record.view.rules.size - 1;
  return [
    h("rect", { class: "guide", ...boxAround(cellAt(row, 0), cellAt(row, last)) }),
    h("rect", { class: "guide", ...boxAround(cellAt(0, column), cellAt(last, column)) }),
  ];
}

/**
 * Where the answer named the ship that was hit, the start of its name.
 * @param {Peg} peg
 */
function initial({ cell, mark, ship }) {
  if (mark !== "hit" || !ship) return null;
  const place = { key: `name/${cell}`, transform: centredOn(cell), y: 1.4 };
  return h("text", { class: "initial", ...place }, ship.slice(0, 2));
}
