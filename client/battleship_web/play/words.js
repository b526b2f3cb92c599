// The page's sentences.

import { clocksCells } from "../common/record.js";

/**
 * @import { Volley } from "protocol"
 * @import { GameRecord } from "../common/record.js"
 */

/**
 * A name within a sentence, isolated so that a right-to-left one cannot reorder the other words.
 * @param {string} name
 */
export function named(name) {
  return /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufeff]/.test(name) ? `\u2068${name}\u2069` : name;
}

/**
 * @param {number} number
 * @param {string} noun
 */
export function count(number, noun) {
  return `${number} ${noun}${number === 1 ? "" : "s"}`;
}

/** @param {string[]} items */
export function listed(items) {
  return new Intl.ListFormat("en-GB").format(items);
}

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
 * `You fired at D7: hit. You sank Lin's Cruiser!`
 * @param {GameRecord} record
 * @param {Volley} volley
 */
export function answer(record, volley) {
  const [shooter, owner] = [who(record, volley.by), whose(record, 1 - volley.by)];
  const opening = `${shooter} ${volley.timed_out ? "ran out of time and fired" : "fired"}`;
  const sinking = volley.sunk.length ? ` ${shooter} sank ${owner} ${listed(volley.sunk)}!` : "";
  const { cells, marks, ships, hits } = volley;
  if (cells.length === 1 && marks) {
    const ship = ships?.[0] && !sinking ? ` on ${owner} ${ships[0]}` : "";
    return `${opening} at ${cells[0]}: ${marks[0]}${ship}.${sinking}`;
  }
  const struck = cells.flatMap((cell, i) =>
    marks?.[i] === "hit" ? [`${cell} ${ships?.[i] ?? ""}`.trim()] : [],
  );
  const where = struck.length ? ` (${struck.join(", ")})` : "";
  const outcome = hits ? count(hits, "hit") : "all missed";
  const added = volley.filled ? clocksCells(volley) : [];
  const chosen = cells.filter((cell) => !added.includes(cell)).join(" ");
  const rest = volley.filled ? `, and the clock at ${added.join(" ")}` : "";
  return `${opening} at ${chosen}${rest}: ${outcome}${where}.${sinking}`;
}

/**
 * The same in a few words: `D7 hit`, `2 of 5 hit, Cruiser sunk`.
 * @param {Volley} volley
 */
export function briefAnswer({ cells, marks, ships, hits, sunk }) {
  const sinking = sunk.length
    ? `${sunk.length > 1 ? count(sunk.length, "ship") : sunk[0]} sunk`
    : "";
  if (cells.length > 1 || !marks) {
    return `${hits} of ${cells.length} hit${sinking && `, ${sinking}`}`;
  }
  return `${cells[0]}: ${sinking || (ships?.[0] ? `${ships[0]} hit` : marks[0])}`;
}
