// Which hits a sinking proves to be part of the wreck, when the fleet cannot be seen.

import { berths } from "./cells.js";

/**
 * @import { Rules, Volley } from "protocol"
 * @import { Berth } from "./cells.js"
 * @typedef {{ name: string, places: Berth[] }} Wreck
 */

/**
 * Each sunk ship, with every place where it may lie.
 * @param {Rules} rules
 * @param {Volley[]} volleys One shooter's.
 * @returns {Wreck[]}
 */
export function findWrecks(rules, volleys) {
  const wrecks = volleys.flatMap((volley, turn) =>
    volley.sunk.map((name) => ({ name, places: placesFor(name, rules, volleys, turn) })),
  );
  // One wreck's certain cells rule out another's places, so go round once for each.
  for (let round = 0; round < wrecks.length; round++) {
    for (const wreck of wrecks) {
      const taken = wrecks.flatMap((other) => (other === wreck ? [] : certainCells(other)));
      wreck.places = wreck.places.filter(({ hull }) => !hull.some((cell) => taken.includes(cell)));
    }
  }
  return wrecks;
}

/**
 * The cells that a sunk ship must have covered. Where ships touch, some stay in doubt.
 * @param {Rules} rules
 * @param {Volley[]} volleys
 * @returns {Map<string, string>} The ship's name, by cell.
 */
export function provenWrecks(rules, volleys, wrecks = findWrecks(rules, volleys)) {
  const proven = new Map();
  for (const wreck of wrecks) {
    const { name } = wreck;
    /** @param {{ name: string }} ship */
    const isNamesake = (ship) => ship.name === name;
    // A named hit needs no proof once every ship of that name has gone down.
    const allSank = wrecks.filter(isNamesake).length === rules.ships.filter(isNamesake).length;
    const named = volleys.flatMap((volley) =>
      volley.ships && allSank ? hitsOn(name, volley) : [],
    );
    for (const cell of [...certainCells(wreck), ...named]) proven.set(cell, name);
  }
  return proven;
}

/**
 * A wreck lies wholly on hits, one of which is in the volley that sank it.
 * @param {string} name
 * @param {Rules} rules
 * @param {Volley[]} volleys
 * @param {number} turn
 */
function placesFor(name, rules, volleys, turn) {
  const latest = hitsOn(name, volleys[turn]);
  const hits = new Set(volleys.slice(0, turn + 1).flatMap((volley) => hitsOn(name, volley)));
  const lengths = rules.ships.filter((ship) => ship.name === name).map((ship) => ship.length);
  return Array.from(new Set(lengths))
    .flatMap((length) => berths(length, rules.size))
    .filter(({ hull }) => hull.every((cell) => hits.has(cell)))
    .filter(({ hull }) => hull.some((cell) => latest.includes(cell)));
}

/**
 * The cells of the volley that are known to have hit, and may have hit that ship.
 * @param {string} name
 * @param {Volley} volley
 */
function hitsOn(name, { cells, marks, ships }) {
  return cells.filter((_, i) => (ships ? ships[i] === name : marks && marks[i] === "hit"));
}

/** @param {Wreck} wreck */
function certainCells({ places }) {
  const cells = places.length ? places[0].hull : [];
  return cells.filter((cell) => places.every(({ hull }) => hull.includes(cell)));
}
