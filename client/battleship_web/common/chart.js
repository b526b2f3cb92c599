// What can be marked on one player's waters, from the record alone.

import { hullOf } from "./cells.js";
import { clocksCells } from "./record.js";

/**
 * @import { Placement, Rules, Volley } from "protocol"
 * @import { GameRecord } from "./record.js"
 */

/**
 * @typedef {object} Peg
 * @property {string} cell
 * @property {string} mark `miss`, `hit`, `sunk`, or `called` where the rules tell only a count.
 * @property {string | null} ship Its name, where the answers or a fleet in plain sight give it.
 * @property {number} volley Which of the shooter's volleys called it, from 1.
 * @property {number} count How many of that volley's cells hit.
 * @property {boolean} isLast It belongs to the shooter's latest volley.
 * @property {boolean} [isClocks] The clock chose it.
 *
 * @typedef {object} ChartedShip
 * @property {string} name
 * @property {number} length
 * @property {Placement} placement
 * @property {boolean} sunk
 * @property {boolean} [isClashing] While placing, it lies where it may not.
 *
 * @typedef {{ size: number, ships: ChartedShip[], pegs: Peg[] }} Chart
 */

/**
 * Ships with no shots at them.
 * @param {Rules} rules
 * @param {Placement[]} fleet
 * @returns {Chart}
 */
export function chartFleet(rules, fleet) {
  const ships = rules.ships.map((ship, i) => ({ ...ship, placement: fleet[i], sunk: false }));
  return { size: rules.size, ships, pegs: [] };
}

/**
 * That seat's waters: its fleet if the viewer may see it, and otherwise the wrecks that are proven.
 * @param {GameRecord} record
 * @param {number} seat
 * @param {{ asShooterKnew?: boolean }} [options] Leave out a fleet that the viewer can see.
 * @returns {Chart}
 */
export function chartWaters(record, seat, { asShooterKnew = false } = {}) {
  const volleys = record.volleysBy(1 - seat);
  const fleet = asShooterKnew ? null : record.fleet(seat);
  const { rules } = record.view;
  const { ships, struck } = fleet ? inSight(rules, fleet, volleys) : fromWrecks(volleys);

  const pegs = volleys.flatMap((volley, number) =>
    volley.cells.map((cell, index) => {
      const told = volley.marks ? volley.marks[index] : fleet ? "miss" : "called";
      const named = volley.ships && volley.ships[index];
      const { mark, ship } = struck.get(cell) || { mark: told, ship: named };
      const isLast = number === volleys.length - 1;
      const isClocks = clocksCells(volley).includes(cell);
      return { cell, mark, ship, volley: number + 1, count: volley.hits, isLast, isClocks };
    }),
  );
  return { size: rules.size, ships, pegs };
}

/** @typedef {{ ships: ChartedShip[], struck: Map<string, { mark: string, ship: string }> }} Known */

/**
 * @param {Rules} rules
 * @param {Placement[]} fleet
 * @param {Volley[]} volleys
 * @returns {Known}
 */
function inSight(rules, fleet, volleys) {
  const called = new Set(volleys.flatMap((volley) => volley.cells));
  const { ships } = chartFleet(rules, fleet);
  const struck = new Map();
  for (const ship of ships) {
    const hull = hullOf(ship.placement, ship.length, rules.size) || [];
    ship.sunk = hull.every((cell) => called.has(cell));
    for (const cell of hull)
      struck.set(cell, { mark: ship.sunk ? "sunk" : "hit", ship: ship.name });
  }
  return { ships, struck };
}

/**
 * @param {Volley[]} volleys
 * @returns {Known}
 */
function fromWrecks(volleys) {
  const { wrecks = [] } = volleys.filter((volley) => volley.wrecks.length > 0).pop() || {};
  /** @type {Known} */
  const known = { ships: [], struck: new Map() };
  for (const { name, cells, placement } of wrecks) {
    if (placement) known.ships.push({ name, length: cells.length, placement, sunk: true });
    for (const cell of cells) known.struck.set(cell, { mark: "sunk", ship: name });
  }
  return known;
}
