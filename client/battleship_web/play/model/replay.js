// A place in a reviewed game, and what the review says of it.

import { OCEAN } from "../../common/cells.js";

/**
 * @import { Ok } from "protocol"
 * @import { GameRecord } from "../../common/record.js"
 *
 * @typedef {"shots" | "heat" | "summary" | "winning" | "moves" | "accuracy" | "turning_point"} Fact
 * @typedef {{ [fact in Fact]: NonNullable<Ok[fact]> }} Review Of a game in which a shot was fired.
 */

export class Replay {
  /**
   * @param {GameRecord} record
   * @param {Review} review
   */
  constructor(record, review) {
    this.volleys = record.view.volleys;
    this.review = review;
    this.moves = review.moves;
    this.turningPoint = review.turning_point;
    /** The seat whose mistakes are looked for, or null for both. */
    this.student = record.view.you;
    const { winner } = record.view;
    /** Seat 0's chance of winning before each turn and, where there was a winner, after the last. */
    this.winning = winner === null ? review.winning : [...review.winning, 1 - winner];
    this.turn = this.turningPoint;
  }

  get volley() {
    return this.volleys[this.turn];
  }

  get move() {
    return this.moves[this.turn];
  }

  get shots() {
    return this.review.shots.filter((shot) => shot.turn === this.turn);
  }

  /** The chance of a ship on each cell that was still open. */
  get heat() {
    const earlier = this.volleys.slice(0, this.turn).filter(({ by }) => by === this.volley.by);
    const called = new Set(earlier.flatMap(({ cells }) => cells));
    return this.review.heat[this.turn]
      .map((chance, i) => ({ cell: OCEAN[i], chance }))
      .filter(({ cell }) => !called.has(cell));
  }

  /** The turn of the next mistake, going round to the first after the last, or null. */
  get nextMistake() {
    const all = this.moves.filter((move) => move.mistake);
    const own = all.filter((move) => move.by === this.student);
    const mistakes = own.length > 0 ? own : all;
    return (mistakes.find((move) => move.turn > this.turn) ?? mistakes[0])?.turn ?? null;
  }

  /** @param {number | null} turn */
  goTo(turn) {
    if (turn !== null) this.turn = Math.min(Math.max(turn, 0), this.volleys.length - 1);
  }
}
