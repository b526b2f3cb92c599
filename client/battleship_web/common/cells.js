// The ocean's hundred cells, by name ("D7") and by row and column, counted from 0.

/** @import { Placement } from "protocol" */

export const SIZE = 10;
export const ROWS = "ABCDEFGHIJ";

/** A1, A2 … J10. */
export const OCEAN = Array.from({ length: SIZE * SIZE }, (_, number) =>
  cellAt(Math.floor(number / SIZE), number % SIZE),
);

/**
 * @param {number} row
 * @param {number} column
 */
export function cellAt(row, column) {
  return `${ROWS[row]}${column + 1}`;
}

/** @param {string} cell */
export function locate(cell) {
  return { row: ROWS.indexOf(cell[0]), column: Number(cell.slice(1)) - 1 };
}

/**
 * The cell that far away, stopping at the edge.
 * @param {string} cell
 * @param {number} rows
 * @param {number} columns
 */
export function step(cell, rows, columns) {
  const { row, column } = locate(cell);
  /** @param {number} line */
  const within = (line) => Math.min(Math.max(line, 0), SIZE - 1);
  return cellAt(within(row + rows), within(column + columns));
}

/**
 * The cells that a ship covers, or null if it runs off the board.
 * @param {Placement} placement
 * @param {number} length
 */
export function hullOf({ at, direction }, length) {
  const { row, column } = locate(at);
  const isAcross = direction === "across";
  if ((isAcross ? column : row) + length > SIZE) return null;
  return Array.from({ length }, (_, along) =>
    isAcross ? cellAt(row, column + along) : cellAt(row + along, column),
  );
}

/**
 * These cells and every cell that touches them, even at a corner.
 * @param {string[]} cells
 */
export function haloOf(cells) {
  const ways = [-1, 0, 1];
  return new Set(cells.flatMap((cell) => ways.flatMap((y) => ways.map((x) => step(cell, y, x)))));
}

/** @typedef {{ placement: Placement, hull: string[] }} Berth */

/** @type {Berth[][]} */
const berthsByLength = [];

/**
 * Every way that a ship of this length lies on the grid.
 * @param {number} length
 */
export function berths(length) {
  if (!berthsByLength[length]) {
    const directions = /** @type {const} */ (["across", "down"]);
    berthsByLength[length] = OCEAN.flatMap((at) =>
      directions.flatMap((direction) => {
        const hull = hullOf({ at, direction }, length);
        return hull ? [{ placement: { at, direction }, hull }] : [];
      }),
    );
  }
  return berthsByLength[length];
}
