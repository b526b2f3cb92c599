// A place in a finished game and, once the review has come, what it says of that place.

import { ocean } from "../../common/cells.js";

/**
 * @import { Ok } from "protocol"
 * @import { GameRecord } from "../../common/record.js"
 * @typedef {{ [fact in keyof Ok]-?: NonNullable<Ok[fact]> }} Review Of a game in which a shot was fired.
 */

export class Replay {
  /** @param {GameRecord} record */
  constructor(record) {
    this.record = record;
    /** @type {Review | null} */
    this.review = null;
    /** @type {number | null} Where the player has gone, which the grades' arrival leaves alone. */
    this.chosenTurn = null;
    /** @type {"played" | "own worst" | "worst"} */
    this.order = "played";
  }

  get turn() {
    return this.chosenTurn ?? this.review?.opens_at ?? this.record.view.turn - 1;
  }

  /** The turns to list, in order. */
  get turns() {
    const { volleys, you } = this.record.view;
    if (this.order === "played" || !this.review) return [...volleys.keys()];
    return this.review.by_cost.filter((turn) => this.order === "worst" || volleys[turn].by === you);
  }

  get volley() {
    return this.record.view.volleys[this.turn];
  }

  get move() {
    return this.review?.moves[this.turn];
  }

  /** The chance of a ship on each cell that was still open. */
  get heat() {
    const called = this.record.until(this.turn).calledBy(this.volley.by);
    const cells = ocean(this.record.view.rules.size);
    return (this.review?.heat[this.turn] ?? [])
      .map((chance, i) => ({ cell: cells[i], chance }))
      .filter(({ cell }) => !called.has(cell));
  }

  /** @param {number} turn */
  goTo(turn) {
    this.chosenTurn = Math.min(Math.max(turn, 0), this.record.view.turn - 1);
  }
}
