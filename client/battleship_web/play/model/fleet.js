// Where ships may lie: checking a fleet, and drawing one at random.

import { berths, haloOf, hullOf } from "../../common/cells.js";

/** @import { Placement, Rules } from "protocol" */

/**
 * Why that ship may not lie where it does, or null if it may.
 * @param {Rules} rules
 * @param {Placement[]} fleet
 * @param {number} index
 */
export function fault(rules, fleet, index) {
  const { name, length } = rules.ships[index];
  const hull = hullOf(fleet[index], length, rules.size);
  if (!hull) return `The ${name} runs off the board.`;
  const room = roomFor(rules, hull);
  for (const [otherIndex, other] of rules.ships.entries()) {
    const cells =
      otherIndex === index ? [] : (hullOf(fleet[otherIndex], other.length, rules.size) ?? []);
    if (cells.some((cell) => hull.includes(cell))) return `The ${name} overlaps the ${other.name}.`;
    if (cells.some((cell) => room.includes(cell))) {
      return `The ${name} touches the ${other.name}, and ships may not touch.`;
    }
  }
  return null;
}

/**
 * A fleet drawn uniformly from all legal fleets.
 * @param {Rules} rules
 */
export function randomFleet(rules) {
  // Any clash redraws the whole fleet: retrying only the last ship would bias the draw.
  for (;;) {
    const taken = new Set();
    const fleet = [];
    for (const { length } of rules.ships) {
      const { hull, placement } = anyOf(berths(length, rules.size));
      if (hull.some((cell) => taken.has(cell))) break;
      for (const cell of roomFor(rules, hull)) taken.add(cell);
      fleet.push(placement);
    }
    if (fleet.length === rules.ships.length) return fleet;
  }
}

/**
 * @template T
 * @param {T[]} choices
 */
function anyOf(choices) {
  return choices[Math.floor(Math.random() * choices.length)];
}

/** @type {WeakMap<string[], string[]>} Ten ships that may not touch take thousands of draws. */
const halos = new WeakMap();

/**
 * The cells that no other ship may cover.
 * @param {Rules} rules
 * @param {string[]} hull
 */
function roomFor(rules, hull) {
  if (!rules.house_rules.includes("no_touching")) return hull;
  const halo = halos.get(hull) ?? [...haloOf(hull, rules.size)];
  halos.set(hull, halo);
  return halo;
}
