// What a first game explains, each in a line, and never again.

import { recall, remember } from "../state/storage.js";

/** @import { Seat } from "../state/seat.js" */

/** @type {Set<string>} */
const given = new Set(recall("tips", []));
/** @type {Map<string, string>} The game in which each of this visit's tips was given. */
const givenIn = new Map();

/**
 * These words, unless the tip was given in an earlier game.
 * @param {Seat} seat
 * @param {string} tip
 * @param {string} words
 */
function firstTime({ record }, tip, words) {
  if (!given.has(tip)) {
    givenIn.set(tip, record.code);
    remember("tips", [...given.add(tip)]);
  }
  return givenIn.get(tip) === record.code ? words : null;
}

/** @param {Seat} seat */
export function goalTip(seat) {
  return firstTime(seat, "goal", "The goal: sink their ships before they sink yours.");
}

/** @param {Seat} seat */
export function placingTip(seat) {
  return firstTime(
    seat,
    "placing",
    "Hide your ships: drag to move, tap to rotate. Then tap Ready.",
  );
}

/**
 * What to do at the first shot, or just after the first hit.
 * @param {Seat} seat
 */
export function battleTip(seat) {
  const { record, aim } = seat;
  const own = record.volleysBy(record.near);
  if (own.length === 0) {
    return aim.shots > 1
      ? firstTime(seat, "salvo", `Their ships are hidden. Tap ${aim.shots} squares, then Fire.`)
      : firstTime(seat, "shot", "Their ships are hidden. Tap a square, and again to fire.");
  }
  const firstHit = own.find((volley) => volley.hits > 0);
  if (firstHit !== own[own.length - 1] || firstHit.sunk.length > 0) return null;
  return firstHit.marks
    ? firstTime(seat, "hit", "A hit! The rest of that ship lies beside it, in a line.")
    : firstTime(seat, "count", "A hit! Each square shows how many of those shots hit.");
}
