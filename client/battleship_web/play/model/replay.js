// A place in a reviewed game, and what the review says of it.

import { ocean } from "../../common/cells.js";

/**
 * @import { Ok } from "protocol"
 * @import { GameRecord } from "../../common/record.js"
 * @typedef {{ [fact in keyof Ok]-?: NonNullable<Ok[fact]> }} Review Of a game in which a shot was fired.
 */

export class Replay {
  /**
   * @param {GameRecord} record
   * @param {Review} review
   */
  constructor(record, review) {
    this.record = record;
    this.review = review;
    this.turn = review.opens_at;
  }

  get volley() {
    return this.record.view.volleys[this.turn];
  }

  get move() {
    return this.review.moves[this.turn];
  }

  /** The chance of a ship on each cell that was still open. */
  get heat() {
    const called = this.record.until(this.turn).calledBy(this.move.by);
    const cells = ocean(this.record.view.rules.size);
    return this.review.heat[this.turn]
      .map((chance, i) => ({ cell: cells[i], chance }))
      .filter(({ cell }) => !called.has(cell));
  }

  /** @param {number} turn */
  goTo(turn) {
    this.turn = Math.min(Math.max(turn, 0), this.review.moves.length - 1);
  }
}
