// The opponent's waters as the shooter works on them: the aim, the pencil, and a button a cell.

import { board, boxAround, CELL, centredOn } from "../../common/board.js";
import { cellAt, locate } from "../../common/cells.js";
import { h } from "../../common/dom.js";
import { memoise } from "./memoise.js";
import { cellButtons, chartOf, describePeg } from "./waters.js";

/**
 * @import { Chart, Peg } from "../../common/chart.js"
 * @import { GameRecord } from "../../common/record.js"
 * @import { Seat } from "../state/seat.js"
 */

const CROSSHAIR = [h("circle", { r: 3.4 }), h("path", { d: "M0-5v3M0 5V2M-5 0h3M5 0H2" })];

/** Pencil strokes, which nobody could take for an answer: a hull for a hit, a wave for a miss. */
const NOTES = {
  hit: "M-3-.4h6l-1.4 2.4h-3.2zM0-.4v-2.6l1.8 1.6H0",
  miss: "M-3 0q1-1.6 2 0t2 0 2 0",
};

const pictureOf = memoise((/** @type {Chart} */ chart) =>
  board(chart, { over: chart.pegs.map(shipName) }),
);

/**
 * @param {Seat} seat
 * @param {(cell: string) => void} onTap
 * @param {Record<string, number>} [votes] How many of the player's team have picked each cell.
 */
export function targetGrid(seat, onTap, votes = {}) {
  const { record, aim, pencil } = seat;
  const chart = chartOf(record, record.far);
  const pegs = new Map(chart.pegs.map((peg) => [peg.cell, peg]));
  const ruledOut = pencil.ruledOut(record.volleysBy(record.near));

  /** @param {string} cell */
  const describe = (cell) => {
    const [peg, guess] = [pegs.get(cell), pencil.guesses[cell]];
    const state = peg
      ? describePeg(record, peg)
      : votes[cell]
        ? `picked by ${votes[cell]}`
        : "open";
    const parts = [cell, state, guess && `noted as a ${guess}`];
    return {
      "aria-label": [...parts, ruledOut.includes(cell) && "which cannot be"]
        .filter(Boolean)
        .join(", "),
      "aria-pressed": peg ? null : aim.picks.includes(cell),
      tabindex: cell === aim.cursor ? 0 : -1,
    };
  };
  const guesses = Object.entries(pencil.guesses).map(([cell, guess]) =>
    h(
      "g",
      { class: "guess", transform: centredOn(cell), "data-ruled-out": ruledOut.includes(cell) },
      h("rect", { x: -4.6, y: -4.6, width: 9.2, height: 9.2, rx: 1.5 }),
      h("path", { d: NOTES[guess] }),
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
    h(
      "svg",
      layer,
      h("g", {}, highlights(seat, pegs)),
      voteTiles(votes, aim.called),
      guesses,
      sinkingMarks(record),
      crosshairs,
    ),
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
  if (record.view.teams || !aim.picks.includes(aim.cursor)) return null;
  const { row, column } = locate(aim.cursor);
  const last = record.view.rules.size - 1;
  return [
    h("rect", { class: "guide", ...boxAround(cellAt(row, 0), cellAt(row, last)) }),
    h("rect", { class: "guide", ...boxAround(cellAt(0, column), cellAt(last, column)) }),
  ];
}

/**
 * Where the answer named the ship that was hit, its name.
 * @param {Peg} peg
 */
function shipName({ cell, mark, ship }) {
  if (mark !== "hit" || !ship) return null;
  const place = { key: `name/${cell}`, transform: centredOn(cell), y: 4.3 };
  const fit = { textLength: Math.min(9.4, 1.4 * ship.length), lengthAdjust: "spacingAndGlyphs" };
  return h("text", { class: "ship-name", ...place, ...fit }, ship);
}

/**
 * Where the rules mark no cell, a cross on every cell of a salvo that sank a ship.
 * @param {GameRecord} record
 */
function sinkingMarks(record) {
  const salvos = record.volleysBy(record.near).filter(({ marks, sunk }) => !marks && sunk.length);
  const cells = salvos.flatMap((salvo) => salvo.cells);
  return cells.map((cell) =>
    h(
      "g",
      { class: "sank", transform: `${centredOn(cell)} translate(-3 -3)` },
      h("circle", { r: 1.9 }),
      h("path", { d: "M-.8-.8.8.8M-.8.8.8-.8" }),
    ),
  );
}

/**
 * The more of a team have picked a cell, the brighter it is.
 * @param {Record<string, number>} votes
 * @param {Set<string>} called
 */
function voteTiles(votes, called) {
  const open = Object.entries(votes).filter(([cell]) => !called.has(cell));
  const most = Math.max(2, ...open.map(([, number]) => number));
  return open.map(([cell, number]) =>
    h(
      "g",
      {
        key: `vote/${cell}`,
        class: "vote",
        transform: centredOn(cell),
        "--share": number / most,
        "data-vote": cell,
      },
      h("rect", { x: -4.5, y: -4.5, width: 9, height: 9, rx: 1.6 }),
      h("text", { y: 1.6 }, number),
    ),
  );
}
