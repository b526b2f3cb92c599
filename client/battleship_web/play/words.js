// Players and chances as the page writes them. Whole sentences come from the server.

import { named } from "../common/text.js";

/** @import { GameRecord } from "../common/record.js" */

/** @param {number} share From 0 to 1. */
export function percent(share) {
  return `${Math.round(100 * share)}%`;
}

/** @param {number} chance One from before a turn, when nobody has won yet. */
export function toWin(chance) {
  return chance < 0.01 ? "<1%" : chance > 0.99 ? ">99%" : percent(chance);
}

/**
 * In percent. Only a sure cell reads 100.
 * @param {number} chance Above 0.
 */
export function onACell(chance) {
  return String(Math.min(Math.max(1, Math.round(100 * chance)), chance < 1 ? 99 : 100));
}

/**
 * @param {GameRecord} record
 * @param {number} seat
 */
export function who(record, seat) {
  return seat === record.view.you ? "You" : named(record.name(seat));
}

/**
 * @param {GameRecord} record
 * @param {number} seat
 */
export function whose(record, seat) {
  return seat === record.view.you ? "your" : `${named(record.name(seat))}'s`;
}

/**
 * `The arena`, for a button that leads there.
 * @param {{ title: string } | null} bracket
 */
export function theTournament(bracket) {
  return `The ${bracket?.title.toLowerCase() ?? "tournament"}`;
}
