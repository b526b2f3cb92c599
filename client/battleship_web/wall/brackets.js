// How much of a tournament there is to show.

/** @import { Bracket, Lobby } from "protocol" */

const ROUNDS_IN_A_STRIP = 4;

/**
 * The lobby lists only the games under way, and a tree shows them all.
 * @param {import("../common/listing.js").Ask} ask
 * @param {Lobby} lobby
 */
export function loadTrees(ask, { tournaments }) {
  const trees = tournaments.filter(({ tree }) => tree);
  return Promise.all(
    trees.map(({ tournament }) => ask({ type: "bracket", tournament }).then((ok) => ok.bracket)),
  );
}

/**
 * @param {Lobby} lobby
 * @param {Bracket[]} trees
 */
export function withTrees(lobby, trees) {
  const tournaments = lobby.tournaments.map((bracket) => {
    const whole = trees.find(({ tournament }) => tournament === bracket.tournament);
    return whole ? { ...bracket, pairings: whole.pairings, omitted_pairings: 0 } : bracket;
  });
  return { ...lobby, tournaments };
}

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
