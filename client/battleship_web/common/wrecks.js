// Which hits a sinking proves to be that ship's. The answer never says.

import { berths } from "./cells.js";

/** @import { Rules, Volley } from "protocol" */

/**
 * The cells that each sunk ship must have covered. Where ships touch, some stay in doubt.
 * @param {Rules} rules
 * @param {Volley[]} volleys One shooter's.
 * @returns {Map<string, string>} The ship's name, by cell.
 */
export function provenWrecks(rules, volleys) {
  const wrecks = possibleHulls(rules, volleys);
  // One wreck's certain cells rule out another's places, so go round once for each.
  for (let round = 0; round < wrecks.length; round++) {
    for (const wreck of wrecks) {
      const taken = wrecks.flatMap((other) => (other === wreck ? [] : commonTo(other.hulls)));
      wreck.hulls = wreck.hulls.filter((hull) => !hull.some((cell) => taken.includes(cell)));
    }
  }
  const proven = new Map();
  for (const { name, hulls } of wrecks) {
    for (const cell of commonTo(hulls)) proven.set(cell, name);
  }
  return proven;
}

/**
 * A ship lay wholly on hits when it sank, and on at least one of that volley's.
 * @param {Rules} rules
 * @param {Volley[]} volleys
 */
function possibleHulls(rules, volleys) {
  const hits = new Set();
  return volleys.flatMap(({ cells, marks, sunk }) => {
    const latest = cells.filter((_, index) => marks && marks[index] === "hit");
    for (const cell of latest) hits.add(cell);
    return rules.ships
      .filter(({ name }) => sunk.includes(name))
      .map(({ name, length }) => ({
        name,
        hulls: berths(length)
          .map(({ hull }) => hull)
          .filter((hull) => hull.every((cell) => hits.has(cell)))
          .filter((hull) => hull.some((cell) => latest.includes(cell))),
      }));
  });
}

/** @param {string[][]} hulls */
function commonTo([first = [], ...others]) {
  return first.filter((cell) => others.every((hull) => hull.includes(cell)));
}
