// Where ships may lie: checking a fleet, and drawing one at random.

import { hullOf, ocean, step } from "../../common/cells.js";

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
 * @param {Rules} rules
 * @param {Placement[]} fleet
 */
export function isLegal(rules, fleet) {
  return fleet.length === rules.ships.length && fleet.every((_, i) => !fault(rules, fleet, i));
}

/**
 * A fleet drawn uniformly from all legal fleets.
 * @param {Rules} rules
 */
export function randomFleet(rules) {
  const choices = rules.ships.map(({ length }) => berths(rules, length));
  // Any clash redraws the whole fleet: retrying only the last ship would bias the draw.
  for (;;) {
    const taken = new Set();
    const fleet = [];
    for (const options of choices) {
      const { hull, room, placement } = options[Math.floor(Math.random() * options.length)];
      if (hull.some((cell) => taken.has(cell))) break;
      for (const cell of room) taken.add(cell);
      fleet.push(placement);
    }
    if (fleet.length === rules.ships.length) return fleet;
  }
}

/**
 * Every way that a ship of this length lies on the board.
 * @param {Rules} rules
 * @param {number} length
 */
function berths(rules, length) {
  return ocean(rules.size).flatMap((at) =>
    /** @type {const} */ (["across", "down"]).flatMap((direction) => {
      const hull = hullOf({ at, direction }, length, rules.size);
      return hull ? [{ placement: { at, direction }, hull, room: roomFor(rules, hull) }] : [];
    }),
  );
}

/**
 * The cells that no other ship may cover: the hull and, where ships may not touch, all around it.
 * @param {Rules} rules
 * @param {string[]} hull
 */
function roomFor({ house_rules, size }, hull) {
  const ways = house_rules.includes("no_touching") ? [-1, 0, 1] : [0];
  return hull.flatMap((cell) => ways.flatMap((y) => ways.map((x) => step(cell, y, x, size))));
}
