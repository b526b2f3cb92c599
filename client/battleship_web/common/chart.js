// What can be marked on one player's waters, from the record alone.

import { berths, hullOf } from "./cells.js";
import { provenWrecks } from "./wrecks.js";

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
 *
 * @typedef {{ name: string, length: number, placement: Placement, sunk: boolean }} ChartedShip
 * @typedef {{ ships: ChartedShip[], pegs: Peg[] }} Chart
 */

/**
 * Ships with no shots at them.
 * @param {Rules} rules
 * @param {Placement[]} fleet
 * @returns {Chart}
 */
export function chartFleet(rules, fleet) {
  const ships = rules.ships.map((ship, i) => ({ ...ship, placement: fleet[i], sunk: false }));
  return { ships, pegs: [] };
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
  const roll = record.ships(seat);
  const names = fleet ? namesInSight(roll, fleet) : namesLearnt(record.view.rules, volleys);
  const sunk = roll.filter((ship) => ship.sunk).map((ship) => ship.name);

  const pegs = volleys.flatMap((volley, number) =>
    volley.cells.map((cell, index) => {
      const ship = names.get(cell) || null;
      const told = volley.marks ? volley.marks[index] : fleet ? "miss" : "called";
      const mark = ship ? (sunk.includes(ship) ? "sunk" : "hit") : told;
      const isLast = number === volleys.length - 1;
      return { cell, mark, ship, volley: number + 1, count: volley.hits, isLast };
    }),
  );
  const ships = roll.flatMap((ship, index) => {
    const placement = fleet ? fleet[index] : ship.sunk && placeOf(ship, names);
    return placement ? [{ ...ship, placement }] : [];
  });
  return { ships, pegs };
}

/**
 * @param {Rules["ships"]} ships
 * @param {Placement[]} fleet
 */
function namesInSight(ships, fleet) {
  /** @type {Map<string, string>} */
  const names = new Map();
  ships.forEach(({ name, length }, index) => {
    for (const cell of hullOf(fleet[index], length) || []) names.set(cell, name);
  });
  return names;
}

/**
 * @param {Rules} rules
 * @param {Volley[]} volleys
 */
function namesLearnt(rules, volleys) {
  const names = provenWrecks(rules, volleys);
  for (const { cells, ships } of volleys) {
    (ships || []).forEach((ship, index) => {
      if (ship) names.set(cells[index], ship);
    });
  }
  return names;
}

/**
 * @param {Rules["ships"][0]} ship
 * @param {Map<string, string>} names
 */
function placeOf({ name, length }, names) {
  const berth = berths(length).find(({ hull }) => hull.every((cell) => names.get(cell) === name));
  return berth && berth.placement;
}
