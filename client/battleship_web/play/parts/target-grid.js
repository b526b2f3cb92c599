// The opponent's waters as the shooter works on them: the aim, the pencil, and a button a cell.

import { board, centredOn, pegArt } from "../../common/board.js";
import { locate } from "../../common/cells.js";
import { h } from "../../common/dom.js";
import { once } from "./once.js";
import { cellButtons, chartOf, describePeg } from "./waters.js";

/**
 * @import { Chart, Peg } from "../../common/chart.js"
 * @import { Seat } from "../state/seat.js"
 */

const CROSSHAIR = [h("circle", { r: 3.4 }), h("path", { d: "M0-5v3M0 5V2M-5 0h3M5 0H2" })];

const pictureOf = once((/** @type {Chart} */ chart) =>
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
  const guesses = Object.entries(pencil.guesses).map(
    ([cell, guess]) =>
      guess &&
      h(
        "g",
        {
          key: `guess/${cell}`,
          class: "guess",
          transform: centredOn(cell),
          "data-ruled-out": ruledOut.includes(cell),
        },
        h("rect", { x: -4.6, y: -4.6, width: 9.2, height: 9.2, rx: 1.5 }),
        h("g", { class: guess }, pegArt(guess, 0)),
        pegs.has(cell) && h("text", { x: 3.2, y: 4.2 }, pegs.get(cell)?.count),
      ),
  );
  const crosshairs = aim.picks.map((cell) =>
    h("g", { key: cell, transform: centredOn(cell) }, h("g", { class: "crosshair" }, CROSSHAIR)),
  );
  // The aim has a layer of its own, so that a tap repaints nothing else.
  const layer = { class: "board aim", viewBox: "0 0 100 100", "aria-hidden": true };
  return [
    pictureOf(chart),
    h("svg", layer, h("g", {}, highlights(seat, pegs)), guesses, crosshairs),
    cellButtons({ "aria-label": "Target grid" }, describe, onTap),
    sinking(seat),
  ];
}

/**
 * The row and column of a single aim, or the cells that were fired along with the cursor's.
 * @param {Seat} seat
 * @param {Map<string, Peg>} pegs
 */
function highlights({ aim }, pegs) {
  /** @type {(x: number, y: number, width: number, height: number, kind: string) => ReturnType<typeof h>} */
  const patch = (x, y, width, height, kind) => h("rect", { class: kind, x, y, width, height });
  const inspected = pegs.get(aim.cursor);
  if (inspected?.mark === "called") {
    return [...pegs.values()]
      .filter((peg) => peg.volley === inspected.volley)
      .map((peg) => locate(peg.cell))
      .map(({ row, column }) => patch(10 * column, 10 * row, 10, 10, "same-salvo"));
  }
  if (!aim.picks.includes(aim.cursor)) return null;
  const { row, column } = locate(aim.cursor);
  return [patch(0, 10 * row, 100, 10, "guide"), patch(10 * column, 0, 10, 100, "guide")];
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

/**
 * A ribbon across the board, for a moment, when the player's latest volley sank something.
 * @param {Seat} seat
 */
function sinking({ record }) {
  const own = record.volleysBy(record.near);
  const sunk = own[own.length - 1]?.sunk ?? [];
  const ribbon = { key: own.length, class: "ribbon", "aria-hidden": true };
  return sunk.length > 0 && h("p", ribbon, `${sunk.join(" and ")} sunk!`);
}
