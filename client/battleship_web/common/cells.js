// A square ocean's cells, by name ("D7") and by row and column, counted from 0.

/** @import { Placement } from "protocol" */

export const ROWS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ";

/**
 * A1, A2 and so on, row by row.
 * @param {number} size
 */
export function ocean(size) {
  return Array.from({ length: size * size }, (_, number) =>
    cellAt(Math.floor(number / size), number % size),
  );
}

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
 * @param {number} size
 */
export function step(cell, rows, columns, size) {
  const { row, column } = locate(cell);
  /** @param {number} line */
  const within = (line) => Math.min(Math.max(line, 0), size - 1);
  return cellAt(within(row + rows), within(column + columns));
}

/**
 * The cells that a ship covers, or null if it runs off the board.
 * @param {Placement} placement
 * @param {number} length
 * @param {number} size
 */
export function hullOf({ at, direction }, length, size) {
  const { row, column } = locate(at);
  const isAcross = direction === "across";
  if ((isAcross ? column : row) + length > size) return null;
  return Array.from({ length }, (_, along) =>
    isAcross ? cellAt(row, column + along) : cellAt(row + along, column),
  );
}
