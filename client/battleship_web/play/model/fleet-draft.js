// A fleet being arranged. Ships stay on the board, but may clash on their way to somewhere better.

import { cellAt, hullOf, locate } from "../../common/cells.js";
import { chartFleet } from "../../common/chart.js";
import { fault, randomFleet } from "./fleet.js";

/** @import { Placement, Rules } from "protocol" */

export class FleetDraft {
  /**
   * @param {Rules} rules
   * @param {Placement[] | null} fleet
   */
  constructor(rules, fleet) {
    this.rules = rules;
    this.fleet = fleet?.length === rules.ships.length ? fleet : randomFleet(rules);
    /** The index of the ship that moves and turns. */
    this.chosen = 0;
  }

  /** What stops this fleet from sailing, or null. */
  get problem() {
    const order = [this.chosen, ...this.fleet.keys()];
    return order.map((index) => fault(this.rules, this.fleet, index)).find(Boolean) ?? null;
  }

  get chart() {
    const chart = chartFleet(this.rules, this.fleet);
    chart.ships.forEach((ship, index) => {
      ship.isClashing = Boolean(fault(this.rules, this.fleet, index));
    });
    return chart;
  }

  /** @param {number} index */
  hull(index) {
    return hullOf(this.fleet[index], this.rules.ships[index].length, this.rules.size) ?? [];
  }

  /**
   * The index of the ship on that cell, the chosen one first, or -1.
   * @param {string} cell
   */
  shipAt(cell) {
    return [this.chosen, ...this.fleet.keys()].find((i) => this.hull(i).includes(cell)) ?? -1;
  }

  /**
   * A tap on a ship chooses and rotates it. One on open water moves the chosen ship there.
   * @param {string} cell
   */
  tap(cell) {
    const index = this.shipAt(cell);
    if (index < 0) return this.layOver(cell, this.fleet[this.chosen].direction, this.middle);
    this.chosen = index;
    this.turn(cell);
  }

  /**
   * Put the chosen ship's cell number `along` on that cell, as nearly as the edges allow.
   * @param {string} cell
   * @param {number} along
   */
  moveTo(cell, along) {
    this.fleet = this.withChosen(this.laid(cell, this.fleet[this.chosen].direction, along));
  }

  turn(pivot = this.hull(this.chosen)[this.middle]) {
    const direction = this.fleet[this.chosen].direction === "across" ? "down" : "across";
    this.layOver(pivot, direction, this.hull(this.chosen).indexOf(pivot));
  }

  chooseNext() {
    this.chosen = (this.chosen + 1) % this.fleet.length;
  }

  shuffle() {
    this.fleet = randomFleet(this.rules);
  }

  /** @private */
  get middle() {
    return Math.floor((this.rules.ships[this.chosen].length - 1) / 2);
  }

  /**
   * Lay the chosen ship over that cell, sliding it along its length if that avoids a clash.
   * @private
   * @param {string} cell
   * @param {Placement["direction"]} direction
   * @param {number} along
   */
  layOver(cell, direction, along) {
    const fleets = [...this.hull(this.chosen).keys()]
      .sort((one, other) => Math.abs(one - along) - Math.abs(other - along))
      .map((offset) => this.withChosen(this.laid(cell, direction, offset)));
    this.fleet = fleets.find((fleet) => !fault(this.rules, fleet, this.chosen)) ?? fleets[0];
  }

  /**
   * @private
   * @param {string} cell
   * @param {Placement["direction"]} direction
   * @param {number} along
   */
  laid(cell, direction, along) {
    const { row, column } = locate(cell);
    const last = this.rules.size - this.rules.ships[this.chosen].length;
    /** @param {number} line */
    const start = (line) => Math.min(Math.max(line - along, 0), last);
    const at = direction === "across" ? cellAt(row, start(column)) : cellAt(start(row), column);
    return { at, direction };
  }

  /**
   * @private
   * @param {Placement} placement
   */
  withChosen(placement) {
    return this.fleet.map((other, index) => (index === this.chosen ? placement : other));
  }
}
