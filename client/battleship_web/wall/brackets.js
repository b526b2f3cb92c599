// How much of a tournament there is to show.

/** @import { Bracket } from "protocol" */

const ROUNDS_IN_A_STRIP = 4;

/**
 * Whether it can be drawn as a tree, which takes every pairing.
 * @param {Bracket} bracket
 */
export function isTree({ tree, omitted_pairings }) {
  return tree && !omitted_pairings;
}

/**
 * How many of a knockout's rounds are not yet fully decided.
 * @param {Bracket} bracket
 */
export function roundsLeft({ pairings }) {
  const open = pairings.filter(({ outcome }) => !outcome).map(({ round }) => round);
  return open.length ? Math.max(...open) - Math.min(...open) + 1 : 0;
}

/**
 * Whether it is drawn as a table, which stands beside the games.
 * @param {Bracket} bracket
 */
export function isTable({ started, table }) {
  return started && table.length > 0;
}

/**
 * Whether it needs the whole stage, rather than a place with the games.
 * @param {Bracket} bracket
 */
export function isLarge(bracket) {
  return isTree(bracket) && roundsLeft(bracket) > ROUNDS_IN_A_STRIP;
}
