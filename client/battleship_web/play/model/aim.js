// The volley being put together. A player may aim before their turn comes.

import { cellAt } from "../../common/cells.js";

/** @import { GameRecord } from "../../common/record.js" */

export class Aim {
  /**
   * @param {GameRecord} record
   * @param {string[]} [picks]
   */
  constructor(record, picks = []) {
    this.picks = picks;
    const middle = Math.floor((record.view.rules.size - 1) / 2);
    /** Where the keyboard is. */
    this.cursor = cellAt(middle, middle);
    /** The player has moved the cursor since the last volley, and may want to know what is there. */
    this.isInspecting = false;
    /** How many cells the volley needs now or, if no ship is lost meanwhile, next turn. */
    this.shots = 1;
    /** @type {Set<string>} */
    this.called = new Set();
    this.follow(record);
  }

  get isFull() {
    return this.picks.length === this.shots;
  }

  /**
   * Drop the picks that have been fired, or that a lost ship leaves no shot for.
   * @param {GameRecord} record
   */
  follow(record) {
    const { rules, shots, teams } = record.view;
    const afloat = record.ships(record.near).filter((ship) => !ship.sunk).length;
    this.called = record.calledBy(record.near);
    this.isInspecting = false;
    const next = Math.min(rules.salvo ? afloat : 1, rules.size ** 2 - this.called.size);
    this.shots = teams ? teams[record.near].shots : record.isMyTurn ? shots : next;
    this.picks = this.picks.filter((cell) => !this.called.has(cell)).slice(0, this.shots);
  }

  /**
   * Aim at that cell, or take it back out of a salvo. False if a salvo has no room for it.
   * @param {string} cell
   */
  toggle(cell) {
    this.cursor = cell;
    this.isInspecting = true;
    if (this.called.has(cell)) return true;
    if (this.picks.includes(cell)) this.picks = this.picks.filter((pick) => pick !== cell);
    else if (this.shots === 1) this.picks = [cell];
    else if (this.isFull) return false;
    else this.picks = [...this.picks, cell];
    return true;
  }

  /**
   * Move the cursor. With one shot to fire, the aim goes with it.
   * @param {string} cell
   */
  point(cell) {
    this.cursor = cell;
    this.isInspecting = true;
    if (this.shots === 1) this.picks = this.called.has(cell) ? [] : [cell];
  }

  /** @param {string[]} cells */
  suggest(cells) {
    this.picks = cells;
    this.cursor = cells[0];
  }

  takeBack() {
    this.picks = this.picks.slice(0, -1);
  }
}
