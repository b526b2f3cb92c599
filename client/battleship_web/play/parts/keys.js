// Reading the keyboard, whatever its layout.

import { ocean, ROWS } from "../../common/cells.js";

/** @type {{ [key: string]: [rows: number, columns: number] | undefined }} */
export const ARROWS = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
};

/**
 * The capital or digit that a key stands for. On a layout with other letters, its place decides.
 * @param {KeyboardEvent} event
 */
export function characterOf({ key, code }) {
  return /^[a-z\d]$/i.test(key) ? key.toUpperCase() : (/^(?:Key|Digit)(.)$/.exec(code)?.[1] ?? "");
}

let isTabbing = true;
document.addEventListener("pointerdown", () => {
  isTabbing = false;
});
document.addEventListener("keydown", ({ key }) => {
  isTabbing ||= key === "Tab";
});

/**
 * Whether Enter and Space belong to a control. One that was only clicked has the focus by accident.
 * @param {KeyboardEvent} event
 */
export function isOnControl({ target }) {
  return isTabbing && target instanceof HTMLButtonElement && !target.closest(".cells");
}

/** Reads a cell as it is typed: `d`, `1`, `0`. */
export class CellTyping {
  typed = "";

  /**
   * The cell that the keys so far name, or null.
   * @param {string} character
   * @param {number} size
   */
  take(character, size) {
    this.typed = ROWS.includes(character) ? character : this.typed + character;
    return ocean(size).includes(this.typed) ? this.typed : null;
  }
}
